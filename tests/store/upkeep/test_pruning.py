import shutil
from dataclasses import replace

import pytest

from feinsum.canonical import canonical_form
from feinsum.errors import ArgumentError, DatabaseError
from feinsum.expr import array, einsum
from feinsum.recipe import Scratch
from feinsum.store import Database, Outcome, Trial, default_database_path, location, read_code
from feinsum.store.upkeep.checking import CheckedContents
from feinsum.store.upkeep.merging import merge
from feinsum.store.upkeep.pruning import Pruning
from running import H100
from stored import FORMAT_1, GRADIENT, elsewhere, files_under, records, run_sql, store, text_code

PRODUCT = einsum("ij,jk->ik", array("A", (96, 80), "float32"), array("B", (80, 64), "float32"))


def store_point(seconds, device=H100, code=None, **options):
    code = code or text_code(f"// {seconds}")
    return store(device, seconds, params={"point": str(seconds)}, code=code, **options)


def times(database=None):
    return [record.seconds for record in records(database)]


def sound_rows(database=None):
    with CheckedContents.open(database) as contents:
        assert (contents.faults, contents.stray_files) == ([], [])
        return contents.sound_rows


def test_the_best_of_each_device_and_sizes_stays():
    store(H100, 0.5, params={"point": "3"})  # a freak, measured again below
    for seconds in (1, 2, 3):
        store_point(seconds)
    store_point(4, elements=5000)
    store_point(5, elsewhere(H100))
    Pruning(keep=2).apply(None)
    assert times() == [1, 2, 4, 5]
    Pruning().apply(None)
    assert times() == [1, 4, 5]
    Pruning(only_devices=("imagined 9000",)).apply(None)
    assert times() == [5]
    assert sound_rows()["devices"] == 1


def test_what_stricter_callers_would_run_stays():
    library = read_code(records(FORMAT_1, PRODUCT)[-1])
    plain = text_code()
    tf32 = replace(plain, recipe=replace(plain.recipe, tf32=True))
    (launch,) = plain.recipe.steps
    scratch_argument = replace(library.recipe.steps[0].arguments[0], kind="scratch", position=0)
    steps = (replace(launch, arguments=(scratch_argument,)),)
    roomy = replace(plain, recipe=replace(plain.recipe, steps=steps, scratch=(Scratch((9,), 8),)))
    for seconds, code in enumerate([library, library, tf32, roomy, plain, tf32, plain], 1):
        store_point(seconds, code=code)
    Pruning().apply(None)
    assert times() == [1, 3, 4, 5]


def test_a_rehearsal_changes_nothing_and_tells_what_pruning_does(tmp_path):
    merge([FORMAT_1])
    before = files_under(tmp_path)
    told = Pruning().rehearse(None)
    assert files_under(tmp_path) == before
    assert (told.removed["records"], told.removed["files"], told.removed["trials"]) == (6, 6, 0)
    assert Pruning().apply(None) == told
    assert sound_rows() | {"files": 2} == told.kept
    assert not any(Pruning().apply(None).removed.values())


def test_a_small_copy_can_be_shipped(tmp_path, monkeypatch):
    before, small = files_under(FORMAT_1.parent), tmp_path / "small" / "best.db"
    Pruning(drop_trials=True).write_copy(FORMAT_1, small)
    assert files_under(FORMAT_1.parent) == before
    with pytest.raises(ArgumentError, match="exists"):
        Pruning().write_copy(FORMAT_1, small)
    shipped = shutil.move(small.parent, tmp_path / "shipped") / small.name
    assert (sound_rows(shipped)["records"], sound_rows(shipped)["trials"]) == (2, 0)
    best = records(FORMAT_1)[0]
    monkeypatch.setattr(location, "SHIPPED_DATABASE", shipped)
    (record,) = records()
    assert (str(record), read_code(record)) == (str(best), read_code(best))


def test_damage_is_removed_only_on_request():
    store_point(1).kernel_paths[0].write_text("// edited")
    store_point(2)
    with pytest.raises(DatabaseError, match=r"altered.*--drop-damaged"):
        Pruning().apply(None)
    assert times() == [1, 2]
    Pruning(drop_damaged=True).apply(None)
    assert times() == [2]
    run_sql("UPDATE einsums SET expression = ''")
    Pruning(drop_damaged=True).apply(None)
    assert not any(sound_rows().values())


def test_only_kernel_files_of_its_own_folder_are_removed():
    slower, path = store_point(2), default_database_path()
    store_point(1)
    notes = slower.kernel_paths[0].with_name("notes.cu")
    notes.touch()
    Pruning().apply(shutil.copy(path, path.with_name("copy.db")))
    assert slower.kernel_paths[0].exists()
    Pruning().apply(path)
    assert (slower.kernel_paths[0].exists(), notes.exists()) == (False, True)


def test_a_search_goes_on_when_its_study_is_pruned_and_its_id_taken():
    with Database.open_for_writing() as db:
        study = db.begin_study(canonical_form(GRADIENT), H100, {"N0": 7})
        assert Pruning().apply(None).removed["studies"] == 1
        other = db.begin_study(canonical_form(PRODUCT), H100, {})
        record = db.add_record(study, Trial("direct", 1, {}, Outcome.OK, 1.0), text_code())
    assert other != study
    assert (records(), records(expr=PRODUCT)) == ((record,), ())


def test_bad_choices_are_refused():
    store_point(1)
    with pytest.raises(ArgumentError, match="at least 1"):
        Pruning(keep=0)
    with pytest.raises(ArgumentError, match=r"no device 'H10'; it has .*H100"):
        Pruning(only_devices=("H10",)).apply(None)
    assert times() == [1]
