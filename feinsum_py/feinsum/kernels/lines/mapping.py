"""This chooses the indices that lie along the threads of each step, so that traffic is least."""

from collections.abc import Mapping, Sequence
from itertools import permutations
from typing import NamedTuple

from feinsum.errors import IllegalScheduleError
from feinsum.expr import Array
from feinsum.expr.program import Access, Program
from feinsum.kernels.lines.schedule import LineStep, MappedStep, hands_over
from feinsum.kernels.lines.traffic import global_passes, shared_passes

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
    exchanged: frozenset[Array]


def map_steps(
    steps: Sequence[LineStep], chain: Program, rank: int, weight_of_global: int, splits: bool
) -> tuple[MappedStep, ...]:
    """Give each step up to `rank` thread indices, by a beam search over the steps in order."""
    numbers = {one.target: n for n, step in enumerate(steps) for one in step.statements}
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
    beam = [_Partial(0.0, (), frozenset())]
    for number, choices in enumerate(options):
        live = [earlier for earlier, last in last_reads.items() if earlier <= number < last]
        best: dict[object, _Partial] = {}
        for option in choices:
            passes = weight_of_global * global_passes(option, chain, computed)
            for partial in beam:
                longer = _extended(partial, option, passes, numbers)
                state = (
                    tuple(longer.mapped[n].along_threads for n in live),
                    frozenset(array for array in longer.exchanged if numbers[array] in live),
                )
                if state not in best or longer.passes < best[state].passes:
                    best[state] = longer
        beam = sorted(best.values(), key=lambda partial: partial.passes)[:_BEAM]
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
    partial: _Partial, option: MappedStep, passes: float, numbers: Mapping[Array, int]
) -> _Partial:
    exchanged = partial.exchanged
    for access in (access for access in option.step.reads if access.array in numbers):
        producer = partial.mapped[numbers[access.array]]
        if not hands_over(producer, option, access):
            written = producer.written(access.array)
            conflicts = _CONFLICTS * _may_conflict(producer, written, option, access)
            passes += (1 + conflicts) * shared_passes(option, access)
            if access.array not in exchanged:
                passes += shared_passes(producer, written) + _PASSES_PER_EXCHANGE
                exchanged |= {access.array}
    return _Partial(partial.passes + passes, (*partial.mapped, option), exchanged)


def _may_conflict(writer: MappedStep, written: Access, reader: MappedStep, read: Access) -> bool:
    """Neighbouring threads want an odd stride, and rows of an even length then want an even one."""
    ours, theirs = writer.thread_axes(written), reader.thread_axes(read)
    if not (ours and theirs) or ours[-1] == theirs[-1]:
        return False
    return (ours[-1] in theirs and reader.counts[-1] % 2 == 0) or (
        theirs[-1] in ours and writer.counts[-1] % 2 == 0
    )
