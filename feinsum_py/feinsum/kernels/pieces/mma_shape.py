"""A stage is seen as two matrices of fragments, which the warps share out in blocks."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache

import numpy as np

from feinsum.codegen.fragments import LANES, Fragments
from feinsum.codegen.indexing import ceil_div
from feinsum.codegen.tensor_cores import MmaInstruction, mma_for
from feinsum.device import Device
from feinsum.expr import Dtype, Indices
from feinsum.expr.dtypes import parse_dtype
from feinsum.kernels.pieces.distribution import Distribution
from feinsum.kernels.pieces.matrices import FactoredMatrix, Rounds
from feinsum.kernels.pieces.parts import FOUR_PRODUCTS, REAL, THREE_PRODUCTS, Parts
from feinsum.kernels.pieces.passes import Multiplication
from feinsum.plan import IndexRoles, Stage, index_roles

ARITHMETIC = ("scalar", "mma", "mma_swapped")
SPACINGS = (1, 2, 4)

SIDES = (0, 1)
"""Side 0 is A, whose free indices are flattened into rows. Side 1 is B, with the columns."""

_dtype_named = cache(parse_dtype)


@lru_cache(maxsize=256)
def mma_instruction(
    stage: Stage, device: Device, tf32: bool = False, factors: int | None = None
) -> MmaInstruction | None:
    """Choose an instruction for `stage`, if it is a matrix product for tensor cores.

    A stage of more than two operands is one only if `factors` says how many make the first matrix.
    """
    if not stage.semiring.is_ordinary or (factors is None and len(stage.inputs) != 2):
        return None
    roles = index_roles(stage, factors or 1)
    is_contracted = roles.contracted == stage.summed or len(stage.inputs) > 2
    if not (roles.contracted and is_contracted and all(roles.free)):
        return None
    stored = {tensor.dtype.name for product in stage.products for tensor in product.operands}
    arithmetic = {product.dtype for product in stage.products}
    if len(arithmetic) > 1:
        return None
    real = real_dtype(arithmetic.pop()).name
    # A product of factors must not be rounded to their 16 bits.
    return mma_for(stored if len(stage.inputs) == 2 else {real}, real, device, tf32)


def real_dtype(dtype: Dtype) -> Dtype:
    return np.finfo(dtype).dtype if dtype.kind == "c" else dtype


@dataclass(frozen=True)
class MmaShape(Multiplication):
    stage: Stage
    swapped: bool
    """If set, the stage's second matrix is A."""
    block: tuple[int, int]
    """A warp has this many fragments along the rows and the columns."""
    fragments: Fragments
    factors: int = 1
    """So many of the stage's operands make its first matrix, and the rest the second."""
    has_three_products: bool = False
    """If set, a complex product takes three real ones."""

    @property
    def _instruction(self) -> MmaInstruction:
        return self.fragments.instruction

    @property
    def _depth(self) -> int:
        return self._instruction.depth

    @property
    def _dtype(self) -> Dtype:
        return _dtype_named(self._instruction.operands)

    @property
    def _sum_dtype(self) -> Dtype:
        return _dtype_named(self._instruction.sums)

    @property
    def _arithmetic(self) -> Dtype:
        return self.stage.products[0].dtype

    @cached_property
    def _parts(self) -> Parts:
        if self._arithmetic.kind != "c":
            return REAL
        return THREE_PRODUCTS if self.has_three_products else FOUR_PRODUCTS

    @cached_property
    def _roles(self) -> IndexRoles:
        return index_roles(self.stage, self.factors)

    @cached_property
    def _matrices(self) -> list[FactoredMatrix]:
        """Give A and B."""
        both = range(self.factors), range(self.factors, len(self.stage.inputs))
        stage, contracted = self.stage, self._roles.contracted
        return [
            FactoredMatrix(stage, both[s ^ self.swapped], self.extents, contracted) for s in SIDES
        ]

    def _term(self, side: int) -> int:
        return self._matrices[side].term

    @cached_property
    def _free(self) -> list[Indices]:
        free = self._roles.free
        return [tuple(i for i in self.order if i in free[side ^ self.swapped]) for side in SIDES]

    @cached_property
    def _whole(self) -> Mapping[str, int]:
        """Warps do not share out an index that `order` lacks: each value has its own fragments."""
        return {i: self.extents[i] for i in self.stage.output if i not in self.order}

    @cached_property
    def _whole_in(self) -> list[Mapping[str, int]]:
        """Give those of the whole indices that each side has."""
        has = ((*self._roles.batch, *self._roles.free[side ^ self.swapped]) for side in SIDES)
        return [{i: n for i, n in self._whole.items() if i in indices} for indices in has]

    @cached_property
    def _sums_shape(self) -> list[int]:
        return [*self._whole.values(), *self.block]

    @cached_property
    def _lines(self) -> list[int]:
        """Count the rows and the columns."""
        return [math.prod(self.extents[index] for index in free) for free in self._free]

    @cached_property
    def fragments_along(self) -> list[int]:
        return [ceil_div(self._lines[side], self._instruction.shape[side]) for side in SIDES]

    @cached_property
    def _sum(self) -> Rounds:
        return Rounds.of(self._roles.contracted, self.extents, self._depth)

    @cached_property
    def _rounds(self) -> list[int]:
        return self._sum.counts

    @cached_property
    def _axes(self) -> Mapping[str | int, int]:
        """Give the box of tasks.

        A stationary side comes last, so that a warp can stay on its block.
        """
        batch = self._roles.batch
        sides = sorted(SIDES, key=lambda side: self._term(side) in self.stationary)
        blocks = {side: ceil_div(self.fragments_along[side], self.block[side]) for side in sides}
        slow, fast = sides
        counts: dict[str | int, int] = {
            index: self.extents[index] for index in self.order if index in batch
        }
        if self._term(fast) in self.stationary:
            return {slow: blocks[slow], **counts, fast: blocks[fast]}
        return {**counts, slow: blocks[slow], fast: blocks[fast]}

    @cached_property
    def distribution(self) -> Distribution:
        pinned = len(self._axes) - 1 if self.stationary else 0
        return Distribution(tuple(self._axes.values()), self.threads // LANES, pinned)

    @cached_property
    def _mmas_in_task(self) -> int:
        products = len(self.stage.products) * len(self._parts.products)
        return products * math.prod([*self._sums_shape, *self._rounds])

    def _is_ragged(self, side: int) -> bool:
        return self._lines[side] % (self.block[side] * self._instruction.shape[side]) != 0
