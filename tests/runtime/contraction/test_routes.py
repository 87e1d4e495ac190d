"""Every route gives NumPy's values, in our dtypes and layouts, however the operands lie."""

import ctypes
import itertools
import tracemalloc
from collections import Counter
from dataclasses import replace
from functools import partial
from unittest.mock import Mock

import numpy as np
import pytest

import feinsum as fe
from calls import assert_right, random_call
from feinsum.backends import LoadedRecipe, open_backend
from feinsum.expr.dtypes import is_bfloat16, parse_dtype, promote, working_dtype
from feinsum.kernels.strided.kernel import generate_strided
from feinsum.runtime.arrays import DESCRIBERS, kind_of_all
from feinsum.runtime.arrays.cuda import CudaArrays
from feinsum.runtime.arrays.numpy import NumPyArrays
from feinsum.runtime.contraction import (
    numpy_matmul,
    numpy_route,
    numpy_stages,
    offers,
    strided_route,
)
from feinsum.runtime.contraction.cuda_route import CudaRoute
from feinsum.runtime.contraction.problem import Problem
from libraries import open_library
from running import IS_THOROUGH, make_einsum
from stored import store_default

DTYPES = [
    *("float64", "float64 float64", "float32 float32 float32", "complex64 float64"),
    *("float16", "float16 float16", "bfloat16 bfloat16 int8", "uint8 int16", "bool bool bool"),
]


def calls(dtypes, count):
    rng = np.random.default_rng(0)
    return [random_call(rng, list(map(parse_dtype, dtypes.split()))) for _ in range(count)]


def on_host(call):
    operands = [view.of(NumPyArrays, np.copy) for view in call.views]
    layouts = [NumPyArrays.layout(DESCRIBERS[np.ndarray](operand)) for operand in operands]
    dtype = promote(operand.dtype for operand in operands)
    return operands, Problem.of(call.subscripts, layouts, None, dtype, call.order)


def assert_right_and_dense(call, result):
    assert_right(call, result := np.asarray(result))
    assert result.flags[call.order]


@pytest.mark.parametrize("dtypes", DTYPES)
def test_numpy(dtypes, monkeypatch):
    monkeypatch.setattr(numpy_route, "_FEW_PRODUCTS", 20)
    monkeypatch.setattr(numpy_matmul, "_FEW_ENTRIES", 0)
    monkeypatch.setattr(numpy_matmul, "_CALL_COST", 0)
    monkeypatch.setattr(numpy_stages, "_SLAB_BYTES", 512)
    for call in calls(dtypes, 100):
        operands, _ = on_host(call)
        result = fe.contract(call.subscripts, *operands, order=call.order, build="never")
        assert_right_and_dense(call, result)
        assert not any(np.shares_memory(result, operand) for operand in operands)


def matmul_at_addresses(gemm):
    """Stands in for cuBLAS, and is as strict about leading dimensions."""
    dtype = parse_dtype(gemm.dtype)

    def matrices(address, batch, shape, strides, is_transposed):
        assert strides.leading >= shape[not is_transposed]
        steps = (strides.batch, *((1, strides.leading) if is_transposed else (strides.leading, 1)))
        span = 1 + sum(step * (n - 1) for step, n in zip(steps, (batch, *shape), strict=True))
        memory = (ctypes.c_char * (span * dtype.itemsize)).from_address(address)
        return np.ndarray((batch, *shape), dtype, memory, 0, np.multiply(steps, dtype.itemsize))

    def multiply(sizes, addresses, stream):
        shapes = (sizes.m, sizes.k), (sizes.k, sizes.n), (sizes.m, sizes.n)
        arrays = addresses, [sizes.batch] * 3, shapes, sizes.strides, (*gemm.transposed, False)
        a, b, c = map(matrices, *arrays)
        c[...] = a.astype(working_dtype(dtype)) @ b.astype(working_dtype(dtype))

    return lambda sizes: partial(multiply, sizes)


class AsIfOnCuda(NumPyArrays, CudaArrays):
    multiply = staticmethod(np.multiply)

    @classmethod
    def add_up(cls, array, axes, out):
        np.sum(array, axes, out.dtype, out)

    stream = int


@pytest.mark.parametrize("dtypes", DTYPES)
def test_the_steps_around_cublas(dtypes):
    kind = AsIfOnCuda(Mock(load_gemm=matmul_at_addresses))
    for call in calls(dtypes, 100):
        operands, problem = on_host(call)
        assert_right_and_dense(call, CudaRoute(kind, problem, tf32=False)(operands, None))


@pytest.mark.parametrize("dtypes", DTYPES if IS_THOROUGH else ["float64 float64"])
def test_the_strided_kernel_of_a_gpu(dtypes, gpu_like, device, monkeypatch):
    monkeypatch.setattr(strided_route, "_FEW_PRODUCTS", 1000)
    monkeypatch.setattr("feinsum.kernels.strided.planning._TERMS_WORTH_A_LAUNCH", 0)
    backend, kernels, splits = open_backend(device), {}, 0
    for call in calls(dtypes, 150):
        operands, problem = on_host(call)
        plan = strided_route.StridedPlan(problem, "gpu")
        for pattern in set(plan.patterns) - set(kernels):
            code = generate_strided(pattern, replace(gpu_like, kind="gpu"))
            kernels[pattern] = LoadedRecipe.build(backend, code)
        route = plan.route(NumPyArrays(backend), [kernels[pattern] for pattern in plan.patterns])
        assert_right_and_dense(call, route(operands, None))
        splits += any(step.sharing.parts > 1 for step, _ in plan.steps)
    assert splits


