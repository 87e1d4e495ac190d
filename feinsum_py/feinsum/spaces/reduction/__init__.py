"""The reduction space: long sums with little reuse, such as dot products and GEMV."""

from feinsum.spaces.reduction.space import ReductionSpace
from feinsum.spaces.reduction.splits import assemble_with_splits

__all__ = ["ReductionSpace", "assemble_with_splits"]
