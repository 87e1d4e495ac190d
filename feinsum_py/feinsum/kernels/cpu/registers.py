"""A step's register tile is chosen by counting the cycles of a core with two vector units."""

import math
from functools import lru_cache
from itertools import combinations, product
from typing import NamedTuple

from feinsum.codegen.indexing import ceil_div
from feinsum.expr import Indices
from feinsum.kernels.cpu.caches import FIRST_CACHE, missed_cycles
from feinsum.kernels.cpu.schedule import LINE_BYTES, Box, BoxStep, BoxTerm

_LATENCY = 4
_CYCLES_TO_START_A_TILE = 6
_CYCLES_TO_START_A_LINE = 0.5
_COST_OF_DISTANCE = 0.006
"""A spanned axis pays this for each place from the last, as its lines lie further apart."""
_MOST_RUNS_CACHED = 64
"""Runs that lie far apart compete for cache sets and for the TLB."""
_MOST_LINES = 10
"""Each line along one index may take an integer register for its address."""


class TileAxis(NamedTuple):
    length: int
    in_first: bool
    in_second: bool


class Prices(NamedTuple):
    """These are the cycles that moving one register takes."""

    first: float
    """This is the price of loading a register from the first operand."""
    second: float
    multiply: float
    store: float


def register_budgets(vector_bytes: int) -> tuple[int, ...]:
    """List the budgets of vector registers for a step. The last is all that the core has."""
    registers = 32 if vector_bytes >= 64 else 16
    return registers // 2, registers * 3 // 4, registers


def plan_step(
    box: Box, operands: tuple[BoxTerm, ...], result: BoxTerm, summed: Indices, registers: int
) -> BoxStep:
    """Give the step its best register tile."""
    first, *others = operands
    second = others[0].indices if others else ()
    axes = tuple(TileAxis(box.lengths[i], i in first.indices, i in second) for i in result.indices)
    is_complex = box.vector.dtype.kind == "c"
    prices = Prices(
        first=_read_cycles(box, first, summed),
        second=sum(_read_cycles(box, other, summed) for other in others),
        multiply=1.0 if is_complex else 0.5,
        store=1.5 * access_cycles(box, result),
    )
    depth = math.prod(box.tile[index] for index in summed)
    if is_complex:  # the operands' parts are spread over further registers
        registers = registers * 2 // 3
    cycles, block = best_tile(axes, depth, prices, registers if others or summed else 4)
    lengths = dict(zip(result.indices, block, strict=True))
    return BoxStep(box, operands, result, summed, lengths, cycles)


def _read_cycles(box: Box, term: BoxTerm, summed: Indices) -> float:
    """Each register tile walks down the summed indices, over lines that the one before it used."""
    walked = [index for index in term.indices if index in summed and box.tile[index] > 1]
    cycles = access_cycles(box, term)
    if not walked or (stride := _stride_bytes(box, term, walked[-1])) < LINE_BYTES:
        return cycles
    return cycles + missed_cycles(math.prod(box.tile[index] for index in walked), stride)


def _stride_bytes(box: Box, term: BoxTerm, index: str) -> int:
    """A size parameter counts as 1: nothing is known of its factors."""
    after = term.indices[term.indices.index(index) + 1 :]
    if term.tensor is None:
        entries = box.vector_of(term).width * math.prod(box.lengths[i] for i in after)
    else:
        entries = math.prod(n for i in after if isinstance(n := box.extents[i], int))
    return entries * term.dtype.itemsize


def access_cycles(box: Box, term: BoxTerm) -> float:
    """Guess the cycles of moving one register."""
    width = box.vector_of(term).width
    if term.tensor is None:
        return 1.0 if width > 1 and box.local_bytes(term) > FIRST_CACHE.nbytes else 0.5
    cycles = 0.5 if term.dtype == box.vector.dtype else 1.5
    is_local = term.tensor.role == "intermediate"
    if width > 1 and not box.has_whole_vectors(term):
        cycles *= 2 * width
    elif width > 1 and (not is_local or box.tile[box.lane_index] % width):
        cycles *= 2  # it may straddle two cache lines
    if is_local:
        return cycles
    is_scattered = box.entries(term) > _MOST_RUNS_CACHED * box.runs(box.tile, term)[1]
    return cycles + 2 * is_scattered


@lru_cache(maxsize=4096)
def best_tile(
    axes: tuple[TileAxis, ...], depth: int, prices: Prices, registers: int
) -> tuple[float, tuple[int, ...]]:
    """Find the cycles and lengths of the best tile, for sums of `depth` products.

    The tile spans two axes at most.
    """
    axes = (TileAxis(1, False, False), TileAxis(1, False, False), *axes)
    entries = math.prod(axis.length for axis in axes)
    spanned = [place for place, axis in enumerate(axes) if axis.length > 1 or place < 2]
    options = []
    for one, other in combinations(spanned, 2):
        a, b = axes[one], axes[other]
        for m, n, pieces, tile in _best_shapes(a, b, depth, prices, registers):
            tiles = entries // (a.length * b.length) * pieces
            distance = (m > 1) * (len(axes) - one) + (n > 1) * (len(axes) - other)
            options.append((tiles * tile * (1 + _COST_OF_DISTANCE * distance), one, m, other, n))
    cycles, one, m, other, n = min(options)
    return cycles, tuple({one: m, other: n}.get(place, 1) for place in range(2, len(axes)))


@lru_cache(maxsize=8192)
def _best_shapes(
    a: TileAxis, b: TileAxis, depth: int, prices: Prices, registers: int
) -> list[tuple[int, int, int, float]]:
    """Find the best tile that spans neither axis, either and both.

    Each has its lengths, how many cover the two axes, and the cycles of one.
    """
    best: dict[tuple[bool, bool], tuple[int, int, int, float]] = {}
    for (m, along_a), (n, along_b) in product(_even_pieces(a.length), _even_pieces(b.length)):
        first = (m if a.in_first else 1) * (n if b.in_first else 1)
        second = (m if a.in_second else 1) * (n if b.in_second else 1)
        if m * n + min(first, second) + 1 > registers:
            continue
        loads = first * prices.first + second * prices.second
        step = max(m * n * prices.multiply, loads, _LATENCY * (depth > _LATENCY)) + loads / 8
        tile = depth * step + m * n * prices.store
        tile += _CYCLES_TO_START_A_TILE + (m + n) * _CYCLES_TO_START_A_LINE
        rival = best.get(span := (m > 1, n > 1))
        if rival is None or along_a * along_b * tile < rival[2] * rival[3]:
            best[span] = m, n, along_a * along_b, tile
    return list(best.values())


@lru_cache(maxsize=1024)
def _even_pieces(length: int) -> list[tuple[int, int]]:
    """List the shortest piece for each number of pieces, with that number."""
    counts = {ceil_div(length, n) for n in range(1, min(length, _MOST_LINES) + 1)}
    return sorted((ceil_div(length, count), count) for count in counts)
