"""The chain space, as the tuner sees it."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import product, takewhile

from feinsum.expr import BatchedEinsum
from feinsum.plan import Plan, candidate_plans, concrete_extents, count_work, usual_plans
from feinsum.recipe import Allowances, Code, Params, ParamValue
from feinsum.spaces.chain.assembly import Assembly
from feinsum.spaces.chain.layouts import arranged_steps
from feinsum.spaces.chain.steps import Step
from feinsum.spaces.composed import ComposedSpace, Subproblem
from feinsum.spaces.cpu import CpuSpace
from feinsum.spaces.direct import DirectSpace
from feinsum.spaces.element import ElementSpace
from feinsum.spaces.nominal import Nominal
from feinsum.spaces.reduction import ReductionSpace
from feinsum.spaces.single import first_allowed_point, single_step_spaces
from feinsum.spaces.space import Assessment, EinsumSpace, Space

_PLANS_CONSIDERED = 16
_MOST_ORDERS = 3
_MOST_FUSIONS = 3
_HOPELESS = 1.5
"""A chain that must take this many times as long as another way is not worth measuring."""
_LARGE_SHARE = 0.05
"""An intermediate is large if writing and reading it takes this share of the chain's time."""


class ChainSpace(ComposedSpace, EinsumSpace):
    name = "chain"
    version = 1
    expr: BatchedEinsum

    def applies(self) -> bool:
        if 0 in self.expr.extents.values() or not self._unfused:
            return False
        if all(step.is_tiny for step in self._plain_steps(self._unfused[0])):
            return False  # the direct space is just that chain
        is_slow = self._guess_seconds(self._unfused[0]) > _HOPELESS * self._floor
        return not (is_slow and self._has_fused_rival())

    def _has_fused_rival(self) -> bool:
        problem = self.expr, self.sizes, self.device
        if ElementSpace(*problem).applies():
            return True
        on_cpu = CpuSpace(*problem)  # it also takes einsums that are far from elements
        return on_cpu.applies() and on_cpu.promise() > _HOPELESS * self.promise()

    def promise(self) -> float:
        return super().promise() * self._floor / self._guess_seconds(self._unfused[0])

    @cached_property
    def _floor(self) -> float:
        return Nominal.of(self.device).seconds(count_work(self.expr, self.sizes))

    def _plain_steps(self, plan: Plan) -> list[Step]:
        return [Step(stage, self.expr.extents, self.sizes) for stage in plan.stages]

    def guess_step_seconds(self, step: Step) -> float:
        return Nominal.of(self.device).seconds(step.work)

    def _guess_seconds(self, plan: Plan) -> float:
        return sum(map(self.guess_step_seconds, self._plain_steps(plan)))

    def _intermediate_bytes(self, plan: Plan) -> list[int]:
        lengths = concrete_extents(self.expr, self.sizes)
        return [
            math.prod(lengths[index] for index in stage.output)
            * sum(product.result.dtype.itemsize for product in stage.products)
            for stage in plan.stages[:-1]
        ]

    def _best(self, plans: Sequence[Plan], most: int) -> list[Plan]:
        seconds = {
            plan: self._guess_seconds(plan)
            for plan in plans
            if len(plan.order) > 1
            and self.allowed.has_room_for(max(self._intermediate_bytes(plan)))
        }
        ranked = sorted(seconds, key=seconds.__getitem__)[:most]
        return [plan for plan in ranked if seconds[plan] <= _HOPELESS * seconds[ranked[0]]]

    @cached_property
    def _unfused(self) -> list[Plan]:
        """By time, which counts the intermediates' traffic as well as the FLOPs."""
        return self._best(candidate_plans(self.expr, self.sizes, _PLANS_CONSIDERED), _MOST_ORDERS)

    def _fusions(self, plan: Plan) -> Iterator[Plan]:
        """`plan` without its largest intermediate that can go, then without the next, and so on."""
        bandwidth = Nominal.of(self.device).bytes_per_second
        large = _LARGE_SHARE * self._guess_seconds(plan) * bandwidth / 2
        for _ in range(_MOST_FUSIONS):
            nbytes = self._intermediate_bytes(plan)
            largest = sorted(range(len(nbytes)), key=lambda number: -nbytes[number])
            fusible = (n for n in largest if nbytes[n] >= large and self._can_fuse(plan, n))
            if (number := next(fusible, None)) is None:
                return
            plan = plan.fuse(number)
            yield plan

    def _can_fuse(self, plan: Plan, number: int) -> bool:
        step = self._plain_steps(plan.fuse(number))[plan.consumers[number] - 1]
        kinds = ElementSpace, ReductionSpace, CpuSpace
        return any(kind(step.form.expr, step.sizes, self.device).applies() for kind in kinds)

    @cached_property
    def _plans(self) -> Mapping[str, Plan]:
        """The default is not fused: only measuring tells whether that pays."""
        return self._with_fusions(self._unfused)

    @cached_property
    def _usual_plans(self) -> Mapping[str, Plan]:
        """Records may name these, even where a searched order leaves them not worth tuning."""
        plans = usual_plans(self.expr, self.sizes, _PLANS_CONSIDERED)
        return self._with_fusions(self._best(plans, _MOST_ORDERS))

    def _with_fusions(self, unfused: list[Plan]) -> Mapping[str, Plan]:
        fused = [fusion for plan in unfused for fusion in self._fusions(plan)]
        return {plan.label: plan for plan in unfused + self._best(fused, _MOST_FUSIONS)}

    def _plan(self, order: str) -> Plan:
        return self._plans.get(order) or self._usual_plans[order]

    @cached_property
    def _arranged(self) -> dict[str, list[Step]]:
        return {}

    def steps(self, order: str) -> list[Step]:
        if order not in self._arranged:
            self._arranged[order] = arranged_steps(self._plan(order), self.sizes, self.device)
        return self._arranged[order]

    def decompositions(self) -> list[list[Subproblem]]:
        return [
            [Subproblem(step.form, step.sizes, not step.is_tiny) for step in self.steps(order)]
            for order in self._plans
        ]

    def spaces_of(self, subproblem: Subproblem) -> list[Space]:
        return single_step_spaces(subproblem.form.expr, subproblem.sizes, self.device, self.allowed)

    def parameters(self) -> Mapping[str, tuple[ParamValue, ...]]:
        return {
            "order": tuple(self._plans),
            "library": (0, 1) if self.allowed.library else (0,),
            "tf32": (0, 1) if self.allowed.tf32 else (0,),
        }

    def complete(self, params: Params) -> Params:
        order = params.get("order")
        if order is None or order in self._plans or order not in self._usual_plans:
            return super().complete(params)
        return {**super().complete({**params, "order": next(iter(self._plans))}), "order": order}

    def assess(self, params: Params) -> Assessment:
        point = self.complete(params)
        return Assessment(point, self._guess_seconds(self._plan(str(point["order"]))))

    def starting_points(self, seed: int = 0) -> list[Params]:
        choices = self.parameters()
        points = product(choices["tf32"][::-1], choices["order"], choices["library"][::-1])
        return [{"order": order, "library": blas, "tf32": tf32} for tf32, order, blas in points]

    def generate(self, params: Params) -> Code:
        point = self.complete(params)
        steps = self.steps(str(point["order"]))
        allowed = replace(self.allowed, library=bool(point["library"]), tf32=bool(point["tf32"]))
        code = self._compose(steps, allowed)
        if allowed.has_room_for(code.recipe.scratch_bytes(self.sizes)):
            return code
        return self._compose(steps, replace(allowed, scratch_bytes=0))

    def _compose(self, steps: Sequence[Step], allowed: Allowances) -> Code:
        assembly = Assembly(self.expr, self.sizes, self.device)
        codes: dict[object, Code] = {}
        for step in steps:
            if step.identity not in codes:
                codes[step.identity] = self._code_of(step, allowed)
            assembly.add(step, codes[step.identity])
        return assembly.finish()

    def _code_of(self, step: Step, allowed: Allowances) -> Code:
        """The best stored code that is allowed, else the default."""
        problem = step.form.expr, step.sizes, self.device, allowed
        if step.is_tiny:
            spaces: Sequence[Space] = [DirectSpace(*problem)]
        else:
            stored = self.stored(step.form.expr, step.sizes) if self.stored else ()
            for code in takewhile(lambda code: code.expr == step.form.expr, stored):
                if not allowed.objection(code.recipe, step.sizes):
                    return code
            spaces = single_step_spaces(*problem)
        space, params = first_allowed_point(spaces)
        return space.generate(params)
