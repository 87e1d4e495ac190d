import runpy
import sys
from pathlib import Path

import pytest

from feinsum.bench import Report
from feinsum.bench.report import Case, Measurement, Status
from feinsum.device import Ceilings
from feinsum.plan import Work

SCRIPT = Path(__file__).parents[2] / "benchmarks" / "publish.py"


@pytest.fixture
def publish(monkeypatch):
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
    report.write(tmp_path / "benchmarks/results/run.json")
    marked = "prose\n<!-- publish {} *.json -->\nold\n<!-- end -->\n".format
    (tmp_path / "README.md").write_text(marked("headline"))
    sections = map(marked, ("setup", "families", "plot", "cases"))
    (tmp_path / "docs/performance.md").write_text("".join(sections))
    return tmp_path


def test_the_published_figures_are_those_of_the_results(publish):
    assert publish("--check") is None


def test_stale_pages_fail_the_check_until_they_are_written(publish, root):
    assert "stale: README.md" in publish("--check", "--root", root)
    assert publish("--root", root) is None
    assert publish("--check", "--root", root) is None
    assert "| All 2 cases | 50 | 2.0x |" in (root / "README.md").read_text()
    assert "is 4.25x. In 0 of the 2 cases" in (root / "README.md").read_text()
    page = (root / "docs/performance.md").read_text()
    assert page.count("prose") == 4
    assert "| loss | 4,000 | 25 | untuned | 2,000 numpy | **0.50** |" in page
    assert "| all but launch | 2 | 100 (of 1) | 25 (of 1) | 25 | 2.00 | 0.50 |" in page
    assert "$ feinsum bench all.yaml" in page
    assert "The run ended before late." in page
    assert "dense (1)" in (root / "docs/speedups.svg").read_text()


def test_a_case_is_never_counted_twice(publish, root):
    results = root / "benchmarks/results"
    (results / "again.json").write_text((results / "run.json").read_text())
    assert "win would count 2 times" in publish("--root", root)
