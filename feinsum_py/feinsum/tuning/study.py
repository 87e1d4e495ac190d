"""Three ways to find new points of one space, all of which teach its optuna study."""

import itertools
import math
import random
import warnings
from bisect import bisect_left, insort
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TypeAlias

import optuna
from optuna.distributions import BaseDistribution, CategoricalDistribution, IntDistribution
from optuna.trial import TrialState

from feinsum.errors import IllegalScheduleError
from feinsum.recipe import Params, ParamValue
from feinsum.spaces.descent import neighbour
from feinsum.spaces.space import Assessment, Space
from feinsum.store import Trial

Point: TypeAlias = tuple[int, ...]
"""For each parameter, the position of its value among the choices."""

_ELITE = 4
_NEIGHBOURS_COMPARED = 3
_NEIGHBOUR_DRAWS = 12
_TPE_ATTEMPTS = 3
_HOPELESS = 3.0
"""How many times slower than the best point the space's model may guess a suggestion to be."""
_LEFTOVERS = 2000
"""A larger space counts as exhausted after this many random draws."""
_LEFTOVERS_AT_ONCE = 16


@dataclass(frozen=True)
class Proposal:
    params: Params
    point: Point
    trial: optuna.Trial


@contextmanager
def _quiet_optuna() -> Iterator[None]:
    verbosity = optuna.logging.get_verbosity()
    optuna.logging.set_verbosity(optuna.logging.ERROR)
    try:
        with warnings.catch_warnings(
            action="ignore", category=optuna.exceptions.ExperimentalWarning
        ):
            yield
    finally:
        optuna.logging.set_verbosity(verbosity)


class Study:
    def __init__(self, space: Space, history: Sequence[Trial], rng: random.Random) -> None:
        self.space = space
        self.starting_points: Sequence[Params] = ()
        self.exhausted = False
        self._rng = rng
        self._choices = dict(space.parameters())
        self._axes = {name: _distribution(choices) for name, choices in self._choices.items()}
        self._assessments: dict[Point, Assessment | None] = {}
        self._tried: set[frozenset[tuple[str, ParamValue]]] = set()
        self._measured: list[tuple[float, Point]] = []
        self._leftovers = self._shuffled_points()
        with _quiet_optuna():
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
        """The given point, unless it was tried."""
        return self._enqueue(self._point(params)) if self._new(self._point(params)) else None

    def neighbour(self) -> Proposal | None:
        """Of a few small changes to one of the best points, the one that the model likes."""
        centres = [point for _, point in self._measured[:_ELITE]]
        centres = centres or [self._point(params) for params in self.starting_points[:_ELITE]]
        if not centres:
            return None
        [centre] = self._rng.choices(centres, [0.5**rank for rank in range(len(centres))])
        drawn = (self._mutate(centre) for _ in range(_NEIGHBOUR_DRAWS))
        guesses = ((new.seconds, point) for point in drawn if (new := self._new(point)))
        best = min(itertools.islice(guesses, _NEIGHBOURS_COMPARED), default=None)
        return self._enqueue(best[1]) if best else None

    def suggestion(self) -> Proposal | None:
        """A point from TPE."""
        leader = self._assess(self._measured[0][1]) if self._measured else None
        hopeless = _HOPELESS * leader.seconds if leader else math.inf
        for _ in range(_TPE_ATTEMPTS):
            trial = self._study.ask(self._axes)
            point = tuple(trial.params[name] for name in self._choices)
            new = self._new(point)
            if new and new.seconds <= hopeless:
                return self._claim(point, trial)
            self._study.tell(trial, state=TrialState.PRUNED)  # TPE learns nothing from a FAIL
        return None

    def leftover(self) -> Proposal | None:
        """Any new point at all."""
        for _ in range(_LEFTOVERS_AT_ONCE):
            point = next(self._leftovers, None)
            if point is None:
                self.exhausted = True
            elif self._new(point):
                return self._enqueue(point)
        return None

    def tell(self, proposal: Proposal, seconds: float | None) -> None:
        if seconds is None:
            self._study.tell(proposal.trial, state=TrialState.PRUNED)
        else:
            self._study.tell(proposal.trial, seconds)
            insort(self._measured, (seconds, proposal.point))

    def _remember(self, trial: Trial) -> None:
        point = self._point(trial.params)
        self._tried.add(frozenset(trial.params.items()))
        if trial.seconds is not None:
            insort(self._measured, (trial.seconds, point))
        past = optuna.trial.create_trial(
            state=TrialState.PRUNED if trial.seconds is None else TrialState.COMPLETE,
            value=trial.seconds,
            params=dict(zip(self._choices, point, strict=True)),
            distributions=self._axes,
        )
        self._study.add_trial(past)

    def _enqueue(self, point: Point) -> Proposal:
        self._study.enqueue_trial(dict(zip(self._choices, point, strict=True)))
        return self._claim(point, self._study.ask(self._axes))

    def _claim(self, point: Point, trial: optuna.Trial) -> Proposal:
        assessment = self._assess(point)
        assert assessment is not None
        self._tried.add(frozenset(assessment.params.items()))
        return Proposal(dict(assessment.params), point, trial)

    def _new(self, point: Point) -> Assessment | None:
        """The assessment of a point that is legal and makes a kernel not yet tried."""
        assessment = self._assess(point)
        if assessment is None or frozenset(assessment.params.items()) in self._tried:
            return None
        return assessment

    def _assess(self, point: Point) -> Assessment | None:
        if point not in self._assessments:
            try:
                assessment = self.space.assess(self._params(point))
            except IllegalScheduleError:
                assessment = None
            self._assessments[point] = assessment
        return self._assessments[point]

    def _params(self, point: Point) -> Params:
        return {name: each[k] for (name, each), k in zip(self._choices.items(), point, strict=True)}

    def _point(self, params: Params) -> Point:
        return tuple(_position(each, params.get(name)) for name, each in self._choices.items())

    def _mutate(self, centre: Point) -> Point:
        """Only parameters that affect the centre's kernel are worth changing."""
        assessment = self._assess(centre)
        params = assessment.params if assessment else self._params(centre)
        return self._point({**self._params(centre), **neighbour(self.space, params, self._rng)})

    def _shuffled_points(self) -> Iterator[Point]:
        ranges = [range(len(choices)) for choices in self._choices.values()]
        if math.prod(map(len, ranges)) > _LEFTOVERS:
            return (tuple(map(self._rng.choice, ranges)) for _ in range(_LEFTOVERS))
        points = list(itertools.product(*ranges))
        return iter(self._rng.sample(points, len(points)))


def _is_ordered(choices: Sequence[ParamValue]) -> bool:
    return all(isinstance(choice, int) for choice in choices)


def _distribution(choices: Sequence[ParamValue]) -> BaseDistribution:
    if _is_ordered(choices):
        return IntDistribution(0, len(choices) - 1)
    return CategoricalDistribution(range(len(choices)))


def _position(choices: Sequence[ParamValue], value: ParamValue | None) -> int:
    """Where `value` is, or would be if it was stored when the choices were different."""
    if value in choices:
        return choices.index(value)
    if isinstance(value, int) and _is_ordered(choices):
        return bisect_left([int(choice) for choice in choices[:-1]], value)
    return 0
