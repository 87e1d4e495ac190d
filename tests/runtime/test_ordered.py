"""Deterministic kernels, which store their contributions and add them up in a fixed order."""

import pickle

import numpy as np
import pytest

import feinsum as fe
from feinsum.errors import ArgumentError, ArgumentTypeError
from feinsum.plan.phases import local_programs, phases_of
from libraries import library_fixture

library = library_fixture(
    ("numpy", "cuda"), ("cupy", "cuda"), ("torch", "cuda"), ("pyopencl", "opencl")
)


def indices(*shape, dtype="int32"):
    return {"shape": shape, "dtype": dtype}


LOCAL = "u[e,i] = x[nodes[e,i]]; v[e,i] = sum(j, K[e,i,j] * u[e,j])"
ARRAYS = {"x": ("N",), "K": ("E", 3, 3), "nodes": indices("E", 3)}
LAPLACE = fe.program(
    f"{LOCAL}; y[nodes[e,i]] += v[e,i]", arrays=ARRAYS | {"y": ("N",)}, outputs=["y"]
)


def added(shape, where, values):
    """Add up as a program does. `where` has an index array for each axis."""
    *where, values = np.broadcast_arrays(*where, values)
    exists, total = np.all([one >= 0 for one in where], axis=0), np.zeros(shape, values.dtype)
    np.add.at(total, tuple(one[exists] for one in where), values[exists])
    return total


def skewed(rng, rows, shape):
    """Draw indices of which some are negative, and half are of the last row."""
    return np.where(rng.random(shape) < 0.5, rows - 1, rng.integers(-1, rows - 2, shape)).astype(
        "i4"
    )


def test_contributions_are_added_in_the_order_of_their_indices(device):
    program = fe.program(
        "y[at[e]] += v[e]", arrays={"v": ("E",), "y": ("N",), "at": indices("E")}, outputs=["y"]
    )
    rng = np.random.default_rng(0)
    v, at = rng.normal(size=3000) * 10.0 ** rng.integers(-8, 8, 3000), rng.integers(-1, 200, 3000)
    kernel = fe.compile(program, device, deterministic=True)
    (y,) = kernel(v=v, at=at.astype("i4"), out=(np.full(210, np.nan),))
    np.testing.assert_array_equal(y, added(210, [at], v))


def test_an_operator_gives_the_same_bits_however_it_is_called(library):
    rng, put, get = np.random.default_rng(1), library.put, library.get
    x, k, nodes = rng.normal(size=300), rng.normal(size=(400, 3, 3)), skewed(rng, 300, (400, 3))
    expected = added(300, [nodes], np.einsum("eij,ej->ei", k, np.where(nodes < 0, 0, x[nodes])))
    kernel = fe.compile(LAPLACE, library.device, deterministic=True)
    first = get(kernel(x=put(x), K=put(k), nodes=put(nodes)).y)
    np.testing.assert_allclose(first, expected, atol=1e-11)
    bound, y = kernel.bind(K=put(k), nodes=put(nodes)).build({"N": 300}), put(x * np.nan)
    for apply in (bound, bound, pickle.loads(pickle.dumps(bound))):
        np.testing.assert_array_equal(get(apply(x=put(x), out=(y,)).y), first)
    bound(x=put(x), y=y, out=(y,))
    np.testing.assert_allclose(get(y), 2 * expected, atol=1e-11)
    with pytest.raises(IndexError, match="nodes has the index 300"):
        kernel(x=put(x), K=put(k), nodes=put(nodes + 1))


def test_a_long_row_does_not_drift(device):
    arrays = {"v": {"shape": ("E",), "dtype": "float32"}, "at": indices("E", dtype="uint8")}
    arrays["y"] = {"shape": (2,), "dtype": "float32"}
    kernel = fe.compile(
        fe.program("y[at[e]] += v[e]", arrays=arrays, outputs=["y"]), device, deterministic=True
    )
    (y,) = kernel(v=np.full(10**6, 0.1, "f4"), at=np.ones(10**6, "u1"))
    np.testing.assert_allclose(y, [0, 1e5], rtol=3e-6)


@pytest.mark.parametrize("dtype", ["float64", "complex64"])
def test_components_lie_on_either_side_of_the_rows(device, dtype):
    shapes = {"v": ("E", 2, "C"), "y": (2, "N", "C")}
    arrays = {name: {"shape": shape, "dtype": dtype} for name, shape in shapes.items()}
    text, rng = "y[b, at[e], c] += v[e,b,c]", np.random.default_rng(2)
    program = fe.program(text, arrays=arrays | {"at": indices("E")}, outputs=["y"])
    v, at = rng.integers(9, size=(9000, 2, 3)).astype(dtype), skewed(rng, 500, 9000)
    v *= 1 + 2j if dtype == "complex64" else 1
    bound = fe.compile(program, device, deterministic=True).bind(at=at, sizes={"N": 500})
    where = np.arange(2)[:, None], at[:, None, None], np.arange(3)
    np.testing.assert_array_equal(bound(v=v).y, added((2, 500, 3), where, v))


