"""The product of two NumPy arrays by `matmul`, in the form that copies least."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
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
_LOOP_COST = 8
_STRIDED_COST, _LINE_ENTRIES = 1.5, 8
_PASS_COST = 0.4
"""BLAS reads an entry of an operand, or writes one of the result, this quickly."""
_PRODUCT_COST = 0.04
_FEWEST_THREADED_PRODUCTS = 1e6
_CORES = os.cpu_count() or 1
_FEW_ENTRIES = 2**14
"""To copy these takes less time than to compare forms."""


def plan_matmul(
    operands: Sequence[IndexStrides],
    output: Indices,
    extents: Mapping[str, int],
    dtype: Dtype,
    is_ordered: bool,
    may_stack: bool,
) -> Callable[..., NDArray[Any]]:
    """Return a function of two arrays, whose axes are in the order of their strides' keys.

    If `is_ordered`, a result that does not lie in the order of `output` will be copied. If it
    `may_stack`, one large product may become many small ones.
    """
    first, second = operands
    sizes = [count(one, extents) for one in (first, second, output)]
    form = whole_form(first, second, output, sizes[0] >= sizes[1])
    copying = partial(_copying_cost, operands, output, extents, is_ordered)
    if may_stack and max(sizes) > _FEW_ENTRIES and copying(form):
        forms = dict.fromkeys((form, *_stacked_forms(first, second, output, extents, form.summed)))
        form = min(forms, key=lambda one: copying(one) + _multiplying_cost(one, extents))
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
    return _last_merged(strides, in_memory_order(strides, indices), extents)


def _last_merged(strides: IndexStrides, order: Indices, extents: Mapping[str, int]) -> Indices:
    while merged_stride(strides, order, extents) is None:
        order = order[1:]
    return order


def _multiplying_cost(form: MatrixForm, extents: Mapping[str, int]) -> float:
    calls, m, n, k = (count(group, extents) for group in form[:4])
    cores = _CORES if m * n * k >= _FEWEST_THREADED_PRODUCTS else 1
    one_call = _PASS_COST * (m * k + k * n + m * n) + _PRODUCT_COST * m * n * k
    return calls * (_CALL_COST + one_call / cores)


def _copying_cost(
    operands: Sequence[IndexStrides],
    output: Indices,
    extents: Mapping[str, int],
    is_ordered: bool,
    form: MatrixForm,
) -> float:
    left, right = operands[::-1] if form.is_swapped else operands
    copied = 0.0
    if is_ordered and form.result != output:
        dense = {index: count(form.result[p + 1 :], extents) for p, index in enumerate(form.result)}
        copied += _copy_cost(dense, output, extents)
    for side, (rows, columns) in (
        (left, (form.rows, form.summed)),
        (right, (form.summed, form.columns)),
    ):
        if not leading_stride(side, rows, columns, extents):
            copied += min(
                _copy_cost(side, one, extents) for one in (rows + columns, columns + rows)
            )
    return copied


def _copy_cost(strides: IndexStrides, order: Indices, extents: Mapping[str, int]) -> float:
    """NumPy copies along the last axis of the new order, and starts a loop for each such run."""
    run = _last_merged(strides, order, extents)
    reading = 1 if abs(strides[run[-1]]) < _LINE_ENTRIES else _STRIDED_COST
    return count(strides, extents) * (reading + _LOOP_COST / count(run, extents))


def _as_matrices(
    strides: IndexStrides,
    stack: Indices,
    rows: Indices,
    columns: Indices,
    extents: Mapping[str, int],
    dtype: Dtype,
) -> Callable[[NDArray[Any]], NDArray[Any]]:
    """Return a function that views an array as matrices which BLAS takes, or else copies it."""
    is_in_place, is_turned = leading_stride(strides, rows, columns, extents), False
    if not is_in_place:
        costs = [_copy_cost(strides, order, extents) for order in (rows + columns, columns + rows)]
        if is_turned := costs[1] < costs[0]:
            rows, columns = columns, rows
    axes = list(strides)
    order = [axes.index(index) for index in stack + rows + columns if index in strides]
    shape = [extents[index] if index in strides else 1 for index in stack]
    shape += count(rows, extents), count(columns, extents)
    if is_in_place:
        return lambda array: array.transpose(order).reshape(shape).astype(dtype, copy=False)

    def copy(array: NDArray[Any]) -> NDArray[Any]:
        matrices = np.asarray(array.transpose(order), dtype, "C").reshape(shape)
        return matrices.mT if is_turned else matrices

    return copy
