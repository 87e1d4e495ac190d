import json
import sqlite3
from collections import Counter

import numpy as np
import pytest

import feinsum as fe
from commands import output, run
from feinsum.spaces.user import load_spaces
from feinsum.store import default_database_path
from feinsum.tuning.search.proposals import RESERVED_TRIALS, Search
from feinsum.tuning.users import open_users_spaces
from own_spaces import LEGAL_LINE, WRONG, write_space
from toy_spaces import PRODUCT, SIZES, Toy
from tuning_runs import store_ceilings, stored_trials


class Wide(Toy):
    kinds = tuple(map(str, range(100)))


@pytest.fixture
def spec(tmp_path):
    path = tmp_path / "product.yaml"
    path.write_text(f"subscripts: e,e->e\narrays: {{a: [E], b: [E]}}\nsizes: {SIZES}")
    return path


def test_slow_spaces_get_their_turns_and_then_compete(tmp_path, cpu):
    paths = [write_space(tmp_path / f"{n}.py", parameters='{"tile": range(1, 99)}') for n in "ab"]
    spaces = [
        Wide(PRODUCT, SIZES, cpu),
        *open_users_spaces(load_spaces(paths), PRODUCT, SIZES, cpu),
    ]
    search, order = Search(spaces, []), []
    for space in spaces:
        search.open(space, space.starting_points())
    while len(order) < 3 * RESERVED_TRIALS + 20:
        assert search.has_heard_users(1) == (len(order) >= 3)
        if candidate := search.propose():
            search.tell(candidate, 1.0 if candidate.space == "toy" else 100.0)
            order.append(candidate.space)
    assert order[: 3 * RESERVED_TRIALS] == [space.name for space in spaces] * RESERVED_TRIALS
    assert Counter(order)["toy"] == RESERVED_TRIALS + 20


def test_the_command_verifies_and_records_and_nothing_else_runs_the_file(tmp_path, cpu, spec):
    store_ceilings(cpu)
    marker = tmp_path / "was_run"
    touch = f"print('noise'); open({str(marker)!r}, 'w').close()"
    right = write_space(tmp_path / "right.py", last=touch)
    wrong = write_space(tmp_path / "wrong.py", first=WRONG)
    unfit = write_space(tmp_path / "unfit.py", legal="False")
    flags = [f"--space={path}" for path in (right, wrong, unfit)]
    ran = run("tune", spec, "--device=cpu", "--trials=3", "--workers=1", "--json", *flags)
    [report] = json.loads(ran.stdout)
    good, bad, absent = report["spaces"]
    assert (good["warning"], bad["outcomes"], absent["applies"]) == (None, {"wrong": 1}, False)
    assert "failed in 1 of 1 trials; at (tile=16), wrong: " in ran.stderr
    assert "does not apply" in ran.stderr

    [record] = [one for one in fe.query(PRODUCT, cpu) if str(tmp_path) in one.space]
    assert record.space == good["space"] == load_spaces(right)[0].name
    marker.unlink()
    right.write_text(touch)
    assert record.space in output("query", spec, "--device=cpu", "--json")
    assert "there is no space" in output("db", "check", "--run", "--json")
    assert not marker.exists()


def test_a_record_runs_without_its_file_and_a_changed_file_is_new(tmp_path, cpu):
    store_ceilings(cpu)
    path = tmp_path / "mine.py"
    for version in range(2):
        write_space(path, parameters='{"tile": [16]}', last=f"# {version}")
        # The time is up at once, but a given space is always heard.
        fe.tune(PRODUCT, cpu, sizes=SIZES, seconds=0.01, workers=1, spaces=[path])
    ours = [trial for trial in stored_trials(cpu) if str(path) in trial.space]
    assert [trial.params for trial in ours] == [{"tile": 16}] * 2
    assert ours[0].space != ours[1].space

    path.unlink()
    with sqlite3.connect(default_database_path()) as database:
        database.execute("update records set seconds = 1e-9 where space = ?", [ours[0].space])
    database.close()
    assert ours[0].space in str(fe.explain(PRODUCT, cpu))
    a, b = np.random.default_rng(0).random((2, 77))
    np.testing.assert_array_equal(fe.compile(PRODUCT, cpu)(a=a, b=b)[0], a * b)


def test_a_faulty_file_is_refused_before_any_work(tmp_path, spec):
    path = write_space(tmp_path / "bad.py", legal="1 / 0")
    ran = run("tune", spec, "--device=cpu", "--space", path)
    assert ran.exit_code == 2
    assert ran.stderr == f"error: {path}:{LEGAL_LINE}: ZeroDivisionError: division by zero\n"
    assert not default_database_path().exists()
