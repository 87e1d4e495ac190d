from itertools import product

import numpy as np
import pytest

from feinsum.codegen.fragments import Fragments
from feinsum.codegen.tensor_cores import MMA_INSTRUCTIONS


@pytest.mark.parametrize("adjacent", [False, True])
@pytest.mark.parametrize("spacing", [1, 2, 4])
@pytest.mark.parametrize("name", MMA_INSTRUCTIONS)
def test_native_fragments_multiply_under_the_layout_that_ptx_specifies(name, spacing, adjacent):
    fragments = Fragments(MMA_INSTRUCTIONS[name], True, spacing, adjacent)
    steps, (rows, columns, depth) = fragments.steps_per_lane, fragments.instruction.shape
    generator = np.random.default_rng(0)
    a, b = generator.random((rows, depth)), generator.random((columns, depth))
    held_a, held_b, c = np.empty((16, 4, steps)), np.empty((8, 4, steps)), np.full((16, 8), np.nan)
    for lane, half, step in product(range(32), range(2), range(steps)):
        entry = a[fragments.operand(0, lane, half * steps + step)]
        held_a[lane // 4 + 8 * half, lane % 4, step] = entry
        held_b[lane // 4, lane % 4, step] = b[fragments.operand(1, lane, step)]
    held_c = np.einsum("iqs,jqs->ij", held_a, held_b)
    for lane, slot in product(range(32), range(4)):
        row, column = lane // 4 + 8 * (slot // 2), 2 * (lane % 4) + slot % 2
        c[fragments.accumulator(lane, slot)] = held_c[row, column]
    np.testing.assert_allclose(c, a @ b.T)
