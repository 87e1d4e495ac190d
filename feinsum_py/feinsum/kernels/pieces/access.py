"""A warp's access to memory is costed in passes through the load/store unit."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Integers: TypeAlias = NDArray[np.integer[Any]]
LaneCoordinates: TypeAlias = tuple[tuple[int, ...], ...]

WIDEST_ACCESS = 16
LINE_BYTES = 128
SECTOR_BYTES = 32
_BANK_BYTES = 4
_BANKS = LINE_BYTES // _BANK_BYTES


@dataclass(frozen=True)
class AccessPattern:
    """Warps read or write a tile in this pattern."""

    lanes: LaneCoordinates
    """For each axis, this has the coordinate of each lane of a typical warp."""
    count: float
    """Warps make the access this many times, over a block and a tile."""
    runs: frozenset[int] = frozenset()
    """A thread walks along these axes, so that the compiler can widen its accesses."""
    run_bytes: int = WIDEST_ACCESS
    """This is less if a thread walks only a short stretch of those axes."""

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        """A search looks each pattern up many times."""
        return hash((self.lanes, self.count, self.runs, self.run_bytes))

    def in_shared(self, layouts: Integers, itemsize: int) -> tuple[NDArray[Any], NDArray[Any]]:
        """Count the instructions and the passes under each row of strides in `layouts`."""
        strides = layouts.astype(np.int32, copy=False).tobytes()  # which can be a key
        widths, passes = _one_in_shared(self.lanes, self.runs, self.run_bytes, strides, itemsize)
        instructions = self.count * itemsize / widths
        return instructions, instructions * passes

    def in_global(self, strides: tuple[int, ...], itemsize: int) -> tuple[float, float]:
        """Count the cache lines and the sectors that are reached, anew for each instruction."""
        lines, sectors = _one_in_global(self.lanes, strides, itemsize) if strides else (1, 1)
        return self.count * lines, self.count * sectors

    def stored(self, strides: tuple[int, ...], itemsize: int, step: int) -> tuple[float, float]:
        """Count the sectors that stores fill, and those of which they write only a part.

        A warp's first entry lies at any multiple of `step` bytes.
        """
        whole, partial = _one_store(self.lanes, strides, itemsize, step)
        return self.count * whole, self.count * partial


def _addresses(lanes: LaneCoordinates, strides: tuple[int, ...], itemsize: int) -> list[int]:
    addresses = [0] * len(lanes[0])
    for coordinates, stride in zip(lanes, strides, strict=True):
        if any(coordinates):
            step = stride * itemsize
            addresses = [at + n * step for at, n in zip(addresses, coordinates, strict=True)]
    return addresses


@lru_cache(maxsize=4096)
def _one_store(
    lanes: LaneCoordinates, strides: tuple[int, ...], itemsize: int, step: int
) -> tuple[float, float]:
    addresses, starts = set(_addresses(lanes, strides, itemsize)), range(0, SECTOR_BYTES, step)
    entries = Counter((start, (start + at) // SECTOR_BYTES) for start in starts for at in addresses)
    whole = sum(count * itemsize >= SECTOR_BYTES for count in entries.values())
    return whole / len(starts), (len(entries) - whole) / len(starts)


@lru_cache(maxsize=4096)
def _one_in_global(
    lanes: LaneCoordinates, strides: tuple[int, ...], itemsize: int
) -> tuple[float, float]:
    addresses = _addresses(lanes, strides, itemsize)
    # Tiles begin anywhere in a line, so take the mean of two beginnings.
    lines = sectors = 0
    for start in (0, 2 * SECTOR_BYTES + itemsize):
        reached = {(start + address) // SECTOR_BYTES for address in addresses}
        sectors += len(reached)
        lines += len({sector // (LINE_BYTES // SECTOR_BYTES) for sector in reached})
    return lines / 2, sectors / 2


@lru_cache(maxsize=4096)
def _one_in_shared(
    lanes: LaneCoordinates, runs: frozenset[int], run_bytes: int, strides: bytes, itemsize: int
) -> tuple[Integers, Integers]:
    """Give the width and the passes of one instruction, under each layout."""
    steps = np.frombuffer(strides, np.int32).reshape(-1, len(lanes)) * itemsize
    widths = np.full(len(steps), itemsize, np.int32)
    for axis in runs:
        others = steps.copy()
        others[:, axis] = run_bytes
        widths = np.where(steps[:, axis] == itemsize, np.gcd.reduce(others, axis=1), widths)
    return widths, _passes(steps @ np.array(lanes, np.int32), np.maximum(widths, _BANK_BYTES))


def _passes(addresses: Integers, widths: Integers) -> Integers:
    """Lanes are served a line's worth at a time, and distinct words of one bank take turns."""
    words = addresses // widths[:, None]
    layouts, lanes = words.shape
    together = banks = LINE_BYTES // widths[:, None]
    lane = np.arange(lanes, dtype=np.int32)
    if lanes > (fewest := int(banks.min())):
        # Twice as many lanes are served together when they all come in pairs with one address.
        paired = (words[:, None] == words[:, (lane ^ 1, lane ^ 2)]).all(axis=2).any(axis=1)
        together = banks << paired[:, None]
    groups, group = -(-lanes // fewest), lane // together
    apart = (words.max() // _BANKS + 1) * _BANKS  # so that sorting keeps each group in its place
    words = np.sort(words + group * apart, axis=1)
    distinct = np.ones(words.shape, bool)
    distinct[:, 1:] = words[:, 1:] != words[:, :-1]
    slots = (words % banks * groups + group) * layouts + np.arange(layouts)[:, None]
    per_bank = np.bincount(slots[distinct], minlength=_BANKS * groups * layouts)
    turns: Integers = per_bank.reshape(_BANKS, groups, layouts).max(axis=0).sum(axis=0)
    return turns
