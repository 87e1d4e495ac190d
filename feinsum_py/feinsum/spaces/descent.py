"""A space's own model improves points, without building or timing anything."""

import math
import random
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from operator import attrgetter

from feinsum.errors import IllegalScheduleError
from feinsum.recipe import Params, ParamValue
from feinsum.spaces.base import Assessment, Space

_MOST_SWEEPS = 3
_TEMPERATURE = 0.015
"""Steps that lose about this fraction are taken too: parameters must often change in pairs."""


def neighbour(
    space: Space, params: Params, generator: random.Random, fixed: Collection[str] = ()
) -> Params:
    """Change one to three values of `params`, numbers mostly to a choice nearby."""
    choices = space.parameters()
    names = [name for name in params if len(choices[name]) > 1 and name not in fixed]
    changed = dict(params)
    for name in generator.sample(names, min(len(names), generator.choice((1, 1, 2, 2, 3)))):
        changed[name] = _other_value(choices[name], params[name], generator)
    return changed


def _other_value(
    values: Sequence[ParamValue], current: ParamValue, generator: random.Random
) -> ParamValue:
    here = values.index(current)
    others = [place for place in range(len(values)) if place != here]
    weights = [1 if isinstance(current, str) else abs(place - here) ** -1.5 for place in others]
    return values[generator.choices(others, weights)[0]]


def walk(
    space: Space,
    start: Assessment,
    steps: int,
    generator: random.Random,
    fixed: Collection[str] = (),
    enough: float = 0.0,
) -> Assessment:
    """Find the best point on a walk that goes mostly downhill, and ends at `enough` seconds."""
    best = here = start
    tried: dict[tuple[object, ...], Assessment | None] = {}
    for _ in range(steps):
        if best.seconds <= enough:
            break
        params = neighbour(space, here.params, generator, fixed)
        key = tuple(params.items())
        if key not in tried:
            try:
                tried[key] = space.assess(params)
            except IllegalScheduleError:
                tried[key] = None
        there = tried[key]
        if there and is_worth_a_step(here, there, generator):
            here = there
            best = min(best, here, key=lambda one: one.seconds)
    return best


def is_worth_a_step(here: Assessment, there: Assessment, generator: random.Random) -> bool:
    return math.log(there.seconds / here.seconds) < generator.expovariate(1 / _TEMPERATURE)


def ranked(space: Space, points: Iterable[Params]) -> list[Assessment]:
    """List the legal points, best first."""
    legal = []
    for point in points:
        with suppress(IllegalScheduleError):
            legal.append(space.assess(point))
    return sorted(legal, key=attrgetter("seconds"))


def sweep(space: Space, best: Assessment, names: Sequence[str]) -> Assessment:
    """Give each of these parameters in turn its best value, until that gains nothing."""
    choices = space.parameters()
    for _ in range(_MOST_SWEEPS):
        before = best
        for name in names:
            others = ranked(space, ({**best.params, name: value} for value in choices[name]))
            best = min([best, *others], key=attrgetter("seconds"))
        if best is before:
            break
    return best
