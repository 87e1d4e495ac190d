import random

import numpy as np
import pytest

import feinsum as fe
from derivatives import check_derivatives, draw, evaluate
from feinsum.expr import BatchedEinsum
from feinsum.expr.dtypes import DTYPE_NAMES
from feinsum.expr.program.formulas import nodes
from feinsum.expr.program.functions import ARITIES
from feinsum.expr.semiring import SEMIRINGS
from feinsum.plan.transforms import named_program, reverse_derivative
from random_operators import SIZES, operator_inputs, random_operator
from random_programs import random_program
from running import IS_THOROUGH

_SEEDS = range(1, 150 if IS_THOROUGH else 10)


def _inputs(expr, sizes, seed=0):
    return draw(named_program(expr).inputs.values(), sizes, np.random.default_rng(seed))


@pytest.mark.parametrize("dtype", ["float64", "complex128"])
@pytest.mark.parametrize("seed", _SEEDS)
def test_random_programs(seed, dtype):
    program = random_program(random.Random(seed), dtype)
    check_derivatives(program, _inputs(program, {"E": 3}), {"E": 3}, order=1 + (seed % 5 == 0))


@pytest.mark.parametrize("seed", _SEEDS)
def test_random_gathers_additions_and_components(seed):
    program, generator = random_operator(random.Random(seed)).program, random.Random(seed)
    floats = [name for name, one in program.inputs.items() if one.dtype.kind == "f"]
    wrt = generator.sample(floats, generator.randint(3, len(floats)))
    check_derivatives(program, operator_inputs(seed), SIZES, wrt, order=1 + (seed % 5 == 0))


_ANY = [
    *(f"{name}(a[i] + 2)" for name in ("exp", "log", "sin", "cos", "tanh", "sqrt")),
    *(f"{name}(a[i]) * r[i]" for name in ("abs", "sign", "conj", "real", "imag", "complex128")),
    "a[i] / (2 + b[i]) - s / a[i]",
    "a[i]**0 + a[i]**1 + a[i]**2 + a[i]**3 * (2 + a[i])**-1.5",
    "(2 + a[i])**b[i] + 2**a[i] + (2 + r[i])**a[i] + (2 + a[i])**n[i] + (n[i] + 1)**a[i]",
    "where(r[i] > 0, a[i] * b[i], s) * n[i] / N + i * a[i]",
    "a[i] * a[i] * a[i] * (1 + 2j)",
]
_REAL = [
    "erf(a[i]) * atan2(a[i], b[i]) + floor(3 * a[i]) * b[i]",
    "maximum(maximum(a[i], b[i]), s) * minimum(a[i], 0) + minimum(r[i], n[i])",
    "float32(a[i]) * float16(b[i]) + int32(3 * a[i]) * bool(b[i]) * (a[i] < b[i])",
    "bfloat16(a[i]) * sum(j, float16(b[j] * a[i])) * max(j, float16(b[j]) + float16(a[i]))",
]


@pytest.mark.parametrize(
    ("formula", "dtype"),
    [(f, "complex128") for f in _ANY] + [(f, "float64") for f in _ANY + _REAL],
)
def test_each_function_to_second_order(formula, dtype):
    shapes = {"a": (["N"], dtype), "b": (["N"], dtype), "s": ([], dtype), "r": (["N"], "float64")}
    arrays = [fe.array(name, *rest) for name, rest in shapes.items()]
    program = fe.program(f"y[i] = {formula}", [*arrays, fe.array("n", "N", "uint8")])
    inputs = _inputs(program, {"N": 6}) | {"n": np.arange(6) % 3}
    check_derivatives(program, inputs, {"N": 6}, list(shapes), order=2)


def test_no_function_is_left_out():
    unchecked = {name for name in ARITIES if f"{name}(" not in " ".join(_ANY + _REAL)}
    assert unchecked <= set(DTYPE_NAMES)


@pytest.mark.parametrize(
    "text",
    [
        "y = sum(i, A[i,i])",
        "y[i,j] = A[j,i] * A[i,i] + A[0,j] * A[i,2] + A[1,1] * x[3]",
        "y[e] = sum((i,j), A[i,j] + u[e,i]) + sum(e1, u[e1,0] + s) + long[17] * long[2]",
        "z[i,i] += x[i]**2; z[i,j] += s; z[0,j] += sum(e, u[e,j]); y[i] = z[i,i] * z[i,1]",
        "t += sum(e, u[e,0]); t += s; y[e,i] = u[e,i] / (9 + t)",
        "F[0,i] = x[i]; F[1,i] = 2; F[2,i] = F[0,i] * s; y[c,e] = sum(i, F[c,i]**2 * u[e,i])",
        "y[e] = max((i,j), A[i,j] * u[e,i] + sin(u[e,j])) * min(i, max(j, A[i,j] - u[e,j]))",
        "y[e] = sum(i, where(A[i,0] > 0, s * sum(j, A[i,j] * u[e,j]), u[e,0]))",
    ],
)
def test_diagonals_slices_broadcasts_and_totals(text):
    shapes = {"A": (4, 4), "x": (4,), "u": ("E", 4), "s": (), "long": (30,), "z": (4, 4), "t": ()}
    program = fe.program(text, shapes)
    check_derivatives(program, _inputs(program, {"E": 3}), {"E": 3}, list(shapes), order=2)


