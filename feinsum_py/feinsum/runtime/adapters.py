"""Handing a kernel's call to a framework's adapter, which lies above the runtime."""

import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from importlib import import_module
from typing import Any, TypeVar

from feinsum.errors import ArgumentError

_Callable = TypeVar("_Callable", bound=Callable[..., Any])

_ENTRIES: dict[str, Callable[..., Any]] = {}


def constant_for_torch(function: _Callable) -> _Callable:
    """Do what `torch.compiler.assume_constant_result` does, without importing PyTorch."""
    vars(function)["_dynamo_marked_constant"] = True
    return function


def wants_gradient(values: Iterable[Any]) -> bool:
    """Tell the commonest reason for a call to go to an adapter, which is quicker than to try it."""
    torch = sys.modules.get("torch")
    return bool(torch and torch.is_grad_enabled()) and any(
        getattr(value, "requires_grad", False) for value in values
    )


def refuse_gradients(bound: Mapping[str, Any]) -> None:
    """Refuse a call in which a bound tensor would go without the gradient that it wants."""
    for name, value in bound.items():
        if getattr(value, "requires_grad", False) and wants_gradient([value]):
            raise ArgumentError(f"{name} is bound, so it gets no gradient: pass it, or detach it")


def call_followed(
    framework: str, kernel: Any, arguments: Mapping[str, Any], out: Sequence[Any] | None
) -> Any:
    """Call the function of this name in the adapter's `entry`. torch.compile traces this."""
    _load(framework)
    return _ENTRIES[framework](kernel, arguments, out)


@constant_for_torch
def _load(framework: str) -> bool:
    if framework not in _ENTRIES:
        _ENTRIES[framework] = import_module(f"feinsum.runtime.{framework}.entry").call_followed
    return True
