import re

import numpy as np
import pytest

import feinsum as fe
from feinsum.expr.dtypes import parse_dtype
from feinsum.plan.fusion.obstacles import sizes_that_prevent_fusion
from programs import CASES, SIZES, Case, assert_close


@pytest.mark.parametrize("name", CASES)
def test_an_untuned_program_agrees_with_numpy(name, cpu):
    case = CASES[name]
    kernel = fe.compile(case.program, cpu)
    for length in (SIZES["E"], 1):
        inputs = case.inputs(SIZES | {"E": length})
        case.check(kernel(**inputs), inputs)


@pytest.mark.gpu
@pytest.mark.parametrize("name", CASES)
def test_an_untuned_program_on_a_gpu(name, cuda):
    import cupy

    case = CASES[name]
    inputs = case.inputs(SIZES | {"E": 4321})
    on_device = {k: cupy.asarray(v) if np.ndim(v) else v for k, v in inputs.items()}
    case.check([one.get() for one in fe.compile(case.program, cuda)(**on_device)], inputs)


ARITHMETIC = ["x + y", "x * y - x", "x / y", "-x", "abs(x)", "conj(x)", "real(x) + imag(y)", "x**3"]
FUNCTIONS = [f"{name}(x)" for name in ("exp", "log", "sin", "cos", "tanh", "sqrt")]
ORDER = ["maximum(x, y)", "minimum(x, 1)", "where((x > y) | ~(y <= 0) & (x != 2), x, 2 * y)"]
FORMULAS = {
    "float64": [*ARITHMETIC, *FUNCTIONS, *ORDER, "x**y", "where(x, -inf, pi)", "2j * x", "x == y"],
    "float32": [f"x**{exponent}" for exponent in (2, 3, 4, -1, -2, 0.5, 1.5)],
    "float16": ["x * y + 0.1", "tanh(x)", "maximum(x, y)", "x < y"],
    "complex64": [*ARITHMETIC, *FUNCTIONS, "x**y", "x**2", "where(x == y, 1j, x)"],
    "int8": [*ARITHMETIC, *ORDER, "x * y * 0.5", "sqrt(x)", "x + -128"],
    "uint64": ["x - y", "maximum(x, y)", "x + 18446744073709551615"],
    "bool": ["x + y", "x * y", "~x", "2 * x", "maximum(x, y)", "where(x, y, x)"],
}


@pytest.mark.filterwarnings("error::pyopencl.CompilerWarning")
@pytest.mark.parametrize("dtype", FORMULAS)
def test_pointwise_functions_mean_what_numpys_do(dtype, device):
    x, y = np.array([[0.75, -1.5, 2, 3, 100, 0, -7, 1], [1.25, 2, 2, -3, 1, 5, 100, 1]])
    if dtype == "complex64":
        x, y = x / 50 + 1j * y / 40, y / 50 - 1j * x / 30
    elif dtype.startswith("float"):
        x[-2:], y[-2:] = (np.nan, 1), (np.inf, np.nan)
    x, y = (v.astype(int).astype(dtype) if "int" in dtype else v.astype(dtype) for v in (x, y))
    formulas = FORMULAS[dtype]
    text = "\n".join(f"r{k}[i] = {f}" for k, f in enumerate(formulas))
    for name in "xy":
        text = re.sub(rf"\b{name}\b", f"{name}[i]", text)
    program = fe.program(text, [fe.array(name, "N", dtype) for name in "xy"])
    found = fe.compile(program, device)(x=x, y=y)
    for formula, result in zip(formulas, found, strict=True):
        with np.errstate(all="ignore"):
            expected = eval(formula, vars(np) | {"x": x, "y": y})
        for one, right in zip(result, expected, strict=True):
            assert_close(np.array([one]), np.array([right]))


def test_scalars_come_with_each_call(cpu):
    arrays = [
        fe.array("x", "N"),
        fe.array("a", ()),
        fe.array("n", (), "int32"),
        fe.array("idle", 3),
    ]
    kernel = fe.compile(fe.program("y[i] = a * x[i] + n", arrays), cpu)
    x = np.arange(3.0)
    for a in (2.5, 2, np.float32(3), np.array(0.5)):
        np.testing.assert_array_equal(kernel(x=x, a=a, n=1, idle=x)[0], a * x + 1)
    kernel(x=x, a=2, n=-1, out=(x,))
    np.testing.assert_array_equal(x, [-1, 1, 3])
    with pytest.raises(fe.FeinsumError, match="a is missing"):
        kernel(x=x, n=1)
    with pytest.raises(fe.FeinsumError, match="a must be a number"):
        kernel(x=x, a=x, n=1)
    with pytest.raises(fe.FeinsumError, match=r"int32 cannot be 1\.5"):
        kernel(x=x, a=1, n=1.5)


