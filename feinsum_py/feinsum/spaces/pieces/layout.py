"""Laying out a tile in shared memory so that the accesses to it conflict least."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from feinsum.spaces.pieces.banks import WIDEST_ACCESS, Touch

_PADS = (1, 2, 3, 4, 5, 6, 7, 8)


@dataclass(frozen=True)
class Layout:
    shape: tuple[int, ...]
    strides: tuple[int, ...]
    itemsize: int

    @cached_property
    def nbytes(self) -> int:
        """Rounded up, so that whatever follows is aligned."""
        entries = 1 + sum(
            (n - 1) * stride for n, stride in zip(self.shape, self.strides, strict=True)
        )
        return -(-entries * self.itemsize // WIDEST_ACCESS) * WIDEST_ACCESS

    def contiguous_run(self, cut_axis: int) -> tuple[int, int]:
        """The first axis of the runs that are unbroken both here and in the C-ordered array that
        the tile is cut from along `cut_axis`, and how many of their entries move at once."""
        first, run = len(self.shape), 1
        while first > cut_axis and (self.strides[first - 1] == run or self.shape[first - 1] == 1):
            first -= 1
            run *= self.shape[first]
        outer = (
            stride for n, stride in zip(self.shape, self.strides[:first], strict=False) if n > 1
        )
        return first, math.gcd(run, WIDEST_ACCESS // self.itemsize, *outer)


@dataclass(frozen=True)
class Fit:
    """A layout, and what the accesses that it was chosen for cost under it."""

    layout: Layout
    instructions: tuple[float, ...]
    passes: tuple[float, ...]


def padded_strides(
    shape: Sequence[int], order: Sequence[int], pads: Sequence[int]
) -> tuple[int, ...]:
    """The strides when the axes lie in `order`, slowest first, with `pads` added to their steps."""
    strides, stride = [0] * len(shape), 1
    for axis in reversed(order):
        strides[axis] = stride + pads[axis]
        stride = strides[axis] * shape[axis]
    return tuple(strides)


@lru_cache(maxsize=16384)
def fit_layout(
    shape: tuple[int, ...], itemsize: int, touches: tuple[Touch, ...], cut_axis: int | None
) -> Fit:
    """The best of a few axis orders and paddings.

    A tile with a `cut_axis` is copied to or from global memory over and over, so it keeps its
    order, and padding that narrows the copies counts against it.
    """
    axes = tuple(range(len(shape)))
    if not axes:
        counts = tuple(touch.count for touch in touches)
        return Fit(Layout((), (), itemsize), counts, counts)
    orders = [axes]
    if cut_axis is None and len(touches[0].lanes[0]) > 1:
        orders += [(*axes[:k], *axes[k + 1 :], k) for k in axes[:-1] if shape[k] > 1]
    options = [(order, (0,) * len(axes)) for order in orders]
    for _ in range(2):  # the second round pads a second axis
        options += [more for option in options for more in _pad_one_axis(shape, *option)]
        layouts = [Layout(shape, padded_strides(shape, *option), itemsize) for option in options]
        strides = np.array([layout.strides for layout in layouts], np.int32)
        instructions, passes = np.array([t.in_shared(strides, itemsize) for t in touches]).swapaxes(
            0, 1
        )
        costs = (passes + instructions / 4).sum(axis=0) + [
            _upkeep(one, cut_axis) for one in layouts
        ]
        best = int(costs.argmin())
        options = [options[best]]
        if len(axes) < 3 or not any(options[0][1]):
            break
    return Fit(
        layouts[best], tuple(instructions[:, best].tolist()), tuple(passes[:, best].tolist())
    )


def _pad_one_axis(
    shape: tuple[int, ...], order: tuple[int, ...], pads: tuple[int, ...]
) -> list[tuple[tuple[int, ...], tuple[int, ...]]]:
    return [
        (order, (*pads[:axis], pad, *pads[axis + 1 :]))
        for axis in order[:-1]
        if shape[axis] > 1 and not pads[axis]
        for pad in _PADS
    ]


def _upkeep(layout: Layout, cut_axis: int | None) -> float:
    """In passes: the room that a layout takes from other blocks, and the work of copying it."""
    room = layout.nbytes / 64
    if cut_axis is None:
        return room
    first, width = layout.contiguous_run(cut_axis)
    return room + math.prod(layout.shape) / width / 32 * (2 if first <= cut_axis else 3)
