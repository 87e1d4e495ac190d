"""Choosing contraction orders."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache, reduce
from itertools import combinations
from typing import TypeAlias

import numpy as np

from feinsum.expr import Array, BatchedEinsum, Indices, Sizes
from feinsum.plan.stages import Order, Plan, Stage, concrete_extents
from feinsum.plan.trees import Network, joins

_ContractionPath: TypeAlias = list[tuple[int, ...]]
"""A path is opt_einsum's order: places in a list of terms that each result is appended to."""

_MOST_OPERANDS_TO_ENUMERATE = 5
_MOST_OPERANDS_TO_REMEMBER = 4


def best_plan(expr: BatchedEinsum, sizes: Sizes) -> Plan:
    return candidate_plans(expr, sizes)[0]


def best_stages(
    inputs: Sequence[Indices], output: Indices, extents: Mapping[str, int]
) -> tuple[Stage, ...]:
    """Return the best plan's stages, of one or two terms each, for arrays of any dtype."""
    if len(inputs) > _MOST_OPERANDS_TO_REMEMBER:
        return best_plan(_of_shapes(inputs, output, extents), {}).stages
    orders = _every_order(tuple(inputs), output)
    if len(orders) == 1:
        return orders[0]
    return min(orders, key=lambda stages: sum([stage.flops(extents) for stage in stages]))


@lru_cache(maxsize=1024)
def _every_order(inputs: tuple[Indices, ...], output: Indices) -> list[tuple[Stage, ...]]:
    """They do not depend on the extents, so a new shape has only to compare them."""
    expr = _of_shapes(inputs, output, defaultdict(lambda: 2))
    paths = _pairwise_paths(len(inputs)) if len(inputs) > 1 else [_opt_einsum_path(expr, {})]
    orders = (_number_terms(expr, path) for path in paths)
    distinct = {_tree(order, len(inputs)): order for order in orders}
    return [Plan(expr, order).stages for order in distinct.values()]


def _of_shapes(
    inputs: Sequence[Indices], output: Indices, extents: Mapping[str, int]
) -> BatchedEinsum:
    row = tuple(
        Array(str(position), tuple(extents[index] for index in term), np.dtype(float))
        for position, term in enumerate(inputs)
    )
    return BatchedEinsum(tuple(inputs), output, (row,))


def candidate_plans(expr: BatchedEinsum, sizes: Sizes, most: int = 4) -> list[Plan]:
    """Return the usual plans, after a searched one if that has fewer FLOPs."""
    values = tuple(sizes[name] for name in expr.size_parameters)
    return [*_searched_plans(expr, values), *_usual_plans(expr, values)][:most]


def usual_plans(expr: BatchedEinsum, sizes: Sizes, most: int = 4) -> list[Plan]:
    """Return the plans that need no search, best first. Records name them, so they must stay.

    opt_einsum sees one row and gives one order. With few operands the others are tried too, up to
    twice the least FLOPs, since rows may share work in them and the fewest is not always fastest.
    """
    return list(_usual_plans(expr, tuple(sizes[name] for name in expr.size_parameters))[:most])


@lru_cache(maxsize=256)
def _searched_plans(expr: BatchedEinsum, values: tuple[int, ...]) -> tuple[Plan, ...]:
    """Return a plan with fewer FLOPs than the usual ones, if one is found."""
    if len(expr.inputs) <= _MOST_OPERANDS_TO_ENUMERATE or not expr.semiring.is_ordinary:
        return ()
    sizes = dict(zip(expr.size_parameters, values, strict=True))
    usual = _usual_plans(expr, values)[0]
    plan = Plan(expr, _improved_order(usual, sizes))
    return (plan,) if plan.flops(sizes) < usual.flops(sizes) else ()


