"""On a GPU, a chain's steps read 16-bit operands as they are, and write float32 intermediates."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from feinsum.codegen.builder import KernelBuilder
from feinsum.codegen.dtypes import cast
from feinsum.codegen.wiring import PLAIN, Endpoint, Epilogue, Wiring, wired
from feinsum.device import Device
from feinsum.errors import IllegalScheduleError
from feinsum.expr import BatchedEinsum, Dtype, Extent, Sizes
from feinsum.expr.dtypes import is_half
from feinsum.plan import Plan, count_entries
from feinsum.plan.steps import EinsumStep
from feinsum.recipe import Allowances, Argument, Code
from feinsum.spaces.base import PartResolver, Space, fastest_first
from feinsum.spaces.compose import Subproblem
from feinsum.spaces.fused import generate_wired
from feinsum.spaces.rearranged import RearrangedStep
from feinsum.spaces.warpgroup import WarpgroupStep


class _RoundingWiring(Wiring):
    """It rounds results to the dtype in which they are stored."""

    def __init__(self, stored: Dtype) -> None:
        self._stored = stored

    def open(
        self, builder: KernelBuilder, argument: Argument, shape: Sequence[Extent], dtype: Dtype
    ) -> Endpoint:
        if argument.kind != "output":
            return super().open(builder, argument, shape, dtype)
        array = builder.global_array(argument, shape, self._stored)
        return Epilogue(lambda at, value: builder.assign(array[at], cast(value, self._stored)))


def has_halves(step: EinsumStep, device: Device) -> bool:
    """Tell whether all rows of a step on a GPU mix 16 bits with float32, unless it is tiny."""
    kinds = {tuple(t.dtype for t in (*one.operands, one.result)) for one in step.stage.products}
    if device.limits.lanes == 1 or len(kinds) > 1 or step.is_tiny:
        return False
    dtypes = set(kinds.pop())
    return len(dtypes) == 2 and [one.name for one in dtypes if not is_half(one)] == ["float32"]


def largest_last(expr: BatchedEinsum, sizes: Sizes) -> Plan:
    """Join the other operands first, so that the largest meets one product and is read once."""
    entries = [count_entries(operand, sizes) for operand in expr.rows[0]]
    largest, count = entries.index(max(entries)), len(entries)
    first, *others = sorted(range(count), key=lambda n: n == largest)
    joined = [first, *range(count, 2 * count)]
    return Plan(expr, tuple(tuple(sorted(pair)) for pair in zip(others, joined, strict=False)))


class HalfStep:
    """Its results need not have their einsum's dtype, so only some spaces can serve it."""

    def __init__(
        self, step: EinsumStep, sizes: Sizes, device: Device, resolver: PartResolver
    ) -> None:
        self.step = replace(step, keeps_halves=True)
        self._part, self._resolver = Subproblem.of(self.step.expr, sizes), resolver
        self._device, self._dtype = device, step.stage.products[0].result.dtype
        self._fastest: dict[Allowances, Space | None] = {}
        plain = self._part.form.expr
        assert isinstance(plain, BatchedEinsum)
        self._wiring = _RoundingWiring(self._dtype) if is_half(self._dtype) else PLAIN
        self._wired = wired(plain, self._wiring, is_wide=True)

    def space(self, allowed: Allowances) -> Space | None:
        """Find the fastest of those spaces, if any applies."""
        if allowed not in self._fastest:
            plain, sizes = self._part.form.expr, self._part.sizes
            others = self._resolver.open_spaces(self._wired, sizes, allowed)
            spaces = [
                WarpgroupStep(plain, sizes, self._device, allowed, self._dtype),
                RearrangedStep(plain, sizes, self._device, allowed, self._dtype),
                *(one for one in others if one.is_fusible),
            ]
            self._fastest[allowed] = next(fastest_first(spaces), None)
        return self._fastest[allowed]

    def part(self, allowed: Allowances) -> Subproblem:
        """Only fusible spaces can follow the records of the step's own einsum."""
        space = self.space(allowed)
        return replace(self._part, is_tunable=space is None or space.is_fusible)

    def generate(self, allowed: Allowances) -> Code:
        problem = self._part.form.expr, self._part.sizes, allowed
        points = self._resolver.tuned_points(*problem) if self.part(allowed).is_tunable else ()
        for point in (point for point in points if point.expr == self._part.form.expr):
            with suppress(IllegalScheduleError):  # float32 results may not fit its schedule
                tuned, params = self._resolver.open_point(point, *problem)
                if tuned.is_fusible:
                    return generate_wired(tuned, params, self._wiring, is_wide=True)
        space = self.space(allowed)
        assert space is not None
        return space.generate(space.starting_points()[0])
