"""Hopper's own intrinsics: bulk copies, the barriers that they complete on, and `wgmma`.

Each also has a portable definition, which runs the block's warps in step with each other.
"""

from collections.abc import Callable, Mapping

from feinsum.codegen.definitions import Definition
from feinsum.codegen.hopper import copies, products, shifts

HOPPER_DEFINITIONS: Mapping[str, Callable[[], list[Definition]]] = {
    **copies.DEFINITIONS,
    **products.DEFINITIONS,
    **shifts.DEFINITIONS,
}
"""These spell an intrinsic after those that it builds on. There are too many to do that ahead."""
