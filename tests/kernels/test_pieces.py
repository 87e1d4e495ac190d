import random
from collections import Counter
from itertools import permutations, product

import numpy as np
import pytest

from feinsum.kernels.pieces.access import AccessPattern
from feinsum.kernels.pieces.distribution import Distribution
from feinsum.kernels.pieces.layout import Cut, SharedLayout, fit_layout
from feinsum.kernels.pieces.rows import group_rows, row_groupings
from running import make_einsum

LANES = tuple(range(32))
SAME = (0,) * 32


@pytest.mark.parametrize("workers", [7, 32, 100])
@pytest.mark.parametrize(("counts", "pinned"), [((5, 7), 1), ((9, 2, 3), 2), ((3, 50), 0), ((), 0)])
def test_a_distribution_hands_out_every_task_once(counts, pinned, workers):
    distribution = Distribution(counts, workers, pinned)
    every = set(product(*map(range, counts)))
    handed = []
    for worker in range(distribution.active):
        own = [tuple(distribution.coordinates(worker, s)) for s in range(distribution.steps)]
        assert len({task[len(counts) - pinned :] for task in own}) == 1
        handed += [task for task in own if task in every]
    assert sorted(handed) == sorted(every)


@pytest.mark.parametrize(
    ("lanes", "stride", "itemsize", "passes"),
    [(LANES, 1, 4, 1), (LANES, 32, 4, 32), (LANES, 1, 8, 2), (LANES, 4, 8, 8), (SAME, 1, 8, 1)],
)
def test_bank_conflicts(lanes, stride, itemsize, passes):
    assert AccessPattern((lanes,), 1).in_shared(np.array([[stride]]), itemsize)[1] == [passes]


def passes_lane_by_lane(addresses, width):
    words, together = [address // width for address in addresses], 128 // width
    if any(all(words[lane] == words[lane ^ bit] for lane in LANES) for bit in (1, 2)):
        together *= 2
    groups = (set(words[first : first + together]) for first in range(0, 32, together))
    return sum(max(Counter(word * width % 128 for word in group).values()) for group in groups)


@pytest.mark.parametrize("itemsize", [2, 4, 8, 16])
def test_layouts_of_unlike_widths_are_priced_together_as_one_by_one(itemsize):
    generator = random.Random(itemsize)
    for _ in range(20):
        repeats = generator.choice([1, 2, 4])
        rows = tuple(generator.choice([lane // repeats] * 30 + [0]) for lane in LANES)
        pattern, steps = AccessPattern((rows, SAME), 1, frozenset([1])), range(16, 33)
        instructions, passes = pattern.in_shared(np.array([[n, 1] for n in steps]), itemsize)
        widths = [np.gcd(step * itemsize, 16) for step in steps]
        assert (itemsize / instructions).tolist() == widths
        assert (passes / instructions).tolist() == [
            passes_lane_by_lane([row * step * itemsize for row in rows], max(width, 4))
            for step, width in zip(steps, widths, strict=True)
        ]


def test_two_axes_are_padded_where_one_is_not_enough():
    patterns = tuple(
        AccessPattern(lanes, 10_000) for lanes in set(permutations([LANES, SAME, SAME]))
    )
    fit = fit_layout((32, 32, 32), 4, patterns, Cut(0, "E"))
    assert fit.layout.strides == (32 * 33 + 1, 33, 1)


def test_a_tile_read_by_rows_and_by_columns_is_padded():
    patterns = (AccessPattern((LANES, SAME), 32), AccessPattern((SAME, LANES), 32))
    fit = fit_layout((32, 32), 4, patterns, None)
    assert sorted(fit.layout.strides) == [1, 33]
    assert [passes for _, passes in fit.costs.values()] == [32, 32]


def test_padding_narrows_the_copies():
    assert SharedLayout((16, 35), (35, 1), 8).contiguous_run(Cut(0, "E")) == (0, 2)
    assert SharedLayout((16, 35), (36, 1), 8).contiguous_run(Cut(0, "E")) == (1, 1)
    assert SharedLayout((3, 16), (16, 1), 4).contiguous_run(Cut(1, "E")) == (1, 4)
    assert SharedLayout((3, 16), (16, 1), 4).contiguous_run(Cut(1, 102)) == (1, 2)


def test_rows_share_an_operand_only_if_every_group_does():
    groups = group_rows(make_einsum("e,e->e", "a x, a y, b z, c z"), 2)
    assert len(groups.template.arrays) == 4
    groups = group_rows(make_einsum("e,e->e", "a x, a y, b z, b w"), 2)
    assert len(groups.template.arrays) == 3
    assert [argument.position for argument in groups.bindings[1]] == [3, 4, 5, 2, 3]


def test_rows_of_unlike_dtypes_cannot_share_a_body():
    expr = make_einsum("e,e->e", "a x, a y", {"y": "float32"})
    assert group_rows(expr, 1) is None
    assert group_rows(expr, 2) is not None


@pytest.mark.parametrize(("rows", "sizes"), [(12, [1, 2, 3, 4, 6]), (13, [1, 13]), (29, [1])])
def test_a_prime_number_of_rows_can_share_a_pass(rows, sizes):
    expr = make_einsum("e,e->e", ",".join(f"a x{row}" for row in range(rows)))
    assert list(row_groupings(expr)) == sizes
