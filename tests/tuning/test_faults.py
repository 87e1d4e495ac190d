"""Real faults in real processes. Those of single builds are in test_tuner.py."""

import os
import resource
import signal
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest

from feinsum.errors import DatabaseError, DeviceError
from feinsum.runtime import query
from feinsum.store import default_database_path, read_code
from feinsum.tuning import Budget, Tuner
from feinsum.tuning.workers import pool
from feinsum.tuning.workers.timing_worker import TimingWorker
from toy_spaces import PRODUCT, SIZES, BadBuilds, BadRuns, Stalls, Toy, is_of_kind
from tuning_runs import (
    ALL,
    children_of,
    is_running,
    open_tuner,
    outcomes,
    python,
    reads_proc,
    store_ceilings,
    stored_trials,
    wait_until,
)

NOBODY = 65534

STALLING_SCRIPT = """
import signal
signal.signal(signal.SIGINT, signal.default_int_handler)
from feinsum.tuning import Budget, Tuner
from toy_spaces import PRODUCT, SIZES, Stalls
with Tuner("cpu", workers=1) as tuner:
    tuner.tune(PRODUCT, SIZES, Budget(trials=9), spaces=[Stalls])
"""


def test_a_faulting_or_endless_kernel_costs_one_trial(device, monkeypatch):
    """On a GPU, the stray write is an illegal address, which spoils the context."""
    measure = TimingWorker.measure

    def impatient(timing_worker, limit, built, **others):
        limit = min(limit, 3.0) if is_of_kind(built.code, "endless") else limit
        return measure(timing_worker, limit, built=built, **others)

    monkeypatch.setattr(TimingWorker, "measure", impatient)
    with open_tuner(device) as tuner:
        found = outcomes(tuner.tune(PRODUCT, SIZES, ALL, spaces=[BadRuns]))
    assert found.pop("segfault") in ("crashed", "launch_failed")
    assert found == {"right": "ok", "endless": "timed_out", "half": "wrong", "also_right": "ok"}


def test_a_build_too_slow_for_the_budget_is_left_to_a_longer_search(cpu, monkeypatch):
    monkeypatch.setattr("feinsum.tuning.run._BUILD_SECONDS", 0)
    monkeypatch.setattr("feinsum.tuning.run._BUILD_SHARE", 1e-4)
    with open_tuner(cpu) as tuner:
        tuner._pool.shares_cores = False  # as for a GPU
        result = tuner.tune(PRODUCT, SIZES, Budget(trials=2, seconds=600), spaces=[Stalls])
    assert outcomes(result) == {"right": "ok", "hangs": "not_allowed"}


@contextmanager
def full_disk(at_bytes=0):
    """No file of this process grows any larger."""
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (at_bytes, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@pytest.mark.parametrize("write", ["add_trial", "add_record"])
def test_a_full_disk_ends_the_search_and_loses_nothing(cpu, monkeypatch, write):
    with open_tuner(cpu) as tuner:
        first = tuner.tune(PRODUCT, SIZES, Budget(trials=1), spaces=[Toy])
        with monkeypatch.context() as patch:
            patch.setattr(tuner.database, write, full_disk()(getattr(tuner.database, write)))
            with pytest.raises(DatabaseError, match=str(default_database_path())):
                tuner.tune(PRODUCT, SIZES, Budget(trials=1), spaces=[Toy])
    assert len(stored_trials(cpu)) == {"add_trial": 1, "add_record": 2}[write]
    assert query(PRODUCT, cpu) == first.finalists
    assert list(first.best.kernel_paths[0].parent.iterdir()) == list(first.best.kernel_paths)
    assert read_code(first.best).sources


def test_no_candidate_is_blamed_for_a_full_compiler_cache(cpu, tmp_path, monkeypatch):
    """The database stays under the limit, as if it were on another disk."""
    monkeypatch.setenv("POCL_CACHE_DIR", str(tmp_path))
    refusal = pytest.raises(DeviceError, match="POCL_CACHE_DIR")
    with open_tuner(cpu) as tuner, full_disk(at_bytes=2**19), refusal:
        tuner.tune(PRODUCT, SIZES, ALL, spaces=[BadBuilds])
    assert stored_trials(cpu) == []


@contextmanager
def without_privileges():
    user = os.geteuid()
    os.seteuid(user or NOBODY)
    try:
        yield
    finally:
        os.seteuid(user)


@pytest.mark.parametrize("exists", [False, True])
def test_a_read_only_folder_is_refused_before_any_search(cpu, exists, monkeypatch):
    # Python may be closed to NOBODY.
    monkeypatch.setattr(pool.WorkerPool, "warm_up", lambda pool: None)
    with tempfile.TemporaryDirectory() as name:  # others may not enter pytest's own
        folder = Path(name)
        path = folder / "feinsum.db"
        if exists:
            store_ceilings(cpu, path)
            path.chmod(0o666)
        before = {file: file.read_bytes() for file in folder.iterdir()}
        folder.chmod(0o555)
        refusal = pytest.raises(DatabaseError, match=path.name)
        with without_privileges(), refusal, Tuner(cpu, database=path) as tuner:
            tuner.tune(PRODUCT, spaces=[Toy])
        assert {file: file.read_bytes() for file in folder.iterdir()} == before


@reads_proc
@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL], ids=["ctrl-c", "kill"])
def test_an_interrupted_script_keeps_its_trials_and_leaves_no_process(cpu, tmp_path, ending):
    script = tmp_path / "no_main_guard.py"
    script.write_text(STALLING_SCRIPT)
    store_ceilings(cpu)
    with python(script) as process:
        wait_until(lambda: stored_trials(cpu))
        workers = children_of(process.pid)
        process.send_signal(ending)
        process.wait(30)
    assert len(workers) == 2
    wait_until(lambda: not any(map(is_running, workers)))
    assert len(stored_trials(cpu)) == 1


@reads_proc
def test_a_worker_that_is_still_importing_dies_with_its_tuner():
    program = (
        "import functools, os, time; from feinsum.tuning.workers.child import Child\n"
        "child = Child(functools.partial(int, 600), {}); child.submit(600, time.sleep)\n"
        "print(child._interpreter.process.pid, flush=True); os._exit(0)"
    )
    with python("-c", program) as process:
        worker = int(process.stdout.readline())
    wait_until(lambda: not is_running(worker))
    assert not is_running(worker)


@reads_proc
@pytest.mark.parametrize(
    ("system", "work"),
    [
        ("signal.signal(signal.SIGIO, signal.SIG_IGN)", "ctypes.PyDLL(None).sleep(600)"),
        ("signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGIO])", "time.sleep(600)"),
    ],
    ids=["ignored as on macOS, with the interpreter stuck", "never sent"],
)
def test_a_worker_dies_with_its_tuner_whatever_becomes_of_sigio(system, work, tmp_path):
    started = tmp_path / "started"
    job = f"import ctypes, time; open({str(started)!r}, 'w'); {work}"
    program = (
        "import functools, signal, time; from feinsum.tuning.workers.child import Child\n"
        f"{system}; child = Child(functools.partial(str, {job!r}), {{}}); child.submit(600, exec)\n"
        "print(child._interpreter.process.pid, flush=True); time.sleep(600)"
    )
    with python("-c", program) as process:
        worker = int(process.stdout.readline())
        wait_until(started.exists)
    wait_until(lambda: not is_running(worker))
    assert not is_running(worker)
