"""Opening the SQLite file safely, beside other processes that use it."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import Literal

import sqlite_utils

from feinsum.errors import DatabaseError, FeinsumError
from feinsum.store import location
from feinsum.store.kernel_files import kernel_folder
from feinsum.store.schema import VERSION, migrate, missing_parts, stored_version

_BUSY_SECONDS = 120
_HINTS = {
    sqlite3.SQLITE_BUSY: (
        f"another process has held it for {_BUSY_SECONDS} s, or it is on NFS without a lock daemon"
    ),
    sqlite3.SQLITE_FULL: "what was stored before is kept",
    sqlite3.SQLITE_IOERR: "the disk may be full, or a quota used up",
    sqlite3.SQLITE_IOERR_LOCK: "its file system has no locks: write on another, and copy it here",
}


@contextmanager
def reporting_faults(path: Path) -> Iterator[None]:
    """Turn the errors of SQLite and of the file system into one that names the database."""
    try:
        yield
    except FeinsumError:
        raise
    except (sqlite3.Error, OSError) as error:
        code = getattr(error, "sqlite_errorcode", 0)
        hint = next((f" ({_HINTS[one]})" for one in (code, code & 0xFF) if one in _HINTS), "")
        raise DatabaseError(f"cannot use the database {path}: {error}{hint}") from error


@contextmanager
def writing(sql: sqlite_utils.Database) -> Iterator[None]:
    """Begin a transaction that locks at once: SQLite does not wait for a reader turned writer."""
    sql.execute("BEGIN IMMEDIATE")
    try:
        yield
        sql.commit()
    finally:
        sql.rollback()


@contextmanager
def connect_for_writing(path: Path) -> Iterator[sqlite_utils.Database]:
    """Create or upgrade the database. One that is not sound and ours is left untouched."""
    with reporting_faults(path):
        _refuse_folder(path)
        path.parent.mkdir(parents=True, exist_ok=True)
        _refuse_read_only(path)
        sql = _connect(path, "rwc")
    with closing(sql):
        with reporting_faults(path), writing(sql):
            version = stored_version(sql, path)
            _refuse_corrupt(sql, path, "quick_check")
            migrate(sql, version)
        yield sql


@contextmanager
def connect_for_reading(path: Path) -> Iterator[sqlite_utils.Database]:
    """Open a read-only snapshot. Writers wait while it is open, so keep it short."""
    with ExitStack() as opened:
        with reporting_faults(path):
            if not path.is_file():
                _refuse_folder(path)
                raise DatabaseError(f"there is no database at {path}")
            sql, version = _begin_reading(path, opened)
            if version != VERSION:
                sql = opened.enter_context(closing(_upgraded_in_memory(sql, version)))
        yield sql


@contextmanager
def connect_to_copy(path: Path | None) -> Iterator[sqlite_utils.Database]:
    """Copy into memory, for work that would keep writers waiting. None gives an empty database."""
    with closing(sqlite_utils.Database(memory=True, execute_plugins=False)) as copy:
        if path is None:
            migrate(copy, 0)
        else:
            with reporting_faults(path):
                with connect_for_reading(path) as sql:
                    sql.conn.backup(copy.conn)
                _refuse_corrupt(copy, path, "integrity_check")
                if missing := missing_parts(copy):
                    raise DatabaseError(f"{path} is corrupt: it lacks {', '.join(missing)}")
        yield copy


def _refuse_corrupt(sql: sqlite_utils.Database, path: Path, check: str) -> None:
    (verdict,) = sql.execute(f"PRAGMA {check}(1)").fetchone()
    if verdict != "ok":
        raise DatabaseError(f"{path} is corrupt: {' '.join(verdict.split())}")


def _refuse_read_only(path: Path) -> None:
    """Refuse now, and not when a long search has found its winner. The journal needs the folder."""
    for needed in (path.parent, path, kernel_folder(path)):
        if needed.exists() and not os.access(needed, os.W_OK):
            raise DatabaseError(f"cannot write to the database {path}: {needed} is read-only")


def _refuse_folder(path: Path) -> None:
    if path.is_dir():
        raise DatabaseError(f"{path} is a folder, not a database file")


def _is_immutable(path: Path) -> bool:
    """An immutable file needs no locks, for which NFS without a lock daemon would keep us waiting.

    A journal shows that a team is writing to the file that it ships after all.
    """
    return path == location.SHIPPED_DATABASE and not os.path.lexists(f"{path}-journal")


def _connect(
    path: Path, mode: Literal["ro", "rw", "rwc"], *, locks: bool = True
) -> sqlite_utils.Database:
    uri = f"{path.as_uri()}?mode={mode}&nolock={int(not locks)}"
    if mode == "ro" and _is_immutable(path):
        uri += "&immutable=1"
    connection = sqlite3.connect(uri, uri=True, timeout=_BUSY_SECONDS, isolation_level=None)
    return sqlite_utils.Database(connection, recursive_triggers=False, execute_plugins=False)


def _begin_reading(path: Path, opened: ExitStack) -> tuple[sqlite_utils.Database, int]:
    """Return a snapshot, which `opened` closes, and the version of its format."""

    def begin(locks: bool) -> tuple[sqlite_utils.Database, int]:
        sql = opened.enter_context(closing(_connect(path, "ro", locks=locks)))
        sql.begin()
        return sql, stored_version(sql, path)

    try:
        return begin(locks=True)
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_IOERR_LOCK:
            return begin(locks=False)  # the file system has none, so it refuses writers too
        if error.sqlite_errorcode != sqlite3.SQLITE_READONLY_ROLLBACK:
            raise
    # A writer was killed in mid-commit, and only a connection that may write can undo that.
    with closing(_connect(path, "rw")) as recovering:
        recovering.execute("PRAGMA user_version")
    return begin(locks=True)


def _upgraded_in_memory(sql: sqlite_utils.Database, version: int) -> sqlite_utils.Database:
    copy = sqlite_utils.Database(memory=True, execute_plugins=False)
    sql.conn.backup(copy.conn)
    migrate(copy, version)
    return copy
