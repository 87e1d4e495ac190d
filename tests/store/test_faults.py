"""Real faults, each in a new interpreter: a fork of this one, with its threads, could hang."""

import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from feinsum.store import default_database_path
from feinsum.store.upkeep.checking import CheckedContents
from running import H100
from stored import files_under, records, run_sql, store

PRELUDE = """
import multiprocessing, os, resource, signal, sys
from feinsum.errors import DatabaseError
from feinsum.store import Outcome, Trial
from running import H100
from stored import records, store, store_trials, text_code
path = sys.argv[1]

def refusal(action):
    try:
        action()
    except DatabaseError as error:
        print(error)

def die_in_mid_write():
    os.fsync = lambda file: os.kill(os.getpid(), signal.SIGKILL)
    store(H100, params={"number": -1}, code=text_code("// never finished"), database=path)
"""

START_TOGETHER = """
context = multiprocessing.get_context("fork")
barrier = context.Barrier(32)

def start(number):
    barrier.wait()
    if number == 0:
        die_in_mid_write()
    store(H100, params={"number": number}, database=path)
    assert records(path)

processes = [context.Process(target=start, args=(number,)) for number in range(32)]
for process in processes:
    process.start()
for process in processes:
    process.join()
print(*(process.exitcode for process in processes))
"""

# The file system refuses to grow any file, as a full one does.
FULL_DISK = """
resource.setrlimit(resource.RLIMIT_FSIZE, (os.path.getsize(path),) * 2)
refusal(lambda: store(H100, code=text_code("// long" * 100_000), database=path))
long_trial = Trial("a", 1, {}, Outcome.WRONG, None, "x" * 10**6)
refusal(lambda: store_trials(H100, [long_trial], database=path))
"""

READ_ONLY = """
assert records(path)  # loads all modules while they can be read
if os.getuid() == 0:  # to whom nothing is read-only
    os.setuid(65534)
refusal(lambda: store_trials(H100, [], database=path))
assert records(path)
"""


def lines_of(script, path):
    command = [sys.executable, "-c", PRELUDE + script, path]
    done = subprocess.run(command, cwd=Path(__file__).parents[1], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout.splitlines()


def test_32_writers_start_on_a_new_database_and_one_is_killed(tmp_path):
    path = tmp_path / "new" / "shared.db"
    assert lines_of(START_TOGETHER, path) == ["-9" + " 0" * 31]
    assert sorted(record.params["number"] for record in records(path)) == list(range(1, 32))
    with CheckedContents.open(path) as contents:
        assert contents.faults == []
        assert [file.suffix for file in contents.stray_files] == [".tmp"]
    assert run_sql("PRAGMA journal_mode", database=path) == [("delete",)]
    assert store(H100, database=path) in records(path)


def test_a_full_disk_is_a_clear_error_and_loses_nothing():
    record, path = store(H100), default_database_path()
    for_kernel, for_trial = lines_of(FULL_DISK, path)
    assert f"{path}: " in for_kernel
    assert "too large" in for_kernel
    assert f"{path}: " in for_trial
    assert "full" in for_trial
    with CheckedContents.open(path) as contents:
        assert (contents.faults, contents.stray_files, contents.trials) == ([], [], {})
    assert records() == (record,)
    assert store(H100, params={"later": 1}) in records()


@pytest.mark.parametrize("name", [".", "a.db", "a.db.kernels"])
def test_what_is_read_only_is_named_before_any_work_and_can_be_read(name):
    with tempfile.TemporaryDirectory() as temporary:  # pytest's own folders shut others out
        folder = Path(temporary).resolve()
        store(H100, database=folder / "a.db")
        before = files_under(folder)
        for each in (folder, *before):
            each.chmod(0o555 if each == folder / name else 0o777)
        (message,) = lines_of(READ_ONLY, folder / "a.db")
        assert message.endswith(f"{folder / name} is read-only")
        assert files_under(folder) == before
