"""A tiled kernel as small, frozen data, and what it asks of the device.

A tile is a box with an extent along every index, so each of the three arrays can be moved in runs
along its own last axis, and none is ever transposed in global memory.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from feinsum.device import Device
from feinsum.expr import Sizes
from feinsum.plan import Tensor
from feinsum.spaces.pieces.boxed import BoxSchedule
from feinsum.spaces.pieces.cost import Launching, Load
from feinsum.spaces.pieces.layout import Fit


class Buffer(NamedTuple):
    fit: Fit
    start: int
    copies: int


@dataclass(frozen=True)
class TiledSchedule(BoxSchedule):
    buffers: Mapping[tuple[int, Tensor], Buffer]
    """For both operands, and for the result if it leaves through shared memory."""
    prefetch: int
    """By how many steps the loads run ahead."""
    loads_last: bool
    """Whether a step issues its loads after multiplying, when other warps are still at it."""

    def tally(self, sizes: Sizes, device: Device) -> tuple[Load, Launching]:
        demands, tiling, lanes = self.multiply.demands, self.tiling, device.limits.lanes
        finished = 1 / tiling.steps(sizes)
        load = Load(warps=self.multiply.threads / lanes, barriers=1)
        load.add_arithmetic(demands, finished)
        for term, tensor, touch in demands.touches:
            share, indices = finished if term == self.result_term else 1, self.indices(term)
            if buffer := self.buffers.get((term, tensor)):
                load.add_shared(demands, touch, buffer.fit, share)
                load.add_copy(buffer.fit.layout, tiling.cut(indices), lanes, tensor.role, share)
            else:
                shape = tiling.array_shape(indices, sizes)
                load.add_global(demands, touch, shape, tensor.dtype.itemsize, tensor.role, share)
        self.add_traffic(load, sizes, device)
        return load, self.launching(sizes, self.prefetch - 0.7 * self.loads_last)
