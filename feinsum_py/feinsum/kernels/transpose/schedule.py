"""A permutation is cut into boxes that are made of long runs in both arrays."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Self

from feinsum.expr import Dtype, Extent, Indices, Sizes, resolve_shape

_SECTOR_BYTES = 32
_RUN_GROWTH = 1.2
_OVERSHOOT = 1.3
"""A box may be this much larger than was asked, so that short axes go into it whole."""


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

    def _box_of_runs(self, lengths: Sequence[int], run: int) -> tuple[int, ...]:
        box = [1] * len(lengths)
        for axes in (range(len(lengths)), self.order):
            covered = 1
            for axis in reversed(axes):
                unit = max(1, _SECTOR_BYTES // self.itemsize // covered)
                box[axis] = max(box[axis], _even_piece(lengths[axis], -(-run // covered), unit))
                covered *= box[axis]
                if box[axis] < lengths[axis]:
                    break
        return tuple(box)


def _even_piece(length: int, wanted: int, unit: int) -> int:
    """Choose about `wanted`, in whole units if it holds one, so that the last piece is full."""
    piece = -(-length // max(1, round(length / wanted)))
    return piece if piece < unit else min(length, -(-piece // unit) * unit)
