"""All that one database holds, read in time that is linear in its rows."""

import math
import sqlite3
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple, Self, TypeVar

import sqlite_utils

from feinsum.errors import DatabaseError, FeinsumError
from feinsum.store import rows
from feinsum.store.connection import connect_to_copy, reporting_faults
from feinsum.store.entries import CeilingsEntry, RecordEntry, StudyEntry, TrialEntry, Workload
from feinsum.store.expressions import StoredExpression
from feinsum.store.kernel_files import FILE_SUFFIXES
from feinsum.store.location import DatabaseLike, database_path, is_absent_default
from feinsum.store.schema import column_types
from feinsum.store.values import DeviceIdentity

_Value = TypeVar("_Value")
_BY_TIME = attrgetter("measured_at")


class Fault(NamedTuple):
    table: str
    id: int
    cause: str

    def __str__(self) -> str:
        return f"{self.table} row {self.id}: {self.cause}"


class DamagedDatabaseError(DatabaseError):
    def __init__(self, path: Path, fault: Fault) -> None:
        super().__init__(f"{path} is damaged, at {fault} (`feinsum db check` lists every fault)")


class _DamagedParentError(Exception):
    """The row is of no use, but the fault is another's and is already known."""


class Contents:
    """Contents give each table by id, read when first wanted.

    A malformed row is a DatabaseError.
    """

    def __init__(self, path: Path, sql: sqlite_utils.Database) -> None:
        self.path = path
        self._sql = sql
        self._damaged: set[tuple[str, int]] = set()

    @classmethod
    @contextmanager
    def open(cls, database: DatabaseLike = None) -> Iterator[Self]:
        """Read a copy of the database as it is now, so that writers do not wait."""
        path = database_path(database)
        with connect_to_copy(None if is_absent_default(database) else path) as sql:
            yield cls(path, sql)

    @cached_property
    def einsums(self) -> dict[int, StoredExpression]:
        return self._read("einsums", self._einsum)

    @cached_property
    def devices(self) -> dict[int, DeviceIdentity]:
        return self._read("devices", self._device)

    @cached_property
    def studies(self) -> dict[int, StudyEntry]:
        return self._read("studies", self._study)

    @cached_property
    def trials(self) -> dict[int, TrialEntry]:
        return self._read("trials", self._trial)

    @cached_property
    def records(self) -> dict[int, RecordEntry]:
        return self._read("records", self._record, f"*, {rows.FILES_OF_RECORD} AS files")

    @cached_property
    def ceilings(self) -> dict[int, CeilingsEntry]:
        return self._read("ceilings", self._ceilings)

    @cached_property
    def latest_ceilings(self) -> dict[tuple[str, str], CeilingsEntry]:
        """Return the latest ceilings by the model of the device."""
        return {entry.device.model: entry for entry in sorted(self.ceilings.values(), key=_BY_TIME)}

    @cached_property
    def workloads(self) -> list[Workload]:
        """Return the workloads in order of device, einsum and sizes."""
        found: dict[Hashable, Workload] = defaultdict(Workload)
        for study in sorted(self.studies.values(), key=attrgetter("started_at")):
            found[study.workload].studies.append(study)
        latest = {entry.point: entry for entry in sorted(self.records.values(), key=_BY_TIME)}
        for entry in sorted(latest.values(), key=attrgetter("record.seconds")):
            found[entry.study.workload].records.append(entry)
        return sorted(found.values(), key=_place)

    def count_trials(self) -> Counter[int]:
        """Count the trials by the id of the study, without reading them."""
        return Counter(row["study_id"] for row in self.select("trials", "study_id"))

    def select(self, table: str, columns: str = "*") -> list[sqlite3.Row]:
        with reporting_faults(self.path):
            cursor = self._sql.execute(f"SELECT {columns} FROM {table} ORDER BY id")
            return [sqlite3.Row(cursor, values) for values in cursor]

    def _read(
        self, table: str, read_row: Callable[[sqlite3.Row], _Value], columns: str = "*"
    ) -> dict[int, _Value]:
        values = {}
        for row in self.select(table, columns):
            try:
                _check_types(table, row)
                values[row["id"]] = read_row(row)
            except DamagedDatabaseError:  # from reading the table of its parent
                raise
            except _DamagedParentError:
                self._damaged.add((table, row["id"]))
            except (FeinsumError, *rows.MALFORMED) as error:
                self._damaged.add((table, row["id"]))
                self._found(Fault(table, row["id"], _describe(error)))
        return values

    def _found(self, fault: Fault) -> None:
        raise DamagedDatabaseError(self.path, fault)

    def _parent(self, table: str, sound: Mapping[int, _Value], row_id: int) -> _Value:
        if (table, row_id) in self._damaged:
            raise _DamagedParentError
        if row_id not in sound:
            raise DatabaseError(f"it belongs to {table} row {row_id}, which is missing")
        return sound[row_id]

    def _einsum(self, row: sqlite3.Row) -> StoredExpression:
        expression = StoredExpression.parse(row["expression"])
        if expression.form.key != row["key"]:
            raise DatabaseError(f"{row['key']} is not the key of its expression")
        return expression

    def _device(self, row: sqlite3.Row) -> DeviceIdentity:
        if row["backend"] not in FILE_SUFFIXES:
            raise DatabaseError(f"there is no back end {row['backend']!r}")
        return rows.read_device(row)

    def _study(self, row: sqlite3.Row) -> StudyEntry:
        expression = self._parent("einsums", self.einsums, row["einsum_id"])
        sizes = rows.read_settings(row["sizes"])
        expected = dict.fromkeys(expression.form.size_parameters, int)
        if {name: type(size) for name, size in sizes.items()} != expected:
            raise DatabaseError(f"the sizes {row['sizes']} do not fit its einsum")
        return StudyEntry(
            id=row["id"],
            uuid=row["uuid"],
            key=expression.form.key,
            expression=expression,
            device=self._parent("devices", self.devices, row["device_id"]),
            sizes=sizes,
            work=rows.read_work(row),
            feinsum_version=row["feinsum_version"],
            started_at=row["started_at"],
        )

    def _trial(self, row: sqlite3.Row) -> TrialEntry:
        study = self._parent("studies", self.studies, row["study_id"])
        return TrialEntry(row["id"], study, rows.read_trial(row), row["measured_at"])

    def _record(self, row: sqlite3.Row) -> RecordEntry:
        study = self._parent("studies", self.studies, row["study_id"])
        latest = self.latest_ceilings.get(study.device.model)
        ceilings = latest.ceilings if latest else None
        record = rows.read_record(row, self.path, study.device, study.sizes, study.work, ceilings)
        return RecordEntry(row["id"], study, record, row["measured_at"])

    def _ceilings(self, row: sqlite3.Row) -> CeilingsEntry:
        device = self._parent("devices", self.devices, row["device_id"])
        return CeilingsEntry(row["id"], device, rows.read_ceilings(row), row["measured_at"])


def _check_types(table: str, row: sqlite3.Row) -> None:
    """SQLite itself lets any column hold any value."""
    for column, kind in column_types(table).items():
        value = row[column]
        if not isinstance(value, kind | None) or value in (math.inf, -math.inf):
            raise DatabaseError(f"its {column} cannot be {value!r:.40}")


def _describe(error: Exception) -> str:
    return str(error) if isinstance(error, FeinsumError) else f"it is malformed: {error!r}"


def _place(workload: Workload) -> tuple[object, ...]:
    study = workload.latest
    return study.device.model, study.expression.summary, study.key, sorted(study.sizes.items())
