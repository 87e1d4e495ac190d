"""One budget for many einsums. The searches and the clock are made up."""

import time

import pytest

from feinsum.errors import TuningError
from feinsum.expr.spec import Spec
from feinsum.recipe import Allowances
from feinsum.store import Outcome, Record, Trial
from feinsum.tuning import Budget, Result
from feinsum.tuning.agenda import SharedAgenda, TuningTask
from feinsum.tuning.budget import OutOfTimeError
from feinsum.tuning.workers.pool import WorkerPool
from stored import GRADIENT, store
from toy_spaces import PRODUCT

SIZES = {"E": 10**7}


@pytest.fixture
def clock(monkeypatch):
    now = [0.0]
    monkeypatch.setattr(time, "monotonic", lambda: now[0])
    return now


@pytest.fixture
def pool(cpu):
    return WorkerPool(cpu, 1)


def spend(clock, pool, total, fractions, budget=None, **weights):
    """Each einsum stays at its fraction of the floor. Return the outcomes, and who had turns."""
    tasks = [TuningTask(pool, PRODUCT, SIZES, name, weight=n) for name, n in weights.items()]
    agenda = SharedAgenda(tasks, budget or Budget(), total, None, Allowances())
    ended, turns = [], []
    while task := agenda.next_on(pool):
        turns.append(task.label)
        own, fraction = agenda.begin(task), fractions[task.label]
        if isinstance(fraction, Exception):
            ended += agenda.conclude(task, fraction)
            continue
        is_near = fraction >= own.near_floor
        elapsed = 1 if is_near else own.seconds
        clock[0] += elapsed
        best = Record(0.01 / fraction, 1, fraction, "toy", 1, {}, SIZES, None, (), None)
        trials = (Trial("toy", 1, {}, Outcome.OK),) * int(min(elapsed, own.trial_limit))
        ending = "near_floor" if is_near else "seconds"
        ended += agenda.conclude(task, Result((best,), trials, None, elapsed, ending))
    return {task.label: outcome for task, outcome in (*ended, *agenda.leftovers())}, turns


def test_the_time_goes_where_most_can_be_saved(clock, pool):
    fractions = {"rare": 0.2, "at_floor": 0.97, "nearly": 0.93, "slow": 0.3, "fair": 0.5}
    weights = {"rare": 1, "at_floor": 1000, "nearly": 900, "slow": 300, "fair": 400}
    ended, turns = spend(clock, pool, 60, fractions, **weights)
    assert turns[:3] == ["at_floor", "nearly", "fair"]
    assert 50 < clock[0] <= 60
    assert ended["slow"].elapsed > ended["fair"].elapsed > ended["nearly"].elapsed
    assert (ended["at_floor"].ended_by, ended["nearly"].ended_by) == ("near_floor", "seconds")
    assert len(ended["slow"].trials) > 20
    assert isinstance(ended["rare"], OutOfTimeError)


def test_limits_for_each_einsum_hold_over_all_its_turns(clock, pool):
    fractions = {"a": 0.5, "b": 0.5, "c": TuningError()}
    ended, turns = spend(clock, pool, 120, fractions, Budget(seconds=30), a=1, b=1, c=1)
    assert (ended["a"].elapsed, ended["b"].elapsed, ended["c"]) == (30, 30, fractions["c"])
    assert turns.count("a") > 1 == turns.count("c")


def test_one_einsum_is_tuned_however_short_the_time(clock, pool):
    tasks = [TuningTask(pool, PRODUCT, SIZES, name) for name in "ab"]
    agenda = SharedAgenda(tasks, Budget(), -1, None, Allowances())
    assert not agenda.begin(agenda.next_on(pool)).is_overdue
    assert agenda.next_on(pool) is None
    assert agenda.end > 1e9


def test_a_fast_record_sends_the_time_elsewhere(cpu, pool):
    store(cpu, 1e-6, elements=10**6)
    tuned = TuningTask(pool, GRADIENT, {"E": 10**6}, "tuned", weight=100)
    other = TuningTask(pool, PRODUCT, SIZES, "other")
    agenda = SharedAgenda([tuned, other], Budget(), time.monotonic() + 60, None, Allowances())
    assert agenda.next_on(pool) is other


def test_a_task_weighs_as_much_as_its_specs_calls_or_time(pool):
    def weight(*fields):
        specs = [Spec("", PRODUCT, SIZES, "", **each) for each in fields]
        return TuningTask.of(pool, specs, SIZES).weight

    assert weight({}, {"calls": 7}) == 8
    assert weight({"calls": 1, "seconds": 6.0}) == 2 * weight({"calls": 9, "seconds": 3.0})
