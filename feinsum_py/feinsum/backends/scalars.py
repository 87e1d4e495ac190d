"""Numbers that a kernel takes by value."""

import struct
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

import numpy as np

from feinsum.errors import ArgumentError, DtypeError
from feinsum.expr import Dtype

ScalarValue: TypeAlias = complex | np.generic | bytes
"""A scalar's value is a number, or what `pack_scalar` made of one."""

_KINDS_TAKEN = {"b": "b", "i": "biu", "u": "biu", "c": "biufVc"}
_REAL_KINDS = "biufV"
"""To NumPy, bfloat16 is of kind V."""


def pack_scalars(values: Sequence[ScalarValue], dtypes: Sequence[Dtype]) -> list[bytes]:
    if len(values) != len(dtypes):
        raise ArgumentError(f"the kernel takes {len(dtypes)} scalars, not {len(values)}")
    return list(map(pack_scalar, values, dtypes))


def pack_scalar(value: ScalarValue, dtype: Dtype, name: str = "a scalar") -> bytes:
    if isinstance(value, bytes):
        return value
    if _kind_of(value) not in _KINDS_TAKEN.get(dtype.kind, _REAL_KINDS):
        raise DtypeError(f"{name} of dtype {dtype} cannot be {value!r}")
    try:
        # NumPy checks the range of Python's integers, but lets its own wrap round.
        return np.array(int(value) if isinstance(value, np.integer) else value, dtype).tobytes()
    except OverflowError:
        raise ArgumentError(f"{value} is out of range for {name} of dtype {dtype}") from None


def quick_packer(dtype: Dtype, pack: Callable[[Any], bytes]) -> Callable[[Any], bytes]:
    """Return a function that does what `pack` does, and sooner for Python's floats."""
    if dtype not in (np.float32, np.float64):
        return pack
    quickly, largest = struct.Struct(dtype.char).pack, float(np.finfo(dtype).max)
    return lambda value: (
        quickly(value) if type(value) is float and -largest <= value <= largest else pack(value)
    )


def _kind_of(value: object) -> str:
    if isinstance(value, np.generic):
        return value.dtype.kind
    for number, kind in ((float, "f"), (bool, "b"), (int, "i"), (complex, "c")):
        if isinstance(value, number):
            return kind
    return "O"
