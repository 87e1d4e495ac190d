from itertools import product

import numpy as np
import pytest

from feinsum.codegen.fragments import Fragments


@pytest.mark.parametrize("adjacent", [False, True])
@pytest.mark.parametrize("spacing", [1, 2, 4])
def test_native_fragments_multiply_under_the_layout_that_ptx_specifies(spacing, adjacent):
    fragments = Fragments(True, spacing, adjacent)
    generator = np.random.default_rng(0)
    a, b = generator.random((16, 4)), generator.random((8, 4))
    held_a, held_b, c = np.empty((16, 4)), np.empty((8, 4)), np.full((16, 8), np.nan)
    for lane, slot in product(range(32), range(2)):
        held_a[lane // 4 + 8 * slot, lane % 4] = a[fragments.operand(0, lane, slot)]
        held_b[lane // 4, lane % 4] = b[fragments.operand(1, lane, 0)]
    held_c = held_a @ held_b.T
    for lane, slot in product(range(32), range(4)):
        row, column = lane // 4 + 8 * (slot // 2), 2 * (lane % 4) + slot % 2
        c[fragments.accumulator(lane, slot)] = held_c[row, column]
    np.testing.assert_allclose(c, a @ b.T)
