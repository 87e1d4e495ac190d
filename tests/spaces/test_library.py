import json
import random
from dataclasses import replace

import numpy as np
import pytest

from feinsum.backends import LoadedRecipe, open_backend
from feinsum.errors import ArgumentError
from feinsum.kernels.gemm import all_forms, is_matrix_product
from feinsum.recipe import Allowances, Code, Recipe
from feinsum.spaces.library import LibrarySpace
from running import H100, check_code, default_point, make_einsum, random_inputs, run_code

SIZES = {"E": 19, "F": 6}
SMALL = {"a": 5, "b": 4, "c": 3, "d": 7, "g": 2}
LARGE = dict.fromkeys("abcdef", 72)
PRODUCT = make_einsum("ef,fa->ea", "A B", a=5)


@pytest.fixture
def with_library(device):
    if device.backend == "opencl" and device.kind == "gpu":
        pytest.skip("no library")
    return device


def default_code(expr, device, allowed=None, sizes=SIZES):
    space = LibrarySpace(expr, sizes, device, allowed)
    return space.generate(space.starting_points()[0])


def test_every_form_of_random_contractions_is_right(with_library):
    """Each array is handed over in the form's layout, so no transpose needs building."""
    generator = random.Random(0)
    for _ in range(40):
        owners = {index: generator.choice(["01", "02", "12", "012"]) for index in SMALL}
        terms = [[index for index in SMALL if side in owners[index]] for side in "012"]
        terms = tuple(tuple(generator.sample(term, len(term))) for term in terms)
        for form in all_forms(terms, SMALL) if is_matrix_product(terms) else ():
            expr = make_einsum("{},{}->{}".format(*map("".join, form.layouts)), "A B", **SMALL)
            code = Code(Recipe((form.gemm(SMALL, "float64", tf32=False),)), {})
            check_code(with_library, code, expr, {})


@pytest.mark.parametrize(
    "dtype", ["float16", "bfloat16", "float32", "float64", "complex64", "complex128"]
)
@pytest.mark.parametrize("subscripts", ["ad,db->ab", "dca,dcb->cba"])
def test_every_dtype(with_library, subscripts, dtype):
    expr = make_einsum(subscripts, "A B", dtype, **SMALL)
    check_code(with_library, default_code(expr, with_library), expr, {})


def test_rows_with_transposes_and_size_parameters(with_library):
    expr = make_einsum("aebf,dfce->abcd", "A B, A C", **SMALL)
    code = default_code(expr, with_library)
    assert len(code.recipe.launches) == 3  # A is transposed once
    for sizes in SIZES, {"E": 1, "F": 33}, {"E": 0, "F": 2}:
        check_code(with_library, code, expr, sizes)


@pytest.mark.parametrize("sizes", [{"E": 0, "F": 3}, {"E": 3, "F": 0}, {"E": 1, "F": 1}])
def test_empty_and_single_extents(with_library, sizes):
    check_code(with_library, default_code(PRODUCT, with_library), PRODUCT, sizes)


def test_float16_is_summed_in_float32(with_library):
    expr = make_einsum("ij,jk->ik", "A B", "float16", i=8, j=8192, k=8)
    ones = {name: np.ones(operand.shape, np.float16) for name, operand in expr.arrays.items()}
    (result,) = run_code(with_library, default_code(expr, with_library), expr, {}, ones)
    assert (result == 8192).all()


@pytest.mark.parametrize(
    "subscripts",
    ["ac,cb->ab", "ca,bc->ba", "acd,db->abc", "eb,aecd->abcd", "bda,dc->abc", "ec,abed->abcd"],
)
def test_strides_take_the_place_of_transposes(subscripts):
    space = LibrarySpace(make_einsum(subscripts, "A B", **dict.fromkeys("abcde", 312)), {}, H100)
    recipe = space.generate(space.starting_points()[0]).recipe
    assert (len(recipe.gemms), recipe.launches, recipe.scratch) == (1, (), ())


@pytest.mark.parametrize(
    ("subscripts", "extents", "fits"),
    [
        ("ab,bc->ac", {"a": 4096, "b": 4096, "c": 4096}, True),
        ("gab,gbc->gac", {"g": 600, "a": 256, "b": 320, "c": 256}, True),
        ("ab,bc->ac", {"a": 100_000, "b": 140, "c": 140}, False),
        ("iae,ebd->iabd", {"i": 2, "a": 45, "e": 45, "b": 5, "d": 50_625}, False),
    ],
)
def test_cublas_is_the_default_where_its_tiles_fit(subscripts, extents, fits):
    space, _ = default_point(make_einsum(subscripts, "A B", **extents), {}, H100)
    assert (space.name == "library") == fits


def test_where_the_library_does_not_apply(cpu):
    def applies(expr, device=cpu, allowed=None):
        return LibrarySpace(expr, SIZES, device, allowed).applies()

    assert applies(PRODUCT)
    assert not applies(PRODUCT, allowed=Allowances(library=False))
    assert not applies(PRODUCT, replace(H100, backend="opencl"))
    assert not applies(make_einsum("ef,f->e", "A x", "int32"))
    assert not applies(make_einsum("ef,f->e", "A x", {"A": "float32"}))
    for subscripts in "ee,ef->f", "e,f->ef", "ef,f->":
        assert not applies(make_einsum(subscripts, "A B"))
    transposing = make_einsum("aebf,dfce->abcd", "A B", **LARGE)
    assert not applies(transposing, allowed=Allowances(scratch_bytes=1000))


def test_extents_past_int32_are_refused(cpu):
    huge = {"E": 2**31, "F": 2}
    code = default_code(PRODUCT, cpu)
    assert "32-bit" in Allowances().objection(code.recipe, huge)
    assert not LibrarySpace(PRODUCT, huge, cpu).applies()
    with pytest.raises(ArgumentError, match="library=False"):
        LoadedRecipe.build(open_backend(cpu), code).run([None, None], [None], huge)


def test_tf32_is_offered_only_when_asked_for():
    expr = make_einsum("ab,bc->ac", "A B", "float32", **LARGE)
    assert not default_code(expr, H100).recipe.tf32
    assert not default_code(PRODUCT, H100, Allowances(tf32=True)).recipe.tf32
    recipe = default_code(expr, H100, Allowances(tf32=True)).recipe
    assert recipe.tf32
    assert Recipe.from_json(json.loads(json.dumps(recipe.to_json()))) == recipe


@pytest.mark.gpu
def test_the_handles_math_mode_is_ignored_and_kept():
    import cupy
    from cupy.cuda import cublas

    device, tf32_math = open_backend("cuda").device, 3
    expr = make_einsum("ab,bc->ac", "A B", "float32", a=256, b=256, c=256)
    handle = cupy.cuda.Device(device.index).cublas_handle
    cublas.setMathMode(handle, tf32_math)
    try:
        check_code(device, default_code(expr, device), expr, {})
        assert cublas.getMathMode(handle) == tf32_math
    finally:
        cublas.setMathMode(handle, cublas.CUBLAS_DEFAULT_MATH)
    inputs = random_inputs(expr, {})
    code = default_code(expr, device, Allowances(tf32=True))
    (rounded,) = run_code(device, code, expr, {}, inputs)
    assert 1e-4 < abs(rounded - inputs["A"] @ inputs["B"]).max() < 0.1
