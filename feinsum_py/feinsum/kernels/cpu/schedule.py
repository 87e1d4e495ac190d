"""A CPU schedule is small, frozen data.

The result is cut into boxes, and a task is one box of one row. A block has a single thread, which
takes a run of tasks through the same steps: packing operands, and the stages of the plan. A long
sum may be cut too. A box's tasks then follow each other, and add to partial sums in local memory.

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
ALIASING_BYTES = 512
"""Rows that lie a multiple of this apart would share few of the cache's sets."""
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
    """Along a summed index, it divides the extent."""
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

    def entries(self, term: BoxTerm) -> int:
        return math.prod(self.tile[index] for index in set(term.indices))

    def local_strides(self, term: BoxTerm) -> list[int]:
        """Give the bytes of a packed term, and then those of a step along each of its indices."""
        strides = [self.vector_of(term).width * term.dtype.itemsize]
        for index in reversed(term.indices):
            if self.lengths[index] > 1 and strides[0] % ALIASING_BYTES == 0:
                strides[0] += LINE_BYTES
            strides.insert(0, strides[0] * self.lengths[index])
        return strides

    def local_bytes(self, term: BoxTerm) -> int:
        return self.local_strides(term)[0]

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
            and self.vector.moves(term.dtype)
            and self.tile[self.lane_index] >= self.vector.width
        )

    def crossing(self, term: BoxTerm) -> str | None:
        """Find an array's last index, if the lanes lie across it and may be moved in runs."""
        *others, last = term.indices or (None,)
        is_across = term.tensor is not None and self.lane_index in others and last not in others
        return last if is_across and self.vector.moves(term.dtype) else None


@dataclass(frozen=True)
class BoxStep:
    """A step sums the products of one or two operands."""

    box: Box
    """This has the step's own lanes."""
    operands: tuple[BoxTerm, ...]
    result: BoxTerm
    summed: Indices
    block: Mapping[str, int]
    """The register tile has these lengths along the result's indices, in the loops' order."""
    cycles: float
    """One box is guessed to take this many cycles."""

    def untiled(self) -> "BoxStep":
        """Give a version of the step with little code, for a case that is rare."""
        return replace(self, block=dict.fromkeys(self.block, 1))

    @property
    def tiles(self) -> dict[str, int]:
        """Count the register tiles along each of the result's indices."""
        return {index: ceil_div(self.box.lengths[index], n) for index, n in self.block.items()}


@dataclass(frozen=True)
class CpuSchedule:
    groups: RowGroups
    box: Box
    walk: Indices
    """These are the indices with several boxes, and ROW. Neighbouring tasks differ in the last."""
    steps: tuple[BoxStep, ...]
    starts: tuple[int, ...]
    """The steps' results start at these bytes of local memory. The last is there if streamed."""
    prefetch: bool
    """If set, the steps ask the cache for the next box of the global arrays."""

    @property
    def streams_result(self) -> bool:
        return len(self.starts) == len(self.steps)

    @cached_property
    def cut_sums(self) -> Indices:
        """Give the summed indices, if any, with which the walk ends."""
        return tuple(i for i in self.walk if i not in (*self.steps[-1].result.indices, ROW))

    def for_rows(self, groups: RowGroups) -> "CpuSchedule":
        """Narrow the schedule to those of its rows that one launch takes."""
        box = replace(self.box, extents={**self.box.extents, ROW: groups.copies})
        return replace(self, groups=groups, box=box)

    @cached_property
    def prefetched(self) -> list[BoxTerm]:
        """List the global arrays whose next box is asked for."""
        terms = [term for step in self.steps for term in step.operands if term.tensor is not None]
        return [
            term
            for term in (terms if self.streams_result else [*terms, self.steps[-1].result])
            if self.prefetch and any(index in term.indices for index in self.walk)
            if self.box.entries(term) * term.dtype.itemsize <= _MOST_PREFETCHED_BYTES
        ]

    def outlasted(self, term: BoxTerm) -> Indices:
        """Give the end of the walk through which `term` stays the same and is not recomputed."""
        last = max((n for n, i in enumerate(self.walk) if i in term.varies_with), default=-1)
        return self.walk[last + 1 :]
