"""Pointwise formulas against NumPy, on the values at the edges of each dtype."""

import re

import numpy as np
import pytest

import feinsum as fe
from feinsum.expr.dtypes import float_info, is_half, is_inexact, parse_dtype

pytestmark = pytest.mark.filterwarnings("error::pyopencl.CompilerWarning")

FUNCTIONS = [f"{name}(x)" for name in ("exp", "log", "sin", "cos", "tanh", "sqrt", "abs")]
COMPARISONS = [f"x {sign} y" for sign in ("<", "<=", "==", "!=", ">=", ">")]
CHOICES = ["maximum(x, y)", "minimum(x, y)", "where(x, y, x)", "where(x < y, x, -y)"]
ARITHMETIC = ["x + y", "x - y", "x * y", "x / y", "-x"]
POWERS = [f"x**{exponent}" for exponent in (0, 1, 2, 3, 4, 7, -1, -2, 0.5, 1.5)]


def hard_values(dtype):
    dtype, generator = parse_dtype(dtype), np.random.default_rng(0)
    if dtype.kind == "b":
        return np.array([False, True])
    if dtype.kind in "iu":
        info = np.iinfo(dtype)
        edges = [info.min, info.min + 1, -1, 0, 1, 2, 2**24 + 1, 2**53, 2**53 + 1, 2**63 - 1, 2**63]
        chosen = [n for n in (*edges, info.max - 1, info.max) if info.min <= n <= info.max]
        drawn = generator.integers(info.min, info.max, 4, dtype)
        return np.concatenate([np.array(chosen, dtype), drawn])
    info = float_info(dtype)
    tiny, largest = float(info.tiny), float(info.max)
    sizes = [0, tiny * float(info.eps), tiny / 8, tiny, 1e-4, 0.1, 1, 2, 89, 710, 9e6, largest]
    sizes += [np.inf, *2.0 ** generator.uniform(info.minexp, info.maxexp - 1, 3)]
    with np.errstate(over="ignore"):
        parts = np.array([*sizes, *(-np.array(sizes)), np.nan]).astype(info.dtype)
    return complex_grid(parts, dtype) if dtype.kind == "c" else parts


def complex_grid(parts, dtype):
    return np.stack(pairs(parts, parts), axis=1).astype(np.finfo(dtype).dtype).view(dtype).ravel()


def pairs(xs, ys):
    """Every pair, shuffled so that hard values share vectors with ordinary ones."""
    order = np.random.default_rng(1).permutation(len(xs) * len(ys))
    return np.repeat(xs, len(ys))[order], np.tile(ys, len(xs))[order]


def in_numpy(formula, arrays):
    """In NumPy's dtype, but computed in double precision if the arrays are floats."""
    wide = {
        name: x.astype(complex if x.dtype.kind == "c" else float) if is_inexact(x.dtype) else x
        for name, x in arrays.items()
    }
    with np.errstate(all="ignore"):
        plain = eval(formula, vars(np) | arrays)
        return plain if plain.dtype == bool else eval(formula, vars(np) | wide).astype(plain.dtype)


def agreement(found, expected):
    if not is_inexact(found.dtype):
        return found == expected
    info = float_info(found.dtype)
    epsilons = float(info.eps) * (1 if is_half(found.dtype) else 16)
    with np.errstate(all="ignore"):
        found, expected = (
            np.stack([x.real, x.imag]) for x in (found.astype(complex), expected.astype(complex))
        )
        size = np.where(np.isfinite(expected), abs(expected), 0).max(0)
        is_close = abs(found - expected) <= epsilons * (size + float(info.tiny))
    return (is_close | (found == expected) | (np.isnan(found) & np.isnan(expected))).all(0)


