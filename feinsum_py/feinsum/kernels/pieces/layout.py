"""A tile is laid out in shared memory so that the accesses to it conflict least."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from feinsum.expr import Extent
from feinsum.kernels.pieces.access import WIDEST_ACCESS, AccessPattern

_PADS = (1, 2, 3, 4, 5, 6, 7, 8)


class Cut(NamedTuple):
    """A cut is the last axis along which a tile is shorter than its C-ordered array."""

    axis: int
    extent: Extent
    """The array is this long along the axis."""

    @classmethod
    def of(cls, tile: Sequence[int], array: Sequence[Extent]) -> "Cut":
        axis = max((k for k, n in enumerate(tile) if n != array[k]), default=0)
        return cls(axis, array[axis])


@dataclass(frozen=True)
class SharedLayout:
    shape: tuple[int, ...]
    strides: tuple[int, ...]
    itemsize: int

    @cached_property
    def nbytes(self) -> int:
        """Count the bytes, rounded up so that whatever follows is aligned."""
        entries = 1 + sum(
            (n - 1) * stride for n, stride in zip(self.shape, self.strides, strict=True)
        )
        return -(-entries * self.itemsize // WIDEST_ACCESS) * WIDEST_ACCESS

    def contiguous_run(self, cut: Cut) -> tuple[int, int]:
        """Find the runs that are unbroken both here and in the array.

        The result is their first axis, and how many of their entries can move at once.
        """
        first, run = len(self.shape), 1
        while first > cut.axis and (self.strides[first - 1] == run or self.shape[first - 1] == 1):
            first -= 1
            run *= self.shape[first]
        steps = [self.strides[axis] for axis in range(first) if self.shape[axis] > 1]
        if cut.axis > 0 and isinstance(cut.extent, int):
            steps.append(cut.extent * math.prod(self.shape[cut.axis + 1 :]))
        return first, math.gcd(run, WIDEST_ACCESS // self.itemsize, *steps)


@dataclass(frozen=True)
class FittedLayout:
    """This is a layout, with the instructions and passes of each access that it was chosen for."""

    layout: SharedLayout
    costs: Mapping[AccessPattern, tuple[float, float]]


def padded_strides(
    shape: Sequence[int], order: Sequence[int], pads: Sequence[int]
) -> tuple[int, ...]:
    """Give the strides of axes in `order`, slowest first, with `pads` added to their steps."""
    strides, stride = [0] * len(shape), 1
    for axis in reversed(order):
        strides[axis] = stride + pads[axis]
        stride = strides[axis] * shape[axis]
    return tuple(strides)


@lru_cache(maxsize=16384)
def fit_layout(
    shape: tuple[int, ...], itemsize: int, patterns: tuple[AccessPattern, ...], cut: Cut | None
) -> FittedLayout:
    """Choose the best of a few axis orders and paddings.

    A tile with a `cut` is copied to or from global memory over and over, so it keeps its
    order, and padding that narrows the copies counts against it.
    """
    axes = tuple(range(len(shape)))
    if not axes:
        return FittedLayout(
            SharedLayout((), (), itemsize), {pattern: (pattern.count,) * 2 for pattern in patterns}
        )
    orders = [axes]
    if cut is None and len(patterns[0].lanes[0]) > 1:
        orders += [(*axes[:k], *axes[k + 1 :], k) for k in axes[:-1] if shape[k] > 1]
    options = [(order, (0,) * len(axes)) for order in orders]
    for _ in range(2):  # the second round pads a second axis
        options += [more for option in options for more in _pad_one_axis(shape, *option)]
        layouts = [
            SharedLayout(shape, padded_strides(shape, *option), itemsize) for option in options
        ]
        strides = np.array([layout.strides for layout in layouts], np.int32)
        instructions, passes = np.array(
            [t.in_shared(strides, itemsize) for t in patterns]
        ).swapaxes(0, 1)
        costs = (passes + instructions / 4).sum(axis=0) + [_upkeep(one, cut) for one in layouts]
        best = int(costs.argmin())
        options = [options[best]]
        if len(axes) < 3 or not any(options[0][1]):
            break
    chosen = zip(instructions[:, best].tolist(), passes[:, best].tolist(), strict=True)
    return FittedLayout(layouts[best], dict(zip(patterns, chosen, strict=True)))


def _pad_one_axis(
    shape: tuple[int, ...], order: tuple[int, ...], pads: tuple[int, ...]
) -> list[tuple[tuple[int, ...], tuple[int, ...]]]:
    return [
        (order, (*pads[:axis], pad, *pads[axis + 1 :]))
        for axis in order[:-1]
        if shape[axis] > 1 and not pads[axis]
        for pad in _PADS
    ]


def _upkeep(layout: SharedLayout, cut: Cut | None) -> float:
    """Price, in passes, the room that a layout takes from other blocks and the work of copying."""
    room = layout.nbytes / 64
    if cut is None:
        return room
    first, width = layout.contiguous_run(cut)
    return room + math.prod(layout.shape) / width / 32 * (2 if first <= cut.axis else 3)


def first_fit(nbytes: int, taken: Iterable[tuple[int, int]]) -> int:
    """Find the first byte from which so many are free, given the starts and ends of those taken."""
    start = 0
    for other_start, other_end in sorted(taken):
        if start + nbytes > other_start:
            start = max(start, other_end)
    return start
