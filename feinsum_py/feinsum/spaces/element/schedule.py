"""An element kernel as small, frozen data.

A persistent block walks along the long axis a tile at a time. For each tile it goes through
phases with a barrier between them: the passes, and then the copy of staged results.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from feinsum.expr import Indices
from feinsum.plan import Plan, Tensor
from feinsum.spaces.pieces.layout import Cut, Fit
from feinsum.spaces.pieces.multiply import Pass
from feinsum.spaces.pieces.rows import RowGroups


class Tile(NamedTuple):
    """The part of a tensor that one tile needs: all of it, if it has no long axis to cut."""

    tensor: Tensor
    cut_axis: int | None


@dataclass(frozen=True)
class Terms:
    """The operands and the stages' results, numbered as in a plan."""

    plan: Plan
    long: str

    @cached_property
    def indices(self) -> list[Indices]:
        return [*self.plan.expr.inputs, *(stage.output for stage in self.plan.stages)]

    @cached_property
    def cut_axes(self) -> list[int | None]:
        return [term.index(self.long) if self.long in term else None for term in self.indices]

    def tile(self, term: int, tensor: Tensor) -> Tile:
        return Tile(tensor, self.cut_axes[term])


@dataclass(frozen=True)
class Buffer:
    """Shared memory for a Tile."""

    fit: Fit
    cut: Cut | None
    """Set if it is copied from or to global memory for every tile."""
    start: int
    copies: int
    last_phase: int

    @property
    def end(self) -> int:
        return self.start + self.copies * self.fit.layout.nbytes


@dataclass(frozen=True)
class Schedule:
    groups: RowGroups
    terms: Terms
    tile: int
    """Elements."""
    threads: int
    setup: tuple[Pass, ...]
    """The passes that do not depend on the element, and so run once."""
    passes: tuple[Pass, ...]
    in_shared: frozenset[int]
    """The terms that passes find in `buffers`."""
    buffers: Mapping[Tile, Buffer]
    prefetch: int
    """By how many tiles the loads run ahead."""
    resident_blocks: int
    waves: int
    """How many times the grid fills the device."""

    def streamed(self, role: str) -> list[tuple[Tile, Buffer, Cut]]:
        return [
            (tile, buffer, buffer.cut)
            for tile, buffer in self.buffers.items()
            if tile.tensor.role == role and buffer.cut is not None
        ]
