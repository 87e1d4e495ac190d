"""NumPy's rules, by generated kernels and by the route that small calls take."""

from fractions import Fraction
from functools import partial

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import feinsum as fe
from feinsum.errors import ArgumentError, ArgumentTypeError, DtypeError, ExpressionError
from feinsum.expr.dtypes import parse_dtype

generated = partial(fe.contract, library=False)
ones = np.ones
pytestmark = pytest.mark.usefixtures("own_kernels")


@pytest.fixture(params=[generated, fe.contract], ids=["generated", "small"])
def contract(request):
    return request.param


def assert_same(actual, expected):
    assert type(actual) is type(expected)
    np.testing.assert_array_equal(actual, expected, strict=True)


def counting(*shape, dtype="float64"):
    return np.arange(np.prod(shape)).astype(dtype).reshape(shape)


LIKE_NUMPY = {
    "broadcast under an ellipsis": ("t...i,ti->t...", ones((10, 2)), ones((1, 2))),
    "repeated index": ("iij->i", counting(2, 2, 4)),
    "empty result": ("ij,j", ones((0, 3)), ones(3)),
    "Python scalar": (",i->i", 2.0, ones(3, "float32")),
    "capitals sort first": ("aB", counting(2, 3)),
    "spaces": ("i, jk -> ijk", counting(5), counting(2, 6)),
    "interleaved": (counting(2, 3), [26, 25]),
    "interleaved with an output": (counting(2, 3), [..., 0], counting(3), (np.int8(0),), [...]),
    "negative stride": ("i,i", counting(4)[::-1], counting(4)),
    "stride 0": ("i,i", np.broadcast_to(2.0, 4), counting(4)),
    "stride 0 alone": ("i,i", np.broadcast_to(2.0, 4), np.broadcast_to(3.0, 4)),
    "bool": ("ij->i", ones((3, 3), bool)),
    "integers": ("i,i,j", *[counting(3, dtype="int64")] * 2, counting(2, dtype="int16")),
    "lists": ("i,i", [1.0, 2, 3, 4], (5.0, 6, 7, 8)),
    "another byte order": ("i,i", counting(4, dtype=">f8"), counting(4)),
    "infinity beside padding": ("ij,j", ones((5, 3)), np.array([1, np.inf, 1])),
    "NaN": ("ij,j", np.diag([np.nan, 1, 1]), ones(3)),
}


@pytest.mark.parametrize("arguments", LIKE_NUMPY.values(), ids=LIKE_NUMPY)
def test_like_numpy(contract, arguments):
    assert_same(contract(*arguments), np.einsum(*arguments))


def test_an_empty_sum_overwrites_out(contract):
    out = np.full((3, 4), np.nan)
    assert contract("ij,jk", ones((3, 0)), ones((0, 4)), out=out) is out
    assert not out.any()


def test_a_scalar_out(contract):
    out = np.empty(())
    assert contract("i,i->", [1.0, 2, 0, 0], [3.0, 4, 0, 0], out=out) is out
    assert out == 11


@pytest.mark.parametrize("view", [lambda a: a, lambda a: a.T, lambda a: a[::-1]])
def test_out_may_overlap_an_operand(contract, view):
    a = counting(3, 3)
    expected = a * a[0]
    assert_same(contract("ij,j->ij", a, a[0], out=view(a)), expected)


def test_out_takes_part_in_promotion_and_may_broadcast(contract):
    x = np.full(4, 100, "int8")
    assert contract("i,i", x, x, out=np.empty(())) == 40_000
    assert_same(contract("i,i->i", [2.0], [3.0], out=np.empty(3)), np.full(3, 6.0))


def test_dtype_casts_the_operands_first(contract):
    x = np.full(4, 1.5)
    assert_same(contract("i,i", x, x, dtype=int, casting="unsafe"), np.int64(4))


@pytest.mark.parametrize("dtype", ["float16", "bfloat16"])
def test_halves_are_summed_in_float32(contract, dtype):
    a = ones((2, 4096), parse_dtype(dtype))
    assert_same(contract("ij,jk", a, a.T), np.full((2, 2), 4096, a.dtype))


def test_numpy_is_given_a_path_for_larger_calls():
    a, b = counting(30, 30, dtype="int8"), ones((30, 1), "float32")
    assert_same(fe.contract("ij,jk,kl,kl->i", a, a, b, b), np.einsum("ij,jk,kl,kl->i", a, a, b, b))


def test_a_long_chain(contract):
    assert_same(contract(*(x for n in range(40) for x in (np.eye(2), [n, n + 1]))), np.eye(2))


@pytest.mark.gpu
def test_more_than_2_to_the_31_entries():
    import cupy

    result = generated("i,j->ij", cupy.ones(65536, "int8"), cupy.ones(32769, "int8"))
    assert result.shape == (65536, 32769)
    assert result[-1].min() == result[::4099].min() == result[::4099].max() == 1


