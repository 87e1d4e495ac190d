"""The arguments with which a strided kernel computes one product of arrays, as they lie."""

import math
from collections.abc import Mapping, Sequence
from itertools import chain
from operator import itemgetter
from typing import NamedTuple, TypeAlias

from feinsum.expr import Dtype, Indices

IndexStrides: TypeAlias = Mapping[str, int]
"""An array's stride along each index counts entries. It has none for an index that it lacks."""
_AxisNumbers: TypeAlias = list[int]
"""An axis is its extent, and then its stride in each operand."""

THREADS = {"gpu": 256, "cpu": 64}
_KEPT_AXES, _SUMMED_AXES = 6, 4
"""Axes are padded to multiples of these, so that nearly all calls share a kernel."""
_BUSY_THREADS = 2**17
_FEWEST_TERMS = 8
"""A thread with fewer terms would spend its time finding them."""
_TERMS_WORTH_A_LAUNCH = 128
_TERMS_OF_A_LANE = 16
_WARP, _SECTOR_LANES, _LINE_ENTRIES = 32, 4, 16
_FEWEST_LINES = 2
_THREAD_LINES = 100
"""A warp finds its place in the time that it reads this many lines."""

_extent = itemgetter(0)


class Pattern(NamedTuple):
    """A pattern is all that the kernel's code depends on."""

    operands: tuple[Dtype, ...]
    result: Dtype
    kept_axes: int
    summed_axes: int

    @property
    def title(self) -> str:
        return f"strided {' * '.join(map(str, self.operands))} -> {self.result}"

    @property
    def argument_count(self) -> int:
        arrays = len(self.operands) + 1
        return arrays + len(Sharing._fields) + arrays * (self.kept_axes + self.summed_axes)


class Sharing(NamedTuple):
    """Sharing says which threads add up which terms. These are the kernel's first arguments.

    Each entry's sum is dealt out to lanes, along the innermost summed axis and across the others.
    A block adds up its lanes. If they fill several blocks, each writes a part of the sum.
    Lanes come in powers of two, so they are counted in bits, and the kernel need not divide.
    """

    entries: int
    parts: int
    outer_terms: int
    inner_bits: int
    outer_bits: int
    block_bits: int
    stride_bits: int
    """Two lanes of an entry are that far apart among the threads."""


class StridedStep(NamedTuple):
    """A step is one launch. It writes a dense array of `parts` times the entries."""

    pattern: Pattern
    blocks: int
    sharing: Sharing
    axes: list[int]
    """These are the kernel's other arguments: the kept axes and the summed, each fastest first."""
    terms: int
    lines: float
    """A warp reads about this many cache lines for one term of each of its threads."""

    @property
    def serial_terms(self) -> int:
        return self.terms >> self.sharing.inner_bits + self.sharing.outer_bits


def plan_step(
    operands: Sequence[IndexStrides],
    dtypes: tuple[Dtype, ...],
    output: Indices,
    extents: Mapping[str, int],
    result: Dtype,
    kind: str,
) -> StridedStep:
    """Plan the sum of the operands' product into a C-ordered array. No extent may be 0."""
    indices = [index for index in dict.fromkeys(chain(*operands)) if index not in output]
    if len(indices) > 1:
        largest = max(operands, key=lambda one: _span(one, extents))
        indices.sort(key=lambda index: largest.get(index) or math.inf)
    kept, summed = _merged(output[::-1], operands, extents), _merged(indices, operands, extents)
    entries, terms = math.prod(map(_extent, kept)), math.prod(map(_extent, summed))
    lanes, lines = _lanes_in_warp(summed, kept, terms) if kind == "gpu" else (1, len(operands))
    if lanes == 1:
        summed.sort(key=_extent, reverse=True)
    inner = summed[0][0] if summed else 1
    if kind == "gpu":
        sharing = _share(entries, inner, terms // inner, lanes)
    else:
        sharing = Sharing(entries, 1, terms // inner, 0, 0, 0, 0)
    unit = [1] + [0] * len(operands)
    kept += [unit] * (-len(kept) % _KEPT_AXES if kept else _KEPT_AXES)
    summed += [unit] * (-len(summed) % _SUMMED_AXES if summed else _SUMMED_AXES)
    blocks = -(-(entries * sharing.parts << sharing.block_bits) // THREADS[kind])
    axes = list(chain(*kept, *summed))
    pattern = Pattern(dtypes, result, len(kept), len(summed))
    return StridedStep(pattern, blocks, sharing, axes, terms, lines)


def _span(strides: IndexStrides, extents: Mapping[str, int]) -> int:
    return sum([stride * (extents[index] - 1) for index, stride in strides.items()])


def _merged(
    fastest_first: Sequence[str], operands: Sequence[IndexStrides], extents: Mapping[str, int]
) -> list[_AxisNumbers]:
    """Join each axis to the one before it, where every operand steps through both as one."""
    axes: list[_AxisNumbers] = []
    for index in fastest_first:
        strides = [one.get(index, 0) for one in operands]
        if axes and strides == [stride * axes[-1][0] for stride in axes[-1][1:]]:
            axes[-1][0] *= extents[index]
        else:
            axes.append([extents[index], *strides])
    return axes


def _lanes_in_warp(
    summed: Sequence[_AxisNumbers], kept: Sequence[_AxisNumbers], terms: int
) -> tuple[int, float]:
    """Share each sum among neighbouring threads if that makes reads whole, and count the lines."""
    if not (summed and kept):
        return min(_WARP, _power_of_two(summed[0][0])) if summed else 1, _FEWEST_LINES
    lanes = _power_of_two(min(_WARP, summed[0][0], max(_SECTOR_LANES, terms // _TERMS_OF_A_LANE)))
    alone = shared = 0.0
    for along_sum, across in zip(summed[0][1:], kept[0][1:], strict=True):
        alone += max(_FEWEST_LINES, _lines(across, min(_WARP, kept[0][0])))
        shared += max(_FEWEST_LINES, _lines(along_sum, lanes) * _lines(across, _WARP // lanes))
    is_shared = terms * shared + lanes * _THREAD_LINES < terms * alone + _THREAD_LINES
    return (lanes, shared) if is_shared else (1, alone)


def _lines(stride: int, threads: int) -> float:
    return threads if stride >= _LINE_ENTRIES else 1 + (threads - 1) * stride / _LINE_ENTRIES


def _share(entries: int, inner: int, outer: int, in_warp: int) -> Sharing:
    """Give each sum as many lanes as keep a GPU busy and its reads whole."""
    threads, terms = THREADS["gpu"], inner * outer
    lanes = _power_of_two(min(_BUSY_THREADS // entries, terms // _FEWEST_TERMS))
    inner_lanes = max(in_warp, _power_of_two(min(lanes, inner // _FEWEST_TERMS)))
    outer_lanes = _power_of_two(min(lanes // inner_lanes, outer))
    side_by_side = 1 if in_warp > 1 else _power_of_two(min(entries, 2 * _SECTOR_LANES))
    block_lanes = min(inner_lanes * outer_lanes, threads // side_by_side)
    if terms <= block_lanes * _TERMS_WORTH_A_LAUNCH:
        inner_lanes = min(inner_lanes, block_lanes)
        outer_lanes = block_lanes // inner_lanes
    counts = inner_lanes, outer_lanes, block_lanes, 1 if in_warp > 1 else threads // block_lanes
    bits = [count.bit_length() - 1 for count in counts]
    return Sharing(entries, inner_lanes * outer_lanes // block_lanes, outer, *bits)


def _power_of_two(most: int) -> int:
    return 1 << (most >> 1).bit_length()
