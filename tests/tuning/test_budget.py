import math

import pytest

from feinsum.device import Ceilings
from feinsum.plan import Work
from feinsum.tuning import Budget

CEILINGS = Ceilings(1e9, 1e-7, 1e-5, {"float64": 1e9})


def test_a_budget_is_never_endless():
    assert Budget().time_limit < math.inf
    assert (Budget(trials=3).trial_limit, Budget(trials=3).time_limit) == (3, math.inf)


@pytest.mark.parametrize(
    ("work", "seconds", "expected"),
    [
        (Work(1, 10**9, "float64"), 1.04, True),
        (Work(1, 10**9, "float64"), 1.1, False),
        (Work(1, 10**9, "float64"), 0.5, False),  # so the floor is no bound
        (Work(1, 10**6, "float64"), 1e-3, False),  # fits in a cache
        (Work(10**9, 10**6, "float64"), 1.0, True),  # fits, but arithmetic bounds it
        (Work(1, 10**9, "int32"), 1.0, False),
    ],
)
def test_only_a_true_floor_ends_the_search(cpu, work, seconds, expected):
    assert Budget().is_good_enough(seconds, work, cpu, CEILINGS) == expected
    assert not Budget(near_floor=None).is_good_enough(seconds, work, cpu, CEILINGS)
