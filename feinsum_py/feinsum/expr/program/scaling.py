"""Where the scales in a sum of products are applied, so that no value leaves its range.

A scale is a divisor, or a factor without indices. An einsum has no place for one, so it becomes
part of an operand, or is applied to the total.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from feinsum.expr.dtypes import Dtype, float_info, is_inexact, working_dtype
from feinsum.expr.program.formulas import (
    Access,
    Apply,
    Constant,
    Formula,
    Gather,
    Reduce,
    free_extents,
    nodes,
    nominal_reads,
)
from feinsum.expr.program.functions import FormulaOrNumber, apply, converted, typed

_LARGEST_MOVED_CONSTANT = 1024
_MOST_ORDERED_FACTORS = 8
"""Each ordered factor adds a level to a formula."""
_HEADROOM = 2.0**24
"""A sum of so many terms stays in range if each of them, once scaled, is."""


class Factor(NamedTuple):
    value: Formula
    function: str = "multiply"
    """`function` says how it joins the product of those before it: "multiply" or "divide"."""

    @property
    def indices(self) -> frozenset[str]:
        return frozenset(free_extents(self.value))

    @property
    def is_scale(self) -> bool:
        return self.function == "divide" or not self.indices

    def inverted(self, dtype: Dtype) -> Formula:
        """Return it as a multiplier."""
        if self.function == "multiply":
            return self.value
        return Apply("divide", (typed(1, dtype), self.value), dtype)


class Summands(NamedTuple):
    """Summands are a sum as the operands of an einsum, and the factors of its total in turn."""

    operands: list[Formula]
    outside: list[Factor]
    may_reorder: bool = False
    """If true, the factors outside may be taken in any order, and by their reciprocals."""


class SumSplitter:
    """A splitter takes a sum's body apart. `look_back` gives the product that a name stands for."""

    def __init__(self, total: Reduce, look_back: Callable[[Access], Formula | None]) -> None:
        self._total = total
        self._dtype = total.dtype
        self._look_back = look_back

    def split(self) -> Summands:
        body = self._total.body
        factors = self.factors(body)
        operands = [one for one in factors if not one.is_scale]
        scales = [one for one in factors if one.is_scale]
        is_streamed = _has_spanning_factor(factors)
        is_weighted = any(one.indices.isdisjoint(self._total.indices) for one in operands)
        if not is_inexact(self._dtype) or (
            self._may_move(scales, operands) and not (is_streamed and is_weighted)
        ):
            return Summands([one.value for one in operands], scales, may_reorder=True)
        # Without reuse there is nothing for an einsum to save, so terms are computed as written.
        return (not is_streamed and self._keeping_reuse()) or Summands([_in_order(body)], [])

    def factors(
        self, formula: Formula, keeps_scaled: bool = False, looks_back: bool = True
    ) -> list[Factor]:
        """Return them in the order written. `keeps_scaled` leaves each scaled operand whole."""
        dtype = self._dtype
        if isinstance(formula, Access) and looks_back and (product := self._look_back(formula)):
            return self.factors(product, keeps_scaled, looks_back=False)
        if not isinstance(formula, Apply) or not (
            formula.dtype == dtype or is_inexact(formula.dtype)  # narrow integers wrap
        ):
            return [Factor(formula)]
        parts = (self.factors(one, keeps_scaled, looks_back) for one in formula.arguments)
        if formula.function == "negative" and dtype.kind != "u":
            return [Factor(typed(-1, dtype)), *next(parts)]
        if formula.function == "multiply":
            found = [factor for part in parts for factor in part]
        elif formula.function == "divide" and is_uneven(formula):
            found = [*next(parts), Factor(formula.arguments[1], "divide")]
        else:
            return [Factor(formula)]
        return self._with_scaled_operand(found) if keeps_scaled else found

    def _may_move(self, scales: Sequence[Factor], operands: Sequence[Factor]) -> bool:
        """Tell whether taking the scales out of the sum is harmless, whatever the data."""
        is_ample = _have_ample_range(operands, self._dtype)
        if not all(isinstance(one.value, Constant) for one in scales):
            return is_ample and len(scales) == 1 and scales[0].function == "multiply"
        sizes = [_size(one) for one in scales]
        least, most = 1.0, float(_LARGEST_MOVED_CONSTANT)
        if is_ample:
            least, most = 2.0**-32, 2.0**32
        elif len(operands) == 1:  # no product can underflow for want of them
            most = float(float_info(self._dtype).max)
        elif len(operands) > 2:  # the order of contraction changes the range by more than this
            least = 0.5
        return all(least <= size <= most for size in (*sizes, math.prod(sizes)))

    def _with_scaled_operand(self, factors: list[Factor]) -> list[Factor]:
        """Join the first factors, scales included, for as long as that loses no reuse."""
        first = next((k for k, one in enumerate(factors) if one.indices), len(factors))
        for end in range(min(len(factors), _MOST_ORDERED_FACTORS), first, -1):
            head = factors[:end]
            ends_well = head[-1].is_scale or (end == first + 1 and first > 0)
            if ends_well and _has_spanning_factor(head):
                return [Factor(scaled(head[0].value, head[1:], self._dtype)), *factors[end:]]
        return factors

    def _keeping_reuse(self) -> Summands | None:
        """Share the scales between an operand and the total, if each has an operand that suits."""
        factors = self.factors(self._total.body, keeps_scaled=True)
        operands = [one.value for one in factors if not one.is_scale]
        if len(factors) - len(operands) > _MOST_ORDERED_FACTORS:
            return None
        outside = []
        for scale in (one for one in factors if one.is_scale):
            if not scale.indices.isdisjoint(self._total.indices):
                return None
            inside, rest = self._shares(scale)
            outside += rest
            if inside:
                hosts = [one for one in operands if inside.indices <= free_extents(one).keys()]
                if not hosts:
                    return None
                host = min(hosts, key=_entries)
                operands[operands.index(host)] = scaled(host, [inside], self._dtype)
        return Summands(operands, outside)

    def _shares(self, scale: Factor) -> tuple[Factor | None, list[Factor]]:
        """Split a scale into as much shrinking as the sum may need, and the rest.

        All of it in an operand could take that out of range; none of it, the sum.
        """
        dtype = self._dtype
        least, most = (1.0, _HEADROOM) if scale.function == "divide" else (1 / _HEADROOM, 1.0)
        value = scale.value
        whole: FormulaOrNumber = (
            value.value if isinstance(value, Constant) else converted(value, dtype)
        )
        share = apply("minimum", apply("maximum", apply("abs", whole), least), most)
        rest = apply("divide", whole, share)
        inside, outside = (Factor(typed(one, dtype), scale.function) for one in (share, rest))
        return None if share == 1 else inside, [] if rest == 1 else [outside]


