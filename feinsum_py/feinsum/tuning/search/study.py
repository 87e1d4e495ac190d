"""The ways to find new points of one space, all of which teach its optuna study."""

import math
import random
from bisect import insort
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import optuna
from optuna.trial import TrialState

from feinsum.recipe import Params, ParamValue
from feinsum.spaces.base import Assessment, Space
from feinsum.spaces.descent import walk
from feinsum.store import Trial
from feinsum.tuning.search.lattice import Lattice, LatticePoint
from feinsum.tuning.search.quiet import quiet_optuna
from feinsum.tuning.search.surrogate import Site, most_hopeful

_ELITE = 4
_NEIGHBOUR_DRAWS = 16
_POOL = 200
_BEST_LEARNT, _LATEST_LEARNT = 60, 40
"""The surrogate's cost grows with the cube of the trials that it learns from."""
_REFIT_STEPS = 60
_TPE_ATTEMPTS = 3
_HOPELESS = 3.0
"""A suggestion is dropped if the model guesses it this many times slower than the best point."""
_LEFTOVERS = 2000
"""A larger space counts as exhausted after this many random draws."""
_LEFTOVERS_AT_ONCE = 16


@dataclass(frozen=True)
class Proposal:
    params: Params
    point: LatticePoint
    trial: optuna.Trial


class Study:
    def __init__(self, space: Space, history: Sequence[Trial], rng: random.Random) -> None:
        self.space = space
        self.starting_points: Sequence[Params] = ()
        self.exhausted = False
        self._rng = rng
        self._lattice = Lattice(space)
        self._tried: set[frozenset[tuple[str, ParamValue]]] = set()
        self._pending: set[LatticePoint] = set()
        self._results: dict[LatticePoint, float] = {}
        """The oldest result comes first. A failure has infinite seconds."""
        self._measured: list[tuple[float, LatticePoint]] = []
        self._pool: dict[LatticePoint, None] = {}
        """These untried points were assessed already. The oldest comes first."""
        self._sites: dict[LatticePoint, Site] = {}
        self._leftovers = self._lattice.shuffled(_LEFTOVERS, rng)
        with quiet_optuna():
            sampler = optuna.samplers.TPESampler(
                n_startup_trials=5, multivariate=True, constant_liar=True, seed=rng.getrandbits(32)
            )
            self._study = optuna.create_study(sampler=sampler)
        for trial in history:
            if (trial.space, trial.space_version) == (space.name, space.version):
                self._remember(trial)

    @property
    def best_seconds(self) -> float:
        return self._measured[0][0] if self._measured else math.inf

    def take(self, params: Params) -> Proposal | None:
        """Return the given point, unless it was tried."""
        point = self._lattice.point(params)
        return self._enqueue(point) if self._new(point) else None

    def adapt(self, hint: Params) -> list[Params]:
        """Return the legal point nearest to `hint`, and that with its numbers fitted by the model.

        Nothing comes of a hint whose point was tried, as in an earlier run.
        """
        lattice = self._lattice
        default = lattice.point(self.starting_points[0] if self.starting_points else {})
        point = lattice.nearest_legal(lattice.point(hint), default)
        if point is None or not (nearest := self._new(point)):
            return []
        words = [name for name, value in nearest.params.items() if isinstance(value, str)]
        return [nearest.params, walk(self.space, nearest, _REFIT_STEPS, self._rng, words).params]

    def consider(self, points: Iterable[Params]) -> None:
        """Let `hopeful` choose these too."""
        self._pool |= dict.fromkeys(map(self._lattice.point, points))

    def hopeful(self) -> Proposal | None:
        """Return the surrogate's choice among small changes to the best points, now and earlier."""
        centres = [point for _, point in self._measured[:_ELITE]]
        centres = centres or list(map(self._lattice.point, self.starting_points[:_ELITE]))
        weights = [0.5**rank for rank in range(len(centres))]
        for centre in self._rng.choices(centres, weights, k=_NEIGHBOUR_DRAWS) if centres else ():
            self._pool[self._lattice.mutate(centre, self._rng)] = None
        pool = list(filter(self._new, self._pool))[-_POOL:]
        self._pool = dict.fromkeys(pool)
        if not pool:
            return None
        learnt = [point for _, point in self._measured[:_BEST_LEARNT]]
        learnt += list(self._results)[-_LATEST_LEARNT:]
        measured = [
            (self._site(point), self._results[point])
            for point in dict.fromkeys(learnt)
            if self._lattice.assess(point)
        ]
        pending = list(map(self._site, self._pending))
        return self._enqueue(pool[most_hopeful(list(map(self._site, pool)), measured, pending)])

    def suggestion(self) -> Proposal | None:
        """Return a point from TPE."""
        leader = self._lattice.assess(self._measured[0][1]) if self._measured else None
        hopeless = _HOPELESS * leader.seconds if leader else math.inf
        for _ in range(_TPE_ATTEMPTS):
            trial = self._study.ask(self._lattice.axes)
            point = tuple(trial.params[name] for name in self._lattice.axes)
            new = self._new(point)
            if new and new.seconds <= hopeless:
                return self._claim(point, trial)
            self._study.tell(trial, state=TrialState.PRUNED)  # TPE learns nothing from a FAIL
        return None

    def leftover(self) -> Proposal | None:
        """Return any new point at all."""
        for _ in range(_LEFTOVERS_AT_ONCE):
            point = next(self._leftovers, None)
            if point is None:
                self.exhausted = True
            elif self._new(point):
                return self._enqueue(point)
        return None

    def tell(self, proposal: Proposal, seconds: float | None) -> None:
        self._pending.discard(proposal.point)
        self._note(proposal.point, seconds)
        self._study.tell(proposal.trial, seconds, _state(seconds))

    def _remember(self, trial: Trial) -> None:
        point, axes = self._lattice.point(trial.params), self._lattice.axes
        self._tried.add(frozenset(trial.params.items()))
        self._note(point, trial.seconds)
        past = optuna.trial.create_trial(
            state=_state(trial.seconds),
            value=trial.seconds,
            params=dict(zip(axes, point, strict=True)),
            distributions=axes,
        )
        self._study.add_trial(past)

    def _note(self, point: LatticePoint, seconds: float | None) -> None:
        self._results[point] = seconds or math.inf
        if seconds is not None:
            insort(self._measured, (seconds, point))

    def _enqueue(self, point: LatticePoint) -> Proposal:
        self._study.enqueue_trial(dict(zip(self._lattice.axes, point, strict=True)))
        return self._claim(point, self._study.ask(self._lattice.axes))

    def _claim(self, point: LatticePoint, trial: optuna.Trial) -> Proposal:
        params = self._assessment(point).params
        self._tried.add(frozenset(params.items()))
        self._pending.add(point)
        return Proposal(dict(params), point, trial)

    def _new(self, point: LatticePoint) -> Assessment | None:
        """Return the assessment of a point that is legal and makes a kernel not yet tried."""
        assessment = self._lattice.assess(point)
        if assessment is None or frozenset(assessment.params.items()) in self._tried:
            return None
        return assessment

    def _assessment(self, legal: LatticePoint) -> Assessment:
        assessment = self._lattice.assess(legal)
        assert assessment is not None
        return assessment

    def _site(self, legal: LatticePoint) -> Site:
        if legal not in self._sites:
            self._sites[legal] = self._lattice.site(self._assessment(legal))
        return self._sites[legal]


def _state(seconds: float | None) -> TrialState:
    return TrialState.PRUNED if seconds is None else TrialState.COMPLETE