@pytest.mark.parametrize("subscripts", ["ij,jk->ik", "ii,ij->", "ij,kl->li", "ij,ij->ij"])
@pytest.mark.parametrize("semiring", SEMIRINGS)
def test_einsums(subscripts, semiring):
    a, b, c = (fe.array(name, ("N", "N")) for name in "abc")
    plain = fe.batched_einsum(subscripts, [[a, b], [a, c]])
    expr = BatchedEinsum(plain.inputs, plain.output, plain.rows, semiring)
    check_derivatives(expr, _inputs(expr, {"N": 3}), {"N": 3})


def test_names():
    a, b = fe.array("a", 3), fe.array("b", 3)
    assert fe.vjp(fe.einsum("i,i->i", a, b), "b").declared == ("a", "b", "out_bar")
    forth = fe.jvp(fe.batched_einsum("i->", [[a], [b]]))
    assert [one.name for one in forth.results] == ["out0_dot", "out1_dot"]

    program = fe.program("y[i] = s * b[i] * a[i]", {"a": (3,), "s": (), "unused": (), "b": (3,)})
    assert [one.name for one in fe.vjp(program).results] == ["a_bar", "s_bar", "b_bar"]

    text = "y_bar[i] = x[i] * x_bar[i]; y[i] = y_bar[i]**2"
    program = fe.program(text, {"x": (3,), "x_bar": (3,)})
    back = reverse_derivative(program)
    assert back.seeds == {"y": "y_bar"}
    assert [one.name for one in back.program.results] == ["x_bar1", "x_bar_bar"]
    check_derivatives(program, _inputs(program, {}), {}, order=3)


def _gradient(text, x):
    program = fe.program(text, {"x": (len(x),)})
    (ones,) = (np.ones(one.shape) for one in program.results)
    return evaluate(fe.vjp(program), {"x": np.array(x, float), "y_bar": ones}, {})[0].tolist()


def test_ties_share_equally():
    assert _gradient("y = max(i, x[i])", [2, 1, 2, 2, 2]) == [0.25, 0, 0.25, 0.25, 0.25]
    assert _gradient("y = min(i, 3 * x[i])", [1, 1, 2]) == [1.5, 1.5, 0]
    assert _gradient("y[i] = maximum(x[i], 0) + 4 * abs(x[i])", [-1, 0, 1]) == [-4, 0.5, 5]
    assert np.isnan(_gradient("y = max(i, x[i])", [1, np.nan])).all()


def test_what_is_not_chosen_gives_no_nan():
    assert _gradient("y[i] = where(x[i] > 0, sqrt(x[i]), 0)", [-1, 0, 4]) == [0, 0, 0.25]
    assert _gradient("y[i] = maximum(log(x[i]), -1)", [0, 2]) == [0, 0.5]
    assert _gradient("y[i] = x[i]**floor(x[i]) + 0**(x[i] + 1)", [0]) == [0]


def test_a_guard_reaches_the_statements_that_only_its_branch_reads():
    long = " + ".join(f"sqrt(x[i]) * log(x[i] * {k})" for k in range(1, 12))
    named = _gradient(f"def sq(a) = a * a\ny[i] = where(x[i] > 0, sq({long}), 0)", [-1, 2])
    written = _gradient(f"y[i] = where(x[i] > 0, ({long})**2, 0)", [-1, 2])
    assert named == pytest.approx([0, written[1]])
    text = "t[j] = sqrt(x[j]); u[k] = t[k] * t[k]; y[i] = where(x[i] > 1, u[i], 0)"
    assert _gradient(text, [-1, 4]) == [0, 1]
    assert _gradient(f"{text} + t[i]", [0.25, 4]) == [1, 1.25]


def test_the_slope_of_an_angle_stays_in_range():
    found = _gradient("y[i] = atan2(x[i], floor(x[i]))", [0, 1e200])
    assert found == pytest.approx([0, 0.5e-200], abs=0)


@pytest.mark.parametrize("mode", [fe.vjp, fe.jvp])
def test_a_derivative_grows_in_step_with_its_program(mode):
    def size(depth):
        formula = "x[i]"
        for _ in range(depth):
            formula = f"sin(x[i] * {formula} + 1)"
        program = mode(fe.program(f"y[i] = {formula}", {"x": (3,)}))
        return sum(len(list(nodes(one.value))) for one in program.statements)

    assert size(12) < 2.5 * size(6)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"wrt": ["xx"]}, "no input 'xx'; did you mean 'x'"),
        ({"wrt": "t"}, "no input 't': choose from"),
        ({"wrt": ["n"]}, "only real and complex arrays have derivatives, unlike n: int32"),
        ({"wrt": []}, "at least one real or complex input"),
        ({"wrt": ["x", "x"]}, "'x' is listed twice"),
        ({"wrt": 3}, "must be a list of names"),
        ({"wrt": [3]}, "3 is not one"),
        ({"outputs": ["x"]}, "no output 'x'"),
        ({"outputs": ["m"]}, "unlike m: int32"),
    ],
)
@pytest.mark.parametrize("mode", [fe.vjp, fe.jvp])
def test_bad_arguments(mode, options, message):
    arrays = [fe.array("x", 3), fe.array("n", 3, "int32")]
    program = fe.program("t[i] = x[i] * n[i]; y[i] = t[i]; m[i] = n[i]", arrays)
    with pytest.raises(fe.FeinsumError, match=message):
        mode(program, **options)
    with pytest.raises(fe.FeinsumError, match="expected a program or an einsum, not a str"):
        mode("ij,j->i")
