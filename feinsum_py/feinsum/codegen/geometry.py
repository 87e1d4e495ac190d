"""loopy's grids of up to three axes become our grids of one. Axis 0 varies fastest."""

import math
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import islpy as isl
from loopy.schedule import get_insn_ids_for_block_at
from loopy.symbolic import pw_aff_to_expr

from feinsum.errors import IllegalScheduleError
from feinsum.expr import Extent
from feinsum.recipe import Grid, TiledGrid

_HUGE = 2**62
"""At this size, rounding hides no divisor."""


class GroupAxis(NamedTuple):
    """An axis has `ceil(extent / tile)` groups."""

    extent: Extent
    tile: int = 1

    def __str__(self) -> str:
        """Spell the number of groups in C."""
        return f"(({self.extent} + {self.tile - 1}) / {self.tile})"


@dataclass(frozen=True)
class Geometry:
    groups: tuple[GroupAxis, ...]
    local: tuple[int, ...]

    @classmethod
    def of(cls, kernel: Any, callables: Any) -> Self:
        """Measure a linearized kernel with one launch, or raise IllegalScheduleError."""
        instructions = get_insn_ids_for_block_at(kernel.linearization, 0)
        groups, local = kernel.get_grid_sizes_for_insn_ids(instructions, callables)
        return cls(tuple(map(_group_axis, groups)), tuple(map(_local_axis, local)))

    @property
    def threads(self) -> int:
        return math.prod(self.local)

    @property
    def grid(self) -> Grid:
        copies = math.prod(n for n, _ in self.groups if isinstance(n, int))
        growing = [axis for axis in self.groups if isinstance(axis.extent, str)]
        work, tiles = tuple(n for n, _ in growing), tuple(tile for _, tile in growing)
        if len(growing) > 1:
            return TiledGrid(work, copies=copies, tiles=tiles)
        return Grid(work, math.prod(tiles), copies=copies)


def _local_axis(size: Any) -> int:
    if not isinstance(threads := pw_aff_to_expr(size), int):
        raise IllegalScheduleError(f"an l.* axis must have a fixed length, not {threads}")
    return threads


def _group_axis(size: Any) -> GroupAxis:
    """loopy leaves out the guards that the grid makes needless, so this must be exact."""
    if isinstance(count := pw_aff_to_expr(size), int):
        return GroupAxis(count)
    names = size.get_var_names(isl.dim_type.param)
    parameters = f"[{', '.join(names)}] ->"

    def where(condition: str) -> Any:
        return isl.Set(f"{parameters} {{ : {' and '.join(map(condition.format, names))} }}")

    at_huge = size.eval(where(f"{{}} = {_HUGE}").sample_point()).to_python()
    tile, positive = max(1, round(_HUGE / max(1, at_huge))), where("{} > 0")
    for name in names:
        guess = isl.PwAff(f"{parameters} {{ [(ceil({name} / {tile}))] }}")
        if guess.intersect_params(positive).is_equal(size.intersect_params(positive)):
            return GroupAxis(name, tile)
    raise IllegalScheduleError(
        f"a g.* axis must have a fixed length or one of the form ceil(size / n), not {count}"
    )