@pytest.mark.parametrize(
    ("subscripts", "shapes", "in_memory"),
    [
        ("Lia,Ljb->ijab", [(5, 2, 3), (5, 4, 6)], (0, 2, 1, 3)),
        ("Lia,Ljb->ijab", [(5, 2, 3), (5, 4, 1)], (1, 0, 2, 3)),
        ("ijk,j->kji", [(2, 3, 4), (3,)], (2, 1, 0)),
        ("ij,jk->ik", [(0, 3), (3, 4)], (0, 1)),
    ],
)
def test_any_order_spares_a_transpose(contract, subscripts, shapes, in_memory):
    operands = [counting(*shape) for shape in shapes]
    result = contract(subscripts, *operands, order="any")
    np.testing.assert_array_equal(result, np.einsum(subscripts, *operands))
    assert result.transpose(in_memory).flags.c_contiguous
    assert result.flags.writeable


@pytest.mark.parametrize("order", ["C", "F", "A", "K"])
@pytest.mark.parametrize("given", ["C", "F"])
def test_order(contract, order, given):
    a = np.array(counting(3, 3), order=given)
    result, expected = (f("ij,ij->ij", a, a, order=order) for f in (contract, np.einsum))
    assert_same(result, expected)
    assert result.strides == expected.strides


def test_a_diagonal_is_a_writable_view(contract):
    a = np.zeros((3, 3))
    contract("ii->i", a)[:] = 1
    assert_same(a, np.eye(3))
    assert not np.shares_memory(contract("ij", a, order="C"), a)


@pytest.mark.parametrize("optimize", [True, "greedy", ["einsum_path", (0, 1)]])
def test_optimize_is_accepted(optimize):
    assert fe.contract("i,i", ones(4), ones(4), optimize=optimize) == 4


@pytest.mark.parametrize("steps", [[(0, 1)], [(1,), (0, 1)], [(0, 1)] * 3, [0, 1]], ids=str)
def test_a_path_must_end_with_one_array(steps):
    with pytest.raises(RuntimeError, match="path must") as caught:
        fe.contract("i,i,i", X, X, X, optimize=["einsum_path", *steps])
    assert isinstance(caught.value, fe.FeinsumError)


def test_with_optimize_an_out_of_no_axes_takes_any_dtype():
    out = np.zeros((), "float32")
    assert fe.contract("i,i", X, X / 2, out=out, optimize=True) is out
    assert out == 1.5
    with pytest.raises(DtypeError, match="to go to out"):
        fe.contract("i,i->i", X, X, out=np.zeros(3, "float32"), optimize=True)


@pytest.mark.parametrize(
    "labels", [("left", "mid", "right"), ((0, 1), (0, 2), (1, 0)), (7, 10**6, 10**9)], ids=str
)
def test_labels_of_any_kind_are_sorted_in_an_implicit_output(labels):
    (i, j, k), a, b = labels, counting(2, 3, 4), counting(4, 5)
    assert_same(fe.contract(a, [..., k, j], b, (j, i)), np.einsum("...kj,ji", a, b))


def test_labels_need_no_order_if_the_output_is_given():
    a, b, token = counting(2, 3), counting(3, 4), object()
    assert_same(fe.contract(a, [0, token], b, [token, "k"], ["k", 0]), (a @ b).T)


@pytest.mark.parametrize("value", [np.longdouble(1) / 3, Fraction(1, 3)])
def test_dtypes_that_kernels_lack_are_left_to_numpy(value):
    x = np.full(3, value)
    assert fe.contract("i,i", x, x) == np.einsum("i,i", x, x)
    with pytest.raises(DtypeError, match="is not one of"):
        generated("i,i", x, x)


X = ones(3)


