"""Finding the rows of an einsum in one instruction."""

from collections.abc import Iterator, Mapping, Set
from dataclasses import dataclass
from typing import Any, NamedTuple

import loopy as lp
from pymbolic import primitives as p

from feinsum.bridge.boxes import Range, box_of
from feinsum.bridge.errors import refusal
from feinsum.bridge.expressions import (
    accesses_in,
    expanded,
    names_in,
    parts_of_type,
    replaced,
    with_pointwise_rules,
)
from feinsum.codegen.hosted import Scheduled
from feinsum.codegen.indexing import Expression
from feinsum.expr import ORDINARY, Semiring

Inames = tuple[str, ...]


class _Form(NamedTuple):
    reduction: str
    joint: Any
    """This kind of expression joins the factors."""


_SUM, _ANY = _Form("sum", p.Product), _Form("any", p.LogicalAnd)
_SEMIRINGS = {
    _SUM: ORDINARY,
    _ANY: ORDINARY,
    _Form("max", p.Product): Semiring("max", "multiply"),
    _Form("min", p.Product): Semiring("min", "multiply"),
    _Form("max", p.Sum): Semiring("max", "add"),
    _Form("min", p.Sum): Semiring("min", "add"),
}


@dataclass(frozen=True)
class Row:
    """A row is one reduction of a statement, or all of a statement that has none."""

    statement: Any
    source: Expression
    """This row computes this part of the statement's expression. The rest is its epilogue."""
    form: _Form
    factors: tuple[Expression, ...]
    kept: Inames
    """These inames are in the order in which they index the statement's target."""
    summed: Inames
    ranges: Mapping[str, Range]

    @property
    def semiring(self) -> Semiring:
        return _SEMIRINGS[self.form]

    def joined(self, factors: tuple[Expression, ...]) -> Expression:
        return self.form.joint(factors) if factors[1:] else factors[0]

    def with_factors(self, factors: tuple[Expression, ...]) -> Expression:
        """Return what `source` would be with other factors."""
        if not self.summed:
            return self.joined(factors)
        operation, is_shared = self.source.operation, self.source.allow_simultaneous
        return lp.Reduction(operation, self.summed, self.joined(factors), is_shared)

    def term(self, factor: Expression) -> Inames:
        """Return the subscripts of a factor. Its access with the most axes decides their order."""
        places = factor.parameters if isinstance(factor, p.Call) else ()
        places = factor.index_tuple if isinstance(factor, p.Subscript) else places
        if places and all(isinstance(x, p.Variable) and x.name in self.ranges for x in places):
            return tuple(place.name for place in places)
        parts = [access.at for access in accesses_in(factor)]
        parts += [call.parameters for call in parts_of_type(factor, p.Call)]
        terms = [[name for name in names_in(part) if name in self.ranges] for part in parts]
        widest = max(terms, key=len, default=[])
        return tuple(dict.fromkeys([*widest, *filter(self.ranges.__contains__, names_in(factor))]))


def as_statement(kernel: Any, instruction: Any) -> Any:
    """Return an assignment with all of its loops in plain sight, or raise MatchError."""
    if instruction.tags_of_type(Scheduled):
        raise refusal(instruction, "belongs to a schedule already: leave it out with insn_match")
    if not isinstance(instruction, lp.Assignment):
        raise refusal(instruction, "is not an assignment")
    if instruction.predicates:
        conditions = " and ".join(sorted(map(str, instruction.predicates)))
        raise refusal(instruction, f"has a predicate: {conditions}")
    if instruction.atomicity:
        raise refusal(instruction, "is atomic")
    if instruction.groups or instruction.conflicts_with_groups:
        raise refusal(instruction, "is ordered by instruction groups")
    if not isinstance(instruction.assignee, p.Variable | p.Subscript):
        raise refusal(instruction, f"writes to {instruction.assignee}, not to an array's entry")
    return instruction.copy(
        assignee=expanded(kernel, instruction.assignee),
        expression=with_pointwise_rules(kernel, instruction.expression),
    )


