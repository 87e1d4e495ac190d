import numpy as np
import pytest

import feinsum as fe
from feinsum.canonical import canonical_form
from feinsum.errors import ArgumentError
from feinsum.recipe import Allowances
from feinsum.resolve import Resolver
from feinsum.spaces.base import Resolution
from feinsum.spaces.chain import ChainSpace
from feinsum.spaces.direct import DirectSpace
from networks import overlap, overlap_by_numpy
from running import (
    H100,
    check_code,
    default_point,
    make_einsum,
    open_space,
    random_inputs,
    run_code,
    spaces_for,
)

SIZES = {"E": 19, "F": 6, "G": 11}
DMRG = "awl,lstr,wxps,xyqt,byr->apqb", "L psi V W R"
SITES = {"w": 5, "x": 5, "y": 5, "s": 2, "t": 2, "p": 2, "q": 2}
LARGE_DMRG = make_einsum(*DMRG, **SITES, **dict.fromkeys("albr", 512))
CASES = {
    "shared work": make_einsum("ef,fg,ga->ae", "A B x, A B y, C B x", a=40),
    "private sum": make_einsum("efa,fg->ge", "A B", a=3),
    "diagonal": make_einsum("ee,ef,fg->g", "A B C", "float16"),
    "mixed": make_einsum("ef,fg,g->e", "A B x", {"A": "float32", "B": "int16", "x": "complex64"}),
    "int8": make_einsum("ef,fg,g->e", "A B x", "int8"),
}


class Plainly(Resolver):
    """Every step gets the direct kernel, which is quick to generate."""

    def default(self, expr, sizes, allowed, *, whole=False):
        return Resolution("direct", {}, DirectSpace(expr, sizes, self.device).generate({}))


@pytest.mark.parametrize("case", CASES)
def test_composed_steps_match_numpy_at_any_sizes(device, case):
    space = ChainSpace(CASES[case], SIZES, device, None, Plainly(device))
    assert space.applies()
    code = space.generate(space.starting_points()[0])
    for sizes in SIZES, {"E": 2, "F": 13, "G": 1}:
        check_code(device, code, CASES[case], sizes)


def test_default_steps_with_and_without_the_library(device):
    expr = make_einsum(*DMRG, **SITES, a=24, l=20, b=28, r=32)
    space = open_space(ChainSpace, expr, {}, device)
    for params in space.starting_points()[:2]:
        code = space.generate(params)
        assert params["library"] or not code.recipe.gemms
        check_code(device, code, expr, {})


def test_half_intermediates_do_not_overflow(device):
    expr = make_einsum("ef,fg,ge->", "A B C", "float16")
    values = {"A": 512, "B": 512, "C": 2**-14}, {"A": 2**-14, "B": 512, "C": 512}
    sizes = dict.fromkeys("EFG", 2)
    code = ChainSpace(expr, sizes, device, None, Plainly(device)).generate({})
    for value in values:
        inputs = {name: np.full((2, 2), value[name], np.float16) for name in "ABC"}
        assert run_code(device, code, expr, sizes, inputs) == [128]


def test_intermediates_are_laid_out_for_plain_gemms():
    space, _ = default_point(LARGE_DMRG, {}, H100)
    large = [step for step in space.decompositions()[0] if step.work.flops > 1e9]
    assert len(large) == 2
    for step in large:
        best, point = default_point(step.form.expr, {}, H100)
        assert (best.name, best.generate(point).recipe.launches) == ("library", ())


def test_thin_neighbours_are_offered_fused():
    space = open_space(ChainSpace, LARGE_DMRG, {}, H100)
    operands = [len(s.expr.inputs) for o in space.parameters()["order"] for s in space.steps(o)]
    assert max(operands) == 3


def test_a_fused_step_matches_numpy(cpu):
    expr = make_einsum("ai,bj,ck,eijk->eabc", "A B C u", e=500, **dict.fromkeys("abcijk", 5))
    space = ChainSpace(expr, {}, cpu, None, Plainly(cpu))
    fused = min(space.parameters()["order"], key=lambda order: len(space.steps(order)))
    assert len(space.steps(fused)) == 2
    check_code(cpu, space.generate({"order": fused}), expr, {})


def test_no_chain_where_it_is_hopeless_or_pointless():
    gradient = make_einsum("xre,rij,ej->xei", "J D u", x=3, r=3, i=35, j=35)
    for expr in gradient, overlap(6), make_einsum("ef,fg->eg", "A B"):
        spaces = spaces_for(expr, {**SIZES, "E": 500_000}, H100)
        assert "chain" not in [space.name for space in spaces]


def test_scratch_is_shared_between_arrays_of_unlike_shapes(cpu):
    extents = {"a": 40, "b": 30, "c": 20, "d": 25, "e": 10, "f": 5}
    expr = make_einsum("a,ab,bc,cd,de,ef->f", "x A B C D E", **extents)
    recipe = DirectSpace(expr, {}, cpu).generate({}).recipe
    assert len(recipe.scratch) == 4
    assert len(recipe.scratch_buffers({}).nbytes) == 2
    assert recipe.scratch_bytes({}) <= 8 * (30 + 25)


def test_a_cap_is_met_by_one_stage_or_refused(cpu):
    capped = Allowances(scratch_bytes=0)
    space, params = default_point(CASES["int8"], SIZES, cpu, capped)
    assert space.generate(params).recipe.scratch == ()
    with pytest.raises(ArgumentError, match=r"scratch_bytes=0 is too little.*need [\d,]+ bytes"):
        default_point(canonical_form(overlap(7)).expr, {}, cpu, capped)


def test_a_network_runs_on_few_kernels(device):
    expr = overlap(30)
    inputs = random_inputs(expr, {})
    (result,) = fe.compile(expr, device)(**inputs)
    expected = overlap_by_numpy(inputs)
    np.testing.assert_allclose(result, expected, atol=1e-10 * abs(expected).max())
    assert len(fe.explain(expr, device).route.code.sources) < 20


def test_a_poor_element_kernel_does_not_oust_the_chain():
    expr = make_einsum("ed,dr,rf->ef", "x A B", d=1000, r=60, f=1000)
    names = [space.name for space in spaces_for(expr, {"E": 20_000}, H100)]
    assert names.index("chain") < names.index("element")
