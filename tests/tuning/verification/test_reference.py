import math

import numpy as np
import pytest

from feinsum.backends import open_backend
from feinsum.expr import array, einsum, resolve_shape
from feinsum.tuning.verification import reference as reference_module
from feinsum.tuning.verification.choice import choose_references
from feinsum.tuning.verification.data import NARROW, PERIOD, RandomData
from feinsum.tuning.verification.reference import EinsumReference


def whole(data, operand):
    shape = resolve_shape(operand.shape, data.sizes)
    return data.values(operand, np.arange(math.prod(shape))).reshape(shape)


def case(subscripts, shapes, dtype="float64"):
    """The reference, and NumPy's results at its sample."""
    operands = [array(f"a{k}", shape, dtype) for k, shape in enumerate(shapes)]
    data = RandomData(einsum(subscripts, *operands), {})
    reference = EinsumReference(data)
    result = np.einsum(subscripts, *(whole(data, operand) for operand in operands), optimize=True)
    return reference, np.ravel(result)[reference.positions]


def test_the_device_holds_what_the_formula_says(device):
    operands = array("a", ("E", 3), "float32"), array("b", (3,), "float32")
    data = RandomData(einsum("ej,j->e", *operands), {"E": PERIOD + 5})
    backend = open_backend(device)
    for operand, buffer in zip(operands, data.allocate(backend), strict=True):
        expected = whole(data, operand)
        found = np.empty_like(expected)
        backend.read(buffer, found)
        assert np.array_equal(found, expected)
    assert whole(data, operands[0]).min() < -0.9
    assert not np.array_equal(whole(data, operands[0])[0], whole(data, operands[1]))


@pytest.mark.parametrize("dtype", ["float32", "float64", "complex128", "int8", "uint64"])
@pytest.mark.parametrize(
    ("subscripts", "shapes"),
    [
        ("xre,rij,ej->xei", [(3, 3, 20_000), (3, 10, 10), (20_000, 10)]),
        ("iij,k->ki", [(4, 4, 3), (5,)]),
        (",i->", [(), (7,)]),
    ],
)
def test_numpy_is_right_and_a_small_error_is_not(subscripts, shapes, dtype):
    reference, found = case(subscripts, shapes, dtype)
    assert reference.mismatch(0, found) is None
    found[-1] += {"float32": 1e-3, "int8": 2, "uint64": 2}.get(dtype, 1e-11)
    assert "1 of" in reference.mismatch(0, found)


def test_a_large_output_is_sampled_with_both_its_ends():
    expr = einsum("e,j->ej", array("a", ("E",)), array("b", (4,)))
    positions = EinsumReference(RandomData(expr, {"E": 10**9})).positions
    assert len(positions) < 100_000
    assert (positions[0], positions[-1]) == (0, 4 * 10**9 - 1)


def test_a_sum_longer_than_the_period_is_right():
    reference, found = case("ij,i->j", [(2 * PERIOD + 11, 2), (2 * PERIOD + 11,)])
    assert reference.mismatch(0, found) is None
    assert reference.mismatch(0, found + 1e-6) is not None


def test_a_sum_in_pieces_is_right(monkeypatch):
    monkeypatch.setattr(reference_module, "_ENTRIES_AT_ONCE", 500)
    reference, found = case("ijk,jk->i", [(3, 41, 37), (41, 37)])
    assert reference.mismatch(0, found) is None


def test_a_plain_loop_over_terms_of_one_sign_is_accepted():
    x = array("x", (100_000,), "float32")
    data = RandomData(einsum("i,i->", x, x), {})
    assert EinsumReference(data).mismatch(0, np.cumsum(whole(data, x) ** 2)[-1:]) is None


def test_bool_results_are_neither_all_true_nor_all_false():
    reference, found = case("ij,jk->ik", [(40, 300), (300, 40)], "bool")
    assert reference.mismatch(0, found) is None
    assert 0.3 < found.mean() < 0.7


def test_nan_is_never_right():
    reference, found = case("i->i", [(3,)])
    assert reference.mismatch(0, found * np.nan) is not None


def test_each_of_very_many_axes_is_whole_in_one_of_two_small_samples():
    axes = "abcdefghijklmnopqrstuvwx"
    expr = einsum(f"{axes}->{axes[::-1]}", array("state", [2] * len(axes)))
    first, second = choose_references(expr, {})
    assert max(len(first.positions), len(second.positions)) < 10**5
    pairs = zip(first.axes(0), second.axes(0), strict=True)
    assert {max(len(one), len(other)) for one, other in pairs} == {2}


def test_a_long_sum_in_short_steps_leaves_nearly_all_of_the_tolerance(monkeypatch):
    monkeypatch.setattr(reference_module, "_ENTRIES_AT_ONCE", 30_000)
    factors = (array(name, (50, 4)) for name in "ABC")
    expr = einsum("pqr,pi,qj,rk->ijk", array("T", (50, 50, 50)), *factors)
    data = RandomData(expr, {}, dict.fromkeys(expr.arrays, NARROW))
    wide = [whole(data, operand).astype(np.longdouble) for operand in expr.arrays.values()]
    exact = np.einsum(expr.subscripts, *wide, optimize=True).ravel()
    reference, eps = EinsumReference(data), np.finfo(float).eps
    for roundings, is_wrong in ((-65, False), (65, False), (90, True)):
        found = exact[reference.positions] * (1 + np.longdouble(roundings * eps))
        assert bool(reference.mismatch(0, found.astype(float))) == is_wrong
