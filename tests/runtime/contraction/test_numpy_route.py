"""What NumPy computes for us: in the best order, with accurate sums, and by no replaceable name."""

import math
import random
import subprocess
import sys

import numpy as np
import pytest

import feinsum as fe
from feinsum.runtime.contraction import numpy_route, numpy_stages, offers
from libraries import library_fixture
from networks import random_network

library = library_fixture(("cupy", "cuda"), ("torch", "cuda"))
pytestmark = pytest.mark.usefixtures("forget")


@pytest.fixture
def by_numpy(monkeypatch):
    monkeypatch.setattr(offers, "_SMALL_SECONDS", math.inf)
    return fe.contract


LONG = 4_000_037
LONG_SUMS = [
    ("i->", {"i": LONG}),
    ("i,i->", {"i": LONG}),
    ("ij->j", {"i": LONG, "j": 2}),
    ("ij->j", {"i": 9_000, "j": 2}),
    ("nchw->c", {"n": 30_000, "c": 3, "h": 7, "w": 7}),
    ("nchw->c", {"n": 3, "c": 2, "h": 1001, "w": 999}),
    ("ij,i->j", {"i": LONG, "j": 2}),
    ("ij,j->i", {"i": 2, "j": LONG}),
    ("ij,ij->j", {"i": LONG, "j": 2}),
    ("ij,ik->jk", {"i": LONG, "j": 2, "k": 2}),
    ("ij,ik->jk", {"i": 70_001, "j": 64, "k": 64}),
    ("i,i,i->", {"i": LONG}),
]


@pytest.mark.parametrize(("subscripts", "extents"), LONG_SUMS)
@pytest.mark.parametrize(("dtype", "bound"), [("f4", 1e-5), ("c8", 1e-5), ("f8", 2e-13)])
def test_long_sums_do_not_drift(by_numpy, subscripts, extents, dtype, bound):
    inputs, output = subscripts.split("->")
    operands = [np.full([extents[i] for i in term], 0.1, dtype) for term in inputs.split(",")]
    terms = math.prod(extent for index, extent in extents.items() if index not in output)
    result = by_numpy(subscripts, *operands)
    assert result.dtype == dtype
    np.testing.assert_allclose(result, terms * operands[0].item(0) ** len(operands), rtol=bound)


def test_a_hundred_million_terms(by_numpy):
    tenth = np.float32(0.1)
    total = by_numpy("i->", np.broadcast_to(tenth, 10**8))
    np.testing.assert_allclose(total, 1e8 * float(tenth), rtol=1e-5)


@pytest.mark.parametrize("dtype", ["bool", "int8", "float32", "complex128", "longdouble"])
def test_blocks_of_any_layout_add_up_to_numpys_result(by_numpy, monkeypatch, dtype):
    for name, value in {"_SINGLE_BLOCK": 2, "_DOUBLE_BLOCK": 3, "_FEW_BLOCKS": 2}.items():
        monkeypatch.setattr(numpy_stages, name, value)
    monkeypatch.setattr(numpy_route, "_FEW_PRODUCTS", 0)
    generator, values = random.Random(dtype), np.random.default_rng(0)
    for _ in range(60):
        expr = random_network(generator, generator.randint(1, 4), [1, 2, 3, 5, 7])
        operands = [
            np.asarray(values.integers(0, 3, array.shape), dtype, order=generator.choice("CF"))
            for array in expr.rows[0]
        ]
        result = by_numpy(expr.subscripts, *operands)
        np.testing.assert_allclose(result, np.einsum(expr.subscripts, *operands), 1e-4, strict=True)


def test_a_sum_over_one_value_is_no_view(by_numpy):
    for length in (3, 30_000):
        x = np.ones((length, 1))
        assert not np.shares_memory(by_numpy("ij->i", x), x)


def test_the_order_is_the_best(by_numpy, monkeypatch):
    ranks, contract = [], numpy_route.plan_stage
    monkeypatch.setattr(
        numpy_route,
        "plan_stage",
        lambda *given: ranks.append(len(given[1])) or contract(*given),
    )
    operands = [np.ones((n, 60)) for n in (20, 22, 24, 20, 22, 24, 60)]
    assert by_numpy("ia,ja,ka,ib,jb,kb,ab->", *operands) == 20 * 22 * 24 * 60 * 60
    assert max(ranks) == 2


@pytest.mark.parametrize("length", [3, 40])
def test_we_can_take_the_place_of_a_librarys_functions(library, monkeypatch, length):
    host = np.arange(length * length, dtype=float).reshape(length, length)
    a, expected = library.put(host), host @ host.T
    for module in filter(None, map(sys.modules.get, ("numpy", "torch", "cupy"))):
        monkeypatch.setattr(module, "einsum", fe.contract)
        monkeypatch.setattr(module, "tensordot", fe.tensordot)
    np.testing.assert_allclose(library.get(np.einsum("ij,kj", a, a)), expected)
    np.testing.assert_allclose(library.get(np.tensordot(a, a, (1, 1))), expected)


REPLACED_FIRST = """
import numpy as np, feinsum as fe
np.einsum = lambda *operands, **options: fe.contract(*operands, **options)
for a in np.eye(3), np.eye(40):
    assert np.einsum("ij,kj,ik", a, a, a) == len(a)
"""


def test_it_may_be_taken_before_we_are_loaded():
    subprocess.run([sys.executable, "-c", REPLACED_FIRST], check=True)
