"""How much arithmetic and memory traffic an einsum cannot do without."""

import math
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from feinsum.canonical import canonical_form, simplify
from feinsum.expr import Array, Dtype, Sizes, resolve_shape
from feinsum.expr.dtypes import is_half, promote
from feinsum.expr.program import Apply, Computation, Program
from feinsum.expr.program.formulas import nodes
from feinsum.plan.fusion import find_batches
from feinsum.plan.orders import best_plan

_DEFAULT_BYTES = {"gpu": 400e6, "cpu": 80e6}
"""This is several times the last cache, yet quick to time."""
_DEFAULT_FLOPS = {"gpu": 1e11, "cpu": 1e9}
_ROUND_SIZES = [digit * 10**power for power in range(9) for digit in (1, 2, 5)]


@dataclass(frozen=True)
class Work:
    flops: int
    """The best contraction order counts, and work that rows share counts once."""
    bytes: int
    """Each distinct array counts once."""
    dtype: str
    """This is the real type whose arithmetic rate applies."""


def count_work(expr: Computation, sizes: Sizes) -> Work:
    if isinstance(expr, Program):
        form = canonical_form(expr)
        assert isinstance(form.expr, Program)
        flops = _program_flops(form.expr, form.canonical_sizes(sizes))
        dtypes = [one.target.dtype for one in form.expr.statements if one.einsum]
    else:
        flops, dtypes = best_plan(simplify(expr), sizes).flops(sizes), []  # no sum over one value
    dtypes = dtypes or [result.dtype for result in expr.results]
    return Work(flops, count_bytes(expr, sizes), _rated_dtype(dtypes))


def count_bytes(expr: Computation, sizes: Sizes) -> int:
    """Count the bytes of each distinct array once."""
    return sum(array_bytes(expr, sizes))


def array_bytes(expr: Computation, sizes: Sizes) -> list[int]:
    """List the bytes of each distinct input, and then of each result."""
    arrays = (*expr.arrays.values(), *expr.results)
    return [count_entries(array, sizes) * array.dtype.itemsize for array in arrays]


def count_entries(array: Array, sizes: Sizes) -> int:
    return math.prod(resolve_shape(array.shape, sizes))


def _program_flops(program: Program, sizes: Sizes) -> int:
    """A function counts as one operation, and a change of sign or of dtype as none."""
    return sum(count_work(einsum, sizes).flops for einsum, _ in find_batches(program)) + sum(
        count_entries(statement.target, sizes) * max(1, len(node.arguments) - 1)
        for statement in program.statements
        if statement.einsum is None
        for node in nodes(statement.value)
        if isinstance(node, Apply) and node.function not in ("negative", "convert")
    )


def _rated_dtype(dtypes: Sequence[Dtype]) -> str:
    if all(map(is_half, dtypes)):  # tensor cores multiply both kinds at one rate
        return "float16"
    return np.empty(0, promote(dtypes)).real.dtype.name


def complete_sizes(
    expr: Computation, given: Sizes, device_kind: Literal["gpu", "cpu"]
) -> dict[str, int]:
    """Complete `given` with one round value for the missing sizes that keeps such a device busy."""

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
