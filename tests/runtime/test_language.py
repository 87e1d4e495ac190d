"""Gathers, additions, components, functions and indices as values, run against NumPy."""

import random

import numpy as np
import pytest

import feinsum as fe
from programs import assert_close
from random_operators import operator_inputs, random_operator


@pytest.mark.parametrize("seed", range(2))
def test_a_random_operator(seed, device):
    operator, inputs = random_operator(random.Random(seed)), operator_inputs(seed)
    found = fe.compile(operator.program, device)(**inputs)
    for one, right in zip(found, operator.expected(inputs), strict=True):
        np.testing.assert_allclose(one, right, atol=1e-9, strict=True)


def test_components_that_are_an_input_and_a_product(device):
    text = "t[e,j] = sum(k, a[e,k] * m[k,j])\nF[0,e,j] = a[e,j]\nF[1,e,j] = t[e,j]"
    kernel = fe.compile(fe.program(text, {"a": ("E", 4), "m": (4, 4)}, ["F"]), device)
    a, m = np.split(np.arange(52.0).reshape(13, 4), [9])
    np.testing.assert_array_equal(kernel(a=a, m=m).F, [a, a @ m])


def test_the_rusanov_flux_of_the_euler_equations(device):
    text = """
    def normal(s, e, f, j) = (n[0,e,f] * s[1,e,f,j] + n[1,e,f] * s[2,e,f,j] +
                              n[2,e,f] * s[3,e,f,j]) / s[0,e,f,j]
    def pressure(s, e, f, j) = 0.4 * (s[4,e,f,j] -
        0.5 * (s[1,e,f,j]**2 + s[2,e,f,j]**2 + s[3,e,f,j]**2) / s[0,e,f,j])
    def speed(s, e, f, j) = abs(normal(s,e,f,j)) + sqrt(1.4 * pressure(s,e,f,j) / s[0,e,f,j])

    a[c,e,f,j] = q[c, e, face[f,j]]
    b[c,e,f,j] = q[c, nbr[e,f], node[e,f,j]]
    p[e,f,j] = pressure(a,e,f,j) + pressure(b,e,f,j)
    P[0,e,f,j] = 0
    P[1,e,f,j] = n[0,e,f] * p[e,f,j]
    P[2,e,f,j] = n[1,e,f] * p[e,f,j]
    P[3,e,f,j] = n[2,e,f] * p[e,f,j]
    P[4,e,f,j] = normal(a,e,f,j) * pressure(a,e,f,j) + normal(b,e,f,j) * pressure(b,e,f,j)
    top[e,f,j] = maximum(speed(a,e,f,j), speed(b,e,f,j))
    flux[c,e,f,j] = P[c,e,f,j] + (normal(a,e,f,j) + top[e,f,j]) * a[c,e,f,j] +
                    (normal(b,e,f,j) - top[e,f,j]) * b[c,e,f,j]
    r[c,e,i] = 0.5 * sum((f,j), L[i,f,j] * flux[c,e,f,j])
    """
    generator, count = np.random.default_rng(0), 37
    q, n = generator.uniform(1, 2, (5, count, 4)), generator.normal(size=(3, count, 4))
    q[4] += 10
    lift, face = generator.normal(size=(4, 4, 3)), generator.integers(0, 4, (4, 3))
    nbr, node = generator.integers(0, count, (count, 4)), generator.integers(0, 4, (count, 4, 3))
    inputs = {"q": q, "n": n, "L": lift, "face": face, "nbr": nbr, "node": node}
    arrays = [
        fe.array(name, ["E" if one == count else one for one in x.shape], x.dtype)
        for name, x in inputs.items()
    ]
    (found,) = fe.compile(fe.program(text, arrays), device)(**inputs)

    def flux_and_speed(s):
        v, p = (n[..., None] * s[1:4]).sum(0) / s[0], 0.4 * (s[4] - (s[1:4] ** 2).sum(0) / 2 / s[0])
        return v * s + [0 * p, *(n[..., None] * p), v * p], abs(v) + np.sqrt(1.4 * p / s[0])

    a, b = q[:, :, face], q[:, nbr[..., None], node]
    (inner, fast), (outer, faster) = flux_and_speed(a), flux_and_speed(b)
    flux = (inner + outer + np.maximum(fast, faster) * (a - b)) / 2
    assert_close(found, np.einsum("ifj,cefj->cei", lift, flux))


@pytest.mark.parametrize("dtype", ["float16", "float32", "complex64"])
def test_indices_sizes_and_gathers_in_narrow_dtypes(dtype, device):
    text = """mean = sum(n, x[n] * (n + 1)) / N
    F[e,0] = x[at[e]] * (e / E); F[e,1] = 0.25; F[e,2] = F[e,0] - mean
    y[at[e]] += sum(c, F[e,c] * c)"""
    x, at = np.linspace(-1, 2, 9).astype(dtype), np.array([3, -1, 8, 3, 0], "int16")
    wide = np.promote_types(dtype, "float32")
    arrays = [fe.array("x", "N", dtype), fe.array("at", "E", "int16"), fe.array("y", "N", wide)]
    mean, f, y = fe.compile(fe.program(text, arrays, ["mean", "F", "y"]), device)(x=x, at=at)
    right, total = (x * np.arange(1, 10)).mean(), np.zeros(9, dtype)
    first = np.where(at >= 0, x[at], 0) * np.arange(5) / 5
    np.add.at(total, at[at >= 0], (0.25 + 2 * (first - right))[at >= 0])
    assert_close(mean, np.asarray(right, dtype))
    assert_close(f, np.stack([first, np.full(5, 0.25), first - right], 1).astype(dtype))
    assert_close(y.astype(dtype), total)