def test_statements_share_accumulators_and_read_them_afterwards(device):
    program = fe.program(
        """
        degree[edges[0,e]] += 1.0
        degree[n] += bias[n]
        seen[edges[1,e]] += 1
        A[1, edges[0,e], renamed[edges[1,e]]] += degree[edges[0,e]] * w[e]
        A[c,n,n] += bias[n]
        total = sum((c,m,n), A[c,m,n])
        """,
        arrays={
            "w": ("E",),
            "bias": ("N",),
            "degree": ("N",),
            "A": (2, "N", "N"),
            "edges": indices(2, "E"),
            "seen": indices("N"),
            "renamed": indices("N"),
        },
        outputs=["total", "A", "seen", "degree"],
    )
    rng, n = np.random.default_rng(3), np.arange(4)
    edges, renamed = rng.integers(-1, 4, (2, 50), "i4"), np.array([2, -1, 0, 0], "i4")
    w, bias = rng.integers(9, size=50).astype(float), n + 0.5
    degree = added(4, edges[:1], 1.0) + bias
    columns = np.where(edges[1] < 0, -1, renamed[edges[1]])
    matrices = added((2, 4, 4), [1, edges[0], columns], degree[edges[0]] * w) + np.diag(bias)
    kernel = fe.compile(program, device, deterministic=True)
    results = kernel(w=w, bias=bias, edges=edges, renamed=renamed)
    for found, expected in zip(
        results, [matrices.sum(), matrices, added(4, edges[1:], 1), degree], strict=True
    ):
        np.testing.assert_array_equal(found, expected)
    empty = kernel(w=w[:0], bias=bias, edges=edges[:, :0], renamed=renamed)
    np.testing.assert_array_equal(empty.A, [np.diag(bias)] * 2)


def test_the_local_program_is_the_one_that_a_user_would_write():
    (local,) = local_programs(LAPLACE)
    assert fe.is_isomorphic(local, fe.program(LOCAL, arrays=ARRAYS, outputs=["v"]))
    counting = {"at": indices("E"), "y": indices("N")}
    assert not phases_of(fe.program("y[at[e]] += 1", arrays=counting, outputs=["y"]))


def test_untuned_code_does_not_depend_on_earlier_calls(cpu, monkeypatch, tmp_path):
    expr = fe.einsum("ij->j", fe.array("x", ("M", "N")))

    def route_after(*earlier):
        monkeypatch.setenv("FEINSUM_CACHE", str(tmp_path / str(len(earlier))))
        for sizes in (*earlier, {"M": 2**19, "N": 2}):
            route = fe.explain(expr, cpu, sizes=sizes, deterministic=True).route
        return route.description

    assert route_after({"M": 2, "N": 2**19}) == route_after()


def test_explain_shows_the_local_program_and_the_additions(cpu):
    explanation = fe.explain(LAPLACE, cpu, sizes={"N": 300, "E": 400}, deterministic=True)
    assert "y[nodes[e,i]] += v[e,i]" in explanation.plan.groups[-1].statements
    assert "in a fixed order" in repr(explanation)
    assert not any("atomic" in source for source in explanation.route.sources())


def test_bad_options_are_refused(cpu):
    with pytest.raises(ArgumentTypeError, match="deterministic must be True or False"):
        fe.compile(LAPLACE, cpu, deterministic="yes")
    with pytest.raises(ArgumentError, match="stores its contributions"):
        fe.compile(LAPLACE, cpu, deterministic=True, scratch_bytes=0).build({"N": 9, "E": 9})


def test_tuning_stores_the_record_that_the_kernel_uses(cpu, tmp_path):
    nodes, path = np.arange(3000, dtype="i4").reshape(-1, 3) // 2, tmp_path / "feinsum.db"
    options = {"database": path, "deterministic": True}
    record = fe.tune(LAPLACE, cpu, data={"nodes": nodes}, trials=1, workers=1, **options)
    assert fe.compile(LAPLACE, cpu, **options).record_for(record.sizes) == record
    assert not fe.query(LAPLACE, cpu, path)


def test_an_index_array_may_be_updated_by_the_call_that_scatters_through_it(cpu):
    arrays = {"v": ("E",), "y": ("N",), "at": indices("E"), "k": indices("E")}
    program = fe.program("y[at[e]] += v[e]; next[e] = k[e] + 1", arrays, outputs=["y", "next"])
    at, k = np.array([1, 1, 0], "i4"), np.array([4, 5, 6], "i4")
    kernel = fe.compile(program, cpu, deterministic=True)
    y, _ = kernel(v=np.array([1.0, 2, 4]), at=at, k=k, out=(np.empty(2), at))
    assert (y.tolist(), at.tolist()) == ([4, 3], [5, 6, 7])
