import dataclasses
import json
import shutil

import pytest

from feinsum.canonical import canonical_form
from feinsum.device import Ceilings
from feinsum.errors import DatabaseError
from feinsum.expr import BatchedEinsum
from feinsum.plan import count_work
from feinsum.store import (
    Database,
    Outcome,
    Trial,
    default_database_path,
    location,
    read_code,
)
from stored import GRADIENT, RESPELT, elsewhere, records, run_sql, store, text_code

FORM = canonical_form(GRADIENT)
SIZES = FORM.canonical_sizes({"E": 1000})
CEILINGS = Ceilings(1e9, 1e-7, 1e-5, {"float64": 1e15})


def test_every_outcome_is_kept_for_its_own_sizes_and_driver(cpu):
    trials = [
        Trial("direct", 1, {"n": n, "s": "it's"}, outcome, 0.5 if n < 2 else None, "'); --ü")
        for n, outcome in enumerate(Outcome)
    ]
    for batch in (trials[:4], trials[4:]):
        with Database.open_for_writing() as db:
            study = db.begin_study(FORM, cpu, SIZES)
            for trial in batch:
                db.add_trial(study, trial)
    with Database.open_for_writing() as db:
        assert db.trials(FORM, cpu, SIZES) == trials
        assert db.trials(FORM, cpu, FORM.canonical_sizes({"E": 7})) == []
        assert db.trials(FORM, dataclasses.replace(cpu, driver="newer"), SIZES) == []
        assert db.trials(FORM, dataclasses.replace(cpu, compiler="newer"), SIZES) == []


def test_a_record_reads_back_in_the_callers_names(cpu):
    record = store(cpu, 2e-3)
    assert records() == (record,)
    assert record.sizes == {"E": 1000}
    assert records(expr=RESPELT)[0].sizes == {"K": 1000}
    assert record.gflops == pytest.approx(count_work(GRADIENT, {"E": 1000}).flops / 2e6)
    assert read_code(record) == text_code()
    assert str(record).startswith("2 ms, ")
    assert str(record).endswith(f"at E=1000 on {cpu.name} (opencl), generated: direct(tile=8)")


def test_the_expression_is_stored_but_no_kernel_text(cpu):
    record = store(elsewhere(cpu, backend="cuda"), code=text_code("// distinctive\r\n"))
    (path,) = record.kernel_paths
    assert path.is_absolute()
    assert list(path.parent.iterdir()) == [path]
    assert path.name == f"{record.recipe.kernels[0]}.cu"
    assert path.read_bytes() == b"// distinctive\r\n"
    assert b"distinctive" not in default_database_path().read_bytes()
    ((key, expression),) = run_sql("SELECT key, expression FROM einsums")
    assert canonical_form(BatchedEinsum.from_json(json.loads(expression))).key == key


def test_the_latest_measurement_of_a_point_counts(cpu):
    store(cpu, 1e-3, params={"a": 1, "b": 2})
    store(cpu, 2e-3, params={"a": 2, "b": 2})
    store(cpu, 3e-3, params={"b": 2, "a": 1})
    store(cpu, 4e-3, params={"a": 1, "b": 2}, elements=5000)
    assert [record.seconds for record in records()] == [2e-3, 3e-3, 4e-3]
    assert run_sql("SELECT count(*) FROM records") == [(4,)]


def test_the_latest_ceilings_give_the_fraction_of_floor(cpu):
    assert store(cpu, 1e-3).roofline_fraction is None
    with Database.open_for_writing() as db:
        assert db.ceilings(cpu) is None
        db.add_ceilings(cpu, dataclasses.replace(CEILINGS, bytes_per_second=5.0))
        db.add_ceilings(cpu, CEILINGS)
        assert db.ceilings(cpu) == CEILINGS
        assert db.ceilings(dataclasses.replace(cpu, backend="cuda")) is None
    floor = count_work(GRADIENT, {"E": 1000}).bytes / 1e9
    assert records()[0].roofline_fraction == pytest.approx(floor / 1e-3)


def test_a_database_moves_with_its_folder(cpu, tmp_path):
    store(cpu)
    shutil.move(default_database_path().parent, tmp_path / "moved")
    (record,) = records(tmp_path / "moved" / "feinsum.db")
    assert read_code(record) == text_code()


def test_a_link_to_a_database_finds_its_kernels(cpu, tmp_path):
    record = store(cpu)
    (tmp_path / "link.db").symlink_to(default_database_path())
    assert records(tmp_path / "link.db") == (record,)


@pytest.mark.parametrize(
    "path", ["../a.cl", "/a.cl", "a.cl", "x.kernels/../../a.cl", "x.kernels/..", "other/a.cl"]
)
def test_a_path_outside_the_kernel_folder_is_refused(cpu, path):
    store(cpu)
    run_sql("UPDATE kernel_files SET path = ?", path)
    with pytest.raises(DatabaseError, match="outside its kernel folder"):
        records()


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE records SET recipe = '{}'",
        "UPDATE records SET params = 'nonsense'",
        "DELETE FROM kernel_files",
        "DROP TABLE studies",
    ],
)
def test_a_damaged_row_is_an_error_that_names_the_database(cpu, damage):
    store(cpu)
    run_sql(damage)
    with pytest.raises(DatabaseError, match=r"feinsum\.db"):
        records()


def test_no_row_names_a_file_that_could_not_be_written(cpu, tmp_path):
    (tmp_path / "a.db.kernels").write_text("a file in the folder's place")
    with pytest.raises(DatabaseError, match=r"a\.db"):
        store(cpu, database=tmp_path / "a.db")
    assert records(tmp_path / "a.db") == ()


def test_a_link_that_leads_outside_the_kernel_folder_is_refused(cpu, tmp_path):
    record = store(cpu)
    (path,) = record.kernel_paths
    path.symlink_to(path.rename(tmp_path / "outside.cl"))
    with pytest.raises(DatabaseError, match="leads outside its folder"):
        read_code(record)


def test_storing_again_mends_an_altered_file(cpu):
    record = store(cpu)
    record.kernel_paths[0].write_text("altered")
    with pytest.raises(DatabaseError, match="was altered"):
        read_code(record)
    store(cpu)
    assert read_code(record) == text_code()


def test_the_users_database_lies_over_the_shipped_one(cpu, tmp_path, monkeypatch):
    shipped = tmp_path / "shipped" / "feinsum.db"
    monkeypatch.setattr(location, "SHIPPED_DATABASE", shipped)
    store(cpu, 1e-3, params={"a": 1}, database=shipped)
    store(cpu, 2e-3, params={"a": 2}, database=shipped)
    assert [record.seconds for record in records()] == [1e-3, 2e-3]
    store(cpu, 3e-3, params={"a": 1})
    assert [record.seconds for record in records()] == [2e-3, 3e-3]
    assert records()[0].kernel_paths[0].is_relative_to(shipped.parent)


def test_reading_records_scans_no_table(cpu):
    store(cpu)
    with Database.open_for_reading(default_database_path()) as db:
        statements = []
        with db._sql.tracer(lambda *statement: statements.append(statement)):
            db.records(FORM, backend=cpu.backend, name=cpu.name)
            db.trials(FORM, cpu, SIZES)
    for sql, values in statements:
        steps = [row[-1] for row in run_sql(f"EXPLAIN QUERY PLAN {sql}", *values)]
        assert not [step for step in steps if step.startswith("SCAN")], sql
