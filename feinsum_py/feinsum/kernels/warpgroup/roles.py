"""An einsum is seen as `weights * (first @ second)`, with one of three ends.

- A product stores that, and so its weights have no summed index.
- A chain multiplies it by `last`, and weighs that by `gates`. It may lack the first product, and
  is then `gates * (weights @ last)`.
- A fold sums it over the weights' summed indices, as `gi,ij,gj->g` does over `j`.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, permutations, product

from feinsum.expr import BatchedEinsum, Indices
from feinsum.expr.dtypes import is_half

UNIT = "1"
"""This index has one value, and makes a matrix of a vector."""


@dataclass(frozen=True)
class OperandRoles:
    """Operands go by their positions. An index of no group is taken one value at a time.

    A group is flattened in its order, which ends with the last axis of an operand, if it has one.
    """

    pair: tuple[int, ...]
    """These are the first and the second operand, or none."""
    weights: tuple[int, ...]
    last: int | None
    rows: Indices
    depth: Indices
    """The first product sums over these."""
    links: Indices
    """These are the columns of the intermediate that are summed afterwards."""
    columns: Indices
    folds: bool = False
    gates: tuple[int, ...] = ()
    """These have no summed index, and vary along a chain's columns."""

    @property
    def groups(self) -> tuple[Indices, ...]:
        return self.rows, self.depth, self.links, self.columns

    @property
    def has_intermediate(self) -> bool:
        return self.folds or self.last is not None

    @property
    def first_columns(self) -> Indices:
        """Give the columns of what the weights multiply."""
        return self.links + self.columns if self.last is None else self.links

    @property
    def leading(self) -> tuple[int, ...]:
        """Give the two operands of the product that comes first."""
        return self.pair or (self.weights[0], *self.factors)

    @cached_property
    def factors(self) -> Mapping[int, tuple[Indices, Indices]]:
        """Give each operand of the tensor cores its rows or columns, and the steps of its sum."""
        sides = (self.rows, self.depth), (self.first_columns, self.depth)
        last = {} if self.last is None else {self.last: (self.columns, self.links)}
        return dict(zip(self.pair, sides, strict=False)) | last


def find_roles(expr: BatchedEinsum) -> list[OperandRoles]:
    """List the ways in which the tensor cores can take the operands as they lie.

    Folds, and chains without a first product, serve only if nothing plainer does.
    """
    if any(len(set(indices)) < len(indices) for indices in expr.inputs):
        return []
    found = [roles for roles in _candidates(expr) if _is_sound(roles, expr)]
    return [roles for roles in found if roles.pair and not roles.folds] or found


def as_matrices(expr: BatchedEinsum) -> BatchedEinsum:
    """Give a vector and the result the axis UNIT, if only that lets the tensor cores take them."""

    def widened(n: int) -> BatchedEinsum:
        inputs = (*expr.inputs[:n], (UNIT, *expr.inputs[n]), *expr.inputs[n + 1 :])
        rows = tuple(
            (*row[:n], replace(row[n], shape=(1, *row[n].shape)), *row[n + 1 :])
            for row in expr.rows
        )
        return replace(expr, inputs=inputs, output=(UNIT, *expr.output), rows=rows)

    by_rank = sorted(range(len(expr.inputs)), key=lambda n: len(expr.inputs[n]))
    return next(filter(find_roles, chain([expr], map(widened, by_rank))), expr)


def _candidates(expr: BatchedEinsum) -> Iterator[OperandRoles]:
    halves = [n for n, operand in enumerate(expr.rows[0]) if is_half(operand.dtype)]
    for pair, last in product(permutations(halves, 2), [None, *halves]):
        if last not in pair:
            yield _roles(expr, pair, last)
    if len(halves) == 1 or len(expr.inputs) > 2:
        yield from (_roles(expr, (), last) for last in halves)


def _is_sound(roles: OperandRoles, expr: BatchedEinsum) -> bool:
    multiplied = {index for n in roles.factors for index in expr.inputs[n]}
    if roles.folds and set(expr.extents) - multiplied:
        return False  # the product would be repeated for each value of a weight's own index
    if (
        not roles.pair
        and len(roles.weights) > 1
        and set(expr.extents) - {*multiplied, *expr.output}
    ):
        return False  # and so would it for each term of the weights' own sum
    return bool(roles.rows) and all(
        lines and steps and expr.inputs[operand][-1] in lines + steps
        for operand, (lines, steps) in roles.factors.items()
    )


def _roles(expr: BatchedEinsum, pair: tuple[int, ...], last: int | None) -> OperandRoles:
    gates = () if last is None else _gates(expr, pair, last)
    weights = tuple(n for n in range(len(expr.inputs)) if n not in (*pair, last, *gates))
    kept, weighted = set(expr.output), {index for n in weights for index in expr.inputs[n]}

    def ordered(group: set[str], *operands: int) -> Indices:
        terms = [expr.inputs[n] for n in operands]
        leaders = [term for term in terms if group.intersection(term[-1:])]
        leader = next(iter(leaders), expr.output if group <= kept else terms[0])
        lacking = (index for index in expr.extents if index not in leader)
        return tuple(index for index in (*lacking, *leader) if index in group)

    c = set() if last is None else set(expr.inputs[last])
    if pair:
        first, second = pair
        a, b = set(expr.inputs[first]), set(expr.inputs[second])
        depth = ordered((a & b) - kept - c - weighted, first, second)
    else:
        first = second = max(weights, key=lambda n: len(expr.inputs[n]))
        a, b, depth = weighted & kept, weighted - kept, ()
    rows = ordered((a & kept) - b - c, first)
    if last is None:
        links = ordered((b & weighted) - a - kept, second)
        # Lanes lie along the second operand's last axis. If that is summed, they are added up.
        is_dot = not set(links).isdisjoint(expr.inputs[second][-1:])
        columns = () if is_dot else ordered((b & kept) - a, second)
        return OperandRoles(pair, weights, last, rows, depth, links, columns, not weighted <= kept)
    links = ordered((b & c) - a - kept, *((second, last) if pair else (last, second)))
    columns = ordered((c & kept) - a - b - weighted, last)
    return OperandRoles(pair, weights, last, rows, depth, links, columns, gates=gates)


def _gates(expr: BatchedEinsum, pair: tuple[int, ...], last: int) -> tuple[int, ...]:
    others = {n: set(term) for n, term in enumerate(expr.inputs) if n != last}
    unsummed = [n for n, term in others.items() if n not in pair and term <= set(expr.output)]
    before = [term for n, term in others.items() if n not in unsummed]
    columns = set(expr.inputs[last]).difference(*before)
    return tuple(n for n in unsummed if before and others[n] & columns)
