"""The plainest loop nest: a thread for each entry of a result, and a loop for each sum."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager

import numpy as np

from feinsum.codegen.builder import KernelBuilder
from feinsum.codegen.folding import Fold
from feinsum.codegen.indexing import Expression, ceil_div, digits, less
from feinsum.codegen.sums import innermost_unrolled, summing
from feinsum.device import Device
from feinsum.expr import Extent
from feinsum.recipe import Grid

_BLOCKS_PER_UNIT = 4096


def nest_builder(
    shape: tuple[Extent, ...], device: Device, threads: int, size_parameters: Sequence[str]
) -> KernelBuilder:
    grid = Grid(shape, per_block=threads, limit=device.limits.units * _BLOCKS_PER_UNIT)
    return KernelBuilder(device, grid, threads, size_parameters)


@contextmanager
def each_entry(builder: KernelBuilder) -> Iterator[list[Expression]]:
    """Run the body at the coordinates of each entry of a nest's result."""
    box = [builder.extent(n) or 1 for n in builder.grid.work]  # an empty result is never launched
    entries, sweep = math.prod(box), builder.grid.limit * builder.threads
    sweeps = builder.let("sweeps", ceil_div(entries, sweep), np.int64)
    with builder.loop("sweep", sweeps, unroll=1) as step:
        first = step * sweep + builder.block * builder.threads
        entry = builder.let("entry", first + builder.thread, np.int64)
        with builder.when(less(entry, entries)):
            yield digits(entry, box)


def fold_over(
    builder: KernelBuilder,
    fold: Fold,
    extents: Sequence[Extent],
    unroll: int,
    operands: Callable[[list[Expression]], Iterable[Expression]],
) -> Expression:
    """The reduction, over a box, of the entries that `operands` gives at each of its points."""
    total = builder.private_array("total", (), fold.dtype)
    builder.assign(total[()], fold.identity)
    if 0 not in extents:
        loops = innermost_unrolled([builder.extent(extent) for extent in extents], unroll)
        with summing(builder, "summed", loops, [total], fold.run) as at:
            builder.assign(total[()], fold.step(total[()], fold.combine(operands(at))))
    return total[()]
