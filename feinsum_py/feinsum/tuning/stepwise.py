"""Tuning what can be split: fused kernels, then the steps side by side, then all together."""

import math
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, suppress
from typing import NamedTuple, TypeAlias

from feinsum.errors import DeviceMemoryError, TuningError
from feinsum.spaces.compose import ComposedSpace, Subproblem
from feinsum.spaces.cost.nominal import Nominal
from feinsum.spaces.direct import DirectSpace
from feinsum.spaces.user import UserSpace
from feinsum.store import Database
from feinsum.tuning.budget import Budget
from feinsum.tuning.memory import SHARED_MEMORY_FRACTION, memory_fraction
from feinsum.tuning.pipeline import FirstPoint
from feinsum.tuning.result import Result
from feinsum.tuning.run import TuningRun, allowed_records
from feinsum.tuning.turns import Turns, side_by_side

StepSearcher: TypeAlias = Callable[[Subproblem, Budget], Turns[Result]]

_FUSED_SHARE = 0.4
_WHOLE_SHARE = 0.2
_LEAST_STEP_SHARE = 0.05
"""A step that takes less of its chain's time keeps its default."""
_USEFUL_SECONDS = 6.0
"""Rather than have searches shorter than this, the last steps keep their defaults."""
_LEAST_SECONDS = 2.0
_BEST_FRACTION = 0.9
"""Steps can be hoped to reach this fraction of their floors."""


class _WeightyStep(NamedTuple):
    step: Subproblem
    guessed_seconds: float


class Stepwise:
    """It decides when the spaces of a run are admitted, and tunes the steps of the composed one."""

    def __init__(
        self, run: TuningRun, composed: ComposedSpace, database: Database, search: StepSearcher
    ) -> None:
        self._run = run
        self._composed = composed
        self._database = database
        self._search = search

    def prepare_whole(self) -> Turns[None]:
        """Do all that comes before the run's `finish`."""
        run, pipeline, composed = self._run, self._run.pipeline, self._composed
        others = [space for space in run.spaces if space is not composed]
        late, early_trials = run.spaces, 0.0
        if not all(isinstance(space, DirectSpace | UserSpace) for space in others):
            late, most = [composed], run.budget.trials
            early_trials = max(1, int(_FUSED_SHARE * most)) if most else math.inf
            pipeline.admit(others)
            yield from run.search(early_trials, until=self._has_judged_fused)
            if self._fused_will_do():
                return
        first: FirstPoint = "default" if late[0] is run.spaces[0] else "required"
        trials = self._trials_for_steps()
        if trials and (steps := self._steps_to_tune()):
            if is_default := composed is run.spaces[0]:  # untuned only while its steps are
                pipeline.measure_default(composed)
            with closing(self._tune_steps(steps, trials)) as turns:
                for awaited in turns:
                    yield [*awaited, *run.take_turn(early_trials)]
            if is_default:
                first = "required" if run.steps else "optional"
        pipeline.admit(late, first)

    def _has_judged_fused(self) -> bool:
        return self._run.spent >= _FUSED_SHARE and not self._run.pipeline.lacks_default

    def _fused_will_do(self) -> bool:
        """One kernel for the whole may turn out so fast that no step needs tuning."""
        run, best = self._run, self._run.pipeline.shortlist.best_seconds
        if best is None:
            return False
        is_over = run.ending == "near_floor" or (run.ending and self._composed is not run.spaces[0])
        return is_over or self._trials_left() < 1 or best <= self._hoped_seconds()

    def _hoped_seconds(self) -> float:
        """Guess the time of the best chain, were all of its steps tuned well."""
        if (ceilings := self._run.ceilings) is None:
            return 0.0
        floors = (
            sum(ceilings.floor(step.work) or 0.0 for step in steps)
            for steps in self._composed.decompositions()
        )
        return min(floors, default=math.inf) / _BEST_FRACTION

    def _trials_left(self) -> float:
        return self._run.budget.trial_limit - self._run.pipeline.proposed

    def _trials_for_steps(self) -> float:
        left = max(self._trials_left(), 0)
        return math.floor((1 - _WHOLE_SHARE) * left) if left < math.inf else left

    def _seconds_for_steps(self) -> float:
        return (1 - _WHOLE_SHARE - self._run.spent) * self._run.budget.time_limit

    def _tune_steps(self, steps: Sequence[_WeightyStep], trials: float) -> Turns[None]:
        device = self._composed.device
        largest = max(memory_fraction(one.form.expr, one.sizes, device) for one, _ in steps)
        fitting = int(SHARED_MEMORY_FRACTION / largest)
        at_once = max(1, min(len(steps), self._run.pipeline.fair_share, fitting))
        return side_by_side(self._searches(steps, trials, at_once), at_once)

    def _searches(
        self, steps: Sequence[_WeightyStep], trials: float, at_once: int
    ) -> Iterator[Turns[None]]:
        """Each step gets its part of what is left when it starts."""
        for number, (step, guessed) in enumerate(steps):
            seconds = self._seconds_for_steps()
            if trials < 1 or seconds < _LEAST_SECONDS:
                return
            part = guessed / sum(later.guessed_seconds for later in steps[number:])
            if len(steps) > at_once:
                seconds = min(seconds, max(part * at_once * seconds, _USEFUL_SECONDS))
            own_trials = math.ceil(part * trials) if trials < math.inf else None
            trials -= own_trials or 0
            own_seconds = seconds if seconds < math.inf else None
            deadline = time.monotonic() + seconds
            budget = Budget(own_trials, own_seconds, self._run.budget.near_floor, deadline)
            yield self._tune_step(step, budget)

    def _tune_step(self, step: Subproblem, budget: Budget) -> Turns[None]:
        with suppress(DeviceMemoryError, TuningError):  # the whole has other candidates
            self._run.steps.append((yield from self._search(step, budget)))

    def _steps_to_tune(self) -> list[_WeightyStep]:
        """Return those without a record; failing that all, so that tuning again gains more."""
        if self._seconds_for_steps() < _LEAST_SECONDS:
            return []
        weighty = self._weighty_steps()
        return [one for one in weighty if not self._has_record(one.step)] or weighty

    def _has_record(self, step: Subproblem) -> bool:
        return bool(allowed_records(self._database, step.form, step.sizes, self._composed))

    def _weighty_steps(self) -> list[_WeightyStep]:
        """Return the distinct steps that are worth tuning.

        Those of the most promising decomposition come first, in case the time runs out.
        """
        weighty: dict[object, _WeightyStep] = {}
        for decomposition in self._composed.decompositions():
            steps = sorted(decomposition, key=self._guess_seconds)[::-1]
            total = sum(map(self._guess_seconds, steps))
            alike: dict[object, list[Subproblem]] = {}
            for step in (step for step in steps if step.is_tunable):
                alike.setdefault(step.identity, []).append(step)
            for identity, repeats in alike.items():
                seconds = sum(map(self._guess_seconds, repeats))
                if seconds >= _LEAST_STEP_SHARE * total:
                    weighty.setdefault(identity, _WeightyStep(repeats[0], seconds))
        return list(weighty.values())

    def _guess_seconds(self, step: Subproblem) -> float:
        return Nominal.of(self._composed.device).seconds(step.work)
