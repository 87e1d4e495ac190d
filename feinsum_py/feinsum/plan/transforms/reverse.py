"""Reverse mode: cotangents flow from each statement, last first, to the entries that it reads.

Nothing is saved from a forward pass. What the rules need of it is computed again, and `Program.of`
drops the rest, so the fusion planner sees one chain.
"""

from collections import defaultdict
from dataclasses import replace

from feinsum.expr import Array, Extent
from feinsum.expr.dtypes import working_dtype
from feinsum.expr.program import (
    Access,
    Apply,
    Computation,
    Formula,
    Gather,
    Index,
    Program,
    Reduce,
    Scalar,
    Statement,
)
from feinsum.expr.program.formulas import axis_order, free_extents, substitute
from feinsum.expr.program.scope import entry_of
from feinsum.plan.transforms.algebra import call, fitted, spread, summed, times
from feinsum.plan.transforms.derivative import Derivative, Differentiation, Names, plain_indices
from feinsum.plan.transforms.guards import (
    Guard,
    Guards,
    entry_guards,
    guarded,
    past_function,
    shared_guards,
)
from feinsum.plan.transforms.rewriting import Mention
from feinsum.plan.transforms.rules import Edge
from feinsum.plan.transforms.totals import CotangentTerm, dense_total, scattered_totals


def vjp(expr: Computation, wrt: Names = None, outputs: Names = None) -> Program:
    """Return the program of the vector-Jacobian product of a program or an einsum.

    It takes the inputs of `expr` and a cotangent `y_bar` for each `y` in `outputs`, and gives
    `x_bar` for each input `x` in `wrt`. Both default to all that are real or complex.
    """
    return reverse_derivative(expr, wrt, outputs).program


def reverse_derivative(expr: Computation, wrt: Names = None, outputs: Names = None) -> Derivative:
    return _Reverse(expr, wrt, outputs).run()


