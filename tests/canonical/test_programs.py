"""The normal and canonical forms of programs with gathers, additions and components."""

import json
import random
import re

import numpy as np
import pytest

import feinsum as fe
from feinsum.canonical import canonical_form
from feinsum.expr.program import Access, Apply, Gather, Reduce
from feinsum.expr.program.formulas import free_extents
from feinsum.expr.program.normal import normal_form
from random_operators import SIZES, operator_inputs, random_operator
from random_programs import interpret

ARRAYS = {name: {"shape": ("E", 4), "dtype": "int32"} for name in "ab"} | {
    "x": ("N",),
    "y": ("N",),
    "z": ("N",),
    "w": ("M",),
    "u": ("E", 4),
    "K": (4, 4),
}


def key(text):
    return canonical_form(fe.program(text, ARRAYS)).key


def statements_of(program):
    return [line for line in str(program).splitlines() if not line.startswith(" ")]


@pytest.mark.parametrize("seed", range(60))
def test_the_canonical_form_keeps_the_meaning(seed):
    operator, inputs = random_operator(random.Random(seed)), operator_inputs(seed)
    form = canonical_form(operator.program)
    given = {name: inputs[theirs] for name, theirs in form.arrays.items() if theirs in inputs}
    found = interpret(form.expr.statements, given | form.canonical_sizes(SIZES))
    expected = operator.expected(inputs)
    for result, row in zip(form.expr.results, form.rows, strict=True):
        np.testing.assert_allclose(found[result.name], expected[row], atol=1e-9)
    for statement in form.expr.statements:
        if any(isinstance(node, Reduce) for node in statement.every_node):
            body = statement.value.body
            operands = body.arguments if isinstance(body, Apply) else [body]
            assert all(isinstance(one, Access) for one in operands)
            assert set(free_extents(statement.value)) == set(statement.indices)
    assert canonical_form(form.expr).key == form.key


@pytest.mark.parametrize("seed", range(30))
def test_the_key_survives_printing_storing_and_renaming(seed):
    operator = random_operator(random.Random(seed))
    program, form = operator.program, canonical_form(operator.program)
    for one in (program, form.expr):
        assert fe.Program.from_json(json.loads(json.dumps(one.to_json()))) == one
    printed = fe.program("\n".join(statements_of(program)), operator.arrays, operator.outputs)
    assert canonical_form(printed).key == form.key

    def renamed(text):
        return re.sub(r"\b([a-zA-Z]|nodes|t\d)\b", lambda m: f"_{999 - ord(m[0][-1])}{m[0]}", text)

    arrays = json.loads(renamed(json.dumps(operator.arrays)))
    other = fe.program(renamed(operator.text), arrays, map(renamed, operator.outputs[::-1]))
    assert canonical_form(other).key == form.key


def test_the_order_of_additions_does_not_matter_and_a_reader_follows_them():
    lines = ["t[e,i] = exp(sum(j, K[i,j] * u[e,j]))\ny[a[e,i]] += t[e,i]", "y[n] += x[n]"]
    texts = ["\n".join([*order, "s[n] = 2 * y[n]"]) for order in (lines, lines[::-1])]
    assert key(texts[0]) == key(texts[1])
    *_, addition, reader = canonical_form(fe.program(texts[0], ARRAYS)).expr.statements
    assert reader.reads == (addition.into.array,)


def test_programs_that_differ_have_different_keys():
    texts = [
        "y[a[e,i]] += x[a[e,i]]",
        "y[a[e,i]] += x[b[e,i]]",
        "y[a[e,i]] += w[a[e,i]]",
        "y[a[e,i]] += x[a[e,i]]; y[a[e,i]] += x[a[e,i]]",
        "y[a[e,i]] += x[a[e,i]]; z[a[e,i]] += x[a[e,i]]",
        "y[a[e,0]] += x[a[e,1]]",
        "y[a[e,i]] += x[a[e,i]] * N",
        "y[a[e,i]] += x[a[e,i]] * E",
        "y[a[e,i]] += x[a[e,i]] * e",
        "y[a[e,i]] += x[a[e,i]] * i",
        "y[n] += x[n]",
        "t[n] = x[n]",
        "t[n] = float32(x[n])",
        "t[0,n] = x[n]; t[1,n] = 0",
        "t[1,n] = x[n]; t[0,n] = 0",
        "t[n,0] = x[n]; t[n,1] = 0",
    ]
    assert len(set(map(key, texts))) == len(texts)


def test_sizes_that_only_gathered_arrays_have_tell_terms_apart():
    terms = ["x[a[e,i]]", "z[a[e,i]]", "w[a[e,i]]"]
    orders = (terms[k:] + terms[:k] for k in range(3))
    assert len({key(f"t[e,i] = {' + '.join(order)}") for order in orders}) == 1


def test_a_gather_is_made_once():
    text = """g[e,i] = x[a[e,i]]; p[e,i,j] = w[b[e,i]] * K[i,j]
    y[a[e,i]] += sum(j, K[i,j] * x[a[e,j]]); z[a[e,i]] += sum(j, p[e,j,i] * g[e,j])"""
    normal = normal_form(fe.program(text, ARRAYS))
    every = (node for one in normal.statements for node in one.every_node)
    assert [node.array.name for node in every if isinstance(node, Gather)] == ["x", "w"]
    assert all(one.einsum for one in normal.statements if one.into)
