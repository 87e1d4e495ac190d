"""A short stage that follows one on tensor cores takes its sums straight from the registers."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, reduce
from itertools import product

from feinsum.codegen.builder import KernelBuilder
from feinsum.codegen.dtypes import cast
from feinsum.codegen.folding import Fold
from feinsum.codegen.fragments import ACCUMULATOR_SLOTS
from feinsum.codegen.indexing import Expression
from feinsum.expr import Indices
from feinsum.kernels.pieces.access import AccessPattern
from feinsum.kernels.pieces.factored import FactoredMmaPass
from feinsum.kernels.pieces.passes import Demands, Registers, Task, Views, words
from feinsum.plan import Product, Stage, Tensor, index_roles

_MOST_TERMS = 32
"""A following stage may have so many terms for each entry that the tensor cores share out."""


def can_follow(stage: Stage, follower: Stage, extents: Mapping[str, int]) -> bool:
    """Tell whether a stage is short, and leaves the one before it rows and columns to share out."""
    shared_out = set(stage.output) & set(follower.output)
    own = (i for i in (*follower.output, *follower.summed) if i not in shared_out)
    has_both_sides = all(shared_out.intersection(free) for free in index_roles(stage).free)
    return has_both_sides and math.prod(extents[index] for index in own) <= _MOST_TERMS


@dataclass(frozen=True)
class FollowedMmaPass(FactoredMmaPass):
    """A warp has all values of the indices that the follower sums, so each lane works alone."""

    follower: Stage = field(kw_only=True)
    position: int = field(kw_only=True)
    """The sums are this operand of the follower."""

    @cached_property
    def _added(self) -> Mapping[str, int]:
        """Give the indices that the follower adds to the result."""
        return {i: self.extents[i] for i in self.follower.output if i not in self.stage.output}

    @cached_property
    def _terms(self) -> list[dict[str, int]]:
        summed = self.follower.summed
        values = product(*(range(self.extents[index]) for index in summed))
        return [dict(zip(summed, one, strict=True)) for one in values]

    def store(self, builder: KernelBuilder, views: Views, registers: Registers, task: Task) -> None:
        """All is read before anything is stored, or the compiler would have to read it again."""
        follower, added = self.follower, list(self._added.values())
        shape = [*self.block, ACCUMULATOR_SLOTS, *added]
        results = {
            one: builder.private_array("result", shape, one.dtype) for one in follower.products
        }
        with (
            self._each_entry(builder, task, repeats=True) as (entry, point),
            builder.loops("i", added) as values,
        ):
            point |= dict(zip(self._added, values, strict=True))
            for one, array in results.items():
                value = self._follow(one, views, registers, entry, point)
                builder.assign(array[[*entry, *values]], value)
        with self._each_entry(builder, task) as (entry, point), builder.loops("i", added) as values:
            point |= dict(zip(self._added, values, strict=True))
            for one, array in results.items():
                at = [point[index] for index in follower.output]
                views(self.result_term, one.result).write(at, array[[*entry, *values]])

    def _follow(
        self,
        one: Product,
        views: Views,
        registers: Registers,
        entry: list[Expression],
        point: Mapping[str, Expression],
    ) -> Expression:
        """Give an entry of the follower's result."""
        follower, fold = self.follower, Fold(self.follower.semiring, one.result.dtype)

        def factor(position: int, tensor: Tensor, at: Mapping[str, Expression]) -> Expression:
            if position == self.position:
                total = self._total(registers, tensor, [*(at[i] for i in self._whole), *entry])
                return cast(total, tensor.dtype)
            view = views(follower.terms[position], tensor)
            return view.read([at[index] for index in follower.inputs[position]])

        terms = (
            fold.combine(factor(*operand, {**point, **term}) for operand in enumerate(one.operands))
            for term in self._terms
        )
        return reduce(fold.step, terms)

    def _pattern(self, indices: Indices, tensor: Tensor) -> AccessPattern:
        own = {*self._added, *self.follower.summed}.intersection(indices)
        return self._result_pattern(indices, tensor.dtype, math.prod(self.extents[i] for i in own))

    def _final_patterns(self) -> list[tuple[int, Tensor, AccessPattern]]:
        follower = self.follower
        uses = [(self.result_term, one.result, follower.output) for one in follower.products]
        uses += dict.fromkeys(
            (follower.terms[position], tensor, follower.inputs[position])
            for one in follower.products
            for position, tensor in enumerate(one.operands)
            if position != self.position
        )
        return [(term, tensor, self._pattern(indices, tensor)) for term, tensor, indices in uses]

    @cached_property
    def demands(self) -> Demands:
        demands, products = super().demands, self.follower.products
        dtype, parts = products[0].dtype, self._parts.components
        entries = len(products) * math.prod([*self.block, ACCUMULATOR_SLOTS])
        results = entries * math.prod(self._added.values())
        instructions = self.distribution.tasks * results * len(self._terms) * parts**2
        more_than_sums = max(0, results - entries * math.prod(self._whole.values()))
        return replace(
            demands,
            multiply_adds=demands.multiply_adds + instructions * words(dtype) / parts,
            instructions=demands.instructions + instructions,
            working_registers=demands.working_registers + math.ceil(more_than_sums * words(dtype)),
        )
