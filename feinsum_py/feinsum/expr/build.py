"""Making arrays and einsums from a user's arguments, which are checked here."""

import itertools
from collections.abc import Iterable, Mapping, Sequence, Set
from typing import Any, Protocol

import numpy as np
from numpy.typing import DTypeLike

from feinsum.errors import ArgumentError, ArgumentTypeError, ExpressionError
from feinsum.expr import limits
from feinsum.expr.dtypes import parse_dtype
from feinsum.expr.subscripts import (
    OperandError,
    bind_subscripts,
    check_operand_count,
    parse_subscripts,
)
from feinsum.expr.values import Array, BatchedEinsum, Extent, Sizes


class HasSizes(Protocol):
    @property
    def size_parameters(self) -> tuple[str, ...]: ...


def array(name: str, shape: Iterable[Extent] | Extent, dtype: DTypeLike = "float64") -> Array:
    """Declare an operand. A string in `shape` is a size parameter, whose value comes later."""
    if not isinstance(name, str):
        raise ArgumentTypeError(f"an array's name must be a string, not {name!r}")
    if not name:
        raise ExpressionError("an array's name must not be empty")
    if name == "out":
        raise ExpressionError("an array cannot be named 'out': kernels take their outputs by it")
    axes = shape if _is_collection(shape) else (shape,)
    extents = _as_tuple(axes, f"the shape of {name!r}", limits.MAX_RANK, f"axes in {name!r}")
    return Array(str(name), tuple(check_extent(n, name) for n in extents), parse_dtype(dtype))


def einsum(subscripts: str, *arrays: Array) -> BatchedEinsum:
    """Declare one einsum, in the notation of `numpy.einsum`."""
    return batched_einsum(subscripts, [arrays])


def batched_einsum(subscripts: str, rows: Iterable[Iterable[Array]]) -> BatchedEinsum:
    """Declare one einsum for each row of operands. Arrays with the same name are the same data."""
    parsed = parse_subscripts(subscripts)
    given = _as_tuple(rows, "rows", limits.MAX_ROWS, "rows")
    if not given:
        raise ExpressionError("a batched einsum needs at least one row")
    table = [first := _check_row(given[0])]
    bulk = len(given) * sum(1 + len(operand.shape) for operand in first)
    limits.check_limit(bulk, limits.MAX_BULK, "operands and axes in all rows together")
    for row in map(_check_row, given[1:]):
        check_operand_count(parsed, row)
        table.append(row)
    _check_names(table)
    inputs, output = bind_subscripts(parsed, first)
    for row in table[1:]:
        _check_same_shapes(row, first)
    return BatchedEinsum(inputs, output, tuple(table))


def check_sizes(expr: HasSizes, sizes: Sizes | None) -> dict[str, int]:
    """Return a user's values for some or all of the size parameters, in the expression's order."""
    if sizes is None:
        return {}
    if not isinstance(sizes, Mapping):
        raise ArgumentTypeError(f"sizes must be a mapping such as {{'E': 1000}}, not {sizes!r}")
    for name, value in sizes.items():
        if name not in expr.size_parameters:
            known = ", ".join(expr.size_parameters) or "none"
            raise ArgumentError(f"{name!r} is not a size parameter; the expression has {known}")
        if not _is_integer(value):
            raise ArgumentTypeError(f"size {name!r} must be an integer, not {value!r}")
        if not 0 <= value <= limits.MAX_EXTENT:
            raise ArgumentError(f"size {name!r} must be from 0 to 2**63 - 1, not {value}")
    return {name: int(sizes[name]) for name in expr.size_parameters if name in sizes}


def check_extent(extent: Any, array_name: str) -> Extent:
    if isinstance(extent, str):
        if not extent.isidentifier():
            raise ExpressionError(
                f"extent {extent!r} of {array_name!r} is neither an integer nor a name such as 'E'"
            )
        return str(extent)
    if not _is_integer(extent):
        raise ArgumentTypeError(
            f"an extent of {array_name!r} must be an integer or a name, not {extent!r}"
        )
    if not 0 <= extent <= limits.MAX_EXTENT:
        raise ExpressionError(
            f"an extent of {array_name!r} must be from 0 to 2**63 - 1, not {extent}"
        )
    return int(extent)


def _is_integer(value: object) -> bool:
    return isinstance(value, int | np.integer) and not isinstance(value, bool)


def _is_collection(value: object) -> bool:
    return np.iterable(value) and not isinstance(value, str | bytes)


def _as_tuple(items: Any, what: str, limit: int, counted: str) -> tuple[Any, ...]:
    if not _is_collection(items) or isinstance(items, Set | Mapping):
        raise ArgumentTypeError(f"{what} must be a list or a tuple, not {type(items).__name__}")
    taken = tuple(itertools.islice(items, limit + 1))  # an iterator may be endless
    limits.check_limit(len(taken), limit, counted)
    return taken


def _check_row(row: Iterable[Array]) -> tuple[Array, ...]:
    operands = _as_tuple(row, "each row", limits.MAX_OPERANDS, "operands in a row")
    for operand in operands:
        if not isinstance(operand, Array):
            raise ArgumentTypeError(
                f"an operand must come from feinsum.array, not be a {type(operand).__name__}"
            )
    return operands


def _check_names(rows: Sequence[Sequence[Array]]) -> None:
    seen: dict[str, Array] = {}
    for operand in (operand for row in rows for operand in row):
        first = seen.setdefault(operand.name, operand)
        if first != operand:
            raise OperandError(
                f"two different arrays have one name: {first} and {operand}", operand.name
            )


def _check_same_shapes(row: Sequence[Array], first_row: Sequence[Array]) -> None:
    for operand, first in zip(row, first_row, strict=True):
        if operand.shape != first.shape:
            raise OperandError(
                f"rows must agree in shape, but {operand} takes the place of {first}", operand.name
            )