def test_statements_that_share_only_an_operator_become_rows(cpu):
    case = Case(
        "y[e,i] = sum(j, D[i,j] * u[e,j]); z[e,i] = sum(j, D[i,j] * v[e,j])",
        {"D": (4, 5), "u": ("E", 5), "v": ("E", 5)},
        lambda D, u, v: (u @ D.T, v @ D.T),  # noqa: N803
    )
    (group,) = fe.explain(case.program, cpu, sizes={"E": SIZES["E"]}).to_json()["groups"]
    assert group["einsums"][0].endswith("2 rows")
    inputs = case.inputs(SIZES)
    case.check(fe.compile(case.program, cpu)(**inputs), inputs)


def test_empty_axes_give_the_identities(cpu):
    text = "s[i] = sum(j, x[i,j]) + 1; m[i] = max(j, x[i,j]); c[i] = sum(j, x[i,j] > 0)"
    kernel = fe.compile(fe.program(text, [fe.array("x", (2, "N"))]), cpu)
    assert [one.tolist() for one in kernel(x=np.ones((2, 0)))] == [[1, 1], [-np.inf] * 2, [0, 0]]
    assert [one.tolist() for one in kernel(x=np.ones((2, 3)))] == [[4, 4], [1, 1], [3, 3]]


def test_bfloat16_is_computed_in_float32(cpu):
    dtype = parse_dtype("bfloat16")
    program = fe.program("y[i] = 2 * sum(j, x[i,j])", [fe.array("x", (2, 1024), dtype)])
    (y,) = fe.compile(program, cpu)(x=np.ones((2, 1024), dtype))
    assert (y.dtype, y.tolist()) == (dtype, [2048, 2048])


def test_an_untuned_program_borrows_the_record_of_its_plain_einsum(cpu):
    case = CASES["lift"]
    arrays = case.program.arrays
    plain = fe.einsum("ifj,fe,fej->ei", arrays["L"], arrays["J"], arrays["p"])
    assert "borrowed" not in str(fe.explain(case.program, cpu))
    record = fe.tune(plain, cpu, sizes={"E": 20_000}, trials=1, workers=1, library=False)
    (group,) = fe.explain(case.program, cpu).plan.groups
    lender = "a neighbour of the plain einsum"  # it has one row, and the program two
    assert group.origin == f"borrowed from the record of {lender}, in {record.space}"
    inputs = case.inputs(SIZES)
    case.check(fe.compile(case.program, cpu)(**inputs), inputs)


def test_a_program_is_tuned_as_a_whole_and_found_under_other_names(cpu):
    case = CASES["network"]
    best = fe.tune(case.program, cpu, sizes={"E": 5000}, trials=4, workers=1)
    renamed = fe.program(
        "z[n,a] = tanh(bias[a] + sum(p, v[n,p] * M[a,p])); o[n,q] = sum(a, z[n,a] * N[q,a])",
        [
            fe.array(*one, "float32")
            for one in [("M", (12, 7)), ("v", ("B", 7)), ("bias", 12), ("N", (5, 12))]
        ],
        outputs=["o", "z"],
    )
    found = fe.query(renamed, cpu)[0]
    assert (found.seconds, found.sizes) == (best.seconds, {"B": 5000})
    assert "tuned" in fe.explain(renamed, cpu).route.description
    given = case.inputs(SIZES)
    o, z = fe.compile(renamed, cpu)(M=given["W"], v=given["x"], bias=given["c"], N=given["V"])
    case.check([z, o], given)


def test_explain_shows_the_groups_and_the_bytes_saved(cpu):
    explanation = fe.explain(CASES["lift"].program, cpu, sizes={"E": 1000})
    (group,) = explanation.to_json()["groups"]
    assert any(text.endswith("= p[f,e,j] + m[f,e,j]") for text in group["statements"])
    assert group["einsums"][0].endswith("2 rows")
    assert group["bytes"] == explanation.work.bytes == 8 * (240 + 1000 * (4 + 3 * 24 + 2 * 10))
    assert f"{explanation.to_json()['bytes_saved']:,} bytes saved" in str(explanation)


@pytest.mark.parametrize(
    ("value", "words"),
    [
        (1.5, "steps of dtype int8 cannot be 1.5"),
        (np.array(1j), "steps of dtype int8"),
        (300, "300 is out of range for steps"),
        (np.array(b"1"), "steps must be a number"),
    ],
)
def test_a_wrong_scalar_is_named(cpu, value, words):
    arrays = [fe.array("x", 2), fe.array("dt", ()), fe.array("steps", (), "int8")]
    kernel = fe.compile(fe.program("y[i] = x[i] * dt + steps", arrays), cpu)
    with pytest.raises(fe.FeinsumError, match=words):
        kernel(x=np.ones(2), dt=0.5, steps=value)


def test_a_size_parameter_that_prevents_fusion_is_named(cpu):
    text = "v[e,i] = sum(j, D[i,j] * u[e,j]); w[e,i] = sum(j, D[j,i] * v[e,j])"
    program = fe.program(text, {"D": ("P", "P"), "u": ("E", "P")})
    with pytest.warns(UserWarning, match="if P were no size parameter.*P=6") as caught:
        fe.compile(program, cpu)(D=np.ones((6, 6)), u=np.ones((2000, 6)))
    assert caught[0].filename == __file__
    assert not sizes_that_prevent_fusion(program, {"P": 500, "E": 2000})
