"""An in-cache schedule is small, frozen data.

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
from feinsum.expr.program import Access, Gather, Index, Statement
from feinsum.kernels.cpu.schedule import LINE_BYTES, Box, BoxStep, BoxTerm
from feinsum.kernels.pieces.arrays import ProgramArrays
from feinsum.plan import Tensor


@dataclass(frozen=True)
class ProductStep:
    step: BoxStep
    fold: Fold
    is_repeatable: bool
    """If set, it may store an entry twice."""

    @property
    def box(self) -> Box:
        return self.step.box

    @property
    def terms(self) -> tuple[BoxTerm, ...]:
        return *self.step.operands, self.step.result


@dataclass(frozen=True)
class PointwiseStep:
    box: Box
    loops: Indices
    """The outermost loop comes first."""
    statements: tuple[Statement, ...]
    loads: Mapping[Access | Index, BoxTerm]
    stores: tuple[tuple[Array, BoxTerm], ...]
    """A result that a later step reads is stored in two places."""
    is_repeatable: bool

    @property
    def gathers(self) -> tuple[Gather, ...]:
        """List what it gathers, and where it adds."""
        every = (node for one in self.statements for node in (*one.every_node, one.into))
        return tuple(dict.fromkeys(node for node in every if isinstance(node, Gather)))

    @property
    def terms(self) -> tuple[BoxTerm, ...]:
        return *self.loads.values(), *(term for _, term in self.stores)


ChainStep: TypeAlias = ProductStep | PointwiseStep


class LocalBuffer(NamedTuple):
    """A buffer holds a tile of an intermediate in local memory."""

    shape: tuple[int, ...]
    strides: tuple[int, ...]
    start: int
    end: int
    """Give the first byte past the buffer."""


class StreamedArray(NamedTuple):
    """A tile of a global array is streamed as runs of neighbouring cache lines."""

    array: Array
    runs: tuple[int, ...]
    """These are the extents of the axes before the long one."""
    run_bytes: int
    inner_axes: int
    """This many axes follow the long one."""

    @property
    def lines_per_run(self) -> int:
        return int(ceil_div(self.run_bytes, LINE_BYTES))

    @property
    def lines(self) -> int:
        return math.prod(self.runs) * self.lines_per_run


@dataclass(frozen=True, eq=False)
class PickedRows:
    """These are the cache lines that a tile gathers or adds to, if neighbours lie side by side."""

    gather: Gather
    element: str
    """This is its index along the long axis."""
    samples: Mapping[str, range]
    """One entry stands for a line at each combination of these values of its indices."""
    runs: tuple[int, ...] = ()

    @property
    def lines(self) -> int:
        return math.prod(map(len, self.samples.values()))

    lines_per_run = lines


Stream: TypeAlias = StreamedArray | PickedRows


@dataclass(frozen=True)
class CpuChainSchedule:
    long: Extent
    tile: int
    """A tile has this many elements."""
    setup: tuple[ChainStep, ...]
    """These steps do not depend on the element, and so run once in each block."""
    steps: tuple[ChainStep, ...]
    arrays: ProgramArrays
    buffers: Mapping[Tensor, LocalBuffer]
    streams: tuple[Stream, ...]
    prefetched: tuple[Stream, ...]
    """The steps ask the cache for the next tile of these while they work."""


def tensor_of(term: BoxTerm) -> Tensor:
    assert term.tensor is not None
    return term.tensor
