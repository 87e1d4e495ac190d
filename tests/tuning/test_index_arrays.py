"""Programs with index arrays, from tuning them to showing their records."""

import json

import numpy as np
from typer.testing import CliRunner

import feinsum as fe
from feinsum.cli import main
from feinsum.expr.spec import load_specs
from feinsum.testing import check_space
from feinsum.tuning import Budget
from feinsum.tuning.workers.timing_worker import TimingWorker
from operators import OPERATORS
from tuning_runs import open_tuner, store_ceilings

SPEC = """
program: y[nodes[e,i]] += sum(j, k[e,i,j] * x[nodes[e,j]])
arrays: {x: [N], y: [N], k: [E, 4, 4], nodes: {shape: [E, 4], dtype: int32}}
data: {nodes: mesh.npy}
"""
SCALED = """
program: y[nodes[e,i]] += 2 * v[e,i]
arrays: {y: [N], v: [E, 4], nodes: {shape: [E, 4], dtype: int32}}
data: {nodes: mesh.npy}
"""
NODES = np.random.default_rng(0).integers(-1, 700, (500, 4), dtype=np.int32)
TWO_STEPS = fe.program(
    "u[e,i] = sum(j, d[i,j] * x[nodes[e,j]]); z[e,i] = sum(j, d[i,j] * u[near[e],j])",
    {"x": ("N",), "d": (4, 4)}
    | {"nodes": {"shape": ("E", 4), "dtype": "int32"}, "near": {"shape": ("E",), "dtype": "int32"}},
    ["z"],
)


def test_each_search_gets_its_index_arrays_once(cpu, monkeypatch):
    supplied, keep = [], TimingWorker.supply

    def spy(worker, key, supply):
        supplied.append((key.expr, supply.indices))
        keep(worker, key, supply)

    monkeypatch.setattr(TimingWorker, "supply", spy)
    with open_tuner(cpu) as tuner:
        result = tuner.tune(TWO_STEPS, budget=Budget(trials=3), data={"nodes": NODES})
    assert result.best.sizes == {"N": 700, "E": 500}
    assert {trial.outcome.value for trial in result.trials} <= {"ok", "slow"}
    assert len(supplied) == len({expr for expr, _ in supplied}) > 1
    assert sum(bool(indices) for _, indices in supplied) > 1
    for expr, indices in supplied:
        wanted = [one.name for one in expr.index_arrays if len(one.shape) == 2]
        assert list(indices) == wanted
        assert all(entries is NODES for entries in indices.values())


def test_the_commands_serve_a_spec_with_data(device, tmp_path):
    def run(*arguments):
        result = CliRunner().invoke(main, list(map(str, arguments)))
        assert result.exit_code == 0, result.output
        return result.stdout

    np.save(tmp_path / "mesh.npy", NODES)
    (spec := tmp_path / "stiffness.yaml").write_text(SPEC)
    store_ceilings(device)
    [report] = json.loads(run("tune", spec, "--device", device, "--trials", 1, "--json"))
    assert report["best"]["sizes"] == {"N": 700, "E": 500}
    explained = json.loads(run("explain", spec, "--device", device, "--json"))
    assert "y[nodes[e,i]] += " in json.dumps(explained)
    assert f'"bytes": {500 * 4 * (4 * 8 + 4) + 2 * 700 * 8}' in json.dumps(explained)
    assert "N=700, E=500" in run("db", "list", spec)
    assert "right" in run("db", "check", "--run")
    run("report", "--output", tmp_path / "report.html")
    assert "+=" in (tmp_path / "report.html").read_text()


def test_the_command_tunes_what_a_deterministic_kernel_looks_up(cpu, tmp_path):
    np.save(tmp_path / "mesh.npy", NODES)
    (scaled := tmp_path / "scaled.yaml").write_text(SCALED)
    (bare := tmp_path / "bare.yaml").write_text(SCALED.replace("2 * ", ""))
    store_ceilings(cpu)
    options = ["--device", "cpu", "--trials", "1", "--deterministic"]
    for paths in ([bare], [bare, scaled]):
        result = CliRunner().invoke(main, ["tune", *map(str, paths), *options])
        assert result.exit_code == 0, result.output
        assert "bare only adds up arrays" in result.output
    [spec] = load_specs(scaled)
    assert not fe.query(spec.expr, cpu)
    kernel = fe.compile(spec.expr, cpu, deterministic=True)
    assert kernel.record_for(spec.sizes).sizes == {"E": 500}


def test_a_space_can_be_fuzzed():
    assert check_space("grouped", OPERATORS["faces"].program, "cpu", points=1)
