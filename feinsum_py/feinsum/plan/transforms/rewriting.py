"""Rewriting every entry of an array that a program reads or writes."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from typing import TypeAlias

from feinsum.errors import ArgumentTypeError
from feinsum.expr import Array, BatchedEinsum
from feinsum.expr.program import (
    Access,
    Computation,
    Formula,
    Gather,
    Program,
    Scalar,
    Statement,
    as_program,
)
from feinsum.expr.program.formulas import map_children, unused_name

Mention: TypeAlias = Access | Gather | Scalar


def map_entries(program: Program, rewrite: Callable[[Mention], Mention]) -> tuple[Statement, ...]:
    """Return the statements with each entry rewritten, on the left as on the right."""

    def rewritten(formula: Formula) -> Formula:
        formula = map_children(formula, rewritten)
        return rewrite(formula) if isinstance(formula, Mention) else formula

    statements = []
    for statement in program.statements:
        left, into = rewrite(statement.access), statement.into and rewritten(statement.into)
        assert isinstance(left, Access)
        assert isinstance(into, Gather | None)
        statements.append(Statement(left.array, left.indices, rewritten(statement.value), into))
    return tuple(statements)


def renamed(program: Program, names: Mapping[str, str]) -> Program:
    """Give some of the arrays that a program computes other names."""

    def array(old: Array) -> Array:
        return replace(old, name=names.get(old.name, old.name))

    statements = map_entries(program, lambda entry: replace(entry, array=array(entry.array)))
    return replace(program, statements=statements, results=tuple(map(array, program.results)))


def named_program(expr: Computation) -> Program:
    """Return `expr` as a program. An einsum's results are `out`, or `out0`, `out1` and so on."""
    if isinstance(expr, Program):
        return expr
    if not isinstance(expr, BatchedEinsum):
        raise ArgumentTypeError(f"expected a program or an einsum, not a {type(expr).__name__}")
    program, taken, results = as_program(expr), set(expr.arrays), []
    for number, result in enumerate(program.results):
        taken.add(name := unused_name(f"out{number}" if expr.rows[1:] else "out", taken))
        results.append(replace(result, name=name))
    rows = zip(program.statements, results, strict=True)
    return Program(tuple(replace(row, target=result) for row, result in rows), tuple(results))


def with_scalars_in_memory(program: Program, names: Collection[str]) -> Program:
    """Make these scalars arrays of no axes, so that no call waits for a GPU to read one back."""

    def in_memory(entry: Mention) -> Mention:
        is_moved = isinstance(entry, Scalar) and entry.array.name in names
        return Access(entry.array, ()) if is_moved else entry

    return Program.of(map_entries(program, in_memory), program.results, program.inputs.values())
