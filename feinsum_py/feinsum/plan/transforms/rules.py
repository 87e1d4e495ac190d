"""The derivative of each pointwise function, in one table that serves both modes.

A rule multiplies a perturbation `t` by a partial derivative. Reverse mode takes the conjugate of
that, which is PyTorch's convention, and both modes keep the real part where a real value is due.
"""

import math
from collections.abc import Callable, Mapping
from typing import NamedTuple

from feinsum.expr.dtypes import is_inexact
from feinsum.expr.program import Apply, Constant, Formula
from feinsum.expr.program.functions import converted
from feinsum.plan.transforms.algebra import call, conjugate, negated, times, untrue


class Edge(NamedTuple):
    """An edge joins a formula and its argument at `place`."""

    formula: Apply
    place: int
    value: Callable[[Formula], Formula]
    """This spells a part of the formula briefly."""
    is_reverse: bool

    def carry(self, t: Formula) -> Formula:
        """Apply the chain rule to a tangent of the argument, or to a cotangent of the formula."""
        return _RULES[self.formula.function](self, t)

    @property
    def conditions(self) -> tuple[Formula, ...]:
        """Tell where the argument counts. Elsewhere its derivative, perhaps NaN, is left out."""
        match self.formula.function:
            case "where":
                condition = self.value(self.formula.arguments[0])
                return (condition if self.place == 1 else untrue(condition),)
            case "maximum":
                return (untrue(call("less", self.x, self.other)),)
            case "minimum":
                return (untrue(call("less", self.other, self.x)),)
        return ()

    @property
    def x(self) -> Formula:
        return self._argument(self.place)

    @property
    def other(self) -> Formula:
        return self._argument(1 - self.place)

    @property
    def y(self) -> Formula:
        return self.value(self.formula)

    def times(self, t: Formula, *factors: Formula) -> Formula:
        return times(t, *(map(conjugate, factors) if self.is_reverse else factors))

    def over(self, t: Formula, divisor: Formula) -> Formula:
        return call("divide", t, conjugate(divisor) if self.is_reverse else divisor)

    def _argument(self, place: int) -> Formula:
        return converted(self.value(self.formula.arguments[place]), self.formula.operand_dtype)


def is_locally_constant(formula: Formula) -> bool:
    """Tell whether its derivative is zero whatever those of its arguments are."""
    match formula:
        case Apply("floor") | Apply("power", (_, Constant(0))):
            return True
        case Apply("sign" | "imag", (argument,)):
            return argument.dtype.kind != "c"
    return not is_inexact(formula.dtype)


def _multiply(e: Edge, t: Formula) -> Formula:
    return e.times(t, *(e.value(one) for k, one in enumerate(e.formula.arguments) if k != e.place))


def _divide(e: Edge, t: Formula) -> Formula:
    return negated(e.over(e.times(t, e.y), e.x)) if e.place else e.over(t, e.other)


def _power(e: Edge, t: Formula) -> Formula:
    """A base or an exponent of zero gives zero, where the plain formulas give NaN."""
    if e.place:
        return e.times(t, e.y, call("log", call("where", call("equal", e.other, 0), 1, e.other)))
    if isinstance(n := e.other, Constant):
        return e.times(t, n, e.x if n.value == 2 else call("power", e.x, n.value - 1))
    lowered = call("where", call("equal", n, 0), 1, call("subtract", n, 1))
    return e.times(t, n, call("power", e.x, lowered))


def _complex_sign(e: Edge, t: Formula) -> Formula:
    """Only the part of `t` at right angles to the argument turns it."""
    turn = times(1j, e.y, call("imag", times(t, conjugate(e.y))))
    return call("where", call("equal", e.x, 0), 0, call("divide", turn, call("abs", e.x)))


def _atan2(e: Edge, t: Formula) -> Formula:
    """The arguments are scaled so that their squares stay in range. The origin gives zero."""
    scale = call("maximum", call("abs", e.x), call("abs", e.other))
    x, other = e.over(e.x, scale), e.over(e.other, scale)
    slope = e.over(e.over(other, call("add", times(x, x), times(other, other))), scale)
    slope = times(t, call("where", call("equal", scale, 0), 0, slope))
    return negated(slope) if e.place else slope


def _half_of_a_tie(e: Edge, t: Formula) -> Formula:
    return times(t, converted(call("where", call("equal", e.x, e.other), 0.5, 1), e.formula.dtype))


_RULES: Mapping[str, Callable[[Edge, Formula], Formula]] = {
    **dict.fromkeys(("add", "where", "convert", "cast", "real"), lambda e, t: t),
    "negative": lambda e, t: negated(t),
    "multiply": _multiply,
    "divide": _divide,
    "power": _power,
    "exp": lambda e, t: e.times(t, e.y),
    "log": lambda e, t: e.over(t, e.x),
    "sin": lambda e, t: e.times(t, call("cos", e.x)),
    "cos": lambda e, t: negated(e.times(t, call("sin", e.x))),
    "tanh": lambda e, t: e.times(t, call("subtract", 1, times(e.y, e.y))),
    "sqrt": lambda e, t: e.over(t, times(2, e.y)),
    "erf": lambda e, t: times(2 / math.sqrt(math.pi), t, call("exp", negated(times(e.x, e.x)))),
    "atan2": _atan2,
    "conj": lambda e, t: conjugate(t),
    "imag": lambda e, t: times(1j, t) if e.is_reverse else call("imag", t),
    "abs": lambda e, t: e.times(t, conjugate(call("sign", e.x))),
    "sign": _complex_sign,
    "maximum": _half_of_a_tie,
    "minimum": _half_of_a_tie,
}
