"""Programs for the tests, each with its meaning in plain NumPy."""

from dataclasses import dataclass

import numpy as np

import feinsum as fe
from feinsum.backends import LoadedRecipe, open_backend
from feinsum.canonical import canonical_form
from feinsum.expr import resolve_shape
from feinsum.expr.dtypes import float_info, is_inexact
from running import random_inputs


@dataclass(frozen=True)
class Case:
    text: str
    shapes: dict
    meaning: object
    outputs: tuple | None = None
    dtype: str = "float64"

    @property
    def program(self):
        arrays = [fe.array(name, shape, self.dtype) for name, shape in self.shapes.items()]
        return fe.program(self.text, arrays, self.outputs)

    def inputs(self, sizes):
        program = self.program
        scalars = {one.name: 0.25 * k + 0.5 for k, one in enumerate(program.scalars)}
        return random_inputs(program, sizes) | scalars

    def check(self, found, inputs):
        expected = self.meaning(**inputs)
        for one, right in zip(
            found, expected if type(expected) is tuple else [expected], strict=True
        ):
            assert_close(one, right)


def assert_close(found, expected):
    assert (found.dtype, found.shape) == (expected.dtype, expected.shape)
    if not is_inexact(found.dtype):
        np.testing.assert_array_equal(found, expected)
        return
    tolerance = 64 * float(float_info(found.dtype).eps)
    found, expected = found.astype(complex), expected.astype(complex)
    scale = np.abs(expected[np.isfinite(expected)]).max(initial=1)
    np.testing.assert_allclose(found, expected, rtol=0, atol=tolerance * scale)


def check_program_code(device, case, generate, sizes):
    """`generate` takes the canonical program and its sizes."""
    program, backend = case.program, open_backend(str(device))
    form, inputs = canonical_form(program), case.inputs(sizes)
    at = form.canonical_sizes(sizes)
    code = generate(form.expr, at)
    hosts = [inputs[form.arrays[name]] for name in form.expr.arrays]
    results = [np.empty(resolve_shape(one.shape, at), one.dtype) for one in form.expr.results]
    sources, targets = ([backend.allocate(x.nbytes) for x in xs] for xs in (hosts, results))
    for buffer, host in zip(sources, hosts, strict=True):
        backend.write(buffer, host)
    for buffer in targets:
        backend.fill(buffer, 0xFF)
    scalars = [inputs[form.arrays[one.name]] for one in form.expr.scalars]
    LoadedRecipe.build(backend, code).run(sources, targets, at, scalars)
    for buffer, host in zip(targets, results, strict=True):
        backend.read(buffer, host)
    case.check([results[form.rows.index(row)] for row in range(len(results))], inputs)
    return code


def _runge_kutta(J, D, p, u, kp, ku, a, b, dt):  # noqa: N803
    ku = a * ku - dt * np.einsum("xre,rij,ej->xei", J, D, p)
    kp = a * kp - dt * np.einsum("xre,rij,xej->ei", J, D, u)
    return p + b * kp, u + b * ku, kp, ku


def _curl(J, D, x, y, z):  # noqa: N803
    d = np.einsum("are,rij,cej->acei", J, D, [x, y, z])
    return d[1, 2] - d[2, 1], d[2, 0] - d[0, 2], d[0, 1] - d[1, 0]


def _laplacian(D, G, u):  # noqa: N803
    ur, us = np.einsum("il,elj->eij", D, u), np.einsum("jl,eil->eij", D, u)
    wr, ws = G[0] * ur + G[1] * us, G[1] * ur + G[2] * us
    return np.einsum("li,elj->eij", D, wr) + np.einsum("lj,eil->eij", D, ws)


def _softmax(x):
    weights = np.exp(x - x.max(1, keepdims=True))
    return weights / weights.sum(1, keepdims=True)


