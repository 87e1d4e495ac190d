"""An element kernel as small, frozen data.

A persistent block walks along the long axis a tile at a time. For each tile it goes through
phases with a barrier between them: the passes, and then the copy of staged results.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from feinsum.expr import Extent
from feinsum.plan import Tensor
from feinsum.spaces.pieces.layout import Cut, Fit
from feinsum.spaces.pieces.multiply import Pass


class Tile(NamedTuple):
    """The part of a tensor that one tile needs: all of it, if it has no long axis to cut."""

    tensor: Tensor
    cut_axis: int | None


class Term(NamedTuple):
    """Like tensors that a pass reads or writes."""

    shape: tuple[Extent, ...]
    cut_axis: int | None
    place: str
    """Where passes find them: shared, global or registers."""

    def tile(self, tensor: Tensor) -> Tile:
        return Tile(tensor, self.cut_axis)

    def tile_shape(self, elements: int) -> tuple[int, ...]:
        return tuple(elements if k == self.cut_axis else int(n) for k, n in enumerate(self.shape))


class Stream(NamedTuple):
    """An array with the long axis, on its way from or to memory."""

    term: Term
    itemsize: int
    fresh: float
    """The share of the blocks that do not find it in the cache."""


@dataclass(frozen=True)
class Outline:
    """What is done to a tile, before memory is found for it."""

    long: Extent
    tile: int
    """Elements."""
    terms: Sequence[Term]
    passes: Sequence[Pass]
    streams: Sequence[Stream]
    copies: int = 1
    """The groups of rows, each of which has blocks of its own."""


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
    outline: Outline
    setup: tuple[Pass, ...]
    """The passes that do not depend on the element, and so run once."""
    passes: tuple[Pass, ...]
    buffers: Mapping[Tile, Buffer]
    prefetch: int
    """By how many tiles the loads run ahead."""
    resident_blocks: int
    waves: int
    """How many times the grid fills the device."""

    @property
    def threads(self) -> int:
        return self.passes[0].threads

    def streamed(self, role: str) -> list[tuple[Tile, Buffer, Cut]]:
        return [
            (tile, buffer, buffer.cut)
            for tile, buffer in self.buffers.items()
            if tile.tensor.role == role and buffer.cut is not None
        ]
