import re

import numpy as np
import pytest

from feinsum.errors import ArgumentError, ArgumentTypeError, ExpressionError
from feinsum.expr import array, batched_einsum, check_sizes, einsum

X = array("x", ("E",))
MATRIX = einsum("ij->i", array("A", ("M", "N")))


def test_shapes_become_tuples_of_plain_extents():
    assert array("x", [np.int32(3), "E", 0]).shape == (3, "E", 0)
    assert type(array("x", np.array([3])).shape[0]) is int
    assert array("x", 3).shape == (3,)
    assert array("x", "nelements").shape == ("nelements",)


@pytest.mark.parametrize("name", ["double", "int", "i", "E", "ü", "a b", "[bold]'; --"])
def test_any_text_is_a_name(name):
    assert list(einsum("i->", array(name, ("E",))).arrays) == [name]


def test_one_size_parameter_may_size_several_axes():
    expr = einsum("ij,jk", array("A", ("N", "N")), array("B", ("N", "M")))
    assert expr.size_parameters == ("N", "M")


def test_rows_may_differ_in_dtype_and_come_from_generators():
    rows = ([array("a", 2, "int16"), array(dtype, 2, dtype)] for dtype in ["int8", "float16"])
    assert batched_einsum("i,i", rows).output_dtypes == (np.int16, np.float32)


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: array("", ()), ExpressionError, "empty"),
        (lambda: array("out", ()), ExpressionError, "cannot be named 'out'"),
        (lambda: array(3, ()), ArgumentTypeError, "name must be a string"),
        (lambda: array("x", (-1,)), ExpressionError, "not -1"),
        (lambda: array("x", (2**63,)), ExpressionError, "2**63 - 1"),
        (lambda: array("x", ("35",)), ExpressionError, "neither an integer nor a name"),
        (lambda: array("x", (True,)), ArgumentTypeError, "not True"),
        (lambda: array("x", (2.0,)), ArgumentTypeError, "not 2.0"),
        (lambda: array("x", None), ArgumentTypeError, "not None"),
        (lambda: array("x", {2, 3}), ArgumentTypeError, "not set"),
        (lambda: einsum(X, X), ArgumentTypeError, "subscripts must be a string"),
        (lambda: einsum("i", np.ones(2)), ArgumentTypeError, "feinsum.array"),
        (lambda: einsum("i,j", X, array("x", 2)), ExpressionError, "have one name"),
        (lambda: einsum("i,i", X, array("x", "E", "f32")), ExpressionError, "have one name"),
        (lambda: batched_einsum("i", []), ExpressionError, "at least one row"),
        (lambda: batched_einsum("i", [X]), ArgumentTypeError, "each row must be a list"),
        (lambda: batched_einsum("i", [[X], [X, X]]), ExpressionError, "not 2"),
        (lambda: batched_einsum("i", [[X], [array("y", 1)]]), ExpressionError, "agree in shape"),
        (lambda: check_sizes(MATRIX, {"E": 1}), ArgumentError, "the expression has M, N"),
        (lambda: check_sizes(MATRIX, {"M": -1}), ArgumentError, "not -1"),
        (lambda: check_sizes(MATRIX, {"M": 2.5}), ArgumentTypeError, "not 2.5"),
        (lambda: check_sizes(MATRIX, {"M": True}), ArgumentTypeError, "not True"),
        (lambda: check_sizes(MATRIX, 100), ArgumentTypeError, "must be a mapping"),
    ],
)
def test_bad_arguments(call, error, cause):
    with pytest.raises(error, match=re.escape(cause)):
        call()


def test_sizes_may_be_partial_and_come_back_in_order():
    assert check_sizes(MATRIX, None) == {}
    assert check_sizes(MATRIX, {"N": 0}) == {"N": 0}
    assert repr(check_sizes(MATRIX, {"N": np.int64(2), "M": 1})) == "{'M': 1, 'N': 2}"
