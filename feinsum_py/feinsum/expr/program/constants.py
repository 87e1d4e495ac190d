"""Arithmetic on the constants of a formula, which is done while it is parsed."""

import math
import operator
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np

from feinsum.errors import ExpressionError

Number: TypeAlias = bool | int | float | complex

_ON_WHOLE_NUMBERS: Mapping[str, Callable[..., Number]] = {
    "add": operator.add,
    "subtract": operator.sub,
    "multiply": operator.mul,
    "negative": operator.neg,
    "power": operator.pow,
    "less": operator.lt,
    "less_equal": operator.le,
    "equal": operator.eq,
    "not_equal": operator.ne,
    "abs": abs,
    "maximum": max,
    "minimum": min,
    "conj": int,
    "real": int,
    "imag": lambda _: 0,
    "floor": int,
    "sign": lambda number: (number > 0) - (number < 0),
}
_ON_BOOLS = {**_ON_WHOLE_NUMBERS, "add": operator.or_, "multiply": operator.and_}


def numpy_function(name: str) -> Any:
    """Return NumPy's function of this name. It has no `erf`."""
    return np.vectorize(math.erf, otypes=[float]) if name == "erf" else getattr(np, name)


def fold(function: str, numbers: Sequence[Any]) -> Number:
    """Return `function` of `numbers`. Whole numbers stay exact, within the range of floats."""
    if function == "where":
        condition, first, second = numbers
        chosen: Number = type(_widest(first, second))(first if condition else second)
        return chosen
    try:  # in floats first, whose overflow is noticed at once
        inexact = [number if isinstance(number, complex) else float(number) for number in numbers]
        with np.errstate(all="raise", under="ignore"):
            rounded: Number = np.asarray(numpy_function(function)(*inexact)).item()
        if function in _ON_WHOLE_NUMBERS and all(isinstance(number, int) for number in numbers):
            are_bools = all(isinstance(number, bool) for number in numbers)
            exact = (_ON_BOOLS if are_bools else _ON_WHOLE_NUMBERS)[function](*numbers)
            float(exact.real)  # it may overflow where the rounded one just did not
            return exact
    except ArithmeticError as error:
        raise ExpressionError(f"these constants give no number: {error}") from None
    return rounded


def _widest(*numbers: Number) -> Number:
    return max(numbers, key=lambda number: (bool, int, float, complex).index(type(number)))
