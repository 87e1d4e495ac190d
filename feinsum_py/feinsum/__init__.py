"""Autotuned fused and batched einsum kernels for CUDA and OpenCL."""

from importlib import import_module
from typing import TYPE_CHECKING, Any, overload

from feinsum import expr as _expr
from feinsum.errors import FeinsumError
from feinsum.expr import Array, BatchedEinsum, array, batched_einsum
from feinsum.version import __version__ as __version__

if TYPE_CHECKING:
    from feinsum.backends import devices
    from feinsum.bridge import (
        extract_operand_rule,
        get_a_matched_einsum,
        match_t_unit_to_einsum,
        retrieve,
        transform,
    )
    from feinsum.canonical import canonicalize_einsum, is_isomorphic
    from feinsum.codegen.plain import generate_loopy
    from feinsum.device import Device
    from feinsum.expr.program import Program, program
    from feinsum.plan.transforms import jvp, vjp
    from feinsum.runtime import Kernel, compile, contract, explain, query
    from feinsum.spaces.user import TransformSpace
    from feinsum.store import Record
    from feinsum.tuning import tune

__all__ = [
    "Array",
    "BatchedEinsum",
    "Device",
    "FeinsumError",
    "Kernel",
    "Program",
    "Record",
    "TransformSpace",
    "array",
    "batched_einsum",
    "canonicalize_einsum",
    "compile",
    "contract",
    "devices",
    "einsum",
    "explain",
    "extract_operand_rule",
    "generate_loopy",
    "get_a_matched_einsum",
    "is_isomorphic",
    "jvp",
    "match_t_unit_to_einsum",
    "program",
    "query",
    "retrieve",
    "transform",
    "tune",
    "vjp",
]

# Loaded at first use, so that importing feinsum costs little more than importing NumPy.
_LAZY = {
    "Device": "device",
    "Kernel": "runtime",
    "Program": "expr.program",
    "Record": "store",
    "TransformSpace": "spaces.user",
    "canonicalize_einsum": "canonical",
    "compile": "runtime",
    "contract": "runtime",
    "devices": "backends",
    "explain": "runtime",
    "extract_operand_rule": "bridge",
    "generate_loopy": "codegen.plain",
    "get_a_matched_einsum": "bridge",
    "is_isomorphic": "canonical",
    "jvp": "plan.transforms",
    "match_t_unit_to_einsum": "bridge",
    "program": "expr.program",
    "query": "runtime",
    "retrieve": "bridge",
    "transform": "bridge",
    "tune": "tuning",
    "vjp": "plan.transforms",
}
# For opt_einsum and cotengra alone, which take a module with these and `einsum` as a back end.
_PROTOCOL = {
    "abs": "absolute",
    "log10": "log10",
    "max": "amax",
    "stack": "stack",
    "tensordot": "tensordot",
    "transpose": "transpose",
}


@overload
def einsum(subscripts: str, *arrays: Array) -> BatchedEinsum: ...
@overload
def einsum(subscripts: str, *arrays: Any, **options: Any) -> Any: ...
def einsum(subscripts: str, *arrays: Any, **options: Any) -> Any:
    """The BatchedEinsum of arrays from `feinsum.array`; of real arrays, what `contract` gives."""
    if options or (arrays and not any(isinstance(one, Array) for one in arrays)):
        from feinsum.runtime import contract

        return contract(subscripts, *arrays, **options)
    return _expr.einsum(subscripts, *arrays)


def __getattr__(name: str) -> Any:
    if name == "testing":
        return import_module("feinsum.testing")
    if name in _PROTOCOL:  # not kept here, where some would hide built-ins
        return getattr(import_module("feinsum.runtime.contraction.protocol"), _PROTOCOL[name])
    if name not in _LAZY:
        raise AttributeError(f"module 'feinsum' has no attribute {name!r}")
    globals()[name] = getattr(import_module(f"feinsum.{_LAZY[name]}"), name)
    return globals()[name]


def __dir__() -> list[str]:
    return __all__
