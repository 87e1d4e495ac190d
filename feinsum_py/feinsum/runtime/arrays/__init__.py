"""The kinds of array that a kernel takes. Each library's module loads only when it is met."""

import sys
from collections.abc import Callable, Sequence
from functools import cache
from importlib import import_module
from types import ModuleType
from typing import Any

from feinsum.backends import Backend
from feinsum.errors import ArgumentError, ArgumentTypeError
from feinsum.runtime.arrays.kind import (
    ArrayKind,
    Description,
    FollowedError,
    Matcher,
    TracedError,
    matches_nothing,
)
from feinsum.runtime.arrays.layout import Layout

__all__ = [
    "DESCRIBERS",
    "ArrayKind",
    "Description",
    "Layout",
    "check_unfollowed",
    "is_foreign",
    "is_native",
    "kind_of_all",
    "matcher_of",
    "open_kind",
]

_ARRAY_TYPES = (
    ("numpy", "ndarray"),
    ("numpy", "generic"),
    ("cupy", "ndarray"),
    ("torch", "Tensor"),
    ("pyopencl.array", "Array"),
)
"""Each library has a module of the same name here, with `describe` and `kind_of`.

It also has `matcher_of` if there is a quicker test of arrays than to describe them, and
`what_a_kernel_loses` if its arrays carry more than their values.
"""


class _Describers(dict[type, Callable[[Any], Description]]):
    def __missing__(self, found: type) -> Callable[[Any], Description]:
        module = _module_for(found)
        self[found] = module.describe if module else lambda other: (found,)
        return self[found]


DESCRIBERS = _Describers()
"""`DESCRIBERS[type(value)](value)` is the Description of any value."""


def is_native(found: type) -> bool:
    """Tell whether its values have an ArrayKind."""
    return _module_for(found) is not None


def is_foreign(found: type) -> bool:
    """Tell whether its values are arrays that only DLPack reaches."""
    return hasattr(found, "__dlpack__") and not is_native(found)


def matcher_of(arrays: Sequence[Any]) -> Matcher:
    """Return a quick test for arrays like these, which keeps none of them alive."""
    modules = set(map(_module_for, map(type, arrays)))
    make = getattr(modules.pop(), "matcher_of", None) if len(modules) == 1 else None
    return make(arrays) if make else matches_nothing


def check_unfollowed(name: str, value: Any) -> None:
    """Raise FollowedError if to read just the numbers would lose a derivative or the like."""
    found: type = type(value)
    find = getattr(_module_for(found), "what_a_kernel_loses", None)
    if find and (lost := find(value)):
        raise FollowedError(f"{name} {lost}")
    if isinstance(value, getattr(sys.modules.get("jax.core"), "Tracer", ())):
        raise TracedError(f"{name} is traced by JAX")


def kind_of_all(names: Sequence[str], descriptions: Sequence[Description]) -> type[ArrayKind]:
    """Return the one kind that all the named arrays must be of."""
    first, *others = map(_kind_of, names, descriptions)
    for name, description, kind in zip(names[1:], descriptions[1:], others, strict=False):
        if kind.library != first.library:
            raise ArgumentTypeError(
                f"the arrays must be of one kind and on one device, but {names[0]} is a "
                f"{first.library} array and {name} a {kind.library} array"
            )
        here, there = first.place(descriptions[0]), kind.place(description)
        if isinstance(here, str) and here != there:  # OpenCL queues may differ within a context
            raise ArgumentError(
                f"the arrays must be on one device, but {names[0]} is on {here} "
                f"and {name} on {there}"
            )
    return first


def open_kind(
    names: Sequence[str], descriptions: Sequence[Description], backend: Backend
) -> ArrayKind:
    """Return the kind of the named arrays, which that device must be able to use."""
    kind_type = kind_of_all(names, descriptions)
    if backend.device.backend not in kind_type.backends:
        raise ArgumentTypeError(
            f"a kernel for {backend.device} cannot take {kind_type.library} arrays: "
            "give the device that they are on"
        )
    kind = kind_type(backend)
    for name, description in zip(names, descriptions, strict=False):
        kind.check_place(name, description)
    return kind


def _kind_of(name: str, description: Description) -> type[ArrayKind]:
    found = description[0]
    if module := _module_for(found):
        kind: type[ArrayKind] = module.kind_of(description)
        return kind
    full_name = f"{found.__module__}.{found.__qualname__}".removeprefix("builtins.")
    raise ArgumentTypeError(
        f"{name} must be a NumPy, CuPy, PyTorch, pyopencl or DLPack array, not {full_name}"
    )


@cache
def _module_for(found: Any) -> ModuleType | None:
    for library, name in _ARRAY_TYPES:
        if (loaded := sys.modules.get(library)) and issubclass(found, getattr(loaded, name, ())):
            return import_module(f"{__name__}.{library.partition('.')[0]}")
    return None