@pytest.mark.parametrize("dtypes", DTYPES if IS_THOROUGH else ["uint8 int16"])
def test_a_sweep_builds_one_strided_kernel(dtypes, forget, monkeypatch, caplog):
    monkeypatch.setattr(offers, "_MARGIN", 1e9)
    with caplog.at_level("INFO", "feinsum"):
        for call in calls(dtypes, 100):
            operands, _ = on_host(call)
            result = fe.contract(call.subscripts, *operands, order=call.order, library=False)
            assert_right_and_dense(call, result)
    assert caplog.text.count("generated") == 1


@pytest.mark.gpu
@pytest.mark.parametrize("build", ["never", "wait"])
@pytest.mark.parametrize("name", ["cupy", "torch"])
@pytest.mark.parametrize("dtypes", DTYPES)
def test_on_cuda(dtypes, name, build, forget, monkeypatch):
    monkeypatch.setattr(offers, "_MARGIN", 1e9)
    library = open_library(name, "cuda")

    def put(host):
        if name == "torch" and is_bfloat16(host.dtype):
            return library.put(host.astype(np.float32)).bfloat16()
        return library.put(host)

    example = put(np.ones(1))
    kind = kind_of_all(["a"], [DESCRIBERS[type(example)](example)])
    for call in calls(dtypes, 12 if (name, build) == ("cupy", "never") else 100):  # CuPy compiles
        operands = [view.of(kind, put) for view in call.views]
        result = fe.contract(call.subscripts, *operands, order=call.order, build=build)
        layout = kind.layout(DESCRIBERS[type(result)](result))
        assert layout.is_contiguous(call.order)
        is_brain = name == "torch" and is_bfloat16(layout.dtype)
        assert_right(call, library.get(result.float() if is_brain else result).astype(layout.dtype))


@pytest.mark.gpu
@pytest.mark.parametrize("build", ["never", "wait"])
@pytest.mark.parametrize("name", ["cupy", "torch"])
@pytest.mark.parametrize("subscripts", ["ij,ik->jk", "ij->j", "ij,ij->"])
def test_long_sums_on_cuda_do_not_drift(subscripts, name, build, forget, monkeypatch):
    monkeypatch.setattr(offers, "_MARGIN", 1e9)
    library, host = open_library(name, "cuda"), np.full((10**7, 2), 0.1, np.float32)
    count = subscripts.count(",") + 1
    result = fe.contract(subscripts, *[library.put(host)] * count, build=build)
    expected = np.einsum(subscripts, *[host.astype(float)] * count)
    np.testing.assert_allclose(library.get(result), expected, rtol=1e-5)


@pytest.mark.gpu
def test_pytorchs_tf32_setting_does_not_reach_us(forget, monkeypatch):
    torch = pytest.importorskip("torch")
    monkeypatch.setattr(torch.backends.cuda.matmul, "allow_tf32", True)
    a = torch.full((512, 512), 1 + 2**-14, device="cuda")
    result = fe.contract("ij,jk->ik", a, torch.eye(512, device="cuda"), build="never")
    assert torch.equal(result, a)


IMAGE, ROWS = np.ones((200, 300)), np.ones((50, 400))
IN_PLACE = {
    "windows": (
        "yxij,ij->yx",
        np.lib.stride_tricks.sliding_window_view(IMAGE, (17, 17)),
        IMAGE[:17, :17],
        {},
    ),
    "broadcast": ("bij,j->bi", np.broadcast_to(ROWS, (1000, 50, 400)), ROWS[0], {}),
    "gaps": ("ij,j->i", np.ones((1000, 2000))[:, ::2], np.ones(1000), {}),
    "cast": ("ij,jk->ik", np.ones((1000, 1000), np.uint8), np.ones((1000, 3)), {}),
    "out": ("ij,j->ij", np.ones((1000, 1000)), np.ones(1000), {"out": np.empty((1000, 1000))}),
    "dtype": ("ij,ij->j", *np.ones((2, 2000, 2000), np.uint8), {"dtype": np.int64}),
}


@pytest.mark.parametrize("name", IN_PLACE)
def test_numpy_makes_no_large_copy(name, forget):
    assert_no_large_copy(*IN_PLACE[name], build="never")


@pytest.mark.slow
@pytest.mark.parametrize("name", ["windows", "broadcast", "dtype"])
def test_kernels_make_no_large_copy(name, forget):
    assert_no_large_copy(*IN_PLACE[name], library=False)


def test_a_record_is_passed_over_if_it_needs_a_large_copy(cpu, forget):
    store_default(cpu, make_einsum("ej,j->e", "a b", e="E", j=400))
    assert_no_large_copy(*IN_PLACE["broadcast"], build="background")


def test_objects_are_multiplied_in_pairs_and_in_order():
    words = np.array([[Word("a"), Word("b")] * 5] * 10)
    arguments = "ij,jk,kl,l->i", words, words.T, words, words[0]
    assert list(fe.contract(*arguments)) == list(np.einsum(*arguments))


class Word(Counter):
    """A sum of words, whose product does not commute."""

    def __mul__(self, other):
        pairs = itertools.product(self.items(), other.items())
        return sum((Word({a + b: m * n}) for (a, m), (b, n) in pairs), Word())

    def __add__(self, other):
        return Word(super().__add__(other))

    def __radd__(self, zero):
        return self


def assert_no_large_copy(*case, **how):
    *arguments, options = case
    expected = np.einsum(*arguments, **options).copy()
    np.testing.assert_array_equal(fe.contract(*arguments, **options, **how), expected)
    tracemalloc.start()
    try:
        fe.contract(*arguments, **options, **how)
        assert tracemalloc.get_traced_memory()[1] < 3e6
    finally:
        tracemalloc.stop()
