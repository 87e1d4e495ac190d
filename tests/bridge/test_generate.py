from dataclasses import replace

import loopy as lp
import numpy as np
import pytest

import feinsum as fe
from feinsum.codegen.identifiers import identifiers_of
from feinsum.expr import Semiring
from running import assert_matches_numpy, make_einsum, random_inputs

GRADIENT = make_einsum("xre,rij,ej->xei", "J D u, J D v", x=3, r=3, i=4, j=4)


def check(run, t_unit, expr):
    names, inputs = identifiers_of(expr), random_inputs(expr, dict.fromkeys("EI", 21))
    results = run(t_unit, **{names.arrays[name]: value for name, value in inputs.items()})
    assert [results[name].dtype for name in names.outputs] == list(expr.output_dtypes)
    assert_matches_numpy([results[name] for name in names.outputs], expr, inputs)


@pytest.mark.parametrize(
    "expr",
    [
        GRADIENT,
        make_einsum("ii,->", "a s", i=5),
        make_einsum(",->", "a b"),
        make_einsum("i,j->ji", "a b", "complex64", j=3),
        make_einsum("ij,j,j->i", "a b c", {"a": "int32", "b": "float32", "c": "bool"}, j=7),
        make_einsum("ij,j->i", "a b", "bool", j=3),
        make_einsum("ij,j->i", "a b", "int8", j=9),
    ],
    ids=lambda expr: f"{expr.subscripts}-{expr.output_dtypes[0]}",
)
def test_the_kernel_computes_the_einsum(run, expr):
    check(run, fe.generate_loopy(expr), expr)


@pytest.mark.parametrize("dtype", ["float32", "int8", "uint32"])
def test_a_min_plus_product(run, dtype):
    expr = replace(
        make_einsum("ik,kj->ij", "a b", dtype, k=5, j=3), semiring=Semiring("min", "add")
    )
    inputs = random_inputs(expr, {"I": 4})
    expected = (inputs["a"][:, :, None] + inputs["b"]).min(axis=1)
    np.testing.assert_array_equal(run(fe.generate_loopy(expr), **inputs)["out"], expected)


def test_it_has_the_expressions_names_and_takes_loopys_transformations(run):
    t_unit = fe.generate_loopy(GRADIENT)
    kernel = t_unit.default_entrypoint
    assert kernel.all_inames() == set("xreij")
    assert list(kernel.arg_dict) == ["J", "D", "u", "v", "out0", "out1", "E"]
    assert kernel.id_to_insn["row1"].reduction_inames() == {"r", "j"}
    t_unit = lp.split_iname(t_unit, "e", 8, outer_tag="g.0", inner_tag="l.0")
    t_unit = lp.add_prefetch(t_unit, "u", ["j"], default_tag="for")
    check(run, lp.split_iname(t_unit, "i", 3), GRADIENT)


@pytest.mark.parametrize(
    ("first", "second", "size"),
    [
        ("double", "i", "E"),
        ("E", "queue", "int"),
        ("ü", "u", "mod"),
        ("a b; }", "lambda", "λ"),
        ("out0", "einsum", "i"),
    ],
)
def test_awkward_names(run, first, second, size):
    a, b = fe.array(first, (size, 3)), fe.array(second, (3, 2))
    expr = fe.batched_einsum("Eü,üi->Ei", [[a, b], [a, b]])
    names, inputs = identifiers_of(expr), random_inputs(expr, {size: 5})
    results = run(fe.generate_loopy(expr), **{names.arrays[n]: x for n, x in inputs.items()})
    np.testing.assert_allclose(results[names.outputs[1]], inputs[first] @ inputs[second])


def test_an_array_keeps_its_name_before_an_index_does():
    names = identifiers_of(make_einsum("bij,bjk->bik", "a b"))
    assert names.arrays == {"a": "a", "b": "b"}
    assert names.indices == {"b": "b_0", "i": "i", "j": "j", "k": "k"}


def test_large_arrays_are_indexed_in_64_bits():
    def index_dtype(n):
        return fe.generate_loopy(
            make_einsum("i,j->ij", "a b", i=n, j=n)
        ).default_entrypoint.index_dtype

    assert [index_dtype(n).numpy_dtype for n in (2**15, 2**16)] == [np.int32, np.int64]


def test_an_empty_sum_is_zero(run):
    expr = make_einsum("ij,j->i", "a b", i=3, j=0)
    assert run(fe.generate_loopy(expr), **random_inputs(expr, {}), out=np.ones(3))["out"].sum() == 0


def test_only_einsums_are_taken():
    with pytest.raises(fe.FeinsumError, match="not a str"):
        fe.generate_loopy("ij,j->i")


def test_only_loopys_targets_are_taken():
    with pytest.raises(fe.FeinsumError, match=r"such as loopy\.CudaTarget"):
        fe.generate_loopy(make_einsum("i->", "a"), target="cuda")
