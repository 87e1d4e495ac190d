"""The verifier on gathers and scatter-adds, with NumPy in the place of a kernel."""

import math
import random

import numpy as np
import pytest

import feinsum as fe
import random_operators
from feinsum.backends import open_backend
from feinsum.expr import resolve_shape
from feinsum.recipe import Recipe
from feinsum.tuning.verification import program_sample
from feinsum.tuning.verification.choice import choose_references
from feinsum.tuning.verification.harness import Harness, make_harnesses


class HostKernel:
    """It runs a function of the arrays, whose accumulators hold their first values."""

    recipe = Recipe(())

    def __init__(self, backend, expr, function):
        self._backend, self._expr, self._function = backend, expr, function

    def run(self, inputs, outputs, sizes, scalars=()):
        arrays, hosts = (*self._expr.arrays.values(), *self._expr.accumulators), {}
        every = (*self._expr.arrays.values(), *self._expr.results)
        buffers = dict(zip(every, inputs + outputs, strict=True))
        for array in arrays:
            hosts[array.name] = np.empty(resolve_shape(array.shape, sizes), array.dtype)
            self._backend.read(buffers[array], hosts[array.name])
        with np.errstate(all="ignore"):
            values = self._function(**hosts)
        for result, value in zip(self._expr.results, values, strict=True):
            self._backend.write(buffers[result], np.array(value, result.dtype, order="C"))


@pytest.fixture(scope="module")
def backend():
    return open_backend("cpu")


def fault_of(harnesses, backend, expr, function):
    kernel = HostKernel(backend, expr, function)
    return next(filter(None, (one.verify(kernel).fault for one in harnesses)), None)


def indices(*shape, dtype="int32"):
    return {"shape": shape, "dtype": dtype}


def floats(*shape):
    return {"shape": shape, "dtype": "float32"}


def gather(x, at):
    return np.where(at >= 0, x[np.maximum(at, 0)], 0)


def scatter(y, at, values, order=slice(None)):
    np.add.at(y, at[at >= 0][order], np.broadcast_to(values, at.shape)[at >= 0][order])
    return y


LAPLACE = fe.program(
    """
    u[e,i] = x[nodes[e,i]]
    v[e,i] = sum(j, K[e,i,j] * u[e,j]) + 1
    y[nodes[e,i]] += v[e,i]
    energy = sum((e,i), u[e,i] * v[e,i])
    """,
    {"x": floats("N"), "y": floats("N"), "K": floats("E", 4, 4), "nodes": indices("E", 4)},
    outputs=["y", "energy"],
)
SIZES = {"E": 30_011, "N": 9001}


def laplace(x, K, nodes, y, read=gather, add=scatter, summed=slice(None)):  # noqa: N803
    u = read(x, nodes)
    v = np.einsum("eij,ej->ei", K, u) + 1
    return add(y, nodes, v), (u * v)[summed].sum(dtype=float)


def last_changed(array, change):
    array = array.copy()
    array[-1, -1] = change(array[-1, -1])
    return array


def without_atomics(y, at, values):
    y[at[at >= 0]] += values[at >= 0]
    return y


AT_ANY_SIZE = {
    "a lost contribution": {"add": lambda y, at, v: scatter(y, at, last_changed(v, lambda _: 0))},
    "a doubled one": {"add": lambda y, at, v: scatter(y, at, last_changed(v, lambda x: 2 * x))},
    "a misdirected one": {"add": lambda y, at, v: scatter(y, last_changed(at, lambda k: k ^ 2), v)},
    "overwriting": {"add": lambda y, at, v: scatter(0 * y, at, v)},
    "a race": {"add": without_atomics},
    "a wrong gather": {"read": lambda x, at: gather(x, last_changed(at, lambda k: k ^ 2))},
    "half a sum": {"summed": slice(None, None, 2)},
}
WITH_NEGATIVE_INDICES = {
    "a gather that clamps": {"read": lambda x, at: x[np.maximum(at, 0)]},
    "a gather that wraps": {"read": lambda x, at: x[at % len(x)]},
    "a scatter that clamps": {"add": lambda y, at, v: scatter(y, np.maximum(at, 0), v)},
    "only -1 is absent": {"add": lambda y, at, v: scatter(y, np.where(at < -1, 0, at), v)},
}


@pytest.fixture(scope="module")
def laplace_harnesses(backend):
    nodes = np.random.default_rng(0).integers(SIZES["N"] - 3, size=(SIZES["E"], 4), dtype=np.int32)
    return make_harnesses(backend, LAPLACE, SIZES, {"nodes": nodes})


