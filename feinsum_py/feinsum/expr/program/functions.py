"""The pointwise functions, and the dtypes that NumPy gives their results."""

import math
from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np

from feinsum.errors import DtypeError
from feinsum.expr.dtypes import (
    DTYPE_NAMES,
    Dtype,
    is_bfloat16,
    is_half,
    is_inexact,
    parse_dtype,
    promote,
)
from feinsum.expr.program.constants import Number, fold
from feinsum.expr.program.formulas import (
    COMMUTATIVE,
    COMPARISONS,
    REAL_VALUED,
    Access,
    Apply,
    Constant,
    Formula,
    Gather,
    Index,
    Reduce,
    Scalar,
    Size,
    nodes,
)
from feinsum.expr.semiring import Reduction
from feinsum.expr.values import Indices

FormulaOrNumber: TypeAlias = Formula | Number
"""A number has no dtype until it meets a formula, as Python's have none for NumPy."""

TRANSCENDENTAL = ("exp", "log", "sin", "cos", "tanh", "sqrt", "erf")
ARITIES = {
    **dict.fromkeys((*TRANSCENDENTAL, *REAL_VALUED, "conj", "sign", "floor"), 1),
    **dict.fromkeys(("maximum", "minimum", "atan2"), 2),
    "where": 3,
    **dict.fromkeys(DTYPE_NAMES, 1),
}
"""These are the numbers of arguments of the functions that a program calls by name."""

_BOOL = np.dtype(bool)
_ORDERING = ("less", "less_equal", "maximum", "minimum", "max", "min")
_REAL_ONLY = ("floor", "atan2", "erf")


def apply(function: str, *operands: FormulaOrNumber) -> FormulaOrNumber:
    if function in DTYPE_NAMES:
        return _cast(operands[0], parse_dtype(function))
    if all(isinstance(operand, Number) for operand in operands):
        _check_real(function, common_dtype(operands))
        return fold(function, operands)
    if function == "where":
        return _where(*operands)
    if function in COMPARISONS:
        exact = _comparison_of_integers(function, *operands)
        return exact or _applied(function, _as_stored(operands))
    return _applied(function, operands)


def _applied(function: str, operands: Sequence[FormulaOrNumber]) -> Formula:
    common = common_dtype(operands)
    _check(function, common, operands)
    if function in (*TRANSCENDENTAL, "atan2") and not is_inexact(common):
        common = np.result_type(common, np.float16)
    elif function == "divide" and not is_inexact(common):
        common = np.dtype(np.float64)
    arguments = [typed(operand, common) for operand in operands]
    if common.kind != "c" and function in ("conj", "real"):
        return arguments[0]
    if function == "floor" and not is_inexact(common):
        return arguments[0]
    if function == "subtract":  # a sum, so that its terms can be taken apart and put in order
        return combined("add", [arguments[0], Apply("negative", (arguments[1],), common)], common)
    if function in COMMUTATIVE:
        return combined(function, arguments, common)
    if function in REAL_VALUED and common.kind == "c":
        return Apply(function, tuple(arguments), np.finfo(common).dtype)
    return Apply(function, tuple(arguments), _BOOL if function in COMPARISONS else common)


def combined(function: str, arguments: Sequence[Formula], dtype: Dtype) -> Formula:
    """Apply a commutative function to the arguments, with those of its own kind spliced in."""
    spliced = tuple(part for one in arguments for part in parts_of(one, function, dtype))
    return Apply(function, spliced, dtype) if len(spliced) > 1 else converted(spliced[0], dtype)


def parts_of(formula: Formula, function: str, dtype: Dtype) -> tuple[Formula, ...]:
    """Return the arguments of `formula` if it applies `function` and can be computed in `dtype`."""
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


def typed(operand: FormulaOrNumber, dtype: Dtype) -> Formula:
    """Return a number or a weak formula in `dtype`, and any other formula as it is."""
    if not isinstance(operand, Number):
        return converted(operand, dtype) if is_inexact(dtype) and is_weak(operand) else operand
    if dtype.kind in "iu" and not _fits(int(operand.real), dtype):
        raise DtypeError(f"{operand} does not fit {dtype}")
    return Constant(number_type(dtype)(operand), dtype)


def is_cast(formula: Formula) -> bool:
    """Unlike a conversion, a cast is written in the program, and rounds to 16 bits too."""
    return isinstance(formula, Apply) and formula.function == "cast"


def is_weak(formula: Formula) -> bool:
    """Whether it is made of indices, sizes and constants, so that it widens no float."""
    counts = False
    for node in nodes(formula):
        if is_cast(node) or isinstance(node, Access | Scalar | Gather):
            return False
        counts |= isinstance(node, Index | Size)
    return counts


def number_type(dtype: Dtype) -> Any:
    """Return Python's type for the constants of `dtype`."""
    return {"b": bool, "i": int, "u": int, "c": complex}.get(dtype.kind, float)


