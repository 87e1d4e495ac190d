"""A contraction order applied to every row, with work that rows have in common done once."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from typing import Literal, NamedTuple, TypeAlias

import numpy as np

from feinsum.expr import ORDINARY, BatchedEinsum, Dtype, Indices, Semiring, Sizes, resolve_shape
from feinsum.expr.dtypes import is_half

Order: TypeAlias = tuple[tuple[int, ...], ...]
"""An order lists the terms that each stage contracts. Operands are numbered before results."""


def arithmetic_dtype(dtype: Dtype) -> Dtype:
    """Return the dtype in which a result of `dtype` is multiplied and summed."""
    if is_half(dtype):
        return np.dtype(np.float32)
    if dtype.kind in "iu":  # unsigned words wrap as NumPy's integers do; C's signed ones need not
        return np.dtype(np.uint64 if dtype.itemsize == 8 else np.uint32)
    return dtype


def concrete_extents(expr: BatchedEinsum, sizes: Sizes) -> Mapping[str, int]:
    return dict(zip(expr.extents, resolve_shape(expr.extents.values(), sizes), strict=True))


class Tensor(NamedTuple):
    """A tensor is an intermediate, or an array of the expression by place in `arrays` or `rows`."""

    role: Literal["input", "intermediate", "output"]
    position: int
    dtype: Dtype


class Product(NamedTuple):
    """A product is one evaluation of a stage, for one row or for several that agree on it."""

    operands: tuple[Tensor, ...]
    result: Tensor

    @property
    def dtype(self) -> Dtype:
        return arithmetic_dtype(self.result.dtype)


@dataclass(frozen=True)
class Stage:
    terms: tuple[int, ...]
    inputs: tuple[Indices, ...]
    output: Indices
    products: tuple[Product, ...]
    semiring: Semiring = ORDINARY

    @cached_property
    def summed(self) -> Indices:
        every = dict.fromkeys(index for indices in self.inputs for index in indices)
        return tuple(index for index in every if index not in self.output)

    def flops(self, extents: Mapping[str, int]) -> int:
        points = math.prod(extents[index] for index in self.output + self.summed)
        multiplies, adds = len(self.inputs) - 1, int(bool(self.summed))
        return points * sum(
            6 * multiplies + 2 * adds if product.dtype.kind == "c" else multiplies + adds
            for product in self.products
        )


@dataclass(frozen=True)
class Plan:
    expr: BatchedEinsum
    order: Order

    @cached_property
    def stages(self) -> tuple[Stage, ...]:
        return tuple(_apply_order(self.expr, self.order))

    @cached_property
    def consumers(self) -> tuple[int, ...]:
        """Return for each stage but the last, the number of the stage that takes its result."""
        taker = {term: number for number, terms in enumerate(self.order) for term in terms}
        return tuple(taker[len(self.expr.inputs) + n] for n in range(len(self.order) - 1))

    def fuse(self, number: int) -> "Plan":
        """Return the plan with stage `number` taken into its consumer."""
        gone = len(self.expr.inputs) + number
        order = list(self.order)
        consumer = self.consumers[number]
        order[consumer] = tuple(sorted({*order[consumer], *order[number]} - {gone}))
        del order[number]
        return Plan(self.expr, tuple(tuple(t - (t > gone) for t in terms) for terms in order))

    @property
    def label(self) -> str:
        """Return the order as a space's parameter, such as `1*2,0*3`."""
        return ",".join("*".join(map(str, terms)) for terms in self.order)

    def flops(self, sizes: Sizes) -> int:
        extents = concrete_extents(self.expr, sizes)
        return sum(stage.flops(extents) for stage in self.stages)

    def __str__(self) -> str:
        names = list(self.expr.arrays)
        prefixes = {"intermediate": "tmp", "output": "out"}

        def access(tensor: Tensor, indices: Indices) -> str:
            prefix = prefixes.get(tensor.role)
            name = f"{prefix}{tensor.position}" if prefix else names[tensor.position]
            return f"{name}[{','.join(indices)}]"

        lines = []
        for stage in self.stages:
            for operands, result in stage.products:
                value = stage.semiring.sign.join(map(access, operands, stage.inputs))
                if stage.summed:
                    value = f"{stage.semiring.reduction}(({','.join(stage.summed)}), {value})"
                lines.append(f"{access(result, stage.output)} = {value}")
        return "\n".join(lines)


def _apply_order(expr: BatchedEinsum, order: Order) -> Iterator[Stage]:
    positions = {name: position for position, name in enumerate(expr.arrays)}
    rows = [[Tensor("input", positions[a.name], a.dtype) for a in row] for row in expr.rows]
    indices_of = list(expr.inputs)
    uses = Counter(index for indices in (*expr.inputs, expr.output) for index in indices)
    rank = {index: n for n, index in enumerate(dict.fromkeys((*expr.output, *expr.extents)))}
    fresh = count()

    for terms in order[:-1]:
        inputs = tuple(indices_of[term] for term in terms)
        consumed = [index for indices in inputs for index in indices]
        uses.subtract(consumed)
        output = tuple(sorted({index for index in consumed if uses[index]}, key=rank.__getitem__))
        uses.update(output)
        indices_of.append(output)
        distinct: dict[object, Product] = {}
        for row, dtype in zip(rows, map(arithmetic_dtype, expr.output_dtypes), strict=True):
            operands = tuple(row[term] for term in terms)
            factors = (dtype, *sorted(zip(inputs, operands, strict=True)))
            if factors not in distinct:
                distinct[factors] = Product(operands, Tensor("intermediate", next(fresh), dtype))
            row.append(distinct[factors].result)
        yield Stage(terms, inputs, output, tuple(distinct.values()))

    terms = order[-1]
    products = tuple(
        Product(tuple(row[term] for term in terms), Tensor("output", position, dtype))
        for position, (row, dtype) in enumerate(zip(rows, expr.output_dtypes, strict=True))
    )
    inputs = tuple(indices_of[term] for term in terms)
    yield Stage(terms, inputs, expr.output, products, expr.semiring)
