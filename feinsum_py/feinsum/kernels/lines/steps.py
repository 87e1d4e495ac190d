"""A factorised chain becomes the steps of a line kernel."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from feinsum.errors import IllegalScheduleError
from feinsum.expr import Array, Extent
from feinsum.expr.program import Access, Formula, Program, Reduce, Statement
from feinsum.expr.program.formulas import accesses, map_accesses
from feinsum.expr.program.normal import Namer
from feinsum.kernels.lines.schedule import LineStep
from feinsum.plan.fusion.steps import order_steps


class LineSteps(NamedTuple):
    steps: tuple[LineStep, ...]
    invariants: Mapping[Array, Statement]
    """These are the formulas of operators alone."""


def line_steps(factorised: Program, long: Extent) -> LineSteps:
    """Raise IllegalScheduleError if operators are multiplied with each other."""
    program = _with_copies(_without_views(factorised), long)
    invariants = {t: one for t, one in program.definitions.items() if long not in t.shape}
    if any(isinstance(one.value, Reduce) for one in invariants.values()):
        raise IllegalScheduleError("this order multiplies operators with each other")
    steps: list[LineStep] = []
    for step in order_steps(program, long, together=len(program.statements)):
        if long in step[0].target.shape:
            apart = [(one,) for one in step] if isinstance(step[0].value, Reduce) else [step]
            steps += [LineStep(statements, long) for statements in apart]
    return LineSteps(tuple(steps), invariants)


def _without_views(program: Program) -> Program:
    """Read a slice or a transpose where it lies, so that each reader may have its own threads."""
    views: dict[Array, Statement] = {}

    def through_views(access: Access) -> Formula:
        return views[access.array].at(access.subscripts) if access.array in views else access

    statements = []
    for statement in program.statements:
        statements.append(replace(statement, value=map_accesses(statement.value, through_views)))
        if isinstance(statement.value, Access) and statement.target not in program.stored:
            views[statement.target] = statements[-1]
    return Program.of(statements, program.results)


def _with_copies(program: Program, long: Extent) -> Program:
    """An operator dictates its product's threads, which need not suit global memory.

    So such a product loads and stores through copies, whose threads are free.
    """
    namer = Namer(program)

    def loaded(access: Access) -> Formula:
        if access.array in program.definitions or long not in access.array.shape:
            return access
        return namer.name(access, tuple(dict.fromkeys(access.indices)))

    for statement in program.statements:
        operands = accesses(statement.value) if isinstance(statement.value, Reduce) else []
        if any(long not in operand.array.shape for operand in operands):
            value = map_accesses(statement.value, loaded)
            if statement.target in program.stored:
                held = replace(statement.target, name=next(namer.fresh))
                namer.statements.append(Statement(held, statement.indices, value))
                value = Access(held, statement.indices)
            statement = replace(statement, value=value)
        namer.statements.append(statement)
    return Program(tuple(namer.statements), program.results)
