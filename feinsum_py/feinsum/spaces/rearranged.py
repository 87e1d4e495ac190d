"""The rearranged space runs a warpgroup kernel between transposes of the arrays that hinder it.

The tensor cores take runs along an operand's last axis. So they cannot take one that ends in a
batch index, and take only short runs if the two end in different summed indices.

Its parameters are those of the warpgroup space.
"""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

from feinsum.device import Device
from feinsum.expr import Array, BatchedEinsum, Dtype, Extent, Indices, Sizes
from feinsum.expr.program import Computation
from feinsum.kernels.gemm import is_matrix_product
from feinsum.kernels.transpose.kernel import transpose_code
from feinsum.kernels.transpose.schedule import Permutation
from feinsum.kernels.warpgroup.panels import RUN
from feinsum.plan import Work, concrete_extents
from feinsum.recipe import Allowances, Argument, Code, Params
from feinsum.spaces.base import Assessment, Choices, EinsumSpace
from feinsum.spaces.compose import Composition
from feinsum.spaces.cost.nominal import Nominal
from feinsum.spaces.transpose import default_tile
from feinsum.spaces.warpgroup import WarpgroupSpace, WarpgroupStep


class RearrangedSpace(EinsumSpace):
    name = "rearranged"
    version = 1

    def applies(self) -> bool:
        if len(self.expr.inputs) != 2 or len({(a.dtype, b.dtype) for a, b in self.expr.rows}) > 1:
            return False
        first, second = self.expr.inputs
        if not is_matrix_product((first, second, self.expr.output)) or not self._moved_bytes:
            return False
        return self.allowed.has_room_for(sum(self._moved_bytes)) and self._product.applies()

    @property
    def _terms(self) -> tuple[Indices, ...]:
        return *self.expr.inputs, self.expr.output

    @property
    def _dtypes(self) -> tuple[Dtype, ...]:
        return *(operand.dtype for operand in self.expr.rows[0]), self.expr.output_dtypes[0]

    def _entries(self, indices: Indices) -> int:
        return math.prod(map(concrete_extents(self.expr, self.sizes).__getitem__, indices))

    def _shape(self, indices: Indices) -> tuple[Extent, ...]:
        return tuple(self.expr.extents[index] for index in indices)

    @cached_property
    def _layouts(self) -> tuple[Indices, ...]:
        """Give the orders of the axes in which the product has its operands and its result."""
        first, second, result = terms = self._terms
        batch = tuple(index for index in result if index in first and index in second)
        moves = [not set(term[-1:]).isdisjoint(batch) for term in terms]
        ends = {*first[-1:], *second[-1:]}
        if len(ends) == 2 and ends.isdisjoint(result):
            moves[self._entries(second) <= self._entries(first)] = True
        summed = tuple(index for index in (second if moves[0] else first) if index not in result)
        rows, columns = (
            tuple(index for index in result if index in term and index not in batch)
            for term in (first, second)
        )
        matrices = (rows, summed), (columns, summed), (rows, columns)
        return tuple(
            batch + self._aligned_last(*matrix) if is_moved else term
            for term, matrix, is_moved in zip(terms, matrices, moves, strict=True)
        )

    def _aligned_last(self, slow: Indices, fast: Indices) -> Indices:
        """Turn a matrix round if only that lets the copy engine move it."""

        def is_aligned(group: Indices) -> bool:
            return any(isinstance(n, int) and n % RUN == 0 for n in self._shape(group[-1:]))

        return fast + slow if is_aligned(slow) and not is_aligned(fast) else slow + fast

    @cached_property
    def _moved_bytes(self) -> list[int]:
        arrays = zip(self._terms, self._layouts, self._dtypes, strict=True)
        return [self._entries(term) * dtype.itemsize for term, new, dtype in arrays if new != term]

    @cached_property
    def _product(self) -> WarpgroupSpace:
        """It takes one row at a time."""
        *inputs, output = self._layouts
        row = tuple(
            Array(name, self._shape(layout), dtype)
            for name, layout, dtype in zip("AB", inputs, self._dtypes, strict=False)
        )
        return self._open(replace(self.expr, inputs=tuple(inputs), output=output, rows=(row,)))

    def _open(self, product: BatchedEinsum) -> WarpgroupSpace:
        return WarpgroupSpace(product, self.sizes, self.device, self.allowed)

    def _with_transposes(self, seconds: float) -> float:
        transposes = (Work(0, 2 * moved, "float32") for moved in self._moved_bytes)
        moving = sum(map(Nominal.of(self.device).seconds, transposes))
        return len(self.expr.rows) * (seconds + moving)

    def least_seconds(self) -> float:
        return self.floor_seconds

    def estimated_seconds(self) -> float:
        return self._with_transposes(self._product.estimated_seconds())

    def parameters(self) -> Choices:
        return self._product.parameters()

    def assess(self, params: Params) -> Assessment:
        product = self._product.assess(params)
        return replace(product, seconds=self._with_transposes(product.seconds))

    def starting_points(self, seed: int = 0) -> list[Params]:
        return self._product.starting_points(seed)

    def generate(self, params: Params) -> Code:
        whole, multiply = Composition(self.expr), self._product.generate(params)
        sizes = {name: name for name in self._product.expr.size_parameters}
        for number, row in enumerate(self.expr.rows):
            given = [*(whole.places[operand.name] for operand in row), Argument("output", number)]
            *operands, result = self._places(whole, given)
            for side, operand in enumerate(operands):
                if operand != given[side]:
                    whole.add(self._transpose(side), [given[side]], [operand])
            whole.add(multiply, operands, [result], sizes)
            if result != given[-1]:
                whole.add(self._transpose(-1, back=True), [result], [given[-1]])
        return whole.finish()

    def _places(self, whole: Composition, given: list[Argument]) -> Iterator[Argument]:
        arrays = zip(given, self._terms, self._layouts, self._dtypes, strict=True)
        for place, term, layout, dtype in arrays:
            yield place if layout == term else whole.scratch(layout, dtype)

    def _transpose(self, array: int, back: bool = False) -> Code:
        term, layout, dtype = self._terms[array], self._layouts[array], self._dtypes[array]
        source, target = (layout, term) if back else (term, layout)
        permutation = Permutation.of(source, target, self.expr.extents, dtype, dtype)
        names, tile = self.expr.size_parameters, default_tile(self.device)
        return transpose_code(permutation, self.sizes, names, self.device, tile)


class RearrangedStep(RearrangedSpace):
    """This takes a step of a 16-bit chain, as WarpgroupStep does."""

    def __init__(
        self, expr: Computation, sizes: Sizes, device: Device, allowed: Allowances, result: Dtype
    ) -> None:
        super().__init__(expr, sizes, device, allowed)
        self._stored = result

    def least_seconds(self) -> float:
        return 0.0

    @property
    def _dtypes(self) -> tuple[Dtype, ...]:
        return *super()._dtypes[:-1], self._stored

    def _open(self, product: BatchedEinsum) -> WarpgroupSpace:
        return WarpgroupStep(product, self.sizes, self.device, self.allowed, self._stored)
