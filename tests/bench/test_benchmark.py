import json
import shlex
import sqlite3
import threading
from concurrent.futures import CancelledError
from contextlib import closing, contextmanager
from dataclasses import replace
from importlib.util import find_spec

import numpy as np
import pytest
from typer.testing import CliRunner

from feinsum.bench import benchmark, ours
from feinsum.bench.clock import Contender
from feinsum.cli import main
from feinsum.device import Ceilings
from feinsum.store import Database
from feinsum.tuning.workers.locks import host_lock

SPECS = """
- name: pair
  family: first
  subscripts: ej,jk->ek
  arrays: {u: [E, 6], v: {shape: [E, 6], dtype: float32}, D: [6, 4]}
  rows: [[v, D], [u, D]]
  sizes: {E: 500}
- name: dot
  family: second
  subscripts: i,i->
  arrays: {x: [300], y: [300]}
- name: huge
  subscripts: i->i
  arrays: {x: [N]}
  sizes: {N: 1e13}
"""
CEILINGS = Ceilings(1e10, 1e-7, 1e-5, {"float64": 1e10})


@pytest.fixture
def bench(tmp_path, monkeypatch):
    monkeypatch.setattr(benchmark, "measure_ceilings", lambda device: CEILINGS)
    (tmp_path / "specs.yaml").write_text(SPECS)
    output = tmp_path / "report.json"

    def run(*arguments):
        command = ["bench", str(tmp_path / "specs.yaml"), "--output", str(output), *arguments]
        result = CliRunner().invoke(main, command)
        return result, json.loads(output.read_text()) if output.exists() else None

    return run


def statuses(case):
    return {library: found["status"] for library, found in case["measurements"].items()}


def test_every_pair_is_accounted_for(bench, device):
    result, report = bench("--device", str(device))
    assert result.exit_code == 0, result.output
    *small, huge = report["cases"]
    for case in small:
        found = statuses(case)
        assert list(found) == [
            "tuned",
            "library_free",
            "default",
            "numpy",
            "torch",
            "cupy",
            "jax",
            "cutensor",
        ]
        assert (found["tuned"], found["default"]) == ("unsupported", "executed")
        assert "failed" not in found.values(), case
        assert found["numpy"] == ("executed" if device.kind == "cpu" else "not_selected")
        assert found["cupy"] == ("unsupported" if device.kind == "cpu" else "executed")
        for peer in filter(find_spec, ("torch", "jax") if device.kind == "cpu" else ()):
            assert found[peer] == "executed"
        assert len(case["measurements"]["default"]["samples"]) >= 5
        assert all(m["samples"] or m["reason"] for m in case["measurements"].values())
    assert "smaller sizes" in huge["measurements"]["default"]["reason"]
    assert report["families"]["first"]["tuned_speedup"] == {"value": None, "cases": 0}
    assert "no usable record" in result.stdout


def test_tuning_first_gives_a_speedup(bench, device):
    with Database.open_for_writing() as store:
        store.add_ceilings(device, CEILINGS)
    options = ["--match", "pa*", "--peers", "numpy", "--tune-seconds", "0.01"]
    result, report = bench("--device", str(device), *options)
    assert result.exit_code == 0, result.output
    [case] = report["cases"]
    tuned, numpy = case["measurements"]["tuned"], case["measurements"]["numpy"]
    assert tuned["speedup"] == numpy["seconds"] / tuned["seconds"]
    assert tuned["details"]["scratch_bytes"] >= 0
    assert statuses(case)["torch"] == "not_selected"
    assert report["not_selected"] == ["dot", "huge"]


def test_a_wrong_peer_fails_and_an_interrupted_run_keeps_its_results(bench, monkeypatch):
    @contextmanager
    def careless(operands):
        if not operands.expr.output:
            raise KeyboardInterrupt
        yield Contender(lambda: [np.zeros((500, 4))] * 2, lambda results: None, np.asarray)

    monkeypatch.setitem(benchmark.PEERS, "numpy", lambda *setting: careless)
    result, report = bench("--device", "cpu", "--peers", "numpy")
    [case] = report["cases"]
    assert (statuses(case)["numpy"], case["fastest_peer"]) == ("failed", None)
    assert report["unfinished"] == ["dot", "huge"]
    assert "numpy failed" in result.stdout


