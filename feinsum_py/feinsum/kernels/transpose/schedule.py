"""A permutation is cut into boxes that are made of long runs in both arrays."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

from feinsum.expr import Dtype, Extent, Indices, Sizes, resolve_shape
from feinsum.kernels.pieces.access import SECTOR_BYTES, WIDEST_ACCESS
from feinsum.kernels.pieces.layout import Cut, SharedLayout

_WORD_BYTES = 4
_RUN_GROWTH = 1.2
_OVERSHOOT = 1.3
"""A box may be this much larger than was asked, so that short axes go into it whole."""


class WideTile(NamedTuple):
    layout: SharedLayout
    cut: Cut

    @property
    def is_wide(self) -> bool:
        """Tell whether it moves 16 bytes at a time, whatever the size parameters are."""
        (axis, extent), (_, width) = self.cut, self.layout.contiguous_run(self.cut)
        is_aligned = math.prod(self.layout.shape[axis + 1 :]) % width == 0
        is_known = is_aligned or axis == 0 or isinstance(extent, int)
        return is_known and width * self.layout.itemsize == WIDEST_ACCESS


@dataclass(frozen=True)
class Permutation:
    """Axis k of the target is axis `order[k]` of the source, converted to the target's dtype."""

    shape: tuple[Extent, ...]
    order: tuple[int, ...]
    source_dtype: Dtype
    target_dtype: Dtype

    @classmethod
    def of(
        cls,
        source: Indices,
        target: Indices,
        extents: Mapping[str, Extent],
        source_dtype: Dtype,
        target_dtype: Dtype,
    ) -> Self:
        """Make a permutation with as few axes as will do, but at least one."""
        source, target = (tuple(i for i in term if extents[i] != 1) for term in (source, target))
        if not source:
            return cls((1,), (0,), source_dtype, target_dtype)
        places: list[int] = []
        shape: list[Extent] = []
        for number, index in enumerate(source):
            extent, place = extents[index], target.index(index)
            follows = number and place and target[place - 1] == source[number - 1]
            if follows and isinstance(extent, int) and isinstance(shape[-1], int):
                shape[-1] *= extent
            else:
                places.append(place)
                shape.append(extent)
        order = tuple(sorted(range(len(shape)), key=places.__getitem__))
        return cls(tuple(shape), order, source_dtype, target_dtype)

    @property
    def itemsize(self) -> int:
        return self.source_dtype.itemsize

    def box(self, sizes: Sizes, tile_bytes: int) -> tuple[int, ...]:
        """Choose the extents of a tile of about `tile_bytes`, with the longest runs that fit."""
        lengths = [max(length, 1) for length in resolve_shape(self.shape, sizes)]
        entries = min(tile_bytes // self.itemsize, math.prod(lengths))
        run = float(entries)
        while math.prod(box := self._box_of_runs(lengths, math.ceil(run))) > _OVERSHOOT * entries:
            run /= _RUN_GROWTH
        return box

    def wide_tiles(self, box: Sequence[int], room: int) -> list[WideTile]:
        """Lay a box out in both arrays' orders, if narrow entries then move 16 bytes at once."""
        axes, order = range(len(box)), self.order
        is_narrow = self.itemsize < _WORD_BYTES and self.source_dtype == self.target_dtype
        if not is_narrow or order[-1] == axes[-1]:
            return []
        tiles = [self._wide_tile(box, axes, order[-1]), self._wide_tile(box, order, axes[-1])]
        fits = sum(tile.layout.nbytes for tile in tiles) <= room
        return tiles if fits and all(tile.is_wide for tile in tiles) else []

    def _wide_tile(self, box: Sequence[int], axes: Sequence[int], across: int) -> WideTile:
        """Steps of an odd number of pieces put the entries along `across` in different banks."""
        piece, stride = WIDEST_ACCESS // self.itemsize, 1
        strides: list[int] = []
        for axis in reversed(axes):
            strides.insert(0, (-(-stride // piece) | 1) * piece if axis == across else stride)
            stride = strides[0] * box[axis]
        shape = tuple(box[axis] for axis in axes)
        cut = Cut.of(shape, [self.shape[axis] for axis in axes])
        return WideTile(SharedLayout(shape, tuple(strides), self.itemsize), cut)

    def _box_of_runs(self, lengths: Sequence[int], run: int) -> tuple[int, ...]:
        box = [1] * len(lengths)
        for axes in (range(len(lengths)), self.order):
            covered = 1
            for axis in reversed(axes):
                unit = max(1, SECTOR_BYTES // self.itemsize // covered)
                box[axis] = max(box[axis], _even_piece(lengths[axis], -(-run // covered), unit))
                covered *= box[axis]
                if box[axis] < lengths[axis]:
                    break
        return tuple(box)


def _even_piece(length: int, wanted: int, unit: int) -> int:
    """Choose about `wanted`, in whole units if it holds one, so that the last piece is full."""
    piece = -(-length // max(1, round(length / wanted)))
    return piece if piece < unit else min(length, -(-piece // unit) * unit)
