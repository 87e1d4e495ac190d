"""Reductions of one shape that do not depend on each other, as the rows of one einsum."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from feinsum.canonical.form import compute_form
from feinsum.expr import Array, BatchedEinsum
from feinsum.expr.program import Program, Statement


class Batch(NamedTuple):
    einsum: BatchedEinsum
    rows: tuple[Statement, ...]

    @property
    def is_wide(self) -> bool:
        """Tell whether it leaves totals of 16-bit operands in float32, as no plain einsum does."""
        return _is_wide(self.rows[0])

    @property
    def indices(self) -> Mapping[str, str]:
        """Return the first row's name for each of the einsum's indices."""
        assert self.rows[0].einsum is not None
        return compute_form(_unnamed(self.rows[0].einsum)).indices


def find_batches(program: Program) -> list[Batch]:
    """Return the batches in an order in which they can run."""
    depths: dict[Array, int] = {}
    found: dict[tuple[int, BatchedEinsum, bool], list[tuple[Statement, tuple[Array, ...]]]] = {}
    for statement in program.statements:
        depth = max((depths.get(array, 0) for array in statement.reads), default=0)
        depths[statement.target] = depth + (statement.einsum is not None)
        if einsum := statement.einsum:
            (row,) = einsum.rows
            pattern, order = _pattern(_unnamed(einsum))
            like = found.setdefault((depth, pattern, _is_wide(statement)), [])
            like.append((statement, tuple(row[n] for n in order)))
    return [
        Batch(replace(pattern, rows=tuple(row for _, row in members)), tuple(s for s, _ in members))
        for (_, pattern, _), members in sorted(found.items(), key=lambda item: item[0][0])
    ]


def _unnamed(einsum: BatchedEinsum) -> BatchedEinsum:
    (row,) = einsum.rows
    return replace(einsum, rows=(tuple(replace(one, name=str(n)) for n, one in enumerate(row)),))


def _is_wide(row: Statement) -> bool:
    return row.einsum is not None and row.einsum.results[0].dtype != row.target.dtype


@lru_cache(maxsize=256)
def _pattern(unnamed: BatchedEinsum) -> tuple[BatchedEinsum, tuple[int, ...]]:
    """Return what like rows have in common, and the place in this row of each of its operands."""
    form = compute_form(unnamed)
    order = tuple(map(int, form.arrays.values()))
    row = tuple(replace(unnamed.rows[0][place], name=str(n)) for n, place in enumerate(order))
    return replace(form.expr, rows=(row,)), order
