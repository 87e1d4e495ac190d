"""The normal form of a program, which lays its einsums bare.

Each statement is then either pointwise, or one reduction of a product (or a sum) of whole arrays.
Whatever else stood in or around a reduction has become a statement of its own, a producer or an
epilogue, and equal work is named once. So gathers, indices and sizes are only ever in pointwise
statements.
"""

from dataclasses import replace
from functools import lru_cache
from itertools import count

from feinsum.expr.dtypes import Dtype, is_half, promote
from feinsum.expr.program.formulas import (
    COMMUTATIVE,
    Access,
    Apply,
    Constant,
    Formula,
    Gather,
    Reduce,
    Statement,
    accesses,
    axis_order,
    free_extents,
    map_children,
    nodes,
    substitute,
    used_indices,
)
from feinsum.expr.program.functions import combined, converted, parts_of
from feinsum.expr.program.precision import widen_intermediates
from feinsum.expr.program.scaling import SumSplitter, is_uneven, scaled
from feinsum.expr.program.values import Program
from feinsum.expr.values import Array, Indices

_MOST_ARRAYS = 120
"""One statement reads at most this many arrays. Every device takes 128 arguments."""


@lru_cache(maxsize=64)
def normal_form(program: Program) -> Program:
    return program if program.is_normal else _Normaliser(program).run()


class Namer:
    """A namer collects statements, and names each distinct intermediate once."""

    def __init__(self, program: Program) -> None:
        taken = {array.name for array in (*program.readers, *program.scalars, *program.results)}
        self.fresh = (name for number in count(1) if (name := f"_{number}") not in taken)
        self._known: dict[object, Array] = {}
        self.statements: list[Statement] = []

    def keep(self, statement: Statement) -> None:
        """Add a named statement. One that rounds to 16 bits cannot stand for an intermediate."""
        is_exact = isinstance(statement.value, Access | Gather)
        if (is_exact or not is_half(statement.target.dtype)) and not statement.into:
            self._known.setdefault(_meaning(statement.indices, statement.value), statement.target)
        self.statements.append(statement)

    def name(self, value: Formula, indices: Indices) -> Access:
        if (meaning := _meaning(indices, value)) not in self._known:
            self.statements.append(Statement.defining(next(self.fresh), indices, value))
            self._known[meaning] = self.statements[-1].target
        return Access(self._known[meaning], indices)


def _meaning(indices: Indices, value: Formula) -> Formula:
    """Return a key that is equal for values that differ only in the names of their indices."""
    used = dict.fromkeys((*indices, *used_indices(value)))
    return substitute(value, {index: f"#{number}" for number, index in enumerate(used)})