def check(device, formulas, **arrays):
    names = rf"\b({'|'.join(arrays)})\b"
    lines = (f"r{k}[i] = " + re.sub(names, r"\1[i]", one) for k, one in enumerate(formulas))
    declared = [fe.array(name, "N", one.dtype) for name, one in arrays.items()]
    results = fe.compile(fe.program("\n".join(lines), declared), device)(**arrays)
    faults = []
    for formula, found in zip(formulas, results, strict=True):
        expected = in_numpy(formula, arrays)
        assert found.dtype == expected.dtype or found.dtype.name == "bfloat16", formula
        wrong = np.flatnonzero(~agreement(found, expected.astype(found.dtype)))
        for k in wrong[:3]:
            given = ", ".join(str(one[k]) for one in arrays.values())
            faults.append(f"{formula} at {given}: {found[k]}, not {expected[k]} (of {len(wrong)})")
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize("dtype", ["float64", "float32", "float16", "bfloat16"])
def test_real_functions(dtype, device):
    x, y = pairs(hard_values(dtype), hard_values(dtype))
    formulas = [*ARITHMETIC, *FUNCTIONS, *COMPARISONS, *CHOICES, "x**y", "x == 0.1"]
    if dtype == "bfloat16":  # whose NumPy compares with a constant in float32
        formulas.pop()
    check(device, formulas + ([] if is_half(x.dtype) else POWERS), x=x, y=y)


@pytest.mark.parametrize("dtype", ["complex128", "complex64"])
def test_complex_functions(dtype, device):
    check(device, [*FUNCTIONS, "-x", "conj(x)", "where(x, x, 1j)"], x=hard_values(dtype))


@pytest.mark.parametrize("dtype", ["complex128", "complex64"])
def test_complex_quotients_and_powers(dtype, device):
    values = complex_grid(np.array([0, 1, -1, 0.5, np.inf, -np.inf, np.nan]), dtype)
    x, y = pairs(values, values)
    # Other powers with an infinity are the C library's choice, and not NumPy's.
    plain_power = "where((x == 0) | (abs(x) + abs(y) < inf), x**y, 0)"
    powers = [f"x**({exponent} + 0j)" for exponent in (0, 1, 2, 3, 5, -1, -3)]
    check(device, ["x / y", "1 / x", "x * y", "x == y", plain_power, *powers], x=x, y=y)


@pytest.mark.parametrize("dtype", ["int8", "int64", "uint64"])
def test_integers_wrap_as_numpys_do(dtype, device):
    x, y = pairs(hard_values(dtype), hard_values(dtype))
    lowest, highest = np.iinfo(dtype).min, np.iinfo(dtype).max
    extremes = [f"where(x > 0, x, {highest + 1} - 1)", f"x + {lowest}", f"maximum(x, {highest})"]
    beyond = [f"x < {highest} + 1", f"{lowest} - 1 < x", "x == 2**64", "x != -1"]
    wrapped = ["abs(x)", "x**3", "x**67", "x * y < x + y", "x * y * 0.5", "-x / 2", "x / 2**64"]
    check(device, [*ARITHMETIC, *COMPARISONS, *CHOICES, *extremes, *beyond, *wrapped], x=x, y=y)


@pytest.mark.parametrize("dtypes", ["int64 uint64", "uint64 int8", "int32 uint32", "int64 float32"])
def test_mixed_dtypes(dtypes, device):
    x, y = pairs(*map(hard_values, dtypes.split()))
    check(device, ["x + y", "x * y", "x / y", *COMPARISONS, *CHOICES], x=x, y=y)


def test_a_constant_beyond_its_dtype_is_infinite(device):
    x = np.array([1, -2, 0], "float32")
    program = fe.program("y[i] = x[i] * 1e300", [fe.array("x", 3, x.dtype)])
    np.testing.assert_array_equal(fe.compile(program, device)(x=x)[0], [np.inf, -np.inf, np.nan])


@pytest.mark.parametrize("dtype", ["float32", "int8"])
def test_reductions(dtype, device):
    """Each row has two hard values among zeros, so that the order of its terms cannot matter."""
    first, second = pairs(hard_values(dtype), hard_values(dtype))
    x = np.zeros((len(first), 19), dtype)
    x[:, 3], x[:, 18] = first, second
    text = "a[e] = sum(j, x[e,j]); b[e] = max(j, x[e,j]); c[e] = min(j, -x[e,j])"
    found = fe.compile(fe.program(text, [fe.array("x", ("E", 19), dtype)]), device)(x=x)
    with np.errstate(all="ignore"):
        np.testing.assert_array_equal(found, [x.sum(1, dtype), x.max(1), (-x).min(1)])
