"""Which searches run at once. The searches themselves are made up."""

import threading
from dataclasses import replace

import pytest

from feinsum.errors import DatabaseError, DeviceMemoryError, TuningError
from feinsum.recipe import Allowances
from feinsum.tuning import Budget, Result
from feinsum.tuning.agenda import TuningTask
from feinsum.tuning.concurrent import ConcurrentSearches
from feinsum.tuning.coordinator import Coordinator
from feinsum.tuning.workers.pool import WorkerPool
from toy_spaces import PRODUCT

RESULT = Result((), (), None, 1.0, "trials")


def run(monkeypatch, tasks, search, jobs=None):
    monkeypatch.setattr(
        Coordinator, "tune", lambda self, expr, sizes, budget, label, *rest: search(label)
    )
    searches = ConcurrentSearches(Budget(), None, Allowances(), jobs)
    return {task.label: outcome for task, outcome in searches.run(tasks)}


@pytest.mark.parametrize(
    ("builders", "jobs", "memory_fraction", "at_once"),
    [(1, None, 0, 1), (15, None, 0, 4), (1, 3, 0, 3), (15, None, 0.1, 2), (15, None, 0.9, 1)],
)
def test_as_many_run_as_builders_and_memory_allow(
    cpu, monkeypatch, builders, jobs, memory_fraction, at_once
):
    pool = WorkerPool(cpu, builders, [cpu])
    sizes = {"E": 1 + int(memory_fraction * cpu.limits.memory_bytes / 24)}
    together, running, counts = threading.Barrier(at_once, timeout=60), set(), []

    def search(label):
        running.add(label)
        together.wait()
        counts.append(len(running))
        together.wait()
        running.remove(label)
        return RESULT

    tasks = [TuningTask(pool, PRODUCT, sizes, str(number)) for number in range(12)]
    assert len(run(monkeypatch, tasks, search, jobs)) == 12
    assert max(counts) == at_once


def test_only_an_error_that_concerns_all_ends_the_others(cpu, monkeypatch):
    errors = {"a": TuningError(), "b": DeviceMemoryError(), "d": DatabaseError()}
    task = TuningTask(WorkerPool(cpu, 1), PRODUCT, {"E": 1}, "")

    def search(label):
        if label in errors:
            raise errors[label]
        return RESULT

    found = run(monkeypatch, [replace(task, label=label) for label in "abc"], search)
    assert found == {"a": errors["a"], "b": errors["b"], "c": RESULT}
    with pytest.raises(DatabaseError):
        run(monkeypatch, [replace(task, label=label) for label in "dc"], search)
