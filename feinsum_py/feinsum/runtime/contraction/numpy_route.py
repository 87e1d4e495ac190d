"""Computing with NumPy, for the calls on a CPU that are not worth a kernel."""

import math
import string
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np

from feinsum.expr import BatchedEinsum, Indices
from feinsum.expr.dtypes import is_half
from feinsum.plan import Stage, best_stages, count_work
from feinsum.runtime.arrays.host import HostArrays
from feinsum.runtime.arrays.layout import MemoryOrder
from feinsum.runtime.contraction.numpy_stages import (
    Term,
    c_einsum,
    contract_terms,
    longest_plain_sum,
    spell,
)
from feinsum.runtime.contraction.problem import Problem

_FLOPS_PER_SECOND = 2e9
_BYTES_PER_SECOND = 8e9
_FEW_PRODUCTS = 20_000
"""For no more than these, one nest of loops is quicker than calls of BLAS."""
_MOST_OPERANDS_AT_ONCE = 31


def guess_seconds(problem: Problem, expr: BatchedEinsum) -> float:
    """The time is reckoned, not measured, so that a program rounds the same way in every run."""
    if (products := _products(problem)) <= _FEW_PRODUCTS:
        return products / _FLOPS_PER_SECOND
    work = count_work(expr, {})
    return work.flops / _FLOPS_PER_SECOND + work.bytes / _BYTES_PER_SECOND


class NumPyRoute:
    def __init__(self, kind: type[HostArrays], problem: Problem) -> None:
        self._kind = kind
        self._einsum = _einsum_of(problem)
        self._dtype = problem.result.dtype
        self._is_half = is_half(self._dtype)
        self._order: MemoryOrder = "C" if problem.result.is_contiguous() else "F"
        is_view = len(problem.inputs) == 1 and _count_terms(problem) == 1
        self._copy = True if is_view else None

    def __call__(self, operands: Sequence[Any], out: Any) -> Any:
        kind, dtype = self._kind, self._dtype
        arrays = [kind.to_numpy(operand).astype(dtype, copy=False) for operand in operands]
        if self._is_half:  # as in a kernel, the sum is kept in float32
            arrays = [array.astype(np.float32) for array in arrays]
        values = np.array(self._einsum(*arrays), dtype, copy=self._copy, order=self._order)
        if out is None:
            return kind.from_numpy(values)
        kind.assign(out, kind.from_numpy(values))
        return out


def _products(problem: Problem) -> int:
    return math.prod(problem.extents.values()) * len(problem.inputs)


def _count_terms(problem: Problem) -> int:
    """Return the length of the sum behind each entry of the result."""
    return math.prod(n for index, n in problem.extents.items() if index not in problem.output)


def _einsum_of(problem: Problem) -> Callable[..., Any]:
    extents, dtype = problem.extents, problem.result.dtype
    if 0 in extents.values():
        return lambda *arrays: np.zeros(problem.result.shape, dtype)
    is_small = _products(problem) <= _FEW_PRODUCTS and _count_terms(problem) <= longest_plain_sum(
        dtype
    )
    fits = len(extents) <= len(string.ascii_letters)
    # Objects need not commute, so their order is kept.
    if fits and len(problem.inputs) <= _MOST_OPERANDS_AT_ONCE and (is_small or dtype.kind == "O"):
        return partial(c_einsum, spell(problem.inputs, problem.output))
    # Without the axes of length 1, no stage that could ever end has too many indices for NumPy.
    *inputs, output = (
        tuple(index for index in term if extents[index] > 1)
        for term in (*problem.inputs, problem.output)
    )
    return partial(_in_stages, inputs, best_stages(inputs, output, extents), problem.result.shape)


@np.errstate(all="ignore")
def _in_stages(
    inputs: Sequence[Indices], stages: Sequence[Stage], shape: tuple[int, ...], *arrays: Any
) -> Any:
    terms = dict(enumerate(map(Term, (array.squeeze() for array in arrays), inputs)))
    for number, stage in enumerate(stages, len(arrays)):
        values = contract_terms([terms.pop(term) for term in stage.terms], stage.output)
        terms[number] = Term(values, stage.output)
    return values.reshape(shape)
