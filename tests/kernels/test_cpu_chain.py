import random
from dataclasses import replace

import numpy as np
import pytest

import feinsum as fe
from feinsum.canonical import canonical_form
from feinsum.errors import IllegalScheduleError
from feinsum.spaces.incache import InCacheSpace
from programs import CASES, SIZES, Case, assert_close, check_program_code
from running import H100, default_point, random_point

CHAINS = ["lift", "runge_kutta", "curl", "laplacian", "network", "softmax"]


def _two_products(A, x, y):  # noqa: N803
    h = x @ A.T + y
    return h, h @ A


TWO_PRODUCTS = Case(
    "h[e,i] = sum(j, A[i,j] * x[e,j]) + y[e,i]; z[e,j] = sum(i, A[i,j] * h[e,i])",
    {"A": (9, 5), "x": ("E", 5), "y": ("E", 9)},
    _two_products,
    ("h", "z"),
)
PATHS = Case(
    "h[e,i] = max(j, A[i,j] + x[e,j] + c[j]); z[e,j] = min(i, A[i,j] * h[e,i])",
    {"A": (9, 5), "x": ("E", 5), "c": (5,)},
    lambda A, x, c: (h := (A + x[:, None] + c).max(2), (A * h[..., None]).min(1)),  # noqa: N803
    ("h", "z"),
)
ELEMENTS_LAST = Case(
    "h[i,e] = sum(j, A[i,j] * x[j,e]); z[e] = sum(i, cos(h[i,e]) * w[i,e]) * exp(x[2,e])",
    {"A": (6, 5), "x": (5, "E"), "w": (6, "E")},
    lambda A, x, w: (np.cos(A @ x) * w).sum(0) * np.exp(x[2]),  # noqa: N803
)
SLICES = Case(
    "y[e,i] = sum(j, A[1,i,j] * x[e,j,2] * B[j,j]) * x[e,0,1] + sum(j, B[i,j] * x[e,j,0])",
    {"A": (2, 6, 6), "B": (6, 6), "x": ("E", 6, 3)},
    lambda A, B, x: (x[..., 2] * B.diagonal()) @ A[1].T * x[:, :1, 1] + x[..., 0] @ B.T,  # noqa: N803
)
OPERATORS_FIRST = Case(
    "y[e,i] = tanh(sum((j,k,l), A[i,j] * exp(A[j,k]) * x[e,k] * c[l]))",
    {"A": (6, 6), "x": ("E", 6), "c": (7,)},
    lambda A, x, c: np.tanh(x @ (A @ np.exp(A)).T * c.sum()),  # noqa: N803
)


@pytest.fixture
def one_core(cpu):
    """So that each block visits several tiles."""
    return replace(cpu, limits=replace(cpu.limits, units=1))


def check(device, case, seed, sizes=SIZES, **fixed):
    def generate(program, sizes):
        space = InCacheSpace(program, sizes, device)
        assert space.applies()
        if seed is None:
            return space.generate(space.starting_points()[0] | fixed)
        return space.generate(random_point(space, random.Random(seed), largest=8) | fixed)

    recipe = check_program_code(device, case, generate, sizes).recipe
    assert (len(recipe.steps), recipe.scratch) == (1, ())


def default_of(case, device, elements):
    program = canonical_form(case.program).expr
    return default_point(program, dict.fromkeys(program.size_parameters, elements), device)


@pytest.mark.parametrize("name", CHAINS)
def test_a_chain_is_one_kernel(name, one_core):
    check(one_core, CASES[name], CHAINS.index(name))


@pytest.mark.parametrize("dtype", ["bool", "int8", "int64", "float16", "complex64"])
def test_every_kind_of_dtype(dtype, one_core):
    case = replace(TWO_PRODUCTS, dtype=dtype)
    if dtype == "bool":  # a sum would count
        case = replace(case, text=case.text.replace("sum", "max"))
    check(one_core, case, None, tile=6)


@pytest.mark.parametrize("dtype", ["int16", "int32", "uint64", "float32"])
def test_maxima_and_minima(dtype, one_core):
    check(one_core, replace(PATHS, dtype=dtype), None, tile=6)


@pytest.mark.parametrize("case", [SLICES, OPERATORS_FIRST], ids=["slices", "operators"])
def test_slices_diagonals_and_work_that_elements_share(case, one_core):
    check(one_core, case, None, tile=4)


def test_a_long_axis_of_fixed_length(one_core):
    shapes = {"A": (6, 5), "x": (5, 45), "w": (6, 45)}
    check(one_core, replace(ELEMENTS_LAST, shapes=shapes), None, tile=12)


@pytest.mark.parametrize("case", [TWO_PRODUCTS, ELEMENTS_LAST], ids=["first", "last"])
def test_the_default_takes_any_number_of_elements(case, cpu):
    kernel = fe.compile(case.program, cpu)
    for elements in (0, 1, 3, 131):
        inputs = case.inputs({"E": elements})
        case.check(kernel(**inputs), inputs)
    assert "incache" in str(fe.explain(case.program, cpu))


def test_a_nan_reaches_only_its_own_element(cpu):
    inputs = PATHS.inputs({"E": 11})
    inputs["x"][10, 1] = np.nan
    inputs["x"][4] = -np.inf
    found = fe.compile(PATHS.program, cpu)(**inputs)
    for one, expected in zip(found, PATHS.meaning(**inputs), strict=True):
        assert_close(one, expected)


@pytest.mark.parametrize(("elements", "is_split"), [(2, True), (10_000, False)])
def test_a_chain_stays_split_if_its_elements_cannot_keep_the_cores_busy(elements, is_split, cpu):
    case = Case(
        "h[e,i,k] = abs(sum(j, A[i,j] * x[e,j,k])); y[e,i,k] = sum(j, h[e,i,j] * A[j,k])",
        {"A": (120, 120), "x": ("E", 120, 120)},
        None,
    )
    limits = replace(cpu.limits, units=64, vector_bytes=32, shared_bytes_per_block=2**19)
    space, params = default_of(case, replace(cpu, limits=limits), elements)
    assert (len(space.parts(params)) > 1) == is_split


def test_what_does_not_fit_local_memory_is_refused(cpu):
    small = replace(cpu, limits=replace(cpu.limits, shared_bytes_per_block=8192))
    space = InCacheSpace(canonical_form(CASES["laplacian"].program).expr, {"N0": 1000}, small)
    assert space.applies()
    with pytest.raises(IllegalScheduleError, match="do not fit in local memory"):
        space.assess({"tile": 64})


def test_it_is_for_cpus_only():
    program = canonical_form(CASES["laplacian"].program).expr
    assert not InCacheSpace(program, {"N0": 1000}, H100).applies()
