"""Expressions: value types, NumPy's subscript grammar and YAML specs."""

from feinsum.expr.values import Array, BatchedEinsum, Dtype, Extent, Indices, Sizes, resolve_shape

__all__ = ["Array", "BatchedEinsum", "Dtype", "Extent", "Indices", "Sizes", "resolve_shape"]
