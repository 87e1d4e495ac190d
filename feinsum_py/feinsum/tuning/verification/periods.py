"""Along which axes a program's arrays repeat with the random data."""

from feinsum.expr import Array
from feinsum.expr.program import Access, Formula, Gather, Index, Program, Statement
from feinsum.expr.program.formulas import children
from feinsum.tuning.verification.index_data import IndexData

NEVER = 2**62
"""This is the period of what does not repeat."""


class Periods:
    """Everything repeats but for what depends on an index's value, an index array or a `+=`."""

    def __init__(self, program: Program, indices: IndexData, period: int) -> None:
        self._period = period
        self._axes = {one: [NEVER] * len(one.shape) for one in program.accumulators}
        for name, array in program.arrays.items():
            if name in indices.arrays:
                held = indices.arrays[name].shape
                self._axes[array] = [NEVER if length > period else period for length in held]
        self._irregular: dict[Array, set[str]] = {}
        for statement in program.statements:
            scattered = statement.indices if statement.into else ()
            self._irregular[statement.target] = {*scattered, *self._find(statement.value)}
            self._axes[statement.target] = [self.of(statement, i) for i in statement.indices]

    def along(self, array: Array) -> list[int]:
        return self._axes.get(array, [self._period] * len(array.shape))

    def of(self, statement: Statement, index: str) -> int:
        return NEVER if index in self._irregular[statement.target] else self._period

    def _find(self, formula: Formula) -> set[str]:
        """Return the indices along which a formula does not repeat."""
        if isinstance(formula, Index):
            return {formula.name}
        if isinstance(formula, Access):
            axes = zip(formula.subscripts, self.along(formula.array), strict=True)
            return {index for index, period in axes if isinstance(index, str) and period == NEVER}
        parts = children(formula)
        if isinstance(formula, Gather):
            picked = zip(parts, self.along(formula.array), strict=True)
            parts = tuple(x for x, period in picked if period == NEVER or not isinstance(x, Index))
        return set().union(*map(self._find, parts))
