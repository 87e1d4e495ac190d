"""Putting formulas together, with the dtypes that a program's text would give them."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import reduce

from feinsum.expr import Dtype, Extent
from feinsum.expr.dtypes import working_dtype
from feinsum.expr.program import Apply, Constant, Formula, Index, Reduce, Size
from feinsum.expr.program.formulas import free_extents
from feinsum.expr.program.functions import (
    FormulaOrNumber,
    apply,
    as_formula,
    combined,
    converted,
    typed,
)


def call(function: str, *operands: FormulaOrNumber) -> Formula:
    return as_formula(apply(function, *operands))


def times(*factors: FormulaOrNumber) -> Formula:
    return as_formula(reduce(lambda left, right: apply("multiply", left, right), factors))


def negated(formula: Formula) -> Formula:
    match formula:
        case Apply("negative", (inner,), dtype):
            return converted(inner, dtype)
    return call("negative", formula)


def conjugate(formula: Formula) -> Formula:
    match formula:
        case Apply("conj", (inner,)):
            return inner
        case Constant(value, dtype):
            return Constant(value.conjugate(), dtype)
    return call("conj", formula) if formula.dtype.kind == "c" else formula


def untrue(condition: Formula) -> Formula:
    return Apply("equal", (condition, Constant(False, condition.dtype)), condition.dtype)


def zero(dtype: Dtype) -> Formula:
    return typed(0, dtype)


def only_where(conditions: Sequence[Formula], term: Formula) -> Formula:
    for condition in reversed(conditions):
        term = Apply("where", (condition, term, zero(term.dtype)), term.dtype)
    return term


def fitted(term: Formula, dtype: Dtype) -> Formula:
    """Return the term in `dtype`, or its real part if that is real."""
    return converted(term if dtype.kind == "c" else call("real", term), dtype)


def total(terms: Sequence[Formula], dtype: Dtype) -> Formula:
    """Add the terms up. Equal ones, which a square gives, are computed once."""
    counted = (one if n == 1 else times(n, one) for one, n in Counter(terms).items())
    return combined("add", [fitted(one, dtype) for one in counted] or [zero(dtype)], dtype)


def summed(term: Formula, over: Mapping[str, Extent]) -> Formula:
    """Sum over some indices, of which the term may lack any."""
    present = free_extents(term)
    if indices := tuple(index for index in over if index in present):
        term = Reduce("sum", indices, term)
    for extent in (extent for index, extent in over.items() if index not in present):
        wide = converted(term, working_dtype(term.dtype))  # a length may overflow 16 bits
        term = times(Size(extent) if isinstance(extent, str) else extent, wide)
    return term


def spread(value: Formula, over: Mapping[str, Extent]) -> Formula:
    """Return an equal formula that has all of these indices, as a statement needs for its shape."""
    lacking = (Index(i, extent) for i, extent in over.items() if i not in free_extents(value))
    return only_where([call("less_equal", 0, index) for index in lacking], value)
