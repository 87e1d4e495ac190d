import random
from contextlib import suppress

import pytest

from digests import DEVICES, problems
from feinsum.errors import IllegalScheduleError
from feinsum.recipe import Allowances
from feinsum.resolve import Resolver
from feinsum.spaces.base import fastest_first
from feinsum.spaces.compose import resolver_among
from feinsum.spaces.descent import neighbour
from running import H100, open_space

CASES = [
    ("element", "element_stiffness_13x5", "cuda"),
    ("tiled", "reduce_gram", "cuda"),
    ("reduction", "reduce_gemv", "cuda"),
    ("onchip", "tanh_network", "cuda"),
    ("lines", "sem_laplacian_n8", "cuda"),
    ("cpu", "element_stiffness_13x5", "cpu"),
]


def verdict(space, params):
    try:
        return space.assess(params)
    except IllegalScheduleError as reason:
        return str(reason)


@pytest.mark.parametrize(("kind", "case", "device"), CASES)
def test_what_was_planned_before_does_not_change_an_assessment(kind, case, device):
    space, forgetful = (open_space(kind, *problems()[case], DEVICES[device]) for _ in range(2))
    generator = random.Random(0)
    point, legal = next(space.each_starting_point()), 0
    for _ in range(40):
        other = neighbour(space, point, generator)
        forgetful._parts.clear()
        assert verdict(space, other) == verdict(forgetful, other)
        with suppress(IllegalScheduleError):
            point, legal = space.assess(other).params, legal + 1
    assert legal >= 10
    assert space.least_seconds() <= space.estimated_seconds()


def test_the_default_comes_first_and_before_the_others_are_improved():
    space = open_space("element", *problems()["element_stiffness_13x5"], H100)
    default = next(space.each_starting_point())
    assessed = len(space._verdicts)
    first, *others = space.starting_points()
    assert assessed < min(400, len(space._verdicts))
    assert first == default
    assert default not in others
    assert {one["order"] for one in others} == set(space.parameters()["order"])


class Guessed:
    def __init__(self, least, estimate, applies=True, default=None):
        self.default_seconds = lambda: default or estimate
        self.least_seconds, self.applies = lambda: least, lambda: applies
        self.estimate, self.was_estimated = estimate, False

    def estimated_seconds(self):
        self.was_estimated = True
        return self.estimate


def test_a_space_is_estimated_only_once_it_may_be_next():
    slow, _, best, tied, hopeful = spaces = [
        Guessed(3, 4),
        Guessed(0, 0, applies=False),
        Guessed(2, 2),
        Guessed(2, 2),
        Guessed(0, 5),
    ]
    order = fastest_first(spaces)
    assert next(order) is best
    assert [one for one in spaces if one.was_estimated] == [best, hopeful]
    assert list(order) == [tied, slow, hopeful]


@pytest.mark.parametrize(("rival", "is_overtaken"), [(1.1, True), (1.4, False)])
def test_a_hope_is_corrected_if_a_rival_is_near(rival, is_overtaken):
    spaces = [Guessed(0, 1, default=1.2), Guessed(0, rival)]
    assert next(fastest_first(spaces)) is spaces[is_overtaken]


def test_a_part_gets_effort_by_its_share_and_that_of_its_likes():
    every = [60.0, 2.0, *[1.9] * 20]
    large, small, repeated = (resolver_among(Resolver(H100), one, every) for one in every[:3])
    assert (large.effort, small.effort) == (1, pytest.approx(0.2))
    assert 0.8 < repeated.effort < 1
    assessed = []
    for resolver in (large, small):
        space = next(resolver.fastest_first(*problems()["element_stiffness_13x5"], Allowances()))
        next(space.each_starting_point())
        assessed.append(len(space._verdicts))
    assert assessed[1] < assessed[0] / 2
