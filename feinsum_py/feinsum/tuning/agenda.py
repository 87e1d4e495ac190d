"""Which einsum of a list is searched next, and for how long."""

import math
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Self, TypeAlias

from feinsum.canonical import canonical_form
from feinsum.expr import Sizes
from feinsum.expr.data import IndexArrays
from feinsum.expr.program import Computation
from feinsum.expr.spec import Spec
from feinsum.plan import count_work
from feinsum.recipe import Allowances
from feinsum.spaces.cost.nominal import Nominal
from feinsum.spaces.user import UserSpaceKind
from feinsum.store import DatabaseLike, Layers, Record
from feinsum.tuning.budget import Budget, OutOfTimeError
from feinsum.tuning.memory import memory_fraction
from feinsum.tuning.result import Result
from feinsum.tuning.workers.pool import WorkerPool

Ended: TypeAlias = tuple["TuningTask", Result | Exception]

_UNTUNED_EFFICIENCY = 0.5
_BEST_EFFICIENCY = 0.95
_SHORTEST_TURN, _LONGEST_TURN = 6.0, 25.0
_TURNS_IN_A_ROW = 10
_FRUITFUL_GAIN, _FRUITLESS_TRIALS = 0.98, 12
"""Every so many trials in turns that gain less than this halve what is hoped of an einsum."""
_LEAST_SECONDS = 2.0
"""No search starts with less than this."""
_CLOSING_SECONDS, _CLOSING_SHARE = {"gpu": 2.5, "cpu": 5.0}, 0.25
"""Searches end this early, to hold their finals and to put their chains together."""
_PATIENCE = 4
"""A turn is cut short once its best leaves another einsum this many times as much to gain."""


@dataclass(frozen=True, eq=False)
class TuningTask:
    pool: WorkerPool
    expr: Computation
    sizes: Sizes
    label: str
    users: Sequence[UserSpaceKind] = ()
    indices: IndexArrays | None = None
    weight: float = 1.0
    """The user's program runs it this many times."""

    @classmethod
    def of(
        cls,
        pool: WorkerPool,
        equals: Sequence[Spec],
        sizes: Sizes,
        users: Sequence[UserSpaceKind] = (),
    ) -> Self:
        """Make one task for specs that are all the same einsum as the first, at its `sizes`."""
        first = equals[0]
        seconds = Nominal.of(pool.device).seconds(count_work(first.expr, sizes))
        weight = sum(_runs(spec, seconds) for spec in equals)
        return cls(pool, first.expr, sizes, first.name, users, first.data, weight)

    @property
    def memory_fraction(self) -> float:
        return memory_fraction(self.expr, self.sizes, self.pool.device)


class Agenda:
    """Each task gets one search, in order, so that a large problem is not passed over for ever."""

    end = math.inf
    """At this `time.monotonic()`, all searches are called off."""

    def __init__(self, tasks: Sequence[TuningTask], budget: Budget) -> None:
        self.waiting = list(tasks)
        self._budget = budget

    def next_on(self, pool: WorkerPool) -> TuningTask | None:
        return next((task for task in self.waiting if task.pool is pool), None)

    def begin(self, task: TuningTask) -> Budget:
        self.waiting.remove(task)
        return self._budget

    def conclude(self, task: TuningTask, outcome: Result | Exception) -> Iterator[Ended]:
        """Take in how a search ended, and give the task if that was its last."""
        yield task, outcome

    def leftovers(self) -> Iterator[Ended]:
        """Give the tasks that were still open when the time ran out."""
        yield from ()


@dataclass
class _Standing:
    floor_seconds: float
    best_seconds: float
    result: Result | None = None
    """This joins all of its turns so far."""
    fruitless_trials: int = 0
    may_give_way: bool = False
    """Its latest turn was to end further from the floor than the user asked."""

    def note(self, best: Record, launch_seconds: float) -> None:
        self.best_seconds = best.seconds
        if best.roofline_fraction:
            self.floor_seconds = best.roofline_fraction * best.seconds + launch_seconds


