"""Finding the batched einsums in a program, and what can share a kernel with them.

Everything here takes programs in canonical form. docs/kernels.md describes the rules.
"""

from feinsum.plan.fusion.batches import Batch, find_batches
from feinsum.plan.fusion.chains import Chain, long_extent, split_into_chains
from feinsum.plan.fusion.groups import FusionLevel, Group, find_groups

__all__ = [
    "Batch",
    "Chain",
    "FusionLevel",
    "Group",
    "find_batches",
    "find_groups",
    "long_extent",
    "split_into_chains",
]
