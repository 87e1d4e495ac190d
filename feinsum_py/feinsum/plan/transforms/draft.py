"""The statements of a derivative while it is written, which begin with those of the program."""

from collections.abc import Iterable
from dataclasses import replace
from functools import reduce

import numpy as np

from feinsum.expr import Indices
from feinsum.expr.dtypes import working_dtype
from feinsum.expr.program import Access, Apply, Formula, Gather, Program, Reduce, Statement
from feinsum.expr.program.formulas import (
    axis_order,
    free_extents,
    map_children,
    nodes,
    unused_name,
)
from feinsum.expr.program.functions import converted
from feinsum.plan.transforms.algebra import call

_LARGE = 24
"""In nodes. A compiler finds the repetitions of a smaller formula."""
_HUGE = 200


class DerivativeDraft:
    def __init__(self, program: Program, taken: Iterable[str]) -> None:
        self._taken = set(taken)
        self._known: dict[Formula, Formula] = {}
        self.statements: list[Statement] = []
        for statement in program.statements:
            self._restate(statement)
        self.primal = tuple(self.statements)
        """These compute what the program does. A reduction in them is a statement's whole value."""

    def fresh(self, stem: str) -> str:
        self._taken.add(name := unused_name(stem, self._taken))
        return name

    def assign(self, name: str, indices: Indices, value: Formula) -> Access:
        self.statements.append(statement := Statement.defining(name, indices, value))
        return statement.access

    def add(self, into: Gather, value: Formula) -> None:
        name, indices = self.fresh(f"{into.array.name}+"), axis_order(into)
        self.statements.append(
            Statement.defining(name, indices, converted(value, into.dtype), into)
        )

    def name(self, stem: str, value: Formula, order: Indices = ()) -> Access:
        """Give a value a statement. Its axes follow `order`, if that has them all."""
        free = free_extents(value)
        indices = tuple(i for i in order if i in free) if free.keys() <= {*order} else None
        return self.assign(self.fresh(stem), indices or axis_order(value), value)

    def shortened(self, stem: str, value: Formula, large: int = _LARGE) -> Formula:
        """Name a large value, unless it has more entries than any array that it is made from."""
        every, indices = list(nodes(value)), free_extents(value).keys()
        reads = (free_extents(node).keys() for node in every if isinstance(node, Access | Gather))
        if len(every) > _HUGE or (len(every) > large and indices in reads):
            return self._unrounded(stem, value)
        return value

    def value(self, part: Formula) -> Formula:
        """Spell a part of the primal briefly, so that derivatives grow in step with programs."""
        if not isinstance(part, Apply | Reduce):
            return part
        if part not in self._known:
            self._known[part] = self.shortened("part", map_children(part, self.value))
        return self._known[part]

    def share(self, extreme: Reduce) -> Formula:
        """Return each term's weight in a `max` or a `min`. Ties have equal shares."""
        result, dtype = self.value(extreme), working_dtype(extreme.dtype)
        assert isinstance(result, Access)
        wins = call("equal", extreme.body, result)
        count = Reduce("sum", extreme.indices, converted(wins, np.dtype(np.int64)))
        ties = self.name(f"{result.array.name}_ties", count, result.indices)
        return call("divide", converted(wins, dtype), converted(ties, dtype))

    def _restate(self, statement: Statement) -> None:
        value = self._restated(statement.value, statement)
        self.statements.append(replace(statement, value=value))
        if not statement.into:
            self._known.setdefault(value, statement.access)

    def _restated(self, formula: Formula, owner: Statement) -> Formula:
        """Name the reductions within a formula, and give `maximum` two arguments at a time."""
        if isinstance(formula, Reduce):
            return self._reduction(formula, owner)
        formula = map_children(formula, lambda child: self._restated(child, owner))
        match formula:
            case Apply("maximum" | "minimum" as function, arguments, dtype):
                return reduce(lambda left, right: Apply(function, (left, right), dtype), arguments)
        return formula

    def _reduction(self, formula: Reduce, owner: Statement) -> Formula:
        stem, is_whole = f"{owner.result.name}_part", formula is owner.value
        body, indices = formula.body, formula.indices
        while isinstance(body, Reduce) and body.reduction == formula.reduction:
            indices += body.indices
            body = body.body
        body = self._restated(body, owner)
        if formula.reduction == "sum":
            total = Reduce("sum", indices, body)
            named = total if is_whole else self._unrounded(stem, total, owner.indices)
            return converted(named, formula.dtype)
        extreme = Reduce(formula.reduction, indices, self._repeatable(stem, body))
        if is_whole and extreme.dtype == formula.dtype and not owner.into:
            return extreme
        self._known[extreme] = self.name(stem, extreme, owner.indices)
        return converted(self._known[extreme], formula.dtype)

    def _repeatable(self, stem: str, term: Formula) -> Formula:
        """Return the term of an extreme with one rounding at most, so that it can be found again.

        A longer formula may give other bits in another kernel.
        """

        def entry(part: Formula) -> Formula:
            return self._unrounded(stem, part) if isinstance(part, Apply) else part

        match term:
            case Apply("add" | "multiply" as function, (left, right), dtype):
                return Apply(function, (entry(left), entry(right)), working_dtype(dtype))
        return entry(term)

    def _unrounded(self, stem: str, value: Formula, order: Indices = ()) -> Formula:
        """Name a value that had no name, and so was not rounded to 16 bits."""
        return self.name(stem, converted(value, working_dtype(value.dtype)), order)
