import shutil

import numpy as np

import feinsum as fe
from feinsum.store import schema
from feinsum.store.upkeep.checking import CheckedContents
from stored import FORMAT_1, GRADIENT, RESPELT, files_under, records, run_sql, store


def test_every_format_has_a_fixture():
    paths = sorted(FORMAT_1.parents[1].glob("*/feinsum.db"))
    versions = [run_sql("PRAGMA user_version", database=path)[0][0] for path in paths]
    assert versions == list(range(1, schema.VERSION + 1))


def test_format_1_opens_whole_and_unchanged():
    before = files_under(FORMAT_1.parent)
    with CheckedContents.open(FORMAT_1) as contents:
        assert (contents.faults, contents.stray_files) == ([], [])
        assert contents.sound_rows == {
            "einsums": 2,
            "devices": 1,
            "studies": 2,
            "trials": 10,
            "records": 8,
            "ceilings": 1,
        }
    best = fe.query(RESPELT, "pthread-AMD EPYC", FORMAT_1)[0]
    assert str(best).startswith("33.85 us, 9.9 GFLOP/s, 31% of floor at K=1000")
    assert files_under(FORMAT_1.parent) == before


def test_format_1_runs_and_takes_new_records(cpu, tmp_path):
    path = shutil.copytree(FORMAT_1.parent, tmp_path / "copy") / FORMAT_1.name
    run_sql("UPDATE devices SET architecture = ?", cpu.architecture, database=path)
    assert (
        fe.explain(GRADIENT, cpu, path).to_json()["record"]["seconds"] == records(path)[0].seconds
    )
    arrays = np.random.default_rng(0)
    j, d, (u, v) = arrays.random((3, 3, 77)), arrays.random((3, 4, 4)), arrays.random((2, 77, 4))
    _, dv = fe.compile(GRADIENT, cpu, database=path)(J=j, D=d, u=u, v=v)
    np.testing.assert_allclose(dv, np.einsum("xre,rij,ej->xei", j, d, v))
    store(cpu, database=path)
    assert len(records(path)) == 5
