"""A stage of a plan as an einsum of its own."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from feinsum.expr import Array, BatchedEinsum, Dtype, Extent, Indices
from feinsum.expr.dtypes import promote
from feinsum.plan import Product, Stage, Tensor

_TINY_PRODUCTS = 2**16
_TINY_SUM = 256


@dataclass(frozen=True)
class EinsumStep:
    """A step has a row for each product of its stage."""

    stage: Stage
    extents: Mapping[str, Extent]
    keeps_halves: bool = False
    """If set, operands are not converted, and kernels must give the results their own dtype."""

    @cached_property
    def operands(self) -> Mapping[Array, tuple[Tensor, Indices]]:
        """Return the tensor behind each array. One of another dtype must be converted first."""
        return {
            array: (tensor, indices)
            for product, row in zip(self.stage.products, self.expr.rows, strict=True)
            for array, tensor, indices in zip(row, product.operands, self.stage.inputs, strict=True)
        }

    @cached_property
    def expr(self) -> BatchedEinsum:
        rows = tuple(map(self._row, self.stage.products))
        return BatchedEinsum(self.stage.inputs, self.stage.output, rows)

    def _row(self, product: Product) -> tuple[Array, ...]:
        # An einsum's result has its operands' dtype, so only wide operands give a wide result.
        is_wide = promote(tensor.dtype for tensor in product.operands) == product.result.dtype
        return tuple(
            self._array(
                tensor, indices, tensor.dtype if is_wide or self.keeps_halves else product.dtype
            )
            for tensor, indices in zip(product.operands, self.stage.inputs, strict=True)
        )

    def _array(self, tensor: Tensor, indices: Indices, dtype: Dtype) -> Array:
        shape = tuple(self.extents[index] for index in indices)
        return Array(f"{tensor.role}{tensor.position}_{dtype}", shape, dtype)

    @cached_property
    def is_tiny(self) -> bool:
        """Tell whether a thread for each result is as good as any kernel."""
        if self.expr.size_parameters:
            return False
        kept, summed = (
            math.prod(int(self.extents[index]) for index in indices)
            for indices in (self.stage.output, self.stage.summed)
        )
        return summed <= _TINY_SUM and kept * summed <= _TINY_PRODUCTS