@pytest.mark.parametrize(
    ("options", "status", "message"),
    [
        (["--peers", "pytorch"], 2, "no peer 'pytorch'"),
        (["--match", "nothing*"], 2, "fits none"),
        (["--tune-seconds", "0"], 2, "seconds"),
        (["--database", "mistyped.db"], 1, "mistyped.db"),
        (["--equivalents", "absent.py"], 2, "cannot run absent.py"),
        (["--output", "no/such/folder.json"], 2, "cannot write"),
    ],
)
def test_bad_options_are_refused_and_write_nothing(bench, options, status, message):
    result, report = bench(*options)
    assert (result.exit_code, report) == (status, None)
    assert message in result.stderr


@pytest.mark.slow
def test_twins_are_tuned_once_and_a_library_winner_is_timed_without_it(bench, cpu, tmp_path):
    (tmp_path / "specs.yaml").write_text(
        "- {name: one, subscripts: 'ij,jk->ik', arrays: {A: [300, 310], B: [310, 290]}}\n"
        "- {name: two, subscripts: 'bc,ab->ac', arrays: {Y: [310, 290], X: [300, 310]}}\n"
    )
    with Database.open_for_writing() as store:
        store.add_ceilings(cpu, CEILINGS)
    result, report = bench("--device", "cpu", "--peers", "none", "--tune-seconds", "0.1")
    assert result.exit_code == 0, result.output
    with closing(sqlite3.connect(store.path)) as connection:
        assert connection.execute("SELECT count(*) FROM studies").fetchone() == (1,)
    for case in report["cases"]:
        records = {k: m["details"].get("record") for k, m in case["measurements"].items()}
        assert (case["space"], case["route"]) == (
            records["tuned"]["space"],
            records["tuned"]["route"],
        )
        assert records["library_free"]["route"] == "generated"


def test_scale_multiplies_only_the_size_parameters(bench):
    result, report = bench(
        "--device", "cpu", "--peers", "none", "--match", "[pd]*", "--scale", ".1"
    )
    assert result.exit_code == 0, result.output
    assert [case["sizes"] for case in report["cases"]] == [{"E": 50}, {}]


def test_a_slow_peer_is_left_out_but_our_kernels_never_are(bench):
    options = ("--device", "cpu", "--peers", "numpy", "--match", "dot", "--peer-seconds", "1e-12")
    result, report = bench(*options)
    (case,) = report["cases"]
    assert (statuses(case)["numpy"], statuses(case)["default"]) == ("too_slow", "executed")
    assert case["fastest_peer"] is None
    assert "numpy too_slow: one call takes over 1e-12 s" in result.output


@pytest.mark.parametrize("option", ["--scale", "--peer-seconds"])
@pytest.mark.parametrize("value", ["0", "nan"])
def test_scale_and_peer_seconds_must_be_positive(bench, option, value):
    result, report = bench("--device", "cpu", option, value)
    assert result.exit_code != 0
    assert "positive" in result.output
    assert report is None


def test_tuned_only_builds_no_default_and_the_command_is_recorded(bench, monkeypatch):
    monkeypatch.delattr(ours.Defaults, "build")
    options = "--device cpu --peers numpy --match 'd*' --match pair --tuned-only --no-library"
    result, report = bench(*shlex.split(options))
    assert result.exit_code == 0, result.output
    found = statuses(report["cases"][0])
    assert (found["default"], found["library_free"]) == ("not_selected", "not_selected")
    assert found["numpy"] == "executed"
    assert report["command"].endswith(f"specs.yaml {options}")


def test_timing_holds_the_lock_and_follows_a_preparation_that_is_tried_again(bench, monkeypatch):
    attempts, impatient = [], threading.Event()
    impatient.set()

    @contextmanager
    def entry(operands):
        with pytest.raises(CancelledError), host_lock("cpu", impatient):
            pass
        yield Contender(lambda: [np.dot(*operands.numpy.values())], len, np.asarray)

    def prepare(*setting):
        attempts.append(threading.current_thread() is threading.main_thread())
        if len(attempts) == 1:
            raise MemoryError
        return entry

    monkeypatch.setitem(benchmark.PEERS, "numpy", prepare)
    _, report = bench("--device=cpu", "--peers=numpy", "--match=dot", "--tuned-only")
    assert (statuses(report["cases"][0])["numpy"], attempts) == ("executed", [False, True])


