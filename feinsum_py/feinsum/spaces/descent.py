"""A space's own model improves points, without building or timing anything."""

import math
import random
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from operator import attrgetter

from feinsum.errors import IllegalScheduleError
from feinsum.recipe import Params, ParamValue
from feinsum.spaces.base import Assessment, Space

_ASSESSMENTS_PER_ROUND = 450
_ROUNDS = 3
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


def descend(
    space: Space, starts: Sequence[Params], generator: random.Random, fixed: Collection[str] = ()
) -> list[Params]:
    """Find the best point near each legal start, best first.

    Each round spends a fixed effort on the better half of what the round before it left.
    """
    found = [space.assess(start) for start in starts]
    contenders = len(found)
    for _ in range(_ROUNDS):
        effort = _ASSESSMENTS_PER_ROUND // contenders
        found[:contenders] = [
            walk(space, one, effort, generator, fixed) for one in found[:contenders]
        ]
        found.sort(key=lambda one: one.seconds)
        contenders = -(-contenders // 2)
    return list({tuple(one.params.items()): one.params for one in found}.values())


def walk(
    space: Space,
    start: Assessment,
    steps: int,
    generator: random.Random,
    fixed: Collection[str] = (),
) -> Assessment:
    """Find the best point on a random walk that goes mostly downhill."""
    best = here = start
    tried: dict[tuple[object, ...], Assessment | None] = {}
    for _ in range(steps):
        params = neighbour(space, here.params, generator, fixed)
        key = tuple(params.items())
        if key not in tried:
            try:
                tried[key] = space.assess(params)
            except IllegalScheduleError:
                tried[key] = None
        there = tried[key]
        if there and math.log(there.seconds / here.seconds) < generator.expovariate(
            1 / _TEMPERATURE
        ):
            here = there
            best = min(best, here, key=lambda one: one.seconds)
    return best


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
            best = min(best, *others, key=attrgetter("seconds"))
        if best is before:
            break
    return best
