"""The supported dtypes, and the ways that people spell them."""

import re
from collections.abc import Iterable
from functools import cache
from typing import Any, TypeAlias, cast

import numpy as np

from feinsum.errors import DtypeError

Dtype: TypeAlias = np.dtype[Any]

DTYPE_NAMES = (
    "bool",
    *("int8", "int16", "int32", "int64"),
    *("uint8", "uint16", "uint32", "uint64"),
    *("bfloat16", "float16", "float32", "float64"),
    *("complex64", "complex128"),
)

_BY_BITS = {
    **{f"i{bits}": f"int{bits}" for bits in (16, 32, 64)},
    **{f"u{bits}": f"uint{bits}" for bits in (16, 32, 64)},
    **{f"{kind}{bits}": f"float{bits}" for kind in ("f", "fp") for bits in (16, 32, 64)},
    **{f"c{bits}": f"complex{bits}" for bits in (64, 128)},
    "bf16": "bfloat16",
}

_AMBIGUOUS = {
    "i8": "int64 to NumPy and int8 elsewhere",
    "u8": "uint64 to NumPy and uint8 elsewhere",
    "f8": "float64 to NumPy and an 8-bit float elsewhere",
    "int": "int64 to NumPy and int32 in C",
    "float": "float64 to NumPy and float32 in C",
}

# To NumPy, "D" is complex where "d" is real, and "U4" is text where "u4" is a number.
_CASE_SENSITIVE = re.compile(r" *[<>=|]?([A-Z]|U[0-9]+) *")


def parse_dtype(spelling: Any) -> Dtype:
    """Return the supported dtype that `spelling` names: a NumPy or Python type, dtype or text."""
    dtype = _numpy_dtype(_expand_abbreviation(spelling))
    if dtype is not None and is_supported(dtype):
        return np.dtype(dtype.name)
    shown = repr(spelling if isinstance(spelling, str) or dtype is None else str(dtype))
    if dtype is not None and dtype.name in DTYPE_NAMES:
        raise DtypeError(f"dtype {shown} is not in this machine's byte order")
    raise DtypeError(f"dtype {shown} is not one of {', '.join(DTYPE_NAMES)}")


@cache
def name_of(dtype: Dtype) -> str:
    """NumPy works a dtype's name out anew each time, which is slow for the path of a new shape."""
    return dtype.name


def is_supported(dtype: Dtype) -> bool:
    return dtype.isnative and name_of(dtype) in DTYPE_NAMES


def is_bfloat16(dtype: Dtype) -> bool:
    """Tell bfloat16, whose `kind` is "V" to NumPy, and which `numpy.finfo` refuses."""
    return dtype.type.__name__ == "bfloat16"


def is_half(dtype: Dtype) -> bool:
    """Tell whether it is either of the 16-bit floats."""
    return dtype == np.float16 or is_bfloat16(dtype)


def working_dtype(dtype: Dtype) -> Dtype:
    """Return the dtype in which a kernel holds a value: 16-bit floats are only stored."""
    return np.dtype(np.float32) if is_half(dtype) else dtype


def is_inexact(dtype: Dtype) -> bool:
    return dtype.kind in "fc" or is_bfloat16(dtype)


def float_info(dtype: Dtype) -> "np.finfo[Any]":
    """Return `numpy.finfo`, for every inexact dtype."""
    if is_bfloat16(dtype):
        import ml_dtypes

        return cast("np.finfo[Any]", ml_dtypes.finfo(dtype))
    return np.finfo(dtype)


def promote(dtypes: Iterable[Dtype]) -> Dtype:
    """Promote as NumPy does, with bfloat16 as float32 unless it can hold all the others."""
    distinct = set(dtypes)
    others = [dtype for dtype in distinct if not is_bfloat16(dtype)]
    if len(others) == len(distinct):
        return np.result_type(*others)
    if all(dtype.itemsize == 1 for dtype in others):
        return next(filter(is_bfloat16, distinct))
    return np.result_type(np.float32, *others)


def _expand_abbreviation(spelling: Any) -> Any:
    if not isinstance(spelling, str) or _CASE_SENSITIVE.fullmatch(spelling):
        return spelling
    name = re.sub(r"^(np|numpy)\.", "", spelling.strip().lower())
    if name in _AMBIGUOUS:
        raise DtypeError(f"dtype {spelling!r} means {_AMBIGUOUS[name]}: write the full name")
    return _BY_BITS.get(name, name)


def _numpy_dtype(spelling: Any) -> Dtype | None:
    if spelling is None:  # which NumPy would read as float64
        return None
    if isinstance(spelling, str) and spelling == "bfloat16":
        import ml_dtypes

        spelling = ml_dtypes.bfloat16
    try:
        dtype: Dtype = np.dtype(spelling)
    except (TypeError, ValueError, SyntaxError):
        return None
    return dtype
