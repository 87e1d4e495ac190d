"""The benchmark of whole operators. libCEED takes part if $LIBCEED is the path of its library."""

import json
import os
import subprocess
import sys
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

from feinsum.bench.report import Status
from feinsum.expr import resolve_shape
from feinsum.expr.spec import load_specs
from feinsum.plan import count_work

BENCHMARKS = Path(__file__).parents[2] / "benchmarks"
SPECS = {spec.name: spec for spec in load_specs(BENCHMARKS / "operators.yaml")}
ON_HEXAHEDRA = ["bp1_p3", "bp3_p2", "bp5_p3", "vector_poisson_p4"]
TINY = 1e-5


@pytest.fixture(scope="module")
def modules():
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(BENCHMARKS)
        patch.delitem(sys.modules, "programs", raising=False)  # the tests have one of their own
        names = "cases", "meshes", "peers", "sides"
        loaded = SimpleNamespace(**{name: import_module(f"operators_{name}") for name in names})
        del sys.modules["programs"]
    return loaded


def run(*arguments):
    command = [sys.executable, BENCHMARKS / "operators.py", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, check=False)


@pytest.mark.parametrize("name", SPECS)
def test_a_mesh_fits_its_spec(name, modules, cpu):
    case = modules.cases.Case(SPECS[name], TINY, cpu)
    for declared in case.spec.expr.arrays.values():
        array = case.arrays[declared.name]
        assert array.shape == resolve_shape(declared.shape, case.spec.sizes)
        assert array.dtype == declared.dtype
        assert array.flags.c_contiguous
    moved = sum(array.nbytes for array in (*case.arrays.values(), *case.empty_results()))
    assert count_work(case.spec.expr, case.spec.sizes).bytes == moved


@pytest.mark.parametrize("order", [1, 4])
def test_the_two_sides_of_a_face_are_the_same_points(order, modules):
    mesh = modules.meshes.elements.PeriodicCube(3)
    points, arrays = mesh.points(order), mesh.operators(order)
    gap = points[:, arrays["face"]] - points[arrays["neighbour"][..., None], arrays["facing"]]
    assert np.allclose(gap, gap.round())
    assert np.allclose(mesh.normal, -mesh.normal[:, mesh.neighbour, mesh.neighbours_face])


def test_the_unstructured_tetrahedra_meet_face_to_face(modules):
    arrays, sizes = modules.meshes.unstructured_tetrahedra({}, 6 * 5**3)
    vertices = np.sort(arrays["nodes"], axis=1)
    faces = np.concatenate([np.delete(vertices, face, axis=1) for face in range(4)])
    _, sharers = np.unique(faces, axis=0, return_counts=True)
    assert (sharers.max(), sum(sharers == 1)) == (2, 6 * 2 * 5**2)
    assert len(np.unique(vertices)) == sizes["N"]


@pytest.mark.parametrize("name", ON_HEXAHEDRA)
def test_the_formulations_agree_and_a_wrong_entry_shows(name, modules, cpu):
    case = modules.cases.Case(SPECS[name], TINY, cpu)
    for formulation in case.workload.formulations.values():
        (y,) = formulation(modules.peers.Library(np), **case.arrays)
        assert case.find_fault([y]) is None
    y.flat[-1] += 1e-6
    assert "y is off" in case.find_fault([y])
    assert "y is off" in case.find_fault(case.empty_results())


@pytest.mark.skipif("LIBCEED" not in os.environ, reason="no libCEED")
@pytest.mark.parametrize("name", ON_HEXAHEDRA)
def test_libceed_agrees(name, modules, cpu):
    case, sides = modules.cases.Case(SPECS[name], TINY, cpu), modules.sides
    entries = sides.entries("libceed", case, libceed=os.environ["LIBCEED"])
    assert sides.fastest(entries, case, [None]).status == Status.EXECUTED


def test_a_run_accounts_for_every_side(tmp_path):
    pytest.importorskip("jax")
    output = tmp_path / "operators.json"
    chosen = "--match", "linear_*", "--peers", "libceed,jax", "--scale", TINY
    done = run("--device", "cpu", *chosen, "--output", output)
    assert done.returncode == 0, done.stdout + done.stderr
    (case,) = json.loads(output.read_text())["cases"]
    statuses = {side: one["status"] for side, one in case["measurements"].items()}
    ran = dict.fromkeys(["untuned", "deterministic", "jax"], "executed")
    assert statuses == ran | dict.fromkeys(["tuned", "libceed"], "unsupported")
    assert {"space", "params", "first_call_seconds"} <= {
        *case["measurements"]["untuned"]["details"]
    }
    seconds = case["seconds"]
    assert case["ratios"]["compilers/untuned"] == seconds["jax"] / seconds["untuned"]
    assert "geomean other" in done.stdout


def test_a_pattern_that_fits_nothing_is_refused():
    done = run("--device", "cpu", "--match", "bp2*")
    assert done.returncode
    assert "fits none of: bp1_p3" in done.stderr


def test_an_absent_libceed_is_named(modules, cpu, tmp_path):
    case, sides = modules.cases.Case(SPECS["bp5_p3"], TINY, cpu), modules.sides
    for path, advice in [(None, "--libceed"), (tmp_path / "libceed.so", str(tmp_path))]:
        measured = sides.fastest(sides.entries("libceed", case, libceed=path), case, [None])
        assert measured.status == Status.UNSUPPORTED
        assert advice in measured.reason


@pytest.mark.gpu
def test_every_kind_of_operator_is_right_on_a_gpu():
    names = "bp3_p2", "wave_p1", "euler_p3", "linear_tetrahedra", "graph_messages"
    done = run("--scale", 0.01, "--peers", "none", *(f"--match={name}" for name in names))
    assert done.returncode == 0, done.stdout + done.stderr
