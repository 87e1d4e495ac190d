"""This chooses the indices that lie along the threads of each step, so that traffic is least."""

from collections.abc import Mapping, Sequence
from itertools import permutations
from typing import NamedTuple

from feinsum.expr import Array
from feinsum.expr.program import Program
from feinsum.kernels.lines.schedule import LineStep, MappedStep, hands_over
from feinsum.kernels.lines.traffic import global_passes, shared_passes

_BEAM = 24
_MOST_OPTIONS = 24
_PASSES_PER_EXCHANGE = 0.5
"""An exchange also costs addresses, room and perhaps a barrier."""


class _Partial(NamedTuple):
    """The steps so far are mapped like this."""

    passes: float
    mapped: tuple[MappedStep, ...]
    exchanged: frozenset[Array]


def map_steps(
    steps: Sequence[LineStep], chain: Program, rank: int, weight_of_global: int
) -> tuple[MappedStep, ...]:
    """Give each step up to `rank` thread indices, by a beam search over the steps in order."""
    numbers = {one.target: n for n, step in enumerate(steps) for one in step.statements}
    last_reads = {
        numbers[a.array]: n for n, s in enumerate(steps) for a in s.reads if a.array in numbers
    }
    computed = frozenset[object](numbers)
    most_threads = max(_options(step, rank)[0].threads for step in steps if step.operators)
    beam = [_Partial(0.0, (), frozenset())]
    for number, step in enumerate(steps):
        options = [one for one in _options(step, rank) if one.threads <= most_threads]
        options = [one for one in options if 2 * one.threads > options[0].threads][:_MOST_OPTIONS]
        live = [earlier for earlier, last in last_reads.items() if earlier <= number < last]
        best: dict[object, _Partial] = {}
        for option in options:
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


def _options(step: LineStep, rank: int) -> list[MappedStep]:
    """List them with the most threads first. An operator's indices stay within a thread."""
    taken = {index for operator in step.operators for index in operator.indices}
    free = [index for index, extent in step.kept.items() if index not in taken and extent > 1]
    every = (along for n in range(rank + 1) for along in permutations(free, n))
    return sorted((MappedStep(step, along) for along in every), key=lambda one: -one.threads)


def _extended(
    partial: _Partial, option: MappedStep, passes: float, numbers: Mapping[Array, int]
) -> _Partial:
    exchanged = partial.exchanged
    for access in (access for access in option.step.reads if access.array in numbers):
        producer = partial.mapped[numbers[access.array]]
        if not hands_over(producer, option, access):
            passes += shared_passes(option, access)
            if access.array not in exchanged:
                written = producer.step.statements[0].access
                passes += shared_passes(producer, written) + _PASSES_PER_EXCHANGE
                exchanged |= {access.array}
    return _Partial(partial.passes + passes, (*partial.mapped, option), exchanged)
