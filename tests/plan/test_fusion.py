import random
import re

import numpy as np
import pytest

import feinsum as fe
from feinsum.canonical import canonical_form
from feinsum.plan import count_work
from feinsum.plan.fusion import (
    FusionLevel,
    find_batches,
    find_groups,
    long_extent,
    split_into_chains,
)
from feinsum.plan.fusion.steps import factorise, order_steps
from programs import CASES
from random_operators import SIZES, operator_inputs, random_operator
from random_programs import interpret, random_program
from running import random_inputs


def canonical(name):
    return canonical_form(CASES[name].program).expr


def run_parts(parts, values, sizes):
    """Each part sees only what it declares, and passes on only its results."""
    values = dict(values)
    for part in parts:
        taken = (*part.arrays.values(), *part.scalars, *part.accumulators)
        computed = interpret(part.statements, {one.name: values[one.name] for one in taken} | sizes)
        values |= {result.name: computed[result.name] for result in part.results}
    return values


def check_rewritings(program, inputs, sizes, expected):
    form = canonical_form(program)
    ours, at = form.expr, form.canonical_sizes(sizes)
    given = {name: inputs[theirs] for name, theirs in form.arrays.items() if theirs in inputs}
    splits = [[one.program for one in find_groups(ours, level)] for level in FusionLevel]
    stepped = []
    for chain, is_by_element in split_into_chains(ours):
        if is_by_element:
            steps = order_steps(factorise(chain, dict.fromkeys(at, 99)), long_extent(chain), 2)
            chain = fe.Program(tuple(one for step in steps for one in step), chain.results)
        stepped.append(chain)
    for parts in (*splits, stepped):
        found = run_parts(parts, given, at)
        for result, row in zip(ours.results, form.rows, strict=True):
            np.testing.assert_allclose(found[result.name], expected[row], atol=1e-9)
    assert canonical_form(ours).key == form.key


@pytest.mark.parametrize("seed", range(60))
def test_every_rewriting_keeps_the_meaning(seed):
    program = random_program(random.Random(seed))
    inputs = random_inputs(program, {"E": 6}) | {"s": 1.5}
    values = interpret(program.statements, inputs)
    check_rewritings(program, inputs, {"E": 6}, [values[one.name] for one in program.results])


@pytest.mark.parametrize("seed", range(40))
def test_every_rewriting_keeps_gathers_and_additions(seed):
    operator, inputs = random_operator(random.Random(seed)), operator_inputs(seed)
    check_rewritings(operator.program, inputs, SIZES, operator.expected(inputs))


@pytest.mark.parametrize("name", CASES)
def test_the_key_ignores_names_and_the_order_of_outputs(name):
    case = CASES[name]
    program = case.program
    words = r"\b(?!(sum|max|min|exp|tanh|sqrt|abs|maximum|minimum)\()[A-Za-z]\w*"
    text = re.sub(words, lambda match: f"ü{match[0][::-1]}", case.text)
    arrays = [
        fe.array(
            f"ü{one.name[::-1]}",
            [f"{n}2" if isinstance(n, str) else n for n in one.shape],
            one.dtype,
        )
        for one in (*program.scalars, *program.arrays.values())
    ]
    renamed = fe.program(text, arrays, [f"ü{one.name[::-1]}" for one in program.results[::-1]])
    assert fe.is_isomorphic(program, renamed)


def test_the_key_tells_programs_apart():
    arrays = [fe.array(name, (4, 4)) for name in "AB"]
    alike = ["sum(k, A[i,k] * B[k,j]) + A[i,j]", "B[i,j] + sum(n, A[n,j] * B[i,n])"]
    unlike = [
        *(f"{r}(k, A[i,k] {sign} B[k,j])" for r in ("sum", "max", "min") for sign in "*+"),
        *("A[i,j] - B[i,j]", "A[i,j] - B[j,i]", "A[j,i] - B[i,j]", "A[i,j] / B[i,j]"),
        *("2 * A[i,j]", "3 * A[i,j]", "A[i,j] * B[0,j]", "A[i,j] * B[1,j]", "A[i,j] * A[1,j]"),
    ]
    keys = [canonical_form(fe.program(f"y[i,j] = {one}", arrays)).key for one in alike + unlike]
    assert keys[0] == keys[1]
    assert len(set(keys)) == len(keys) - 1


def test_stored_keys_do_not_change():
    assert [canonical_form(CASES[name].program).key for name in ("network", "curl")] == [
        "v1-1bc16050813131a6509966cbee277d2b",
        "v1-0fe4fa9842436c355db792b27372f495",
    ]


def test_like_statements_become_rows_with_producers_and_epilogues():
    (lift,), (curl,) = find_groups(canonical("lift")), find_groups(canonical("curl"))
    assert (len(lift.batch.rows), len(lift.epilogue), lift.crosses_rows) == (2, 2, False)
    assert (len(curl.batch.rows), len(curl.epilogue), curl.crosses_rows) == (6, 3, True)
    assert lift.streams_more
    assert not any(group.streams_more for group in find_groups(canonical("network")))


def test_rows_that_depend_on_each_other_are_not_batched():
    arrays = [fe.array("A", (4, 4)), fe.array("x", 4)]
    program = fe.program("y[i] = sum(j, A[i,j] * x[j]); z[i] = sum(j, A[i,j] * y[j])", arrays)
    assert [len(batch.rows) for batch in find_batches(canonical_form(program).expr)] == [1, 1]


def test_an_epilogue_that_reads_other_entries_is_split_off():
    program = fe.program(
        "C[i,j] = sum(k, A[i,k] * A[k,j]); S[i,j] = C[i,j] + C[j,i]", [fe.array("A", (4, 4))]
    )
    assert [one.batch is None for one in find_groups(canonical_form(program).expr)] == [False, True]


def test_a_sum_over_the_elements_ends_a_chain():
    assert [one.is_by_element for one in split_into_chains(canonical("laplacian"))] == [True]
    assert [one.is_by_element for one in split_into_chains(canonical("normalised"))] == [
        True,
        False,
    ]


def test_work_counts_shared_products_once():
    work = count_work(CASES["curl"].program, {"E": 1000})
    assert work.bytes == 8 * (300 + 1000 * (9 + 6 * 10))
    assert work.flops == 1000 * (3 * 2 * 300 + 6 * 2 * 30 + 3 * 10)
