import random

import numpy as np
import pytest

import feinsum as fe
from derivatives import evaluate
from feinsum.plan.transforms import batched, with_scalars_in_memory
from random_operators import SIZES, operator_inputs, random_operator


@pytest.mark.parametrize("seed", range(8))
def test_a_batch_is_its_members_side_by_side(seed):
    program, generator = random_operator(random.Random(seed)).program, random.Random(seed)
    names = generator.sample(sorted(program.inputs), 4)
    whole, varying = batched(program, names, generator.choice([2, None]))
    shared = operator_inputs(0)
    members = [shared | {name: operator_inputs(k)[name] for name in names} for k in (1, 2)]
    stacked = {name: np.stack([one[name] for one in members]) for name in varying & shared.keys()}
    assert fe.Program.from_json(whole.to_json()) == whole
    found = evaluate(whole, shared | stacked, SIZES | {"B": 2})
    for number, member in enumerate(members):
        for array, ours, right in zip(
            program.results, found, evaluate(program, member, SIZES), strict=True
        ):
            np.testing.assert_allclose(ours[number] if array.name in varying else ours, right)


def test_only_a_short_batch_beside_a_long_axis_is_fixed():
    def shape(extent, length):
        program = fe.program("y[b] = s * x[b]", {"x": (extent,), "s": ()})
        return batched(program, ["s"], length).program.results[0].shape

    assert [shape("B", 3), shape("B", 100), shape(5, 3)] == [(3, "B"), ("B1", "B"), ("B", 5)]


def test_scalars_move_into_memory():
    program = fe.program("y[i] = s * x[i] + t", {"x": (3,), "s": (), "t": ()})
    moved = with_scalars_in_memory(program, ["s"])
    assert (list(moved.arrays), [one.name for one in moved.scalars]) == (["s", "x"], ["t"])
