"""Right results pass and wrong ones fail, with NumPy in the dtype itself as the kernel."""

import math
from pathlib import Path

import numpy as np
import pytest

import feinsum as fe
from feinsum.errors import VerificationError
from feinsum.expr import resolve_shape
from feinsum.expr.program import as_program
from feinsum.expr.spec import load_specs
from feinsum.plan import complete_sizes
from feinsum.tuning.verification import program_data
from feinsum.tuning.verification.choice import choose_references, lenient_reference
from mutants import drop_last_term, swap_indices
from running import make_einsum

SUM = "sum(j, D[i,j] * u[e,j])"
SIZES = {"E": 301}


def operands_of(reference):
    data = reference.data
    arrays = (*data.expr.arrays.values(), *data.expr.scalars)
    shapes = {array: resolve_shape(array.shape, data.sizes) for array in arrays}
    return {
        array.name: data.values(array, np.arange(math.prod(shape))).reshape(shape)
        for array, shape in shapes.items()
    }


def passes(references, compute, tf32=False, **alterations):
    for reference in references:
        operands = operands_of(reference)
        operands |= {name: alter(operands[name]) for name, alter in alterations.items()}
        with np.errstate(all="ignore"):
            result = np.asarray(compute(**operands)).astype(reference.data.expr.results[0].dtype)
        if reference.mismatch(0, np.ravel(result[np.ix_(*reference.axes(0))]), tf32):
            return False
    return True


def wide(x):
    return x.astype(np.float32) if x.itemsize == 2 else x


def program(text, dtype, **shapes):
    return fe.program(text, [fe.array(name, shape, dtype) for name, shape in shapes.items()])


def around_a_sum(formula, dtype, n=12):
    return program(f"y[e,i] = {formula.replace('S', SUM)}", dtype, D=(n, n), u=("E", n))


FORMULAS = {
    "sqrt(S - 100)": lambda s: np.sqrt(s - 100),
    "sqrt(-S - 100)": lambda s: np.sqrt(-s - 100),
    "log(S)": np.log,
    "log(log(S - 30))": lambda s: np.log(np.log(s - 30)),
    "sqrt(0.01 - S)": lambda s: np.sqrt(0.01 - s),
    "exp(200 * S)": lambda s: np.exp(200 * s),
    "exp(exp(S))": lambda s: np.exp(np.exp(s)),
    "tanh(S + 50)": lambda s: np.tanh(s + 50),
    "tanh(1000 * S)": lambda s: np.tanh(1000 * s),
    "1 / S": lambda s: 1 / s,
    "S + 20000": lambda s: s + 20000,
    "maximum(S - 500, 0)": lambda s: np.maximum(s - 500, 0),
    "where(S > 300, S, -inf)": lambda s: np.where(s > 300, s, -np.inf),
    "S > 40": lambda s: s > 40,
}


@pytest.mark.parametrize("dtype", ["float32", "float16"])
@pytest.mark.parametrize("formula", FORMULAS)
def test_data_is_found_on_which_errors_show(formula, dtype):
    references = choose_references(around_a_sum(formula, dtype), SIZES)

    def compute(D, u):  # noqa: N803
        return FORMULAS[formula](wide(u) @ wide(D).T)

    assert passes(references, compute)
    assert not passes(references, compute, D=drop_last_term)
    assert not passes(references, compute, D=swap_indices)
    assert not passes(references, lambda D, u: np.full(u.shape, np.nan))  # noqa: N803


def test_both_branches_of_a_where_are_checked():
    references = choose_references(around_a_sum("where(u[e,i] > 70, 2 * S, S)", "float32"), SIZES)

    def branches(above, below):
        return lambda D, u: np.where(u > 70, above, below).astype("f") * (u @ D.T)  # noqa: N803

    assert [passes(references, branches(*k)) for k in [(2, 1), (1, 1), (2, 2)]] == [1, 0, 0]


def test_a_nan_must_be_matched_where_no_data_avoids_it():
    expr = program("y[e,i,j] = sqrt(u[e,i] - u[e,j])", "float32", u=("E", 6))
    references = choose_references(expr, SIZES)
    assert passes(references, lambda u: np.sqrt(u[:, :, None] - u[:, None]))
    assert not passes(references, lambda u: np.sqrt(abs(u[:, :, None] - u[:, None])))


@pytest.mark.parametrize("formula", ["sqrt(-1 - S**2)", "tanh(S**2 + 100)"])
def test_it_says_when_nothing_can_be_checked(formula, monkeypatch):
    monkeypatch.setattr(program_data, "_MOST_ATTEMPTS", 40)
    with pytest.raises(VerificationError, match="cannot be verified"):
        choose_references(around_a_sum(formula, "float32", n=3), SIZES)


@pytest.mark.parametrize(
    "expr",
    [
        program("y[e] = sum(j, where(x[e,j] > 100, x[e,j], 0))", "int8", x=("E", 9)),
        program("y[e] = max(j, x[e,j] & z[e,j])", "bool", x=("E", 300), z=("E", 300)),
        make_einsum("e,e,e,e,e,e,e,e,e->e", "a a a a a a a a b", "uint8"),
    ],
)
def test_exact_results_are_not_all_alike(expr):
    assert any(one.share_distinct(0) > 0.1 for one in choose_references(expr, SIZES))


def cut_to_tf32(x):
    return (x.view(np.uint32) >> 13 << 13).view(np.float32)


