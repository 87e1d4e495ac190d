"""The axes of intermediates are ordered so that their producers and consumers are plain GEMMs.

What suits a GEMM suits generated kernels too, so this holds even where there is no library.
"""

import math
import random
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, permutations

from feinsum.device import Device
from feinsum.expr import Indices, Sizes
from feinsum.plan import Plan, Stage, concrete_extents, count_work
from feinsum.plan.steps import EinsumStep
from feinsum.spaces.cost.nominal import Nominal
from feinsum.spaces.library import gemm_seconds

_MOST_INTERMEDIATES = 8
_MOST_LAYOUTS = 24
_SWEEPS = 2


def arranged_steps(plan: Plan, sizes: Sizes, device: Device) -> list[EinsumStep]:
    """Give the plan's steps, with the intermediates of the longest ones laid out, one at a time."""
    layouts = _Layouts(plan, sizes, device)
    for _ in range(_SWEEPS):
        for number in layouts.worth_arranging():
            layouts.improve(number)
    return [layouts.step(number) for number in range(len(plan.stages))]


class _Layouts:
    """An intermediate goes by the number of the stage that makes it."""

    def __init__(self, plan: Plan, sizes: Sizes, device: Device) -> None:
        self._plan = plan
        self._sizes = sizes
        self._device = device
        self._lengths = concrete_extents(plan.expr, sizes)
        self._first = len(plan.expr.inputs)
        self._terms = [*plan.expr.inputs, *(stage.output for stage in plan.stages)]
        self._consumers = plan.consumers
        self._seconds: dict[Stage, float] = {}

    def step(self, number: int) -> EinsumStep:
        stage = self._plan.stages[number]
        inputs = tuple(self._terms[term] for term in stage.terms)
        arranged = replace(stage, inputs=inputs, output=self._terms[self._first + number])
        return EinsumStep(arranged, self._plan.expr.extents)

    def worth_arranging(self) -> list[int]:
        """The largest intermediates go first, and the smaller then adapt to them."""
        numbers = [
            number
            for number, consumer in enumerate(self._consumers)
            if not (self.step(number).is_tiny and self.step(consumer).is_tiny)
        ]
        numbers.sort(key=lambda number: -self._entries(self._plan.stages[number].output))
        return numbers[:_MOST_INTERMEDIATES]

    def improve(self, number: int) -> None:
        term, least = self._first + number, math.inf
        best, consumer = self._terms[term], self._consumers[number]
        # No layout spares the consumer its arithmetic and its traffic.
        unavoidable = min(self._guess_seconds(consumer), self._floor_seconds(consumer))
        for layout in dict.fromkeys([best, *self._candidates(number)]):
            self._terms[term] = layout
            if (seconds := self._guess_seconds(number)) + unavoidable < least:
                seconds += self._guess_seconds(consumer)
                if seconds < least:
                    best, least = layout, seconds
        self._terms[term] = best

    def _floor_seconds(self, number: int) -> float:
        nominal = Nominal.of(self._device)
        work = count_work(self.step(number).expr, self._sizes)
        return nominal.seconds(work) - nominal.launch_seconds

    def _guess_seconds(self, number: int) -> float:
        step = self.step(number)
        if step.stage not in self._seconds:
            self._seconds[step.stage] = gemm_seconds(step.expr, self._sizes, self._device) or 0.0
        return self._seconds[step.stage]

    def _candidates(self, number: int) -> Iterator[Indices]:
        """Indices with the same roles in the producer and in the consumer stay together."""
        producer, consumer = self._plan.stages[number], self._plan.stages[self._consumers[number]]
        neighbours = (*producer.inputs, *consumer.inputs, consumer.output)
        by_roles: dict[tuple[bool, ...], list[str]] = {}
        for index in producer.output:
            by_roles.setdefault(tuple(index in term for term in neighbours), []).append(index)
        blocks = list(map(self._ordered, by_roles.values()))
        if math.factorial(len(blocks)) <= _MOST_LAYOUTS:
            orders = list(permutations(blocks))
        else:
            generator = random.Random(0)
            orders = [tuple(generator.sample(blocks, len(blocks))) for _ in range(_MOST_LAYOUTS)]
        return (tuple(chain.from_iterable(order)) for order in orders)

    def _ordered(self, block: list[str]) -> list[str]:
        """Order indices as in the largest of the caller's arrays that has them all."""
        expr = self._plan.expr
        holders = [term for term in (expr.output, *expr.inputs) if set(block) <= set(term)]
        return sorted(block, key=max(holders, key=self._entries).index) if holders else block

    def _entries(self, indices: Indices) -> int:
        return math.prod(self._lengths[index] for index in indices)
