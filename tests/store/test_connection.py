import shutil
import sqlite3
from contextlib import closing
from functools import partial

import pytest

from feinsum.errors import ArgumentTypeError, DatabaseError
from feinsum.store import Database, default_database_path, location, schema
from feinsum.store.contents import Contents
from feinsum.store.upkeep.merging import merge
from feinsum.store.upkeep.pruning import Pruning
from stored import FORMAT_1, records, store


def run_script(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


def newer(path, cpu):
    store(cpu, database=path)
    run_script(path, f"PRAGMA user_version = {schema.VERSION + 1}")


def foreign(path, cpu):
    run_script(path, "CREATE TABLE customers (name)")


def text(path, cpu):
    path.write_text("subscripts: ij,j->i\n" * 20)


def truncated(path, cpu):
    store(cpu, database=path)
    path.write_bytes(path.read_bytes()[:6000])


def overwritten(path, cpu):
    store(cpu, database=path)
    content = path.read_bytes()
    path.write_bytes(content[:8192].ljust(len(content), b"\xff"))


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (newer, "upgrade feinsum"),
        (foreign, "not a feinsum database"),
        (text, "not a database"),
        (truncated, "malformed|corrupt"),
        (overwritten, "malformed|corrupt"),
    ],
)
def test_an_unusable_file_is_refused_and_left_untouched(make, cause, cpu, tmp_path):
    path = tmp_path / "given.db"
    make(path, cpu)
    before = path.read_bytes(), sorted(tmp_path.rglob("*"))
    for use in (
        records,
        lambda path: store(cpu, database=path),
        lambda path: Contents.open(path).__enter__(),
        lambda path: merge([path], tmp_path / "merged.db"),
        lambda path: merge([FORMAT_1], path),
        Pruning(drop_damaged=True).apply,
    ):
        with pytest.raises(DatabaseError, match=rf"given\.db.*({cause})"):
            use(path)
    assert (path.read_bytes(), sorted(tmp_path.rglob("*"))) == before


def test_reading_creates_nothing(tmp_path):
    assert records() == ()
    with pytest.raises(DatabaseError, match=r"no database at .*typo\.db"):
        records(tmp_path / "folder" / "typo.db")
    assert not list(tmp_path.iterdir())


def test_an_empty_file_is_an_empty_database(cpu, tmp_path):
    path = tmp_path / "new.db"
    path.touch()
    assert records(path) == ()
    assert path.stat().st_size == 0
    assert (store(cpu, database=path),) == records(path)


def test_what_is_no_file_path_is_refused(cpu, tmp_path):
    with pytest.raises(DatabaseError, match="is a folder"):
        records(tmp_path)
    with pytest.raises(DatabaseError, match="is a folder"):
        store(cpu, database=tmp_path)
    with pytest.raises(ArgumentTypeError, match="not int"):
        records(3)


@pytest.mark.parametrize("name", ["a?mode=ro.db", "a#b.db", "a b%20ü.db", "~a.db", ":memory:"])
def test_odd_file_names(name, cpu, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert (store(cpu, database=name),) == records(name)
    assert {path.name for path in tmp_path.iterdir()} == {name, f"{name}.kernels"}


def test_the_default_path(cpu, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("FEINSUM_DB", "~/mine.db")
    assert default_database_path() == tmp_path / "mine.db"
    monkeypatch.setenv("FEINSUM_DB", "")
    monkeypatch.delenv("XDG_DATA_HOME", raising=False)
    assert default_database_path().is_relative_to(tmp_path)


def test_an_older_format_is_read_as_it_is_and_upgraded_by_a_writer(cpu, monkeypatch):
    record = store(cpu)
    path = default_database_path()
    before = path.read_bytes()
    monkeypatch.setattr(schema, "_MIGRATIONS", (*schema._MIGRATIONS, "CREATE TABLE later (a);"))
    for module in ("schema", "connection"):
        monkeypatch.setattr(f"feinsum.store.{module}.VERSION", len(schema._MIGRATIONS))
    assert records() == (record,)
    assert path.read_bytes() == before
    with Database.open_for_writing():
        pass
    run_script(path, "SELECT * FROM later")
    assert records() == (record,)


def test_a_reader_recovers_from_a_writer_killed_in_mid_commit(cpu, tmp_path):
    record = store(cpu)
    with closing(sqlite3.connect(default_database_path())) as connection:
        connection.execute("PRAGMA cache_size = 1")  # so that the change reaches the file
        connection.execute("UPDATE records SET seconds = 9, params = zeroblob(1000000)")
        shutil.copytree(default_database_path().parent, tmp_path / "killed")
    assert (tmp_path / "killed" / "feinsum.db-journal").exists()
    assert records(tmp_path / "killed" / "feinsum.db")[0].seconds == record.seconds


class WithoutLocks(sqlite3.Connection):
    """As SQLite is where `fcntl` gives ENOSYS."""

    def __init__(self, name, **keywords):
        super().__init__(name, **keywords)
        self.needs_locks = name.startswith("file:") and "nolock=1" not in name

    def execute(self, statement, *parameters):
        if self.needs_locks and statement != "BEGIN":
            error = sqlite3.OperationalError("disk I/O error")
            error.sqlite_errorcode = sqlite3.SQLITE_IOERR_LOCK
            raise error
        return super().execute(statement, *parameters)


def test_the_shipped_database_is_read_where_no_lock_is_ever_granted(cpu, tmp_path, monkeypatch):
    """NFS without a lock daemon looks to SQLite as if another process held the file."""
    monkeypatch.setattr(location, "SHIPPED_DATABASE", shipped := tmp_path / "shipped.db")
    monkeypatch.setattr("feinsum.store.connection._BUSY_SECONDS", 0)
    record = store(cpu, database=shipped)
    with closing(sqlite3.connect(shipped, isolation_level=None)) as holder:
        holder.execute("BEGIN EXCLUSIVE")
        assert records() == (record,)
        monkeypatch.setattr(location, "SHIPPED_DATABASE", tmp_path / "none")
        with pytest.raises(DatabaseError, match="lock daemon"):
            records(shipped)


def test_a_file_system_without_locks_can_be_read_but_not_written(cpu, monkeypatch):
    record = store(cpu)
    monkeypatch.setattr(sqlite3, "connect", partial(sqlite3.connect, factory=WithoutLocks))
    with pytest.raises(DatabaseError, match="file system has no locks"):
        store(cpu)
    assert records() == (record,)