def rows_of(kernel: Any, statement: Any) -> Iterator[Row]:
    within = statement.within_inames
    kept = tuple(n for n in dict.fromkeys([*names_in(statement.assignee), *within]) if n in within)
    for source in _reductions(statement) or [statement.expression]:
        form = _form_of(statement, source)
        factoriser = _Factoriser(form, kernel.all_inames())
        factors, summed = tuple(factoriser.factors(source, is_whole=True)), factoriser.summed
        if parts_of_type(factors, lp.Reduction) or len({*kept, *summed}) < len([*kept, *summed]):
            raise refusal(statement, "has a reduction within a reduction that cannot join it")
        ranges = box_of(kernel, statement, [*kept, *summed])
        used = kernel.all_inames().intersection(names_in(factors))
        for iname in sorted(used.symmetric_difference(ranges)):
            place = "is outside the loop over" if iname in used else "has no operand that uses"
            raise refusal(statement, f"{place} {iname!r}")
        yield Row(statement, source, form, factors, kept, tuple(summed), ranges)


def _reductions(statement: Any) -> list[Expression]:
    reductions = outermost_reductions(statement.expression)
    if len(certain_reductions(statement.expression)) < len(reductions):
        raise refusal(statement, "has a reduction under a condition")
    return reductions


def certain_reductions(expression: Expression) -> list[Expression]:
    """Return the outermost reductions but those in a branch, which run only where it is taken."""
    reductions = outermost_reductions(expression)
    certain = replaced(expression, _marks(reductions))
    while choices := parts_of_type(certain, p.If):
        certain = replaced(certain, {choice: choice.condition for choice in choices})
    return _marked(certain, reductions)


def outermost_reductions(expression: Expression) -> list[Expression]:
    every = parts_of_type(expression, lp.Reduction)
    return _marked(replaced(expression, _marks(every)), every)


def _marks(parts: list[Expression]) -> dict[Expression, Expression]:
    return {one: p.Variable(f"#{n}") for n, one in enumerate(parts)}


def _marked(expression: Expression, parts: list[Expression]) -> list[Expression]:
    return [parts[int(name[1:])] for name in names_in(expression) if name.startswith("#")]


def _form_of(statement: Any, source: Expression) -> _Form:
    if not isinstance(source, lp.Reduction):
        return _ANY if isinstance(source, p.LogicalAnd) else _SUM
    name, body = str(source.operation), source.expr
    while isinstance(body, lp.Reduction):
        body = body.expr
    forms = [form for form in _SEMIRINGS if form.reduction == name]
    if not forms:
        raise refusal(statement, f"reduces by {name}, and only sum, max and min make einsums")
    return next((form for form in forms if isinstance(body, form.joint)), forms[0])


class _Factoriser:
    """A factoriser takes a reduction apart, and notes the inames of those that it passes."""

    def __init__(self, form: _Form, inames: Set[str]) -> None:
        self._form = form
        self._inames = inames
        self.summed: list[str] = []

    def factors(self, expression: Expression, is_whole: bool = False) -> list[Expression]:
        """Only a sum lets the factors around it be drawn in."""
        form = self._form
        if isinstance(expression, form.joint):
            return [factor for child in expression.children for factor in self.factors(child)]
        is_like = (
            isinstance(expression, lp.Reduction) and str(expression.operation) == form.reduction
        )
        if is_like and (is_whole or form == _SUM):
            self.summed += expression.inames
            return self.factors(expression.expr, is_whole)
        if isinstance(expression, p.Quotient) and form == _SUM:
            return self._divided(self.factors(expression.numerator), expression.denominator)
        return [expression]

    def _divided(self, factors: list[Expression], divisor: Expression) -> list[Expression]:
        """The last factor that has all of the divisor's inames takes it."""
        needed = self._inames & set(names_in(divisor))
        for k in reversed(range(len(factors))):
            if needed <= set(names_in(factors[k])):
                return [*factors[:k], p.Quotient(factors[k], divisor), *factors[k + 1 :]]
        return [*factors, p.Quotient(1, divisor)]
