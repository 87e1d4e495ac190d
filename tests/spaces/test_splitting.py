"""Where a program is cut into kernels."""

import pytest

import feinsum as fe
from feinsum.canonical import canonical_form
from feinsum.recipe import Allowances
from feinsum.resolve import Resolver
from running import H100


@pytest.mark.parametrize(("length", "is_spread"), [(100, False), (10**6, True)])
def test_long_totals_that_meet_in_one_formula_are_spread_over_the_gpu(length, is_spread):
    program = fe.program("s = sum(i, x[i]) + sum(i, y[i])", {"x": ("N",), "y": ("N",)})
    form = canonical_form(program)
    sizes = form.canonical_sizes({"N": length})
    first, *others = Resolver(H100).default(form.expr, sizes, Allowances()).code.recipe.launches
    assert (first.grid.blocks(sizes) > 1) == bool(others) == is_spread
