"""Tuning what can be split: fused kernels, then the steps, then all together."""

import math
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import TypeAlias

from feinsum.canonical import CanonicalForm
from feinsum.device import Ceilings
from feinsum.errors import DeviceMemoryError, TuningError
from feinsum.expr.data import IndexArrays
from feinsum.spaces.base import Space
from feinsum.spaces.compose import ComposedSpace, Subproblem
from feinsum.spaces.cost.nominal import Nominal
from feinsum.spaces.direct import DirectSpace
from feinsum.spaces.user import UserSpace
from feinsum.store import Database, Record
from feinsum.tuning.budget import Budget
from feinsum.tuning.memory import check_fits
from feinsum.tuning.result import Result
from feinsum.tuning.run import allowed_records
from feinsum.tuning.search.proposals import Candidate

Searcher: TypeAlias = Callable[[CanonicalForm, Sequence[Space], Budget, str, IndexArrays], Result]

_FUSED_SHARE = 0.4
_WHOLE_SHARE = 0.2
_LEAST_STEP_SHARE = 0.05
"""A step that takes less of its chain's time keeps its default."""
_BEST_FRACTION = 0.9
"""Steps can be hoped to reach this fraction of their floors."""


class Stepwise:
    def __init__(
        self,
        search: Searcher,
        database: Database,
        ceilings: Ceilings | None,
        composed: ComposedSpace,
        indices: IndexArrays,
    ) -> None:
        self._search = search
        self._database = database
        self._ceilings = ceilings
        self._composed = composed
        self._indices = indices

    def tune(
        self, form: CanonicalForm, spaces: Sequence[Space], budget: Budget, label: str
    ) -> Result:
        start = time.monotonic()
        others = [space for space in spaces if space is not self._composed]
        early = self._try_fused(form, others, budget, label)
        used = len(early.trials) if early else 0
        if early and (early.ended_by == "near_floor" or used >= budget.trial_limit):
            return early
        steps: tuple[Record, ...] = ()
        if early and early.best.seconds <= self._hoped_seconds():
            spaces = others
        else:
            left = budget.after(used, time.monotonic() - start, least=_WHOLE_SHARE)
            steps = self._tune_steps(left.share(1 - _WHOLE_SHARE), label)
        left = budget.after(used, time.monotonic() - start, least=_WHOLE_SHARE)
        result = self._search(form, spaces, left, label, self._indices)
        return replace(_joined(early, result), elapsed=time.monotonic() - start, steps=steps)

    def _try_fused(
        self, form: CanonicalForm, others: Sequence[Space], budget: Budget, label: str
    ) -> Result | None:
        """One kernel for the whole may turn out so fast that no step needs tuning."""
        if all(isinstance(space, DirectSpace | UserSpace) for space in others):
            return None
        try:
            return self._search(form, others, budget.share(_FUSED_SHARE), label, self._indices)
        except TuningError:
            return None

    def _hoped_seconds(self) -> float:
        """Guess the time of the best chain, were all of its steps tuned well."""
        if (ceilings := self._ceilings) is None:
            return 0.0
        floors = (
            sum(ceilings.floor(step.work) or 0.0 for step in steps)
            for steps in self._composed.decompositions()
        )
        return min(floors, default=math.inf) / _BEST_FRACTION

    def _tune_steps(self, budget: Budget, label: str) -> tuple[Record, ...]:
        """Each step gets its part of whatever those before it left."""
        start, used, records = time.monotonic(), 0, []
        pending = self._untuned_steps()
        for number, (seconds, step, spaces) in enumerate(pending):
            elapsed = time.monotonic() - start
            if number and (elapsed >= budget.time_limit or used >= budget.trial_limit):
                break
            part = seconds / sum(later for later, _, _ in pending[number:])
            share = budget.after(used, elapsed, least=_LEAST_STEP_SHARE).share(part)
            with suppress(DeviceMemoryError, TuningError):  # the whole has other candidates
                check_fits(step.form.expr, step.sizes, self._composed.device)
                indices = step.form.canonical_arrays(self._indices)
                title = f"{label}: {step.form.expr.title}"
                result = self._search(step.form, spaces, share, title, indices)
                records.append(result.best)
                used += len(result.trials)
        return tuple(records)

    def _untuned_steps(self) -> list[tuple[float, Subproblem, list[Space]]]:
        found = []
        for seconds, step in self._weighty_steps():
            spaces = self._composed.spaces_of(step)
            if spaces and not allowed_records(self._database, step.form, spaces[0]):
                found.append((seconds, step, spaces))
        return found

    def _weighty_steps(self) -> list[tuple[float, Subproblem]]:
        """Return the distinct steps that are worth tuning, with their guessed times.

        Those of the most promising decomposition come first, in case the time runs out.
        """
        weighty: dict[object, tuple[float, Subproblem]] = {}
        for decomposition in self._composed.decompositions():
            steps = sorted(decomposition, key=self._guess_seconds)[::-1]
            total = sum(map(self._guess_seconds, steps))
            alike: dict[object, list[Subproblem]] = {}
            for step in (step for step in steps if step.is_tunable):
                alike.setdefault(step.identity, []).append(step)
            for identity, repeats in alike.items():
                seconds = sum(map(self._guess_seconds, repeats))
                if seconds >= _LEAST_STEP_SHARE * total:
                    weighty.setdefault(identity, (seconds, repeats[0]))
        return list(weighty.values())

    def _guess_seconds(self, step: Subproblem) -> float:
        return Nominal.of(self._composed.device).seconds(step.work)


def _joined(early: Result | None, late: Result) -> Result:
    """Join two results, with each finalist's latest time, as the database will give them."""
    if early is None:
        return late
    latest = {Candidate.of(record): record for record in (*early.finalists, *late.finalists)}
    finalists = tuple(sorted(latest.values(), key=lambda record: record.seconds))
    return replace(late, finalists=finalists, trials=early.trials + late.trials)
