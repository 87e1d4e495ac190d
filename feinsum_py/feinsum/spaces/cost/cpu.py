"""A CPU schedule's cycles are roughly those of its steps, and those of reaching memory."""

import math
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from feinsum.codegen.indexing import ceil_div
from feinsum.device import Device
from feinsum.expr import Sizes, resolve_shape
from feinsum.kernels.cpu.caches import (
    FIRST_CACHE,
    LAST_CACHE_BYTES,
    LONGEST_KEPT_RESULT_BYTES,
    SECOND_CACHE,
)
from feinsum.kernels.cpu.schedule import (
    LINE_BYTES,
    ROW,
    Box,
    BoxStep,
    BoxTerm,
    CpuSchedule,
    most_blocks,
)
from feinsum.spaces.cost.nominal import CPU_HERTZ, Nominal

_CACHED_BYTES_PER_CYCLE = 32
_BYTES_LOST_PER_RUN = 200
"""This much is lost before the prefetcher catches up with a run of neighbouring entries."""
_BYTES_LOST_PER_COLD_RUN, _BYTES_LOST_PER_PREFETCHED_RUN = 700, 450
"""This much is lost for a run that is read from main memory, without and with being asked for."""
_MOST_RUNS_FOLLOWED = 24
"""The hardware's prefetcher follows this many runs at once."""
_PAGE_BYTES = 4096
"""A run that the prefetcher does not follow gains nothing from being longer than this."""
_OVERLAP, _PREFETCHED_OVERLAP = 0.3, 0.8
"""This share of the wait for memory can pass during arithmetic."""
_STREAMED_SHARE, _READ_FIRST_SHARE = 0.7, 0.75
"""Streaming bytes takes this share of the time to read them, and other stores add that share."""
_SHORTEST_STREAMED_BYTES = 512
_BYTES_LOST_PER_SPLIT_LINE = 400
"""A streamed run that ends within a line waits for the rest of it."""
_CYCLES_PER_PREFETCH = 1
_CYCLES_PER_TASK = 40
_SLOWDOWN_OF_SHORT_AXES = 8


class Fetch(NamedTuple):
    nbytes: float
    is_cached: bool
    is_prefetched: bool


def estimate_cpu(schedule: CpuSchedule, sizes: Sizes, device: Device) -> float:
    totals = _TaskTotals(schedule, sizes, device)
    cycles = totals.cycles() + totals.tasks * spilt_cycles(totals.rewritten_bytes())
    return kernel_seconds(cycles, totals.fetches(), totals.boxes, device)


def spilt_cycles(nbytes: int) -> float:
    """Price the local memory that a task writes and reads, but that the nearest caches lose."""
    lost = sum(max(0, nbytes - cache.nbytes) for cache in (FIRST_CACHE, SECOND_CACHE))
    return 2 * lost / _CACHED_BYTES_PER_CYCLE


def kernel_seconds(cycles: float, fetches: Iterable[Fetch], tasks: int, device: Device) -> float:
    """`cycles` are those of all tasks together."""
    nominal, cores = Nominal.of(device), device.limits.units
    cycles += tasks * _CYCLES_PER_TASK
    waiting = hidden = 0.0
    for nbytes, is_cached, is_prefetched in fetches:
        cycles += is_prefetched * nbytes / LINE_BYTES * _CYCLES_PER_PREFETCH
        if is_cached:
            cycles += nbytes / _CACHED_BYTES_PER_CYCLE
        else:
            wait = nbytes * cores / nominal.bytes_per_second
            waiting += wait
            hidden += wait * (_PREFETCHED_OVERLAP if is_prefetched else _OVERLAP)
    computing = cycles / CPU_HERTZ
    on_one_core = computing + waiting - hidden * computing / max(computing, waiting)
    share = ceil_div(tasks, most_blocks(cores))
    busiest = share * ceil_div(ceil_div(tasks, share), cores) / tasks
    return nominal.launch_seconds + on_one_core * min(1.0, float(busiest))


