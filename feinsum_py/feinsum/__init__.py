"""Autotuned fused and batched einsum kernels for CUDA and OpenCL."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from feinsum.canonical import canonicalize_einsum, is_isomorphic
from feinsum.errors import FeinsumError
from feinsum.expr import Array, BatchedEinsum, array, batched_einsum, einsum
from feinsum.version import __version__ as __version__

if TYPE_CHECKING:
    from feinsum.backends import devices
    from feinsum.device import Device
    from feinsum.runtime import Kernel, compile, explain, query
    from feinsum.store import Record
    from feinsum.tuning import tune

__all__ = [
    "Array",
    "BatchedEinsum",
    "Device",
    "FeinsumError",
    "Kernel",
    "Record",
    "array",
    "batched_einsum",
    "canonicalize_einsum",
    "compile",
    "devices",
    "einsum",
    "explain",
    "is_isomorphic",
    "query",
    "tune",
]

# Loaded at first use, so that importing feinsum costs little more than importing NumPy.
_LAZY = {
    "Device": "device",
    "Kernel": "runtime",
    "Record": "store",
    "compile": "runtime",
    "devices": "backends",
    "explain": "runtime",
    "query": "runtime",
    "tune": "tuning",
}


def __getattr__(name: str) -> Any:
    if name not in _LAZY:
        raise AttributeError(f"module 'feinsum' has no attribute {name!r}")
    globals()[name] = getattr(import_module(f"feinsum.{_LAZY[name]}"), name)
    return globals()[name]


def __dir__() -> list[str]:
    return __all__
