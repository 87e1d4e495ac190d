"""The product of two NumPy arrays by `matmul`, in the form that copies least."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import takewhile
from typing import Any

import numpy as np
from numpy.typing import NDArray

from feinsum.expr import Dtype, Indices
from feinsum.kernels.strided.planning import IndexStrides
from feinsum.runtime.contraction.matrices import (
    MatrixForm,
    count,
    in_memory_order,
    leading_stride,
    merged_stride,
    whole_form,
)

# Costs count the time in which one entry is copied to another layout.
_CALL_COST = 300
_PASS_COST = 0.4
"""BLAS reads an entry of an operand, or writes one of the result, this quickly."""
_PRODUCT_COST = 0.04
_FEWEST_THREADED_PRODUCTS = 1e6
_FEW_ENTRIES = 4096
"""To copy these takes less time than to compare forms."""


def plan_matmul(
    operands: Sequence[IndexStrides],
    output: Indices,
    extents: Mapping[str, int],
    dtype: Dtype,
    is_ordered: bool,
) -> Callable[..., NDArray[Any]]:
    """Return a function of two arrays, whose axes are in the order of their strides' keys.

    If `is_ordered`, a result that does not lie in the order of `output` will be copied.
    """
    first, second = operands
    sizes = [count(one, extents) for one in (first, second, output)]
    form = whole_form(first, second, output, sizes[0] >= sizes[1])
    if max(sizes) > _FEW_ENTRIES:
        forms = form, *_stacked_forms(first, second, output, extents, form.summed)
        form = min(forms, key=lambda one: _cost(one, operands, output, extents, is_ordered))
    left, right = (1, 0) if form.is_swapped else (0, 1)
    a = _as_matrices(operands[left], form.stack, form.rows, form.summed, extents, dtype)
    b = _as_matrices(operands[right], form.stack, form.summed, form.columns, extents, dtype)
    shape = [extents[index] for index in form.result]
    order = [form.result.index(index) for index in output]
    return lambda *arrays: (a(arrays[left]) @ b(arrays[right])).reshape(shape).transpose(order)


def _stacked_forms(
    first: IndexStrides,
    second: IndexStrides,
    output: Indices,
    extents: Mapping[str, int],
    summed: Indices,
) -> Iterator[MatrixForm]:
    """Give forms that stack some free indices too, to spare the result or an operand its copy."""
    for left, right, is_swapped in ((first, second, False), (second, first, True)):
        columns = _last_run(output, [i for i in right if i not in left])
        rows = _last_run(output[: len(output) - len(columns)], [i for i in left if i not in right])
        if columns:
            stack = output[: len(output) - len(rows + columns)]
            yield MatrixForm(stack, rows, columns, summed, is_swapped)
        rows, columns = (
            _last_axis(own, [i for i in own if i not in other], extents)
            for own, other in ((left, right), (right, left))
        )
        stack = tuple(index for index in output if index not in rows + columns)
        yield MatrixForm(stack, rows, columns, summed, is_swapped)


def _last_run(indices: Indices, among: Sequence[str]) -> Indices:
    return tuple(takewhile(among.__contains__, indices[::-1]))[::-1]


def _last_axis(
    strides: IndexStrides, indices: Sequence[str], extents: Mapping[str, int]
) -> Indices:
    """Return as many of the fastest indices as make one axis."""
    group = in_memory_order(strides, indices)
    while merged_stride(strides, group, extents) is None:
        group = group[1:]
    return group


def _cost(
    form: MatrixForm,
    operands: Sequence[IndexStrides],
    output: Indices,
    extents: Mapping[str, int],
    is_ordered: bool,
) -> float:
    left, right = operands[::-1] if form.is_swapped else operands
    calls, m, n, k = (count(group, extents) for group in form[:4])
    copied = calls * m * n if is_ordered and form.result != output else 0
    for side, matrix in ((left, (form.rows, form.summed)), (right, (form.summed, form.columns))):
        copied += 0 if leading_stride(side, *matrix, extents) else count(side, extents)
    cores = (os.cpu_count() or 1) if m * n * k >= _FEWEST_THREADED_PRODUCTS else 1
    one_call = _PASS_COST * (m * k + k * n + m * n) + _PRODUCT_COST * m * n * k
    return copied + calls * (_CALL_COST + one_call / cores)


def _as_matrices(
    strides: IndexStrides,
    stack: Indices,
    rows: Indices,
    columns: Indices,
    extents: Mapping[str, int],
    dtype: Dtype,
) -> Callable[[NDArray[Any]], NDArray[Any]]:
    """Return a function that views an array as matrices which BLAS takes, or else copies it."""
    axes, in_place = tuple(strides), leading_stride(strides, rows, columns, extents)
    if not in_place and rows and in_memory_order(strides, rows + columns)[-1] == rows[-1]:
        # A copy that keeps the fastest axis is the quickest.
        swapped = _copier(axes, stack, columns, rows, extents, dtype)
        return lambda array: swapped(array).mT
    if not in_place:
        return _copier(axes, stack, rows, columns, extents, dtype)
    order, shape = _arrangement(axes, stack, rows, columns, extents)
    return lambda array: array.transpose(order).reshape(shape).astype(dtype, copy=False)


def _copier(
    axes: Indices,
    stack: Indices,
    rows: Indices,
    columns: Indices,
    extents: Mapping[str, int],
    dtype: Dtype,
) -> Callable[[NDArray[Any]], NDArray[Any]]:
    order, shape = _arrangement(axes, stack, rows, columns, extents)
    return lambda array: np.asarray(array.transpose(order), dtype, "C").reshape(shape)


def _arrangement(
    axes: Indices, stack: Indices, rows: Indices, columns: Indices, extents: Mapping[str, int]
) -> tuple[list[int], list[int]]:
    order = [axes.index(index) for index in stack + rows + columns if index in axes]
    lengths = [extents[index] if index in axes else 1 for index in stack]
    return order, [*lengths, count(rows, extents), count(columns, extents)]
