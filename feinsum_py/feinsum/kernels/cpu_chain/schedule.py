"""An in-cache kernel as small, frozen data.

A block has a single thread, which takes a run of tiles of elements through the same steps. Each
step has a box of its own, and so its own lanes. Every term names its tensor, and its indices are in
the order of that tensor's axes in memory. A subscript that is a number is an index of that name.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from feinsum.codegen.folding import Fold
from feinsum.codegen.indexing import ceil_div
from feinsum.expr import Array, Extent, Indices
from feinsum.expr.program import Access, Statement
from feinsum.kernels.cpu.schedule import LINE_BYTES, Box, BoxStep, BoxTerm
from feinsum.kernels.pieces.arrays import ProgramArrays
from feinsum.plan import Tensor


@dataclass(frozen=True)
class ProductStep:
    box: Box
    step: BoxStep
    fold: Fold

    @property
    def terms(self) -> tuple[BoxTerm, ...]:
        return *self.step.operands, self.step.result


@dataclass(frozen=True)
class PointwiseStep:
    box: Box
    loops: Indices
    """Outermost first."""
    statements: tuple[Statement, ...]
    loads: Mapping[Access, BoxTerm]
    stores: tuple[tuple[Array, BoxTerm], ...]
    """A result that a later step reads is stored twice."""

    @property
    def terms(self) -> tuple[BoxTerm, ...]:
        return *self.loads.values(), *(term for _, term in self.stores)


ChainStep: TypeAlias = ProductStep | PointwiseStep


class LocalBuffer(NamedTuple):
    """Local memory for a tile of an intermediate."""

    shape: tuple[int, ...]
    strides: tuple[int, ...]
    start: int
    end: int
    """In bytes."""


class StreamedArray(NamedTuple):
    """A tile of a global array, as runs of neighbouring cache lines."""

    tensor: Tensor
    runs: tuple[int, ...]
    """The extents of the axes before the long one."""
    run_bytes: int
    inner_axes: int
    """The number of axes after the long one."""

    @property
    def lines_per_run(self) -> int:
        return int(ceil_div(self.run_bytes, LINE_BYTES))

    @property
    def lines(self) -> int:
        return math.prod(self.runs) * self.lines_per_run


@dataclass(frozen=True)
class CpuChainSchedule:
    long: Extent
    tile: int
    """Elements."""
    setup: tuple[ChainStep, ...]
    """The steps that do not depend on the element, and so run once in each block."""
    steps: tuple[ChainStep, ...]
    arrays: ProgramArrays
    buffers: Mapping[Tensor, LocalBuffer]
    streams: tuple[StreamedArray, ...]
    prefetch: bool
    """Whether the products ask the cache for the next tile of every stream while they work."""


def tensor_of(term: BoxTerm) -> Tensor:
    assert term.tensor is not None
    return term.tensor
