"""Sound waves in a periodic cube, by discontinuous Galerkin on tetrahedra.

    python examples/dg_wave.py                    the error falls at the expected order
    python examples/dg_wave.py --cupy --time 32   the speed-up over cupy.einsum

The state has the pressure and the three velocities: p_t = -div v, and v_t = -grad p.
"""

import argparse
import itertools
import math
import time
from functools import partial
from importlib import import_module

import numpy as np

import feinsum as fe


def lattice(order, dimensions):
    """The barycentric coordinates of a simplex's evenly spaced nodes, times `order`."""
    points = itertools.product(range(order + 1), repeat=dimensions + 1)
    return np.array([point for point in points if sum(point) == order])


def monomials(points, powers):
    return np.prod(points[:, None] ** powers, axis=-1)


def orthonormal_basis(powers):
    """Its coefficients in the monomials, on the unit simplex."""
    factorial, sums = np.vectorize(math.factorial, otypes=[float]), powers[:, None] + powers
    mass = factorial(sums).prod(-1) / factorial(sums.sum(-1) + powers.shape[1])
    return np.linalg.inv(np.linalg.cholesky(mass)).T


class Tetrahedron:
    """The operators of the reference element, in an orthonormal basis."""

    def __init__(self, order):
        self.nodes, triangle = lattice(order, 3), lattice(order, 2)
        self.face_nodes = np.array([np.insert(triangle, face, 0, axis=1) for face in range(4)])
        powers, face_powers = self.nodes[:, 1:], triangle[:, 1:]
        basis, points = orthonormal_basis(powers), powers / order
        self.to_modes = np.linalg.inv(monomials(points, powers) @ basis)
        lowered = [np.maximum(powers - step, 0) for step in np.eye(3, dtype=int)]
        slopes = np.array([powers[:, r] * monomials(points, lowered[r]) for r in range(3)])
        self.derivative = self.to_modes @ slopes @ basis
        on_faces = [monomials(nodes[:, 1:] / order, powers) for nodes in self.face_nodes]
        self.trace = np.array(on_faces) @ basis
        face_values = monomials(face_powers / order, face_powers) @ orthonormal_basis(face_powers)
        self.lift = self.trace.transpose(0, 2, 1) @ np.linalg.inv(face_values @ face_values.T)


def cube_mesh(cells):
    """The whole-number corners of each element: every cell is cut into six."""
    edges = np.array(list(itertools.permutations(np.eye(3, dtype=int))))
    corners = np.pad(edges.cumsum(axis=1), [(0, 0), (1, 0), (0, 0)])
    origins = np.indices((cells,) * 3).reshape(3, -1).T
    return (origins[:, None, None] + corners).reshape(-1, 4, 3)


def facing_nodes(corners, face_nodes, cells, order):
    """For each node of each face, the same node as the neighbour numbers it."""
    centres = (corners.sum(axis=1, keepdims=True) - corners) % (3 * cells)
    nodes = face_nodes @ corners[:, None] % (order * cells)
    keys = np.ravel_multi_index(centres.T, (3 * cells,) * 3).T[..., None] * (order * cells) ** 3
    keys = keys + np.ravel_multi_index(nodes.T, (order * cells,) * 3).T
    pairs = np.argsort(keys, axis=None).reshape(-1, 2)
    facing = np.empty(keys.size, int)
    facing[pairs] = pairs[:, ::-1]
    return facing.reshape(keys.shape)


class Wave:
    def __init__(self, xp, cells, order):
        self.xp, self.element = xp, Tetrahedron(order)
        self.longest_step = 0.5 / cells / (order + 1) ** 2
        corners = cube_mesh(cells)
        self.points = self.element.nodes @ corners / (order * cells)
        inverse = np.linalg.inv((corners[:, 1:] - corners[:, :1]) / cells).transpose(1, 2, 0)
        outward = np.concatenate([inverse.sum(axis=1, keepdims=True), -inverse], axis=1)
        area = np.linalg.norm(outward, axis=0, keepdims=True)  # relative to the volume
        normal, one = outward / area, np.ones_like(area)

        def put(array):
            return xp.asarray(np.ascontiguousarray(array))

        self.jacobian, self.derivative = put(inverse), put(self.element.derivative)
        self.trace, self.lift = put(self.element.trace), put(self.element.lift)
        self.characteristics = put([np.concatenate([sign * one, normal]) for sign in (-1, 1)])
        self.upwind = put(np.concatenate([area, -outward]) / 2)
        self.facing = put(facing_nodes(corners, self.element.face_nodes, cells, order))

    def exact(self, t):
        """A plane wave along the diagonal."""
        pressure = np.sin(2 * np.pi * (self.points.sum(axis=-1) - 3**0.5 * t))
        modes = pressure @ self.element.to_modes.T
        return self.xp.asarray(np.array([modes, *[modes / 3**0.5] * 3]))

    def rate(self, einsum, state):
        incoming, outgoing = einsum("scfe,fkj,cej->sefk", self.characteristics, self.trace, state)
        jump = incoming + outgoing.take(self.facing)
        rate = einsum("cfe,fik,efk->cei", self.upwind, self.lift, jump)
        rate[0] -= einsum("xre,rij,xej->ei", self.jacobian, self.derivative, state[1:])
        rate[1:] -= einsum("xre,rij,ej->xei", self.jacobian, self.derivative, state[0])
        return rate

    def advance(self, einsum, state, dt, steps):
        """By the fourth-order Runge-Kutta method, as it reads for a linear equation."""
        for _ in range(steps):
            start = state
            for stage in (4, 3, 2, 1):
                state = self.rate(einsum, state)
                state *= dt / stage
                state += start
        return state


def check_convergence(xp, order, end=0.1):
    errors = []
    for cells in (4, 8):
        wave = Wave(xp, cells, order)
        steps = math.ceil(end / wave.longest_step)
        state = wave.advance(fe.contract, wave.exact(0), end / steps, steps)
        errors.append(float(xp.linalg.norm((state - wave.exact(end)).ravel())) / cells**1.5)
        print(f"{6 * cells**3:5} elements: error {errors[-1]:.3e}")
    observed = math.log2(errors[0] / errors[1])
    print(f"order {observed:.2f}; theory gives between {order + 0.5} and {order + 1}")
    assert observed > order + 0.5


def compare_speed(xp, order, cells, steps=10):
    wave = Wave(xp, cells, order)
    start, seconds, states = wave.exact(0), [], []
    theirs = f"{xp.__name__}.einsum(optimize=True)"
    for name, einsum in [(theirs, partial(xp.einsum, optimize=True)), ("contract", fe.contract)]:
        times = []
        for _ in range(8):  # early runs build the kernels
            began = time.perf_counter()
            state = wave.advance(einsum, start, wave.longest_step, steps)
            float(state[0, 0, 0])  # waits for a GPU
            times.append((time.perf_counter() - began) / steps)
        seconds.append(min(times))
        states.append(state)
        print(f"{name:28} {1e3 * min(times):8.2f} ms a step")
    assert xp.allclose(*states)
    print(f"speed-up {seconds[0] / seconds[1]:.2f} on {6 * cells**3:,} elements of order {order}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--cupy", action="store_true", help="run on the GPU")
    parser.add_argument("--order", type=int, default=3, choices=range(1, 5), help="of polynomials")
    parser.add_argument("--time", type=int, metavar="CELLS", help="time a cube of CELLS a side")
    arguments = parser.parse_args()
    library = import_module("cupy" if arguments.cupy else "numpy")
    if arguments.time:
        compare_speed(library, arguments.order, arguments.time)
    else:
        check_convergence(library, arguments.order)