class SharedAgenda(Agenda):
    """The tasks share one span of time, in turns that go to whichever has most to gain.

    That is its weight times its distance from the floor, and falls with the time that it has had.
    `budget` holds for all the turns of a task together.
    """

    def __init__(
        self,
        tasks: Sequence[TuningTask],
        budget: Budget,
        end: float,
        database: DatabaseLike,
        allowed: Allowances,
    ) -> None:
        super().__init__(tasks, budget)
        span = max(end - time.monotonic(), 0)
        closing = max((_CLOSING_SECONDS[task.pool.device.kind] for task in tasks), default=0)
        self._end, self._deadline = end, end - min(closing, _CLOSING_SHARE * span)
        self._turn_seconds = min(max(span / _TURNS_IN_A_ROW, _SHORTEST_TURN), _LONGEST_TURN)
        with Layers.open(database) as layers:
            self._open = {task: _standing(task, layers, allowed) for task in tasks}
        self._first: TuningTask | None = None

    def next_on(self, pool: WorkerPool) -> TuningTask | None:
        if self._first and time.monotonic() > self._deadline - _LEAST_SECONDS:
            return None
        return max((one for one in self.waiting if one.pool is pool), key=self._gain, default=None)

    def begin(self, task: TuningTask) -> Budget:
        """The first search is seen through however short the time, so that something is tuned."""
        self.waiting.remove(task)
        trials, seconds = self._left_for(task)
        near_floor, standing = self._budget.near_floor, self._open[task]
        if rival := self.next_on(task.pool):
            # Each turn starts by timing the best again, so a clear leader gets fewer and longer.
            leads = self._gain(task) > _PATIENCE * self._gain(rival)
            seconds = min(seconds, self._turn_seconds * (2 if leads else 1))
            if near_floor and self._gain(task):
                slack = self._gain(rival) / (_PATIENCE * task.weight * self._discount(task))
                near_floor /= 1 + slack / standing.floor_seconds
        standing.may_give_way = near_floor != self._budget.near_floor
        seconds = min(seconds, max(self._deadline - time.monotonic(), _LEAST_SECONDS))
        deadline = self._deadline if self._first else math.inf
        self._first = self._first or task
        return Budget(int(trials) if trials < math.inf else None, seconds, near_floor, deadline)

    def conclude(self, task: TuningTask, outcome: Result | Exception) -> Iterator[Ended]:
        standing = self._open[task]
        if task is self._first:
            self.end = self._end
        if isinstance(outcome, Result):
            before = standing.best_seconds if standing.result else outcome.default_seconds
            if before and outcome.best.seconds > _FRUITFUL_GAIN * before:
                standing.fruitless_trials += len(outcome.trials)
            standing.result = self._joined(standing, outcome)
            standing.note(outcome.best, Nominal.of(task.pool.device).launch_seconds)
            trials, seconds = self._left_for(task)
            if standing.result.ended_by == "seconds" and trials >= 1 and seconds >= _LEAST_SECONDS:
                self.waiting.append(task)
                return
        yield task, self._open.pop(task).result or outcome

    def leftovers(self) -> Iterator[Ended]:
        for task, standing in self._open.items():
            yield task, standing.result or OutOfTimeError()

    def _joined(self, standing: _Standing, late: Result) -> Result:
        """A turn that only gave way to another einsum counts as cut short by the time."""
        fraction, wanted = late.best.roofline_fraction or 0, self._budget.near_floor or 1
        if late.ended_by == "near_floor" and standing.may_give_way and fraction < wanted:
            late = replace(late, ended_by="seconds")
        return standing.result.followed_by(late) if standing.result else late

    def _left_for(self, task: TuningTask) -> tuple[float, float]:
        trials, seconds = self._budget.trial_limit, self._budget.seconds or math.inf
        had = self._open[task].result
        return (trials - len(had.trials), seconds - had.elapsed) if had else (trials, seconds)

    def _gain(self, task: TuningTask) -> float:
        standing = self._open[task]
        distance = standing.best_seconds - standing.floor_seconds / _BEST_EFFICIENCY
        return task.weight * max(distance, 0) * self._discount(task)

    def _discount(self, task: TuningTask) -> float:
        """Most of what a search finds, it finds early."""
        standing = self._open[task]
        elapsed = standing.result.elapsed if standing.result else 0
        hope: float = 0.5 ** (standing.fruitless_trials / _FRUITLESS_TRIALS)
        return hope * _SHORTEST_TURN / (_SHORTEST_TURN + elapsed)


def _runs(spec: Spec, seconds_of_one: float) -> float:
    """Go by time where it is known, since a spec may stand for many calls at smaller sizes."""
    if spec.seconds is not None:
        return spec.seconds / seconds_of_one
    return 1 if spec.calls is None else spec.calls


def _standing(task: TuningTask, layers: Layers, allowed: Allowances) -> _Standing:
    """Start from its best record, or else from a guess. No tuning shortens a launch."""
    device, form = task.pool.device, canonical_form(task.expr)
    nominal = Nominal.of(device)
    floor, launch = nominal.seconds(count_work(task.expr, task.sizes)), nominal.launch_seconds
    standing = _Standing(floor, launch + (floor - launch) / _UNTUNED_EFFICIENCY)
    sizes = form.canonical_sizes(task.sizes)
    for record in layers.records(form, backend=device.backend, name=device.name):
        if record.sizes == task.sizes and not allowed.objection(record.recipe, sizes):
            standing.note(record, launch)
            break
    return standing
