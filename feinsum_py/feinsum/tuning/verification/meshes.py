"""Index arrays with a mesh's locality and sharing, for when the user gives none.

Uniform random indices would miss every cache, and so favour other kernels than a solver needs.
"""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from feinsum.expr import Array, Extent, Sizes, resolve_shape
from feinsum.expr.data import IndexArrays
from feinsum.expr.program import Computation
from feinsum.expr.program.index_uses import index_uses

_LARGEST_ELEMENT = 4096
"""A fixed axis up to this length is taken to lie within an element."""
_ORIENTATIONS = 24


def mesh_indices(expr: Computation, sizes: Sizes, given: IndexArrays) -> IndexArrays:
    """Return every index array: those given, and for each other one entries that suit its role."""
    indexed: dict[Array, list[Extent]] = {}
    for use in index_uses(expr):
        indexed.setdefault(use.position.array, []).append(use.extent)
    return {
        one.name: given[one.name] if one.name in given else _by_role(one, extents, sizes, seed)
        for seed, (one, extents) in enumerate(indexed.items())
    }


def _by_role(array: Array, indexed: list[Extent], sizes: Sizes, seed: int) -> NDArray[Any]:
    """Make entries that are valid for axes of all the extents `indexed`."""
    shape = resolve_shape(array.shape, sizes)
    end = min(*resolve_shape(indexed, sizes), np.iinfo(array.dtype).max + 1)
    is_long = [isinstance(extent, str) for extent in array.shape]
    axis = max(range(len(shape)), key=lambda k: (is_long[k], shape[k]))
    elements, local = shape[axis], shape[:axis] + shape[axis + 1 :]
    if end <= _LARGEST_ELEMENT and not all(isinstance(extent, str) for extent in indexed):
        rows = _face_nodes(elements, local, end, array.dtype, np.random.default_rng(seed))
    elif end == elements:
        rows = _neighbours(elements, math.prod(local), seed)
    else:
        rows = _element_nodes(elements, math.prod(local), end, seed)
    entries = np.moveaxis(rows.reshape(elements, *local), 0, axis)
    return entries.astype(array.dtype, order="C", copy=False)


def _face_nodes(
    elements: int, local: tuple[int, ...], end: int, dtype: Any, rng: np.random.Generator
) -> NDArray[Any]:
    """Give each element one of a few patterns, whose rows repeat no position if they can."""
    *faces, nodes = local or (1,)
    count = max(_ORIENTATIONS, end // nodes)
    orders = rng.permuted(np.tile(np.arange(end), (_ORIENTATIONS, 1)), axis=1)
    starts = rng.integers(end, size=(count, math.prod(faces), 1))
    chosen = rng.integers(_ORIENTATIONS, size=starts.shape)
    patterns = orders[chosen, (starts + np.arange(nodes)) % end].astype(dtype)
    return np.asarray(patterns[rng.integers(count, size=elements)])


def _neighbours(elements: int, faces: int, seed: int) -> NDArray[Any]:
    """Point to the nearest cells of a periodic cubic grid."""
    side, face = _cube_side(elements), seed + np.arange(faces)
    steps = (-1) ** face * side ** (face // 2 % 3) * (1 + face // 6)
    return np.asarray(np.add.outer(np.arange(elements), steps) % elements)


def _element_nodes(elements: int, nodes: int, end: int, seed: int) -> NDArray[Any]:
    """Lay cubes of nodes evenly over a lattice of `end` points, overlapping as they must."""
    cube, side = _cube_side(nodes), _cube_side(elements)
    width = max(cube, int(math.cbrt(end) + 1e-9))
    lattice = (max(cube, end // width**2), width, width)
    grid = (-(-elements // side**2), side, side)
    starts = (
        np.linspace(0, points - cube, cells).round().astype(int)
        for points, cells in zip(lattice, grid, strict=True)
    )
    corners = np.ravel_multi_index(np.ix_(*starts), lattice).ravel()[:elements]
    offsets = np.ravel_multi_index(tuple(np.indices((cube,) * 3)), lattice).ravel()[:nodes]
    dtype = np.int32 if math.prod(lattice) < 2**31 else np.int64
    rows = np.add.outer(np.roll(corners, seed).astype(dtype), offsets.astype(dtype))
    return np.asarray(rows % end if math.prod(lattice) > end else rows)


def _cube_side(count: int) -> int:
    return math.ceil(math.cbrt(count) - 1e-9)
