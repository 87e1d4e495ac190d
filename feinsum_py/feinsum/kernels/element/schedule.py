"""An element schedule is small, frozen data.

A persistent block walks along the long axis a tile at a time. For each tile it goes through
phases with a barrier between them: the passes, and then the copy of staged results.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from feinsum.expr import Array, Extent
from feinsum.kernels.pieces.arrays import ProgramArrays
from feinsum.kernels.pieces.factored import FactoredMmaPass
from feinsum.kernels.pieces.layout import Cut, FittedLayout
from feinsum.kernels.pieces.passes import Pass
from feinsum.kernels.pieces.pipeline import SoftwarePipeline
from feinsum.kernels.pieces.rows import RowGroups
from feinsum.plan import Tensor


class Slice(NamedTuple):
    """Each block takes only so much of an axis, and so only a part of the large operators."""

    axis: int
    length: int
    extent: int


class Tile(NamedTuple):
    """This is a tile's part of a tensor: all of it, if the tensor has no long axis to cut."""

    tensor: Tensor
    cut_axis: int | None
    sliced: Slice | None = None


class TileTerm(NamedTuple):
    """A term holds like tensors that a pass reads or writes."""

    shape: tuple[Extent, ...]
    cut_axis: int | None
    place: str
    """Passes find the tensors in "shared", "global" or "registers"."""
    sliced: Slice | None = None

    def tile(self, tensor: Tensor) -> Tile:
        return Tile(tensor, self.cut_axis, self.sliced)

    def tile_shape(self, elements: int) -> tuple[int, ...]:
        shape = [elements if k == self.cut_axis else int(n) for k, n in enumerate(self.shape)]
        if self.sliced:
            shape[self.sliced.axis] = self.sliced.length
        return tuple(shape)

    def cut(self, long: Extent) -> Cut:
        if self.sliced and self.sliced.axis > (self.cut_axis or 0):
            return Cut(self.sliced.axis, self.sliced.extent)
        return Cut(self.cut_axis or 0, long)


class StreamedTerm(NamedTuple):
    """An array with the long axis is streamed from or to memory."""

    term: TileTerm
    itemsize: int
    fresh: float
    """This share of the blocks does not find the array in the cache."""


@dataclass(frozen=True)
class TilePlan:
    """A plan says what is done to a tile, before memory is found for it."""

    long: Extent
    tile: int
    """A tile has this many elements."""
    terms: Sequence[TileTerm]
    passes: Sequence[Pass]
    streams: Sequence[StreamedTerm]
    arrays: RowGroups | ProgramArrays
    joined: frozenset[int] = frozenset()
    """These passes follow the one before them with no barrier."""
    prefetched: tuple[Array, ...] = ()
    """The cache is asked early for these inputs, which passes load directly."""
    slices: int = 1

    @property
    def copies(self) -> int:
        """Count the blocks that share a tile: one for each group of rows and each slice."""
        return self.arrays.copies * self.slices


@dataclass(frozen=True)
class TileBuffer:
    """A buffer holds a Tile in shared memory."""

    fit: FittedLayout
    cut: Cut | None
    """This is set if the buffer is copied from or to global memory for every tile."""
    start: int
    copies: int
    last_phase: int

    @property
    def end(self) -> int:
        return self.start + self.copies * self.fit.layout.nbytes


@dataclass(frozen=True)
class ElementSchedule:
    tile_plan: TilePlan
    setup: tuple[Pass, ...]
    """These passes do not depend on the element, and so run once."""
    phases: tuple[tuple[Pass, ...], ...]
    buffers: Mapping[Tile, TileBuffer]
    pipeline: SoftwarePipeline
    resident_blocks: int
    waves: int
    """The grid fills the device this many times."""

    @property
    def passes(self) -> tuple[Pass, ...]:
        return tuple(one for phase in self.phases for one in phase)

    @property
    def threads(self) -> int:
        return self.passes[0].threads

    @property
    def runs_adrift(self) -> bool:
        """In a fused product, warps that share only the operators never wait for each other."""
        is_fused = all(isinstance(one, FactoredMmaPass) for one in self.passes)
        return is_fused and all(tile.cut_axis is None for tile in self.buffers)

    def streamed(self, role: str) -> list[tuple[Tile, TileBuffer, Cut]]:
        return [
            (tile, buffer, buffer.cut)
            for tile, buffer in self.buffers.items()
            if tile.tensor.role == role and buffer.cut is not None
        ]
