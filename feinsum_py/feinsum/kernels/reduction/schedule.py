"""A reduction schedule is small, frozen data.

Threads lie along summed indices as well as the result's, and read straight from global memory.
Their partial sums meet in shared memory in a fixed order, so the same input gives the same bits.
"""

from collections.abc import Mapping
from dataclasses import dataclass

from feinsum.kernels.pieces.boxes import BoxSchedule
from feinsum.kernels.pieces.layout import FittedLayout
from feinsum.kernels.pieces.passes import Pass
from feinsum.plan import Tensor

PARTIAL_TERM = -1


@dataclass(frozen=True)
class ReductionSchedule(BoxSchedule):
    combine: Pass | None
    """This adds up the threads' partial sums. It is None if each entry has one thread."""
    partials: Mapping[Tensor, FittedLayout]
    """Each result's partial sums are laid out by the summed indices, then by its own."""
