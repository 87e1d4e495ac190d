"""Adding to one database what others hold and it lacks."""

from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path

import sqlite_utils

from feinsum.store.connection import connect_for_writing, reporting_faults, writing
from feinsum.store.contents import Contents, DamagedDatabaseError
from feinsum.store.database import Database
from feinsum.store.kernel_files import read_code, write_kernel
from feinsum.store.location import DatabaseLike, database_path
from feinsum.store.schema import TABLES, column_types
from feinsum.store.upkeep.checking import CheckedContents

_MEASUREMENT = ("study_id", "space", "space_version", "params", "measured_at")
_IDENTITIES = {
    "einsums": ("key",),
    "devices": ("name", "backend", "architecture", "driver", "compiler"),
    "studies": ("uuid", "einsum_id", "device_id", "sizes"),
    "trials": _MEASUREMENT,
    "records": _MEASUREMENT,
    "ceilings": ("device_id", "measured_at"),
}
"""Rows that agree in these columns are one row, in whichever database."""
_PARENTS = {"einsum_id": "einsums", "device_id": "devices", "study_id": "studies"}

_NAME_FILE = """
INSERT INTO kernel_files (record_id, sha256, path) VALUES (?, ?, ?)
ON CONFLICT (record_id, sha256) DO UPDATE SET path = excluded.path WHERE path != excluded.path
"""


def merge(sources: Sequence[Path], target: DatabaseLike = None) -> dict[str, int]:
    """Add all of the sources, or nothing if one has a fault. Return the new rows by table."""
    with ExitStack() as stack:
        checked = [stack.enter_context(CheckedContents.open(source)) for source in sources]
        for source in checked:
            if source.faults:
                raise DamagedDatabaseError(source.path, source.faults[0])
        return copy_into(database_path(target), checked)


def copy_into(target: Path, sources: Sequence[Contents]) -> dict[str, int]:
    """Merge sources that are known to be sound."""
    with connect_for_writing(target) as sql, reporting_faults(target), writing(sql):
        merger = _Merger(target, sql)
        for source in sources:
            merger.add(source)
    Database.records_added += merger.added["records"]
    return {table: merger.added[table] for table in TABLES}


class _Merger:
    def __init__(self, target: Path, sql: sqlite_utils.Database) -> None:
        self._target = target
        self._sql = sql
        self._known = {table: self._ids_by_identity(table) for table in TABLES}
        self.added: Counter[str] = Counter()

    def add(self, source: Contents) -> None:
        new_ids: dict[str, dict[int, int]] = {}
        for table in TABLES:
            new_ids[table] = self._add_table(source, table, new_ids)
        for entry in source.records.values():  # known ones too, which mends their files
            for digest, text in read_code(entry.record).sources.items():
                path = write_kernel(self._target, entry.study.device.backend, text)
                self._sql.execute(_NAME_FILE, [new_ids["records"][entry.id], digest, path])

    def _ids_by_identity(self, table: str) -> dict[tuple[object, ...], int]:
        rows = self._sql.execute(f"SELECT id, {', '.join(_IDENTITIES[table])} FROM {table}")
        return {tuple(identity): row_id for row_id, *identity in rows}

    def _add_table(
        self, source: Contents, table: str, new_ids: Mapping[str, Mapping[int, int]]
    ) -> dict[int, int]:
        """Return the id here of each of the source's rows."""
        columns = [column for column in column_types(table) if column != "id"]
        marks = ", ".join(f":{column}" for column in columns)
        insert = f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({marks})"
        known, ids = self._known[table], {}
        for row in source.select(table):
            values = {column: row[column] for column in columns}
            for column in values.keys() & _PARENTS:
                values[column] = new_ids[_PARENTS[column]][row[column]]
            identity = tuple(values[column] for column in _IDENTITIES[table])
            if identity not in known:
                known[identity] = self._sql.execute(insert, values).lastrowid or 0
                self.added[table] += 1
            ids[row["id"]] = known[identity]
        return ids
