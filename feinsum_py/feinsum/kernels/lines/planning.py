"""This turns mapped steps, and parameters, into a schedule that fits the device."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from operator import itemgetter
from typing import NamedTuple

from feinsum.device import Device, Feature
from feinsum.errors import IllegalScheduleError
from feinsum.expr import Array
from feinsum.expr.dtypes import working_dtype
from feinsum.expr.program import Access, Program, Statement
from feinsum.expr.program.formulas import accesses
from feinsum.kernels.lines.schedule import (
    Exchange,
    LineSchedule,
    MappedStep,
    Runs,
    hands_over,
    within_element,
)
from feinsum.kernels.lines.traffic import LANES, block_patterns, global_passes
from feinsum.kernels.parameters import ParameterReader
from feinsum.kernels.pieces.layout import FittedLayout, first_fit, fit_layout
from feinsum.kernels.pieces.occupancy import BASE_REGISTERS, choose_occupancy, refuse_registers
from feinsum.kernels.pieces.passes import words

_MOST_INSTRUCTIONS = 12_000
"""All is unrolled, and longer code is slow to build and misses the instruction cache."""
_LONGEST_SUM = 256
_MOST_CONSTANTS = 8
_MOST_CONSTANT_BYTES = 32_768
_LOADS_IN_FLIGHT = 12


class Transfer(NamedTuple):
    """A step reads an earlier one's result. Both are given by their numbers."""

    producer: int
    consumer: int
    access: Access
    is_in_registers: bool


class _RegisterNeeds(NamedTuple):
    """A step needs these for one element."""

    mapped: MappedStep
    kept: list[tuple[MappedStep, float]]
    """The results of these steps take so many."""
    loads: int
    words_per_load: float


@dataclass(frozen=True, eq=False)
class LinePlan:
    """A plan holds what follows from the steps' threads, whatever the size of a tile."""

    chain: Program
    steps: Sequence[MappedStep]
    invariants: Mapping[Array, Statement]

    @property
    def threads_per_element(self) -> int:
        return max(mapped.threads for mapped in self.steps)

    @cached_property
    def transfers(self) -> list[Transfer]:
        steps = self.steps
        numbers = {s.target: n for n, mapped in enumerate(steps) for s in mapped.step.statements}
        return [
            Transfer(source, number, access, hands_over(steps[source], mapped, access))
            for number, mapped in enumerate(steps)
            for access in mapped.step.reads
            if (source := numbers.get(access.array)) is not None
        ]

    @cached_property
    def phases(self) -> list[int]:
        """Each step runs as soon as it can, but one that only loads waits until it is needed."""
        phases = [0] * len(self.steps)
        for producer, consumer, _, is_in_registers in self.transfers:
            phases[consumer] = max(phases[consumer], phases[producer] + (not is_in_registers))
        for number in set(range(len(phases))) - {one.consumer for one in self.transfers}:
            uses = (one for one in self.transfers if one.producer == number)
            due = (phases[one.consumer] - (not one.is_in_registers) for one in uses)
            phases[number] = min(due, default=0)
        return phases

    def instructions(self, runs: Runs) -> int:
        """Count those of one thread, roughly."""
        return sum(runs[mapped] * mapped.work * mapped.step.operations for mapped in self.steps)

    def registers(self, runs: Runs) -> int:
        """Estimate a thread's: what is handed over past a step, its results and its loads."""
        most = max(
            sum(runs[holder] * held for holder, held in kept)
            + min(runs[mapped] * loads, _LOADS_IN_FLIGHT) * width
            for mapped, kept, loads, width in self._registers_for_one_element
        )
        return BASE_REGISTERS + math.ceil(most)

    @cached_property
    def _registers_for_one_element(self) -> list[_RegisterNeeds]:
        turns = {n: (phase, n) for n, phase in enumerate(self.phases)}
        found = []
        for number, mapped in enumerate(self.steps):
            passing = {
                one.access.array: self.steps[one.producer]
                for one in self.transfers
                if one.is_in_registers and turns[one.producer] < turns[number] < turns[one.consumer]
            }
            step = mapped.step
            held = {**passing, **{one.target: mapped for one in step.statements}}
            kept = [
                (holder, math.prod(holder.in_registers.values()) * _words(array))
                for array, holder in held.items()
            ]
            loads = sum(mapped.reads_of(one) for one in step.reads if one not in step.operators)
            found.append(_RegisterNeeds(mapped, kept, loads, _words(step.statements[0].target)))
        return found

    @cached_property
    def exchanged(self) -> Mapping[Array, Sequence[Transfer]]:
        """These arrays go through shared memory, each with its reads."""
        reads: defaultdict[Array, list[Transfer]] = defaultdict(list)
        for transfer in self.transfers:
            if not transfer.is_in_registers:
                reads[transfer.access.array].append(transfer)
        return dict(reads)

    @cached_property
    def global_passes(self) -> float:
        """Count those of one element."""
        computed = frozenset[object](s.target for one in self.steps for s in one.step.statements)
        return sum(global_passes(mapped, self.chain, computed) for mapped in self.steps)

    @cached_property
    def constants(self) -> frozenset[Array]:
        """The inputs behind the operators go into constant memory, while there is room."""
        operators = (one.array for mapped in self.steps for one in mapped.step.operators)
        inputs = dict.fromkeys(one for array in operators for one in self._inputs_behind(array))
        chosen, nbytes = [], 0
        for array in list(inputs)[:_MOST_CONSTANTS]:
            nbytes += math.prod(map(int, array.shape)) * array.dtype.itemsize
            chosen += [array] if nbytes <= _MOST_CONSTANT_BYTES else []
        return frozenset(chosen)

    def _inputs_behind(self, array: Array) -> Iterator[Array]:
        if array not in self.invariants:
            yield array
            return
        for access in accesses(self.invariants[array].value):
            yield from self._inputs_behind(access.array)


