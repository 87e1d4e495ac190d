import random
import re

import numpy as np
import opt_einsum
import pytest

from feinsum.errors import ExpressionError
from feinsum.expr import array, einsum


def declare(subscripts, *shapes):
    return einsum(subscripts, *(array(f"x{k}", shape) for k, shape in enumerate(shapes)))


def evaluate(expr, operands):
    """The einsum by its definition, so with no broadcasting to hide a wrongly bound axis."""
    for term, operand in zip(expr.inputs, operands, strict=True):
        assert operand.shape == tuple(expr.extents[index] for index in term)
    result = np.zeros(expr.output_shape)
    for point in np.ndindex(*expr.extents.values()):
        at = dict(zip(expr.extents, point, strict=True))
        factors = [x[tuple(map(at.get, t))] for t, x in zip(expr.inputs, operands, strict=True)]
        result[tuple(map(at.get, expr.output))] += np.prod(factors)
    return result


def random_call(rng):
    """Subscripts and shapes, of which about half are wrong."""
    extents = {index: rng.choice([0, 1, 2, 2, 3, 3]) for index in "abAB"}
    hidden = [rng.choice([1, 2, 3]) for _ in range(2)]
    terms, shapes = [], []
    for _ in range(rng.randint(1, 3)):
        term = rng.choices("abAB", k=rng.randint(0, 3))
        shape = [extents[index] for index in term]
        if rng.random() < 0.3:
            at = rng.randint(0, len(term))
            term.insert(at, "...")
            shape[at:at] = hidden[rng.randint(0, 2) :]
        shape = [rng.choices([n, 1, 4], weights=[80, 17, 3])[0] for n in shape]
        terms.append(rng.choice(["", " "]).join(term))
        shapes.append(shape + [2] * (rng.random() < 0.03))
    subscripts = rng.choice([",", ", "]).join(terms)
    if rng.random() < 0.6:
        subscripts += " -> " + "".join(rng.choices([*"abAB", "...", "..."], k=rng.randint(0, 3)))
    return subscripts, shapes


def test_agrees_with_numpy_on_values_and_on_what_is_an_error():
    rng, data = random.Random(0), np.random.default_rng(0)
    accepted = 0
    for _ in range(3000):
        subscripts, shapes = random_call(rng)
        operands = [data.integers(-9, 10, shape).astype(float) for shape in shapes]
        try:
            expected = np.einsum(subscripts, *operands)
        except ValueError:
            with pytest.raises(ExpressionError):
                declare(subscripts, *shapes)
        else:
            result = evaluate(declare(subscripts, *shapes), operands)
            assert np.array_equal(result, expected), (subscripts, shapes)
            accepted += 1
    assert 1000 < accepted < 2000


@pytest.mark.parametrize(
    ("subscripts", "shapes", "bound", "output_shape"),
    [
        ("t...i,ti->t...", [(10, 2), (1, 2)], "ti,ai->t", (10,)),
        ("iij->i", [(2, 2, 4)], "iij->i", (2,)),
        ("ij,jk", [(3, 0), (0, 4)], "ij,jk->ik", (3, 4)),
        (",i->i", [(), (3,)], ",i->i", (3,)),
        ("", [()], "->", ()),
        ("aB", [(2, 3)], "aB->Ba", (3, 2)),
        ("i, jk -> ijk", [(5,), (2, 6)], "i,jk->ijk", (5, 2, 6)),
        ("...a,...a", [("E", 4, 3), (4, 3)], "bca,ca->bc", ("E", 4)),
        ("i,i->i", [(1,), ("E",)], "a,i->i", ("E",)),
        ("i,i->i", [(1,), (1,)], "i,i->i", (1,)),
        ("λμ,μ->λ", [(2, 3), (3,)], "λμ,μ->λ", (2,)),
    ],
)
def test_binds(subscripts, shapes, bound, output_shape):
    expr = declare(subscripts, *shapes)
    assert (expr.subscripts, expr.output_shape) == (bound, output_shape)


def test_takes_the_symbols_of_opt_einsum():
    symbols = [opt_einsum.get_symbol(k) for k in range(1001)]
    expr = declare(",".join(symbols[k] + symbols[k + 1] for k in range(1000)), *[(2, 2)] * 1000)
    assert expr.output == (symbols[0], symbols[-1])


@pytest.mark.parametrize(
    ("subscripts", "shapes", "cause"),
    [
        ("i...->i", [(3, 3, 3)], "the output needs '...'"),
        ("ij->jij", [(2, 2)], "'j' is repeated"),
        ("ij->k", [(2, 2)], "'k' is in no operand"),
        ("i->i->i", [(2,)], "more than one output"),
        ("ij->i,j", [(2, 2)], "more than one output"),
        ("i1", [(2, 2)], "have '1'"),
        ("i-i", [(2,)], "have '-'"),
        ("i\N{RIGHTWARDS ARROW}i", [(2,)], "have '\N{RIGHTWARDS ARROW}'"),
        ("i..", [(2,)], "have '.'"),
        ("...i...", [(2,)], "more than one '...'"),
        ("i,j", [(2,)], "take 2 operand(s), not 1"),
        ("ij", [(2,)], "'x0' has rank 1"),
        ("ii", [(1, 3)], "extents 1 and 3 in 'x0'"),
        ("i,i", [(2,), (3,)], "extent 2 in 'x0' but 3 in 'x1'"),
        ("i,i", [("E",), (3,)], "extent E in 'x0' but 3 in 'x1'"),
        ("i,i", [("E",), ("F",)], "extent E in 'x0' but F in 'x1'"),
        ("...,...", [(2,), (3,)], "an axis under '...'"),
    ],
)
def test_names_the_cause(subscripts, shapes, cause):
    with pytest.raises(ExpressionError, match=re.escape(cause)):
        declare(subscripts, *shapes)
