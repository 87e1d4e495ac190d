"""The chain space: an einsum of many operands as steps, each an einsum with its own kernels."""

from feinsum.spaces.chain.space import ChainSpace
from feinsum.spaces.chain.steps import Step

__all__ = ["ChainSpace", "Step"]
