import math
import random

import pytest

from feinsum.errors import IllegalScheduleError
from feinsum.spaces.base import Assessment
from feinsum.spaces.race import Race

POWERS = tuple(2**n for n in range(9))
SEEDS = [{"kind": kind, "a": 2, "b": 2, "way": "plain"} for kind in ("slow", "fast")]


class Landscape:
    """Its best point has a = 64, b = 4, and the blocked way with blocks of 16."""

    floor_seconds = 0.5

    def parameters(self):
        numbers = dict.fromkeys(("a", "b", "block"), POWERS)
        return {"kind": ("slow", "fast"), "way": ("plain", "blocked"), **numbers}

    def assess(self, params):
        point = {name: params[name] for name in ("kind", "a", "b", "way")}
        if point["a"] * point["b"] > 512:
            raise IllegalScheduleError("too large")
        seconds = 1 + abs(math.log2(point["a"] / 64)) + abs(math.log2(point["b"] / 4))
        if point["way"] == "blocked":
            point["block"] = params.get("block", 1)
        seconds += abs(math.log2(point["block"] / 16)) if "block" in point else 0.5
        return Assessment(point, seconds * (3 if point["kind"] == "slow" else 1))


def points(space, seeds=SEEDS, variations=lambda _: ()):
    return Race(space, variations, ["kind"], random.Random(0)).points(seeds)


def test_a_way_is_judged_with_the_parameters_that_it_brings_in():
    assert next(points(Landscape())) == {
        "kind": "fast",
        "a": 64,
        "b": 4,
        "way": "blocked",
        "block": 16,
    }


def test_each_kind_gives_an_improved_point():
    winner, *others = points(Landscape())
    assert [(one["kind"], one["a"], one["b"]) for one in others] == [("slow", 64, 4)]
    assert winner["kind"] == "fast"


class Plateau:
    def __init__(self, seconds, floor_seconds):
        self.seconds, self.floor_seconds, self.assessed = seconds, floor_seconds, 0

    def parameters(self):
        return dict.fromkeys("abcdefgh", POWERS)

    def assess(self, params):
        self.assessed += 1
        return Assessment(params, self.seconds)


@pytest.mark.parametrize(
    ("seconds", "floor_seconds", "effort", "most"),
    [(1, 0.5, 1, 520), (1, 1, 1, 100), (1, 0.5, 0.5, 260), (1e-6, 4e-6, 1, 20)],
    ids=["far from the floor", "near it", "a small part", "shorter than a launch"],
)
def test_assessments_go_where_time_is_to_be_gained(seconds, floor_seconds, effort, most):
    space = Plateau(seconds, floor_seconds)
    race = Race(space, lambda _: (), (), random.Random(0), effort)
    next(race.points([dict.fromkeys(space.parameters(), 16)]))
    assert 0.6 * most < space.assessed <= most


def test_a_variation_changes_even_what_is_fixed():
    faster = next(points(Landscape(), SEEDS[:1], lambda _: [{"kind": "fast"}]))
    assert faster["kind"] == "fast"


@pytest.mark.parametrize("seeds", [[], [{**SEEDS[0], "a": 256, "b": 256}]])
def test_without_a_legal_seed_there_is_no_point(seeds):
    assert not list(points(Landscape(), seeds))
