"""NumPy's own einsum, for the calls on a CPU that are not worth a kernel."""

import math
import string
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np
import opt_einsum

from feinsum.expr import BatchedEinsum
from feinsum.expr.dtypes import is_half
from feinsum.plan import count_work
from feinsum.runtime.arrays.host import HostArrays
from feinsum.runtime.arrays.layout import Order
from feinsum.runtime.contraction.problem import Problem

_FLOPS_PER_SECOND = 2e9
_BYTES_PER_SECOND = 8e9
_FEW_PRODUCTS = 20_000
"""For no more than these, one nest of loops is quicker than calls of BLAS."""
_MOST_OPERANDS_AT_ONCE = 31


def guess_seconds(problem: Problem, expr: BatchedEinsum) -> float:
    """Reckoned rather than timed, so that a program rounds the same way in every run."""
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
        self._order: Order = "C" if problem.result.is_contiguous() else "F"
        self._copy = True if problem.only_rearranges else None  # NumPy's result is a view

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


def _einsum_of(problem: Problem) -> Callable[..., Any]:
    symbols = {index: opt_einsum.get_symbol(k) for k, index in enumerate(problem.extents)}
    *inputs, output = (
        "".join(map(symbols.__getitem__, t)) for t in (*problem.inputs, problem.output)
    )
    subscripts = f"{','.join(inputs)}->{output}"
    fits = len(symbols) <= len(string.ascii_letters) and len(inputs) <= _MOST_OPERANDS_AT_ONCE
    # Objects need not commute, so their order is kept.
    if fits and (_products(problem) <= _FEW_PRODUCTS or problem.result.dtype == object):
        return partial(np.einsum, subscripts)
    shapes, quietly = [one.shape for one in problem.operands], np.errstate(all="ignore")
    if not fits:
        return quietly(
            partial(opt_einsum.contract_expression(subscripts, *shapes), backend="numpy")
        )
    path, _ = opt_einsum.contract_path(subscripts, *shapes, shapes=True)
    return quietly(partial(np.einsum, subscripts, optimize=["einsum_path", *path]))
