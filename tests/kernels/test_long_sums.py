"""Terms of one value are the hardest for a sum: each addition rounds the same way."""

import random

import numpy as np
import pytest

import feinsum as fe
from feinsum.backends.blocked import blocked_matmul
from feinsum.canonical import canonical_form
from feinsum.expr import resolve_shape
from feinsum.recipe import Allowances
from feinsum.spaces.registry import space_named
from running import H100, check_code, make_einsum, random_point, run_code, spaces_for

TOLERANCES = {"float16": 1e-3, "float32": 5e-6, "complex64": 5e-6, "float64": 3e-13}


def assert_does_not_drift(device, code, expr, sizes):
    inputs = {
        name: np.full(
            resolve_shape(one.shape, sizes), 0.1 + 0.7j if one.dtype.kind == "c" else 0.1
        ).astype(one.dtype)
        for name, one in expr.arrays.items()
    }
    summed = resolve_shape([n for i, n in expr.extents.items() if i not in expr.output], sizes)
    for row, actual in zip(expr.rows, run_code(device, code, expr, sizes, inputs), strict=True):
        term = np.prod([complex(inputs[one.name].flat[0]) for one in row])
        error = np.abs(actual.astype(complex) / (term * np.prod(summed)) - 1).max()
        assert error < TOLERANCES[actual.dtype.name]


@pytest.mark.parametrize(
    ("space", "expr", "size"),
    [
        ("direct", make_einsum("i->", "x", "float32"), 3_000_001),
        ("direct", make_einsum("ijk->", "x", "float32", j=7, k=50), 3001),
        ("direct", make_einsum("ij->", "x", "complex64", i=100_003), 3),
        ("direct", make_einsum("i->", "x", "float64"), 3_000_001),
        ("reduction", make_einsum("nch->c", "x", "float32", c=3, h=100), 20_001),
        ("reduction", make_einsum("i,i->", "x y, x z", "complex64"), 1_000_001),
        ("reduction", make_einsum("i,i->", "x y", "float16"), 3_000_001),
        ("library", make_einsum("ei,ej->ij", "u v", "float32", i=2, j=3), 60_001),
    ],
)
def test_no_split_drifts(device, space, expr, size):
    sizes = dict.fromkeys(expr.size_parameters, size)
    space = space_named(space)(expr, sizes, device)
    if space.name == "library" and device.kind != "cpu":
        pytest.skip("a GPU's library rounds in its own way")
    default = space.starting_points()[0]
    for params in (default, *([{**default, "fill": 0}] if "fill" in default else [])):
        assert_does_not_drift(device, space.generate(params), expr, sizes)


@pytest.mark.parametrize("dtype", ["float32", "complex64"])
def test_vector_registers_do_not_drift(cpu, dtype):
    expr = make_einsum("ijk,jkl->il", "a b", dtype, i=3, j=1001, k=30, l=17)
    space = space_named("cpu")(expr, {}, cpu)
    code = space.generate(space.starting_points()[0])
    assert_does_not_drift(cpu, code, expr, {})
    check_code(cpu, code, expr, {})


@pytest.mark.parametrize(
    ("space", "expr", "size", "pinned"),
    [
        ("tiled", make_einsum("ei,ej->ij", "u v", "complex64", i=4, j=3), 50_001, {"fill": 0}),
        ("tiled", make_einsum("ei,ej->ij", "u v", "float64", i=4, j=3), 50_001, {"fill": 0}),
        ("reduction", make_einsum("i->", "x", "float32"), 1_000_001, {"threads_i": 512}),
        ("element", make_einsum("ij,ej->ei", "D u", "complex64", i=2, j=5001), 5, {}),
    ],
)
def test_gpu_schedules_do_not_drift(gpu_like, space, expr, size, pinned):
    sizes = dict.fromkeys(expr.size_parameters, size)
    space = space_named(space)(expr, sizes, gpu_like)
    code = space.generate({**random_point(space, random.Random(0)), **pinned})
    assert_does_not_drift(gpu_like, code, expr, sizes)
    check_code(gpu_like, code, expr, dict.fromkeys(sizes, min(size, 300)))


def test_the_variance_of_many_like_values(device):
    text = "mean = sum(i, x[i]) / n; var = sum(i, (x[i] - mean)**2) / n"
    arrays = [fe.array("x", ("N",), "float32"), fe.array("n", (), "float32")]
    kernel = fe.compile(fe.program(text, arrays, ["mean", "var"]), device, library=False)
    x = 100 + np.random.default_rng(0).random(48_000_000, np.float32)
    np.testing.assert_allclose(kernel(x=x, n=len(x)), [100.5, 1 / 12], rtol=1e-3)


def test_a_hundred_million_terms_with_and_without_infinities(device):
    kernel = fe.compile(make_einsum("i->", "x", "float32"), device, library=False)
    x = np.full(100_000_000, 0.1, np.float32)
    np.testing.assert_allclose(kernel(x=x), 1e7, rtol=1e-5)
    x = x[:1_000_000]
    x[5] = np.inf
    assert kernel(x=x)[0] == np.inf
    x[-5] = -np.inf
    assert np.isnan(kernel(x=x)[0])


@pytest.mark.parametrize(("m", "k", "n"), [(1, 3_000_001, 1), (300, 20_001, 1), (40, 70_001, 33)])
def test_the_hosts_products_do_not_drift(m, k, n):
    a, b = np.full((1, k, m), 0.1, np.float32).mT, np.full((2, k, n), 0.7, np.float32)
    a[0, 0], b[1, -1] = 0.3, 1000
    blocked_matmul(a, b, out := np.empty((2, m, n), np.float32), out.dtype)
    np.testing.assert_allclose(out, a.astype(float) @ b.astype(float), rtol=1e-5)


@pytest.mark.parametrize("dtype", ["float32", "complex64"])
@pytest.mark.parametrize("orders", ["CC", "CF", "FC", "FF"])
@pytest.mark.parametrize(("m", "n"), [(1, 3), (3, 1), (2, 3), (100, 1)])
def test_the_hosts_thin_products_do_not_drift_in_any_layout(m, n, orders, dtype):
    a, b = np.full((m, 8192), 0.1, dtype, orders[0]), np.full((8192, n), 0.1, dtype, orders[1])
    blocked_matmul(a, b, out := np.empty((m, n), dtype), out.dtype)
    np.testing.assert_allclose(out, a.astype(complex) @ b.astype(complex), rtol=5e-6)


def test_cublas_is_not_given_a_long_single_precision_sum():
    expr = canonical_form(make_einsum("ei,ej->ij", "u v", "float32", i=512, j=512)).expr
    short, long = {"N0": 10_000}, {"N0": 1_000_000}
    assert "library" not in [space.name for space in spaces_for(expr, long, H100)]
    library = space_named("library")(expr, short, H100)
    recipe = library.generate(library.starting_points()[0]).recipe
    assert Allowances().objection(recipe, short) is None
    assert "too long" in Allowances().objection(recipe, long)
