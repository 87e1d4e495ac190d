"""A warp's access to memory is costed in passes through the load/store unit."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Integers: TypeAlias = NDArray[np.integer[Any]]

WIDEST_ACCESS = 16
LINE_BYTES = 128
_BANK_BYTES, _SECTOR_BYTES = 4, 32


@dataclass(frozen=True)
class AccessPattern:
    """Warps read or write a tile in this pattern."""

    lanes: tuple[tuple[int, ...], ...]
    """For each axis, this has the coordinate of each lane of a typical warp."""
    count: float
    """Warps make the access this many times, over a block and a tile."""
    runs: frozenset[int] = frozenset()
    """A thread walks along these axes, so that the compiler can widen its accesses."""
    run_bytes: int = WIDEST_ACCESS
    """This is less if a thread walks only a short stretch of those axes."""

    @cached_property
    def _coordinates(self) -> Integers:
        return np.array(self.lanes, np.int32)

    def in_shared(self, layouts: Integers, itemsize: int) -> tuple[NDArray[Any], NDArray[Any]]:
        """Count the instructions and the passes under each row of strides in `layouts`."""
        addresses = layouts @ self._coordinates * itemsize
        widths = self._widths(layouts, itemsize)
        passes = np.empty(len(layouts))
        for width in set(widths.tolist()):
            passes[widths == width] = _passes(addresses[widths == width], max(width, _BANK_BYTES))
        instructions = self.count * itemsize / widths
        return instructions, instructions * passes

    def _widths(self, layouts: Integers, itemsize: int) -> Integers:
        widths = np.full(len(layouts), itemsize)
        for axis in self.runs:
            others = np.gcd.reduce(np.delete(layouts, axis, axis=1) * itemsize, axis=1, initial=0)
            widths = np.where(layouts[:, axis] == 1, np.gcd(others, self.run_bytes), widths)
        return widths

    def in_global(self, strides: tuple[int, ...], itemsize: int) -> tuple[float, float]:
        """Count the cache lines and the sectors that are reached, anew for each instruction."""
        if not strides:
            return self.count, self.count
        addresses = np.array(strides, np.int64) @ self._coordinates * itemsize
        # Tiles begin anywhere in a line, so take the mean of two beginnings.
        begun = [addresses.tolist(), (addresses + 2 * _SECTOR_BYTES + itemsize).tolist()]
        lines, sectors = (
            sum(len({address // size for address in warp}) for warp in begun) / 2
            for size in (LINE_BYTES, _SECTOR_BYTES)
        )
        return self.count * lines, self.count * sectors


def _passes(addresses: Integers, width: int) -> Integers:
    """Lanes are served a line's worth at a time, and distinct words of one bank take turns."""
    words, banks = addresses // width, LINE_BYTES // width
    lanes = np.arange(words.shape[1])
    if len(lanes) <= banks:
        return _turns(words, len(lanes), banks)
    # Twice as many lanes are served together when they all come in pairs with one address.
    paired = (words == words[:, lanes ^ 1]).all(axis=1) | (words == words[:, lanes ^ 2]).all(axis=1)
    apart = _turns(words, banks, banks)
    return np.where(paired, _turns(words, 2 * banks, banks), apart) if paired.any() else apart


def _turns(words: Integers, together: int, banks: int) -> Integers:
    groups = np.sort(words.reshape(-1, together), axis=1)
    distinct = np.ones(groups.shape, bool)
    distinct[:, 1:] = groups[:, 1:] != groups[:, :-1]
    slots = groups % banks + banks * np.arange(len(groups))[:, None]
    per_bank = np.bincount(slots[distinct], minlength=len(groups) * banks)
    turns: Integers = per_bank.reshape(len(words), -1, banks).max(axis=2).sum(axis=1)
    return turns
