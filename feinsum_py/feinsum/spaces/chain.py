"""The chain space runs an einsum of many operands as steps, each an einsum of its own.

Intermediates have the arithmetic's dtype, to which narrow or signed integers are converted first,
as are 16-bit floats on a CPU and in tiny steps.

- `order`: the terms of each step, such as `0*3,2*4*5,1*6`. In a step of three or more, a large
  intermediate is fused away into an element, reduction or warpgroup kernel.
- `library`, `tf32`: 1 if the steps may use it.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import product
from operator import itemgetter

from feinsum.canonical import CanonicalForm
from feinsum.device import Device
from feinsum.expr import Array, BatchedEinsum, Dtype, Extent, Indices, Sizes
from feinsum.kernels.transpose.kernel import transpose_code
from feinsum.kernels.transpose.schedule import Permutation
from feinsum.plan import (
    Plan,
    Stage,
    Tensor,
    Work,
    candidate_plans,
    concrete_extents,
    count_bytes,
    count_work,
    usual_plans,
)
from feinsum.plan.steps import EinsumStep
from feinsum.recipe import Allowances, Argument, Code, Params
from feinsum.spaces.base import (
    Assessment,
    Choices,
    EinsumSpace,
    PartResolver,
    default_point,
)
from feinsum.spaces.compose import ComposedSpace, Composition, Subproblem, resolver_among
from feinsum.spaces.cost.nominal import Nominal
from feinsum.spaces.cpu import CpuSpace
from feinsum.spaces.direct import DirectSpace
from feinsum.spaces.element import ElementSpace
from feinsum.spaces.half_steps import HalfStep, has_halves, largest_last
from feinsum.spaces.layouts import arranged_steps
from feinsum.spaces.reduction import ReductionSpace
from feinsum.spaces.transpose import default_tile

_PLANS_CONSIDERED = 16
_MOST_ORDERS = 3
_MOST_FUSIONS = 3
_MOST_HALF_PLANS, _MOST_HALF_STEPS = 6, 4
_WORTHWHILE = 0.9
"""Another plan becomes the default if it takes at most this share of the time."""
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
        is_slow = self._guess_seconds(self._unfused[0]) > _HOPELESS * self.floor_seconds
        return not (is_slow and self._has_fused_rival())

    def _has_fused_rival(self) -> bool:
        problem = self.expr, self.sizes, self.device
        if (element := ElementSpace(*problem)).applies():
            return element.estimated_seconds() < self.estimated_seconds() / _HOPELESS
        on_cpu = CpuSpace(*problem)  # it also takes einsums that are far from elements
        return on_cpu.applies() and on_cpu.beats(self.estimated_seconds() / _HOPELESS)

    def estimated_seconds(self) -> float:
        return self._plan_seconds(self._default)

    def _plan_seconds(self, plan: Plan) -> float:
        steps = self._steps_of(plan) if self._has_halves(plan) else self._plain_steps(plan)
        return sum(map(self._step_seconds, steps))

    def _step_seconds(self, step: EinsumStep) -> float:
        if (half := self._in_half(step)) and (space := half.space(self.allowed)):
            return space.estimated_seconds()
        return Nominal.of(self.device).usual_seconds(count_work(step.expr, self.sizes))

    def _in_half(self, step: EinsumStep) -> HalfStep | None:
        """Find a way to take a step without converting arrays of 16 bits, if it has some."""
        if step.stage not in self._halves and has_halves(step, self.device):
            self._halves[step.stage] = HalfStep(step, self.sizes, self.device, self.resolver)
        return half if (half := self._halves.get(step.stage)) and half.space(self.allowed) else None

    @cached_property
    def _halves(self) -> dict[Stage, HalfStep]:
        return {}

    def least_seconds(self) -> float:
        moved = min(map(self._moved_bytes, [*self._unfused, *self._half_plans]), default=0)
        return moved / Nominal.of(self.device).bytes_per_second

    def _moved_bytes(self, plan: Plan) -> int:
        """Every intermediate is written and read."""
        return count_bytes(self.expr, self.sizes) + 2 * sum(self._intermediate_bytes(plan))

    def _plain_steps(self, plan: Plan) -> list[EinsumStep]:
        return [EinsumStep(stage, self.expr.extents) for stage in plan.stages]

    def _guess_seconds(self, plan: Plan) -> float:
        works = (count_work(step.expr, self.sizes) for step in self._plain_steps(plan))
        return sum(map(Nominal.of(self.device).seconds, works))

    def _intermediate_bytes(self, plan: Plan) -> list[int]:
        lengths = concrete_extents(self.expr, self.sizes)
        return [
            math.prod(lengths[index] for index in stage.output)
            * sum(product.result.dtype.itemsize for product in stage.products)
            for stage in plan.stages[:-1]
        ]

    def _fits(self, plan: Plan) -> bool:
        nbytes = self._intermediate_bytes(plan)
        return bool(nbytes) and self.allowed.has_room_for(max(nbytes))

    def _best(self, plans: Sequence[Plan], most: int) -> list[Plan]:
        seconds = {plan: self._guess_seconds(plan) for plan in plans if self._fits(plan)}
        ranked = sorted(seconds, key=seconds.__getitem__)[:most]
        return [plan for plan in ranked if seconds[plan] <= _HOPELESS * seconds[ranked[0]]]

    @cached_property
    def _unfused(self) -> list[Plan]:
        """Rank plans by time, which counts the intermediates' traffic as well as the FLOPs."""
        return self._best(self._candidates, _MOST_ORDERS)

    @cached_property
    def _candidates(self) -> Sequence[Plan]:
        return candidate_plans(self.expr, self.sizes, _PLANS_CONSIDERED)

    def _fusions(self, plan: Plan) -> Iterator[Plan]:
        """Give `plan` without its largest intermediate that can go, then without the next too."""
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
        step = self._part(self._plain_steps(plan.fuse(number))[plan.consumers[number] - 1])
        problem = step.form.expr, step.sizes, self.device
        # Records name the fusions that are offered without slices, and others would oust those.
        if (element := ElementSpace(*problem)).applies() and element.fits(slices=1):
            return True
        return any(kind(*problem).applies() for kind in (ReductionSpace, CpuSpace))

    @cached_property
    def _default(self) -> Plan:
        """Only measuring tells plans apart, but tensor cores take only some 16-bit steps."""
        best = self._unfused[0]
        for plan, hope in self._half_plans.items():
            wanted = _WORTHWHILE * self._plan_seconds(best)
            if hope < wanted and self._plan_seconds(plan) < wanted and self._is_served(plan):
                best = plan
        return best

    @cached_property
    def _half_plans(self) -> Mapping[Plan, float]:
        """Give a short 16-bit chain's likeliest plans, and their seconds on the tensor cores."""
        usual = self._unfused[:1]
        if not usual or len(usual[0].stages) > _MOST_HALF_STEPS or not self._has_halves(*usual):
            return {}
        nominal = Nominal.of(self.device)
        hopes: dict[Plan, float] = {}
        for plan in (*self._candidates, largest_last(self.expr, self.sizes)):
            flops, fusions = plan.flops(self.sizes), map(plan.fuse, range(len(plan.consumers)))
            for one in filter(self._fits, (plan, *fusions)):
                seconds = nominal.usual_seconds(Work(flops, self._moved_bytes(one), "float16"))
                hopes[one] = min(seconds, hopes.get(one, math.inf))
        return dict(sorted(hopes.items(), key=itemgetter(1))[:_MOST_HALF_PLANS])

    def _has_halves(self, plan: Plan) -> bool:
        return any(has_halves(step, self.device) for step in self._plain_steps(plan))

    def _is_served(self, plan: Plan) -> bool:
        """Tell whether the estimate has a kernel in mind for each fused step."""
        return all(
            len(step.stage.terms) < 3 or self._in_half(step) for step in self._steps_of(plan)
        )

    @cached_property
    def _plans(self) -> Mapping[str, Plan]:
        return {self._default.label: self._default, **self._with_fusions(self._unfused)}

    @cached_property
    def _usual_plans(self) -> Mapping[str, Plan]:
        """Records may name these plans even where a searched order leaves them not worth tuning."""
        plans = usual_plans(self.expr, self.sizes, _PLANS_CONSIDERED)
        halves = {plan.label: plan for plan in self._half_plans}
        return {**halves, **self._with_fusions(self._best(plans, _MOST_ORDERS))}

    def _with_fusions(self, unfused: list[Plan]) -> Mapping[str, Plan]:
        fused = [fusion for plan in unfused for fusion in self._fusions(plan)]
        return {plan.label: plan for plan in unfused + self._best(fused, _MOST_FUSIONS)}

    def _plan(self, order: str) -> Plan:
        return self._plans.get(order) or self._usual_plans[order]

    @cached_property
    def _arranged(self) -> dict[str, list[EinsumStep]]:
        return {}

    def steps(self, order: str) -> list[EinsumStep]:
        return self._steps_of(self._plan(order))

    def _steps_of(self, plan: Plan) -> list[EinsumStep]:
        if plan.label not in self._arranged:
            self._arranged[plan.label] = arranged_steps(plan, self.sizes, self.device)
        return self._arranged[plan.label]

    def _part(self, step: EinsumStep) -> Subproblem:
        return Subproblem.of(step.expr, self.sizes, is_tunable=not step.is_tiny)

    def decompositions(self) -> list[list[Subproblem]]:
        return [list(map(self._tuned_part, self.steps(order))) for order in self._plans]

    def _tuned_part(self, step: EinsumStep) -> Subproblem:
        return half.part(self.allowed) if (half := self._in_half(step)) else self._part(step)

    def parameters(self) -> Choices:
        return {"order": tuple(self._plans), **self._allowance_choices()}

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
        allowed = self._allowed_by(point)
        code = self._compose(steps, allowed)
        if allowed.has_room_for(code.recipe.scratch_bytes(self.sizes)):
            return code
        return self._compose(steps, replace(allowed, scratch_bytes=0))

    def _compose(self, steps: Sequence[EinsumStep], allowed: Allowances) -> Code:
        whole = _StepComposition(self.expr, self.sizes, self.device)
        codes: dict[object, Code] = {}
        parts = list(map(self._part, steps))
        every = [Nominal.of(self.device).seconds(part.work) for part in parts]
        for step, part, seconds in zip(steps, parts, every, strict=True):
            if half := self._in_half(step):
                whole.add_step(half.step, half.part(self.allowed).form, half.generate(allowed))
                continue
            if part.identity not in codes:
                resolver = resolver_among(self.resolver, seconds, every)
                codes[part.identity] = self._code_of(part, allowed, resolver)
            whole.add_step(step, part.form, codes[part.identity])
        return whole.finish()

    def _code_of(self, part: Subproblem, allowed: Allowances, resolver: PartResolver) -> Code:
        if part.is_tunable:
            return resolver.resolve(part.form.expr, part.sizes, allowed, whole=True).code
        space, params = default_point(
            [DirectSpace(part.form.expr, part.sizes, self.device, allowed)]
        )
        return space.generate(params)


