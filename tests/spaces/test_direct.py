from dataclasses import replace

import numpy as np
import pytest

from feinsum.errors import DtypeError, IllegalScheduleError
from feinsum.spaces.direct import DirectSpace
from running import H100, check_code, make_einsum, run_code, spaces_for

SIZES = {"E": 67, "F": 5}
MIXED = {"A": "float32", "x": "int16", "y": "complex64"}
CASES = {
    "gradient": make_einsum("xre,rij,ej->xei", "J D u, J D v", x=3, r=3, i=4, j=4),
    "dot": make_einsum("e,e->", "x y"),
    "trace": make_einsum("iij->i", "A", i=2, j=4),
    "scalar": make_einsum(",i->i", "s x", i=3),
    "two sizes": make_einsum("ef,f,j->je", "A x y", j=3),
    "tied sizes": make_einsum("ee->e", "A"),
    "empty sum": make_einsum("ij,jk->ik", "A B", i=3, j=0, k=4),
    "empty result": make_einsum("ij,j->i", "A x", i=0, j=3),
    "rows of unlike dtypes": make_einsum("ej,j->e", "A x, A y, B x", MIXED, j=6),
    **{
        dtype: make_einsum("ej,jk,k->e", "A B x", dtype, j=3, k=2)
        for dtype in ("bool", "int8", "uint16", "int64", "float16", "complex128")
    },
}


@pytest.mark.parametrize("case", CASES)
def test_every_order_matches_numpy(device, case):
    space = DirectSpace(CASES[case], SIZES, device)
    for params in space.starting_points()[:2]:
        check_code(device, space.generate(params), CASES[case], SIZES)


def test_float16_is_summed_in_float32(device):
    expr = make_einsum("ij,jk->ik", "A B", "float16", i=2, j=4096, k=2)
    ones = {name: np.ones(operand.shape, np.float16) for name, operand in expr.arrays.items()}
    (result,) = run_code(device, DirectSpace(expr, {}, device).generate({}), expr, {}, ones)
    assert (result == 4096).all()


def test_a_long_chain_reuses_its_kernels_and_its_scratch(cpu):
    letters = [chr(0x3B1 + n) for n in range(25)] + list("abcdefghijklmnop")
    terms = [letters[n] + letters[n + 1] for n in range(40)]
    subscripts = f"{','.join(terms)}->{letters[0]}{letters[-1]}"
    expr = make_einsum(
        subscripts, " ".join(f"M{n}" for n in range(40)), **dict.fromkeys(letters, 2)
    )
    code = DirectSpace(expr, {}, cpu).generate({})
    (result,) = run_code(cpu, code, expr, {}, dict.fromkeys(expr.arrays, np.eye(2)))
    np.testing.assert_array_equal(result, np.eye(2))
    assert len(code.recipe.launches) == 39
    assert len(code.sources) <= 8
    assert len(code.recipe.scratch_buffers({}).nbytes) < 30


def test_names_never_reach_the_source(cpu):
    expr = make_einsum("ej,j->e", "double ü*/", j=3)
    (source,) = DirectSpace(expr, SIZES, cpu).generate({}).sources.values()
    assert source.isascii()


def test_unknown_parameters_are_refused(cpu):
    with pytest.raises(IllegalScheduleError, match="threads=7"):
        DirectSpace(CASES["dot"], SIZES, cpu).generate({"threads": 7})


def test_a_device_without_float64_says_so(cpu):
    with pytest.raises(DtypeError, match="no float64"):
        spaces_for(CASES["dot"], SIZES, replace(cpu, features=frozenset()))


def test_it_knows_when_one_run_would_take_too_long():
    assert DirectSpace(CASES["dot"], {"E": 10**8}, H100).may_be_hopeless()
    assert not DirectSpace(CASES["gradient"], {"E": 10**5}, H100).may_be_hopeless()
