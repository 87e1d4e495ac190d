"""Calls of programs with index arrays: where accumulators start, overlaps, and bad indices."""

import numpy as np
import pytest

import feinsum as fe
from feinsum.backends import open_backend
from feinsum.errors import ArgumentError, FeinsumError
from libraries import library_fixture

library = library_fixture(
    ("numpy", "cuda"), ("cupy", "cuda"), ("torch", "cuda"), ("pyopencl", "opencl")
)


def indices(*shape):
    return {"shape": shape, "dtype": "int32"}


SPREAD = fe.program(
    "y[edges[1,e]] += 2 * x[edges[0,e]]",
    arrays={"x": ("N",), "y": ("M",), "edges": indices(2, "E")},
    outputs=["y"],
)
X, Y = np.array([1.0, 10, 100, 1000]), np.array([0.5, 0.25, 0.125])
EDGES = np.array([[3, 0, 1, -1, 2], [0, 0, 2, 1, -5]], np.int32)
ADDED = np.array([2002.0, 0, 20])


def test_an_accumulator_starts_from_zero_or_from_the_value_passed(library):
    kernel, put, get = fe.compile(SPREAD, library.device), library.put, library.get
    given = {"x": put(X), "edges": put(EDGES)}
    for apply, rest in [(kernel, given), (kernel.bind(edges=given["edges"]), {"x": given["x"]})]:
        y, out = put(Y), put(Y * np.nan)
        for _ in range(2):
            np.testing.assert_array_equal(get(apply.bind(sizes={"M": 3})(**rest).y), ADDED)
            np.testing.assert_array_equal(get(apply(**rest, out=(out,)).y), ADDED)
            np.testing.assert_array_equal(get(apply(**rest, y=y).y), Y + ADDED)
            np.testing.assert_array_equal(get(apply(**rest, y=y, out=(out,)).y), Y + ADDED)
            np.testing.assert_array_equal(get(apply.bind(y=y)(**rest).y), Y + ADDED)
        for times in (1, 2, 3):
            apply(**rest, y=y, out=(y,))
            np.testing.assert_array_equal(get(y), Y + times * ADDED)


def test_without_entries_an_accumulator_is_still_started(library):
    kernel, put = fe.compile(SPREAD, library.device), library.put
    given = {"x": put(X), "edges": put(EDGES[:, :0])}
    assert library.get(kernel(**given, out=(put(Y),)).y).tolist() == [0, 0, 0]
    assert library.get(kernel(**given, y=put(Y)).y).tolist() == Y.tolist()


def test_a_size_that_no_array_has_is_asked_for(cpu):
    with pytest.raises(ArgumentError, match=r"size M: pass y, or give out, or use bind\(sizes"):
        fe.compile(SPREAD, cpu)(x=X, edges=EDGES)


def test_out_may_overlap_what_is_gathered_or_passed(library):
    kernel, put, get = fe.compile(SPREAD, library.device), library.put, library.get
    added, edges = np.append(ADDED, 0), put(EDGES)
    x = put(X)
    np.testing.assert_array_equal(get(kernel(x=x, edges=edges, out=(x,)).y), added)
    x = put(X)
    np.testing.assert_array_equal(get(kernel(x=x, edges=edges, y=x, out=(x,)).y), X + added)
    x = put(X)
    kernel(x=put(X), edges=edges, y=x[:3], out=(x[1:],))
    np.testing.assert_array_equal(get(x)[1:], X[:3] + ADDED)


def test_out_may_be_the_index_array(library):
    twice = fe.program("q[i] = p[p[i]]", arrays={"p": indices("n")})
    host = np.random.default_rng(0).permutation(5000).astype(np.int32)
    p = library.put(host)
    fe.compile(twice, library.device)(p=p, out=(p,))
    np.testing.assert_array_equal(library.get(p), host[host])


def test_an_index_past_the_end_is_an_error(library):
    kernel, put, get = fe.compile(SPREAD, library.device), library.put, library.get
    bad = EDGES.copy()
    bad[1, 2] = 3
    x, y, message = put(X), put(Y), "edges has the index 3, which is past the end of y, of length 3"
    with pytest.raises(IndexError, match=message):
        kernel.bind(edges=put(bad), sizes={"M": 3})
    with pytest.raises(IndexError, match=message):
        kernel.bind(edges=put(bad))(x=x, out=(y,))
    if library.name == "numpy" or (library.name, library.device.kind) == ("torch", "cpu"):
        with pytest.raises(FeinsumError, match=message):
            kernel(x=x, edges=put(bad), out=(y,))
    else:
        assert get(kernel(x=x, edges=put(bad), out=(put(Y),)).y).tolist() == [2002, 0, 0]
        open_backend(library.device).synchronize()
        with pytest.raises(IndexError, match="earlier call, edges had an index past the end of"):
            kernel(x=x, edges=put(EDGES), out=(y,))
    np.testing.assert_array_equal(get(y), Y)
    for _ in range(2):
        np.testing.assert_array_equal(get(kernel(x=x, edges=put(EDGES), out=(y,)).y), ADDED)


def test_only_the_entries_that_are_picked_count_as_indices(cpu):
    arrays = {"x": (2, "N"), "inner": {"shape": (3,), "dtype": "uint64"}, "outer": indices("E")}
    kernel = fe.compile(fe.program("y[c,e] = x[c, inner[outer[e]]]", arrays=arrays), cpu)
    x, inner = np.stack([X, -X]), np.array([3, 2**40, 1], np.uint64)
    for apply, rest in [(kernel, {"inner": inner}), (kernel.bind(inner=inner), {})]:
        (y,) = apply(x=x, **rest, outer=np.array([2, -1, 0], np.int32))
        assert y[0].tolist() == [10, 0, 1000]
        with pytest.raises(IndexError, match=f"inner has the index {2**40}, .* axis 1 of x"):
            apply(x=x, **rest, outer=np.array([1], np.int32))
        with pytest.raises(IndexError, match=r"outer has the index 3, .* inner, of length 3"):
            apply(x=x, **rest, outer=np.array([3], np.int32))


def test_jax_arrays_are_accumulated_into_a_copy(cpu):
    jax = pytest.importorskip("jax")
    with jax.enable_x64(True), jax.default_device(jax.devices("cpu")[0]):
        x, y, edges = map(jax.numpy.asarray, (X, Y, EDGES))
        np.testing.assert_array_equal(fe.compile(SPREAD, cpu)(x=x, y=y, edges=edges).y, Y + ADDED)
        np.testing.assert_array_equal(y, Y)
