"""A database that the release wrote, with a record of each kind, still serves."""

import shutil
from pathlib import Path

import numpy as np
import pytest

import feinsum as fe
from commands import output
from feinsum.expr import resolve_shape
from feinsum.expr.spec import load_specs
from feinsum.store.upkeep.checking import CheckedContents
from stored import run_sql

TUNED = Path(__file__).parent / "tuned"
SPECS = {spec.name: spec for spec in load_specs(TUNED / "specs.yaml")}


@pytest.fixture
def database(cpu, tmp_path):
    """A copy, as if it had been tuned here."""
    path = shutil.copytree(TUNED, tmp_path / "tuned") / "feinsum.db"
    run_sql("UPDATE devices SET architecture=?, name=?", cpu.architecture, cpu.name, database=path)
    return path


def test_it_opens_whole():
    with CheckedContents.open(TUNED / "feinsum.db") as contents:
        assert (contents.faults, contents.stray_files) == ([], [])
        assert (contents.sound_rows["records"], contents.sound_rows["trials"]) == (18, 14)


@pytest.mark.parametrize(
    ("name", "space", "is_regenerated"),
    [
        ("gradient", "cpu", False),
        ("fused_chain", "cpu", True),
        ("gemm", "library", False),
        ("dot", "library", True),
        ("layer", "grouped", False),
        ("chain", "chain", True),
    ],
)
def test_the_best_record_runs_or_is_regenerated(cpu, database, name, space, is_regenerated):
    expr, random = SPECS[name].expr, np.random.default_rng(0)
    sizes = dict.fromkeys(expr.size_parameters, 77)
    given = {
        name: random.random(resolve_shape(array.shape, sizes), array.dtype)
        for name, array in expr.arrays.items()
    }
    if name == "layer":
        expected = np.tanh(given["x"] @ given["W"] + given["bias"]) @ given["V"]
    else:
        expected = np.einsum(expr.subscripts, *(given[a.name] for a in expr.rows[0]), optimize=True)
    np.testing.assert_allclose(fe.compile(expr, cpu, database=database)(**given)[0], expected, 1e-5)
    route = fe.explain(expr, cpu, database).route
    assert route.record == fe.query(expr, cpu, database)[0]
    assert route.record.space == space
    assert any(note.startswith("regenerated") for note in route.notes) == is_regenerated


@pytest.mark.slow
def test_every_record_is_right(database):
    report = output("db", "check", "--run", "--database", database)
    assert "right: " in report
    assert "not run" not in report
