"""A warm call is one look-up, by its subscripts, its options and its arrays' descriptions."""

import os
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from numbers import Number
from typing import Any, TypeAlias

import numpy as np

from feinsum.errors import ArgumentError, ArgumentTypeError
from feinsum.runtime.arrays import DESCRIBERS, Description, is_foreign, is_native, kind_of_all
from feinsum.runtime.arrays.dlpack import Borrowed, suit_jax_adapter
from feinsum.runtime.arrays.kind import TracedError
from feinsum.runtime.arrays.memo import Memo
from feinsum.runtime.contraction.catalogue import open_catalogue
from feinsum.runtime.contraction.options import Options, RawOptions
from feinsum.runtime.contraction.problem import operand_name
from feinsum.runtime.contraction.routes import choose_route
from feinsum.runtime.contraction.setting import open_setting
from feinsum.runtime.contraction.supply.shelf import open_shelf
from feinsum.runtime.contraction.supply.tuned import open_index
from feinsum.runtime.contraction.switching import Route
from feinsum.store import Database

_Key: TypeAlias = tuple[str, RawOptions, bool, int]
"""A key is the subscripts, the options, whether there is `out`, and the count of added records."""

_REMEMBERED_CALLS = 4096
_NUMPY_TYPES = (np.ndarray, np.generic)


def dispatch(subscripts: str, operands: Sequence[Any], out: Any, options: RawOptions) -> Any:
    key = subscripts, options, out is not None, Database.records_added
    try:
        route = route_for.find(key, operands if out is None else (*operands, out))
    except TypeError:
        _refuse_unhashable(options)
        raise
    return route(operands, out)


def _plan_route(key: _Key, *descriptions: Description) -> Route:
    """`descriptions` has the operands, and then `out` if there is one."""
    subscripts, options, has_out, _ = key
    outlines = tuple([(description[0], description[1:2] == ((),)) for description in descriptions])
    if convert := _conversion(outlines, has_out):
        return partial(convert, subscripts, options)
    return choose_route(subscripts, descriptions, has_out, Options(*options))


@lru_cache(maxsize=256)
def _conversion(
    outlines: tuple[tuple[type, bool], ...], has_out: bool
) -> Callable[..., Any] | None:
    """Return what makes arrays of one kind of values with these types, which may be scalars."""
    if any(is_foreign(found) for found, _ in outlines):
        return _on_views
    operands = outlines[:-1] if has_out else outlines
    is_numpy = [issubclass(found, _NUMPY_TYPES) for found, _ in operands]
    has_scalars = any(numpy and is_0d for numpy, (_, is_0d) in zip(is_numpy, operands, strict=True))
    are_arrays = all(is_native(found) for found, _ in operands)
    return _on_arrays if not are_arrays or (has_scalars and not all(is_numpy)) else None


route_for: Memo[_Key, Route] = Memo(_plan_route, _REMEMBERED_CALLS)


def forget() -> None:
    """Forget every call and kernel, as a new process would."""
    for remembering in (route_for, open_setting, open_shelf, open_index, open_catalogue):
        remembering.cache_clear()


if hasattr(os, "register_at_fork"):  # a child cannot use its parent's device, and must plan anew
    os.register_at_fork(after_in_child=forget)


def _on_views(subscripts: str, options: RawOptions, operands: Sequence[Any], out: Any) -> Any:
    given = Options(*options)
    is_plain = out is None and given.dtype is None and given.device is None
    if is_plain and given.wanted_build() != "wait" and suit_jax_adapter(operands):
        raise TracedError("JAX computes with its own arrays sooner than a library that views them")
    borrowed = Borrowed([*operands, out], has_out=out is not None)
    if given.wanted_order() in ("K", "ANY"):  # the library may not take a view's strides
        given = given._replace(order="C")
    return borrowed.give_back(dispatch(subscripts, borrowed.arrays[:-1], None, given))


def _on_arrays(subscripts: str, options: RawOptions, operands: Sequence[Any], out: Any) -> Any:
    return dispatch(subscripts, as_arrays(operands), out, options)


def as_arrays(operands: Sequence[Any]) -> list[Any]:
    """Lists become NumPy arrays, and scalars join the arrays of any other library."""
    arrays = [
        operand if is_native(type(operand)) else as_numpy(operand_name(position), operand)
        for position, operand in enumerate(operands)
    ]
    other = next((array for array in arrays if not isinstance(array, _NUMPY_TYPES)), None)
    if other is None:
        return arrays
    kind = kind_of_all(["an operand"], [DESCRIBERS[type(other)](other)])
    return [
        kind.scalar_beside(other, np.asarray(array))
        if isinstance(array, _NUMPY_TYPES) and not array.ndim
        else array
        for array in arrays
    ]


def as_numpy(name: str, value: Any) -> Any:
    try:
        array = np.asarray(value)
    except ValueError as error:
        raise ArgumentError(f"{name} is not an array: {error}") from None
    if array.dtype == object and not array.ndim and not isinstance(value, Number):
        raise ArgumentTypeError(f"{name} must be an array or a number, not {type(value).__name__}")
    return array


def _refuse_unhashable(options: RawOptions) -> None:
    for name, value in zip(Options._fields, options, strict=True):
        if type(value).__hash__ is None:
            raise ArgumentTypeError(f"{name} cannot be a {type(value).__name__}") from None