@pytest.mark.parametrize(
    ("arguments", "options", "error", "message"),
    [
        ((), {}, ArgumentTypeError, "at least one operand"),
        ((), {}, ValueError, "at least one operand"),
        (("i",), {}, ExpressionError, "take 1 operand"),
        (("i...->i", ones((3, 3, 3))), {}, ExpressionError, "output needs '...'"),
        (("ij->jij", ones((2, 2))), {}, ExpressionError, "repeated"),
        (("i,i", X, ones(4)), {}, ExpressionError, "3 in 'operand 0' but 4 in 'operand 1'"),
        ((X, X), {}, ArgumentTypeError, "a list of integers"),
        ((X, [-1]), {}, ExpressionError, "out of range"),
        ((X, [[]]), {}, ArgumentTypeError, "must be hashable"),
        ((X, ["i"], X, [0]), {}, ArgumentTypeError, "cannot be sorted"),
        ((X, iter([0]), X, ["i"], []), {}, ArgumentTypeError, "not by this list_iterator"),
        ((X, ["row"], ["column"]), {}, ExpressionError, "is in no operand"),
        (("i,", X, None), {}, ArgumentTypeError, "operand 1 must be an array or a number"),
        (("ij", [[1], []]), {}, ArgumentError, "operand 0 is not an array"),
        (("i", ["a"]), {}, DtypeError, "takes numbers"),
        (("i,i", X, X), {"dtype": "float32"}, DtypeError, "operand 0 cannot be cast"),
        (("i,i", X, X), {"dtype": "real"}, DtypeError, "'real' is not one of"),
        (("i,i", X, X), {"dtype": []}, ArgumentTypeError, "dtype cannot be a list"),
        (("i,i", X, X.astype("f4")), {"casting": "no"}, DtypeError, "operand 1 cannot be cast"),
        (("i,i", X, X), {"casting": "some"}, ArgumentError, "casting must be one of"),
        (("i,i", X, X), {"order": "Z"}, ArgumentError, "order must be one of"),
        (("i,i", X, X), {"optimize": 1.5}, ArgumentError, "optimize must be"),
        (("i,i", X, X), {"out": ones((), int)}, DtypeError, "to go to out"),
        (("i,i", X, X), {"out": X}, ArgumentError, r"out must have shape \(\), not \(3,\)"),
        (("i,i", X, X), {"out": [0]}, ArgumentTypeError, "out must be a NumPy"),
        (("i", X), {"out": np.broadcast_to(X, 3)}, ArgumentError, "read-only"),
        (("i,i", X, X), {"device": "abacus"}, fe.FeinsumError, "no device 'abacus'"),
    ],
)
def test_a_wrong_call(contract, arguments, options, error, message):
    with pytest.raises(error, match=message):
        contract(*arguments, **options)


DTYPES = [np.dtype(code) for code in "?bBhHiIlLefdFD"]


@st.composite
def strided(draw, shape, dtype):
    """Small whole numbers, so that every order of summation is exact."""
    steps = [draw(st.sampled_from([1, 1, 1, 1, 2, -1, 0])) for _ in shape]
    axes = draw(st.permutations(range(len(shape))))
    stored = [shape[axis] * abs(steps[axis]) if steps[axis] else 1 for axis in axes]
    real, imaginary = np.random.default_rng(draw(st.integers(0, 9))).integers(-1, 3, (2, *stored))
    memory = np.array(real + 1j * imaginary if dtype.kind == "c" else real).astype(dtype)
    view = memory.transpose(np.argsort(axes))[(*(slice(None, None, n or 1) for n in steps), ...)]
    return view if view.shape == shape else np.broadcast_to(view, shape)


@st.composite
def calls(draw):
    extents = {index: draw(st.sampled_from([2, 3, 4, 2, 3, 1, 9, 0])) for index in "aBcd"}
    hidden = tuple(draw(st.lists(st.integers(1, 3), max_size=2)))
    terms, operands = [], []
    for _ in range(draw(st.sampled_from([2, 3, 1]))):
        term = draw(st.lists(st.sampled_from("aBcd"), max_size=3))
        broadcast = draw(st.sampled_from("----aB"))
        shape = [1 if index == broadcast else extents[index] for index in term]
        if draw(st.booleans()):
            place = draw(st.integers(0, len(term)))
            term.insert(place, "...")
            shape[place:place] = hidden[draw(st.integers(0, len(hidden))) :]
        terms.append(term)
        operands.append(draw(strided(tuple(shape), draw(st.sampled_from(DTYPES)))))
    subscripts = ",".join(map("".join, terms))
    if draw(st.booleans()):
        indices = draw(st.permutations(sorted({i for term in terms for i in term} - {"..."})))
        subscripts += "->..." + "".join(indices[draw(st.integers(0, len(indices))) :])
    return subscripts, operands, draw(st.sampled_from("KCFA")), draw(st.booleans())


def check_against_numpy(contract, subscripts, operands, order, gives_out):
    dtype = np.result_type(*operands)
    exact = [operand.astype("float32" if dtype == "float16" else dtype) for operand in operands]
    with np.errstate(over="ignore"):
        expected = np.einsum(subscripts, *exact).astype(dtype)
        out = np.full(expected.shape[::-1], 7, dtype).T if gives_out else None
        result = contract(subscripts, *operands, order=order, out=out)
    assert (result.shape, result.dtype) == (expected.shape, dtype)
    if dtype.kind in "fc":  # an unsigned -1 is a large number
        largest = np.prod([np.abs(operand).max(initial=1) for operand in exact], dtype=float)
        tolerance = 0 if largest < 100 else 1e3 * np.finfo(dtype).eps.item() * largest
        np.testing.assert_allclose(result, expected, rtol=0, atol=tolerance)
    else:
        np.testing.assert_array_equal(result, expected)


seeded = partial(
    settings,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)


@seeded(max_examples=50)
@given(calls())
def test_generated_kernels_agree_with_numpy(call):
    check_against_numpy(generated, *call)


@seeded(max_examples=200)
@given(calls())
def test_small_calls_agree_with_numpy(call):
    check_against_numpy(fe.contract, *call)


def test_operands_may_come_in_one_list_as_for_torch():
    a = np.arange(6.0).reshape(2, 3)
    np.testing.assert_array_equal(fe.contract("ij,kj->ik", [a, a]), a @ a.T)
