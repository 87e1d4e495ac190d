"""Casts, and the functions that take whole numbers or two arguments, against NumPy."""

import math

import numpy as np
import pytest

import feinsum as fe
from feinsum.expr.dtypes import DTYPE_NAMES, parse_dtype
from programs import assert_close

SPECIAL = [0.0, -0.0, 0.5, -0.5, 1, -3, 2.5, -7.25, 1e-3, 300.7, np.inf, -np.inf, np.nan]


def run(formulas, device, **inputs):
    text = "\n".join(f"y{number}[i] = {one}" for number, one in enumerate(formulas))
    arrays = [fe.array(name, "N", one.dtype) for name, one in inputs.items()]
    return fe.compile(fe.program(text, arrays), device)(**inputs)


@pytest.mark.parametrize("dtype", ["float16", "float32", "float64"])
def test_functions_of_floats(dtype, device):
    a, b = (np.array(one, dtype).ravel() for one in np.meshgrid(SPECIAL, SPECIAL))
    found = run(["sign(a[i])", "floor(a[i])", "atan2(a[i], b[i])", "erf(a[i])"], device, a=a, b=b)
    erf = np.array([math.erf(one) for one in a], dtype)
    for one, right in zip(found, [np.sign(a), np.floor(a), np.atan2(a, b), erf], strict=True):
        assert_close(one, right)


def test_functions_of_other_numbers(device):
    n, u = np.array([-(2**63), -1, 0, 2**62 + 1]), np.array([0, 1, 200, 255], "uint8")
    z = np.array([0, 3 - 4j, complex(-np.inf, 1), 2e30j], "complex64")
    formulas = ["sign(n[i])", "sign(u[i])", "floor(n[i])", "atan2(n[i], 2)", "sign(z[i])"]
    expected = [np.sign(n), np.sign(u), n, np.atan2(n, 2), np.sign(z)]
    for one, right in zip(run(formulas, device, n=n, u=u, z=z), expected, strict=True):
        assert_close(one, right)


@pytest.mark.parametrize("source", ["bool", "uint64", "float64"])
def test_a_cast_is_astype(source, device):
    x = np.array([0, 0.4, 1, 1.999, 2.5, 77.7, 127.9]).astype(source)
    found = run([f"{name}(x[i])" for name in DTYPE_NAMES], device, x=x)
    for one, name in zip(found, DTYPE_NAMES, strict=True):
        np.testing.assert_array_equal(one, x.astype(parse_dtype(name)), strict=True)


def test_a_cast_rounds_or_wraps_within_a_formula(device):
    tie = 1 + 2**-11
    x = np.array([tie, tie + 2**-40, tie - 2**-40, -2.7, 65519.9999999, 1e-9, 1 / 3])
    n, small = np.array([300, -1, 2**40 + 5, 128, 0, 7, -129]), x.astype("float32")
    half, brain = x.astype("float16"), small.astype(parse_dtype("bfloat16"))
    cases = {
        "float16(x[i]) - x[i]": half - x,
        "float16(s[i] / 4) * 1": (small / 4).astype("float16"),
        "bfloat16(s[i]) - s[i]": brain.astype("float32") - small,
        "float32(x[i]) - x[i]": small - x,
        "int32(x[i]) + 0.5": np.trunc(x) + 0.5,
        "int8(n[i]) + n[i]": n.astype("int8") + n,
        "complex64(x[i] * 1j) * x[i]": (x * 1j).astype("complex64") * x,
        "x[i] * float16(0.1) + int8(-2.9)": x * np.float16(0.1) - 2,
    }
    for one, right in zip(run(cases, device, x=x, s=small, n=n), cases.values(), strict=True):
        np.testing.assert_allclose(one, right, rtol=1e-15, strict=True)


def test_cast_operands_of_a_product_are_rounded(device):
    text = """y[e,i] = sum(j, float32(float16(A[i,j])) * erf(float32(x[e,j])))
    z[e,i] = sum(j, float16(A[i,j]) * float16(x[e,j]))"""
    generator = np.random.default_rng(0)
    a, x = generator.normal(size=(9, 12)), generator.normal(size=(50, 12))
    y, z = fe.compile(fe.program(text, {"A": a.shape, "x": ("E", 12)}), device)(A=a, x=x)
    rounded = a.astype("float16").astype(float).T
    assert_close(y, (np.vectorize(math.erf)(x) @ rounded).astype("float32"))
    assert_close(z, (x.astype("float16") @ rounded).astype("float16"))
