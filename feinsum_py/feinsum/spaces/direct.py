"""The direct space has a kernel for each stage, and a thread for each entry of its result.

It is right for any einsum, and quick only when there is little to sum.
"""

import math
from collections.abc import Mapping
from functools import cached_property, lru_cache

from feinsum.codegen.emit import assemble
from feinsum.device import Device
from feinsum.expr import Array, BatchedEinsum, Dtype, Extent
from feinsum.kernels.nest import NestSchedule, generate_nest
from feinsum.plan import (
    Plan,
    Product,
    Stage,
    candidate_plans,
    concrete_extents,
    single_stage_plan,
    usual_plans,
)
from feinsum.recipe import Code, Params
from feinsum.spaces.base import Assessment, Choices, EinsumSpace
from feinsum.spaces.compose import Composition

_MOST_OPERANDS_IN_ONE_STAGE = 12
_NOMINAL_FLOPS_PER_SECOND = 1e12
_FLOPS_PER_SCRATCH_ENTRY = 40
_WORST_FLOPS_PER_SECOND_OF_A_UNIT = 5e8
_SECONDS_PER_TERM = {"gpu": 1e-7, "cpu": 1e-9}
"""Each term of one thread's sum takes this long."""
_TOLERABLE_SECONDS = 0.02


class DirectSpace(EinsumSpace):
    name = "direct"
    version = 1
    is_small = True

    def applies(self) -> bool:
        return True

    def may_be_hopeless(self) -> bool:
        """Tell whether one run could take much of a search, as it neither reuses nor splits."""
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
        """This space is the last resort."""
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
        point, whole, sizes = (
            self.complete(params),
            Composition(self.expr),
            self.expr.size_parameters,
        )
        schedule = NestSchedule(int(point["threads"]), int(point["unroll"]))
        for stage in self._plans[str(point["order"])].stages:
            for product in stage.products:
                expr = _nameless(stage, product, self.expr.extents)
                code = _generate(expr, product.result.dtype, schedule, sizes, self.device)
                operands = list(map(whole.array, product.operands, stage.inputs))
                whole.add(code, operands, [whole.array(product.result, stage.output)])
        return whole.finish()


def _nameless(stage: Stage, product: Product, extents: Mapping[str, Extent]) -> BatchedEinsum:
    """Make a product an einsum in which names are numbers, so that like ones share a kernel."""
    numbers = {index: str(number) for number, index in enumerate(stage.output + stage.summed)}
    *inputs, output = (tuple(map(numbers.__getitem__, t)) for t in (*stage.inputs, stage.output))
    row = tuple(
        Array(str(position), tuple(extents[index] for index in term), tensor.dtype)
        for position, (term, tensor) in enumerate(zip(stage.inputs, product.operands, strict=True))
    )
    return BatchedEinsum(tuple(inputs), output, (row,), stage.semiring)


@lru_cache(maxsize=256)
def _generate(
    expr: BatchedEinsum,
    dtype: Dtype,
    schedule: NestSchedule,
    sizes: tuple[str, ...],
    device: Device,
) -> Code:
    return assemble([generate_nest(expr, schedule, device, sizes, [dtype])])
