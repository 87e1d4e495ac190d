"""Pointwise formulas are evaluated in all lanes of a vector at once."""

from collections.abc import Callable
from functools import partial
from typing import TypeGuard

from feinsum.codegen.dtypes import working_dtype
from feinsum.codegen.formulas import lower
from feinsum.codegen.indexing import Expression
from feinsum.codegen.memory import ProgramMemory
from feinsum.codegen.vectors import Vector
from feinsum.expr import Array
from feinsum.expr.program import Access, Apply, Formula, Index, Statement
from feinsum.expr.program.formulas import map_children
from feinsum.expr.program.functions import TRANSCENDENTAL, converted
from feinsum.kernels.cpu.views import Register


class Lanes:
    """A formula is written out lane by lane, which the compiler joins into vector instructions.

    It cannot do that for calls, so those are made on whole registers. `read` takes a leaf of a
    formula and a lane.
    """

    def __init__(
        self,
        memory: ProgramMemory,
        width: int,
        read: Callable[[Access | Index, Expression], Expression],
    ) -> None:
        self._memory = memory
        self._builder = memory.builder
        self._width = width
        self._read = read
        self._held: dict[Access | Index, Register] = {}

    def evaluate(self, statement: Statement) -> Register:
        """Evaluate a statement into a register, which later reads at the same indices get."""
        self._held[statement.access] = register = self._compute(statement.value)
        return register

    def _compute(self, formula: Formula) -> Register:
        builder, dtype = self._builder, working_dtype(formula.dtype)
        if _is_call(formula):
            register = self._compute(converted(formula.arguments[0], dtype))
            intrinsic = Vector(dtype, self._width).intrinsic(formula.function)
            builder.call(intrinsic, [register(0)], register(0))
            return register
        formula = map_children(formula, self._without_calls)
        values = builder.private_array("values", (self._width,), dtype)
        with builder.loop("lane", self._width) as lane:
            builder.assign(values[[lane]], lower(formula, self._memory, partial(self._leaf, lane)))
        return lambda lane: values[[lane]]

    def _without_calls(self, formula: Formula) -> Formula:
        if not _is_call(formula):
            return map_children(formula, self._without_calls)
        register = self._compute(formula)
        result = Access(Array(f"#{len(self._held)}", (), formula.dtype), ())
        self._held[result] = register
        return result

    def _leaf(self, lane: Expression, leaf: Access | Index) -> Expression:
        return self._held[leaf](lane) if leaf in self._held else self._read(leaf, lane)


def _is_call(formula: Formula) -> TypeGuard[Apply]:
    is_real = working_dtype(formula.dtype).kind == "f"
    return is_real and isinstance(formula, Apply) and formula.function in TRANSCENDENTAL
