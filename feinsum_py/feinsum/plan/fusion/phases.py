"""A phase ends where a statement needs all of an array: one that it gathers from, or a total."""

from feinsum.expr import Array
from feinsum.expr.program import Program


def split_into_phases(program: Program) -> list[Program]:
    """Cut a program so that no part gathers what it computes, or reads what it adds to."""
    phases: dict[Array, int] = {}
    for statement in program.statements:
        whole = {*statement.gathered, *program.accumulators}
        waits = (phases[array] + (array in whole) for array in statement.reads if array in phases)
        phase = phases[statement.target] = max(waits, default=0)
        phases[statement.result] = max(phase, phases.get(statement.result, 0))
    if not any(phases.values()):
        return [program]
    return [
        program.part(one for one in program.statements if phases[one.target] == phase)
        for phase in sorted(set(phases.values()))
    ]
