"""What opt_einsum and cotengra ask of the module `backend="feinsum"`, besides `einsum`."""

import operator
import sys
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from feinsum.errors import ArgumentError, ArgumentTypeError, AxisError
from feinsum.runtime.contraction.entry import contract


def tensordot(a: Any, b: Any, axes: Any = 2) -> Any:
    """Compute `numpy.tensordot` of the arrays that `contract` takes."""
    shapes = _shape(a), _shape(b)
    if not _are_several(axes):
        count = _integer(axes)
        axes = range(-count, 0), range(count)
    if len(axes := tuple(axes)) != 2:
        raise ArgumentError(f"axes must be a number or a pair, not {len(axes)} items")
    ours, theirs = map(_axes_of, "ab", shapes, axes)
    lengths = [shapes[0][axis] for axis in ours], [shapes[1][axis] for axis in theirs]
    if lengths[0] != lengths[1]:  # `contract` would broadcast an axis of length 1
        raise ArgumentError(f"the summed axes have lengths {lengths[0]} in a but {lengths[1]} in b")
    first = list(range(len(shapes[0])))
    second = list(range(len(first), len(first) + len(shapes[1])))
    for own, other in zip(ours, theirs, strict=True):
        second[other] = own
    free = [index for index in first + second if index not in ours]
    result = contract(a, first, b, second, free)
    return np.asarray(result) if isinstance(result, np.generic) else result


def transpose(a: Any, axes: Any = None) -> Any:
    """Compute `numpy.transpose` of the arrays that `contract` takes."""
    shape = _shape(a)
    indices = list(range(len(shape)))
    order = indices[::-1] if axes is None else _axes_of("a", shape, axes)
    if len(order) != len(shape):
        raise ArgumentError(f"axes must name all {len(shape)} axes of a, not {len(order)}")
    result = contract(a, indices, order)
    return np.asarray(result) if isinstance(a, np.ndarray) else result


def absolute(a: Any) -> Any:
    """Compute `numpy.abs` by the array's own library."""
    return _library_of(a).abs(a)


def amax(a: Any) -> Any:
    """Find the greatest entry by the array's own library."""
    return _library_of(a).max(a)


def log10(a: Any) -> Any:
    """Compute `numpy.log10` by the array's own library."""
    return _library_of(a).log10(a)


def stack(arrays: Sequence[Any], axis: int = 0) -> Any:
    """Compute `numpy.stack` by the arrays' own library."""
    return _library_of(arrays[0]).stack(arrays, axis)


def _library_of(array: Any) -> Any:
    for name, array_type in (("torch", "Tensor"), ("cupy", "ndarray")):
        if (library := sys.modules.get(name)) and isinstance(array, getattr(library, array_type)):
            return library
    if hasattr(array, "__array_namespace__"):
        return array.__array_namespace__()
    if hasattr(array, "shape") and not isinstance(array, np.generic):
        raise ArgumentTypeError(
            f"the library of this {type(array).__name__} has no NumPy functions"
        )
    return np


def _shape(array: Any) -> tuple[int, ...]:
    return tuple(array.shape if hasattr(array, "shape") else np.shape(array))


def _axes_of(name: str, shape: tuple[int, ...], given: Any) -> list[int]:
    """Return one axis or several, counted from the front."""
    axes = [_integer(axis) for axis in (given if _are_several(given) else [given])]
    for axis in axes:
        if not -len(shape) <= axis < len(shape):
            raise AxisError(f"{name} has {len(shape)} axes, and so no axis {axis}")
    axes = [axis % len(shape) for axis in axes]
    if len(set(axes)) < len(axes):
        raise ArgumentError(f"an axis of {name} is repeated in {axes}")
    return axes


def _are_several(axes: Any) -> bool:
    return isinstance(axes, Iterable) and getattr(axes, "ndim", None) != 0


def _integer(value: Any) -> int:
    try:
        return operator.index(value)
    except TypeError:
        raise ArgumentTypeError(f"axes must hold integers, not {value!r}") from None
