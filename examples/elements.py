"""The bases and meshes that the example solvers and the operator benchmark share, in NumPy."""

import itertools
import math

import numpy as np
from numpy.polynomial import legendre


def lobatto(order):
    """The `order + 1` Gauss-Lobatto points on [-1, 1], and their weights."""
    polynomial = legendre.Legendre.basis(order)
    points = np.concatenate([[-1], polynomial.deriv().roots().real, [1]])
    return points, 2 / (order * (order + 1) * polynomial(points) ** 2)


def lagrange(nodes, points):
    """The matrices from a polynomial's values at `nodes` to its values and slopes at `points`."""
    coefficients = np.linalg.inv(legendre.legvander(nodes, len(nodes) - 1))
    values = legendre.legval(points, coefficients)
    slopes = legendre.legval(points, legendre.legder(coefficients))
    return values.T.copy(), slopes.T.copy()


def hexahedra(cells, order):
    """The number of each node `[e,i,j,k]` of a cube of hexahedra, in a grid of all the nodes."""
    side = cells * order + 1
    grid = np.arange(side**3, dtype=np.int32).reshape(side, side, side)
    element = (order + 1,) * 3
    windows = np.lib.stride_tricks.sliding_window_view(grid, element)
    return windows[::order, ::order, ::order].copy().reshape(-1, *element)


def tetrahedra(cells):
    """The whole-number corners `[e,v,x]` of a cube's tetrahedra, six to a cell."""
    edges = np.array(list(itertools.permutations(np.eye(3, dtype=int))))
    corners = np.pad(edges.cumsum(axis=1), [(0, 0), (1, 0), (0, 0)])
    origins = np.indices((cells,) * 3).reshape(3, -1).T
    return (origins[:, None, None] + corners).reshape(-1, 4, 3)


class Simplex:
    """The polynomials on a unit triangle or tetrahedron, by their values at evenly spaced nodes."""

    def __init__(self, dimensions, order):
        lattice = itertools.product(range(order + 1), repeat=dimensions + 1)
        lattice = np.array([point for point in lattice if sum(point) == order])
        self.nodes = lattice / order  # barycentric coordinates
        powers = lattice[:, 1:]

        def monomials(powers):
            return np.prod(self.nodes[:, None, 1:] ** np.maximum(powers, 0), axis=-1)

        coefficients = np.linalg.inv(monomials(powers))
        steps = np.eye(dimensions, dtype=int)
        slopes = [powers @ step * monomials(powers - step) for step in steps]
        self.derivative = np.array(slopes) @ coefficients
        factorial, sums = np.vectorize(math.factorial, otypes=[float]), powers[:, None] + powers
        integrals = factorial(sums).prod(axis=-1) / factorial(sums.sum(axis=-1) + dimensions)
        self.mass = coefficients.T @ integrals @ coefficients


class PeriodicCube:
    """The unit cube in tetrahedra, at least three cells to a side, with its opposite sides joined.

    Face `f` of an element lies opposite its corner `f`.
    """

    def __init__(self, cells):
        corners = tetrahedra(cells)
        vertices = np.ravel_multi_index(corners.T, (cells,) * 3, mode="wrap").T
        # With the corners in this order, two neighbours list the nodes of their face alike.
        ascending = np.argsort(vertices, axis=1)
        self.corners = np.take_along_axis(corners, ascending[..., None], axis=1) / cells
        self.neighbour, self.neighbours_face = _match_faces(np.sort(vertices, axis=1))
        inverse = np.linalg.inv(self.corners[:, 1:] - self.corners[:, :1])
        self.jacobian = inverse.transpose(1, 2, 0)
        outward = np.dstack([inverse.sum(axis=2), -inverse]).transpose(1, 0, 2)
        self.area = np.linalg.norm(outward, axis=0)
        self.normal = outward / self.area

    def points(self, order):
        """The coordinates `[e,i,x]` of the nodes."""
        return Simplex(3, order).nodes @ self.corners

    def operators(self, order, weak=False):
        """What a nodal discontinuous Galerkin method needs, by name.

        `D` gives derivatives, or if `weak` integrals against the derivatives of the basis.
        """
        element, triangle = Simplex(3, order), Simplex(2, order)
        face = np.array([np.flatnonzero(corner == 0) for corner in element.nodes.T], np.int32)
        inverse_mass = np.linalg.inv(element.mass)
        adjoint = inverse_mass @ element.derivative.transpose(0, 2, 1) @ element.mass
        arrays = {
            "D": adjoint if weak else element.derivative,  # [r,i,j] along the reference axis r
            "L": inverse_mass[:, face] @ triangle.mass,  # [i,f,m] lifts the faces' values
            "J": self.jacobian,  # [x,r,e] is dr/dx
            "normal": self.normal,  # [x,e,f]
            "area": self.area,  # [e,f] over three times the volume
            "face": face,  # [f,m] is the element's node at node m of face f
            "neighbour": self.neighbour,  # [e,f]
            "facing": face[self.neighbours_face],  # [e,f,m] is the neighbour's node there
        }
        return {name: np.ascontiguousarray(array) for name, array in arrays.items()}


def _match_faces(vertices):
    """For each face `[e,f]`, the element and the face that have the same vertices."""
    triples = np.stack([np.delete(vertices, face, axis=1) for face in range(4)], axis=1)
    keys = np.ravel_multi_index(triples.reshape(-1, 3).T, (vertices.max() + 1,) * 3)
    pairs = np.argsort(keys).reshape(-1, 2)
    other = np.empty(len(keys), np.int32)
    other[pairs] = pairs[:, ::-1]
    return np.divmod(other.reshape(-1, 4), 4)
