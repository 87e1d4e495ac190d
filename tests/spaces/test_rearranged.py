import pytest

from feinsum.recipe import Allowances
from feinsum.spaces.rearranged import RearrangedSpace
from running import H100, check_code, default_point, make_einsum, open_space

SIZES = {"E": 21, "F": 3}
CASES = {
    "all end in the batch": (make_einsum("ikc,ekc->iec", "A B", "bfloat16", i=20, k=16, c=3), 3),
    "one ends in the batch": (
        make_einsum("ijf,ejfd->eifd", "A B, A C", "float16", i=8, j=13, d=8),
        1,
    ),
    "unlike last sums": (make_einsum("acd,dbc->ab", "A B", "float16", a=20, b=9, c=5, d=16), 1),
}


@pytest.mark.parametrize("case", CASES)
def test_it_moves_only_the_arrays_that_hinder_it(hopper, case):
    expr, moved = CASES[case]
    space = RearrangedSpace(expr, SIZES, hopper)
    assert space.applies()
    code = space.generate({**space.starting_points()[0], "fill": 0})
    assert len(code.recipe.launches) == len(expr.rows) * (moved + 1)
    check_code(hopper, code, expr, SIZES)


def test_a_step_of_a_chain_may_end_in_its_batch(hopper):
    expr = make_einsum("nij,iaj,aci->nca", "X A B", "bfloat16", n=70, i=16, j=16, a=8, c=8)
    space = open_space("chain", expr, {}, hopper)
    check_code(hopper, space.generate(space.starting_points()[0]), expr, {})


def test_it_needs_scratch_and_an_array_to_move():
    expr, _ = CASES["unlike last sums"]
    assert not RearrangedSpace(expr, SIZES, H100, Allowances(scratch_bytes=0)).applies()
    plain = make_einsum("cik,cjk->cij", "A B", "float16", i=64, j=64, k=64, c=8)
    assert not RearrangedSpace(plain, {}, H100).applies()


def test_it_is_the_default_where_the_library_would_drift():
    expr = make_einsum("acd,dbc->ab", "A B", "float16", a=320, b=256, c=400, d=256)
    assert default_point(expr, {}, H100)[0].name == "rearranged"
