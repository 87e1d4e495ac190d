"""A tile is laid out in shared memory so that the accesses to it conflict least."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from feinsum.expr import Extent
from feinsum.kernels.pieces.access import WIDEST_ACCESS, AccessPattern, Integers

_PADS = (1, 2, 3, 4, 5, 6, 7, 8)
_PAD_WEIGHTS = np.array([(1 - pad, pad) for pad in _PADS], np.int32)
_BYTES_PER_PASS = 64
"""To take this much shared memory counts as much as a pass."""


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
    alignment: int = WIDEST_ACCESS

    @cached_property
    def nbytes(self) -> int:
        """Count the bytes, rounded up so that whatever follows is aligned."""
        entries = 1 + sum(
            (n - 1) * stride for n, stride in zip(self.shape, self.strides, strict=True)
        )
        return -(-entries * self.itemsize // self.alignment) * self.alignment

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

    def aligned(self, alignment: int) -> "FittedLayout":
        return FittedLayout(replace(self.layout, alignment=alignment), self.costs)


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
    bases = tuple(_Option(order) for order in orders)
    for _ in range(2):  # the second round pads a second axis
        layouts = _paddings(shape, itemsize, cut, bases)
        counts = [pattern.in_shared(layouts.strides, itemsize) for pattern in patterns]
        costs = layouts.upkeep + sum(passes + instructions / 4 for instructions, passes in counts)
        best = int(costs.argmin())
        if len(axes) < 3 or best < len(bases):
            break
        bases = (layouts.option(best),)
    chosen = [(float(instructions[best]), float(passes[best])) for instructions, passes in counts]
    layout = SharedLayout(shape, tuple(layouts.strides[best].tolist()), itemsize)
    return FittedLayout(layout, dict(zip(patterns, chosen, strict=True)))


class _Option(NamedTuple):
    """This is a way to lay out a tile."""

    order: tuple[int, ...]
    """The slowest axis comes first."""
    pads: tuple[tuple[int, int], ...] = ()
    """Each of these axes has so many entries added to its step."""

    def padded(self, axis: int, pad: int) -> "_Option":
        return _Option(self.order, (*self.pads, (axis, pad)))

    def strides(self, shape: Sequence[int]) -> tuple[int, ...]:
        strides, stride, pads = [0] * len(shape), 1, dict(self.pads)
        for axis in reversed(self.order):
            strides[axis] = stride + pads.get(axis, 0)
            stride = strides[axis] * shape[axis]
        return tuple(strides)


class _Paddings:
    """These layouts are some bases, and then each base with every pad on each further axis."""

    def __init__(
        self, shape: tuple[int, ...], itemsize: int, cut: Cut | None, bases: Sequence[_Option]
    ) -> None:
        self._places = [
            (base, axis)
            for base in bases
            for axis in base.order[:-1]
            if shape[axis] > 1 and axis not in dict(base.pads)
        ]
        self._bases = bases
        plain = {base: base.strides(shape) for base in bases}
        # Strides grow linearly with a pad, so those for 0 and 1 give all the others.
        ends = [(plain[base], base.padded(axis, 1).strides(shape)) for base, axis in self._places]
        padded = _PAD_WEIGHTS @ np.array(ends, np.int32).reshape(-1, 2, len(shape))
        self.strides: Integers = np.concatenate(
            [[*plain.values()], padded.reshape(-1, len(shape))], dtype=np.int32
        )
        entries = self.strides @ [n - 1 for n in shape] + 1
        self.upkeep = -(-entries * itemsize // WIDEST_ACCESS) * (WIDEST_ACCESS / _BYTES_PER_PASS)
        """This prices, in passes, the room that each takes from other blocks, and its copying."""
        if cut is not None:
            self.upkeep += self._copying(SharedLayout(shape, plain[bases[0]], itemsize), cut)

    def _copying(self, base: SharedLayout, cut: Cut) -> list[float]:
        """A pad ends the runs at its axis, and entries move in groups that divide it."""
        first, width = base.contiguous_run(cut)
        warps = math.prod(base.shape) / 32
        costs = [warps / width * (2 if first <= cut.axis else 3)]
        for _, axis in self._places:
            widest = math.gcd(width, math.prod(base.shape[axis + 1 :]))
            per_move = 2 if max(first, axis + 1) <= cut.axis else 3
            costs += [warps / math.gcd(widest, pad) * per_move for pad in _PADS]
        return costs

    def option(self, number: int) -> _Option:
        """Describe a layout that is none of the bases."""
        place, pad = divmod(number - len(self._bases), len(_PADS))
        base, axis = self._places[place]
        return base.padded(axis, _PADS[pad])


_paddings = lru_cache(maxsize=1024)(_Paddings)


def first_fit(nbytes: int, taken: Iterable[tuple[int, int]]) -> int:
    """Find the first byte from which so many are free, given the starts and ends of those taken."""
    start = 0
    for other_start, other_end in sorted(taken):
        if start + nbytes > other_start:
            start = max(start, other_end)
    return start
