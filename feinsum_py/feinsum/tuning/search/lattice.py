"""A space's parameters as a lattice of whole numbers, with each point assessed at most once."""

import itertools
import math
import random
from collections.abc import Iterator, Sequence
from typing import TypeAlias

import numpy as np
from optuna.distributions import BaseDistribution, CategoricalDistribution, IntDistribution

from feinsum.errors import IllegalScheduleError
from feinsum.recipe import Params, ParamValue
from feinsum.spaces.base import Assessment, Space
from feinsum.spaces.descent import neighbour
from feinsum.tuning.search.surrogate import FloatArray, Site

LatticePoint: TypeAlias = tuple[int, ...]
"""A point holds, for each parameter, the position of its value among the choices."""

_MOST_REPAIRS = 100
_STEPS_TO_UNLIKE = 3
"""Numbers that are this many choices apart are as unlike as two strings."""


class Lattice:
    def __init__(self, space: Space) -> None:
        self._space = space
        self._choices = dict(space.parameters())
        self._assessments: dict[LatticePoint, Assessment | None] = {}
        self.axes = {name: _distribution(choices) for name, choices in self._choices.items()}
        """The axes are in optuna's terms."""

    def params(self, point: LatticePoint) -> Params:
        return {name: each[k] for (name, each), k in zip(self._choices.items(), point, strict=True)}

    def point(self, params: Params) -> LatticePoint:
        """Return the point of `params`, or the nearest if they were stored under other choices."""
        return tuple(_position(each, params.get(name)) for name, each in self._choices.items())

    def assess(self, point: LatticePoint) -> Assessment | None:
        """Assess a point, or return None if it is illegal."""
        if point not in self._assessments:
            try:
                assessment = self._space.assess(self.params(point))
            except IllegalScheduleError:
                assessment = None
            self._assessments[point] = assessment
        return self._assessments[point]

    def site(self, assessment: Assessment) -> Site:
        places = zip(self._choices.values(), self.point(assessment.params), strict=True)
        parts = [_coordinates(choices, place) for choices, place in places]
        return Site(np.concatenate([[], *parts]), assessment.seconds)

    def mutate(self, centre: LatticePoint, rng: random.Random) -> LatticePoint:
        """Only parameters that affect the centre's kernel are worth changing."""
        params = self.params(centre)
        assessment = self.assess(centre)
        relevant = {name: params[name] for name in assessment.params} if assessment else params
        return self.point({**params, **neighbour(self._space, relevant, rng)})

    def nearest_legal(self, point: LatticePoint, fallback: LatticePoint) -> LatticePoint | None:
        """One parameter is changed as little as will do; failing that, more go to `fallback`."""
        repairs = itertools.islice(self._single_changes(point), _MOST_REPAIRS)
        return next(filter(self.assess, (point, *repairs, *self._way(point, fallback))), None)

    def shuffled(self, most: int, rng: random.Random) -> Iterator[LatticePoint]:
        """Return every point, or `most` random ones if there are more."""
        ranges = [range(len(choices)) for choices in self._choices.values()]
        if math.prod(map(len, ranges)) > most:
            return (tuple(map(rng.choice, ranges)) for _ in range(most))
        points = list(itertools.product(*ranges))
        return iter(rng.sample(points, len(points)))

    def _single_changes(self, point: LatticePoint) -> Iterator[LatticePoint]:
        """Try small changes first, and downwards first, since it is mostly room that is lacking."""
        changes = [
            (
                abs(place - here) if _is_ordered(choices) else _STEPS_TO_UNLIKE,
                place > here,
                axis,
                place,
            )
            for axis, (choices, here) in enumerate(zip(self._choices.values(), point, strict=True))
            for place in range(len(choices))
            if place != here
        ]
        return ((*point[:axis], place, *point[axis + 1 :]) for *_, axis, place in sorted(changes))

    def _way(self, start: LatticePoint, end: LatticePoint) -> Iterator[LatticePoint]:
        """Numbers go first: strings say what kind of kernel it is."""
        here, ordered = list(start), list(map(_is_ordered, self._choices.values()))
        for axis in sorted(range(len(here)), key=lambda axis: not ordered[axis]):
            here[axis] = end[axis]
            yield tuple(here)


def _is_ordered(choices: Sequence[ParamValue]) -> bool:
    return all(isinstance(choice, int) for choice in choices)


def _distribution(choices: Sequence[ParamValue]) -> BaseDistribution:
    if _is_ordered(choices):
        return IntDistribution(0, len(choices) - 1)
    return CategoricalDistribution(range(len(choices)))


def _position(choices: Sequence[ParamValue], value: ParamValue | None) -> int:
    if value in choices:
        return choices.index(value)
    if isinstance(value, int) and _is_ordered(choices):
        return min(range(len(choices)), key=lambda place: abs(int(choices[place]) - value))
    return 0


def _coordinates(choices: Sequence[ParamValue], place: int) -> FloatArray:
    """Squared distances are 1 between strings, and grow with each step between numbers."""
    places = np.arange(len(choices))
    if _is_ordered(choices):
        return (places < place) / math.sqrt(_STEPS_TO_UNLIKE)
    return np.equal(places, place) / math.sqrt(2)