class _StepComposition(Composition):
    """It converts the arrays of a step that computes in a wider dtype than they have."""

    def __init__(self, expr: BatchedEinsum, sizes: Sizes, device: Device) -> None:
        super().__init__(expr)
        self._sizes = sizes
        self._device = device
        self._widened: dict[Array, Argument] = {}

    def add_step(self, step: EinsumStep, form: CanonicalForm, code: Code) -> None:
        places = {one.name: self._operand(one, *source) for one, source in step.operands.items()}
        indices, results = step.stage.output, [product.result for product in step.stage.products]
        if step.keeps_halves:
            self.add_canonical(code, form, places, [self.array(one, indices) for one in results])
            return
        pairs = list(zip(results, step.expr.results, strict=True))
        written = [
            self.array(result, indices)
            if wide.dtype == result.dtype
            else self.scratch(indices, wide.dtype)
            for result, wide in pairs
        ]
        self.add_canonical(code, form, places, written)
        for (result, wide), place in zip(pairs, written, strict=True):
            if wide.dtype != result.dtype:
                self._convert(
                    wide.shape, place, wide.dtype, self.array(result, indices), result.dtype
                )

    def _operand(self, array: Array, tensor: Tensor, indices: Indices) -> Argument:
        stored = self.array(tensor, indices)
        if array.dtype == tensor.dtype:
            return stored
        if array not in self._widened:
            wide = self._widened[array] = self.scratch(indices, array.dtype)
            self._convert(array.shape, stored, tensor.dtype, wide, array.dtype)
        return self._widened[array]

    def _convert(
        self, shape: Sequence[Extent], source: Argument, had: Dtype, target: Argument, gets: Dtype
    ) -> None:
        axes = {str(axis): extent for axis, extent in enumerate(shape)}
        copy = Permutation.of(tuple(axes), tuple(axes), axes, had, gets)
        names, tile = self._expr.size_parameters, default_tile(self._device)
        self.add(transpose_code(copy, self._sizes, names, self._device, tile), [source], [target])