PROGRAM = """
name: step
program: |
  y[e,i] = a * sum(j, D[i,j] * u[e,j])
  top[e] = max(i, y[e,i]) - b
outputs: [top, y]
arrays: {D: [5, 6], u: [E, 6], a: [], b: []}
sizes: {E: 200}
"""


@pytest.mark.slow
def test_a_program_is_measured_against_its_translation(bench, device, tmp_path):
    (tmp_path / "specs.yaml").write_text(PROGRAM)
    peers = ["numpy", *filter(find_spec, ["torch", "jax"])] if device.kind == "cpu" else ["cupy"]
    result, report = bench("--device", str(device), "--peers", ",".join(peers))
    assert result.exit_code == 0, result.output
    [case] = report["cases"]
    assert {statuses(case)[library] for library in ("default", *peers)} == {"executed"}, case


@pytest.mark.parametrize(("sign", "status"), [("-", "executed"), ("+", "failed")])
def test_a_written_equivalent_is_preferred_and_checked(bench, tmp_path, sign, status):
    pytest.importorskip("jax")
    (tmp_path / "specs.yaml").write_text(PROGRAM)
    (tmp_path / "written.py").write_text(
        "def step(xp, **arguments): raise AssertionError\n"
        f"def step_jax(xp, D, u, a, b): return (y := a * u @ D.T).max(1) {sign} b, y\n"
    )
    _, report = bench("--device=cpu", "--peers=jax", f"--equivalents={tmp_path / 'written.py'}")
    jax = report["cases"][0]["measurements"]["jax"]
    assert (jax["status"], jax["details"]) == (status, {"source": "written"})


OPERATOR = """
program: |
  u[e,i] = x[nodes[e,i]]
  v[e,i] = sum(j, d[i,j] * u[e,j])
  y[nodes[e,i]] += v[e,i]
  energy = sum((e,i), u[e,i] * v[e,i])
outputs: [y, energy]
arrays: {x: [N], y: [N], d: [4, 4], nodes: {shape: [E, 4], dtype: int32}}
data: {nodes: mesh.npy}
"""


def test_an_operator_runs_on_its_data(bench, device, tmp_path):
    nodes = np.random.default_rng(0).integers(-1, 9000, (40_000, 4), dtype=np.int32)
    np.save(tmp_path / "mesh.npy", nodes)
    (tmp_path / "specs.yaml").write_text(OPERATOR)
    peers = "numpy" if device.kind == "cpu" else "cupy,torch"
    result, report = bench("--device", str(device), "--peers", peers, "--tune-seconds", "0.1")
    assert result.exit_code == 0, result.output
    [case] = report["cases"]
    assert case["work"]["bytes"] == nodes.nbytes + 8 * (2 * 9000 + 16 + 1)
    for name in ("tuned", "default", peers.split(",")[0]):
        assert statuses(case)[name] == "executed"
        assert case["measurements"][name]["reason"] == "not checked at these sizes: energy"
    assert "failed" not in statuses(case).values()


def test_ours_may_be_a_view_where_the_fastest_peer_gives_one(bench, tmp_path, monkeypatch):
    (tmp_path / "specs.yaml").write_text(
        "{name: fit, subscripts: 'Lia,Ljb->ijab', arrays: {A: [5, 2, 3], B: [5, 4, 6]}}"
    )
    measure = benchmark.measure

    def with_fast_views(*arguments):
        found = measure(*arguments)
        return replace(found, samples=(1e-9,) * 5) if found.is_view else found

    monkeypatch.setattr(benchmark, "measure", with_fast_views)
    result, report = bench("--device=cpu", "--peers=numpy", "--any-order")
    assert result.exit_code == 0, result.output
    measured = report["cases"][0]["measurements"]
    assert measured["numpy"]["details"]["view"]
    assert measured["default"]["details"]["view"]
    assert "* marks" in result.stdout
