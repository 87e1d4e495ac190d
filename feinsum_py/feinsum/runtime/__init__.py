"""Finding stored kernels, and running them on the caller's arrays."""

from feinsum.runtime.contraction import contract, tensordot, transpose
from feinsum.runtime.explanation import Explanation, explain
from feinsum.runtime.kernel import Kernel, compile
from feinsum.runtime.lookup import query

__all__ = [
    "Explanation",
    "Kernel",
    "compile",
    "contract",
    "explain",
    "query",
    "tensordot",
    "transpose",
]