CASES = {
    "lift": Case(
        """
        a[e,i] = sum((f,j), L[i,f,j] * J[f,e] * 0.5 * (p[f,e,j] + m[f,e,j]))
        b[e,i] = sum((f,j), L[i,f,j] * J[f,e] * 0.5 * (q[f,e,j] + m[f,e,j]))
        """,
        {"L": (10, 4, 6), "J": (4, "E"), **dict.fromkeys("pqm", (4, "E", 6))},
        lambda L, J, p, q, m: tuple(np.einsum("ifj,fe,fej->ei", L, J, (x + m) / 2) for x in (p, q)),  # noqa: N803
    ),
    "runge_kutta": Case(
        """
        ku2[x,e,i] = a * ku[x,e,i] - dt * sum((r,j), J[x,r,e] * D[r,i,j] * p[e,j])
        kp2[e,i] = a * kp[e,i] - dt * sum((x,r,j), J[x,r,e] * D[r,i,j] * u[x,e,j])
        u2[x,e,i] = u[x,e,i] + b * ku2[x,e,i]
        p2[e,i] = p[e,i] + b * kp2[e,i]
        """,
        {"J": (3, 3, "E"), "D": (3, 10, 10), "a": (), "b": (), "dt": ()}
        | {"p": ("E", 10), "kp": ("E", 10), "u": (3, "E", 10), "ku": (3, "E", 10)},
        _runge_kutta,
        ("p2", "u2", "kp2", "ku2"),
    ),
    "curl": Case(
        """
        a[e,i] = sum((r,j), J[1,r,e] * D[r,i,j] * z[e,j]) - sum((r,j), J[2,r,e] * D[r,i,j] * y[e,j])
        b[e,i] = sum((r,j), J[2,r,e] * D[r,i,j] * x[e,j]) - sum((r,j), J[0,r,e] * D[r,i,j] * z[e,j])
        c[e,i] = sum((r,j), J[0,r,e] * D[r,i,j] * y[e,j] - J[1,r,e] * D[r,i,j] * x[e,j])
        """,
        {"J": (3, 3, "E"), "D": (3, 10, 10), **dict.fromkeys("xyz", ("E", 10))},
        _curl,
    ),
    "laplacian": Case(
        """
        ur[e,i,j] = sum(l, D[i,l] * u[e,l,j]); us[e,i,j] = sum(l, D[j,l] * u[e,i,l])
        wr[e,i,j] = G[0,e,i,j] * ur[e,i,j] + G[1,e,i,j] * us[e,i,j]
        ws[e,i,j] = G[1,e,i,j] * ur[e,i,j] + G[2,e,i,j] * us[e,i,j]
        w[e,i,j] = sum(l, D[l,i] * wr[e,l,j] + D[l,j] * ws[e,i,l])
        """,
        {"D": (6, 6), "G": (3, "E", 6, 6), "u": ("E", 6, 6)},
        _laplacian,
    ),
    "network": Case(
        """
        h[b,i] = tanh(sum(j, W[i,j] * x[b,j]) + c[i])
        y[b,k] = sum(i, V[k,i] * h[b,i])
        """,
        {"W": (12, 7), "x": ("E", 7), "c": (12,), "V": (5, 12)},
        lambda W, x, c, V: (h := np.tanh(x @ W.T + c), h @ V.T),  # noqa: N803
        ("h", "y"),
        "float32",
    ),
    "softmax": Case(
        """
        top[e] = max(j, x[e,j])
        w[e,j] = exp(x[e,j] - top[e])
        y[e,j] = w[e,j] / sum(k, w[e,k])
        """,
        {"x": ("E", 9)},
        _softmax,
    ),
    "gated_product": Case(
        "y[m,n] = tanh(sum(k, x[m,k] * W[k,n])) * sum(k, x[m,k] * V[k,n]) + c[n]",
        {"x": ("E", "K"), "W": ("K", "N"), "V": ("K", "N"), "c": ("N",)},
        lambda x, W, V, c: np.tanh(x @ W) * (x @ V) + c,  # noqa: N803
    ),
    "scaled_product": Case(
        "y[a,b,n] = maximum(sum(k, exp(x[a,b,k]) * W[1,k,n]) + c[b], 0)",
        {"x": (5, 7, 33), "W": (2, 33, 20), "c": (7,)},
        lambda x, W, c: np.maximum(np.exp(x) @ W[1] + c[:, None], 0),  # noqa: N803
    ),
    "normalised": Case(
        """
        y[e,i] = sum(j, A[i,j] * x[e,j])
        norm = sqrt(sum((e,i), y[e,i]**2))
        z[e,i] = s * y[e,i] / norm
        """,
        {"A": (6, 7), "x": ("E", 7), "s": ()},
        lambda A, x, s: (n := np.sqrt(np.sum((x @ A.T) ** 2)), s * x @ A.T / n),  # noqa: N803
        ("norm", "z"),
    ),
    "norm": Case(
        "n[i] = sqrt(sum(e, abs(x[i,e] - y[i,e])**2))",
        dict.fromkeys("xy", (3, "E")),
        lambda x, y: np.linalg.norm(x - y, axis=1),
        dtype="complex64",
    ),
    "nearest": Case(
        "d[e] = min(n, sum(k, (x[e,k] - y[n,k])**2))",
        {"x": ("E", 3), "y": ("N", 3)},
        lambda x, y: ((x[:, None] - y) ** 2).sum(2).min(1),
    ),
    "shortest_paths": Case(
        "D[i,j] = minimum(A[i,j], min(k, A[i,k] + A[k,j]))",
        {"A": ("N", "N")},
        lambda A: np.minimum(A, (A[:, :, None] + A).min(1)),  # noqa: N803
        dtype="int32",
    ),
}

SIZES = {"E": 77, "K": 21, "N": 19}
