"""Poisson's equation in a cube, by spectral elements on curved hexahedra and conjugate gradients.

    python examples/poisson_cg.py [--cupy]

It solves -Δu = f with u = 0 on the boundary. No matrix is assembled: one program gathers a vector,
applies each element's operator, adds the results up, and takes the dot product that CG needs.
"""

from functools import cache

import convergence
import elements
import numpy as np

import feinsum as fe

LAPLACIAN = """
    u[e,i,j,k] = p[nodes[e,i,j,k]]
    du[0,e,i,j,k] = sum(l, D[i,l] * u[e,l,j,k])
    du[1,e,i,j,k] = sum(l, D[j,l] * u[e,i,l,k])
    du[2,e,i,j,k] = sum(l, D[k,l] * u[e,i,j,l])
    w[r,e,i,j,k] = sum(s, G[r,s,e,i,j,k] * du[s,e,i,j,k])
    v[e,i,j,k] = sum(l, D[l,i] * w[0,e,l,j,k] + D[l,j] * w[1,e,i,l,k] + D[l,k] * w[2,e,i,j,l])
    Ap[nodes[e,i,j,k]] += v[e,i,j,k]
    pAp = sum((e,i,j,k), u[e,i,j,k] * v[e,i,j,k])
"""

STEP = """
    x_new[n] = x[n] + alpha * p[n]
    r_new[n] = r[n] - alpha * Ap[n]
    rr = sum(n, r_new[n] * r_new[n])
"""


@cache
def laplacian(order):
    """One kernel serves every mesh of this order."""
    element = (order + 1,) * 3
    arrays = {
        "p": ("N",),
        "Ap": ("N",),
        "D": (order + 1, order + 1),
        "G": (3, 3, "E", *element),
        "nodes": {"shape": ("E", *element), "dtype": "int32"},
    }
    return fe.compile(fe.program(LAPLACIAN, arrays, outputs=["Ap", "pAp"]))


def conjugate_gradients(xp, apply, b, tolerance=1e-10):
    """Solve `Ax = b`, where `apply(p=p)` gives `Ap` and `p·Ap`. No iteration allocates a vector."""
    arrays = dict.fromkeys(["x", "r", "p", "Ap"], ("N",)) | {"alpha": ()}
    step = fe.compile(fe.program(STEP, arrays, outputs=["x_new", "r_new", "rr"]))
    x, r, p, ap, dot = xp.zeros_like(b), b.copy(), b.copy(), xp.empty_like(b), xp.empty(())
    rr = first = float(r @ r)
    for _ in range(10 * len(b)):
        if rr <= tolerance**2 * first:
            return x
        apply(p=p, out=(ap, dot))
        step(x=x, r=r, p=p, Ap=ap, alpha=rr / float(dot), out=(x, r, dot))
        p *= float(dot) / rr
        p += r
        rr = float(dot)
    raise ArithmeticError("conjugate gradients did not converge")


def curved_cube(cells, order):
    """The coordinates `[n,x]` of all nodes, and whether each lies inside."""
    local, _ = elements.lobatto(order)
    line = np.append(np.arange(cells)[:, None] + (local[:-1] + 1) / 2, cells) / cells
    points = np.stack(np.meshgrid(line, line, line, indexing="ij"), axis=-1).reshape(-1, 3)
    bulge = 0.05 * np.sin(np.pi * points).prod(axis=1, keepdims=True)
    return points + bulge, ((points > 0) & (points < 1)).all(axis=1)


def geometry(points, derivative, weights):
    """From the elements' `points[e,i,j,k,x]`, each node's quadrature weight and the metric `G`."""
    along = ["il,eljkx->eijkx", "jl,eilkx->eijkx", "kl,eijlx->eijkx"]
    jacobian = np.stack([np.einsum(one, derivative, points) for one in along], axis=-1)
    volume = np.linalg.det(jacobian) * np.einsum("i,j,k->ijk", weights, weights, weights)
    inverse = np.linalg.inv(jacobian)
    return volume, np.einsum("...rx,...sx,...->rs...", inverse, inverse, volume, order="C")


def solve(xp, cells, order):
    local, weights = elements.lobatto(order)
    _, derivative = elements.lagrange(local, local)
    nodes = elements.hexahedra(cells, order)
    points, is_inside = curved_cube(cells, order)
    volume, metric = geometry(points[nodes], derivative, weights)
    exact = np.sin(np.pi * points).prod(axis=1)
    load = np.bincount(nodes.ravel(), volume.ravel()) * 3 * np.pi**2 * exact

    # Only inner nodes are unknowns. The others get -1, which gathers 0 and scatters nothing.
    unknown = np.where(is_inside, np.cumsum(is_inside) - 1, -1).astype(np.int32)
    fixed = {"D": derivative, "G": metric, "nodes": unknown[nodes]}
    apply = laplacian(order).bind(**{name: xp.asarray(one) for name, one in fixed.items()})
    solution = conjugate_gradients(xp, apply, xp.asarray(load[is_inside]))
    return convergence.distance(solution, xp.asarray(exact[is_inside]))


if __name__ == "__main__":
    convergence.check(solve, __doc__, cells=3, order=3)
