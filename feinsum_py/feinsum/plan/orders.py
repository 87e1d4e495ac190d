"""Choosing contraction orders."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations
from typing import TypeAlias

from feinsum.expr import BatchedEinsum, Sizes
from feinsum.plan.stages import Order, Plan, concrete_extents

_Path: TypeAlias = list[tuple[int, ...]]
"""opt_einsum's form of an order: places in a list of terms that each result is appended to."""

_MOST_OPERANDS_TO_ENUMERATE = 5


def best_plan(expr: BatchedEinsum, sizes: Sizes) -> Plan:
    return candidate_plans(expr, sizes)[0]


def candidate_plans(expr: BatchedEinsum, sizes: Sizes, most: int = 4) -> list[Plan]:
    """The plans with the fewest FLOPs, best first, up to twice those of the best.

    opt_einsum sees one row and gives one order. With few operands the others are tried too,
    since rows may share work in them, and the fewest FLOPs is not always the fastest.
    """
    return list(_ranked_plans(expr, tuple(sizes[name] for name in expr.size_parameters))[:most])


@lru_cache(maxsize=256)
def _ranked_plans(expr: BatchedEinsum, values: tuple[int, ...]) -> tuple[Plan, ...]:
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


def _opt_einsum_path(expr: BatchedEinsum, sizes: Sizes) -> _Path:
    if len(expr.inputs) <= 2:
        return [tuple(range(len(expr.inputs)))]
    from opt_einsum.paths import auto  # not at the top: running a stored kernel plans nothing

    # Numbers hash alike in every process, so ties always break the same way.
    number = {index: n for n, index in enumerate(expr.extents)}
    extents = {number[index]: max(n, 1) for index, n in concrete_extents(expr, sizes).items()}
    *inputs, output = (frozenset(map(number.get, term)) for term in (*expr.inputs, expr.output))
    return list(auto(inputs, output, extents))


def _pairwise_paths(terms: int) -> Iterator[_Path]:
    if terms == 1:
        yield []
    for pair in combinations(range(terms), 2):
        for rest in _pairwise_paths(terms - 1):
            yield [pair, *rest]


def _number_terms(expr: BatchedEinsum, path: _Path) -> Order:
    """`path` as an Order, after first summing the indices that one operand has to itself."""
    operands = len(expr.inputs)
    owners = Counter(index for term in (*expr.inputs, expr.output) for index in set(term))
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


def _tree(order: Order, operands: int) -> frozenset[frozenset[int]]:
    """What two orders share when they differ only in the sequence of independent stages."""
    leaves = [frozenset([position]) for position in range(operands)]
    for terms in order:
        leaves.append(frozenset().union(*(leaves[term] for term in terms)))
    return frozenset(leaves)
