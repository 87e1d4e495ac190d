"""`numpy.einsum` on the arrays of any library, with kernels found from their real shapes."""

from feinsum.runtime.contraction.entry import contract
from feinsum.runtime.contraction.protocol import tensordot, transpose

__all__ = ["contract", "tensordot", "transpose"]
