"""A tiled schedule is small, frozen data.

A tile is a box with an extent along every index, so each of the arrays can be moved in runs
along its own last axis, and none is ever transposed in global memory.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from feinsum.kernels.pieces.boxes import BoxSchedule
from feinsum.kernels.pieces.layout import FittedLayout
from feinsum.kernels.pieces.pipeline import SoftwarePipeline
from feinsum.plan import Tensor


class RingBuffer(NamedTuple):
    fit: FittedLayout
    start: int
    copies: int


class LoadingWarps(NamedTuple):
    """A warpgroup only loads."""

    barriers: int
    """The barriers begin at this byte of shared memory."""
    registers: tuple[int, int] | None
    """Loading and multiplying threads have so many. Only whole warpgroups can pass them on."""


@dataclass(frozen=True)
class TiledSchedule(BoxSchedule):
    buffers: Mapping[tuple[int, Tensor], RingBuffer]
    """Operands but scales have buffers, as has the result if it leaves through shared memory."""
    pipeline: SoftwarePipeline
    loads: str
    """A warp issues a step's loads "first" or "last". If they are "staggered", some of each
    scheduler's warps do either, so that one multiplies while another waits to issue its loads."""
    loaders: LoadingWarps | None = None
    """There are some if the loads are "apart"."""

    @property
    def scales(self) -> list[int]:
        """List the operands that are read from global memory, as the result is stored."""
        staged = {term for term, _ in self.buffers}
        return [term for term in self.stage.terms if term not in staged]
