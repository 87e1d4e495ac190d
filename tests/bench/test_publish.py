import json
import runpy
import sys
from pathlib import Path

import pytest

from feinsum.bench import Report
from feinsum.bench.report import Case, Measurement, Status
from feinsum.device import Ceilings
from feinsum.plan import Work

SCRIPT = Path(__file__).parents[2] / "benchmarks" / "publish.py"
OPERATORS = {
    "cases": [
        {"name": name, "family": "ceed", "seconds": {"floor": 1, "untuned": 4, "tuned": 2} | peers}
        for name, peers in {"bp1": {"libceed": 2}, "bp3": {"libceed": 8, "jax": 9}}.items()
    ]
}
REPLAY = {
    "library": "torch",
    "rows": [
        {"trace": "dmrg", "way": "stock", "first": 3, "second": 2},
        {"trace": "dmrg", "way": "empty cache", "first": 4, "second": 1},
    ],
}


@pytest.fixture
def publish(monkeypatch):
    monkeypatch.syspath_prepend(SCRIPT.parent)

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", [str(SCRIPT), *map(str, arguments)])
        try:
            runpy.run_path(str(SCRIPT), run_name="__main__")
        except SystemExit as error:
            return error.code
        return None

    return run


def case(name, family, **seconds):
    measurements = {
        library: Measurement(Status.EXECUTED, samples=(seconds[library],) * 5)
        if library in seconds
        else Measurement(Status.UNSUPPORTED)
        for library in ("tuned", "library_free", "default", "numpy")
    }
    return Case(name, family, "i->i", {}, Work(1, 1, "float64"), 1e-3, measurements)


@pytest.fixture
def root(tmp_path, cpu):
    cases = [
        case("win", "dg", tuned=1e-3, numpy=8e-3),
        case("loss", "dense", default=4e-3, numpy=2e-3),
        case("tiny", "launch", tuned=1e-3, numpy=1.0),
    ]
    ceilings = Ceilings(1e10, 1e-7, 1e-5, {"float64": 1e10})
    report = Report(cpu, ["win", "loss", "tiny", "late"], ceilings=ceilings, cases=cases)
    report.command = "feinsum bench all.yaml"
    for folder in ("benchmarks/results", "docs"):
        (tmp_path / folder).mkdir(parents=True)
    results = tmp_path / "benchmarks/results"
    report.write(results / "run.json")
    (results / "operators.json").write_text(json.dumps(OPERATORS))
    (results / "replay.json").write_text(json.dumps(REPLAY))
    marked = "prose\n<!-- publish {} -->\nold\n<!-- end -->\n".format
    (tmp_path / "README.md").write_text(marked("headline operators.json run*.json replay.json"))
    sections = [f"{kind} run*.json" for kind in ("setup", "families", "plot")]
    sections += ["operator_families operators.json", "replays replay.json"]
    (tmp_path / "docs/performance.md").write_text("".join(map(marked, sections)))
    cases = marked("cases run*.json") + marked("operators operators.json")
    (results / "README.md").write_text(cases)
    return tmp_path


def test_the_published_figures_are_those_of_the_results(publish):
    assert publish("--check") is None


def test_stale_pages_fail_the_check_until_they_are_written(publish, root):
    assert "stale: README.md" in publish("--check", "--root", root)
    assert publish("--root", root) is None
    assert publish("--check", "--root", root) is None


def test_the_headline_has_the_mean_and_the_worst_of_each_job(publish, root):
    publish("--root", root)
    readme = (root / "README.md").read_text()
    assert "| 2 | libCEED | 1.00 (0.50) | 2.00 (1.00) |" in readme
    assert "| Reductions, dense products | 1 | libraries | 0.50 (0.50) | - |" in readme
    assert "| 1 | `torch.einsum` | 0.75 (0.75) | - |" in readme
    assert "TCCG" not in readme


def test_the_manual_has_the_means_and_the_results_folder_has_every_case(publish, root):
    publish("--root", root)
    cases = (root / "benchmarks/results/README.md").read_text()
    assert "| loss | 4,000 | - | 25 | numpy | 2,000 | **0.50** |" in cases
    assert "| 8,000,000 | 9,000,000 | 4.00 |" in cases
    page = (root / "docs/performance.md").read_text()
    assert page.count("prose") == 5
    assert "| all but launch | 2 | 25 (of 1) | 100 (of 1) | 0.50 (0.50, of 1) |" in page
    assert "| ceed | 2 | 50 | 1.00 (0.50) | 2.00 (1.00) |" in page
    assert "| PyTorch | `dmrg` | 3.000, 2.000 | 4.000, 1.000 |" in page
    assert "$ feinsum bench all.yaml" in page
    assert "The run ended before late." in page
    assert "dense (1)" in (root / "docs/speedups.svg").read_text()


def test_a_case_is_never_counted_twice(publish, root):
    results = root / "benchmarks/results"
    (results / "run-again.json").write_text((results / "run.json").read_text())
    assert "win would count 2 times" in publish("--root", root)