@pytest.mark.parametrize(
    ("activation", "depth", "dtype", "tf32"),
    [
        ("tanh({})", 24, "float32", False),
        ("maximum({}, 0)", 16, "float32", False),
        ("tanh({})", 8, "float32", True),
        ("tanh({})", 8, "float16", False),
        ("maximum({}, 0)", 4, "bfloat16", False),
    ],
)
def test_an_error_in_the_first_layer_of_a_deep_network_shows(activation, depth, dtype, tf32):
    layers = [activation.format(f"sum(j, W{k}[i,j] * h{k}[e,j])") for k in range(depth)]
    text = "\n".join(f"h{k + 1}[e,i] = {layer}" for k, layer in enumerate(layers))
    expr = program(text, dtype, h0=("E", 48), **{f"W{k}": (48, 48) for k in range(depth)})
    references = choose_references(expr, SIZES)
    cut = cut_to_tf32 if tf32 else wide

    def compute(h0, **weights):
        for k in range(depth):
            s = (cut(h0) @ cut(weights[f"W{k}"]).T).astype(h0.dtype)
            h0 = (np.tanh(s) if "tanh" in activation else np.maximum(s, 0)).astype(s.dtype)
        return h0

    assert passes(references, compute, tf32)
    assert not passes(references, compute, tf32, W0=drop_last_term)
    assert not passes(references, compute, tf32, W0=swap_indices)


def test_a_long_chain_of_matrices_is_checked():
    letters = "abcdefghijklm"
    subscripts = ",".join(letters[k : k + 2] for k in range(12)) + "->am"
    row = " ".join(f"M{k}" for k in range(12))
    expr = make_einsum(subscripts, row, "float32", **dict.fromkeys(letters, 40))
    references = choose_references(expr, {})

    def compute(**matrices):
        return np.linalg.multi_dot(list(matrices.values()))

    assert passes(references, compute)
    assert not passes(references, compute, M5=drop_last_term)
    assert not passes(references, compute, M5=swap_indices)


def in_runs(terms, run):
    """Sequential float32 sums of `run` terms, which are then added exactly."""
    return np.cumsum(wide(terms).reshape(-1, run), axis=1)[:, -1].sum(dtype=float)


@pytest.mark.parametrize("as_a_program", [False, True])
def test_a_long_sum_must_not_drift_or_drop_a_tile(as_a_program):
    expr = make_einsum("i->", "x", "float32")
    references = choose_references(as_program(expr) if as_a_program else expr, {"I": 2**22})
    assert passes(references, lambda x: in_runs(x, 4096))
    assert not passes(references, lambda x: in_runs(x, 2**22))
    assert not passes(references, lambda x: in_runs(x, 2**18))
    assert not passes(references, lambda x: x[:-256].sum(dtype=float))


def test_both_sums_of_a_variance_are_checked():
    text = "mean = sum(i, x[i]) / n; var = sum(i, (x[i] - mean)**2) / n"
    references = choose_references(program(text, "float32", x=("N",), n=()), {"N": 2**21})

    def variance(run=4096, read=lambda x: x):
        return lambda x, n: in_runs((read(x) - np.float32(in_runs(x, 4096) / n)) ** 2, run) / n

    assert passes(references, variance())
    assert not passes(references, variance(run=2**21))
    assert not passes(references, variance(read=lambda x: np.repeat(x[:4096], 512)))


def test_entries_near_a_pole_do_not_fail_a_right_kernel():
    references = choose_references(around_a_sum("1 / S", "float32"), {"E": 5000})
    assert passes(references, lambda D, u: 1 / (cut_to_tf32(u) @ cut_to_tf32(D).T), tf32=True)  # noqa: N803


def test_a_long_sum_of_equal_terms_may_round_one_way():
    expr = program("y = sum(i, where(x[i] > 0, 1.1, 0 * x[i]))", "float32", x=("N",))
    references = choose_references(expr, {"N": 2**16})
    assert passes(references, lambda x: in_runs(np.where(x > 0, np.float32(1.1), 0), 4096))


def test_a_long_float16_sum_is_kept_in_range_and_may_be_truncated():
    references = choose_references(make_einsum("i,i->", "x y", "float16"), {"I": 2**20})
    assert len(references) == 2

    def dot(x, y):
        return in_runs(wide(x) * wide(y), 4096)

    assert passes(references, lambda x, y: dot(x, y) * (1 - 2048 * 2.0**-23))
    assert not passes(references, lambda x, y: dot(x[4096:], y[4096:]))
    assert not passes(references, lambda x, y: np.inf)


@pytest.mark.parametrize("dtype", ["float32", "bfloat16", "int32"])
@pytest.mark.parametrize("reduction", ["max", "min"])
def test_an_extreme_must_reach_its_last_term(reduction, dtype):
    expr = program(f"y = {reduction}(i, x[i])", dtype, x=("N",))
    references, extreme = choose_references(expr, {"N": 50_000}), getattr(np, reduction)
    assert passes(references, lambda x: extreme(x))
    assert not passes(references, lambda x: extreme(x[:-1]))


@pytest.mark.parametrize(
    "path",
    [
        pytest.param(
            path, id=path.stem, marks=[pytest.mark.slow] * (path.stem in ("wider", "unseen"))
        )
        for path in sorted((Path(__file__).parents[3] / "benchmarks").glob("*.yaml"))
    ],
)
def test_every_benchmark_has_meaningful_data(path):
    for spec in load_specs(path)[:: 3 if path.stem == "operators" else 1]:  # each takes a second
        full = complete_sizes(spec.expr, spec.sizes, "cpu")
        shrinking = max(1, min(full.values(), default=0) // 500)  # a mesh keeps its sharing
        sizes = {name: size // shrinking for name, size in full.items()}
        reference = lenient_reference(spec.expr, sizes)
        for row, result in enumerate(spec.expr.results):
            zeros = np.zeros(math.prod(map(len, reference.axes(row))), result.dtype)
            assert reference.mismatch(row, zeros), spec.name
