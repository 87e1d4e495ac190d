import json
import math

import pytest
from typer.testing import CliRunner

from feinsum.cli import tune_main
from feinsum.store import Database, default_database_path
from tuning_runs import python, store_ceilings

SPEC = """
name: "[bold]matvec"
subscripts: ej,j->e
arrays: {A: [E, 7], x: [7]}
sizes: {E: 2000}
"""


@pytest.fixture
def spec(tmp_path):
    path = tmp_path / "matvec.yaml"
    path.write_text(SPEC)
    return str(path)


def test_tuning_measures_ceilings_once_and_reports_as_json_or_a_table(device, spec):
    arguments = [spec, "--device", str(device), "--trials", "1", "--workers", "1"]
    [report] = json.loads(CliRunner().invoke(tune_main, [*arguments, "--json"]).stdout)
    assert (report["trials"], report["outcomes"]) == (1, {"ok": 1})
    assert report["default_seconds"] > 0
    assert report["best"]["roofline_fraction"] > 0
    with Database.open_for_writing() as store:
        ceilings = store.ceilings(device)
        assert {"float32", "float64"} <= set(ceilings.flops_per_second)
        figures = ceilings.bytes_per_second, ceilings.memory_latency, ceilings.launch_latency
        assert all(0 < figure < math.inf for figure in figures)

        table = CliRunner().invoke(tune_main, arguments).stdout
        assert store.ceilings(device) == ceilings
    for expected in ("[bold]matvec at E=2000", "% of floor", "untuned", str(store.path)):
        assert expected in table
    assert all(len(line) <= 80 or str(store.path) in line for line in table.splitlines())


@pytest.mark.parametrize(
    "extra",
    [
        ["missing.yaml"],
        ["--seconds", "0"],
        ["--trials", "-1"],
        ["--jobs", "0"],
        ["--total-seconds", "nan"],
    ],
)
def test_bad_input_is_refused_before_anything_is_tuned(spec, extra):
    result = CliRunner().invoke(tune_main, [spec, *extra])
    assert (result.exit_code, result.stdout) == (2, "")
    assert result.stderr.startswith("error: ")
    assert not default_database_path().exists()


def test_a_budget_for_all_goes_to_the_einsum_that_took_longest(cpu, tmp_path):
    store_ceilings(cpu)
    (path := tmp_path / "two.yaml").write_text(
        "- {name: often, calls: 900, seconds: 0.1, subscripts: 'i,i->', arrays: {x: [9], y: [9]}}\n"
        "- {name: long, calls: 9, seconds: 5, subscripts: 'i->', arrays: {x: [100000]}}"
    )
    flags = ["--device", "cpu", "--total-seconds", "0.1", "--workers", "1", "--json"]
    result = CliRunner().invoke(tune_main, [str(path), *flags])
    often, long = json.loads(result.stdout)
    assert (result.exit_code, often["skipped"]) == (0, "the time ran out before it was tuned")
    assert long["best"]["seconds"] <= long["default_seconds"]


def test_a_repeated_einsum_is_tuned_once_within_the_allowances(cpu, spec):
    store_ceilings(cpu)
    flags = ["--device", "cpu", "--trials", "1", "--no-library", "--scratch-bytes", "0", "--json"]
    first, second = json.loads(CliRunner().invoke(tune_main, [spec, spec, *flags]).stdout)
    assert first["best"]["route"] == "generated"
    assert second["same_as"] == first["name"]


ON_EVERY_CPU = """
import sys, feinsum.cli, tuning_runs
cpus = [device for device in feinsum.devices() if device.kind == "cpu"]
for cpu in cpus:
    tuning_runs.store_ceilings(cpu)
feinsum.cli.tune_main([*sys.argv[1:], *(f"--device={cpu}" for cpu in cpus)])
"""


def test_several_specs_are_tuned_on_several_devices_at_once(spec, tmp_path):
    """PoCL offers the CPU three times: twice alike, and once under another name."""
    other = tmp_path / "other.yaml"
    other.write_text(SPEC.replace("2000", "2001").replace("[bold]matvec", "other"))
    arguments = spec, other, "--trials", 1, "--workers", 2, "--jobs", 2, "--json"
    with python("-c", ON_EVERY_CPU, *arguments, POCL_DEVICES="pthread pthread basic") as process:
        reports = json.loads(process.communicate()[0])
    assert [report["name"] for report in reports] == ["[bold]matvec", "other"] * 3
    assert len({report["device"] for report in reports}) == 3
    found = {(report["best"]["device"], report["best"]["sizes"]["E"]): report for report in reports}
    assert len(found) == len({report["elapsed"] for report in reports}) == 4
