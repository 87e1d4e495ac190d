"""The functions that make feinsum a back end take what NumPy's take."""

from functools import partial

import numpy as np
import pytest

import feinsum as fe
from feinsum.runtime.contraction import protocol

A, B = np.random.default_rng(0).normal(size=(2, 3, 3, 3))
assert_close = partial(np.testing.assert_allclose, atol=1e-12, strict=True)


@pytest.mark.parametrize(
    "axes",
    [
        *(0, 1, 2, 3, np.int64(1), np.array(2)),
        *((0, 1), [-1, -2], (1, [2]), ([], []), ([0, -1], (1, 0)), np.array([[0, 1], [2, 0]])),
    ],
    ids=str,
)
def test_tensordot(axes):
    result = fe.tensordot(A, B, axes)
    assert type(result) is np.ndarray
    assert_close(result, np.tensordot(A, B, axes))


def test_a_shape_is_planned_once_it_has_taken_some_time(monkeypatch):
    planned, a = [], np.arange(160_000.0).reshape(400, 20, 20) % 7
    monkeypatch.setattr(protocol, "contract", lambda *given: planned.append(1) or np.einsum(*given))
    for _ in range(5):
        result = fe.tensordot(a, a, ((1, 2), (2, 1)))
        np.testing.assert_array_equal(result, np.tensordot(a, a, ((1, 2), (2, 1))))
    assert len(planned) == 2


def test_defaults_lists_and_scalars():
    assert_close(fe.tensordot(A, B.tolist()), np.tensordot(A, B))
    assert_close(fe.tensordot(2.0, B, axes=0), 2 * B)
    assert_close(fe.transpose(A.tolist()), A.T)
    assert_close(fe.transpose(A[0, 0], 0), A[0, 0])


@pytest.mark.parametrize("axes", [None, (1, 2, 0), [-1, 0, 1], np.array([0, 2, 1])], ids=str)
def test_transpose(axes):
    assert_close(fe.transpose(A, axes), np.transpose(A, axes))
    assert np.shares_memory(fe.transpose(A, axes), A)


@pytest.mark.parametrize(
    ("call", "kind", "cause"),
    [
        (lambda: fe.tensordot(A, B[:1], 1), ValueError, r"\[3\] in a but \[1\] in b"),
        (lambda: fe.tensordot(A, B, ([0, 1], [0])), ValueError, "lengths"),
        (lambda: fe.tensordot(A, B, ([0, -3], [0, 1])), ValueError, "repeated"),
        (lambda: fe.tensordot(A, B, 4), IndexError, "no axis -4"),
        (lambda: fe.tensordot(A, B, (0, 1, 2)), ValueError, "a pair"),
        (lambda: fe.tensordot(A, B, 1.0), TypeError, "integers"),
        (lambda: fe.transpose(A, (1, 0)), ValueError, "all 3 axes"),
        (lambda: fe.transpose(A, (0, 1, 3)), ValueError, "no axis 3"),
    ],
)
def test_wrong_axes(call, kind, cause):
    with pytest.raises(kind, match=cause) as caught:
        call()
    assert isinstance(caught.value, fe.FeinsumError)


@pytest.mark.parametrize("name", ["numpy", "torch", "jax.numpy"])
def test_an_exponent_is_stripped_by_the_arrays_own_library(name):
    a = pytest.importorskip(name).asarray([[1.0, -1000.0], [10.0, 100.0]])
    factor = fe.max(fe.abs(a))
    assert float(fe.log10(factor)) == pytest.approx(3)
    slices = fe.stack([a / factor, a], 1)
    assert (type(slices), tuple(slices.shape)) == (type(a), (2, 2, 2))
    assert slices[0, :, 1].tolist() == [-1, -1000]