def plan_schedule(plan: LinePlan, reader: ParameterReader, device: Device) -> LineSchedule:
    if any(math.prod(mapped.step.summed.values()) > _LONGEST_SUM for mapped in plan.steps):
        raise IllegalScheduleError("a sum is too long for one thread")
    threads, run = reader.number("warps") * LANES, reader.number("run")
    tile = threads // plan.threads_per_element * run
    if tile // run * plan.threads_per_element <= threads - LANES:
        raise IllegalScheduleError("a warp would have no element")
    runs = {mapped: _shortest_run(mapped, tile, run, threads) for mapped in plan.steps}
    if plan.instructions(runs) > _MOST_INSTRUCTIONS:
        raise IllegalScheduleError("a thread's work would unroll into too much code")
    registers = plan.registers(runs)
    refuse_registers(registers)  # before the layouts, which take long to fit
    key, may_overwrite = (plan, threads, run), reader.number("barriers") > 1
    fits = reader.once(key, _fit_exchanges, plan, tile, runs)
    exchanges, overwriting = reader.once(
        (key, may_overwrite), _lay_out_exchanges, plan, fits, may_overwrite
    )
    reader.used["barriers"] = 2 if overwriting else 1
    shared_bytes = max((one.end for one in exchanges.values()), default=0)
    in_order = sorted(zip(plan.phases, range(len(plan.steps)), strict=True))
    has_hints = Feature.ASYNC_COPY in device.features  # only such GPUs are told about their caches
    return LineSchedule(
        chain=plan.chain,
        long=plan.steps[0].step.long,
        tile=tile,
        runs=runs,
        threads=threads,
        phases=tuple(
            tuple(plan.steps[number] for its, number in in_order if its == phase)
            for phase in range(max(plan.phases) + 1)
        ),
        invariants=plan.invariants,
        exchanges=exchanges,
        overwriting=overwriting,
        constants=plan.constants,
        registers=registers,
        resident_blocks=choose_occupancy(reader, device.limits, threads, registers, shared_bytes),
        prefetches=has_hints and max(plan.phases) > 0 and bool(reader.number("prefetch")),
        streams=has_hints and reader.word("loads") == "streaming",
    )


def _shortest_run(mapped: MappedStep, tile: int, run: int, threads: int) -> int:
    """A step with fewer threads for each element can share the elements out more finely."""
    divisors = (n for n in range(1, run + 1) if run % n == 0)
    return next(n for n in divisors if tile // n * mapped.threads <= threads)


def _words(array: Array) -> float:
    return words(working_dtype(array.dtype))


def _lay_out_exchanges(
    plan: LinePlan, fits: Sequence[FittedLayout], may_overwrite: bool
) -> tuple[dict[Array, Exchange], frozenset[int]]:
    """Arrays that are never live together share their bytes. Also tell which phases overwrite."""
    arrays, reads = list(plan.exchanged), plan.exchanged.values()
    births = [plan.phases[its[0].producer] for its in reads]
    deaths = [max(plan.phases[one.consumer] for one in its) for its in reads]
    nbytes = [fit.layout.nbytes for fit in fits]

    def place(is_overwriting: bool) -> tuple[dict[int, tuple[int, int]], int]:
        spans: dict[int, tuple[int, int]] = {}
        for new in sorted(range(len(fits)), key=lambda n: -nbytes[n]):
            taken = (
                span
                for old, span in spans.items()
                if max(births[new], births[old]) + is_overwriting <= min(deaths[new], deaths[old])
            )
            start = first_fit(nbytes[new], taken)
            spans[new] = start, start + nbytes[new]
        return spans, max((end for _, end in spans.values()), default=0)

    spans, _ = min(map(place, sorted({False, may_overwrite})), key=itemgetter(1))
    overwriting = frozenset(
        births[new]
        for (new, (start, end)), (old, (old_start, old_end)) in product(spans.items(), repeat=2)
        if births[new] == deaths[old] and start < old_end and old_start < end
    )
    return {arrays[n]: Exchange(fits[n], start) for n, (start, _) in spans.items()}, overwriting


def _fit_exchanges(plan: LinePlan, tile: int, runs: Runs) -> list[FittedLayout]:
    return [_fit_exchange(plan, tile, runs, reads) for reads in plan.exchanged.values()]


def _fit_exchange(plan: LinePlan, tile: int, runs: Runs, reads: Sequence[Transfer]) -> FittedLayout:
    array, producer = reads[0].access.array, plan.steps[reads[0].producer]
    written = producer.written(array)
    uses = [(producer, written), *((plan.steps[one.consumer], one.access) for one in reads)]
    patterns = tuple(
        pattern for use in uses for pattern in block_patterns(*use, tile, runs[use[0]])
    )
    shape = (tile, *(extent for _, extent in within_element(written, producer.step.long)))
    return fit_layout(shape, working_dtype(array.dtype).itemsize, patterns, None)
