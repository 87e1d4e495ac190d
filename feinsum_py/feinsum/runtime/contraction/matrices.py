"""Reading the product of two arrays, as they lie, as a stack of matrix products."""

import math
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from feinsum.expr import Indices
from feinsum.kernels.strided.planning import IndexStrides


class MatrixForm(NamedTuple):
    """The first operand is `stack, rows, summed`, and the second `stack, summed, columns`."""

    stack: Indices
    rows: Indices
    columns: Indices
    summed: Indices
    is_swapped: bool
    """If set, the two operands change places."""

    @property
    def result(self) -> Indices:
        return self.stack + self.rows + self.columns


def whole_form(
    first: IndexStrides, second: IndexStrides, output: Indices, is_first_larger: bool
) -> MatrixForm:
    """Stack only the indices that both have. The result has the order of `output` if it can."""
    stack = tuple([index for index in output if index in first and index in second])
    free = tuple([index for index in output if index not in stack])
    is_swapped = bool(free) and free[-1] in first
    left, right = (second, first) if is_swapped else (first, second)
    rows, columns = (tuple([i for i in free if i in side]) for side in (left, right))
    if stack + rows + columns != output:
        rows, columns = in_memory_order(left, rows), in_memory_order(right, columns)
    larger = first if is_first_larger else second
    summed = in_memory_order(larger, [index for index in first if index not in output])
    return MatrixForm(stack, rows, columns, summed, is_swapped)


def in_memory_order(strides: IndexStrides, indices: Sequence[str]) -> Indices:
    return tuple(sorted(indices, key=lambda index: -abs(strides[index])))


def merged_stride(strides: IndexStrides, group: Indices, extents: Mapping[str, int]) -> int | None:
    """Return the stride of these indices as one axis, if they are one. That of none is 0."""
    for slower, faster in pairwise(group):
        if strides[slower] != strides[faster] * extents[faster]:
            return None
    return strides[group[-1]] if group else 0


def leading_stride(
    strides: IndexStrides, rows: Indices, columns: Indices, extents: Mapping[str, int]
) -> tuple[int, bool] | None:
    """Return it, and whether the matrix lies column by column, if BLAS can read it in place."""
    down, across = merged_stride(strides, rows, extents), merged_stride(strides, columns, extents)
    if down is None or across is None:
        return None
    height, width = count(rows, extents), count(columns, extents)
    if (across == 1 or width == 1) and (down >= width or height == 1):
        return max(down, width), False
    if (down == 1 or height == 1) and (across >= height or width == 1):
        return max(across, height), True
    return None


def count(indices: Iterable[str], extents: Mapping[str, int]) -> int:
    return math.prod(map(extents.__getitem__, indices))
