"""A step's register tile is chosen by counting the cycles of a core with two vector units."""

import math
from functools import lru_cache
from itertools import combinations, product
from typing import NamedTuple

from feinsum.codegen.indexing import ceil_div
from feinsum.codegen.vectors import Vector
from feinsum.expr import Dtype, Indices
from feinsum.kernels.cpu.caches import FIRST_CACHE, missed_cycles
from feinsum.kernels.cpu.schedule import LINE_BYTES, Box, BoxStep, BoxTerm
from feinsum.kernels.cpu.transposing import run_length

_LATENCY = 4
_REGISTERS_OF_A_COPY, _REGISTERS_OF_A_TRANSPOSE = 6, 10
_CYCLES_PER_SHUFFLE = 1
_PRICE_OF_A_STORE = 1.5
_CYCLES_TO_START_A_TILE = 6
_CYCLES_TO_START_A_LINE = 0.5
_COST_OF_DISTANCE = 0.006
"""A spanned axis pays this for each place from the last, as its lines lie further apart."""
_MOST_RUNS_CACHED = 64
"""Runs that lie far apart compete for cache sets and for the TLB."""
_MOST_LINES = 10
"""Each line along one index may take an integer register for its address."""
_NO_SAVINGS = (0.0,) * (_MOST_LINES + 1)


class TileAxis(NamedTuple):
    length: int
    in_first: bool
    in_second: bool
    load_savings: tuple[float, ...] = _NO_SAVINGS
    """By the tile's length along it, each register saves this much if several move together."""
    store_savings: tuple[float, ...] = _NO_SAVINGS


class Prices(NamedTuple):
    """These are the cycles that moving one register takes."""

    first: float
    """This is the price of loading a register from the first operand."""
    second: float
    store: float
    parts: int
    """An operand's register is spread over so many, and each is multiplied on its own."""


def register_budgets(vector_bytes: int) -> tuple[int, ...]:
    """List the budgets of vector registers for a step. The last is all that the core has."""
    registers = 32 if vector_bytes >= 64 else 16
    return registers // 2, registers * 3 // 4, registers


def plan_step(
    box: Box, operands: tuple[BoxTerm, ...], result: BoxTerm, summed: Indices, registers: int
) -> BoxStep:
    """Give the step its best register tile. A copy goes through its source in order."""
    first, *others = operands
    is_copy = not (others or summed)
    order = first.indices + result.indices if is_copy else result.indices
    loops = [index for index in dict.fromkeys(order) if index in result.indices]
    loaded, stored = box.crossing(first) if is_copy else None, box.crossing(result)
    second = others[0].indices if others else ()
    axes = tuple(
        TileAxis(
            box.lengths[i],
            i in first.indices,
            i in second,
            _savings(box.vector, first.dtype) if i == loaded else _NO_SAVINGS,
            _savings(box.vector, result.dtype) if i == stored else _NO_SAVINGS,
        )
        for i in loops
    )
    prices = Prices(
        first=_read_cycles(box, first, summed),
        second=sum(_read_cycles(box, other, summed) for other in others),
        store=access_cycles(box, result),
        parts=2 if box.vector.dtype.kind == "c" and others else 1,
    )
    depth = math.prod(box.tile[index] for index in summed)
    if is_copy:
        registers = _REGISTERS_OF_A_TRANSPOSE if loaded or stored else _REGISTERS_OF_A_COPY
    cycles, block = best_tile(axes, depth, prices, registers)
    lengths = dict(zip(loops, block, strict=True))
    return BoxStep(box, operands, result, summed, lengths, cycles)


def _read_cycles(box: Box, term: BoxTerm, summed: Indices) -> float:
    """Each register tile walks down the summed indices, over lines that the one before it used.

    The tile's own lines crowd each other out if they lie whole ways of the cache apart.
    """
    walked = [index for index in term.indices if index in summed and box.tile[index] > 1]
    cycles = access_cycles(box, term)
    if not walked or (stride := _stride_bytes(box, term, walked[-1])) < LINE_BYTES:
        return cycles
    kept = (i for i in term.indices if i not in summed and box.lengths[i] > 1)
    is_aliased = any(_stride_bytes(box, term, i) % FIRST_CACHE.way_bytes == 0 for i in kept)
    lines = math.prod(box.tile[index] for index in walked) * (_MOST_LINES if is_aliased else 1)
    return cycles + missed_cycles(lines, stride)


def _stride_bytes(box: Box, term: BoxTerm, index: str) -> int:
    """A size parameter counts as 1: nothing is known of its factors."""
    later = term.indices.index(index) + 1
    if term.tensor is None:
        return box.local_strides(term)[later]
    entries = math.prod(n for i in term.indices[later:] if isinstance(n := box.extents[i], int))
    return entries * term.dtype.itemsize


def access_cycles(box: Box, term: BoxTerm) -> float:
    """Guess the cycles of moving one register."""
    width = box.vector_of(term).width
    if term.tensor is None:
        return 1.0 if width > 1 and box.local_bytes(term) > FIRST_CACHE.nbytes else 0.5
    cycles = _entry_cycles(box.vector, term.dtype)
    is_local = term.tensor.role == "intermediate"
    if width > 1 and not box.has_whole_vectors(term):
        cycles *= 2 * width
    elif width > 1 and (not is_local or box.tile[box.lane_index] % width):
        cycles *= 2  # it may straddle two cache lines
    if is_local:
        return cycles
    is_scattered = box.entries(term) > _MOST_RUNS_CACHED * box.runs(box.tile, term)[1]
    return cycles + 2 * is_scattered


def _entry_cycles(vector: Vector, stored: Dtype) -> float:
    return 0.5 if stored == vector.dtype else 1.5


@lru_cache(maxsize=64)
def _savings(vector: Vector, stored: Dtype) -> tuple[float, ...]:
    """List by their number what each register saves, if registers are transposed as they move."""
    lanes = 2 * vector.width * _entry_cycles(vector, stored)

    def saving(registers: int) -> float:
        run = run_length(registers, vector.width)
        shuffles = run * math.log2(run) * _CYCLES_PER_SHUFFLE
        return lanes - math.ceil(registers / run) * (lanes + shuffles) / registers

    return 0.0, *map(saving, range(1, _MOST_LINES + 1))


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
        if m * n + prices.parts * (min(first, second) + 1) > registers:
            continue
        load = prices.first - a.load_savings[m] - b.load_savings[n]
        store = _PRICE_OF_A_STORE * (prices.store - a.store_savings[m] - b.store_savings[n])
        loads = first * load + second * prices.second
        loads += (prices.parts - 1) * (first + second) / 2
        multiplying = prices.parts * max(m * n / 2, _LATENCY * (depth > _LATENCY))
        step = max(multiplying, loads) + loads / 8
        tile = depth * step + m * n * store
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
