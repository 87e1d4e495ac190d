"""What the commands print fits 80 columns, loses nothing, and is in the spec's names."""

import re
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import pytest

from commands import output
from feinsum.cli.results import print_result
from feinsum.cli.tables import print_table
from feinsum.expr.spec import load_specs
from feinsum.store import Outcome, Trial
from feinsum.tuning import Result
from feinsum.tuning.agenda import TuningTask
from running import H100
from stored import GRADIENT, store

ROOT = Path(__file__).parents[2]
LONG_NAME = "a_name_that_goes_on_" * 5
PARAMS = {"tile_b": 96, **{f"stage{n}_columns": n for n in range(20)}}


def widest(text):
    return max(map(len, re.sub(r"\x1b\[[\d;]*m", "", text).splitlines()))


@pytest.fixture(params=["pipe", "terminal"])
def _anywhere(request, monkeypatch):
    monkeypatch.setenv("COLUMNS", "200")
    if request.param == "terminal":
        monkeypatch.setenv("FORCE_COLOR", "1")


@pytest.fixture
def show(capsys):
    best = store(H100, 2e-3, params=PARAMS)
    second = replace(best, seconds=3e-3, params=PARAMS | {"tile_b": 48})

    def show(expr, default_seconds, fraction=0.8, step_trials=0):
        best_known = replace(best, roofline_fraction=fraction)
        trials = (Trial("direct", 1, PARAMS, Outcome.OK, 2e-3),)
        result = Result((best_known, second), trials, default_seconds, 9.0, "seconds", (second,))
        task = TuningTask(SimpleNamespace(device=H100), expr, {}, LONG_NAME)
        print_result(task, replace(result, step_trials=step_trials), Path("/data/feinsum.db"))
        return capsys.readouterr().out

    return show


@pytest.mark.usefixtures("_anywhere")
def test_a_result_follows_from_its_times(show):
    text = show(GRADIENT, 5e-3)
    assert widest(text) <= 80
    assert LONG_NAME in re.sub(r"\s", "", text)
    assert re.search(
        r"best +2 ms, .*\nuntuned +5 ms: a speed-up of 2.50x\nfloor +1.6 ms .* 80%", text
    )
    for part in ("xre,rij,ej->xei", "tile_e=96", "stage19_columns=19", "first, with tile_e=48"):
        assert part in text
    assert "2 ms: nothing tried was faster" in show(GRADIENT, 2e-3)
    assert "the default failed" in show(GRADIENT, None)


def test_figures_that_seem_to_disagree_have_their_reasons(show):
    text = " ".join(show(GRADIENT, 5e-3, fraction=1.34, step_trials=1).split())
    assert "134%, so its data is in a cache, or" in text
    assert "in 9.0 s, 1 of them on its steps;" in text
    assert not re.search("cache|of them", show(GRADIENT, 5e-3, fraction=1.004))


@pytest.mark.parametrize("name", ["programs", "operators"])
def test_results_of_programs_fit(show, name):
    for spec in load_specs(ROOT / "benchmarks" / f"{name}.yaml")[-3:]:
        assert widest(show(spec.expr, 5e-3)) <= 80


@pytest.mark.usefixtures("_anywhere")
@pytest.mark.parametrize("command", ["query", "explain", "db list"])
def test_look_ups_fit(command, tmp_path):
    (spec := tmp_path / "spec.yaml").write_text(
        f"{{name: {LONG_NAME}, subscripts: 'xrk,rij,kj->xki', rows: [[J, D, u], [J, D, v]], "
        "arrays: {J: [3, 3, Cells], D: [3, 4, 4], u: [Cells, 4], v: [Cells, 4]}}"
    )
    store(H100, params=PARAMS)
    is_list = command == "db list"
    text = output(*command.split(), spec, *([] if is_list else ["--device", H100.name]))
    assert widest(text) <= 80
    assert "Cells=1000" in text
    assert is_list or "tile_k=96" in text


def test_a_wide_table_goes_on_below(capsys):
    headers = ["case", *(f"library_{n}" for n in range(12))]
    print_table(headers, [["only", *(f"{n}.125 ms" for n in range(12))]], range(1, 13))
    text = capsys.readouterr().out
    assert widest(text) <= 80
    assert text.count("only") == 2
    assert re.findall(r"(\d+).125 ms", text) == re.findall(r"library_(\d+)", text)


@pytest.mark.parametrize("length", [19, 22, 40])
def test_a_name_is_not_broken_to_fit_another_column(capsys, length):
    name, headers = LONG_NAME[:length], ["case", *(f"library_{n}" for n in range(8))]
    print_table(
        headers, [[name, *["1.125 ms"] * 8], ["a few short words " * 4, *"12345678"]], range(1, 9)
    )
    text = capsys.readouterr().out
    assert widest(text) <= 80
    assert text.count(name) == text.count("case") > 1
