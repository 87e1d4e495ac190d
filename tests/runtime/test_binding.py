"""Bound kernels, building ahead, named results and pickles."""

import pickle
import weakref

import numpy as np
import pytest

import feinsum as fe
from feinsum.errors import ArgumentError, ArgumentTypeError, DtypeError
from libraries import library_fixture, open_library

library = library_fixture(
    ("numpy", "cuda"), ("cupy", "cuda"), ("torch", "cuda"), ("pyopencl", "opencl")
)

STEP = fe.program(
    "count[e,i] = a * u[e,i] + b * w[i]; index[e,i] = u[e,i] - w[i]",
    arrays={"u": ("E", "P"), "w": ("P",), "a": (), "b": ()},
    outputs=["count", "index"],
)
U, W = np.arange(6.0).reshape(2, 3), np.array([1.0, 10, 100])


def assert_step(library, results, u=U, w=W, a=2, b=3):
    np.testing.assert_array_equal(library.get(results.count), a * u + b * w)
    np.testing.assert_array_equal(library.get(results.index), u - w)


def test_binds_chain_and_leave_their_kernel_as_it_was(library):
    kernel, u, w = fe.compile(STEP, library.device), library.put(U), library.put(W)
    first = kernel.bind(w=w, b=3)
    second = first.bind(a=2.0)
    assert_step(library, second(u=u))
    assert_step(library, second.bind(u=u)())
    assert_step(library, first(u=u, a=5), a=5)
    assert_step(library, kernel(u=u, w=library.put(-W), a=1, b=7), w=-W, a=1, b=7)
    assert type(second.bind(u=u)().count) is type(u)


def test_numpy_arrays_can_be_bound_for_any_library(library):
    bound = fe.compile(STEP, library.device).bind(w=np.repeat(W, 2)[::2], a=2, b=3)
    assert_step(library, bound(u=library.put(U)))


def test_a_call_with_the_same_arrays_reads_new_values_and_scalars(library):
    bound = fe.compile(STEP, library.device).bind(w=library.put(W), b=3)
    u, out = library.put(U), (library.put(0 * U), library.put(0 * U))
    for step in range(4):
        results = bound(u=u, a=step / 2, out=out)
        assert results[0] is out[0]
        assert_step(library, results, u=U + step, a=step / 2)
        u += 1


def test_a_new_array_is_not_taken_for_a_dead_one(library):
    bound = fe.compile(STEP, library.device).bind(w=library.put(W), a=2, b=3)
    out, memory = (library.put(0 * U), library.put(0 * U)), library.put(np.stack([U, -U, 2 * U]))
    for k, factor in [(0, 1), (1, -1), (2, 2)] * 2:
        assert_step(library, bound(u=memory[k], out=out), u=factor * U)
    u = library.put(U)
    bound(u=u, out=out)
    reference = weakref.ref(u)
    del u
    assert reference() is None


@pytest.mark.parametrize(
    "pair",
    [
        ("torch", "cpu"),
        *(pytest.param((n, "cuda"), marks=pytest.mark.gpu) for n in ("torch", "cupy")),
    ],
)
def test_an_array_that_changed_between_calls_is_looked_at_again(pair):
    library = open_library(*pair)
    bound = fe.compile(STEP, library.device).bind(w=library.put(W), a=2, b=3)
    u, out = library.put(U), (library.put(0 * U), library.put(0 * U))
    bound(u=u, out=out)
    if library.name == "torch":
        u.data = library.put(-U)
        assert_step(library, bound(u=u, out=out), u=-U)
        u.resize_(3, 2)
    else:
        u.shape = 3, 2
    with pytest.raises(ArgumentError, match="P is 3 in w"):
        bound(u=u, out=out)


