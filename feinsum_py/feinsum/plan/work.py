"""How much arithmetic and memory traffic an einsum cannot do without."""

import math
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from feinsum.canonical import canonical_form, simplify
from feinsum.expr import Array, Dtype, Extent, Sizes, resolve_shape
from feinsum.expr.dtypes import is_half, promote
from feinsum.expr.program import Apply, Computation, Formula, Program
from feinsum.expr.program.index_uses import index_uses
from feinsum.plan.fusion import find_batches
from feinsum.plan.orders import best_plan

_DEFAULT_BYTES = {"gpu": 400e6, "cpu": 80e6}
"""This is several times the last cache, yet quick to time."""
_DEFAULT_FLOPS = {"gpu": 1e11, "cpu": 1e9}
_FEWEST_NODES_PER_ELEMENT = 1 / 8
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
    flops = sum(count_work(einsum, sizes).flops for einsum, _ in find_batches(program))
    for statement in program.statements:
        entries = count_entries(statement.target, sizes)
        flops += _pointwise_flops(statement.value, entries) + (entries if statement.into else 0)
    return flops


def _pointwise_flops(formula: Formula, entries: int) -> int:
    if not isinstance(formula, Apply):
        return 0
    if formula.function == "select":  # each entry takes one of the components
        _, *components = formula.arguments
        return sum(_pointwise_flops(one, entries // len(components)) for one in components)
    is_free = formula.function in ("negative", "convert", "cast")
    own = 0 if is_free else entries * max(1, len(formula.arguments) - 1)
    return own + sum(_pointwise_flops(one, entries) for one in formula.arguments)


def _rated_dtype(dtypes: Sequence[Dtype]) -> str:
    if all(map(is_half, dtypes)):  # tensor cores multiply both kinds at one rate
        return "float16"
    return np.empty(0, promote(dtypes)).real.dtype.name


def complete_sizes(
    expr: Computation, given: Sizes, device_kind: Literal["gpu", "cpu"]
) -> dict[str, int]:
    """Complete `given` with one round value for the missing sizes that keeps such a device busy.

    The numbers of a mesh's nodes and elements are kept in a usual proportion.
    """
    meshes = list(_meshes(expr))

    def filled(value: int) -> dict[str, int]:
        known, round_ = dict(given), dict.fromkeys(expr.size_parameters, value)
        for elements, nodes, local in meshes:
            ratio = _nodes_per_element(math.prod(resolve_shape(local, round_ | known)))
            if nodes in known:
                known.setdefault(elements, math.ceil(known[nodes] / ratio))
            else:
                known[nodes] = math.ceil(known.setdefault(elements, value) * ratio)
        return {name: known.get(name, value) for name in expr.size_parameters}

    def is_enough(value: int) -> bool:
        work = count_work(expr, filled(value))
        return (
            work.bytes >= _DEFAULT_BYTES[device_kind] or work.flops >= _DEFAULT_FLOPS[device_kind]
        )

    if all(name in given for name in expr.size_parameters):
        return filled(0)
    return filled(_ROUND_SIZES[bisect_left(_ROUND_SIZES[:-1], True, key=is_enough)])


def _meshes(expr: Computation) -> Iterator[tuple[str, str, list[Extent]]]:
    """Yield an index array's long size, another that it indexes, and its other extents."""
    for use in index_uses(expr):
        shape = use.position.array.shape
        elements = next((extent for extent in shape if isinstance(extent, str)), None)
        if elements and isinstance(use.extent, str) and use.extent != elements:
            yield elements, use.extent, [extent for extent in shape if extent != elements]


def _nodes_per_element(local: int) -> float:
    """This is exact for a large mesh of hexahedra, and near for tetrahedra."""
    return max(round((math.cbrt(local) - 1) ** 3, 3), _FEWEST_NODES_PER_ELEMENT)
