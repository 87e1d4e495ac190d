"""The copy engine moves a tile between an array and its panels, in one box or one for each."""

import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Self

from feinsum.codegen.hopper.copies import MOST_AXES
from feinsum.codegen.indexing import Expression, digits
from feinsum.expr import Extent, Indices, Sizes, resolve_shape
from feinsum.kernels.warpgroup.panels import RUN, Panels, flat, widest_panel
from feinsum.recipe import BoxAxis

_LONGEST_AXIS = 2**30


@dataclass(frozen=True)
class BulkCopy:
    panels: Panels
    extents: Mapping[str, Extent]
    unbroken: Indices
    """These last indices of the panels' lines make one stretch of the array."""
    merged: tuple[Indices, ...]
    """Neighbouring indices make one axis. The axes are in the panels' order, fastest first."""
    axes: tuple[BoxAxis, ...]

    @classmethod
    def of(
        cls,
        indices: Indices,
        panels: Panels,
        extents: Mapping[str, Extent],
        sizes: Sizes,
        overshot: Collection[str] = (),
    ) -> Self | None:
        """Narrow the panels to suit the engine, or give None if it cannot move this array's tile.

        Whole tiles may lie past the ends of the `overshot` indices.
        """
        tile, along = panels.tile, panels.along
        unbroken = unbroken_end(indices, along, tile, extents)
        stretch = math.prod(tile[index] for index in unbroken)
        line = math.prod(resolve_shape((extents[index] for index in unbroken), sizes))
        if along[-1] != indices[-1] or line % RUN or stretch % RUN:
            return None
        merged = [unbroken]
        for index in reversed(indices[: -len(unbroken)]):
            inner, joined = merged[-1][0], (index, *merged[-1])
            can_join = tile[index] == 1 and _fixed_length(joined, extents) and inner not in overshot
            if can_join and int(extents[inner]) % tile[inner] == 0:
                merged[-1] = joined
            else:
                merged.append((index,))
        if len(merged) > MOST_AXES:
            return None

        width = widest_panel(stretch)
        boxed = panels.across if stretch > width else along[: -len(unbroken)] + panels.across
        lengths = {indices[-1]: width} | {index: tile[index] for index in reversed(boxed)}
        order = [*lengths, *reversed(indices)]
        merged.sort(key=lambda group: order.index(group[-1]))
        axes = tuple(
            BoxAxis(
                extent=_fixed_length(group, extents) or extents[group[0]],
                stride=tuple(extents[index] for index in indices[indices.index(group[-1]) + 1 :]),
                length=lengths.get(group[-1], 1),
            )
            for group in merged
        )
        return cls(panels._replace(width=width), extents, unbroken, tuple(merged), axes)

    @property
    def entries(self) -> int:
        """Count the entries of one box."""
        return math.prod(axis.length for axis in self.axes)

    @property
    def count(self) -> int:
        return self.panels.entries // self.entries

    def corner(self, starts: Mapping[str, Expression], box: Expression) -> list[Expression]:
        """Give the coordinates on `axes` at which a box of the tile begins."""
        tile, along, width = self.panels.tile, self.panels.along, self.panels.width
        moved = dict(starts)
        if self.count > 1:
            broken = along[: -len(self.unbroken)]
            in_stretch = math.prod(tile[index] for index in self.unbroken) // width
            *places, panel = digits(box, [*(tile[index] for index in broken), in_stretch])
            for index, place in zip((*broken, along[-1]), (*places, panel * width), strict=True):
                moved[index] = moved[index] + place
        return [flat(group, moved, self.extents) for group in self.merged]


def unbroken_end(
    indices: Indices, along: Indices, tile: Mapping[str, int], extents: Mapping[str, Extent]
) -> Indices:
    """Find the last of `along` that also end the array, and of which a tile makes one stretch."""
    count = 1
    while (
        count < min(len(along), len(indices))
        and along[-count - 1 :] == indices[-count - 1 :]
        and tile[along[-count]] == extents[along[-count]]
        and _fixed_length(along[-count - 1 :], extents)
    ):
        count += 1
    return along[-count:]


def _fixed_length(indices: Indices, extents: Mapping[str, Extent]) -> int | None:
    """Give the length of the axis that these indices make, if the engine can count along it."""
    lengths = [n for index in indices if isinstance(n := extents[index], int)]
    length = math.prod(lengths)
    return length if len(lengths) == len(indices) and length <= _LONGEST_AXIS else None
