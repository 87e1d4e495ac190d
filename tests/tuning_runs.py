"""What the tests of the tuner share: made-up ceilings, and tuners in processes of their own."""

import os
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from unittest import mock

import pytest

from feinsum.canonical import canonical_form
from feinsum.device import Ceilings
from feinsum.store import Database
from feinsum.tuning import Budget, Tuner
from feinsum.tuning.workers import pool
from toy_spaces import PRODUCT, SIZES, SteadyTimer

ALL = Budget(trials=100)
reads_proc = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")


def store_ceilings(device, database=None):
    """Measuring them takes seconds. These are so high that no search ends near the floor."""
    with Database.open_for_writing(database) as store:
        store.add_ceilings(device, Ceilings(1e15, 1e-7, 1e-5, {"float64": 1e15}))


def open_tuner(device, database=None, workers=1, timer=SteadyTimer, **options):
    """On a cluster, the workers keep the real timer."""
    store_ceilings(device, database)
    with mock.patch.object(pool, "Timer", timer):
        return Tuner(device, workers=workers, database=database, **options)


def outcomes(result):
    return {trial.params["kind"]: trial.outcome for trial in result.trials}


def stored_trials(device, database=None, sizes=SIZES):
    form = canonical_form(PRODUCT)
    with Database.open_for_writing(database) as store:
        return store.trials(form, device, form.canonical_sizes(sizes))


@contextmanager
def python(*arguments, **environment):
    """A process that can import the tests' helpers, and is killed on leaving."""
    search_path = os.pathsep.join([str(Path(__file__).parent), *filter(None, sys.path)])
    with subprocess.Popen(
        [sys.executable, *map(str, arguments)],
        env=os.environ | {"PYTHONPATH": search_path} | environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        text=True,
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def children_of(pid):
    found = []
    for thread in Path(f"/proc/{pid}/task").iterdir():
        with suppress(OSError):  # the thread has ended
            found += (thread / "children").read_text().split()
    return found


def is_running(pid):
    try:
        return "zombie" not in Path(f"/proc/{pid}/status").read_text()
    except OSError:
        return False


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)
