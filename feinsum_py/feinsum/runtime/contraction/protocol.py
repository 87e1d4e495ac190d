"""What opt_einsum and cotengra ask of the module `backend="feinsum"`, besides `einsum`."""

import math
import operator
import sys
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from feinsum.errors import ArgumentError, ArgumentTypeError, AxisError
from feinsum.expr.subscripts import split_interleaved
from feinsum.runtime.contraction.entry import contract
from feinsum.runtime.contraction.numpy_stages import longest_plain_sum
from feinsum.runtime.contraction.recording import is_recording

_FEW_PRODUCTS, _PRODUCTS_WORTH_A_PLAN = 10**6, 2 * 10**8
_LONGEST_SUMS = {dtype: longest_plain_sum(dtype) for dtype in map(np.dtype, "fdFD")}


def tensordot(a: Any, b: Any, axes: Any = 2) -> Any:
    """Compute `numpy.tensordot` of the arrays that `contract` takes."""
    if type(a) is type(b) is np.ndarray:
        try:
            product = _known_product(a.shape, b.shape, axes)
        except TypeError:  # the axes are lists, or wrong
            product = _TensorProduct(a.shape, b.shape, axes)
        if product.is_not_worth_planning(a, b):
            return product.by_numpy(a, b)
    else:
        product = _TensorProduct(_shape(a), _shape(b), axes)
    result = contract(product.subscripts, a, b)
    return np.asarray(result) if isinstance(result, np.generic) else result


class _TensorProduct:
    """A tensor network has hundreds of shapes that NumPy does sooner than they could be planned."""

    def __init__(self, first: tuple[int, ...], second: tuple[int, ...], axes: Any) -> None:
        rows, ours, theirs, columns, self.subscripts = _pair(len(first), len(second), axes)
        lengths = [first[axis] for axis in ours], [second[axis] for axis in theirs]
        if lengths[0] != lengths[1]:  # `contract` would broadcast an axis of length 1
            raise ArgumentError(
                f"the summed axes have lengths {lengths[0]} in a but {lengths[1]} in b"
            )
        self._orders = rows + ours, theirs + columns
        self._shape = [first[axis] for axis in rows] + [second[axis] for axis in columns]
        self._depth = math.prod(lengths[0])
        products = self._depth * math.prod(self._shape)
        self._calls_left = (
            math.inf if products <= _FEW_PRODUCTS else _PRODUCTS_WORTH_A_PLAN // products
        )
        if not products or is_recording():
            self._calls_left = 0

    def is_not_worth_planning(self, a: Any, b: Any) -> bool:
        self._calls_left -= 1
        is_short = self._depth <= _LONGEST_SUMS.get(a.dtype, 0)
        is_fortran = a.flags.f_contiguous and b.flags.f_contiguous
        return self._calls_left >= 0 and is_short and a.dtype == b.dtype and not is_fortran

    def by_numpy(self, a: Any, b: Any) -> Any:
        left = a.transpose(self._orders[0]).reshape(-1, self._depth)
        right = b.transpose(self._orders[1]).reshape(self._depth, -1)
        return left.dot(right).reshape(self._shape)


def _pair(first_rank: int, second_rank: int, axes: Any) -> tuple[Any, ...]:
    """List the free and the summed axes of `a`, the summed and the free of `b`, and subscripts."""
    if not _are_several(axes):
        count = _integer(axes)
        axes = range(-count, 0), range(count)
    if len(axes := tuple(axes)) != 2:
        raise ArgumentError(f"axes must be a number or a pair, not {len(axes)} items")
    ours, theirs = map(_axes_of, "ab", (first_rank, second_rank), axes)
    if len(ours) != len(theirs):
        raise ArgumentError(f"the lists of summed axes have lengths {len(ours)} and {len(theirs)}")
    first, second = list(range(first_rank)), list(range(first_rank, first_rank + second_rank))
    for own, other in zip(ours, theirs, strict=True):
        second[other] = own
    kept = [index for index in first + second if index not in ours]
    subscripts, _ = split_interleaved((None, first, None, second, kept))
    rows = [axis for axis in first if axis not in ours]
    columns = [axis for axis in range(second_rank) if axis not in theirs]
    return rows, ours, theirs, columns, subscripts


_known_product = lru_cache(maxsize=4096, typed=True)(_TensorProduct)


def transpose(a: Any, axes: Any = None) -> Any:
    """Compute `numpy.transpose` of the arrays that `contract` takes."""
    shape = _shape(a)
    indices = list(range(len(shape)))
    order = indices[::-1] if axes is None else _axes_of("a", len(shape), axes)
    if len(order) != len(shape):
        raise ArgumentError(f"axes must name all {len(shape)} axes of a, not {len(order)}")
    if type(a) is np.ndarray:
        return a.transpose(order)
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


def _axes_of(name: str, rank: int, given: Any) -> list[int]:
    """Return one axis or several, counted from the front."""
    axes = [_integer(axis) for axis in (given if _are_several(given) else [given])]
    for axis in axes:
        if not -rank <= axis < rank:
            raise AxisError(f"{name} has {rank} axes, and so no axis {axis}")
    axes = [axis % rank for axis in axes]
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
