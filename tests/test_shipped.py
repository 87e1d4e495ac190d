"""The database in `database/`, and how it is found."""

import os
import random
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

import feinsum as fe
from commands import output
from feinsum.canonical import canonical_form
from feinsum.device import build_target
from feinsum.expr.spec import load_specs
from feinsum.recipe import Allowances
from feinsum.resolve import Resolver
from feinsum.runtime.lookup import runnable_records
from feinsum.store import StoredRecords, TunedPoint, known_flaw, location, read_code
from feinsum.store.contents import Contents
from running import H100, IS_THOROUGH
from stored import GRADIENT, files_under, store

ROOT = Path(__file__).resolve().parents[1]
SHIPPED = ROOT / "database" / "feinsum.db"
SPECS = sorted([*ROOT.glob("benchmarks/*.yaml"), *ROOT.glob("examples/*.yaml")])
WITH_ANOTHER_FIRST_STEP = "cbd,ade,dce->abc"
"""This chain was stored with a first kernel that is neither that step's default nor a record."""
H200 = replace(H100, name="NVIDIA H200")


@pytest.fixture
def shipped(monkeypatch):
    if not SHIPPED.exists():
        pytest.skip("no database is shipped")
    monkeypatch.setattr(location, "SHIPPED_DATABASE", SHIPPED)
    return SHIPPED


def shipped_path_in_a_new_process(**environment):
    script = "from feinsum.store.location import SHIPPED_DATABASE; print(SHIPPED_DATABASE)"
    printed = subprocess.check_output([sys.executable, "-c", script], env=os.environ | environment)
    return Path(os.fsdecode(printed).strip())


def test_a_checkout_has_it_beside_the_source():
    found = shipped_path_in_a_new_process(
        FEINSUM_SHIPPED_DB="", PYTHONPATH=str(ROOT / "feinsum_py")
    )
    assert found == SHIPPED


def test_the_environment_can_name_another():
    assert shipped_path_in_a_new_process(FEINSUM_SHIPPED_DB="site.db") == Path("site.db").resolve()


def test_reading_it_makes_no_file_even_for_a_moment(tmp_path, monkeypatch):
    folder = tmp_path / "shipped"
    monkeypatch.setattr(location, "SHIPPED_DATABASE", folder / "feinsum.db")
    record = store(H100, database=folder / "feinsum.db")
    os.utime(folder, (0, 0))
    before = files_under(tmp_path)
    assert fe.query(GRADIENT, H100.name) == (record,)
    assert fe.explain(GRADIENT, H100.name).route.sources()
    assert (files_under(tmp_path), folder.stat().st_mtime) == (before, 0)


def test_it_is_sound_and_small(shipped):
    report = output("db", "check", "--database", shipped)
    assert "found no fault" in report
    assert "named by no record" not in report
    assert sum(path.stat().st_size for path in shipped.parent.rglob("*")) < 10_000_000


@pytest.mark.parametrize("path", SPECS, ids=lambda path: path.stem)
def test_an_h100_and_an_h200_have_every_benchmark_and_example(shipped, path):
    for spec in load_specs(path):
        records = {one for one in fe.query(spec.expr, H100.name) if one.device.is_model_of(H100)}
        assert records, spec.name
        assert records <= set(runnable_records(canonical_form(spec.expr), H200, None)), spec.name


def test_no_record_needs_to_be_generated_again(shipped):
    with Contents.open(shipped) as contents:
        entries = contents.records.values()
    assert not [one for one in entries if known_flaw(one.record, one.study.expression.expr)]


def sample_of_records(database):
    """One of each space, or with FEINSUM_TEST_ALL all of them, which takes some minutes."""
    with Contents.open(database) as contents:
        entries = [e for e in contents.records.values() if e.study.device.is_model_of(H100)]
    if IS_THOROUGH:
        return entries
    random.Random(0).shuffle(entries)
    return {entry.record.space: entry for entry in entries if entry.record.kernel_paths}.values()


def test_a_sample_is_generated_again_byte_for_byte_and_compiles(shipped, tmp_path):
    sources = {}
    for entry in sample_of_records(shipped):
        point = TunedPoint(entry.study.expression.expr, entry.record)
        regenerated = Resolver(H100, StoredRecords(H100, None)).regenerate(point, Allowances())
        stored = read_code(entry.record)
        if entry.record.space == "chain" and regenerated != stored:  # it won with untuned steps
            regenerated = Resolver(H100).regenerate(point, Allowances())
        if entry.record.space == "chain" and point.expr.title == WITH_ANOTHER_FIRST_STEP:
            assert regenerated.recipe.steps[1:] == stored.recipe.steps[1:]
        else:
            assert regenerated == stored, entry.record
        sources |= regenerated.sources
    assert sources
    if shutil.which("nvcc"):
        for digest, source in sources.items():
            (tmp_path / f"{digest}.cu").write_text(source)
        target = build_target(H100, "".join(sources.values()))
        command = ["nvcc", f"-arch={target}", "-cubin", *tmp_path.glob("*.cu")]
        subprocess.run(command, cwd=tmp_path, check=True)
        assert {path.stem for path in tmp_path.glob("*.cubin")} == set(sources)
