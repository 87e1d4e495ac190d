"""This chooses the indices that lie along the threads of each step, so that traffic is least."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import permutations
from operator import attrgetter
from typing import NamedTuple, TypeAlias

from feinsum.errors import IllegalScheduleError
from feinsum.expr import Array
from feinsum.expr.program import Access, Program
from feinsum.kernels.lines.schedule import LineStep, MappedStep
from feinsum.kernels.lines.traffic import global_passes, shared_passes

_Axes: TypeAlias = tuple[int, ...] | None

_BEAM = 24
_MOST_OPTIONS = 24
_MOST_THREADS_PER_BUSY_ONE = 3
_CONFLICTS = 0.8
_PASSES_PER_EXCHANGE = 0.5
"""An exchange also costs addresses, room and perhaps a barrier."""


class _Partial(NamedTuple):
    """The steps so far are mapped like this."""

    passes: float
    mapped: tuple[MappedStep, ...]
    exchanged: int
    """This has a bit for each array that goes through shared memory."""


class _Read(NamedTuple):
    """A step reads the result of an earlier one."""

    producer: int
    bit: int
    passes: Mapping[MappedStep, float]
    """Reading takes so many, under each mapping of the producer that does not hand it over."""
    passes_to_write: float


def map_steps(
    steps: Sequence[LineStep], chain: Program, rank: int, weight_of_global: int, splits: bool
) -> tuple[MappedStep, ...]:
    """Give each step up to `rank` thread indices, by a beam search over the steps in order."""
    numbers = {one.target: n for n, step in enumerate(steps) for one in step.statements}
    bits = {array: 1 << place for place, array in enumerate(numbers)}
    last_reads = {
        numbers[a.array]: n for n, s in enumerate(steps) for a in s.reads if a.array in numbers
    }
    computed = frozenset[object](numbers)
    most_threads = max(_arrangements(one, one.free, rank)[0].threads for one in steps if one.summed)
    options = [_options(step, rank, most_threads, splits) for step in steps]
    unsplit = (_options(step, rank, most_threads, False) for step in steps)
    if splits and all(map(_are_alike, options, unsplit)):
        raise IllegalScheduleError(
            "every product has enough threads without its operator's indices"
        )
    beam = [_Partial(0.0, (), 0)]
    for number, step in enumerate(steps):
        live = [earlier for earlier, last in last_reads.items() if earlier <= number < last]
        live_bits = sum(bits[one.target] for n in live for one in steps[n].statements)
        taken = [(one, numbers[one.array]) for one in step.reads if one.array in numbers]
        writers = [_writers(one.array, (p.mapped[n] for p in beam)) for one, n in taken]
        best: dict[object, _Partial] = {}
        for option in options[number]:
            passes = weight_of_global * global_passes(option, chain, computed)
            reads = [
                _Read(n, bits[one.array], _reading(option, one, its), _writing(one.array, steps[n]))
                for (one, n), its in zip(taken, writers, strict=True)
            ]
            for partial in beam:
                longer = _extended(partial, option, passes, reads)
                state = *map(longer.mapped.__getitem__, live), longer.exchanged & live_bits
                if state not in best or longer.passes < best[state].passes:
                    best[state] = longer
        beam = sorted(best.values(), key=attrgetter("passes"))[:_BEAM]
    return beam[0].mapped


def _are_alike(options: Sequence[MappedStep], others: Sequence[MappedStep]) -> bool:
    return [one.along_threads for one in options] == [one.along_threads for one in others]


def _options(step: LineStep, rank: int, most_threads: int, splits: bool) -> list[MappedStep]:
    """An operator's indices stay within a thread, unless most would idle and `splits` allows it."""
    options = _arrangements(step, step.free, rank)
    if splits and _MOST_THREADS_PER_BUSY_ONE * options[0].threads < most_threads:
        options = _arrangements(step, [*step.kept], rank)
    options = [one for one in options if one.threads <= most_threads]
    return [one for one in options if 2 * one.threads > options[0].threads][:_MOST_OPTIONS]


def _arrangements(step: LineStep, indices: Sequence[str], rank: int) -> list[MappedStep]:
    """List those with the most threads first."""
    indices = [index for index in indices if step.kept[index] > 1]
    every = (along for n in range(rank + 1) for along in permutations(indices, n))
    return sorted((MappedStep(step, along) for along in every), key=lambda one: -one.threads)


def _extended(
    partial: _Partial, option: MappedStep, passes: float, reads: Sequence[_Read]
) -> _Partial:
    so_far, mapped, exchanged = partial
    for producer, bit, to_read, to_write in reads:
        if mapped[producer] in to_read:
            passes += to_read[mapped[producer]]
            if not exchanged & bit:
                passes += to_write
                exchanged |= bit
    return _Partial(so_far + passes, (*mapped, option), exchanged)


def _writers(array: Array, producers: Iterable[MappedStep]) -> Mapping[MappedStep, _Axes]:
    """Find the axes of `array` along which each mapping has its threads."""
    return {one: one.thread_axes(one.written(array)) for one in dict.fromkeys(producers)}


def _writing(array: Array, producer: LineStep) -> float:
    return shared_passes(producer, producer.written[array]) + _PASSES_PER_EXCHANGE


def _reading(
    reader: MappedStep, access: Access, writers: Mapping[MappedStep, _Axes]
) -> Mapping[MappedStep, float]:
    theirs, passes = reader.thread_axes(access), shared_passes(reader.step, access)
    return {
        writer: (1 + _CONFLICTS * _may_conflict(writer, ours, reader, theirs)) * passes
        for writer, ours in writers.items()
        if ours != theirs
    }


def _may_conflict(writer: MappedStep, ours: _Axes, reader: MappedStep, theirs: _Axes) -> bool:
    """Neighbouring threads want an odd stride, and rows of an even length then want an even one."""
    if not (ours and theirs) or ours[-1] == theirs[-1]:
        return False
    return (ours[-1] in theirs and reader.counts[-1] % 2 == 0) or (
        theirs[-1] in ours and writer.counts[-1] % 2 == 0
    )
