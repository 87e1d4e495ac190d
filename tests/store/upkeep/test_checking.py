import pytest

from feinsum.device import Ceilings
from feinsum.errors import DatabaseError
from feinsum.store import Database, Outcome, Trial
from feinsum.store.contents import Contents
from feinsum.store.upkeep.checking import CheckedContents
from feinsum.store.upkeep.exporting import export_all
from running import H100
from stored import run_sql, store, store_trials, text_code

ABSENT_INPUT = (
    """json_set(recipe, '$.steps[0].arguments', json('[{"kind":"input","position":4}]'))"""
)


@pytest.fixture(autouse=True)
def record():
    store_trials(H100, [Trial("direct", 1, {"tile": 8}, Outcome.OK, 1e-3)])
    with Database.open_for_writing() as db:
        db.add_ceilings(H100, Ceilings(1e9, 1e-7, 1e-5, {"float64": 1e12}))
    return store(H100)


def faults():
    with CheckedContents.open() as contents:
        return list(map(str, contents.faults))


@pytest.mark.parametrize(
    ("damage", "table", "cause"),
    [
        ("UPDATE einsums SET key = 'v1-0'", "einsums", "not the key"),
        ("UPDATE einsums SET expression = replace(expression, '3', '5')", "einsums", "not the key"),
        ("UPDATE einsums SET expression = '[]'", "einsums", "not a stored expression"),
        ("UPDATE devices SET backend = '../x'", "devices", "no back end"),
        ("UPDATE studies SET sizes = '{}' WHERE id = 1", "studies", "do not fit"),
        ("DELETE FROM studies WHERE id = 1", "trials", "studies row 1, which is missing"),
        ("UPDATE trials SET outcome = 'fine'", "trials", "fine"),
        ("UPDATE trials SET seconds = 'long'", "trials", "seconds cannot be 'long'"),
        ("UPDATE records SET seconds = 9e999", "records", "seconds cannot be inf"),
        ("UPDATE records SET params = '{\"a\":[]}'", "records", "numbers or strings"),
        ("UPDATE records SET recipe = '{}'", "records", "malformed"),
        ("UPDATE kernel_files SET path = '../a.cu'", "records", "outside its kernel folder"),
        ("DELETE FROM kernel_files", "records", "no file is named"),
        ("UPDATE ceilings SET bytes_per_second = 0", "ceilings", "not a positive number"),
    ],
)
def test_a_malformed_row_is_one_fault_and_other_tools_refuse_it(damage, table, cause):
    assert faults() == []
    run_sql(damage)
    (fault,) = faults()
    assert fault.startswith(f"{table} row 1: ")
    assert cause in fault
    with Contents.open() as contents, pytest.raises(DatabaseError) as refusal:
        export_all(contents)
    assert str(refusal.value).count("is damaged") == str(refusal.value).count(fault) == 1


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        ("UPDATE einsums SET family = 'v1-0'", "its family should be"),
        (f"UPDATE records SET recipe = {ABSENT_INPUT}", "absent input 4"),
        ("UPDATE records SET recipe = replace(recipe, 'N0', 'N9')", "N9"),
    ],
)
def test_keys_and_recipes_are_worked_through(damage, cause):
    run_sql(damage)
    (fault,) = faults()
    assert cause in fault


def test_every_missing_or_altered_file_is_told(record):
    other = store(H100, params={"tile": 4}, code=text_code("// other"))
    record.kernel_paths[0].unlink()
    other.kernel_paths[0].write_text("// edited")
    assert [fault.split()[-1] for fault in faults()] == ["missing", "altered"]


@pytest.mark.parametrize(
    ("damage", "lack"),
    [
        ("DROP TABLE trials", "the table trials"),
        ("DROP INDEX records_by_study", "the index records_by_study"),
        ("ALTER TABLE trials RENAME COLUMN message TO note", "the column trials.message"),
    ],
)
def test_the_schema_is_checked(damage, lack):
    run_sql("CREATE TABLE own_notes (text)")
    assert faults() == []
    run_sql(damage)
    with pytest.raises(DatabaseError, match=f"it lacks {lack}$"):
        faults()


def test_writers_do_not_wait_for_a_tool():
    with Contents.open() as contents:
        store(H100, params={"tile": 4})
        assert len(contents.records) == 1
