"""These spaces run a whole chain as one kernel, a tile of elements at a time."""

import math
from collections.abc import Mapping
from functools import cached_property

from feinsum.expr import Array, Extent
from feinsum.expr.program import Program
from feinsum.expr.program.formulas import accesses
from feinsum.plan.fusion import long_extent, split_into_chains
from feinsum.plan.fusion.steps import factorise
from feinsum.spaces.base import ProgramSpace

_MOST_STATEMENTS = 96
_LARGEST_TERM = 2**16
"""This limits the entries of an element, and of an operand that elements share."""


class WholeChainSpace(ProgramSpace):
    def beats_splitting(self) -> bool:
        """Tell whether the default is guessed to be faster than a kernel for each einsum."""
        return True

    def _is_one_chain(self) -> bool:
        """Tell whether the program is one chain that a kernel can take."""
        chain = self.expr
        arguments = len(chain.arrays) + len(chain.results) + 2 * len(chain.scalars)
        arguments += len(chain.size_parameters) + 1 + len(chain.index_arrays)
        if len(chain.statements) > _MOST_STATEMENTS or arguments > self.device.limits.arguments:
            return False
        return [part.is_by_element for part in split_into_chains(chain)] == [True]

    @cached_property
    def _long(self) -> Extent:
        long = long_extent(self.expr)
        assert long is not None
        return long

    def _entries(self, shape: tuple[Extent, ...]) -> int:
        return math.prod(int(extent) for extent in shape if extent != self._long)

    @cached_property
    def _factorisations(self) -> Mapping[int, Program]:
        """List the factorisations by the parameter `order`."""
        orders = dict.fromkeys(factorise(self.expr, self.sizes, rank) for rank in (0, 1, None))
        return {
            order: factorised
            for order, factorised in enumerate(orders)
            if max(self._entries(array.shape) for array in _terms(factorised)) <= _LARGEST_TERM
        }

    @cached_property
    def _inputs(self) -> list[Array]:
        """These are the inputs that are read tile by tile, and not just gathered from."""
        return [array for array in _terms(self.expr) if array not in self.expr.definitions]


def _terms(program: Program) -> list[Array]:
    read = (access.array for one in program.statements for access in accesses(one.value))
    return list(dict.fromkeys((*read, *program.definitions)))