def _improved_order(plan: Plan, sizes: Sizes) -> Order:
    expr, owners = plan.expr, _count_owners(plan.expr)
    number = {index: n for n, index in enumerate(expr.extents)}
    *inputs, output = (
        [number[index] for index in term if owners[index] > 1]
        for term in (*expr.inputs, expr.output)
    )
    network = Network(inputs, output, [max(n, 1) for n in concrete_extents(expr, sizes).values()])
    trees = list(network.leaves)
    for terms in plan.order:
        trees.append(reduce(network.join, (trees[term] for term in terms)))
    pending, path = [leaf.operands for leaf in network.leaves], []
    for node in joins(network.improve(trees[-1])):
        path.append(tuple(pending.index(branch.operands) for branch in node.branches))
        for branch in node.branches:
            pending.remove(branch.operands)
        pending.append(node.operands)
    return _number_terms(expr, path)


@lru_cache(maxsize=256)
def _usual_plans(expr: BatchedEinsum, values: tuple[int, ...]) -> tuple[Plan, ...]:
    sizes = dict(zip(expr.size_parameters, values, strict=True))
    if not expr.semiring.is_ordinary:
        return (single_stage_plan(expr),)
    found = _opt_einsum_path(expr, sizes)
    if not 2 < len(expr.inputs) <= _MOST_OPERANDS_TO_ENUMERATE:
        return (Plan(expr, _number_terms(expr, found)),)
    distinct: dict[frozenset[frozenset[int]], Order] = {}
    for path in (found, *_pairwise_paths(len(expr.inputs))):
        order = _number_terms(expr, path)
        distinct.setdefault(_tree(order, len(expr.inputs)), order)
    plans = sorted((Plan(expr, order) for order in distinct.values()), key=lambda p: p.flops(sizes))
    return tuple(plan for plan in plans if plan.flops(sizes) <= 2 * plans[0].flops(sizes))


def single_stage_plan(expr: BatchedEinsum) -> Plan:
    return Plan(expr, (tuple(range(len(expr.inputs))),))


def _opt_einsum_path(expr: BatchedEinsum, sizes: Sizes) -> _ContractionPath:
    if len(expr.inputs) <= 2:
        return [tuple(range(len(expr.inputs)))]
    from opt_einsum.paths import auto  # not at the top: running a stored kernel plans nothing

    # Numbers hash alike in every process, so ties always break the same way.
    number = {index: n for n, index in enumerate(expr.extents)}
    extents = {number[index]: max(n, 1) for index, n in concrete_extents(expr, sizes).items()}
    *inputs, output = (frozenset(map(number.get, term)) for term in (*expr.inputs, expr.output))
    return list(auto(inputs, output, extents))


def _pairwise_paths(terms: int) -> Iterator[_ContractionPath]:
    if terms == 1:
        yield []
    for pair in combinations(range(terms), 2):
        for rest in _pairwise_paths(terms - 1):
            yield [pair, *rest]


def _number_terms(expr: BatchedEinsum, path: _ContractionPath) -> Order:
    """Return `path` as an Order, after first summing the indices that one operand has to itself."""
    operands, owners = len(expr.inputs), _count_owners(expr)
    order: list[tuple[int, ...]] = []
    pending = list(range(operands))
    for position, indices in enumerate(expr.inputs):
        if operands > 1 and any(owners[i] == 1 and expr.extents[i] != 1 for i in indices):
            pending[position] = operands + len(order)
            order.append((position,))
    for places in path:
        terms = [pending.pop(place) for place in sorted(places, reverse=True)]
        pending.append(operands + len(order))
        order.append(tuple(sorted(terms)))
    return tuple(order)


def _count_owners(expr: BatchedEinsum) -> Counter[str]:
    return Counter(index for term in (*expr.inputs, expr.output) for index in set(term))


def _tree(order: Order, operands: int) -> frozenset[frozenset[int]]:
    """Return what two orders share when they differ only in the sequence of independent stages."""
    leaves = [frozenset([position]) for position in range(operands)]
    for terms in order:
        leaves.append(frozenset().union(*(leaves[term] for term in terms)))
    return frozenset(leaves)
