"""Cutting a database down to its best records."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import sqlite_utils

from feinsum.errors import ArgumentError, DatabaseError
from feinsum.recipe import Allowances
from feinsum.store.connection import (
    connect_for_writing,
    connect_to_copy,
    reporting_faults,
    writing,
)
from feinsum.store.contents import Contents
from feinsum.store.entries import RecordEntry, Workload
from feinsum.store.kernel_files import stray_files
from feinsum.store.location import DatabaseLike, database_path
from feinsum.store.schema import TABLES
from feinsum.store.upkeep.checking import CheckedContents
from feinsum.store.upkeep.merging import copy_into
from feinsum.store.values import DeviceIdentity


@dataclass(frozen=True)
class Pruned:
    """This counts the pruned rows by table, and the `files`."""

    kept: dict[str, int]
    removed: dict[str, int]


@dataclass(frozen=True)
class Pruning:
    """A pruning says what to keep, and has three ways to apply that."""

    keep: int = 1
    """A record goes if this many faster ones can run wherever it can."""
    drop_trials: bool = False
    drop_damaged: bool = False
    only_devices: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if self.keep < 1:
            raise ArgumentError(f"at least 1 record must be kept, not {self.keep}")

    def rehearse(self, database: DatabaseLike) -> Pruned:
        """Count what would go, and change nothing."""
        with self._pruned_copy(database) as (_, pruned):
            return pruned

    def write_copy(self, database: DatabaseLike, output: Path) -> Pruned:
        """Make a new database of what is kept, and leave `database` as it is."""
        target = database_path(output)
        if os.path.lexists(target):
            raise ArgumentError(f"{output} exists: name a new file")
        with self._pruned_copy(database) as (contents, pruned):
            try:
                copy_into(target, [contents])
            except BaseException:
                with suppress(OSError):
                    target.unlink()
                raise
        return pruned

    def apply(self, database: DatabaseLike) -> Pruned:
        path = database_path(database)
        self.rehearse(path)  # so that a refusal creates and upgrades nothing
        with connect_for_writing(path) as sql, reporting_faults(path):
            with writing(sql):
                pruned = self._delete_rows(path, sql)
            with writing(sql):  # a writer holds this lock from making a file until naming it
                for file in stray_files(path, sql):
                    file.unlink()
            with suppress(sqlite3.OperationalError):  # without room to shrink, it reuses its pages
                sql.execute("VACUUM")
        return pruned

    @contextmanager
    def _pruned_copy(self, database: DatabaseLike) -> Iterator[tuple[Contents, Pruned]]:
        path = database_path(database)
        with connect_to_copy(path) as sql:
            with reporting_faults(path), writing(sql):
                pruned = self._delete_rows(path, sql)
            yield Contents(path, sql), pruned

    def _delete_rows(self, path: Path, sql: sqlite_utils.Database) -> Pruned:
        contents = CheckedContents(path, sql)
        if contents.faults and not self.drop_damaged:
            raise DatabaseError(
                f"{path} is damaged, at {contents.faults[0]} (`feinsum db check` lists every "
                "fault, and --drop-damaged removes those rows)"
            )
        kept_ids, removed = self._choose(contents), {}
        for table in TABLES:
            doomed = [row for row in contents.select(table, "id") if row[0] not in kept_ids[table]]
            sql.conn.executemany(f"DELETE FROM {table} WHERE id = ?", doomed)
            removed[table] = len(doomed)
        sql.execute("DELETE FROM kernel_files WHERE record_id NOT IN (SELECT id FROM records)")
        (files,) = sql.execute("SELECT count(DISTINCT path) FROM kernel_files").fetchone()
        return Pruned(
            {table: len(kept_ids[table]) for table in TABLES} | {"files": files},
            removed | {"files": len(stray_files(path, sql))},
        )

    def _choose(self, contents: Contents) -> dict[str, set[int]]:
        """Choose the ids to keep, by table. A parent stays for as long as it has a child."""
        wanted = self._wanted_devices(contents)
        workloads = (each for each in contents.workloads if each.latest.device in wanted)
        records = [entry for workload in workloads for entry in self._best(workload)]
        all_trials = () if self.drop_trials else contents.trials.values()
        trials = [entry for entry in all_trials if entry.study.device in wanted]
        ceilings = [entry for entry in contents.latest_ceilings.values() if entry.device in wanted]
        study_ids = {entry.study.id for entry in records} | {entry.study.id for entry in trials}
        studies = [contents.studies[study_id] for study_id in study_ids]
        keys = {study.key for study in studies}
        devices = {study.device for study in studies} | {entry.device for entry in ceilings}
        return {
            "einsums": {n for n, einsum in contents.einsums.items() if einsum.form.key in keys},
            "devices": {n for n, device in contents.devices.items() if device in devices},
            "studies": study_ids,
            "trials": {entry.id for entry in trials},
            "records": {entry.id for entry in records},
            "ceilings": {entry.id for entry in ceilings},
        }

    def _wanted_devices(self, contents: Contents) -> set[DeviceIdentity]:
        stored = set(contents.devices.values())
        wanted = set() if self.only_devices else stored
        for name in self.only_devices:
            found = {one for one in stored if name.lower() in (one.name.lower(), str(one).lower())}
            if not found:
                known = ", ".join(sorted({repr(str(one)) for one in stored})) or "none"
                raise ArgumentError(f"{contents.path} has no device {name!r}; it has {known}")
            wanted |= found
        return wanted

    def _best(self, workload: Workload) -> list[RecordEntry]:
        """Whatever a caller allows, the fastest record that may run is among these."""
        sizes = workload.latest.sizes
        kept: list[RecordEntry] = []
        for entry in workload.records:
            recipe = entry.record.recipe
            needs = Allowances(bool(recipe.gemms), bool(recipe.tf32), recipe.scratch_bytes(sizes))
            rivals = (faster for faster in kept if not needs.objection(faster.record.recipe, sizes))
            if len(kept) < self.keep or sum(1 for _ in rivals) < self.keep:
                kept.append(entry)
        return kept
