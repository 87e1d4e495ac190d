"""Sums whose terms and totals are in range as written, but not if a scale is moved."""

import numpy as np
import pytest

import feinsum as fe
from feinsum.canonical import canonical_form
from feinsum.expr.dtypes import float_info, parse_dtype
from feinsum.recipe import Allowances
from feinsum.spaces.fused import FusedElementSpace, FusedTiledSpace
from feinsum.spaces.grouped import GroupedSpace
from programs import Case, check_program_code
from random_programs import interpret
from running import open_space

SHAPES = {"x": ("E", 40), "w": ("E",), "A": (6, 40), "v": (40,), "s": ()}
TINY = float(np.exp(-95))

# Each has the statements of one program, the size of its inputs, and its dtype.
EXTREMES = {
    "a small factor": (
        """a[e] = sum(j, x[e,j] / 1000); b[e] = sum(j, 0.001 * x[e,j]); c[e] = sum(j, s * x[e,j])
        d[e] = sum(j, x[e,j] * w[e]); f[e] = sum(j, x[e,j] * v[j] * s)""",
        {"x": 5e37, "w": 1e-3, "v": 1, "s": 1e-3},
        "float32",
    ),
    "a small factor of a matrix product": (
        """a[e,i] = sum(j, A[i,j] * x[e,j] / 1000); b[e,i] = sum(j, A[i,j] * x[e,j] * s)
        c[e,i] = sum(j, -s * A[i,j] * x[e,j]); d[e,i] = sum(j, A[i,j] * x[e,j] / w[e])""",
        {"x": 1e154, "A": 2e153, "w": 1e3, "s": 1e-3},
        "float64",
    ),
    "a subnormal divisor": (
        """a[e] = sum(j, x[e,j] / w[e]); b[e] = sum(j, x[e,j] / s); c[e] = sum(j, x[e,j] / v[j])
        d[e,i] = sum(j, x[e,j] / w[e] * A[i,j]); f[e,i] = sum(j, A[i,j] * x[e,j] / v[j])""",
        {"x": TINY, "w": TINY, "v": TINY, "A": 1, "s": TINY},
        "float32",
    ),
    "a large factor of small products": (
        """a[e,i] = sum(j, s * A[i,j] * x[e,j]); b[e] = sum(j, 1e30 * v[j] * x[e,j])
        t[e,j] = s * x[e,j]; c[e,i] = sum(j, A[i,j] * t[e,j]); d[e,j] = v[j] * t[e,j]""",
        {"x": 1e-30, "A": 1e-30, "v": 1e-30, "s": 1e30},
        "float32",
    ),
    "a scale that no operand could take": (
        "a[e,i] = sum(j, A[i,j] * x[e,j] * s); b[e,i] = sum(j, A[i,j] * x[e,j] / s)",
        {"x": 1e30, "A": 1e-30, "s": 1e30},
        "float32",
    ),
    "16 bits": (
        """a[j] = sum(e, x[e,j] / 1000); b[j] = sum(e, x[e,j]) / 1000
        c[e] = sqrt(sum(j, x[e,j]**2))
        d[e,i] = sum(j, s * A[i,j] * x[e,j]); f[e,j] = x[e,j] * 1000 / sum(k, x[e,k] * v[k])
        g[e] = sum((i,j), A[i,j] * x[e,j] * v[j]) / 1e7""",
        {"x": 2000, "A": 100, "v": 100, "s": 2**-10},
        "float16",
    ),
}


def check(program, found, inputs):
    exact = interpret(program.statements, {k: np.float64(v) for k, v in inputs.items()})
    for result, one in zip(program.results, found, strict=True):
        assert one.dtype == result.dtype
        tolerance = max(1e-4, 2 * float(float_info(one.dtype).eps))
        np.testing.assert_allclose(one.astype(float), exact[result.name], tolerance, 0, False)


def drawn(sizes, dtype):
    generator = np.random.default_rng(0)
    shapes = {name: [37 if n == "E" else n for n in SHAPES[name]] for name in sizes}
    return {k: (generator.uniform(1, 2, shapes[k]) * sizes[k]).astype(dtype)[()] for k in sizes}


@pytest.mark.parametrize("name", EXTREMES)
def test_a_sum_stays_in_range(name, device):
    text, sizes, dtype = EXTREMES[name]
    program, inputs = Case(text, SHAPES, None, dtype=dtype).program, drawn(sizes, dtype)
    check(program, fe.compile(program, device)(**inputs), inputs)