class _Normaliser:
    def __init__(self, program: Program) -> None:
        self._program = program
        self._namer = Namer(program)

    def run(self) -> Program:
        for statement in self._program.statements:
            value = self._exposed(statement.value)
            if not (isinstance(value, Reduce) and {*statement.indices} == {*free_extents(value)}):
                value = self._name_reductions(value, statement.indices)
            self._namer.keep(replace(statement, value=value))
        namer, is_named = self._namer, self._program.definitions.__contains__
        statements = list(widen_intermediates(namer.statements, is_named, namer.fresh))
        return Program.of(statements, self._program.written, is_normal=True)

    def _name_reductions(self, formula: Formula, order: Indices) -> Formula:
        """Name each reduction as an array, whose axes follow `order`."""
        if isinstance(formula, Reduce):
            return self._namer.name(formula, tuple(i for i in order if i in free_extents(formula)))
        formula = map_children(formula, lambda child: self._name_reductions(child, order))
        return self._with_few_arrays(formula, order) if isinstance(formula, Apply) else formula

    def _with_few_arrays(self, formula: Apply, order: Indices) -> Formula:
        """Name its parts if its many reductions have become more arrays than a kernel takes."""
        if len({access.array for access in accesses(formula)}) <= _MOST_ARRAYS:
            return formula
        parts, middle = formula.arguments, len(formula.arguments) // 2
        if formula.function in COMMUTATIVE:
            halves = parts[:middle], parts[middle:]
            parts = tuple(combined(formula.function, half, formula.dtype) for half in halves)

        def named(part: Formula) -> Formula:
            if not (isinstance(part, Apply) and accesses(part)):
                return part
            indices = tuple(index for index in order if index in free_extents(part))
            return self._namer.name(self._with_few_arrays(part, order), indices)

        return replace(formula, arguments=tuple(map(named, parts)))

    def _exposed(self, formula: Formula) -> Formula:
        """Return an equal formula whose reductions are all rows of einsums."""
        if not isinstance(formula, Reduce):
            return map_children(formula, self._exposed)
        body = formula.body
        if isinstance(body, Reduce) and body.reduction == formula.reduction:
            return self._exposed(Reduce(body.reduction, formula.indices + body.indices, body.body))
        return self._sum(formula) if formula.reduction == "sum" else self._extreme(formula)

    def _sum(self, reduce: Reduce) -> Formula:
        dtype = reduce.dtype
        if terms := self._separate_terms(reduce):
            sums = (Reduce("sum", reduce.indices, converted(term, dtype)) for term in terms)
            return combined("add", list(map(self._exposed, sums)), dtype)
        operands, scales, may_reorder = SumSplitter(reduce, self._named_product).split()
        total = Reduce("sum", reduce.indices, self._row("multiply", operands, dtype))
        if not may_reorder:
            exposed = [one._replace(value=self._exposed(one.value)) for one in scales]
            return scaled(total, exposed, dtype)
        outside = [self._exposed(one.inverted(dtype)) for one in scales]
        if outside == [Constant(-1, dtype)]:
            return Apply("negative", (total,), dtype)
        return combined("multiply", [*outside, total], dtype)

    def _separate_terms(self, reduce: Reduce) -> tuple[Formula, ...]:
        """Return the terms of a sum of einsums, which are best summed one by one; else nothing."""
        terms = parts_of(reduce.body, "add", reduce.dtype)
        splitter = SumSplitter(reduce, self._named_product)
        spans = [{factor.indices for factor in splitter.factors(term)} for term in terms]
        has_product = any(len(span - {frozenset()}) > 1 for span in spans)
        is_whole = all(set(reduce.indices) <= set(free_extents(term)) for term in terms)
        return terms if len(terms) > 1 and has_product and is_whole else ()

    def _named_product(self, access: Access) -> Formula | None:
        """Return the outer product that an intermediate stands for, if a sum can split it."""
        statement = self._program.definitions.get(access.array)
        if statement is None or statement.target in self._program.results:
            return None
        value = statement.value
        is_product = isinstance(value, Apply) and value.function == "multiply" and is_uneven(value)
        is_cheap = not any(isinstance(node, Reduce | Gather) for node in nodes(value))
        return statement.at(access.subscripts) if is_product and is_cheap else None

    def _extreme(self, reduce: Reduce) -> Formula:
        body, dtype = reduce.body, reduce.dtype
        combination = "add" if isinstance(body, Apply) and body.function == "add" else "multiply"
        parts = parts_of(body, combination, dtype)
        operands = [one for one in parts if free_extents(one)]
        if numbers := [one for one in parts if not free_extents(one)]:  # these cannot move out
            operands[-1] = combined(combination, [operands[-1], *numbers], dtype)
        return Reduce(reduce.reduction, reduce.indices, self._row(combination, operands, dtype))

    def _row(self, combination: str, operands: list[Formula], dtype: Dtype) -> Formula:
        if promote(operand.dtype for operand in operands) != dtype:
            operands = [converted(operands[0], dtype), *operands[1:]]
        return combined(combination, list(map(self._whole_array, operands)), dtype)

    def _whole_array(self, operand: Formula) -> Access:
        if isinstance(operand, Access) and not operand.is_slice:
            return operand
        order, value = axis_order(operand), self._exposed(operand)
        if not isinstance(value, Reduce):
            value = self._name_reductions(value, order)
        return self._namer.name(value, order)
