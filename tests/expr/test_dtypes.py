import numpy as np
import pytest

from feinsum.errors import DtypeError
from feinsum.expr import array


@pytest.mark.parametrize(
    ("name", "spellings"),
    [
        ("float64", ["f64", "double", "FP64", "Float64", "np.float64", "=f8", "d", float]),
        ("float32", ["f32", "single", "f4", np.float32, np.dtype("float32")]),
        ("float16", ["f16", "half", "f2"]),
        ("complex128", ["c128", "c16", "D", complex]),
        ("complex64", ["c64", "c8"]),
        ("int64", ["i64", "=i8", np.longlong, int]),
        ("int16", ["i16", "i2"]),
        ("uint8", ["uint8", "u1", "B"]),
        ("bool", ["bool", bool, np.bool_]),
    ],
)
def test_spellings(name, spellings):
    assert {array("x", (), spelling).dtype for spelling in spellings} == {np.dtype(name)}


@pytest.mark.parametrize("spelling", ["i8", "u8", "f8", "int", "float"])
def test_ambiguous_spellings_are_refused(spelling):
    with pytest.raises(DtypeError, match="write the full name"):
        array("x", (), spelling)


@pytest.mark.parametrize(
    "spelling",
    ["flaot64", "", "U4", "f4,f4", "(2,", object, None, 3, "M8[s]", np.dtype("f4").newbyteorder()],
)
def test_unsupported_dtypes_are_refused(spelling):
    with pytest.raises(DtypeError):
        array("x", (), spelling)
