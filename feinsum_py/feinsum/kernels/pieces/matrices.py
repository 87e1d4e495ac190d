"""Tensor cores see a stage's operands as two matrices, and its summed indices as rounds."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, product
from operator import mul
from typing import NamedTuple, Self, TypeAlias

from pymbolic.primitives import flattened_sum

from feinsum.codegen.dtypes import multiply
from feinsum.codegen.indexing import Expression, ceil_div, digits
from feinsum.expr import Indices
from feinsum.kernels.pieces.passes import Views
from feinsum.plan import Stage, Tensor

Factors: TypeAlias = tuple[Tensor, ...]
"""The entries of a matrix are the products of these tensors' entries."""


@dataclass(frozen=True)
class FactoredMatrix:
    """Some operands of a stage make a matrix, summed over the indices that only they have."""

    stage: Stage
    operands: range
    extents: Mapping[str, int]
    contracted: Indices

    @property
    def term(self) -> int:
        return self.stage.terms[self.operands[0]]

    def factors(self, tensors: Sequence[Tensor]) -> Factors:
        """Pick its own from the operands of one of the stage's products."""
        return tuple(tensors[operand] for operand in self.operands)

    @cached_property
    def distinct(self) -> list[Factors]:
        return list(dict.fromkeys(self.factors(one.operands) for one in self.stage.products))

    @cached_property
    def own_sum(self) -> list[dict[str, int]]:
        """List the terms of its own sum, of which there is one if it has none."""
        has = {index for operand in self.operands for index in self.stage.inputs[operand]}
        own = [i for i in self.stage.summed if i in has and i not in self.contracted]
        values = product(*(range(self.extents[index]) for index in own))
        return [dict(zip(own, one, strict=True)) for one in values]

    def entry(self, views: Views, factors: Factors, point: Mapping[str, Expression]) -> Expression:
        stage = self.stage
        terms = [
            [
                views(stage.terms[operand], tensor).read([at[i] for i in stage.inputs[operand]])
                for operand, tensor in zip(self.operands, factors, strict=True)
            ]
            for at in ({**point, **own} for own in self.own_sum)
        ]
        if len(terms) == len(factors) == 1:
            return terms[0][0]
        return flattened_sum([multiply(entries, stage.products[0].dtype) for entries in terms])


class Rounds(NamedTuple):
    """Each round has one value of the `outer` indices, and lanes share out the `inner` ones."""

    outer: Mapping[str, int]
    inner: Mapping[str, int]
    depth: int
    """One instruction takes so many steps of the sum."""

    @classmethod
    def of(cls, summed: Indices, extents: Mapping[str, int], depth: int) -> Self:
        """Lanes take the index that needs least padding or, if that is short, several together."""

        def padding(steps: int) -> float:
            return float(ceil_div(steps, depth) * depth / steps)

        order, taken = sorted(summed, key=lambda i: (-padding(extents[i]), extents[i])), 1
        steps = accumulate((extents[index] for index in reversed(summed)), mul)
        least, count = min((padding(n), count) for count, n in enumerate(steps, 1))
        if extents[order[-1]] < depth and least < padding(extents[order[-1]]):
            order, taken = list(summed), count
        outer, inner = ({i: extents[i] for i in one} for one in (order[:-taken], order[-taken:]))
        return cls(outer, inner, depth)

    @property
    def steps(self) -> int:
        """Count the steps of the sum that lanes share out."""
        return math.prod(self.inner.values())

    @property
    def counts(self) -> list[int]:
        return [*self.outer.values(), ceil_div(self.steps, self.depth)]

    def point(self, outer: Sequence[Expression], step: Expression) -> dict[str, Expression]:
        inner = digits(step, list(self.inner.values())) if len(self.inner) > 1 else [step]
        return dict(zip((*self.outer, *self.inner), (*outer, *inner), strict=True))
