"""One database: measurements are appended, and the best is chosen on reading."""

import sqlite3
import uuid
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import ClassVar, Self

import sqlite_utils

from feinsum.canonical import CanonicalForm, family_key
from feinsum.device import Ceilings, Device
from feinsum.errors import DatabaseError, FeinsumError
from feinsum.expr import BatchedEinsum, Sizes
from feinsum.plan import count_work
from feinsum.recipe import Code
from feinsum.store.connection import (
    connect_for_reading,
    connect_for_writing,
    reporting_faults,
    writing,
)
from feinsum.store.expressions import StoredExpression
from feinsum.store.kernel_files import write_kernel
from feinsum.store.location import DatabaseLike, database_path
from feinsum.store.rows import (
    FILES_OF_RECORD,
    MALFORMED,
    read_ceilings,
    read_device,
    read_record,
    read_settings,
    read_trial,
    read_work,
    to_text,
)
from feinsum.store.values import DeviceIdentity, Record, Trial
from feinsum.version import __version__

_TRIALS = """
SELECT space, space_version, params, outcome, seconds, message
FROM einsums
JOIN studies ON einsum_id = einsums.id
JOIN devices ON devices.id = device_id
JOIN trials ON study_id = studies.id
WHERE {condition}
ORDER BY trials.id
"""

# SQLite takes the other columns of a group from the row that has the max().
_LATEST_RECORDS = f"""
SELECT backend, name, architecture, driver, compiler, sizes, flops, bytes, dtype,
    space, space_version, params, seconds, recipe, max(measured_at), {FILES_OF_RECORD} AS files
FROM einsums
JOIN studies ON einsum_id = einsums.id
JOIN devices ON devices.id = device_id
JOIN records ON study_id = studies.id
WHERE {{condition}}
GROUP BY backend, name, sizes, space, space_version, params
ORDER BY seconds
"""

_RECORD_TIMES = """
SELECT measured_at
FROM einsums
JOIN studies ON einsum_id = einsums.id
JOIN devices ON devices.id = device_id
JOIN records ON study_id = studies.id
WHERE {condition}
ORDER BY measured_at
"""

_TUNED_EXPRESSIONS = """
SELECT expression, key || ' ' || count(*) || ' ' || max(measured_at) AS revision
FROM einsums
JOIN studies ON einsum_id = einsums.id
JOIN devices ON devices.id = device_id
JOIN records ON study_id = studies.id
WHERE {condition}
GROUP BY einsums.id
"""

_LATEST_CEILINGS = """
SELECT bytes_per_second, memory_latency, launch_latency, flops_per_second
FROM ceilings JOIN devices ON devices.id = device_id
WHERE {condition}
ORDER BY measured_at DESC LIMIT 1
"""


@dataclass(frozen=True)
class _OpenStudy:
    form: CanonicalForm
    device: Device
    columns: Mapping[str, object]


