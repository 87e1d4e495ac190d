"""The pointwise functions, and the dtypes that NumPy gives their results."""

from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np

from feinsum.errors import DtypeError, ExpressionError
from feinsum.expr.dtypes import Dtype, is_bfloat16, is_inexact, promote
from feinsum.expr.program.formulas import (
    COMMUTATIVE,
    COMPARISONS,
    REAL_VALUED,
    Apply,
    Constant,
    Formula,
    Reduce,
)
from feinsum.expr.semiring import Reduction
from feinsum.expr.values import Indices

Number: TypeAlias = bool | int | float | complex
Operand: TypeAlias = Formula | Number
"""A number has no dtype until it meets a formula, as Python's have none for NumPy."""

TRANSCENDENTAL = ("exp", "log", "sin", "cos", "tanh", "sqrt")
ARITIES = {
    **dict.fromkeys((*TRANSCENDENTAL, *REAL_VALUED, "conj"), 1),
    "maximum": 2,
    "minimum": 2,
    "where": 3,
}
"""Of the functions that a program calls by name."""

_BOOL = np.dtype(bool)
_ORDERING = ("less", "less_equal", "maximum", "minimum", "max", "min")


def apply(function: str, *operands: Operand) -> Operand:
    if all(isinstance(operand, Number) for operand in operands):
        return _fold(function, operands)
    if function == "where":
        return _where(*operands)
    common = _common_dtype(operands)
    _check(function, common, operands)
    if function in TRANSCENDENTAL and not is_inexact(common):
        common = np.result_type(common, np.float16)
    elif function == "divide" and not is_inexact(common):
        common = np.dtype(np.float64)
    arguments = [typed(operand, common) for operand in operands]
    if common.kind != "c" and function in ("conj", "real"):
        return arguments[0]
    if function == "subtract":  # a sum, so that its terms can be taken apart and put in order
        return combined("add", [arguments[0], Apply("negative", (arguments[1],), common)], common)
    if function in COMMUTATIVE:
        return combined(function, arguments, common)
    if function in REAL_VALUED and common.kind == "c":
        return Apply(function, tuple(arguments), np.finfo(common).dtype)
    return Apply(function, tuple(arguments), _BOOL if function in COMPARISONS else common)


def combined(function: str, arguments: Sequence[Formula], dtype: Dtype) -> Formula:
    """A commutative function of any number of arguments, with those of its own kind spliced in."""
    spliced = tuple(part for one in arguments for part in parts_of(one, function, dtype))
    return Apply(function, spliced, dtype) if len(spliced) > 1 else converted(spliced[0], dtype)


def parts_of(formula: Formula, function: str, dtype: Dtype) -> tuple[Formula, ...]:
    """The arguments of `formula` if it applies `function`, and can be computed in `dtype`."""
    if not (isinstance(formula, Apply) and formula.function == function):
        return (formula,)
    may_widen = formula.dtype == dtype or is_inexact(formula.dtype)  # narrow integers wrap
    return formula.arguments if may_widen else (formula,)


def converted(formula: Formula, dtype: Dtype) -> Formula:
    return formula if formula.dtype == dtype else Apply("convert", (formula,), dtype)


def reduction_of(reduction: Reduction, indices: Indices, body: Formula) -> Reduce:
    _check(reduction, body.dtype, ())
    if reduction == "sum" and body.dtype == _BOOL:  # it counts, as numpy.sum does
        body = converted(body, np.dtype(np.int64))
    return Reduce(reduction, indices, body)


def typed(operand: Operand, dtype: Dtype) -> Formula:
    """A formula as it is, and a number as a constant of `dtype`."""
    if not isinstance(operand, Number):
        return operand
    if dtype.kind in "iu" and not np.iinfo(dtype).min <= int(operand.real) <= np.iinfo(dtype).max:
        raise DtypeError(f"{operand} does not fit {dtype}")
    return Constant(number_type(dtype)(operand), dtype)


def number_type(dtype: Dtype) -> Any:
    """Python's type for the constants of `dtype`."""
    return {"b": bool, "i": int, "u": int, "c": complex}.get(dtype.kind, float)


def as_formula(operand: Operand) -> Formula:
    return typed(operand, _common_dtype([operand]))


def _where(condition: Operand, *choices: Operand) -> Formula:
    test = as_formula(condition)
    if test.dtype != _BOOL:
        test = as_formula(apply("not_equal", test, 0))
    dtype = _common_dtype(choices)
    return Apply("where", (test, *(typed(choice, dtype) for choice in choices)), dtype)


def _common_dtype(operands: Sequence[Operand]) -> Dtype:
    numbers = [type(operand)() for operand in operands if isinstance(operand, Number)]
    dtypes = [operand.dtype for operand in operands if not isinstance(operand, Number)]
    if not dtypes:
        return np.result_type(*numbers)
    strong = promote(dtypes)
    if is_bfloat16(strong):
        return np.dtype(np.complex64) if any(isinstance(n, complex) for n in numbers) else strong
    return np.result_type(strong, *numbers)


def _check(function: str, dtype: Dtype, operands: Sequence[Operand]) -> None:
    if function in _ORDERING and dtype.kind == "c":
        raise DtypeError("complex numbers have no order: take abs or real first")
    if function in ("subtract", "negative", "power") and dtype == _BOOL:
        raise DtypeError("bools cannot be subtracted, negated or raised: multiply by 1 first")
    is_whole_power = function == "power" and not is_inexact(dtype)
    if is_whole_power and not (isinstance(exponent := operands[1], int) and exponent >= 0):
        raise DtypeError("the power of an integer must be a constant from 0 up")


def _fold(function: str, numbers: Sequence[Any]) -> Number:
    """In floats, whose overflow is noticed; whole numbers stay whole where that is exact."""
    inexact = [number if isinstance(number, complex) else float(number) for number in numbers]
    try:
        with np.errstate(all="raise", under="ignore"):
            result: Number = getattr(np, function)(*inexact).item()
    except FloatingPointError as error:
        raise ExpressionError(f"these constants give no number: {error}") from None
    is_closed = function not in (*TRANSCENDENTAL, "divide") and isinstance(result, float)
    if is_closed and all(isinstance(n, int) for n in numbers) and abs(result) < 2**63:
        exact = getattr(np, function)(*map(int, numbers)) if result.real % 1 == 0 else result
        return int(exact) if isinstance(exact, np.integer | np.ndarray) else result
    return result
