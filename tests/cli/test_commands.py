import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
import typer

from commands import output, run
from feinsum.backends import discovery
from feinsum.cli import main, tune_main
from feinsum.device import Ceilings
from feinsum.store import default_database_path
from stored import elsewhere, store, store_runnable

SPEC = """
name: "[bold]grad"
subscripts: xre,rij,ej->xei
arrays: {J: [3, 3, K], D: [3, 4, 4], a: [K, 4], b: [K, 4]}
rows: [[J, D, a], [J, D, b]]
sizes: {K: 700}
"""


@pytest.fixture
def spec(tmp_path):
    path = tmp_path / "grad.yaml"
    path.write_text(SPEC)
    return path


def test_devices_lists_and_measures(cpu, monkeypatch, tmp_path):
    assert re.search(rf"{cpu}.*cpu(?s:.*)--measure", output("devices"))
    assert not list(tmp_path.iterdir())
    ceilings = Ceilings(12.5e9, 90e-9, 20e-6, {"float64": 64e9})
    monkeypatch.setattr("feinsum.tuning.workers.ceilings.measure_ceilings", lambda device: ceilings)
    measured = output("devices", "--measure", "--device", "cpu")
    assert re.search(r"12\.5 GB/s +90 ns +20 us +float64 64\.0", measured)
    (listed,) = json.loads(output("devices", "--device", "cpu", "--json"))
    assert (listed["device"], listed["name"]) == (str(cpu), cpu.name)
    assert listed["ceilings"]["bytes_per_second"] == 12.5e9
    assert "warning" not in run("devices", "--measure", "--device", "cpu").stderr
    ceilings = Ceilings(12.5e9, 90e-9, 20e-6, {"float64": 20e9})
    assert "is it busy?" in run("devices", "--measure", "--device", "cpu").stderr


def test_without_a_device_it_says_what_to_install(monkeypatch):
    monkeypatch.setattr(discovery, "_survey", lambda backend: ((), f"install {backend}"))
    result = run("devices")
    assert result.exit_code == 1
    assert "install opencl" in result.stderr


def test_query(cpu, spec):
    miss = " ".join(output("query", spec, "--device", "cpu").split())
    assert miss.startswith(f"[bold]grad: no record in {default_database_path()}")
    record = store(elsewhere(cpu), 2e-3)
    assert "at K=1000 on Imagined 9000" in output("query", spec, "--device", "Imagined 9000")
    (found,) = json.loads(output("query", spec, "--device", "Imagined 9000", "--json"))
    assert found == {"name": "[bold]grad", "records": [record.to_json() | {"sizes": {"K": 1000}}]}


def test_explain_and_show_a_record(cpu, spec):
    record = store_runnable(cpu)
    assert re.search(r"route +tuned, generated: ", output("explain", spec, "--device", "cpu"))
    (explained,) = json.loads(output("explain", spec, "--device", "cpu", "--json"))
    assert (explained["sizes"], explained["record"]["seconds"]) == ({"K": 700}, record.seconds)
    assert record.kernel_paths[0].read_text() in output("show", spec, "--device", "cpu")


def test_show_the_default(spec):
    heading, source = output("show", spec, "--device", "cpu").split("\n", 1)
    assert "untuned default" in heading
    assert "feinsum_kernel" in source


@pytest.mark.parametrize("command", ["query", "explain", "show"])
def test_errors_are_one_line_on_stderr(command, spec, tmp_path):
    (tmp_path / "bad.yaml").write_text(SPEC + "colour: red\n")
    for arguments, status, cause in [
        ([spec, tmp_path / "bad.yaml"], 2, "colour"),
        ([tmp_path / "absent.yaml"], 2, "absent.yaml"),
        ([spec, "--database", tmp_path / "typo.db"], 1, "typo.db"),
        ([spec, "--device", "abacus"], 1, "abacus"),
    ]:
        result = run(command, *arguments)
        assert (result.exit_code, result.stdout) == (status, "")
        (message,) = result.stderr.splitlines()
        assert cause in message
    assert run(command, spec, "--no-such-flag").exit_code == run(command).exit_code == 2


def test_help_loads_nothing_heavy():
    script = """
import sys
from feinsum.cli import main
main(["--help"], standalone_mode=False)
assert not {"loopy", "optuna", "pyopencl", "cupy", "torch"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script], check=True)


def flags_of(command):
    return {flag for option in command.params for flag in option.opts if flag.startswith("--")}


def flags_in_tables(text):
    return set(re.findall(r"^\| `(--[\w-]+)", text, re.M))


def test_every_command_and_flag_is_documented():
    text = (Path(__file__).parents[2] / "docs" / "commands.md").read_text()
    sections = dict(re.findall(r"^## feinsum ([\w ]+)\n(.*?)(?=^## |\Z)", text, re.M | re.S))
    commands = dict(typer.main.get_command(main).commands)
    commands |= {f"db {name}": command for name, command in commands.pop("db").commands.items()}
    assert set(sections) == set(commands)
    for name, command in commands.items():
        shared = re.search(r"^Shared flags: .*", sections[name], re.M)[0]
        shared = set(re.findall(r"--[\w-]+", shared))
        assert shared <= flags_in_tables(text.partition("\n## ")[0]), name
        assert shared | flags_in_tables(sections[name]) == flags_of(command), name
    assert flags_of(typer.main.get_command(tune_main)) == flags_of(commands["tune"])
