"""Derivatives as kernels: how they fuse, what they compute, and that they can be tuned."""

from pathlib import Path

import numpy as np
import pytest

import feinsum as fe
from derivatives import draw, evaluate
from feinsum.canonical import canonical_form
from feinsum.expr.spec import load_specs
from feinsum.plan.fusion import split_into_chains
from feinsum.tuning.verification.choice import choose_references
from running import H100, open_space

_SIZES = {"E": 9, "N": 7}


def _inputs(program):
    generator = np.random.default_rng(0)
    inputs = draw(program.declarations, _SIZES, generator)
    inputs = {name: value.astype(program.inputs[name].dtype) for name, value in inputs.items()}
    return inputs | {"nodes": generator.integers(-1, 7, (9, 2), "int32")}


def _program(text, dtype="float64", **shapes):
    arrays = [fe.array(name, shape, dtype) for name, shape in shapes.items()]
    return fe.program(text, [*arrays, fe.array("nodes", ("E", 2), "int32")], "z")


@pytest.mark.parametrize("deterministic", [False, pytest.param(True, marks=pytest.mark.slow)])
def test_totals_that_are_not_returned(device, deterministic):
    text = "y[nodes[e,i]] += x[e]; z[n] = y[n]**2"
    arrays = {"x": ("E",), "y": ("N",), "nodes": {"shape": ("E", 2), "dtype": "int32"}}
    back = fe.vjp(fe.program(text, arrays, ["y", "z"]), "x", "z")
    kernel, inputs = fe.compile(back, device, deterministic=deterministic), _inputs(back)
    np.testing.assert_allclose(kernel(**inputs), evaluate(back, inputs, _SIZES))
    del inputs["y"]
    out = (np.empty(9),)
    for _ in range(3):
        assert kernel(**inputs, out=out).x_bar is out[0]
    np.testing.assert_allclose(out, evaluate(back, inputs, _SIZES))


def test_an_unneeded_input_tells_its_size(device):
    back = fe.vjp(_program("z = sum((e,i), x[nodes[e,i]])", x=("N",)))
    kernel, nodes = fe.compile(back, device), _inputs(back)["nodes"]
    counts = np.bincount(nodes[nodes >= 0], minlength=8)
    assert kernel(x=np.ones(8), nodes=nodes, z_bar=2).x_bar.tolist() == list(2 * counts)
    assert kernel.bind(x=np.ones(7))(nodes=nodes, z_bar=1).x_bar.tolist() == list(counts[:7])
    with pytest.raises(fe.FeinsumError, match="has the size N: pass x, or"):
        kernel(nodes=nodes, z_bar=2)
    with pytest.raises(fe.FeinsumError, match="N cannot be 8"):
        kernel.bind(sizes={"N": 7})(x=np.ones(8), nodes=nodes, z_bar=2)


@pytest.mark.parametrize(
    "text",
    [
        "z[nodes[e,0]] += s / x[nodes[e,0]]",
        pytest.param("v[k] = s / x[nodes[k,0]]; z[nodes[e,0]] += v[e]", marks=pytest.mark.slow),
        pytest.param("z[nodes[nodes[e,0],0]] += sum(i, s * w[e,i])", marks=pytest.mark.slow),
    ],
)
def test_what_is_added_nowhere_gives_no_nan(device, text):
    back = fe.vjp(_program(text, x=(2,), z=(2,), w=("E", 2), s=()), "s")
    nodes, w = (
        np.array([[0, 0], [1, 1], [-1, -1]], "int32"),
        np.array([[1, 0], [0.5, 0], [np.nan, 0]]),
    )
    found = fe.compile(back, device)(x=np.array([1.0, 2]), w=w, s=1, nodes=nodes, z_bar=np.ones(2))
    assert found.s_bar == 1.5


def test_a_16_bit_gather_is_added_up_in_32(device):
    back = fe.vjp(_program("z[e,i] = x[nodes[e,i]]", "float16", x=("N",)))
    nodes, seed = np.zeros((1500, 2), "int32"), np.ones((1500, 2), "float16")
    (found,) = fe.compile(back, device)(x=np.ones(2, "float16"), nodes=nodes, z_bar=seed)
    assert (found.dtype, found.tolist()) == ("float16", [3000, 0])


@pytest.mark.parametrize(
    ("text", "dtype"),
    [
        ("z[e] = max(n, exp(x[e] * w[n]) * w[n] + x[e] * x[e])", "float32"),
        ("t[e,n] = x[e] * w[n]; z[e] = 2 * max(n, t[e,n])", "float16"),
    ],
)
def test_an_extreme_is_found_again_to_the_bit(device, text, dtype):
    back = fe.vjp(_program(text, dtype, x=("E",), w=("N",)), "w")
    inputs = _inputs(back)
    found = fe.compile(back, device)(**inputs)
    np.testing.assert_allclose(found, evaluate(back, inputs, _SIZES), atol=20 * np.finfo(dtype).eps)


@pytest.mark.parametrize(
    ("name", "wrt", "space"),
    [("bp5_p7", "x", "lines"), ("wave_p3", ["p", "u", "kp", "ku"], "onchip")],
)
def test_the_backward_pass_of_a_chain_is_a_chain(name, wrt, space):
    specs = load_specs(Path(__file__).parents[3] / "benchmarks" / "operators.yaml")
    (spec,) = (one for one in specs if one.name == name)
    back = fe.vjp(spec.expr, wrt)
    assert {*wrt}.isdisjoint(back.arrays)  # nothing of a linear forward pass is left
    form = canonical_form(back)
    assert [chain.is_by_element for chain in split_into_chains(form.expr)] == [True]
    assert open_space(space, form.expr, form.canonical_sizes(spec.sizes), H100).applies()


@pytest.mark.parametrize("formula", ["max(j, x[e,j] + w[j])", "x[e,0]", "sum(j, x[e,j])"])
def test_the_tuner_can_check_ties_slices_and_zeros(formula):
    back = fe.vjp(_program(f"z[e] = {formula}", "float32", x=("E", 20), w=(20,)), ["x", "w"])
    references = choose_references(back, {"E": 50})
    assert {row for one in references for row in one.rows if one.is_meaningful(row)} == {0, 1}