def scaled(value: Formula, factors: Sequence[Factor], dtype: Dtype) -> Formula:
    """Return `value` with the factors applied in turn."""
    for factor in factors:
        value = Apply(factor.function, (value, factor.value), dtype)
    return value


def _in_order(formula: Formula) -> Formula:
    """Nest its products as they are written, since the factors of one have no order."""
    if not isinstance(formula, Apply):
        return formula
    first, *others = arguments = tuple(map(_in_order, formula.arguments))
    if formula.function == "multiply" and len(arguments) <= _MOST_ORDERED_FACTORS:
        return scaled(first, list(map(Factor, others)), formula.dtype)
    return replace(formula, arguments=arguments)


def is_uneven(formula: Apply) -> bool:
    """Tell whether its arguments differ in their indices."""
    return len({frozenset(free_extents(argument)) for argument in formula.arguments}) > 1


def _has_spanning_factor(factors: Sequence[Factor]) -> bool:
    """Tell whether one of them has all the indices, so that their product is no larger than it."""
    spans = [one.indices for one in factors]
    return frozenset[str]().union(*spans) in spans


def _size(scale: Factor) -> float:
    assert isinstance(scale.value, Constant)
    size = math.hypot(scale.value.value.real, scale.value.value.imag)
    return size if scale.function == "multiply" else 1 / size if size else math.inf


def _have_ample_range(operands: Sequence[Factor], dtype: Dtype) -> bool:
    """Tell whether they are arrays so narrow that no sum of their products can overflow."""
    bits = sum(
        _largest_exponent(one.value.dtype) if isinstance(one.value, Access) else math.inf
        for one in operands
    )
    return bits + 64 <= _largest_exponent(working_dtype(dtype))


def _largest_exponent(dtype: Dtype) -> int:
    return int(float_info(dtype).maxexp) if is_inexact(dtype) else 8 * dtype.itemsize


def _entries(operand: Formula) -> int:
    reads = (node for node in nodes(operand) if isinstance(node, Access | Gather))
    return max(map(nominal_reads, reads), default=0)