class _Reverse(Differentiation):
    def __init__(self, expr: Computation, wrt: Names, outputs: Names) -> None:
        super().__init__(expr, wrt, outputs, is_reverse=True)
        self._terms: dict[Array, list[CotangentTerm]] = defaultdict(list)
        self._cotangents: dict[Array, Statement] = {}
        self._stem = ""

    def run(self) -> Derivative:
        definitions = {statement.target: statement for statement in self.draft.primal}
        for array, seed in self.seeds.items():
            indices = definitions[array].indices if array in definitions else plain_indices(array)
            given = Access(seed, indices) if indices else Scalar(seed)
            self._terms[array].append(CotangentTerm(Access(array, indices), given))
        for statement in reversed(self.draft.primal):
            if self._terms[statement.result] and self.is_active(statement.value):
                self._differentiate(statement)
        for array in self.results:
            if self._terms[array]:
                self._cotangent(array)
        return self.finish()

    def _differentiate(self, statement: Statement) -> None:
        cotangent, into = self._cotangent(statement.result), statement.into
        self._stem = f"{statement.result.name}_part{self.suffix}"
        reads = [(term.entry, term.guards) for term in self._terms[statement.result]]
        guards = entry_guards(into) if into else shared_guards(reads, statement.indices)
        if into is None:
            seed = cotangent.at(statement.indices)
        elif isinstance(entry := entry_of(into.array, into.positions), Access):
            seed = cotangent.at(entry.subscripts)
        else:
            seed = Gather(self._in_memory(cotangent), into.positions)
        scope = dict(zip(statement.indices, statement.target.shape, strict=True))
        self._pull(statement.value, seed, scope, guards)

    def _cotangent(self, array: Array) -> Statement:
        """Add up an array's terms, once all have come. Return its entries as a brief formula."""
        if array in self._cotangents:
            return self._cotangents[array]
        draft, terms, result = self.draft, self._terms[array], self.results.get(array)
        direct = [term for term in terms if not isinstance(term.entry, Gather)]
        axes, value = dense_total(array, direct)
        if len(direct) < len(terms):
            value = self._scattered(array, axes, value if direct else None)
        is_due = result and not (isinstance(value, Access) and value.array == result)
        if is_due or not _is_brief(value):
            name = result.name if result else draft.fresh(array.name + self.suffix)
            value = draft.assign(name, tuple(axes), spread(fitted(value, array.dtype), axes))
        self._cotangents[array] = Statement(array, tuple(axes), value)
        return self._cotangents[array]

    def _scattered(self, array: Array, axes: dict[str, Extent], direct: Formula | None) -> Access:
        """Add up the cotangent of an array that is gathered from, which takes 32 bits or more."""
        dtype, total = working_dtype(array.dtype), self.results.get(array)
        if total is None or total.dtype != dtype:
            total = Array(self.draft.fresh(array.name + self.suffix), array.shape, dtype)
        if direct:
            self.draft.add(Gather(total, tuple(map(Index, axes, array.shape))), direct)
        for into, value in scattered_totals(self._terms[array], dtype):
            self.draft.add(replace(into, array=total), value)
        return Access(total, tuple(axes))

    def _in_memory(self, cotangent: Statement) -> Array:
        value, array = cotangent.value, cotangent.target
        if isinstance(value, Access) and value.subscripts == cotangent.indices:
            return value.array
        axes = dict(zip(cotangent.indices, array.shape, strict=True))
        name = self.draft.fresh(array.name + self.suffix)
        return self.draft.assign(name, cotangent.indices, spread(value, axes)).array

    def _pull(
        self, formula: Formula, seed: Formula, scope: dict[str, Extent], guards: Guards
    ) -> None:
        """Pass on `seed`, the formula's cotangent at the points of `scope` that `guards` allow.

        It is summed over the indices that the formula lacks at once, which makes that an einsum.
        """
        if not self.is_active(formula):
            return
        own = free_extents(formula)
        if lacking := {index: n for index, n in scope.items() if index not in own}:
            now = [one for one in guards if not free_extents(one.condition).keys() <= own.keys()]
            guards = tuple(one for one in guards if one not in now)
            seed = summed(guarded(now, seed), lacking)
        if isinstance(formula, Mention):
            implied = {one.condition for one in entry_guards(formula)}
            seed = guarded((one for one in guards if one.condition not in implied), seed)
            self._terms[formula.array].append(CotangentTerm(formula, seed, guards))
            return
        seed = seed if formula.dtype.kind == "c" else call("real", seed)
        if isinstance(formula, Reduce):
            self._pull_reduction(formula, guarded(guards, seed), guards)
            return
        assert isinstance(formula, Apply)
        if lacking and not _is_brief(seed):
            seed = self.draft.name(self._stem, seed, axis_order(formula))
        if formula.function == "add" and sum(map(self.is_active, formula.arguments)) > 1:
            seed = seed if _is_brief(seed) else self.draft.shortened(self._stem, seed, large=0)
        self._pull_function(formula, self.draft.shortened(self._stem, seed), guards)

    def _pull_reduction(self, formula: Reduce, seed: Formula, guards: Guards) -> None:
        """A branch's guard ends here, so that the product before a ReLU stays an einsum."""
        if not (_is_brief(seed) and seed.dtype == formula.dtype):
            seed = self.draft.name(self._stem, fitted(seed, formula.dtype))
        if is_extreme := formula.reduction != "sum":
            seed = times(seed, self.draft.share(formula))
        kept = tuple(one._replace(is_due=is_extreme) for one in guards if one.is_of_entry)
        self._pull(formula.body, seed, free_extents(formula.body), kept)

    def _pull_function(self, formula: Apply, seed: Formula, guards: Guards) -> None:
        scope = free_extents(formula)
        for place, argument in enumerate(formula.arguments):
            if not self.is_active(argument):
                continue
            if formula.function == "select":
                which = formula.arguments[0]
                assert isinstance(which, Index)
                at = {which.name: place - 1}
                rest = {index: extent for index, extent in scope.items() if index not in at}
                fixed = tuple(g._replace(condition=substitute(g.condition, at)) for g in guards)
                self._pull(substitute(argument, at), substitute(seed, at), rest, fixed)
                continue
            edge = Edge(formula, place, self.draft.value, is_reverse=True)
            inner = (*past_function(guards, formula, place), *map(Guard, edge.conditions))
            self._pull(argument, edge.carry(seed), scope, inner)


def _is_brief(value: Formula) -> bool:
    """Tell whether it is no more work than reading an array, so that it needs no statement."""
    match value:
        case Apply("negative", (inner,)):
            return _is_brief(inner)
    return isinstance(value, Access | Scalar)
