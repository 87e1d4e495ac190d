"""The tables, and the steps that bring an older database up to date.

A released step never changes: a new format is a new step at the end of `_MIGRATIONS`.
"""

from contextlib import closing
from functools import cache
from pathlib import Path

import sqlite_utils

from feinsum.errors import DatabaseError

APPLICATION_ID = int.from_bytes(b"FEIN")

TABLES = ("einsums", "devices", "studies", "trials", "records", "ceilings")
"""These tables' rows have an id; parents come first. `kernel_files` go with their records."""

_FIRST_TABLES = """
CREATE TABLE einsums (
    id INTEGER PRIMARY KEY,
    key TEXT NOT NULL UNIQUE,
    family TEXT NOT NULL,
    expression TEXT NOT NULL
);
CREATE INDEX einsums_by_family ON einsums (family);
CREATE TABLE devices (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    backend TEXT NOT NULL,
    architecture TEXT NOT NULL,
    driver TEXT NOT NULL,
    compiler TEXT NOT NULL
);
CREATE UNIQUE INDEX devices_by_identity ON devices (name, backend, architecture, driver, compiler);
CREATE TABLE studies (
    id INTEGER PRIMARY KEY,
    uuid TEXT NOT NULL UNIQUE,
    einsum_id INTEGER NOT NULL REFERENCES einsums (id),
    device_id INTEGER NOT NULL REFERENCES devices (id),
    sizes TEXT NOT NULL,
    flops REAL NOT NULL,
    bytes REAL NOT NULL,
    dtype TEXT NOT NULL,
    feinsum_version TEXT NOT NULL,
    started_at TEXT NOT NULL
);
CREATE INDEX studies_by_einsum ON studies (einsum_id, device_id);
CREATE TABLE trials (
    id INTEGER PRIMARY KEY,
    study_id INTEGER NOT NULL REFERENCES studies (id),
    space TEXT NOT NULL,
    space_version INTEGER NOT NULL,
    params TEXT NOT NULL,
    outcome TEXT NOT NULL,
    seconds REAL,
    message TEXT NOT NULL,
    measured_at TEXT NOT NULL
);
CREATE INDEX trials_by_study ON trials (study_id);
CREATE TABLE records (
    id INTEGER PRIMARY KEY,
    study_id INTEGER NOT NULL REFERENCES studies (id),
    space TEXT NOT NULL,
    space_version INTEGER NOT NULL,
    params TEXT NOT NULL,
    seconds REAL NOT NULL CHECK (seconds > 0),
    recipe TEXT NOT NULL,
    measured_at TEXT NOT NULL
);
CREATE INDEX records_by_study ON records (study_id);
CREATE TABLE kernel_files (
    record_id INTEGER NOT NULL REFERENCES records (id),
    sha256 TEXT NOT NULL,
    path TEXT NOT NULL,
    PRIMARY KEY (record_id, sha256)
);
CREATE TABLE ceilings (
    id INTEGER PRIMARY KEY,
    device_id INTEGER NOT NULL REFERENCES devices (id),
    bytes_per_second REAL NOT NULL,
    memory_latency REAL NOT NULL,
    launch_latency REAL NOT NULL,
    flops_per_second TEXT NOT NULL,
    measured_at TEXT NOT NULL
);
CREATE INDEX ceilings_by_device ON ceilings (device_id);
"""

_MIGRATIONS = (_FIRST_TABLES,)
VERSION = len(_MIGRATIONS)


def stored_version(sql: sqlite_utils.Database, path: Path) -> int:
    """Return the format's version, 0 for an empty file. Call it inside a transaction."""
    (application_id,) = sql.execute("PRAGMA application_id").fetchone()
    (version,) = sql.execute("PRAGMA user_version").fetchone()
    if (application_id, version) == (0, 0) and not sql.schema:
        return 0
    if application_id != APPLICATION_ID or version < 1:
        raise DatabaseError(f"{path} is an SQLite file, but not a feinsum database")
    if version > VERSION:
        raise DatabaseError(
            f"{path} has format {version}, and this feinsum reads up to {VERSION}: upgrade feinsum"
        )
    return int(version)


def migrate(sql: sqlite_utils.Database, version: int) -> None:
    """Apply the steps after `version`, in the transaction that read it.

    The migrations of sqlite-utils would race, and accept a newer schema.
    """
    for reached, script in enumerate(_MIGRATIONS[version:], start=version + 1):
        sql.executescript(script)
        sql.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        sql.execute(f"PRAGMA user_version = {reached}")


@cache
def column_types(table: str) -> dict[str, type]:
    """Return the columns of a table in today's format."""
    with closing(_empty_database()) as empty:
        return empty.table(table).columns_dict


def missing_parts(sql: sqlite_utils.Database) -> list[str]:
    """Return the tables, columns and indices of today's format that `sql` lacks.

    It may have more.
    """
    with closing(_empty_database()) as empty:
        wanted, found = _parts(empty), _parts(sql)
    return [part for part, owner in wanted.items() if part not in found and owner in found]


def _parts(sql: sqlite_utils.Database) -> dict[str, str]:
    """Return each part of the schema with the part that it belongs to."""
    parts = {"": ""}
    for table in sql.tables:
        owner = f"the table {table.name}"
        parts[owner] = ""
        parts |= {f"the column {table.name}.{column.name}": owner for column in table.columns}
        parts |= {f"the index {index.name}": owner for index in table.indexes}
    return parts


def _empty_database() -> sqlite_utils.Database:
    empty = sqlite_utils.Database(memory=True, execute_plugins=False)
    migrate(empty, 0)
    return empty
