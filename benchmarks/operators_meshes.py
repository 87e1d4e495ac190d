"""The arrays of operators.yaml that come from a mesh: indices, bases and geometry.

Each function takes a spec's shapes and about how many elements to make. It returns the arrays by
name, and the sizes that they have.
"""

import sys
from functools import cache
from pathlib import Path

import numpy as np

sys.path.append(str(Path(__file__).resolve().parents[1] / "examples"))
import elements

_EDGES_PER_NODE = 16


def hexahedra(shapes, count):
    order, cells = shapes["nodes"][1] - 1, _cells(count)
    nodes, _ = elements.lobatto(order)
    arrays = {"nodes": elements.hexahedra(cells, order)}
    points = nodes
    if "B" in shapes:
        points, _ = np.polynomial.legendre.leggauss(shapes["B"][0])
        arrays["B"], _ = elements.lagrange(nodes, points)
    if "D" in shapes:
        _, arrays["D"] = elements.lagrange(points, points)
    return arrays, {"E": cells**3, "N": (cells * order + 1) ** 3}


def periodic_tetrahedra(shapes, count, weak=False):
    order = next(p for p in range(1, 10) if (p + 1) * (p + 2) == 2 * shapes["face"][1])
    cells = _cells(count / 6)
    return _periodic_cube(cells).operators(order, weak), {"E": 6 * cells**3}


def unstructured_tetrahedra(shapes, count):
    """From 8 to 48 elements meet at a vertex, and the numbering has locality but no stride."""
    cells, random = _cells(count / 6), np.random.default_rng(0)
    side = cells + 1
    origins = _grid(cells)[_along_a_curve(cells, random)]
    # The cut of a cell is mirrored in whole layers of cells, so that the faces still meet.
    is_mirrored = random.integers(2, size=(cells, 3))[origins, range(3)]
    strides = np.array([side * side, side, 1])
    first, steps = (origins + is_mirrored) @ strides, (1 - 2 * is_mirrored) * strides
    vertices = first[:, None] + steps @ elements.tetrahedra(1).reshape(-1, 3).T
    numbers = np.argsort(_along_a_curve(side, random)).astype(np.int32)
    return {"nodes": numbers[vertices].reshape(-1, 4)}, {"E": 6 * cells**3, "N": side**3}


def graph(shapes, count):
    """The edges join near points of a periodic lattice, and are sorted by their targets."""
    side, random = _cells(count / _EDGES_PER_NODE), np.random.default_rng(0)
    sizes = {"E": _EDGES_PER_NODE * side**3, "N": side**3}
    target = np.sort(random.integers(sizes["N"], size=sizes["E"]))
    near = _grid(side)[target] + random.integers(-2, 3, size=(sizes["E"], 3))
    source = np.ravel_multi_index(near.T, (side,) * 3, mode="wrap")
    return {"source": source.astype(np.int32), "target": target.astype(np.int32)}, sizes


_periodic_cube = cache(elements.PeriodicCube)


def _cells(count):
    return max(3, round(count ** (1 / 3)))


def _grid(side):
    return np.indices((side,) * 3).reshape(3, -1).T


def _along_a_curve(side, random):
    """The points of a grid in Morton's order, after each has moved by up to two cells."""
    moved = _grid(side) + random.integers(3, size=(side**3, 3))
    whole = np.arange(side + 2)
    spread = sum((whole >> bit & 1) << 3 * bit for bit in range(len(whole).bit_length()))
    return np.argsort(spread[moved] @ [4, 2, 1], kind="stable")
