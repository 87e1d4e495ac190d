"""These loops add up terms, with a rounding error that does not grow with their number.

A long sum is cut into runs. After each run its accumulators are carried into totals, and begin the
next with what that addition rounded away. This is Kahan's summation, at a run's share of its cost.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager

import numpy as np

from feinsum.codegen.builder import KernelBuilder, PrivateArray, Unroll
from feinsum.codegen.definitions import carry_intrinsic
from feinsum.codegen.dtypes import cast, widened
from feinsum.codegen.indexing import Expression, ceil_div, minimum
from feinsum.expr.dtypes import is_inexact

_UNROLL_OF_A_RAGGED_RUN = 4


@contextmanager
def summing(
    builder: KernelBuilder,
    name: str,
    loops: Sequence[tuple[Expression, Unroll]],
    accumulators: Sequence[PrivateArray],
    run: int | None,
    width: int = 1,
) -> Iterator[list[Expression]]:
    """Nest loops of these lengths around a body that adds to `accumulators`.

    The body runs at most `run` times between two carries; with None there are none. A carry takes
    `width` entries at once, which then make the last axis of each accumulator.
    """
    counts = [count for count, _ in loops]
    cut = _axis_to_cut(counts, run) if run else None
    with ExitStack() as nest:

        def enter(plain: Sequence[tuple[Expression, Unroll]]) -> list[Expression]:
            return [nest.enter_context(builder.loop(name, *loop)) for loop in plain]

        if run is None or cut is None:
            yield enter(loops)
            return
        totals = nest.enter_context(_totals(builder, accumulators))
        outer = enter([(count, 1) for count in counts[:cut]])
        length = run // math.prod(counts[cut + 1 :])
        along = nest.enter_context(_in_runs(builder, name, *loops[cut], length, totals, width))
        yield [*outer, along, *enter(loops[cut + 1 :])]


def innermost_unrolled(
    counts: Sequence[Expression], unroll: Unroll
) -> list[tuple[Expression, Unroll]]:
    """Give the last loop `unroll`. The others stay rolled, unless that is to unroll fully."""
    outer: Unroll = "fully" if unroll == "fully" else 1
    return [(count, unroll if k == len(counts) else outer) for k, count in enumerate(counts, 1)]


def _axis_to_cut(counts: Sequence[Expression], run: int) -> int | None:
    """Find the last loop that, with those within it, may be longer than a run."""
    steps = 1
    for axis in reversed(range(len(counts))):
        if not isinstance(count := counts[axis], int) or (steps := steps * count) > run:
            return axis
    return None


@contextmanager
def _totals(
    builder: KernelBuilder, accumulators: Sequence[PrivateArray]
) -> Iterator[Mapping[PrivateArray, PrivateArray]]:
    """Give each accumulator that rounds a total, whose value it takes in the end."""
    totals = {
        one: builder.private_array("carried", one.shape, one.dtype)
        for one in accumulators
        if is_inexact(one.dtype)
    }
    for total in totals.values():
        with builder.loops("i", total.shape) as at:
            builder.assign(total[at], cast(0, total.dtype))
    yield totals
    for accumulator, total in totals.items():
        with builder.loops("i", total.shape) as at:
            builder.assign(accumulator[at], total[at])


@contextmanager
def _in_runs(
    builder: KernelBuilder,
    name: str,
    count: Expression,
    unroll: Unroll,
    length: int,
    totals: Mapping[PrivateArray, PrivateArray],
    width: int,
) -> Iterator[Expression]:
    """Count to `count`, and carry after every `length` steps and after the last."""
    with builder.loop("run", builder.let("runs", ceil_div(count, length), np.int64), 1) as run:
        first = builder.let("first", widened(run) * length, np.int64)
        if not isinstance(count, int) or count % length:
            length = builder.let("left", minimum(count - first, length))
            unroll = _UNROLL_OF_A_RAGGED_RUN if unroll == "fully" else unroll
        with builder.loop(name, length, unroll) as step:
            yield first + step
        for accumulator, total in totals.items():
            *outer, last = total.shape
            with builder.loops("i", [*outer, last // width]) as at:
                builder.call(carry_intrinsic(total.dtype, width), [total[at]], accumulator[at])
