"""Tuning an einsum of many operands: fused kernels, then the chain's steps, then all together."""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import TypeAlias

from feinsum.canonical import CanonicalForm
from feinsum.device import Ceilings
from feinsum.errors import DeviceMemoryError, TuningError
from feinsum.spaces.chain import ChainSpace, Step
from feinsum.spaces.direct import DirectSpace
from feinsum.spaces.single import single_step_spaces
from feinsum.spaces.space import Space
from feinsum.store import Database, Record
from feinsum.tuning.budget import Budget
from feinsum.tuning.contest import allowed_records
from feinsum.tuning.memory import check_fits
from feinsum.tuning.result import Result

Searcher: TypeAlias = Callable[[CanonicalForm, Sequence[Space], Budget, str], Result]

_FUSED_SHARE = 0.4
_WHOLE_SHARE = 0.2
_LEAST_STEP_SHARE = 0.05
"""A step that takes less of its chain's time keeps its default."""
_BEST_FRACTION = 0.9
"""Of their floors, that steps can be hoped to reach."""


class Stepwise:
    def __init__(
        self, search: Searcher, database: Database, ceilings: Ceilings | None, chain: ChainSpace
    ) -> None:
        self._search = search
        self._database = database
        self._ceilings = ceilings
        self._chain = chain
        self._orders = [str(order) for order in chain.parameters()["order"]]

    def tune(
        self, form: CanonicalForm, spaces: Sequence[Space], budget: Budget, label: str
    ) -> Result:
        start = time.monotonic()
        others = [space for space in spaces if space is not self._chain]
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
        result = self._search(form, spaces, left, label)
        trials = (early.trials if early else ()) + result.trials
        return replace(result, trials=trials, elapsed=time.monotonic() - start, steps=steps)

    def _try_fused(
        self, form: CanonicalForm, others: Sequence[Space], budget: Budget, label: str
    ) -> Result | None:
        """One kernel for the whole may turn out so fast that no step needs tuning."""
        if all(isinstance(space, DirectSpace) for space in others):
            return None
        try:
            return self._search(form, others, budget.share(_FUSED_SHARE), label)
        except TuningError:
            return None

    def _hoped_seconds(self) -> float:
        """Of the best chain, were all of its steps tuned well."""
        if (ceilings := self._ceilings) is None:
            return 0.0
        floors = (
            sum(ceilings.floor(step.work) or 0.0 for step in self._chain.steps(order))
            for order in self._orders
        )
        return min(floors) / _BEST_FRACTION

    def _tune_steps(self, budget: Budget, label: str) -> tuple[Record, ...]:
        """Each gets its part of whatever those before it left."""
        start, used, records = time.monotonic(), 0, []
        pending = self._untuned_steps()
        for number, (seconds, step, spaces) in enumerate(pending):
            elapsed = time.monotonic() - start
            if number and (elapsed >= budget.time_limit or used >= budget.trial_limit):
                break
            part = seconds / sum(later for later, _, _ in pending[number:])
            share = budget.after(used, elapsed, least=_LEAST_STEP_SHARE).share(part)
            with suppress(DeviceMemoryError, TuningError):  # the whole has other candidates
                check_fits(step.form.expr, step.sizes, self._chain.device)
                result = self._search(step.form, spaces, share, f"{label}: {step.expr.subscripts}")
                records.append(result.best)
                used += len(result.trials)
        return tuple(records)

    def _untuned_steps(self) -> list[tuple[float, Step, list[Space]]]:
        chain, found = self._chain, []
        for seconds, step in self._weighty_steps():
            spaces = single_step_spaces(step.form.expr, step.sizes, chain.device, chain.allowed)
            if not allowed_records(self._database, step.form, spaces[0]):
                found.append((seconds, step, spaces))
        return found

    def _weighty_steps(self) -> list[tuple[float, Step]]:
        """The distinct steps that are worth tuning, with their guessed times.

        Those of the most promising order come first, in case the time runs out.
        """
        weighty: dict[object, tuple[float, Step]] = {}
        for order in self._orders:
            steps = sorted(self._chain.steps(order), key=self._chain.guess_step_seconds)[::-1]
            total = sum(map(self._chain.guess_step_seconds, steps))
            alike: dict[object, list[Step]] = {}
            for step in (step for step in steps if not step.is_tiny):
                alike.setdefault(step.identity, []).append(step)
            for identity, repeats in alike.items():
                seconds = sum(map(self._chain.guess_step_seconds, repeats))
                if seconds >= _LEAST_STEP_SHARE * total:
                    weighty.setdefault(identity, (seconds, repeats[0]))
        return list(weighty.values())