def as_formula(operand: FormulaOrNumber) -> Formula:
    return typed(operand, common_dtype([operand]))


def _cast(operand: FormulaOrNumber, dtype: Dtype) -> FormulaOrNumber:
    source = as_formula(operand)
    if dtype == _BOOL:
        return apply("not_equal", operand, False)
    if source.dtype.kind == "c" and dtype.kind != "c":
        raise DtypeError(f"a complex value cannot be cast to {dtype}: take real or abs first")
    if isinstance(operand, Number):
        if dtype.kind in "iu" and not math.isfinite(operand.real):
            raise DtypeError(f"{operand} does not fit {dtype}")
        return Apply("cast", (typed(operand, dtype),), dtype)
    changes_nothing = source.dtype == dtype and not (is_half(dtype) or is_weak(source))
    return source if changes_nothing else Apply("cast", (source,), dtype)


def _where(condition: FormulaOrNumber, *choices: FormulaOrNumber) -> Formula:
    test = as_formula(condition)
    if test.dtype != _BOOL:
        test = as_formula(apply("not_equal", test, 0))
    dtype = common_dtype(choices)
    return Apply("where", (test, *(typed(choice, dtype) for choice in choices)), dtype)


def _comparison_of_integers(
    function: str, left: FormulaOrNumber, right: FormulaOrNumber
) -> Formula | None:
    """Compare integers exactly where no integer dtype holds both. Return None for other cases."""
    for one, other, step in ((left, right, 1), (right, left, -1)):
        if isinstance(other, Number) or other.dtype.kind not in "iu":
            continue
        if isinstance(one, int) and not _fits(one, other.dtype):
            sides: list[FormulaOrNumber] = [math.copysign(math.inf, one), other]
            return as_formula(apply(function, *sides[::step]))
        if not isinstance(one, Number) and one.dtype.kind == "i" and other.dtype == np.uint64:
            unsigned = Apply(function, tuple([converted(one, other.dtype), other][::step]), _BOOL)
            if_negative = fold(function, [-1, 0][::step])
            return _where(apply("less", one, 0), if_negative, unsigned)
    return None


def _as_stored(operands: Sequence[FormulaOrNumber]) -> Sequence[FormulaOrNumber]:
    """Round a number that is compared with 16-bit entries, or it could never equal one."""
    dtype = common_dtype(operands)
    if not (is_half(dtype) and any(isinstance(one, Access | Gather) for one in operands)):
        return operands
    with np.errstate(over="ignore"):
        return [float(dtype.type(float(x.real))) if isinstance(x, Number) else x for x in operands]


def _fits(number: int, dtype: Dtype) -> bool:
    return bool(np.iinfo(dtype).min <= number <= np.iinfo(dtype).max)


def common_dtype(operands: Sequence[FormulaOrNumber]) -> Dtype:
    """A whole number beyond int64 counts as a float, unless it meets a uint64 and fits that."""
    formulas = [one for one in operands if not isinstance(one, Number)]
    if any(is_inexact(one.dtype) and not is_weak(one) for one in formulas):
        operands = [
            number_type(one.dtype)() if not isinstance(one, Number) and is_weak(one) else one
            for one in operands
        ]
    dtypes = [operand.dtype for operand in operands if not isinstance(operand, Number)]
    words = {np.dtype(np.int64), *(dtype for dtype in dtypes if dtype == np.uint64)}
    numbers = [
        0.0 if isinstance(one, int) and not any(_fits(one, w) for w in words) else type(one)()
        for one in operands
        if isinstance(one, Number)
    ]
    if not dtypes:
        return np.result_type(*numbers)
    strong = promote(dtypes)
    if is_bfloat16(strong):
        return np.dtype(np.complex64) if any(isinstance(n, complex) for n in numbers) else strong
    return np.result_type(strong, *numbers)


def _check_real(function: str, dtype: Dtype) -> None:
    if function in _ORDERING and dtype.kind == "c":
        raise DtypeError("complex numbers have no order: take abs or real first")
    if function in _REAL_ONLY and dtype.kind == "c":
        raise DtypeError(f"{function} takes real numbers: take abs or real first")


def _check(function: str, dtype: Dtype, operands: Sequence[FormulaOrNumber]) -> None:
    _check_real(function, dtype)
    if function in ("subtract", "negative", "power") and dtype == _BOOL:
        raise DtypeError("bools cannot be subtracted, negated or raised: multiply by 1 first")
    if function == "sign" and dtype == _BOOL:
        raise DtypeError("a bool has no sign: multiply by 1 first")
    is_whole_power = function == "power" and not is_inexact(dtype)
    if is_whole_power and not (isinstance(exponent := operands[1], int) and exponent >= 0):
        raise DtypeError("the power of an integer must be a constant from 0 up")
