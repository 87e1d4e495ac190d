"""Who is timed again before a winner is named."""

import math
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from operator import itemgetter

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

    def hold_finals(
        self, compare: Callable[[Sequence[Finalist]], list[float] | None]
    ) -> list[Finalist]:
        """Return the finalists with the times that `compare` gives them, fastest first.

        A default within reach is timed beside them, so that the figures agree. It stays if it wins.
        """
        if self.best_seconds is None:
            return []
        cut = max(_OUT_OF_REACH * self.best_seconds, _CHEAP_SECONDS)
        finalists = [
            each for each in self._shortlisted if each.seconds <= cut or self._must_stay(each)
        ]
        default, guest = self.default, None
        if default and default.seconds <= cut and not any(map(default.is_like, finalists)):
            finalists.append(guest := default)
        times = compare(finalists)
        if times is None:  # one of them faults now and then, and only running alone tells which
            finalists = [each for each in self._shortlisted if compare([each])]
            times = compare(finalists) if finalists else None
        if times is None:
            return []
        retimed: dict[Candidate, Finalist] = {}
        for seconds, each in sorted(zip(times, finalists, strict=True), key=itemgetter(0)):
            if default and default.is_like(each):
                self.default = replace(default, seconds=seconds)
            if each is not guest or not retimed:
                retimed.setdefault(each.candidate, replace(each, seconds=seconds))
        return list(retimed.values())
