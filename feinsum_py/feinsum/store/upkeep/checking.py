"""Finding every fault of a database that shows without running its kernels."""

import sqlite3
from functools import cached_property
from pathlib import Path

import sqlite_utils

from feinsum.errors import DatabaseError
from feinsum.recipe import touched
from feinsum.store.connection import reporting_faults
from feinsum.store.contents import Contents, Fault
from feinsum.store.entries import RecordEntry
from feinsum.store.expressions import StoredExpression
from feinsum.store.kernel_files import read_code, stray_files
from feinsum.store.schema import TABLES


class CheckedContents(Contents):
    """Only sound rows are given, with keys recomputed and files hashed.

    `faults` tells of the rest.
    """

    def __init__(self, path: Path, sql: sqlite_utils.Database) -> None:
        super().__init__(path, sql)
        self.faults: list[Fault] = []
        self.sound_rows = {table: len(getattr(self, table)) for table in TABLES}

    @cached_property
    def stray_files(self) -> list[Path]:
        """Return the files that no row names. They do no harm."""
        with reporting_faults(self.path):
            return stray_files(self.path, self._sql)

    def _found(self, fault: Fault) -> None:
        self.faults.append(fault)

    def _einsum(self, row: sqlite3.Row) -> StoredExpression:
        expression = super()._einsum(row)
        for column, key in zip(("key", "family"), expression.recompute_keys(), strict=True):
            if row[column] != key:
                raise DatabaseError(f"its {column} should be {key}, not {row[column]}")
        return expression

    def _record(self, row: sqlite3.Row) -> RecordEntry:
        entry = super()._record(row)
        read_code(entry.record)
        _check_recipe(entry)
        return entry


def _check_recipe(entry: RecordEntry) -> None:
    """Check that the recipe fits its einsum. Only running it tells whether it is right."""
    recipe, expr, sizes = entry.record.recipe, entry.study.expression.expr, entry.study.sizes
    counts = {
        "input": len(expr.arrays),
        "fault": len(expr.arrays),
        "output": len(expr.results),
        "scratch": len(recipe.scratch),
        "size": len(sizes),
        "scalar": len(recipe.scalars),
    }
    for argument in (argument for step in recipe.steps for argument in touched(step)):
        if argument.position not in range(counts[argument.kind]):
            raise DatabaseError(f"its recipe names an absent {argument.kind} {argument.position}")
    # Each of these raises if a formula is malformed.
    recipe.scratch_bytes(sizes)
    for launch in recipe.launches:
        launch.grid.blocks(sizes)
    for gemm in recipe.gemms:
        gemm.at(sizes)
