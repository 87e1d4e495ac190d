"""Expressions: value types, NumPy's subscript grammar and YAML specs."""

from feinsum.expr.build import array, batched_einsum, check_sizes, einsum
from feinsum.expr.dtypes import Dtype
from feinsum.expr.semiring import ORDINARY, Semiring
from feinsum.expr.values import Array, BatchedEinsum, Extent, Indices, Sizes, resolve_shape

__all__ = [
    "ORDINARY",
    "Array",
    "BatchedEinsum",
    "Dtype",
    "Extent",
    "Indices",
    "Semiring",
    "Sizes",
    "array",
    "batched_einsum",
    "check_sizes",
    "einsum",
    "resolve_shape",
]
