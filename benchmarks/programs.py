"""The programs of programs.yaml, written for torch.compile and jax.jit at their best.

    feinsum bench benchmarks/programs.yaml --equivalents benchmarks/programs.py

`xp` is `torch` or `jax.numpy`. Neither compiler fuses into a float64 GEMM, so each operator is one
GEMM over all elements, and every other sum is written out, to be fused with the work around it.
The curl and the max-plus product are left to `feinsum bench`, whose translations measured faster.
"""

# The arguments have the names of the specs' arrays.
# ruff: noqa: N803

from functools import reduce
from operator import add

TORCH_MODES = {"tanh_network": "max-autotune-no-cudagraphs"}
"""Only this mode can fuse the bias and the tanh into a float32 GEMM."""


def total(terms):
    return reduce(add, terms)


def contract(operator, values):
    """`sum((r,j), operator[i,r,j] * values[e,r,j])` as one GEMM."""
    return values.reshape(len(values), -1) @ operator.reshape(len(operator), -1).T


def weighted(factors, field):
    """`factors[r,e] * field[e,j]`, with the axes e, r and j."""
    return factors.T[:, :, None] * field[:, None, :]


def lift_p4(xp, L, Jf, **traces):
    def lift(plus, minus):
        return contract(L, xp.swapaxes(0.5 * Jf[:, :, None] * (plus + minus), 0, 1))

    return [lift(traces[f"plus{n}"], traces[f"minus{n}"]) for n in range(4)]


def acoustic_rk_p3(xp, J, D, p, u, kp, ku, a, b, dt):
    derivatives = (p @ D.reshape(-1, D.shape[2]).T).reshape(len(p), 3, -1)
    grad = total(J[:, r, :, None] * derivatives[:, r] for r in range(3))
    div = contract(xp.swapaxes(D, 0, 1), total(weighted(J[x], u[x]) for x in range(3)))
    ku_new, kp_new = a * ku - dt * grad, a * kp - dt * div
    return p + b * kp_new, u + b * ku_new, kp_new, ku_new


def sem_laplacian_n8(xp, D, G, u):
    """With no GEMM it takes two passes: one to the three fluxes, and one from them."""

    def along(axis, matrix, field):
        shape = [-1 if other == axis else 1 for other in range(4)]
        planes = ((*[slice(None)] * axis, slice(n, n + 1)) for n in range(len(matrix)))
        return total(matrix[:, n].reshape(shape) * field[plane] for n, plane in enumerate(planes))

    ur, us, ut = (along(axis, D, u) for axis in (1, 2, 3))
    wr = G[0] * ur + G[1] * us + G[2] * ut
    ws = G[1] * ur + G[3] * us + G[4] * ut
    wt = G[2] * ur + G[4] * us + G[5] * ut
    return along(1, D.T, wr) + along(2, D.T, ws) + along(3, D.T, wt)


def tanh_network(xp, x, W, c, V, d):
    return xp.tanh(x @ W.T + c) @ V.T + d
