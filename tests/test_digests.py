import json
import random

import pytest

from digests import RECORDED, digest, regenerate, survey

CASES = json.loads(RECORDED.read_text())


def one_point_of_each_space_on_each_device():
    points = [(case, *point) for case, points in CASES.items() for point in points]
    random.Random(0).shuffle(points)
    sample = {f"{point[1]}-{point[0].split('/')[1]}": point for point in points}
    return [
        pytest.param(*point, id=name, marks=[pytest.mark.slow] * name.endswith("opencl"))
        for name, point in sorted(sample.items())
    ]


@pytest.mark.parametrize(
    ("case", "space", "params", "expected"), one_point_of_each_space_on_each_device()
)
@pytest.mark.usefixtures("checked_by_loopy")
def test_a_point_generates_the_recorded_code(case, space, params, expected):
    assert digest(regenerate(case, space, params)) == expected


@pytest.mark.parametrize("case", ["reduce_gram/cuda", "reduce_gemv/cpu"])
def test_the_defaults_are_the_recorded_ones(case):
    assert survey(case) == CASES[case]
