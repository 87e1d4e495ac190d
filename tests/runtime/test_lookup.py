import pytest

from feinsum.errors import DatabaseError, DeviceError
from feinsum.expr import array, einsum
from feinsum.runtime import query
from stored import GRADIENT, RESPELT, elsewhere, store


def test_records_are_found_under_any_spelling_fastest_first(cpu):
    store(cpu, 2e-3, params={"a": 1})
    store(cpu, 1e-3, params={"a": 2})
    assert [record.params for record in query(RESPELT, "cpu")] == [{"a": 2}, {"a": 1}]
    assert query(einsum("ij->i", array("A", (3, 4))), cpu) == ()


def test_a_stored_name_answers_without_the_device(cpu):
    record = store(elsewhere(cpu))
    assert query(GRADIENT, "Imagined 9000") == query(GRADIENT, " imagined 9000") == (record,)
    assert query(GRADIENT, cpu) == query(GRADIENT, cpu.name) == ()


def test_only_a_name_mixes_back_ends(cpu):
    opencl = store(cpu, 2e-3)
    cuda = store(elsewhere(cpu, name=cpu.name, backend="cuda"), 1e-3)
    assert query(GRADIENT, cpu) == query(GRADIENT, "cpu") == (opencl,)
    assert query(GRADIENT, cpu.name) == (cuda, opencl)


def test_an_unknown_device_is_an_error_that_offers_the_stored_names(cpu):
    store(elsewhere(cpu))
    with pytest.raises(DeviceError, match=r"no device 'Imagined'.*stored: Imagined 9000"):
        query(GRADIENT, "Imagined")


def test_only_the_default_database_may_be_absent(cpu, tmp_path):
    assert query(GRADIENT, cpu) == ()
    with pytest.raises(DatabaseError, match=r"typo\.db"):
        query(GRADIENT, cpu, tmp_path / "typo.db")
    assert not list(tmp_path.iterdir())
