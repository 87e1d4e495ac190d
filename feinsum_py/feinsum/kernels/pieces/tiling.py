"""Every index of a stage is cut into tiles, through which a persistent block walks.

A block visits tiles of the result. For each it steps through the tiles of the summed indices, or
through its share of them when the sum is split between blocks.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from feinsum.codegen.builder import KernelBuilder
from feinsum.codegen.dtypes import widened
from feinsum.codegen.indexing import Expression, ceil_div, digits, maximum, minimum
from feinsum.expr import Extent, Indices, Sizes, resolve_shape
from feinsum.kernels.pieces.layout import Cut
from feinsum.kernels.pieces.views import Window
from feinsum.recipe import Grid

_INT32_SAFE = 2**30
_CACHE_BYTES = 20e6
"""An operand of this size stays in a GPU's last cache between its uses."""


@dataclass(frozen=True)
class Tiling:
    extents: Mapping[str, Extent]
    tile: Mapping[str, int]
    kept: Indices
    """These are the result's indices. Neighbouring blocks differ in the last."""
    summed: Indices
    splits: int = 1

    def shape(self, indices: Indices) -> tuple[int, ...]:
        return tuple(self.tile[index] for index in indices)

    def array_shape(self, indices: Indices, sizes: Sizes) -> tuple[int, ...]:
        return resolve_shape((self.extents[index] for index in indices), sizes)

    def cut(self, indices: Indices) -> Cut:
        return Cut.of(self.shape(indices), [self.extents[index] for index in indices])

    def count(self, indices: Indices, sizes: Sizes) -> int:
        """Count the tiles along `indices`."""
        return math.prod(map(ceil_div, self.array_shape(indices, sizes), self.shape(indices)))

    def varies(self, indices: Indices) -> bool:
        """Tell whether there may be several tiles along `indices`."""
        return any(isinstance(n := self.extents[i], str) or n > self.tile[i] for i in indices)

    def steps(self, sizes: Sizes) -> int:
        return max(1, ceil_div(self.count(self.summed, sizes), self.splits))

    def grid(self, blocks: int, copies: int) -> Grid:
        """A size parameter stands for its own number of tiles: surplus blocks end at once."""
        counts = (
            extent if isinstance(extent := self.extents[index], str) else self.count((index,), {})
            for index in self.kept
        )
        return Grid((self.splits, *counts), limit=max(1, blocks // copies), copies=copies)

    def fresh_share(self, indices: Indices, itemsize: int, sizes: Sizes, blocks: int) -> float:
        """Guess the part of an operand's tiles that `blocks` running together find uncached."""
        others = tuple(index for index in self.kept if index not in indices)
        share = 1 / max(1, self.count(tuple(set(self.summed) - set(indices)), sizes))
        if math.prod(self.array_shape(indices, sizes)) * itemsize <= _CACHE_BYTES:
            return share / max(1, self.count(others, sizes))
        left = float(blocks)
        for index in reversed(self.kept):
            together = max(1.0, min(left, self.count((index,), sizes)))
            left /= together
            share /= together if index in others else 1
        return share


class Walk:
    """A walk holds a Tiling's coordinates inside a kernel."""

    def __init__(self, builder: KernelBuilder, tiling: Tiling) -> None:
        self._builder = builder
        self._tiling = tiling
        self._counts = {index: self._count(index) for index in tiling.kept + tiling.summed}
        self._first = builder.block // builder.grid.copies
        tiles = tiling.splits * math.prod(self._counts[index] for index in tiling.kept)
        self._tiles = tiles
        self.visits = builder.let("visits", ceil_div(tiles - self._first, builder.grid.limit))
        depth = math.prod(self._counts[index] for index in tiling.summed)
        self._depth = depth
        self.steps = builder.let("steps", ceil_div(depth, tiling.splits))
        self._overshoots = tiling.splits > 1 and not (
            isinstance(depth, int) and depth % tiling.splits == 0
        )

    def _count(self, index: str) -> Expression:
        extent = self._builder.extent(self._tiling.extents[index])
        if index in self._tiling.summed and not isinstance(extent, int):
            extent = maximum(extent, 1)  # an empty sum takes one step, over nothing
        return self._builder.let("count", ceil_div(extent, self._tiling.tile[index]), np.int64)

    def corner(self, visit: Expression) -> tuple[Expression, dict[str, Window]]:
        """Give the split, and the windows on the result's indices, of the block's tile `visit`."""
        kept = self._tiling.kept
        number = self._advance("tile", self._first, visit, self._builder.grid.limit, self._tiles)
        split, *places = digits(number, [self._tiling.splits, *(self._counts[i] for i in kept)])
        return self._builder.let("split", split), dict(
            zip(kept, map(self._window, kept, places), strict=True)
        )

    def depth(self, split: Expression, step: Expression) -> dict[str, Window]:
        """Give the windows on the summed indices.

        Splits interleave, so blocks read side by side.
        """
        summed = self._tiling.summed
        number = self._advance("depth", split, step, self._tiling.splits, self._depth)
        places = digits(number, [self._counts[index] for index in summed])
        leading = next((index for index in summed if self._counts[index] != 1), None)
        return {
            index: self._window(index, place, self._overshoots and index == leading)
            for index, place in zip(summed, places, strict=True)
        }

    def _advance(
        self, name: str, first: Expression, steps: Expression, stride: int, bound: Expression
    ) -> Expression:
        """Compute `first + steps * stride`, in 64 bits unless it stays near a small `bound`."""
        if isinstance(bound, int) and bound < _INT32_SAFE:
            return self._builder.let(name, first + steps * stride)
        return self._builder.let(name, first + widened(steps) * stride, np.int64)

    def _window(self, index: str, place: Expression, may_overshoot: bool = False) -> Window:
        extent, tile = self._builder.extent(self._tiling.extents[index]), self._tiling.tile[index]
        start = self._advance("start", 0, place, tile, extent)
        if isinstance(extent, int) and extent % tile == 0 and not may_overshoot:
            return Window(start)
        return Window(start, self._builder.let("length", minimum(extent - start, tile)))