class Cancelling(Case):
    """A total that is rounded to 16 bits overflows, or loses the digits that are left over."""

    def inputs(self, sizes):
        x, a = np.full((sizes["E"], 64), 256.0), np.full((32, 64), 256.0)
        x[:, 0], a[:, 0] = np.arange(sizes["E"]), 1
        return {"x": x.astype(parse_dtype(self.dtype)), "A": a.astype(parse_dtype(self.dtype))}


def cancelling(dtype):
    def meaning(x, A):  # noqa: N803
        return np.repeat(x[:, :1], len(A), axis=1)

    text = "y[e,i] = sum(j, A[i,j] * x[e,j]) - 63 * 256**2"
    return Cancelling(text, {"x": ("E", 64), "A": (32, 64)}, meaning, dtype=dtype)


@pytest.mark.parametrize("fusion", ["chains", "einsums", "none"])
def test_an_unnamed_total_is_never_rounded_to_16_bits(fusion, device):
    def generate(expr, sizes):
        return open_space(GroupedSpace, expr, sizes, device, Allowances()).generate(
            {"fusion": fusion}
        )

    check_program_code(device, cancelling("bfloat16"), generate, {"E": 37})


@pytest.mark.parametrize("kind", [FusedElementSpace, FusedTiledSpace], ids=lambda kind: kind.name)
def test_nor_is_one_from_tensor_cores(kind, gpu_like):
    def generate(expr, sizes):
        space = kind(expr, sizes, gpu_like, Allowances())
        return space.generate(space.starting_points()[0])

    code = check_program_code(gpu_like, cancelling("float16"), generate, {"E": 37})
    assert gpu_like.kind == "gpu" or any("mma_float16" in one for one in code.sources.values())


def test_an_empty_sum_is_zero_whatever_its_scale(device):
    arrays = [fe.array("x", (2, "N")), fe.array("s", ())]
    program = fe.program("y[i] = sum(j, x[i,j] / s); z[i] = sum(j, inf * x[i,j])", arrays)
    np.testing.assert_array_equal(fe.compile(program, device)(x=np.ones((2, 0)), s=0), 0)


def test_narrow_integers_wrap_before_they_are_widened(device):
    x = np.random.default_rng(0).integers(-128, 128, (5, 40), dtype=np.int8)
    terms = ["X * X / 2", "-X * 0.5", "3 * X", "(X + X) * 1.0", "0.5 * X * X", "X / 1000"]
    text = "\n".join(f"y{k}[e] = sum(j, {one})" for k, one in enumerate(terms))
    program = fe.program(text.replace("X", "x[e,j]"), [fe.array("x", x.shape, x.dtype)])
    for term, found in zip(terms, fe.compile(program, device)(x=x), strict=True):
        np.testing.assert_allclose(found, np.einsum("ej->e", eval(term, {"X": x})), 1e-12, 1e-12)


@pytest.mark.parametrize(
    ("inside", "outside", "moves"),
    [
        ("2 * x[e,j] * A[0,j]", "2 * {}", True),
        ("-x[e,j] * A[0,j]", "-{}", True),
        ("0.5 * x[e,j] * A[0,j]", "0.5 * {}", False),
        ("s * x[e,j] * A[0,j]", "s * {}", False),
    ],
)
def test_only_a_harmless_constant_leaves_its_sum(inside, outside, moves):
    formulas = f"sum(j, {inside})", outside.format("sum(j, x[e,j] * A[0,j])")
    keys = {canonical_form(Case(f"y[e] = {one}", SHAPES, None).program).key for one in formulas}
    assert (len(keys) == 1) == moves


def test_long_sums_of_one_sign_do_not_drift(device):
    x = np.random.default_rng(0).uniform(100, 101, 4_000_000).astype("float32")
    text = "mean = sum(i, x[i] / n); variance = sum(i, (x[i] - mean)**2) / n"
    arrays = [fe.array("x", "N", x.dtype), fe.array("n", (), x.dtype)]
    found = fe.compile(fe.program(text, arrays, ["mean", "variance"]), device)(x=x, n=len(x))
    np.testing.assert_allclose(found, [x.mean(dtype=float), x.var(dtype=float)], rtol=1e-5)