class Database:
    """This is an open database. Every `add_` is committed by the time that it returns."""

    records_added: ClassVar[int] = 0
    """This counts the process's records in any database.

    A remembered look-up holds until it grows.
    """

    def __init__(self, path: Path, sql: sqlite_utils.Database) -> None:
        self.path = path
        self._sql = sql
        self._studies: list[_OpenStudy] = []

    @classmethod
    @contextmanager
    def open_for_writing(cls, database: DatabaseLike = None) -> Iterator[Self]:
        """Open the database, creating it and its folder if need be."""
        path = database_path(database)
        with connect_for_writing(path) as sql:
            yield cls(path, sql)

    @classmethod
    @contextmanager
    def open_for_reading(cls, path: Path) -> Iterator[Self]:
        """Open the database at the absolute `path`. Writers wait until it is closed."""
        with connect_for_reading(path) as sql:
            yield cls(path, sql)

    def begin_study(self, form: CanonicalForm, device: Device, canonical_sizes: Sizes) -> int:
        """Note the start of one search, and return the number that its trials and records take."""
        work = count_work(form.expr, canonical_sizes)
        columns = {
            "uuid": str(uuid.uuid4()),
            "sizes": to_text(canonical_sizes),
            # Counts can pass SQLite's largest integer.
            "flops": float(work.flops),
            "bytes": float(work.bytes),
            "dtype": work.dtype,
            "feinsum_version": __version__,
            "started_at": _now(),
        }
        study = _OpenStudy(form, device, columns)
        with self._appending():
            self._study_id(study)
        self._studies.append(study)
        return len(self._studies) - 1

    def add_trial(self, study_number: int, trial: Trial) -> None:
        with self._appending():
            self._insert(
                "trials",
                **_measurement(self._study_id(self._studies[study_number]), trial),
                outcome=trial.outcome.value,
                message=trial.message,
            )

    def add_record(self, study_number: int, trial: Trial, code: Code) -> Record:
        """Store a re-timed finalist. Its files are on disk before any row names them."""
        study = self._studies[study_number]
        with self._appending():
            record_id = self._insert(
                "records",
                **_measurement(self._study_id(study), trial),
                recipe=to_text(code.recipe.to_json()),
            )
            for digest in code.recipe.kernels:
                path = write_kernel(self.path, study.device.backend, code.sources[digest])
                self._insert("kernel_files", record_id=record_id, sha256=digest, path=path)
            (record,) = self._records(study.form, {"records.id": record_id})
        Database.records_added += 1
        return record

    def add_ceilings(self, device: Device, ceilings: Ceilings) -> None:
        with self._appending():
            self._insert(
                "ceilings",
                device_id=self._device_id(device),
                bytes_per_second=ceilings.bytes_per_second,
                memory_latency=ceilings.memory_latency,
                launch_latency=ceilings.launch_latency,
                flops_per_second=to_text(ceilings.flops_per_second),
                measured_at=_now(),
            )

    def trials(self, form: CanonicalForm, device: Device, canonical_sizes: Sizes) -> list[Trial]:
        """Return the trials at these sizes with this device, driver and compiler, oldest first."""
        study = {"key": form.key, "sizes": to_text(canonical_sizes)}
        rows = self._select(_TRIALS, study | asdict(DeviceIdentity.of(device)))
        with self._decoding():
            return [read_trial(row) for row in rows]

    def records(self, form: CanonicalForm, **device: str) -> list[Record]:
        """Return the latest measurement of each point, fastest first.

        `device` has the fields of a DeviceIdentity that must match.
        """
        return self._records(form, {"key": form.key, **device})

    def family(self, key: str) -> list[BatchedEinsum]:
        """Return the canonical einsums that have this `family_key`."""
        rows = self._select("SELECT expression FROM einsums WHERE {condition}", {"family": key})
        with self._decoding():
            found = (StoredExpression.parse(row["expression"]).expr for row in rows)
            return [expr for expr in found if isinstance(expr, BatchedEinsum)]

    def revision(self, family: str, **device: str) -> list[str]:
        """Return a value that changes whenever the records of the einsums of a family do."""
        rows = self._select(_RECORD_TIMES, {"family": family, **device})
        return [row["measured_at"] for row in rows]

    def tuned_expressions(self, backend: str) -> list[tuple[str, str]]:
        """Return the JSON of each expression with records, and a text that changes with those."""
        rows = self._select(_TUNED_EXPRESSIONS, {"backend": backend})
        return [(row["expression"], row["revision"]) for row in rows]

    def ceilings(self, device: Device | DeviceIdentity) -> Ceilings | None:
        """Return the latest ceilings measured on a device of this name and back end."""
        rows = self._select(_LATEST_CEILINGS, {"backend": device.backend, "name": device.name})
        with self._decoding():
            return read_ceilings(rows[0]) if rows else None

    def device_names(self) -> set[str]:
        return {row["name"] for row in self._select("SELECT name FROM devices", {})}

    def _records(self, form: CanonicalForm, equal: Mapping[str, object]) -> list[Record]:
        rows = self._select(_LATEST_RECORDS, equal)
        ceilings = {device: self.ceilings(device) for device in set(map(read_device, rows))}

        def read(row: sqlite3.Row) -> Record:
            device, sizes = read_device(row), form.callers_sizes(read_settings(row["sizes"]))
            return read_record(row, self.path, device, sizes, read_work(row), ceilings[device])

        with self._decoding():
            return list(map(read, rows))

    def _select(self, query: str, equal: Mapping[str, object]) -> list[sqlite3.Row]:
        """Run `query`, whose `{condition}` is that the given columns have these values."""
        condition = " AND ".join(f"{column} = ?" for column in equal)
        with reporting_faults(self.path):
            cursor = self._sql.execute(query.format(condition=condition), list(equal.values()))
            return [sqlite3.Row(cursor, values) for values in cursor]

    def _insert(self, table: str, **columns: object) -> int:
        return int(self._sql.table(table).insert(columns).last_rowid or 0)

    def _study_id(self, study: _OpenStudy) -> int:
        """A study that was pruned in mid-search gets a new row, for another may have its id."""
        identity = {"uuid": study.columns["uuid"]}
        if rows := self._select("SELECT id FROM studies WHERE {condition}", identity):
            return int(rows[0]["id"])
        form = study.form
        expression = StoredExpression.of(form)
        einsum_id = self._sql.table("einsums").lookup(
            {"key": form.key},
            {"family": family_key(form.expr), "expression": to_text(expression.to_json())},
        )
        device_id = self._device_id(study.device)
        return self._insert("studies", einsum_id=einsum_id, device_id=device_id, **study.columns)

    def _device_id(self, device: Device) -> int:
        return int(self._sql.table("devices").lookup(asdict(DeviceIdentity.of(device))))

    @contextmanager
    def _appending(self) -> Iterator[None]:
        with reporting_faults(self.path), writing(self._sql):
            yield

    @contextmanager
    def _decoding(self) -> Iterator[None]:
        try:
            yield
        except FeinsumError:
            raise
        except MALFORMED as error:
            raise DatabaseError(f"{self.path} has a malformed row: {error!r}") from error


def _measurement(study_id: int, trial: Trial) -> dict[str, object]:
    return {
        "study_id": study_id,
        "space": trial.space,
        "space_version": trial.space_version,
        "params": to_text(trial.params),
        "seconds": trial.seconds,
        "measured_at": _now(),
    }


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="microseconds")