class _TaskTotals:
    """These are sums over all tasks."""

    def __init__(self, schedule: CpuSchedule, sizes: Sizes, device: Device) -> None:
        self._schedule = schedule
        self._box = box = schedule.box
        lengths = resolve_shape(box.extents.values(), sizes)
        self._extents = dict(zip(box.extents, lengths, strict=True))
        self._counts = {i: max(1, ceil_div(self._extents[i], box.tile[i])) for i in schedule.walk}
        self.tasks: int = math.prod(self._counts.values())
        self.boxes: int = self.tasks // math.prod(self._counts[i] for i in schedule.cut_sums)
        self.blocks = min(self.boxes, most_blocks(device.limits.units))

    def _changes(self, term: BoxTerm) -> int:
        period: int = math.prod(self._counts[index] for index in self._schedule.outlasted(term))
        return max(self.blocks, self.tasks // period)

    def cycles(self) -> float:
        cycles = 0.0
        for step in self._schedule.steps:
            is_short = any(self._extents[i] < self._box.tile[i] for i in step.result.indices)
            slowdown = _SLOWDOWN_OF_SHORT_AXES if is_short else 1
            cycles += self._changes(step.result) * step.cycles * slowdown
        return cycles

    def rewritten_bytes(self) -> int:
        """Count the bytes of local memory that every task writes anew.

        Partial sums come and go while their step multiplies, unless they crowd the second cache.
        """
        results = (step.result for step in self._schedule.steps[:-1])
        sizes = [self._box.local_bytes(t) for t in results if self._changes(t) == self.tasks]
        if self._schedule.cut_sums:
            sizes[-1] = max(0, sizes[-1] - SECOND_CACHE.nbytes)
        return sum(sizes)

    def _bytes(self, term: BoxTerm) -> int:
        return self._box.entries(term) * term.dtype.itemsize

    def fetches(self) -> Iterator[Fetch]:
        """List the traffic of each global array."""
        for step in self._schedule.steps:
            yield from (self._fetch(step, t) for t in step.operands if t.tensor is not None)
        yield from self._stores(self._schedule.steps[-1])

    def _stores(self, step: BoxStep) -> Iterator[Fetch]:
        """A large result's lines are read before they are written, unless they are streamed."""
        box, term = self._box, step.result
        direct, nbytes = self._fetch(step, term), self.boxes * self._bytes(term)
        run = _run(box, box.tile, term) * term.dtype.itemsize
        total = _entries(self._extents, term) * self._extents[ROW] * term.dtype.itemsize
        is_large, is_streamed = total > LONGEST_KEPT_RESULT_BYTES, self._schedule.streams_result
        if is_streamed:
            yield Fetch(nbytes, is_cached=True, is_prefetched=False)
        if is_streamed and is_large and run >= _SHORTEST_STREAMED_BYTES:
            lost = _BYTES_LOST_PER_SPLIT_LINE / run if run % LINE_BYTES else 0
            yield Fetch(nbytes * (_STREAMED_SHARE + lost), is_cached=False, is_prefetched=False)
        else:
            yield direct._replace(nbytes=direct.nbytes + is_large * _READ_FIRST_SHARE * nbytes)

    def _fetch(self, step: BoxStep, term: BoxTerm) -> Fetch:
        box, itemsize = self._box, term.dtype.itemsize
        stays_near = self._bytes(term) <= SECOND_CACHE.nbytes
        boxes = self._changes(term if stays_near else step.result)
        may_grow = any(isinstance(box.extents[index], str) for index in term.indices)
        fits = _entries(self._extents, term) * itemsize <= LAST_CACHE_BYTES
        is_prefetched = term in self._schedule.prefetched
        is_far = term in step.operands and not fits
        lost = (
            _bytes_lost_far_away(step.box, term, is_prefetched) if is_far else _BYTES_LOST_PER_RUN
        )
        nbytes = _fetched_bytes(step.box, step, term, is_prefetched, lost)
        return Fetch(boxes * nbytes, fits and not may_grow, is_prefetched)


def _bytes_lost_far_away(box: Box, term: BoxTerm, is_prefetched: bool) -> int:
    """To gather lanes takes so many instructions that the core looks less far ahead."""
    if is_prefetched:
        return _BYTES_LOST_PER_PREFETCHED_RUN
    is_gathered = box.vector_of(term).width > 1 and not box.has_whole_vectors(term)
    return _BYTES_LOST_PER_COLD_RUN * (2 if is_gathered else 1)


def _fetched_bytes(
    box: Box, step: BoxStep, term: BoxTerm, is_prefetched: bool, lost_per_run: int
) -> float:
    """Count the bytes for one box of a global array, from the step's innermost loop outwards."""
    itemsize, seen = term.dtype.itemsize, box.in_entries(step.block)
    followed_run = cached_run = _run(box, seen, term)
    passes, is_followed = 1, True
    for index in reversed(list(step.block)):
        entries = _entries(seen, term)
        is_followed &= is_prefetched or entries <= _MOST_RUNS_FOLLOWED * followed_run
        is_cached = entries * max(itemsize, LINE_BYTES / cached_run) <= SECOND_CACHE.nbytes
        if index not in term.indices and not is_cached:
            passes *= ceil_div(box.tile[index], seen[index])
        seen[index] = box.tile[index]
        cached_run = _run(box, seen, term) if is_cached else cached_run
        followed_run = cached_run if is_followed else followed_run
    cached_run = max(followed_run, min(cached_run, _PAGE_BYTES // itemsize))
    lost = lost_per_run / math.sqrt(followed_run * cached_run)
    return passes * _entries(box.tile, term) * (itemsize + lost)


def _entries(lengths: Mapping[str, int], term: BoxTerm) -> int:
    return math.prod(lengths[index] for index in set(term.indices))


def _run(box: Box, part: Mapping[str, int], term: BoxTerm) -> int:
    return box.runs(part, term)[1]
