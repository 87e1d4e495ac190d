"""Who is timed again before a winner is named."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from feinsum.tuning.builder import Built
from feinsum.tuning.search import Candidate

_FINALISTS = 4
_OUT_OF_REACH = 2.0
_CHEAP_SECONDS = 0.02
"""A kernel this quick stays in however far behind, in case the leader's time was a freak."""


@dataclass(frozen=True)
class Entrant:
    candidate: Candidate
    built: Built
    seconds: float
    is_stored: bool


class Shortlist:
    """The fastest correct kernels so far, and the best one of earlier runs."""

    def __init__(self) -> None:
        self._entrants: list[Entrant] = []

    @property
    def best_seconds(self) -> float | None:
        return self._entrants[0].seconds if self._entrants else None

    def add(self, entrant: Entrant) -> None:
        by_point: dict[Candidate, Entrant] = {}
        for each in sorted([*self._entrants, entrant], key=lambda each: each.seconds):
            kept = by_point.setdefault(each.candidate, each)
            if each.is_stored:
                by_point[each.candidate] = replace(kept, is_stored=True)
        ranked = enumerate(by_point.values())
        self._entrants = [each for rank, each in ranked if rank < _FINALISTS or each.is_stored]

    def hold_finals(
        self, compare: Callable[[Sequence[Entrant]], list[float] | None]
    ) -> list[Entrant]:
        """The finalists with the times that `compare` gives them, fastest first."""
        if self.best_seconds is None:
            return []
        cut = max(_OUT_OF_REACH * self.best_seconds, _CHEAP_SECONDS)
        finalists = [each for each in self._entrants if each.seconds <= cut or each.is_stored]
        times = compare(finalists)
        if times is None:  # one of them faults now and then, and only running alone tells which
            finalists = [each for each in self._entrants if compare([each])]
            times = compare(finalists) if finalists else None
        if times is None:
            return []
        retimed = [replace(each, seconds=t) for each, t in zip(finalists, times, strict=True)]
        return sorted(retimed, key=lambda each: each.seconds)
