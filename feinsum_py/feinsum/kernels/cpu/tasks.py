"""Boxes are shared among blocks of one thread, each of which takes a run of them."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

import numpy as np

from feinsum.codegen.builder import KernelBuilder
from feinsum.codegen.indexing import Expression, ceil_div, digits, maximum, minimum
from feinsum.device import Device
from feinsum.expr import Indices
from feinsum.kernels.cpu.schedule import Box, most_blocks
from feinsum.kernels.cpu.views import Point, piece_start
from feinsum.recipe import Grid


class BoxTask(NamedTuple):
    number: Expression
    visit: Expression
    """The block has done this many tasks before."""
    place: Point
    """This is the box's number along each index."""
    corner: Point
    counts: Point
    """There are this many boxes along each index."""

    def period(self, indices: Indices) -> Expression:
        """Count the tasks of one pass along the last indices of the walk."""
        return math.prod(self.counts[index] for index in indices)

    def later(self, builder: KernelBuilder, box: Box, tasks: Expression) -> "BoxTask":
        return _task(builder, box, self.counts, self.number + tasks, self.visit + tasks)

    def owned(self, box: Box) -> Point:
        """Give where the box would start if it had not been moved back."""
        return {i: n * box.tile[i] for i, n in self.place.items() if box.may_overlap(i)}


def box_grid(box: Box, walk: Indices, device: Device) -> Grid:
    """A size parameter stands for its own number of boxes: surplus blocks end at once."""
    work = tuple(
        extent if isinstance(extent := box.extents[i], str) else ceil_div(extent, box.tile[i])
        for i in walk
    )
    return Grid(work, limit=most_blocks(device.limits.units))


@contextmanager
def each_task(
    builder: KernelBuilder, box: Box, walk: Indices, undivided: Indices = ()
) -> Iterator[BoxTask]:
    """Neighbouring tasks differ in the last index of `walk`.

    Those that differ only in `undivided`, with which the walk ends, go to one block.
    """

    def let(name: str, value: Expression) -> Expression:
        return builder.let(name, value, np.int64)

    counts = {i: let("count", ceil_div(builder.extent(box.extents[i]), box.tile[i])) for i in walk}
    tasks, pieces = math.prod(counts.values()), math.prod(counts[index] for index in undivided)
    share = let("share", ceil_div(tasks, builder.grid.limit * pieces) * pieces)
    first = let("first", builder.block * share)
    with builder.loop("visit", let("visits", minimum(tasks - first, share)), unroll=1) as visit:
        yield _task(builder, box, counts, first + visit, visit)


def _task(
    builder: KernelBuilder, box: Box, counts: Point, number: Expression, visit: Expression
) -> BoxTask:
    number = builder.let("task", number, np.int64)
    place = dict(zip(counts, digits(number, list(counts.values())), strict=True))
    corner = {i: builder.let("corner", _corner(builder, box, i, place[i]), np.int64) for i in place}
    return BoxTask(number, visit, place, corner, counts)


def _corner(builder: KernelBuilder, box: Box, index: str, place: Expression) -> Expression:
    extent, tile = box.extents[index], box.tile[index]
    if isinstance(extent, int):
        return piece_start(place, tile, extent)
    return maximum(minimum(place * tile, builder.extent(extent) - tile), 0)
