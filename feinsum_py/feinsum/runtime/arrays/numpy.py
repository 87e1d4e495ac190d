"""NumPy arrays and scalars."""

from collections.abc import Callable, Sequence
from operator import attrgetter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from feinsum.runtime.arrays.host import HostArrays
from feinsum.runtime.arrays.kind import ArrayKind, Description
from feinsum.runtime.arrays.layout import Layout
from feinsum.runtime.arrays.recycling import recycling_allocator

# Bits of `flags.num`. To read `flags.writeable` of a broadcast array is to be warned.
_ALIGNED, _WRITEABLE = 0x100, 0x400

describe = attrgetter("__class__", "shape", "strides", "dtype", "flags.num")


def kind_of(description: Description) -> type[ArrayKind]:
    return NumPyArrays


class NumPyArrays(HostArrays):
    library = "NumPy"

    @classmethod
    def layout(cls, description: Description) -> Layout:
        array_type, shape, strides, dtype, flags = description
        is_plain = issubclass(array_type, np.ndarray) and bool(flags & _ALIGNED)
        return Layout(shape, strides, dtype, is_plain, bool(flags & _WRITEABLE))

    @classmethod
    def view(cls, array: Any, shape: tuple[int, ...], strides: tuple[int, ...]) -> Any:
        host = np.asarray(array)
        if host.dtype.kind != "V":
            return np.lib.stride_tricks.as_strided(host, shape, strides)
        words = host.view(f"V{host.itemsize}")  # as_strided does not know bfloat16
        return np.lib.stride_tricks.as_strided(words, shape, strides).view(host.dtype)

    @classmethod
    def assign(cls, target: Any, source: Any) -> None:
        np.copyto(target, source, casting="unsafe")

    @classmethod
    def scalar_beside(cls, array: Any, value: NDArray[Any]) -> Any:
        return value

    @classmethod
    def to_numpy(cls, array: Any) -> NDArray[Any]:
        return np.asarray(array)

    @classmethod
    def from_numpy(cls, array: NDArray[Any]) -> Any:
        return array

    def addresses(self, arrays: Sequence[Any]) -> list[int]:
        return [array.ctypes.data for array in arrays]

    def allocator(self, layout: Layout) -> Callable[[], Any]:
        return recycling_allocator(layout)