@pytest.mark.parametrize("order", [slice(None), slice(None, None, -1)])
def test_additions_pass_in_any_order(backend, laplace_harnesses, order):
    def kernel(**arrays):
        return laplace(**arrays, add=lambda y, at, v: scatter(y, at, v, order))

    assert fault_of(laplace_harnesses, backend, LAPLACE, kernel) is None


@pytest.mark.parametrize("fault", AT_ANY_SIZE)
def test_faults_show_on_the_users_indices_at_full_size(backend, laplace_harnesses, fault):
    def kernel(**arrays):
        return laplace(**arrays, **AT_ANY_SIZE[fault])

    assert "wrong" in fault_of(laplace_harnesses[-1:], backend, LAPLACE, kernel)


@pytest.mark.parametrize("fault", WITH_NEGATIVE_INDICES)
def test_negative_indices_are_tried(backend, laplace_harnesses, fault):
    def kernel(**arrays):
        return laplace(**arrays, **WITH_NEGATIVE_INDICES[fault])

    assert "wrong" in fault_of(laplace_harnesses, backend, LAPLACE, kernel)


def test_timing_is_on_the_users_indices_and_spoils_no_check(backend, laplace_harnesses):
    full, seen = laplace_harnesses[-1], []

    def spy(**arrays):
        seen.append((arrays["nodes"], arrays["y"].copy()))
        return np.full_like(arrays["y"], np.inf), 0

    full.run(HostKernel(backend, LAPLACE, spy))
    full.clear_accumulators()
    full.run(HostKernel(backend, LAPLACE, spy))
    nodes, y = seen[-1]
    assert len(np.unique(nodes, axis=0)) > 30_000
    assert not y.any()
    assert fault_of([full], backend, LAPLACE, laplace) is None


def neighbours(q, near, face):
    at = np.where((near[..., None] >= 0) & (face >= 0), near[..., None] * 6 + face, -1)
    return [gather((2 * q).ravel(), at)]


def vector_scatter(x, a, b, y):
    return [[scatter(scatter(y[c], a, x[c]), b.astype(int), -x[c]) for c in range(3)]]


def total_is_read(x, to, y):
    y = scatter(y, to, x)
    return y, gather(y, to), (y * y).sum()


