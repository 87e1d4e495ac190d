"""A warpgroup schedule is small, frozen data.

A block visits tiles of the result. For each, a product takes steps through the depth. A chain does
so for each tile of its links, and multiplies what it gets by the tiles of its last operand. A fold
adds what it gets to its sums.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

from feinsum.expr import BatchedEinsum, Dtype, Extent, Indices
from feinsum.kernels.pieces.tiling import Tiling
from feinsum.kernels.warpgroup.boxes import BulkCopy
from feinsum.kernels.warpgroup.panels import Panels
from feinsum.kernels.warpgroup.roles import OperandRoles
from feinsum.kernels.warpgroup.sums import SumLayout
from feinsum.recipe import Argument

Span: TypeAlias = Literal["block", "visit", "link", "use"]

SPLIT = "#"
"""Partial sums have this index before the result's."""
HALF = "/"
"""A float32 array is moved as if it had this last index, along the two halves of each entry."""
PARTS = "+"
"""A fold without columns keeps each sum in parts along this index, and adds them at the end."""


class GlobalArray(NamedTuple):
    """This is an array in global memory."""

    argument: Argument
    indices: Indices
    dtype: Dtype

    @property
    def moved_indices(self) -> Indices:
        return self.indices if self.dtype.itemsize == 2 else (*self.indices, HALF)


class Ring(NamedTuple):
    """Copies of an array's tile take turns in shared memory, from the byte `start` on."""

    array: GlobalArray
    panels: Panels
    boxes: BulkCopy | None
    """Without boxes, threads move the tile."""
    shifts: bool
    """If set, they move its misaligned lines in runs, which they shift into place."""
    copies: int = 1
    start: int = 0
    span: Span = "use"
    """A tile stays for this long, since the loops within do not change it."""


class Loops(NamedTuple):
    visits: Tiling
    """It is also whichever of the next two may be split between blocks."""
    depth: Tiling
    links: Tiling
    """It sums over what the first product does not."""
    sweep: Tiling
    """Its `summed` are the columns, if a chain takes all of them with one intermediate."""

    @property
    def extents(self) -> Mapping[str, Extent]:
        return self.visits.extents


@dataclass(frozen=True)
class WarpgroupSchedule:
    expr: BatchedEinsum
    roles: OperandRoles
    dtype: Dtype
    """The tensor cores take operands of this dtype."""
    operands: tuple[GlobalArray, ...]
    result: GlobalArray
    loops: Loops
    warpgroups: int
    loaders: int
    """So many further threads only load."""
    intermediate: SumLayout | None
    sums: SumLayout
    rings: Mapping[int, Ring]
    """A weight without a ring is read from global memory."""
    early: tuple[int, ...]
    """These weights are read before they are needed, and wait in registers."""
    staging: Ring | None
    """Each warpgroup has so many copies of its results, if they leave through shared memory."""
    barriers: int
    """The barriers begin at this byte of shared memory."""
    resident_blocks: int
    waves: int
