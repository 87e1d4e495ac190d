"""Choosing a step's register tile, by counting the cycles of a core with two vector units."""

import math
from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from feinsum.codegen.indexing import ceil_div

_LATENCY = 4
_CYCLES_TO_START_A_TILE = 6
_CYCLES_TO_START_A_LINE = 0.5
_COST_OF_DISTANCE = 0.006
"""For each place that a spanned axis is from the last: its lines lie further apart in memory."""
_MOST_LINES = 10
"""Along one index. Each line may take an integer register for its address."""


class Axis(NamedTuple):
    length: int
    in_first: bool
    in_second: bool


class Prices(NamedTuple):
    """In cycles."""

    first: float
    """Of loading a register from the first operand."""
    second: float
    multiply: float
    store: float


def register_budgets(vector_bytes: int) -> tuple[int, ...]:
    """How many vector registers a step may be allowed. The last is all that the core has."""
    registers = 32 if vector_bytes >= 64 else 16
    return registers // 2, registers * 3 // 4, registers


@lru_cache(maxsize=4096)
def best_tile(
    axes: tuple[Axis, ...], depth: int, prices: Prices, registers: int
) -> tuple[float, tuple[int, ...]]:
    """The cycles of a step that sums `depth` products for each entry, and its tile's lengths.

    The tile spans two axes at most.
    """
    axes = (Axis(1, False, False), Axis(1, False, False), *axes)
    entries = math.prod(axis.length for axis in axes)
    spanned = [place for place, axis in enumerate(axes) if axis.length > 1 or place < 2]
    options = []
    for one, other in combinations(spanned, 2):
        a, b = axes[one], axes[other]
        for m, n in _shapes(a.length, b.length, registers):
            first = (m if a.in_first else 1) * (n if b.in_first else 1)
            second = (m if a.in_second else 1) * (n if b.in_second else 1)
            if m * n + min(first, second) + 1 > registers:
                continue
            loads = first * prices.first + second * prices.second
            step = max(m * n * prices.multiply, loads, _LATENCY * (depth > _LATENCY)) + loads / 8
            tile = depth * step + m * n * prices.store
            tile += _CYCLES_TO_START_A_TILE + (m + n) * _CYCLES_TO_START_A_LINE
            tiles = entries // (a.length * b.length) * ceil_div(a.length, m) * ceil_div(b.length, n)
            distance = (m > 1) * (len(axes) - one) + (n > 1) * (len(axes) - other)
            options.append((tiles * tile * (1 + _COST_OF_DISTANCE * distance), one, m, other, n))
    cycles, one, m, other, n = min(options)
    return cycles, tuple({one: m, other: n}.get(place, 1) for place in range(2, len(axes)))


def _shapes(a: int, b: int, registers: int) -> Iterator[tuple[int, int]]:
    return ((m, n) for m in _even_pieces(a) for n in _even_pieces(b) if m * n < registers)


@lru_cache(maxsize=1024)
def _even_pieces(length: int) -> list[int]:
    """The shortest piece for each number of pieces."""
    longest = min(length, _MOST_LINES)
    return sorted({ceil_div(length, ceil_div(length, n)) for n in range(1, longest + 1)})
