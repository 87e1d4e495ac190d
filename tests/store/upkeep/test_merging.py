import shutil

import pytest

from feinsum.canonical import canonical_form
from feinsum.errors import DatabaseError
from feinsum.store import Database, Outcome, Trial, read_code
from feinsum.store.contents import Contents
from feinsum.store.upkeep.exporting import export_all
from feinsum.store.upkeep.merging import merge
from running import H100
from stored import FORMAT_1, GRADIENT, files_under, records, run_sql, store, text_code


def exported(path):
    with Contents.open(path) as contents:
        return {table: sorted(map(repr, rows)) for table, rows in export_all(contents).items()}


def test_a_merge_copies_everything_and_a_second_changes_nothing(tmp_path):
    target = tmp_path / "new" / FORMAT_1.name
    assert merge([FORMAT_1, FORMAT_1], target)["records"] == 8
    assert exported(target) == exported(FORMAT_1)
    before = files_under(tmp_path)
    assert not any(merge([FORMAT_1, target], target).values())
    assert files_under(tmp_path) == before


def test_merging_both_ways_gives_equal_databases_and_the_latest_counts(tmp_path):
    ours, theirs = tmp_path / "ours" / "a.db", tmp_path / "theirs" / "a.db"
    merge([FORMAT_1], ours)
    store(H100, 1e-3, database=theirs)
    store(H100, 2e-3, database=ours)
    store(H100, 3e-3, params={"tile": 4}, code=text_code("// theirs"), database=theirs)
    merge([theirs], ours)
    merge([ours], theirs)
    assert exported(ours) == exported(theirs)
    shutil.rmtree(theirs.parent)
    found = [record for record in records(ours) if record.device.is_model_of(H100)]
    assert [record.seconds for record in found] == [2e-3, 3e-3]
    assert read_code(found[1]) == text_code("// theirs")


def test_a_study_that_has_grown_brings_only_its_new_trials(tmp_path):
    source, form = tmp_path / "running.db", canonical_form(GRADIENT)
    with Database.open_for_writing(source) as db:
        study = db.begin_study(form, H100, {"N0": 10})
        for number in range(2):
            db.add_trial(study, Trial("direct", 1, {"tile": number}, Outcome.OK, 1.0))
            added = merge([source])
            assert (added["studies"], added["trials"]) == (1 - number, 1)


def test_merging_again_mends_a_lost_file():
    merge([FORMAT_1])
    code = read_code(records()[0])
    records()[0].kernel_paths[0].unlink()
    merge([FORMAT_1])
    assert read_code(records()[0]) == code


def test_one_bad_source_stops_all_before_anything_is_made(tmp_path):
    source = tmp_path / "altered.db"
    store(H100, database=source).kernel_paths[0].write_text("// edited")
    before = files_under(tmp_path)
    for bad, cause in ((source, "was altered"), (tmp_path / "typo.db", "no database at")):
        with pytest.raises(DatabaseError, match=cause):
            merge([FORMAT_1, bad])
    assert files_under(tmp_path) == before


def test_a_study_is_never_taken_for_another_with_its_uuid(tmp_path):
    store(H100)
    ((uuid,),) = run_sql("SELECT uuid FROM studies")
    source = tmp_path / "forged.db"
    merge([FORMAT_1], source)
    run_sql("UPDATE studies SET uuid = ? WHERE id = 2", uuid, database=source)
    before = files_under(tmp_path)
    with pytest.raises(DatabaseError, match=r"studies\.uuid"):
        merge([source])
    assert files_under(tmp_path) == before
