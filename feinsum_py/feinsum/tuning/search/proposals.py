"""Which point to try next: one optuna study for each space, and a choice among the spaces."""

import math
import random
from bisect import insort
from collections import Counter, deque
from collections.abc import Sequence
from dataclasses import dataclass, field
from operator import itemgetter
from typing import NamedTuple, Self

from feinsum.recipe import Params
from feinsum.spaces.base import Space
from feinsum.spaces.user import UserSpace
from feinsum.store import Outcome, Record, Trial
from feinsum.tuning.search.study import Proposal, Study

_SURROGATES_SHARE = 0.85
_STARTS_TRIED = 4
"""This many of a large space's starting points are tried. The surrogate chooses among the rest."""
_LEADERS_ADVANTAGE = 3
"""A space whose best is x times slower than the leader's gets x to this power fewer proposals."""
_UNMEASURED_SHARE = 0.05
RESERVED_TRIALS = 16
"""For so many trials, a user's space gets a turn for each of the built-in ones.

Then it competes.
"""


@dataclass(frozen=True)
class Candidate:
    space: str
    version: int
    params: Params = field(hash=False)

    @classmethod
    def of(cls, past: Trial | Record) -> Self:
        return cls(past.space, past.space_version, past.params)

    def trial(self, outcome: Outcome, seconds: float | None, message: str = "") -> Trial:
        return Trial(self.space, self.version, self.params, outcome, seconds, message)


class _StartingPoint(NamedTuple):
    rank: int
    study: Study
    params: Params


class Search:
    def __init__(self, spaces: Sequence[Space], history: Sequence[Trial], seed: int = 0) -> None:
        self._rng = random.Random(len(history) + (seed << 32))
        self._studies = {space.name: Study(space, history, self._rng) for space in spaces}
        self._unopened = set(self._studies)
        self._defaults: deque[_StartingPoint] = deque()
        self._hints: list[tuple[Space, Params]] = []
        self._starts: deque[_StartingPoint] = deque()
        self._pending: dict[Candidate, Proposal] = {}
        self._users = [one for one in self._studies.values() if isinstance(one.space, UserSpace)]
        self._turns: Counter[Study] = Counter()

    def open(self, space: Space, starting_points: Sequence[Params]) -> None:
        """Let `space` take part. Each space's default goes before all other points."""
        study = self._studies[space.name]
        self._unopened.remove(space.name)
        study.starting_points = starting_points
        for default in starting_points[:1]:
            is_first = space.name == next(iter(self._studies))
            self._defaults.insert(
                0 if is_first else len(self._defaults), _StartingPoint(0, study, default)
            )
        tried = len(starting_points) if space.is_small else _STARTS_TRIED
        self._queue(study, starting_points[:tried])
        study.consider(starting_points[tried:])

    def add_starts(self, space: Space, points: Sequence[Params]) -> None:
        """Take in the starting points of another seed. Its best is tried for certain."""
        study = self._studies[space.name]
        self._queue(study, points[:1])
        study.consider(points[1:])

    def add_hints(self, hints: Sequence[tuple[Space, Params]]) -> None:
        """Take in points that won elsewhere, most telling first. They follow the defaults."""
        self._hints += hints

    @property
    def exhausted(self) -> bool:
        return not (self._unopened or self._defaults or self._starts or self._live_studies())

    @property
    def can_propose(self) -> bool:
        if owed := self._owed_a_turn():
            return owed.space.name not in self._unopened
        return bool(self._defaults or self._starts or self._live_studies())

    def has_heard_users(self, trials: int) -> bool:
        """Tell whether each user's space has finished so many trials, or all that it has."""
        pending = Counter(candidate.space for candidate in self._pending)
        return all(
            self._turns[study] - pending[study.space.name] >= trials
            or (study.exhausted and not pending[study.space.name])
            for study in self._users
        )

    def propose(self) -> Candidate | None:
        """Return a legal point that was never tried, or None if this short attempt found none."""
        if not self._defaults:
            self._follow_a_hint()
        if study := self._owed_a_turn():
            starts = filter(None, map(study.take, study.starting_points))
            proposal = next(starts, None) or self._explore(study)
        elif self._defaults or self._starts:
            _, study, params = (self._defaults or self._starts).popleft()
            proposal = study.take(params)
        else:
            study = self._choose_study()
            proposal = self._explore(study)
        return self._enter(study, proposal)

    def take(self, space: Space, params: Params) -> Candidate | None:
        """Propose this very point, unless it was tried."""
        study = self._studies[space.name]
        return self._enter(study, study.take(params))

    def tell(self, candidate: Candidate, seconds: float | None) -> None:
        """Learn a proposed candidate's time, or that it failed."""
        self._studies[candidate.space].tell(self._pending.pop(candidate), seconds)

    def _enter(self, study: Study, proposal: Proposal | None) -> Candidate | None:
        if proposal is None:
            return None
        candidate = Candidate(study.space.name, study.space.version, proposal.params)
        self._pending[candidate] = proposal
        self._turns[study] += 1
        return candidate

    def _owed_a_turn(self) -> Study | None:
        """Return the user's space that is furthest behind. The built-in ones count as one."""
        turns = [self._turns[study] for study in self._users]
        due = min(max([self._turns.total() - sum(turns), *turns]), RESERVED_TRIALS)
        behind = (one for one in self._users if self._turns[one] < due and not one.exhausted)
        return min(behind, key=self._turns.__getitem__, default=None)

    def _queue(self, study: Study, points: Sequence[Params], first_rank: int = 0) -> None:
        """The best of every list go before the second best of any."""
        for rank, params in enumerate(points, first_rank):
            insort(self._starts, _StartingPoint(rank, study, params), key=itemgetter(0))

    def _follow_a_hint(self) -> None:
        """Follow one hint at a time, since adapting takes the model a while."""
        for place, (space, params) in enumerate(self._hints):
            if space.name not in self._unopened:
                del self._hints[place]
                study = self._studies[space.name]
                points = study.adapt(params)
                self._queue(study, points, first_rank=-len(points))  # ahead of the other starts
                return

    def _explore(self, study: Study) -> Proposal | None:
        if self._rng.random() < _SURROGATES_SHARE:
            return study.hopeful() or study.suggestion() or study.leftover()
        return study.suggestion() or study.hopeful() or study.leftover()

    def _live_studies(self) -> list[Study]:
        return [
            study
            for name, study in self._studies.items()
            if name not in self._unopened and not study.exhausted
        ]

    def _choose_study(self) -> Study:
        studies = self._live_studies()
        lead = min(study.best_seconds for study in studies)
        weights = [
            (lead / study.best_seconds) ** _LEADERS_ADVANTAGE
            if study.best_seconds < math.inf
            else _UNMEASURED_SHARE**place  # spaces are listed most promising first
            for place, study in enumerate(studies)
        ]
        return self._rng.choices(studies, weights)[0]
