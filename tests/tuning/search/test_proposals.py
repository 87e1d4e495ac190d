import math
from collections import Counter

import optuna
import pytest

from feinsum.errors import IllegalScheduleError
from feinsum.spaces.base import Assessment
from feinsum.store import Outcome
from feinsum.tuning.search.proposals import Search
from toy_spaces import Toy

POWERS = tuple(2**k for k in range(8))


class Bowl(Toy):
    """Has illegal points, and a parameter that matters only in one mode."""

    name = "bowl"
    choices = POWERS

    def parameters(self):
        return {"mode": ("plain", "staged"), **dict.fromkeys("xyz", self.choices)}

    def assess(self, params):
        if params["x"] * params["y"] > 512:
            raise IllegalScheduleError("too large")
        relevant = {k: v for k, v in params.items() if k != "z" or params["mode"] == "staged"}
        return Assessment(relevant, 1.0)

    def starting_points(self, seed=0):
        return [{"mode": "plain", "x": 1, "y": 1}, {"mode": "plain", "x": 2, "y": 2}]


class SmallBowl(Bowl):
    choices = (1, 2, 512)


class SlowBowl(Bowl):
    name = "slow"


def seconds_of(candidate):
    best = {"x": 16, "y": 8, "z": 4}
    misses = sum(abs(math.log2(candidate.params.get(k, 1) / v)) for k, v in best.items())
    return (1 + 0.1 * misses) * (8 if candidate.space == "slow" else 1)


def run(kinds, budget, history=(), hints=()):
    spaces = [kind(None, {}, None) for kind in kinds]
    search, tried = Search(spaces, history), []
    search.add_hints([(spaces[0], hint) for hint in hints])
    for space in reversed(spaces):
        search.open(space, space.starting_points())
    while len(tried) < budget and not search.exhausted:
        if candidate := search.propose():
            search.tell(candidate, seconds_of(candidate))
            tried.append(candidate)
    return tried


def test_the_best_point_is_found_without_repeats():
    tried = run([Bowl], 70)
    assert min(map(seconds_of, tried)) == 1
    assert len(set(tried)) == 70


def test_defaults_come_first_and_a_slow_space_gets_little():
    tried = run([Bowl, SlowBowl], 50)
    assert [(c.space, c.params["x"]) for c in tried[:2]] == [("bowl", 1), ("slow", 1)]
    assert Counter(candidate.space for candidate in tried)["slow"] <= 4


def test_two_runs_together_try_each_legal_kernel_once():
    first = run([SmallBowl], 10)
    history = [candidate.trial(Outcome.OK, seconds_of(candidate)) for candidate in first]
    both = first + run([SmallBowl], 1000, history)
    assert len(both) == len(set(both)) == 6 * (1 + 3)


@pytest.mark.parametrize(
    ("hint", "adapted"),
    [
        ({"x": 15, "y": 9, "gone": 1}, {"mode": "plain", "x": 16, "y": 8}),
        ({"mode": "unknown", "x": 1000, "y": 8}, {"mode": "plain", "x": 64, "y": 8}),
    ],
)
def test_a_hint_follows_the_default_at_the_nearest_legal_point(hint, adapted):
    assert run([Bowl], 2, hints=[hint])[1].params == adapted


def test_a_hint_is_followed_in_one_run_only():
    hints = [{"x": 16, "y": 8}]
    history = [candidate.trial(Outcome.OK, 1.0) for candidate in run([Bowl], 2, hints=hints)]
    assert run([Bowl], 1, history, hints)[0].params["x"] == 2


def test_optuna_is_silent_and_left_as_it_was(capfd, recwarn):
    before = optuna.logging.get_verbosity()
    run([Bowl], 15)
    assert optuna.logging.get_verbosity() == before
    assert (capfd.readouterr().err, recwarn.list) == ("", [])
