import pytest

from feinsum.spaces.reduction import ReductionSpace
from feinsum.testing import check_space
from running import (
    H100,
    check_code,
    make_einsum,
    points_on,
    random_inputs,
    run_code,
)

TUNED_AT = {"E": 900, "F": 40}
DOT = make_einsum("e,e->", "x y")
CASES = {
    "dot": DOT,
    "weighted dots": make_einsum("e,e,e->", "w x y, w x z", "float32"),
    "row sums": make_einsum("ej->e", "A", j=35),
    "column sums": make_einsum("ej->j", "A", "float16", j=12),
    "gemv": make_einsum("fe,e->f", "A x, A y"),
    "two sums": make_einsum("ejk,ke->j", "A B", "complex128", j=5, k=3),
    "gram": make_einsum("ei,ej->ji", "u v", i=3, j=4),
    "trace": make_einsum("ff->", "A", "int32"),
    "any": make_einsum("fj,j->f", "A x", "bool", j=7),
}


@pytest.mark.parametrize("case", CASES)
def test_random_schedules_match_numpy(device, case):
    assert check_space(
        ReductionSpace, CASES[case], device, points=points_on(device), seed=list(CASES).index(case)
    )


@pytest.mark.parametrize("case", ["dot", "column sums", "gemv"])
def test_the_default_matches_numpy(device, case):
    space = ReductionSpace(CASES[case], TUNED_AT, device)
    check_code(device, space.generate(space.starting_points()[0]), CASES[case], TUNED_AT)


def test_a_long_dot_is_split_and_gives_the_same_bits_each_time(device):
    sizes = {"E": 300_007}
    space = ReductionSpace(DOT, {"E": 10**8}, device)
    code, inputs = space.generate(space.starting_points()[0]), random_inputs(DOT, sizes)
    assert len(code.recipe.launches) == 2
    runs = [run_code(device, code, DOT, sizes, inputs) for _ in range(3)]
    assert runs[0][0] == pytest.approx(inputs["x"] @ inputs["y"], rel=1e-11)
    assert len({run[0].tobytes() for run in runs}) == 1


@pytest.mark.parametrize("subscripts", ["ik,kj->ij", "ik,i->i", "i,i->i"])
def test_it_needs_a_sum_in_every_operand_and_little_reuse(subscripts):
    assert not ReductionSpace(make_einsum(subscripts, "A B", i=99, j=99, k=99), {}, H100).applies()
