"""Who is timed again before a winner is named."""

import math
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from operator import itemgetter
from typing import TypeAlias

from feinsum.recipe import Recipe
from feinsum.tuning.search.proposals import Candidate
from feinsum.tuning.workers.builder import Built

_FINALISTS = 4
_OUT_OF_REACH = 2.0
_CHEAP_SECONDS = 0.02
"""A kernel this quick stays in however far behind, in case the leader's time was a freak."""


@dataclass(frozen=True)
class Finalist:
    candidate: Candidate
    built: Built
    seconds: float
    is_stored: bool

    def is_like(self, other: "Finalist") -> bool:
        return self.built.code.recipe == other.built.code.recipe


_Compare: TypeAlias = Callable[[Sequence[Finalist]], list[float] | None]
"""It times kernels side by side, and gives None if one of them faults."""


def _runs_wherever(rival: Recipe, recipe: Recipe) -> bool:
    """Tell whether a caller who allows `recipe` the library and TF32 also allows `rival`."""
    return bool(recipe.gemms or not rival.gemms) and (recipe.tf32 or not rival.tf32)


class Shortlist:
    """A shortlist has the fastest correct kernels, the best stored ones, and those without rivals.

    A kernel has no rival if every faster one needs the library, or TF32, where it does not.
    The best of each of `users_spaces` stays too, so that it gets a record.
    """

    def __init__(self, users_spaces: Collection[str] = ()) -> None:
        self._users_spaces = users_spaces
        self._shortlisted: list[Finalist] = []
        self.default: Finalist | None = None
        """This is the untuned default, with its latest time."""
        self.library_free_spaces: set[str] = set()
        """These spaces have entered a kernel which calls no library."""

    @property
    def best_seconds(self) -> float | None:
        return self._shortlisted[0].seconds if self._shortlisted else None

    @property
    def is_led_by_library(self) -> bool:
        return any(leader.built.code.recipe.gemms for leader in self._shortlisted[:1])

    def time_to_beat(self, built: Built) -> float:
        """Return the time of the fastest kernel that can run wherever `built` can."""
        rivals = (
            each.seconds
            for each in self._shortlisted
            if _runs_wherever(each.built.code.recipe, built.code.recipe)
        )
        return min(rivals, default=math.inf)

    def _must_stay(self, finalist: Finalist) -> bool:
        space = finalist.candidate.space
        of_space = (each for each in self._shortlisted if each.candidate.space == space)
        if space in self._users_spaces and finalist is next(of_space):
            return True
        return finalist.is_stored or finalist.seconds <= self.time_to_beat(finalist.built)

    def add(self, finalist: Finalist) -> None:
        if not finalist.built.code.recipe.gemms:
            self.library_free_spaces.add(finalist.candidate.space)
        by_point: dict[Candidate, Finalist] = {}
        for each in sorted([*self._shortlisted, finalist], key=lambda each: each.seconds):
            kept = by_point.setdefault(each.candidate, each)
            if each.is_stored:
                by_point[each.candidate] = replace(kept, is_stored=True)
        self._shortlisted = list(by_point.values())
        self._shortlisted[_FINALISTS:] = filter(self._must_stay, self._shortlisted[_FINALISTS:])

    def hold_finals(self, compare: _Compare) -> list[Finalist]:
        """Return the finalists with the times that `compare` gives them, fastest first.

        A default within reach is timed beside them, so that the figures agree. It stays if it wins.
        """
        if self.best_seconds is None:
            return []
        cut = max(_OUT_OF_REACH * self.best_seconds, _CHEAP_SECONDS)
        finalists = self._time_again(compare, cut)
        if finalists and self.default and self.default.seconds < finalists[0].seconds:
            # The device has slowed so much since its trial that the default is within reach.
            finalists = self._time_again(compare, max(cut, self.default.seconds))
        return finalists

    def _time_again(self, compare: _Compare, cut: float) -> list[Finalist]:
        entered = [one for one in self._shortlisted if one.seconds <= cut or self._must_stay(one)]
        default, guests = self.default, []
        if default and default.seconds <= cut and not any(map(default.is_like, entered)):
            guests.append(default)
        entered += guests
        times = compare(entered)
        if times is None:  # one of them faults now and then, and only running alone tells which
            if default:
                guests = [] if any(map(default.is_like, self._shortlisted)) else [default]
            entered = [one for one in self._shortlisted + guests if compare([one])]
            times = compare(entered) if entered else None
            self.default = None  # unless it is among them
        if times is None:
            return []
        ranking = sorted(zip(times, entered, strict=True), key=itemgetter(0))
        if default and (own := [seconds for seconds, one in ranking if default.is_like(one)]):
            self.default = replace(default, seconds=own[0])
        retimed: dict[Candidate, Finalist] = {}
        for seconds, one in ranking:
            if one not in guests or not retimed:
                retimed.setdefault(one.candidate, replace(one, seconds=seconds))
        return list(retimed.values())
