"""On CUDA, work goes to the caller's stream, never waits, and can be captured in a graph."""

from functools import partial

import numpy as np
import pytest

import feinsum as fe
from feinsum.expr import array, einsum
from libraries import open_library

pytestmark = pytest.mark.gpu

CASES = {
    "one kernel": ("ej,ij->ei", [(1000, 3), (3, 3)], False),
    "scratch": ("i,i->", [(2**22,), (2**22,)], False),
    "copies": ("iaj,jbi->ba", [(30, 40, 50), (50, 60, 30)], True),
    "cuBLAS": ("ij,jk->ik", [(1500, 1500), (1500, 1500)], True),
}


@pytest.fixture(params=["wait", "background"])
def build(request, forget):
    return request.param


@pytest.fixture(params=CASES.values(), ids=CASES)
def case(request, build):
    """The call, its operands, and its result. Operands of ones give another result."""
    subscripts, shapes, library = request.param
    hosts = [np.random.default_rng(0).integers(0, 3, shape).astype(float) for shape in shapes]
    call = partial(fe.contract, subscripts, library=library or build != "wait", build=build)
    return call, hosts, np.einsum(subscripts, *hosts, optimize=True)


def test_the_cases_are_what_they_are_called():
    def recipe(subscripts, shapes, library):
        expr = einsum(subscripts, *(array(f"a{k}", shape) for k, shape in enumerate(shapes)))
        return fe.explain(expr, "cuda", library=library).route.code.recipe

    assert recipe(*CASES["scratch"]).scratch
    assert recipe(*CASES["cuBLAS"]).gemms


def test_a_cupy_graph(case):
    import cupy

    call, hosts, expected = case
    with cupy.cuda.Stream(non_blocking=True) as stream:
        operands = [cupy.ones_like(cupy.asarray(host)) for host in hosts]
        out = call(*operands)
        call(*operands, out=out).fill(0)
        stream.begin_capture()  # fails on a wait, and misses work on any other stream
        try:
            call(*operands, out=out)
        finally:
            graph = stream.end_capture()
        bystanders = [cupy.zeros(2**n) for n in range(6, 16)]  # in whatever the pool has free
        for operand, host in zip(operands, hosts, strict=True):
            operand.set(host)
        assert not out.any()
        for _ in range(2):
            graph.launch(stream)
        np.testing.assert_array_equal(out.get(), expected)
        assert not any(bystander.any() for bystander in bystanders)


def test_a_torch_graph(case):
    torch = pytest.importorskip("torch")
    call, hosts, expected = case
    operands = [torch.ones(host.shape, dtype=torch.float64, device="cuda") for host in hosts]
    call(*operands)
    graph = torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph):
        result = call(*operands)
    for operand, host in zip(operands, hosts, strict=True):
        operand.copy_(torch.from_numpy(host))
    graph.replay()
    np.testing.assert_array_equal(result.cpu().numpy(), expected)


def test_torch_work_follows_its_current_stream_without_waiting(case):
    torch = pytest.importorskip("torch")
    call, hosts, expected = case
    with torch.cuda.stream(stream := torch.cuda.Stream()):
        late = list(map(open_library("torch", "cuda").put, hosts))
        operands = list(map(torch.ones_like, late))
        call(*operands)
        stream.synchronize()
        torch.cuda._sleep(10**9)
        for operand, value in zip(operands, late, strict=True):
            operand.copy_(value)
        result = call(*operands)
        assert not stream.query()
        np.testing.assert_array_equal(result.cpu().numpy(), expected)


def test_with_out_nothing_is_allocated():
    import cupy

    class Counting(cupy.cuda.MemoryHook):
        name, requests = "counting", 0

        def malloc_preprocess(self, **details):
            self.requests += 1

    u, m, out = cupy.ones((1000, 3)), cupy.ones((3, 3)), cupy.empty((1000, 3))
    with Counting() as counting:
        fe.contract("ej,ij->ei", u, m, out=out, library=False)
        assert counting.requests == 0
        fe.contract("ej,ij->ei", u, m, library=False)
        assert counting.requests == 1


def test_numpy_arrays_can_be_sent_to_a_gpu():
    u = np.arange(3000.0).reshape(3, 1000).T
    np.testing.assert_array_equal(fe.contract("ej,ej->e", u, u, device="cuda"), (u * u).sum(1))
