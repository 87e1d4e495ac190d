import math

import numpy as np
import pytest

from feinsum.tuning.search.surrogate import Site, most_hopeful


def site(*coordinates, guess=1.0):
    return Site(np.array(coordinates, float), guess)


def test_without_measurements_the_model_decides():
    assert most_hopeful([site(0, guess=2), site(1, guess=1), site(2, guess=3)], [], []) == 1


@pytest.mark.parametrize("penalty", [1.3, math.inf])
def test_measurements_overrule_the_model(penalty):
    measured = [(site(0, k), 5.0) for k in (0, 1)] + [(site(1, k), 5 * penalty) for k in (0, 1)]
    assert most_hopeful([site(1, 0.5, guess=0.95), site(0, 0.5)], measured, []) == 1


def test_it_looks_away_from_what_is_being_measured():
    candidates = [site(0, 1), site(3, 1, guess=1.01)]
    assert most_hopeful(candidates, [], [site(0, 0.9)]) == 1
    assert most_hopeful(candidates, [], [site(3, 0.9)]) == 0
