from itertools import product

import numpy as np
import pytest

import feinsum as fe
from feinsum.expr import resolve_shape
from feinsum.expr.program.index_uses import index_uses
from feinsum.plan import complete_sizes
from feinsum.tuning.verification.meshes import mesh_indices
from operators import OPERATORS

NARROW = fe.program(
    "y[e] = sum(i, x[at[i,e]] * z[at[i,e]]) + x[few[e]]",
    {"x": ("N",), "z": ("M",)}
    | {"at": {"shape": (3, "E"), "dtype": "int8"}, "few": {"shape": ("E",), "dtype": "uint64"}},
)


@pytest.mark.parametrize("expr", [NARROW, *(one.program for one in OPERATORS.values())])
def test_indices_are_valid_for_all_that_they_index(expr):
    for values in product((1, 2, 37, 5000), repeat=len(expr.size_parameters)):
        sizes = dict(zip(expr.size_parameters, values, strict=True))
        made = mesh_indices(expr, sizes, {})
        for use in index_uses(expr):
            entries, array = made[use.name], use.position.array
            assert (entries.shape, entries.dtype) == (
                resolve_shape(array.shape, sizes),
                array.dtype,
            )
            assert 0 <= entries.min() <= entries.max() < use.length(sizes)


def test_elements_share_nodes_as_hexahedra_do():
    nodes = mesh_indices(OPERATORS["poisson"].program, {"E": 10**3, "N": 21**3}, {})["nodes"]
    assert set(np.bincount(nodes.ravel(), minlength=21**3)) == {1, 2, 4, 8}
    assert (np.diff(nodes) == 1).all()
    assert (nodes[0, :, :, -1] == nodes[1, :, :, 0]).all()


def test_neighbours_are_near_and_a_face_has_distinct_nodes():
    made = mesh_indices(OPERATORS["faces"].program, {"E": 8000}, {})
    distances = abs(made["neighbour"] - np.arange(8000)[:, None])
    assert distances.min() > 0
    assert np.quantile(distances, 0.9) <= 400
    assert (np.diff(np.sort(made["node"])) > 0).all()
    assert 1 < len(np.unique(made["node"], axis=0)) < 100


def test_unknowns_and_elements_are_kept_in_proportion():
    poisson = OPERATORS["poisson"].program
    assert complete_sizes(poisson, {"E": 1000}, "gpu")["N"] == 8000
    assert complete_sizes(poisson, {"N": 8000}, "gpu")["E"] == 1000
    sizes = complete_sizes(poisson, {}, "gpu")
    assert sizes["N"] == 8 * sizes["E"] > 500_000