def test_bad_bindings_are_refused(cpu):
    kernel = fe.compile(STEP, cpu)
    bound, u = kernel.bind(w=W, a=2), U.copy()
    for attempt, error, message in [
        (lambda: bound(u=U, w=W, b=1), ArgumentTypeError, "u, b by name: w is already bound"),
        (lambda: bound(u=U, a=1), ArgumentTypeError, "b is missing, a is already bound"),
        (lambda: bound.bind(w=W), ArgumentTypeError, "w is already bound"),
        (lambda: kernel.bind(v=W), ArgumentTypeError, "v is not one of them"),
        (lambda: kernel.bind(W), ArgumentTypeError, "not by position"),
        (lambda: kernel.bind(w=[1.0]), ArgumentTypeError, "w must be a NumPy"),
        (lambda: kernel.bind(a=W), ArgumentTypeError, "a must be a number"),
        (lambda: kernel.bind(w=W.astype("f4")), DtypeError, "w must have dtype float64"),
        (lambda: bound.bind(u=U.T), ArgumentError, "P is 3 in w"),
        (lambda: bound.bind(sizes={"P": 4}), ArgumentError, "P cannot be 4: it is 3 in w"),
        (lambda: bound.build(sizes={"P": 4}), ArgumentError, "P cannot be 4"),
        (lambda: bound.bind(sizes={"Q": 4}), ArgumentError, "not a size parameter"),
        (lambda: bound.bind(sizes={"E": 4})(u=U, b=1), ArgumentError, "E is 4 in the bound"),
        (lambda: bound.bind(u=u)(b=1, out=(0 * U, u)), ArgumentError, "overlaps u, which is bound"),
    ]:
        with pytest.raises(error, match=message):
            attempt()


def test_an_array_may_be_called_sizes(cpu):
    kernel = fe.compile(fe.einsum("i->", fe.array("sizes", ("n",))), cpu)
    assert kernel.bind(sizes=W)() == (111,)
    assert kernel.bind(sizes={"n": 3})(sizes=W) == (111,)


def test_jax_arrays_can_be_bound(cpu):
    jax = pytest.importorskip("jax")
    with jax.enable_x64(True), jax.default_device(jax.devices("cpu")[0]):
        bound = fe.compile(STEP, cpu).bind(w=jax.numpy.asarray(W), a=2, b=3)
        for results in (bound(u=jax.numpy.asarray(U)), bound.bind(u=U)()):
            assert [isinstance(leaf, jax.Array) for leaf in jax.tree.leaves(results)] == [True] * 2
            assert_step(open_library("numpy", cpu), results)


def test_a_built_kernel_builds_nothing_at_its_first_call(cpu, monkeypatch):
    kernel = fe.compile(STEP, cpu).build(sizes={"E": 2, "P": 3})
    monkeypatch.delattr("feinsum.runtime.choice.compile_code")
    assert_step(open_library("numpy", cpu), kernel(u=U, w=W, a=2, b=3))


def test_results_are_a_tuple_with_names(cpu):
    names = ["_y", "\N{MICRO SIGN}", "count"]
    text = "; ".join(f"{name}[i] = {k + 2} * w[i]" for k, name in enumerate(names))
    made = fe.compile(fe.program(text, arrays={"w": (3,)}, outputs=names), cpu)(w=W)
    for results in (made, pickle.loads(pickle.dumps(made))):
        assert isinstance(results, tuple)
        np.testing.assert_array_equal(results, [2 * W, 3 * W, 4 * W])
        assert [id(getattr(results, name)) for name in names] == list(map(id, results))


def test_kernels_pickle_with_what_is_bound(library):
    kernel, u = fe.compile(STEP, library.device, library=False), library.put(U)
    bound = kernel.bind(w=library.put(W), a=2, sizes={"E": 2})
    kernel, bound = pickle.loads(pickle.dumps((kernel, bound)))
    assert kernel.device == bound.device == library.device
    assert_step(library, kernel(u=u, w=library.put(W), a=2, b=3))
    assert_step(library, bound(u=u, b=3))
    with pytest.raises(ArgumentError, match="E is 2"):
        bound(u=library.put(U[:1]), b=3)


@pytest.mark.gpu
def test_a_repeated_call_is_captured_in_a_graph():
    import cupy

    library = open_library("cupy", "cuda")
    bound = fe.compile(STEP, "cuda").bind(w=W, b=3)
    with cupy.cuda.Stream(non_blocking=True) as stream:
        u, out = library.put(U), (library.put(0 * U), library.put(0 * U))
        bound(u=u, a=1.0, out=out)
        stream.begin_capture()
        results = bound(u=u, a=2.0, out=out)
        graph = stream.end_capture()
        bound(u=u, a=5.0, out=out)
        graph.launch(stream)
        assert_step(library, results)
