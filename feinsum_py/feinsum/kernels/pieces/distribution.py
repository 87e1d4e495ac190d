"""A box of tasks is shared out among the threads, or the warps, of a block."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property

from feinsum.codegen.builder import KernelBuilder, Unroll
from feinsum.codegen.indexing import Expression, ceil_div, digits, less, minimum

_TOLERATED_STEPS = 1.25


@dataclass(frozen=True)
class Distribution:
    """Neighbouring workers take neighbouring tasks, and all move on in steps."""

    counts: tuple[int, ...]
    workers: int
    pinned_axes: int = 0
    """Along this many of the last axes, a worker must stay where it is at every step."""

    @cached_property
    def tasks(self) -> int:
        return math.prod(self.counts)

    @cached_property
    def period(self) -> int:
        """Find the fewest workers that can keep the pinned axes pinned."""
        return math.prod(self.counts[len(self.counts) - self.pinned_axes :])

    @cached_property
    def steps(self) -> int:
        return self._steps_in_multiples_of(self._inner)

    def _steps_in_multiples_of(self, period: int) -> int:
        return int(ceil_div(self.tasks, self.workers // period * period))

    @cached_property
    def _split(self) -> int:
        """Find the first axis that stays put.

        More are pinned if that idles few workers: addresses then advance by constants, with no
        divisions to repeat or to keep in registers.
        """
        most_steps = _TOLERATED_STEPS * self._steps_in_multiples_of(self.period)
        return next(
            axis
            for axis in range(len(self.counts) + 1)
            if (period := math.prod(self.counts[axis:])) <= self.workers
            and self._steps_in_multiples_of(period) <= most_steps
        )

    @cached_property
    def divides_at_each_step(self) -> bool:
        return sum(count > 1 for count in self.counts[: self._split]) > 1

    @cached_property
    def _inner(self) -> int:
        return math.prod(self.counts[self._split :])

    @cached_property
    def active(self) -> int:
        """Count the workers that have work."""
        return min(self.workers // self._inner * self._inner, self.tasks)

    def coordinates(self, worker: Expression, step: Expression = 0) -> list[Expression]:
        """Give a worker's task. The pinned coordinates are in range for idle workers too."""
        return self._coordinates(
            worker // self._inner + step * (self.active // self._inner), worker
        )

    def _coordinates(self, outer: Expression, worker: Expression) -> list[Expression]:
        return digits(outer, self.counts[: self._split]) + digits(
            worker % self._inner, self.counts[self._split :]
        )

    def employs(self, worker: Expression) -> list[Expression]:
        """Give the conditions under which `worker` has work."""
        return [less(worker, self.active)] if self.active < self.workers else []

    @contextmanager
    def each_task(
        self, builder: KernelBuilder, worker: Expression, unroll: Unroll
    ) -> Iterator[list[Expression]]:
        """Run the body for each of `worker`'s tasks."""
        with self.each_step(builder, worker, unroll) as (_, task):
            yield task

    @contextmanager
    def each_step(
        self, builder: KernelBuilder, worker: Expression, unroll: Unroll, repeats: bool = False
    ) -> Iterator[tuple[Expression, list[Expression]]]:
        """With `repeats`, a worker with no last task does another's, and so needs no branch."""
        with builder.when(*self.employs(worker)), builder.loop("step", self.steps, unroll) as step:
            first = worker if self._inner == 1 else worker // self._inner
            outer = builder.let("task", first + step * (self.active // self._inner))
            left = [less(outer, self.tasks // self._inner)] if self.tasks % self.active else []
            if left and repeats:
                outer, left = builder.let("task", minimum(outer, self.tasks // self._inner - 1)), []
            with builder.when(*left):
                yield step, self._coordinates(outer, worker)
