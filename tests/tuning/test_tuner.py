import pytest

from feinsum.canonical import canonical_form
from feinsum.errors import ArgumentError, DeviceMemoryError, TuningError
from feinsum.expr import array, einsum
from feinsum.runtime import query
from feinsum.store import default_database_path
from feinsum.tuning import Budget, tune
from feinsum.tuning.workers import pool
from stored import run_sql
from toy_spaces import (
    PRODUCT,
    SIZES,
    BadBuilds,
    FreakTimer,
    Greedy,
    Hopeless,
    SluggishDefault,
    Stalls,
    Toy,
)
from tuning_runs import ALL, open_tuner, outcomes


@pytest.fixture(scope="module")
def tuner(cpu, tmp_path_factory):
    """Shared, as its processes take a while to start; each test tunes at a size of its own."""
    with open_tuner(cpu, tmp_path_factory.mktemp("tuner") / "shared.db") as shared:
        yield shared


def test_default_comes_first_and_the_winner_is_stored(tuner, capfd):
    result = tuner.tune(PRODUCT, {"E": 5000}, ALL, spaces=[Toy])
    assert [trial.params["kind"] for trial in result.trials] == list(Toy.kinds)
    assert outcomes(result)["sluggish"] == "slow"
    assert result.ended_by == "exhausted"
    assert result.default_seconds == result.trials[0].seconds
    assert result.best.params["kind"] != "sluggish"
    assert result.best.sizes == {"E": 5000}
    assert result.best in query(PRODUCT, tuner.device, tuner.database.path)
    assert capfd.readouterr() == ("", "")


def test_a_second_run_repeats_no_trial_and_keeps_the_stored_best(tuner):
    first = tuner.tune(PRODUCT, {"E": 5001}, Budget(trials=2), spaces=[Toy])
    second = tuner.tune(PRODUCT, {"E": 5001}, ALL, spaces=[Toy])
    assert (first.ended_by, list(outcomes(first))) == ("trials", ["right", "also_right"])
    assert list(outcomes(second)) == ["sluggish"]
    assert first.best.params in [record.params for record in second.finalists]
    assert second.default_seconds is not None


@pytest.mark.parametrize(("size", "factor"), [(5020, 0.01), (5021, 100)])
def test_the_winner_is_what_runs_whatever_was_measured_before(tuner, size, factor):
    path = tuner.database.path
    first = tuner.tune(PRODUCT, {"E": size}, ALL, spaces=[Toy])
    assert len(first.finalists) == 3
    studies = f"SELECT id FROM studies WHERE sizes LIKE '%{size}%'"
    run_sql(
        f"UPDATE records SET seconds=seconds*? WHERE study_id IN ({studies})", factor, database=path
    )
    second = tuner.tune(PRODUCT, {"E": size}, ALL, spaces=[Toy])
    stored = [one for one in query(PRODUCT, tuner.device, path) if one.sizes == {"E": size}]
    assert stored[0].seconds == second.best.seconds <= second.default_seconds


def test_a_lost_kernel_file_is_generated_again(tuner):
    first = tuner.tune(PRODUCT, {"E": 5002}, ALL, spaces=[SluggishDefault])
    first.best.kernel_paths[0].unlink()
    second = tuner.tune(PRODUCT, {"E": 5002}, ALL, spaces=[SluggishDefault])
    assert (second.trials, second.best.params) == ((), {"kind": "right"})
    assert second.best.kernel_paths[0].exists()


def test_the_default_is_measured_however_short_the_time(tuner):
    result = tuner.tune(PRODUCT, {"E": 5003}, Budget(seconds=1e-6), spaces=[Toy])
    assert (outcomes(result), result.ended_by) == ({"right": "ok"}, "seconds")


def test_the_search_ends_near_the_floor(tuner, monkeypatch):
    monkeypatch.setattr(Budget, "is_good_enough", lambda *arguments: True)
    result = tuner.tune(PRODUCT, {"E": 5004}, ALL, spaces=[Stalls])
    assert (outcomes(result), result.ended_by) == ({"right": "ok"}, "near_floor")


