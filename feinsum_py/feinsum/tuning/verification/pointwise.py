"""A program's pointwise functions on the host, with what rounding may do to each."""

from collections.abc import Sequence
from functools import reduce
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from feinsum.expr import Dtype
from feinsum.expr.dtypes import float_info, is_inexact, working_dtype
from feinsum.expr.program import Apply
from feinsum.expr.program.constants import numpy_function
from feinsum.expr.program.formulas import COMMUTATIVE, COMPARISONS
from feinsum.tuning.verification.rounding import LENIENCE, Rounding

Values: TypeAlias = NDArray[Any]
"""Values are in double precision if they are inexact, else in their own dtype."""

_UNROUNDED = (*COMPARISONS, "maximum", "minimum", "negative", "conj", "real", "imag", "floor")
_CONVERSIONS = ("convert", "cast")
_EPSILONS_OF_AN_OPERAND = 4
_EPSILONS_OF_A_FUNCTION = 32


def held_as(dtype: Dtype) -> Dtype:
    return np.dtype(complex if dtype.kind == "c" else float) if is_inexact(dtype) else dtype


def held(value: NDArray[Any], dtype: Dtype) -> Values:
    return np.asarray(value).astype(held_as(dtype), copy=False)


def apply_function(node: Apply, arguments: Sequence[Values], rounding: Rounding) -> Values:
    """At a jump, as of `floor`, it is the noise in the arguments that widens the tolerance."""
    function = node.function
    if function in ("where", "select"):
        choice, values = arguments[0], [held(one, node.dtype) for one in arguments[1:]]
        if function == "where":
            return np.where(choice, *values)
        return np.select([choice == k for k in range(len(values))], values, values[0])
    if function in _CONVERSIONS and node.dtype.kind in "iu" and arguments[0].dtype.kind == "f":
        return _truncated(arguments[0], node.dtype, rounding)
    is_exact_comparison = function in COMPARISONS and all(x.dtype.kind in "iu" for x in arguments)
    operands = [x if is_exact_comparison else held(x, node.operand_dtype) for x in arguments]
    evaluate: Any = np.asarray if function in _CONVERSIONS else numpy_function(function)
    value = reduce(evaluate, operands) if function in COMMUTATIVE else evaluate(*operands)
    value = np.asarray(value)
    if not rounding.is_noisy:
        return value
    if function in ("equal", "not_equal") and is_inexact(node.operand_dtype):
        return _near_ties(node, operands, value)
    is_exact_if_real = function in ("abs", "sign") and node.operand_dtype.kind != "c"
    if function in _UNROUNDED or is_exact_if_real or not is_inexact(node.dtype):
        return value
    has_partial_sums = function == "add" and len(operands) > 2
    size = reduce(np.add, map(abs, operands)) if has_partial_sums else abs(value)
    is_basic = function in ("add", "multiply", *_CONVERSIONS)
    epsilons = _EPSILONS_OF_AN_OPERAND * len(operands) if is_basic else _EPSILONS_OF_A_FUNCTION
    moved = rounding.result(value, node.dtype, epsilons * size)
    if is_basic or (function == "divide" and node.dtype == np.float64):
        return _unless_whole(node, operands, value, moved)
    return moved


def nearly_equal(node: Apply, arguments: Sequence[Values], rounding: Rounding) -> Values:
    """A term equals the extreme that it gave, though each has had noise of its own."""
    a, b = arguments
    epsilon = float(float_info(working_dtype(node.operand_dtype)).eps)
    reach = _EPSILONS_OF_A_FUNCTION * epsilon * (LENIENCE if rounding.lenient else 1)
    return np.asarray((a == b) | (abs(a - b) < reach * abs(a)))


def _unless_whole(node: Apply, operands: Sequence[Values], value: Values, moved: Values) -> Values:
    """Arithmetic on small whole numbers is exact, so `floor(i / 2)` has one right value."""
    if node.dtype.kind == "c" or not (is_whole := value == np.floor(value)).any():
        return moved
    largest = 1 / float(float_info(node.dtype).eps) / len(operands)
    for one in (*operands, value):
        is_whole = is_whole & (abs(one) < largest) & (2 * one == np.floor(2 * one))
    return np.where(is_whole, value, moved)


def _truncated(value: Values, dtype: Dtype, rounding: Rounding) -> Values:
    """Convert to an integer. What the dtype cannot hold may come out as anything."""
    limits, whole = np.iinfo(dtype), np.trunc(value)
    fits = (whole >= limits.min) & (whole < float(limits.max + 1))
    anything = dtype.type(rounding.either(limits.min, limits.max))
    return np.where(fits, np.where(fits, whole, 0).astype(dtype), anything)


def _near_ties(node: Apply, operands: Sequence[Values], value: Values) -> Values:
    """Noise never makes two numbers equal, though rounding does."""
    a, b = operands
    is_near = abs(a - b) < float(float_info(node.operand_dtype).eps) / 2 * abs(a)
    return np.where(is_near, node.function == "equal", value)
