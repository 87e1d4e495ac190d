"""Orders of many operands, against opt_einsum's."""

import random

import opt_einsum
import pytest

import feinsum as fe
from feinsum.canonical import canonical_form
from feinsum.plan import best_plan, candidate_plans, trees, usual_plans
from feinsum.plan.fusion.steps import factorise
from networks import overlap, random_network
from running import H100, make_einsum, open_space

TRAP = make_einsum("ia,ja,ka,ib,jb,kb,ab->", "A B C D F G H", i=200, j=220, k=240, a=600, b=600)


def flops_of_dp(expr):
    shapes = [array.shape for array in expr.rows[0]]
    return opt_einsum.contract_path(expr.subscripts, *shapes, shapes=True, optimize="dp")[
        1
    ].opt_cost


@pytest.mark.parametrize("operands", [3, 5, 6, 7, 8, 9, 11, 14, 18])
def test_no_order_costs_more_than_that_of_dp(operands):
    generator = random.Random(operands)
    for _ in range(20 if operands < 12 else 3):
        expr = random_network(generator, operands, range(2, 12))
        assert best_plan(expr, {}).flops({}) <= flops_of_dp(expr), expr.subscripts


def test_an_order_that_opt_einsums_default_misses():
    assert best_plan(TRAP, {}).flops({}) <= flops_of_dp(TRAP)
    assert usual_plans(TRAP, {})[0].flops({}) > 10 * flops_of_dp(TRAP)


def test_the_search_is_bounded_and_still_gains(monkeypatch):
    joined, join = [], trees.Network.join
    monkeypatch.setattr(trees.Network, "join", lambda *given: joined.append(1) or join(*given))
    expr = random_network(random.Random(0), 60, range(2, 5))
    assert best_plan(expr, {}).flops({}) < usual_plans(expr, {})[0].flops({})
    assert len(joined) < 500_000


def test_a_deep_tree_needs_no_recursion():
    assert len(best_plan(overlap(600), {}).order) >= 1199


@pytest.mark.parametrize("name", ["chain", "direct"])
def test_records_can_name_the_usual_order_but_the_default_is_the_best(name):
    expr = canonical_form(TRAP).expr
    best, usual = (plan.label for plan in candidate_plans(expr, {}))
    space = open_space(name, expr, {}, H100)
    assert space.assess({"order": usual}).params["order"] == usual
    assert space.starting_points()[0]["order"] == best


def test_a_programs_numbered_orders_stay():
    shapes = {"i": 200, "j": 220, "k": 240}
    arrays = [fe.array(i + a, (n, 600)) for a in "ab" for i, n in shapes.items()]
    text = "y = sum((i,j,k,a,b), ia[i,a]*ja[j,a]*ka[k,a]*ib[i,b]*jb[j,b]*kb[k,b]*w[a,b])"
    program = fe.program(text, [*arrays, fe.array("w", (600, 600))])

    def largest_rank(rank):
        return max(len(one.indices) for one in factorise(program, {}, rank).statements)

    assert largest_rank(None) == 2 < largest_rank(0)
