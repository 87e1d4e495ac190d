"""The kinds of array that a kernel takes. Each library's module loads only when it is met."""

import sys
from collections.abc import Sequence

import numpy as np

from feinsum.backends import Backend
from feinsum.errors import ArgumentTypeError
from feinsum.runtime.arrays.kind import ArrayKind

__all__ = ["ArrayKind", "kind_of_all", "not_an_array"]


def kind_of_all(names: Sequence[str], types: Sequence[type], backend: Backend) -> ArrayKind:
    """The one kind that all the named arrays must be of."""
    first, *others = (_kind_of(name, found) for name, found in zip(names, types, strict=False))
    for name, kind in zip(names[1:], others, strict=False):
        if kind is not first:
            raise ArgumentTypeError(
                f"the arrays must be of one kind, but {names[0]} is a {first.library} array "
                f"and {name} a {kind.library} array"
            )
    if backend.device.backend not in first.backends:
        raise ArgumentTypeError(
            f"a kernel for {backend.device} cannot take {first.library} arrays: "
            "compile it for the device that they are on"
        )
    return first(backend)


def not_an_array(name: str, found: type) -> ArgumentTypeError:
    full_name = f"{found.__module__}.{found.__qualname__}".removeprefix("builtins.")
    return ArgumentTypeError(f"{name} must be a NumPy, CuPy or pyopencl array, not {full_name}")


def _kind_of(name: str, found: type) -> type[ArrayKind]:
    if issubclass(found, np.ndarray | np.generic):
        from feinsum.runtime.arrays.numpy import NumPyArrays

        return NumPyArrays
    if (cupy := sys.modules.get("cupy")) and issubclass(found, cupy.ndarray):
        from feinsum.runtime.arrays.cupy import CuPyArrays

        return CuPyArrays
    if (cl_array := sys.modules.get("pyopencl.array")) and issubclass(found, cl_array.Array):
        from feinsum.runtime.arrays.pyopencl import PyOpenCLArrays

        return PyOpenCLArrays
    raise not_an_array(name, found)
