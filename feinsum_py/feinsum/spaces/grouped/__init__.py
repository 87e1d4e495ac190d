"""The grouped space: any program, as a run of fused kernels with scratch between them."""

from feinsum.spaces.grouped.parts import Part
from feinsum.spaces.grouped.space import GroupedSpace

__all__ = ["GroupedSpace", "Part"]
