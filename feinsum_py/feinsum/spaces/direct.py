"""The direct space: a kernel for each stage, a thread for each entry of its result.

It is right for any einsum, and quick only when there is little to sum.
"""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from feinsum.codegen.emit import assemble, emit
from feinsum.codegen.folding import Fold
from feinsum.codegen.indexing import Expression
from feinsum.codegen.ports import Port
from feinsum.device import Device
from feinsum.expr import Dtype, Extent, Semiring
from feinsum.kernels.nest import each_entry, fold_over, nest_builder
from feinsum.plan import (
    Plan,
    Product,
    Stage,
    candidate_plans,
    concrete_extents,
    single_stage_plan,
    usual_plans,
)
from feinsum.recipe import Argument, Code, Params
from feinsum.spaces.base import Assessment, Choices, EinsumSpace
from feinsum.spaces.compose import Composition

_MOST_OPERANDS_IN_ONE_STAGE = 12
_NOMINAL_FLOPS_PER_SECOND = 1e12
_FLOPS_PER_SCRATCH_ENTRY = 40
_WORST_FLOPS_PER_SECOND_OF_A_UNIT = 5e8
_SECONDS_PER_TERM = {"gpu": 1e-7, "cpu": 1e-9}
"""Of one thread's sum."""
_TOLERABLE_SECONDS = 0.02


class DirectSpace(EinsumSpace):
    name = "direct"
    version = 1
    is_small = True

    def applies(self) -> bool:
        return True

    def may_be_hopeless(self) -> bool:
        """Whether one run could take a large part of a search: it neither reuses nor splits."""
        extents = concrete_extents(self.expr, self.sizes)
        throughput = _WORST_FLOPS_PER_SECOND_OF_A_UNIT * self.device.limits.units
        seconds = sum(
            max(
                stage.flops(extents) / throughput,
                math.prod(extents[index] for index in stage.summed)
                * _SECONDS_PER_TERM[self.device.kind],
            )
            for stage in next(iter(self._plans.values())).stages
        )
        return seconds > _TOLERABLE_SECONDS

    @property
    def has_one_stage(self) -> bool:
        return len(next(iter(self._plans.values())).stages) == 1

    def estimated_seconds(self) -> float:
        """It is the last resort."""
        return math.inf

    @cached_property
    def _plans(self) -> Mapping[str, Plan]:
        plans = candidate_plans(self.expr, self.sizes)
        if len(self.expr.inputs) <= _MOST_OPERANDS_IN_ONE_STAGE:
            whole, usual = single_stage_plan(self.expr), usual_plans(self.expr, self.sizes)[0]
            is_capped = self.allowed.scratch_bytes is not None  # and this plan needs no scratch
            if is_capped or self._guess_seconds(whole) <= 4 * self._guess_seconds(usual):
                plans.append(whole)
        return {plan.label: plan for plan in sorted(plans, key=self._guess_seconds)}

    def _guess_seconds(self, plan: Plan) -> float:
        extents = concrete_extents(self.expr, self.sizes)
        scratch = sum(
            len(stage.products) * math.prod(extents[index] for index in stage.output)
            for stage in plan.stages[:-1]
        )
        flops = 1 + plan.flops(self.sizes) + _FLOPS_PER_SCRATCH_ENTRY * scratch
        return flops / _NOMINAL_FLOPS_PER_SECOND

    def parameters(self) -> Choices:
        most = self.device.limits.threads_per_block
        return {
            "order": tuple(self._plans),
            "threads": tuple(sorted({min(n, most) for n in (64, 128, 256, 512)})),
            "unroll": (1, 4, 16),
        }

    def assess(self, params: Params) -> Assessment:
        point = self.complete(params)
        return Assessment(point, self._guess_seconds(self._plans[str(point["order"])]))

    def starting_points(self, seed: int = 0) -> list[Params]:
        threads = min(256, self.device.limits.threads_per_block)
        return [{"order": order, "threads": threads, "unroll": 4} for order in self._plans]

    def generate(self, params: Params) -> Code:
        point, extents = self.complete(params), self.expr.extents
        whole = Composition(self.expr)
        for stage in self._plans[str(point["order"])].stages:
            for product in stage.products:
                nest = _LoopNest.of(stage, product, extents, self.expr.size_parameters)
                code = _generate(nest, self.device, int(point["threads"]), int(point["unroll"]))
                operands = list(map(whole.array, product.operands, stage.inputs))
                whole.add(code, operands, [whole.array(product.result, stage.output)])
        return whole.finish()


@dataclass(frozen=True)
class _LoopNest:
    """A product without its names, so that like products share one kernel.

    Loops are numbered with those of the result first.
    """

    extents: tuple[Extent, ...]
    result_rank: int
    operands: tuple[tuple[tuple[int, ...], Dtype], ...]
    result_dtype: Dtype
    size_parameters: tuple[str, ...]
    semiring: Semiring

    @classmethod
    def of(
        cls, stage: Stage, product: Product, extents: Mapping[str, Extent], sizes: tuple[str, ...]
    ) -> "_LoopNest":
        indices = stage.output + stage.summed
        operands = tuple(
            (tuple(map(indices.index, term)), tensor.dtype)
            for term, tensor in zip(stage.inputs, product.operands, strict=True)
        )
        shape = tuple(extents[index] for index in indices)
        return cls(shape, len(stage.output), operands, product.result.dtype, sizes, stage.semiring)


@lru_cache(maxsize=256)
def _generate(nest: _LoopNest, device: Device, threads: int, unroll: int) -> Code:
    shape, summed = nest.extents[: nest.result_rank], nest.extents[nest.result_rank :]
    builder = nest_builder(shape, device, threads, nest.size_parameters)

    def open_port(argument: Argument, loops: tuple[int, ...], dtype: Dtype) -> Port:
        array = builder.global_array(argument, [nest.extents[loop] for loop in loops], dtype)
        return Port(builder, [array], len(loops), dtype)

    def operands(depth: list[Expression]) -> Iterator[Expression]:
        for k, (loops, dtype) in enumerate(nest.operands):
            yield open_port(Argument("input", k), loops, dtype).read(
                [(kept + depth)[n] for n in loops]
            )

    result = open_port(Argument("output", 0), tuple(range(len(shape))), nest.result_dtype)
    with each_entry(builder) as coordinates:
        kept = [builder.let("kept", coordinate, np.int64) for coordinate in coordinates]
        fold = Fold(nest.semiring, nest.result_dtype)
        result.write(kept, fold_over(builder, fold, summed, unroll, operands))
    return assemble([emit(builder, index_dtype=np.int64)])
