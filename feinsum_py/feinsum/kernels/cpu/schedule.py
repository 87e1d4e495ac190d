"""A CPU schedule is small, frozen data.

The result is cut into boxes, and a task is one box of one row. A block has a single thread, which
takes a run of tasks through the same steps: packing operands, and the stages of the plan.

Nothing is padded. A box, register tile or vector that would overhang is moved back, or repeats the
last entry, so a few entries are computed twice and no value is made up. Where storing them twice
would be wrong, the first piece that has an entry owns it, and the others leave it alone.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from feinsum.codegen.indexing import ceil_div
from feinsum.codegen.vectors import Vector
from feinsum.expr import Dtype, Extent, Indices
from feinsum.kernels.pieces.rows import RowGroups
from feinsum.plan import Tensor

ROW = "#"
"""This stands for the rows where they are an index. No index of the user's has this name."""
LINE_BYTES = 64
_BLOCKS_PER_CORE = 8
"""A core gets several blocks, so that one that is interrupted does not hold up the others."""
_MOST_PREFETCHED_BYTES = 150_000
"""A larger box would push the present one out of the cache."""


def most_blocks(cores: int) -> int:
    """A lone core has a single block, whose additions need not be atomic."""
    return 1 if cores == 1 else cores * _BLOCKS_PER_CORE


@dataclass(frozen=True, eq=False)
class BoxTerm:
    """A term is an array in global memory, or the part that one box needs in local memory."""

    indices: Indices
    dtype: Dtype
    varies_with: frozenset[str]
    """A term varies with its indices, and with ROW unless all rows share it."""
    tensor: Tensor | None = None
    """This is None if the term is packed in local memory."""


@dataclass(frozen=True)
class Box:
    extents: Mapping[str, Extent]
    tile: Mapping[str, int]
    """Summed indices are whole."""
    lane_index: str
    vector: Vector

    @cached_property
    def lengths(self) -> Mapping[str, int]:
        """Give the tile, counted in vectors along the lane index."""
        vectors = ceil_div(self.tile[self.lane_index], self.vector.width)
        return {**self.tile, self.lane_index: vectors}

    def vector_of(self, term: BoxTerm) -> Vector:
        """A term without the lane index is made of single entries."""
        return self.vector if self.lane_index in term.indices else Vector(self.vector.dtype, 1)

    def of_dtype(self, dtype: Dtype) -> "Box":
        return replace(self, vector=Vector(dtype, self.vector.width))

    def local_bytes(self, term: BoxTerm) -> int:
        entries = math.prod(self.lengths[index] for index in term.indices)
        return entries * self.vector_of(term).width * term.dtype.itemsize

    def in_entries(self, block: Mapping[str, int]) -> dict[str, int]:
        """Give the part of the box that a register tile covers, with its sums."""
        part, index = {**self.tile, **block}, self.lane_index
        if index in block:
            part[index] = min(self.tile[index], block[index] * self.vector.width)
        return part

    def runs(self, part: Mapping[str, int], term: BoxTerm) -> tuple[list[int], int]:
        """Split a part of a global array into contiguous runs, and give their grid and length."""
        grid, run = [part[index] for index in term.indices], 1
        for index in reversed(term.indices):
            run *= grid.pop()
            if part[index] != self.extents[index]:
                break
        return grid, run

    def may_overhang(self, index: str) -> bool:
        """An axis of unknown length may be shorter than a box, which then cannot be moved back."""
        return isinstance(self.extents[index], str) and self.tile[index] > 1

    def may_overlap(self, index: str) -> bool:
        """Tell whether the last box along an index may have been moved back over its neighbour."""
        extent = self.extents[index]
        return (
            self.may_overhang(index) if isinstance(extent, str) else extent % self.tile[index] > 0
        )

    def has_whole_vectors(self, term: BoxTerm) -> bool:
        """Tell whether the lanes lie side by side in a global array, just as in a register."""
        return (
            term.indices[-1:] == (self.lane_index,)
            and term.indices.count(self.lane_index) == 1
            and term.dtype == self.vector.dtype
            and self.vector.exists
            and self.tile[self.lane_index] >= self.vector.width
        )


@dataclass(frozen=True)
class BoxStep:
    """A step sums the products of one or two operands."""

    operands: tuple[BoxTerm, ...]
    result: BoxTerm
    summed: Indices
    block: Mapping[str, int]
    """The register tile has these lengths along the result's indices."""
    cycles: float
    """One box is guessed to take this many cycles."""

    def untiled(self) -> "BoxStep":
        """Give a version of the step with little code, for a case that is rare."""
        return replace(self, block=dict.fromkeys(self.block, 1))

    def tiles(self, box: Box) -> dict[str, int]:
        """Count the register tiles along each of the result's indices."""
        return {index: ceil_div(box.lengths[index], n) for index, n in self.block.items()}


@dataclass(frozen=True)
class CpuSchedule:
    groups: RowGroups
    box: Box
    walk: Indices
    """These are the indices with several boxes, and ROW. Neighbouring tasks differ in the last."""
    steps: tuple[BoxStep, ...]
    starts: tuple[int, ...]
    """The result of each step but the last starts at these bytes of local memory."""
    prefetch: bool
    """If set, a step asks the cache for its operands' next box while it works on this one."""

    def for_rows(self, groups: RowGroups) -> "CpuSchedule":
        """Narrow the schedule to those of its rows that one launch takes."""
        box = replace(self.box, extents={**self.box.extents, ROW: groups.copies})
        return replace(self, groups=groups, box=box)

    def prefetch_index(self, term: BoxTerm) -> str | None:
        """Find the index along which a global operand's next box lies, if that is prefetched."""
        nbytes = math.prod(self.box.tile[index] for index in term.indices) * term.dtype.itemsize
        if not self.prefetch or nbytes > _MOST_PREFETCHED_BYTES:
            return None
        return next((index for index in reversed(self.walk) if index in term.indices), None)

    def outlasted(self, term: BoxTerm) -> Indices:
        """Give the end of the walk through which `term` stays the same and is not recomputed."""
        last = max((n for n, i in enumerate(self.walk) if i in term.varies_with), default=-1)
        return self.walk[last + 1 :]
