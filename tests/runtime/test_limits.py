"""Inputs at the edges of docs/limits.md, through to a running kernel."""

import itertools

import numpy as np
import pyopencl.array
import pytest

import feinsum as fe
from feinsum.backends import open_backend
from feinsum.errors import LimitError
from feinsum.expr import limits
from feinsum.expr.spec import load_specs
from feinsum.expr.subscripts import index_names
from feinsum.kernels.pieces import rows as row_groups


def letters(count):
    return "".join(itertools.islice(index_names(), count))


def reversal(shape):
    indices = letters(len(shape))
    return fe.einsum(f"{indices}->{indices[::-1]}", fe.array("x", shape))


def test_the_most_axes(cpu):
    x = np.arange(6.0).reshape(2, 3, *[1] * (limits.MAX_CALLED_RANK - 2))
    np.testing.assert_array_equal(fe.compile(reversal(x.shape), cpu)(x=x)[0], x.T)
    shape = (2, 3, *[1] * (limits.MAX_RANK - 2))
    on_device = pyopencl.array.to_device(open_backend(cpu).queue, x.ravel()).reshape(shape)
    [result] = fe.compile(reversal(shape), cpu)(x=on_device)
    assert result.shape == shape[::-1]
    np.testing.assert_array_equal(result.reshape(6).get(), x.T.ravel())
    with pytest.raises(LimitError, match="axes in x not fixed at length 1"):
        fe.compile(reversal([f"n{k}" for k in range(len(shape))]), cpu)(x=on_device)


def test_a_result_that_numpy_cannot_hold_is_refused(cpu):
    indices = letters(limits.MAX_CALLED_RANK + 1)
    outer = fe.einsum(f"{','.join(indices)}->{indices}", *[fe.array("x", 1)] * len(indices))
    with pytest.raises(LimitError, match=r"axes in out\[0\] for NumPy.*64"):
        fe.compile(outer, cpu)(x=np.ones(1))


def test_the_longest_axis(cpu):
    x = np.empty((0, limits.MAX_EXTENT), np.int8)
    for shape in (x.shape, ("M", "K")):
        expr = fe.einsum("ij,kj->ik", *[fe.array("x", shape, x.dtype)] * 2)
        assert fe.compile(expr, cpu)(x=x)[0].shape == (0, 0)


def test_like_launches_are_generated_once(cpu, monkeypatch):
    monkeypatch.setattr(row_groups, "_MOST_GROUPS_IN_A_LAUNCH", 2)
    operators, fields = np.random.default_rng(0).random((2, 31, 3, 3))
    rows = [[fe.array(f"d{k % 3}", (3, 3)), fe.array(f"u{k}", (3, 3))] for k in range(31)]
    expr = fe.batched_einsum("ij,ej->ei", rows)
    arrays = {f"d{k}": operators[k] for k in range(3)} | {f"u{k}": u for k, u in enumerate(fields)}
    results = fe.compile(expr, cpu, library=False)(**arrays)
    np.testing.assert_allclose(results, [u @ operators[k % 3].T for k, u in enumerate(fields)])
    recipe = fe.explain(expr, cpu, library=False).route.code.recipe
    assert len(recipe.kernels) <= 3 < len(recipe.launches)


def test_the_largest_spec_with_the_longest_subscripts(cpu, tmp_path):
    subscripts = "i,i->".ljust(limits.MAX_SUBSCRIPT_CHARACTERS)
    text = f"subscripts: '{subscripts}'\narrays: {{x: [3], y: [3]}}\n#"
    (tmp_path / "spec.yaml").write_text(text.ljust(limits.MAX_SPEC_BYTES))
    [spec] = load_specs(tmp_path / "spec.yaml")
    assert fe.compile(spec.expr, cpu)(x=np.ones(3), y=np.arange(3.0)) == (3,)
