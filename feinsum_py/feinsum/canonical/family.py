"""Einsums that differ only in the length of their long axis and in their rows."""

from collections.abc import Mapping
from dataclasses import replace

from feinsum.canonical.form import CanonicalForm, canonical_form, compute_form
from feinsum.expr import Array, BatchedEinsum, Extent
from feinsum.expr.dtypes import promote
from feinsum.expr.program import Computation, Program

_ALWAYS_LONG = 128
_STANDS_OUT = 2
"""A shorter axis is still the long one if it is this many times as long as any other."""


def by_length(expr: BatchedEinsum) -> list[tuple[str, int]]:
    """List the fixed indices and extents, longest first, and among equals the output's first."""
    indices = dict.fromkeys((*expr.output, *expr.extents))
    fixed = [(index, n) for index in indices if isinstance(n := expr.extents[index], int)]
    return sorted(fixed, key=lambda pair: -pair[1])


def long_index(expr: BatchedEinsum) -> str | None:
    """Return the index of a fixed-size einsum whose extent is likely to change from use to use."""
    if expr.size_parameters or not expr.extents:
        return None
    (index, longest), (_, second), *_ = *by_length(expr), ("", 1)
    return index if longest >= min(_ALWAYS_LONG, _STANDS_OUT * max(second, 1)) else None


def with_extents(expr: BatchedEinsum, changed: Mapping[str, Extent]) -> BatchedEinsum:
    """Return `expr` with other extents for some indices. No array may have two subscripts."""
    extents = {**expr.extents, **changed}
    shapes = [tuple(extents[index] for index in term) for term in expr.inputs]
    rows = tuple(
        tuple(replace(operand, shape=shape) for operand, shape in zip(row, shapes, strict=True))
        for row in expr.rows
    )
    return replace(expr, rows=rows)


def family_key(expr: Computation) -> str:
    """Return a key that the simplified einsums of one family share. A program is its own family."""
    return (canonical_form(expr) if isinstance(expr, Program) else _family_form(expr)).key


def respell_like(expr: BatchedEinsum, neighbour: BatchedEinsum) -> BatchedEinsum:
    """Return `expr` in the subscripts of `neighbour`, to which the parameters of a space refer."""
    places = matching_operands(expr, neighbour)
    return replace(
        neighbour, rows=tuple(tuple(row[place] for place in places) for row in expr.rows)
    )


def matching_operands(expr: BatchedEinsum, neighbour: BatchedEinsum) -> list[int]:
    """Return the position in `expr` of each operand of `neighbour`."""
    ours, theirs = _family_form(expr).arrays, _family_form(neighbour).arrays
    places = {int(theirs[name]): int(ours[name]) for name in ours}
    return [places[place] for place in range(len(places))]


def _family_form(expr: BatchedEinsum) -> CanonicalForm:
    """Return the form of one typical row, whose arrays are named by their positions."""
    row = tuple(
        Array(str(position), column[0].shape, promote(operand.dtype for operand in column))
        for position, column in enumerate(zip(*expr.rows, strict=True))
    )
    typical = replace(expr, rows=(row,))
    long = long_index(typical)
    return compute_form(with_extents(typical, {long: "N"} if long else {}))
