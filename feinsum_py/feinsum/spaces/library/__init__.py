"""The library space: the vendor's GEMM, between our own transposes where the layout needs them."""

from feinsum.spaces.library.space import LibrarySpace, gemm_seconds

__all__ = ["LibrarySpace", "gemm_seconds"]
