import json
import math

import pytest
from typer.testing import CliRunner

from feinsum.cli import tune_main
from feinsum.device import Ceilings
from feinsum.store import Database, default_database_path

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
    for expected in ("[bold]matvec at E=2000", "% of floor", "a second", str(store.path)):
        assert expected in table


@pytest.mark.parametrize("extra", [["missing.yaml"], ["--seconds", "0"], ["--trials", "-1"]])
def test_bad_input_is_refused_before_anything_is_tuned(spec, extra):
    result = CliRunner().invoke(tune_main, [spec, *extra])
    assert (result.exit_code, result.stdout) == (2, "")
    assert result.stderr.startswith("error: ")
    assert not default_database_path().exists()


def test_a_repeated_einsum_is_tuned_once_within_the_allowances(cpu, spec):
    with Database.open_for_writing() as store:
        store.add_ceilings(cpu, Ceilings(1e10, 1e-7, 1e-5, {"float64": 1e10}))
    flags = ["--device", "cpu", "--trials", "1", "--no-library", "--scratch-bytes", "0", "--json"]
    first, second = json.loads(CliRunner().invoke(tune_main, [spec, spec, *flags]).stdout)
    assert first["best"]["route"] == "generated"
    assert second["same_as"] == first["name"]
