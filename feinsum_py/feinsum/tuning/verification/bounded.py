"""Values with a bound on what rounding may have done to them, to first order."""

import math
from collections.abc import Callable, Sequence
from functools import reduce
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from feinsum.expr import Dtype
from feinsum.expr.dtypes import float_info, is_inexact
from feinsum.expr.program import Apply
from feinsum.expr.program.formulas import COMMUTATIVE, COMPARISONS, REAL_VALUED
from feinsum.plan import arithmetic_dtype

_EPSILONS_OF_A_FUNCTION = 8
_EPSILONS_OF_A_SUM = 8
_PROBE = 1e-6
"""The relative step by which a function's slope is found."""


class Bounded(NamedTuple):
    value: NDArray[Any]
    """In double precision if it is inexact, else in its own dtype."""
    error: NDArray[Any]
    """For a bool, positive where it could have come out either way."""

    @classmethod
    def exactly(cls, value: Any, dtype: Dtype) -> "Bounded":
        return cls(np.asarray(value, dtype).astype(_held_as(dtype)), np.zeros(()))

    @property
    def size(self) -> NDArray[Any]:
        return np.asarray(abs(self.value.astype(np.result_type(self.value, np.float64))))

    def converted(self, dtype: Dtype) -> "Bounded":
        return Bounded(self.value.astype(_held_as(dtype)), self.error)

    def rounded(self, dtype: Dtype, magnitude: NDArray[Any]) -> "Bounded":
        """After roundings that add up to one of a number as large as `magnitude`."""
        if not is_inexact(dtype):
            return self
        stored, computed = float_info(dtype), float_info(arithmetic_dtype(dtype))
        error = float(computed.eps) * magnitude + float(stored.eps) * self.size
        may_overflow = self.size + self.error + error > float(stored.max)
        return Bounded(
            self.value, np.where(may_overflow, np.inf, self.error + error + float(stored.tiny))
        )


def _held_as(dtype: Dtype) -> Dtype:
    return np.dtype(complex if dtype.kind == "c" else float) if is_inexact(dtype) else dtype


def apply(node: Apply, arguments: Sequence[Bounded]) -> Bounded:
    function = node.function
    if function == "where":
        condition, a, b = arguments[0], *(one.converted(node.dtype) for one in arguments[1:])
        doubt = np.where(condition.error > 0, np.inf, 0)
        return Bounded(
            np.where(condition.value, a.value, b.value),
            np.where(condition.value, a.error, b.error) + doubt,
        )
    operands = [one.converted(node.operand_dtype) for one in arguments]
    values, errors = [one.value for one in operands], [one.error for one in operands]
    if function == "convert":
        return operands[0].rounded(node.dtype, np.zeros(()))
    evaluate = getattr(np, function)
    value = np.asarray(reduce(evaluate, values) if function in COMMUTATIVE else evaluate(*values))
    if function in COMPARISONS:
        margin = errors[0] + errors[1]
        return Bounded(
            value, np.asarray((margin > 0) & ~(abs(1.0 * values[0] - values[1]) > margin), float)
        )
    if function in ("maximum", "minimum"):
        return Bounded(value, reduce(np.maximum, errors))
    if function == "add":
        magnitude = len(operands) * reduce(np.add, (one.size for one in operands))
        return Bounded(value, reduce(np.add, errors)).rounded(node.dtype, magnitude)
    if function == "multiply":
        error = _product_error(operands, lambda factors: reduce(np.multiply, factors))
    elif function in (*REAL_VALUED, "conj", "negative"):
        error = errors[0]
    else:
        error = _sensitivity(evaluate, operands, value)
    result = Bounded(value, error)
    return result.rounded(node.dtype, (_EPSILONS_OF_A_FUNCTION + len(operands)) * result.size)


def contract(
    summed: Callable[[Sequence[NDArray[Any]]], NDArray[Any]],
    operands: Sequence[Bounded],
    terms: int,
    dtype: Dtype,
) -> Bounded:
    """A sum of `terms` products, which `summed` takes of any arrays like the operands."""
    operands = [one.converted(dtype) for one in operands]
    value = np.asarray(summed([one.value for one in operands]), _held_as(dtype))
    result = Bounded(value, _product_error(operands, summed))
    # Where terms do not cancel, the roundings of a plain sum add up like a random walk.
    magnitude = (_EPSILONS_OF_A_SUM + len(operands)) * summed([one.size for one in operands])
    return result.rounded(dtype, magnitude + math.sqrt(terms) * result.size)


def _product_error(
    operands: Sequence[Bounded], product: Callable[[Sequence[NDArray[Any]]], NDArray[Any]]
) -> NDArray[Any]:
    largest = [one.size + one.error for one in operands]
    shares = (
        product([*largest[:k], np.broadcast_to(one.error, largest[k].shape), *largest[k + 1 :]])
        for k, one in enumerate(operands)
        if one.error.any()
    )
    return np.asarray(reduce(np.add, shares, np.zeros(())))


def _sensitivity(
    function: Callable[..., NDArray[Any]], operands: Sequence[Bounded], value: NDArray[Any]
) -> NDArray[Any]:
    error: NDArray[Any] = np.zeros(())
    for k, operand in enumerate(operands):
        if operand.error.any():
            step = np.maximum(operand.error, _PROBE * operand.size)
            moved = [
                function(*(one.value + sign * step * (n == k) for n, one in enumerate(operands)))
                for sign in (1, -1)
            ]
            change = np.maximum(*(abs(one - value) for one in moved))
            error = error + np.where(operand.error > 0, change * operand.error / step, 0)
    return error