def test_each_failed_build_costs_one_trial(tuner):
    result = tuner.tune(PRODUCT, {"E": 5005}, ALL, spaces=[BadBuilds])
    assert outcomes(result) == {
        "illegal": "illegal",
        "raises": "generate_failed",
        "syntax": "build_failed",
        "aborts": "crashed",
        "right": "ok",
    }
    [crash] = (trial for trial in result.trials if trial.outcome == "crashed")
    assert "last words" in crash.message
    assert result.default_seconds is None


def test_a_hung_build_costs_one_trial(tuner, monkeypatch):
    original = pool.Child.submit

    def impatient(child, limit, method, *arguments):
        original(child, 0.2 if {"kind": "hangs"} in arguments else limit, method, *arguments)

    monkeypatch.setattr(pool.Child, "submit", impatient)
    found = outcomes(tuner.tune(PRODUCT, {"E": 5006}, ALL, spaces=[Stalls]))
    assert found == {"right": "ok", "hangs": "timed_out", "also_right": "ok"}


def test_no_correct_kernel_is_an_error_that_keeps_the_trials(tuner):
    with pytest.raises(TuningError, match="2 trials; the first failure was wrong: part of row 0"):
        tuner.tune(PRODUCT, {"E": 5007}, ALL, spaces=[Hopeless])
    form = canonical_form(PRODUCT)
    assert len(tuner.database.trials(form, tuner.device, form.canonical_sizes({"E": 5007}))) == 2


def test_running_out_of_memory_costs_one_trial(tuner):
    assert outcomes(tuner.tune(PRODUCT, {"E": 5008}, ALL, spaces=[Greedy])) == {
        "exhausts_host": "out_of_memory",
        "is_killed": "crashed",
        "exhausts_device": "out_of_memory",
        "right": "ok",
    }


def test_a_freak_timing_does_not_win(cpu):
    with open_tuner(cpu, timer=FreakTimer) as tuner:
        result = tuner.tune(PRODUCT, SIZES, ALL, spaces=[SluggishDefault])
    assert result.trials[0].seconds == 1e-9
    assert result.best.params == {"kind": "right"}
    assert query(PRODUCT, cpu)[0] == result.best


def test_builds_overlap_timing_and_a_late_one_is_not_waited_for(cpu, monkeypatch):
    """As on a GPU. The hung build is still running when the next einsum is tuned."""
    with open_tuner(cpu, workers=2) as tuner:
        monkeypatch.setattr(tuner._pool, "shares_cores", False)
        monkeypatch.setattr(Budget, "is_good_enough", lambda *_: len(trials_so_far()) == 2)
        form = canonical_form(PRODUCT)

        def trials_so_far():
            return tuner.database.trials(form, cpu, form.canonical_sizes(SIZES))

        assert set(outcomes(tuner.tune(PRODUCT, SIZES, ALL, spaces=[Stalls]))) == {
            "right",
            "also_right",
        }
        monkeypatch.setattr(Budget, "is_good_enough", lambda *_: False)
        assert len(tuner.tune(PRODUCT, {"E": 77}, ALL, spaces=[Toy]).trials) == 3


@pytest.mark.parametrize(
    "bad",
    [
        {"trials": 0},
        {"trials": 2.5},
        {"trials": True},
        {"seconds": -1},
        {"seconds": float("nan")},
        {"seconds": float("inf")},
        {"seconds": "3"},
        {"workers": 0},
        {"near_floor": 95},
    ],
)
def test_bad_budgets_are_refused(cpu, bad):
    with pytest.raises(ArgumentError, match=next(iter(bad))):
        tune(PRODUCT, cpu, **bad)
    assert not default_database_path().exists()


def test_impossible_problems_are_refused(cpu):
    with pytest.raises(DeviceMemoryError, match="smaller sizes"):
        tune(PRODUCT, cpu, sizes={"E": 10**13})
    with pytest.raises(ArgumentError, match="length 0"):
        tune(einsum("ij->i", array("a", (3, 0))), cpu)