RIGHT = {
    "a gather of a computed array": (
        "w[e,i] = 2 * q[e,i]; g[e,f,m] = w[near[e,f], face[f,m]]",
        {
            "q": ("E", 6),
            "near": indices("E", 4, dtype="int64"),
            "face": indices(4, 3, dtype="int8"),
        },
        lambda q, near, face: neighbours(q, np.maximum(near, -1), face),
    ),
    "a nested gather": (
        "g[e,i] = x[outer[inner[e,i]]]",
        {"x": ("N",), "outer": indices("M"), "inner": indices("E", 3)},
        lambda x, outer, inner: [gather(x, np.where(inner >= 0, gather(outer, inner), -1))],
    ),
    "a nested scatter": (
        "y[outer[inner[e,i]]] += x[e]",
        {"x": ("E",), "y": ("N",), "outer": indices("M"), "inner": indices("E", 3)},
        lambda x, outer, inner, y: [
            scatter(y, np.where(inner >= 0, gather(outer, inner), -1), x[:, None])
        ],
    ),
    "two additions": (
        "y[c,a[e]] += x[c,e]; y[c,b[e]] += -x[c,e]",
        {"x": (3, "E"), "y": (3, "N"), "a": indices("E"), "b": indices("E", dtype="uint16")},
        vector_scatter,
    ),
    "a histogram": (
        "y[bins[e]] += 1",
        {"y": indices(5), "bins": indices("E")},
        lambda bins, y: [scatter(y, bins, 1)],
    ),
    "an addition without an index array": (
        "y[i] += sum(e, x[e,i])",
        {"x": ("E", 3), "y": (3,)},
        lambda x, y: [y + x.sum(0)],
    ),
    "the total is read": (
        "y[to[e]] += x[e]; z[e] = y[to[e]]; norm = sum(n, y[n] * y[n])",
        {"x": ("E",), "y": ("N",), "to": indices("E")},
        total_is_read,
    ),
    "indices and sizes": (
        "s = sum(e, where(2 * e < E, x[e], e * x[e] / E))",
        {"x": ("E",)},
        lambda x: [np.where(2 * (e := np.arange(len(x))) < len(x), x, e * x / len(x)).sum()],
    ),
    "components": (
        "F[0,e] = x[e]; F[1,e] = x[e] * x[e]; F[2,e] = 1",
        {"x": ("E",)},
        lambda x: [[x, x * x, np.ones_like(x)]],
    ),
}
FUNCTIONS = {
    "floor(3 * x[e])": lambda x, z: np.floor(3 * x),
    "x[e] * floor(e / 2)": lambda x, z: x * (np.arange(len(x)) // 2),
    "sign(x[e] * z[e] - 0.1)": lambda x, z: np.sign(x * z - np.float32(0.1)),
    "atan2(x[e], z[e])": lambda x, z: np.arctan2(x, z),
    "erf(x[e])": lambda x, z: np.vectorize(math.erf)(x),
    "int32(x[e])": lambda x, z: x.astype(np.int32),
    "uint8(x[e] * z[e])": lambda x, z: np.clip(x * z, 0, 255).astype(np.uint8),
    "float64(float16(x[e]))": lambda x, z: x.astype(np.float16),
}


def check_right_and_wrong(backend, expr, function, sizes):
    """Break each result in turn, by the last entry of an array and by a part of a number."""
    harnesses = make_harnesses(backend, expr, {name: sizes[name] for name in expr.size_parameters})
    assert fault_of(harnesses, backend, expr, function) is None
    for row in range(len(expr.results)):

        def broken(row=row, **arrays):
            results = [np.array(one) for one in function(**arrays)]
            results[row].flat[-1] = 1.01 * results[row].flat[-1] + 2
            return results

        assert fault_of(harnesses[1:], backend, expr, broken)


@pytest.mark.parametrize("name", RIGHT)
def test_each_construct_is_checked(backend, name):
    text, arrays, function = RIGHT[name]
    outputs = ["y", "z", "norm"] if name == "the total is read" else None
    expr = fe.program(text, arrays, outputs)
    check_right_and_wrong(backend, expr, function, {"E": 400_003, "M": 5003, "N": 350_001})


@pytest.mark.parametrize("formula", FUNCTIONS)
def test_each_function_is_checked(backend, formula):
    expr = fe.program(f"y[e] = {formula}", {"x": floats("E"), "z": floats("E")})
    function = FUNCTIONS[formula]
    check_right_and_wrong(backend, expr, lambda x, z=None: [function(x, z)], {"E": 5003})


def test_a_state_with_components_gets_a_positive_pressure(backend):
    text = "c[e,i] = sqrt(q[e,2,i] - q[e,1,i]**2 / q[e,0,i])"
    expr = fe.program(text, {"q": ("E", 3, 4)})

    def speed(q):
        return [np.sqrt(q[:, 2] - q[:, 1] ** 2 / q[:, 0])]

    references = choose_references(expr, {"E": 500})
    assert references[0].data.dominant == (3, 2)
    assert np.isfinite(references[0].values[0]).all()
    check_right_and_wrong(backend, expr, speed, {"E": 500})


@pytest.mark.parametrize("seed", range(6))
def test_references_agree_with_pythons_own_evaluation(seed, monkeypatch):
    """The period and the affordable work are cut, so that small sizes take every way."""
    monkeypatch.setattr(program_sample, "_PERIODS", {61: math.inf})
    monkeypatch.setattr(program_sample, "_QUICK_WORK", 5000)
    monkeypatch.setattr(random_operators, "SIZES", sizes := {"E": 151, "N": 131})
    operator = random_operators.random_operator(random.Random(seed))
    program, inputs = operator.program, random_operators.operator_inputs(seed)
    references = choose_references(program, {k: sizes[k] for k in program.size_parameters})
    assert {row for one in references for row in one.rows} == set(range(len(program.results)))
    for reference in references:
        for array in (*program.arrays.values(), *program.accumulators):
            flat = np.arange(inputs[array.name].size).reshape(inputs[array.name].shape)
            inputs[array.name] = np.asarray(reference.data.values(array, flat))
        expected = operator.expected(inputs)
        for row in reference.rows:
            sampled = np.asarray(expected[row][np.ix_(*reference.axes(row))])
            assert reference.mismatch(row, sampled) is None


def test_a_large_mesh_needs_few_entries():
    references = choose_references(LAPLACE, {"E": 2_000_000, "N": 400_000}, may_skip=True)
    assert {one.rows for one in references} == {(0,), (1,)}
    assert references[0].rows == (0,)
    assert 100 < len(references[0].axes(0)[0]) < 2000


def test_fixed_shapes_get_negative_indices_too(backend):
    expr = fe.program("g[e] = x[at[e]]", {"x": (50,), "at": indices(200)})
    for harnesses in (make_harnesses(backend, expr, {}), [Harness(backend, expr, {})]):
        assert fault_of(harnesses, backend, expr, lambda x, at: [gather(x, at)]) is None
        assert fault_of(harnesses, backend, expr, lambda x, at: [x[np.maximum(at, 0)]])
