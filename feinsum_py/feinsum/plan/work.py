"""How much arithmetic and memory traffic an einsum cannot do without."""

import math
from bisect import bisect_left
from dataclasses import dataclass
from typing import Literal

import numpy as np

from feinsum.canonical import simplify
from feinsum.expr import BatchedEinsum, Sizes, resolve_shape
from feinsum.expr.dtypes import is_half, promote
from feinsum.plan.orders import best_plan

_DEFAULT_BYTES = {"gpu": 400e6, "cpu": 80e6}
"""Several times the last cache, yet quick to time."""
_DEFAULT_FLOPS = {"gpu": 1e11, "cpu": 1e9}
_ROUND_SIZES = [digit * 10**power for power in range(9) for digit in (1, 2, 5)]


@dataclass(frozen=True)
class Work:
    flops: int
    """Of the best contraction order, with work that rows share counted once."""
    bytes: int
    """Each distinct array moved once."""
    dtype: str
    """The real type whose arithmetic rate applies."""


def count_work(expr: BatchedEinsum, sizes: Sizes) -> Work:
    expr = simplify(expr)  # a sum over one value is no work
    inputs = sum(
        math.prod(resolve_shape(operand.shape, sizes)) * operand.dtype.itemsize
        for operand in expr.arrays.values()
    )
    entries = math.prod(resolve_shape(expr.output_shape, sizes))
    outputs = entries * sum(dtype.itemsize for dtype in expr.output_dtypes)
    return Work(best_plan(expr, sizes).flops(sizes), inputs + outputs, _rated_dtype(expr))


def _rated_dtype(expr: BatchedEinsum) -> str:
    if all(map(is_half, expr.output_dtypes)):  # tensor cores multiply both kinds at one rate
        return "float16"
    return np.empty(0, promote(expr.output_dtypes)).real.dtype.name


def complete_sizes(
    expr: BatchedEinsum, given: Sizes, device_kind: Literal["gpu", "cpu"]
) -> dict[str, int]:
    """`given`, with one round value for the missing parameters that keeps such a device busy."""

    def filled(value: int) -> dict[str, int]:
        return {name: given.get(name, value) for name in expr.size_parameters}

    def is_enough(value: int) -> bool:
        work = count_work(expr, filled(value))
        return (
            work.bytes >= _DEFAULT_BYTES[device_kind] or work.flops >= _DEFAULT_FLOPS[device_kind]
        )

    if all(name in given for name in expr.size_parameters):
        return filled(0)
    return filled(_ROUND_SIZES[bisect_left(_ROUND_SIZES[:-1], True, key=is_enough)])
