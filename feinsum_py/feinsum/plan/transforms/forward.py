"""Forward mode: each statement gets a twin that computes its tangent."""

from dataclasses import replace

from feinsum.expr import Array
from feinsum.expr.program import Apply, Computation, Formula, Program, Reduce, Statement
from feinsum.expr.program.formulas import free_extents
from feinsum.plan.transforms.algebra import fitted, only_where, spread, summed, times, total, zero
from feinsum.plan.transforms.derivative import Derivative, Differentiation, Names
from feinsum.plan.transforms.rewriting import Mention
from feinsum.plan.transforms.rules import Edge


def jvp(expr: Computation, wrt: Names = None, outputs: Names = None) -> Program:
    """Return the program of the Jacobian-vector product of a program or an einsum.

    It takes the inputs of `expr` and a tangent `x_dot` for each input `x` in `wrt`, and gives
    `y_dot` for each `y` in `outputs`. Both default to all that are real or complex.
    """
    return forward_derivative(expr, wrt, outputs).program


def forward_derivative(expr: Computation, wrt: Names = None, outputs: Names = None) -> Derivative:
    return _Forward(expr, wrt, outputs).run()


class _Forward(Differentiation):
    def __init__(self, expr: Computation, wrt: Names, outputs: Names) -> None:
        super().__init__(expr, wrt, outputs, is_reverse=False)
        self._tangents = self.seeds | self.results

    def run(self) -> Derivative:
        for statement in self.draft.primal:
            if self.is_active(statement.result):
                self._differentiate(statement)
        return self.finish()

    def _differentiate(self, statement: Statement) -> None:
        value, into, tangent = statement.value, statement.into, self._of_array(statement.result)
        if not into:
            axes = dict(zip(statement.indices, tangent.shape, strict=True))
            self.draft.assign(tangent.name, statement.indices, spread(self._of(value), axes))
        elif self.is_active(value) or not self._gets_terms(into.array):
            self.draft.add(replace(into, array=tangent), self._of(value))

    def _gets_terms(self, accumulator: Array) -> bool:
        return any(s.result == accumulator and self.is_active(s.value) for s in self.draft.primal)

    def _of_array(self, array: Array) -> Array:
        if array not in self._tangents:
            self._tangents[array] = replace(array, name=self.draft.fresh(array.name + self.suffix))
        return self._tangents[array]

    def _of(self, formula: Formula) -> Formula:
        """Return the tangent of a formula, in its dtype. It may lack some of its indices."""
        if not self.is_active(formula):
            return zero(formula.dtype)
        if isinstance(formula, Mention):
            return replace(formula, array=self._of_array(formula.array))
        if isinstance(formula, Reduce):
            term, extents = self._of(formula.body), free_extents(formula.body)
            if formula.reduction != "sum":
                term = times(self.draft.share(formula), term)
            return fitted(summed(term, {i: extents[i] for i in formula.indices}), formula.dtype)
        assert isinstance(formula, Apply)
        if formula.function in ("where", "select"):
            which, *choices = formula.arguments
            return replace(formula, arguments=(self.draft.value(which), *map(self._of, choices)))
        places = (k for k, argument in enumerate(formula.arguments) if self.is_active(argument))
        return total([self._through(formula, place) for place in places], formula.dtype)

    def _through(self, formula: Apply, place: int) -> Formula:
        draft, tangent = self.draft, self._of(formula.arguments[place])
        if formula.function != "add":
            tangent = draft.shortened(f"part{self.suffix}", tangent)
        edge = Edge(formula, place, draft.value, is_reverse=False)
        return only_where(edge.conditions, edge.carry(tangent))
