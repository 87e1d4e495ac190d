"""An einsum is seen as `weights * (first @ second)`, or as a chain with `@ last` after that.

A step of a longer chain may bring that intermediate along in float32, as `weights @ last`.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import permutations, product

from feinsum.expr import BatchedEinsum, Indices
from feinsum.expr.dtypes import is_half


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
    """These are the columns of a chain's intermediate, over which the last product sums."""
    columns: Indices

    @property
    def groups(self) -> tuple[Indices, ...]:
        return self.rows, self.depth, self.links, self.columns

    @property
    def leading(self) -> tuple[int, ...]:
        """Give the two operands of the product that comes first."""
        return self.pair or (*self.weights, *self.factors)

    @cached_property
    def factors(self) -> Mapping[int, tuple[Indices, Indices]]:
        """Give each operand of the tensor cores its rows or columns, and the steps of its sum."""
        sides = (self.rows, self.depth), (self.links or self.columns, self.depth)
        last = {} if self.last is None else {self.last: (self.columns, self.links)}
        return dict(zip(self.pair, sides, strict=False)) | last


def find_roles(expr: BatchedEinsum) -> Iterator[OperandRoles]:
    """List the ways in which the tensor cores can take the operands as they lie."""
    if any(len(set(indices)) < len(indices) for indices in expr.inputs):
        return
    halves = [n for n, operand in enumerate(expr.rows[0]) if is_half(operand.dtype)]
    pairs = list(permutations(halves, 2)) if len(halves) > 1 else [()]
    for pair, last in product(pairs, [None, *halves]):
        if last not in pair and (pair or last is not None):
            roles = _roles(expr, pair, last)
            if _is_sound(roles, expr):
                yield roles


def _is_sound(roles: OperandRoles, expr: BatchedEinsum) -> bool:
    if roles.last is None:  # its weights apply to finished sums
        is_whole = all(set(expr.inputs[n]) <= set(expr.output) for n in roles.weights)
    else:
        is_whole = bool(roles.links and roles.rows)
    return is_whole and all(
        lines and steps and expr.inputs[operand][-1] in lines + steps
        for operand, (lines, steps) in roles.factors.items()
    )


def _roles(expr: BatchedEinsum, pair: tuple[int, ...], last: int | None) -> OperandRoles:
    weights = tuple(n for n in range(len(expr.inputs)) if n not in (*pair, last))
    kept, weighted = set(expr.output), {index for n in weights for index in expr.inputs[n]}

    def ordered(group: set[str], *operands: int) -> Indices:
        terms = [expr.inputs[n] for n in operands]
        leaders = [term for term in terms if group.intersection(term[-1:])]
        leader = next(iter(leaders), expr.output if group <= kept else terms[0])
        return tuple(index for index in leader if index in group)

    c = set() if last is None else set(expr.inputs[last])
    if pair:
        first, second = pair
        a, b = set(expr.inputs[first]), set(expr.inputs[second])
        depth = ordered((a & b) - kept - c - weighted, first, second)
    else:
        first = second = weights[0]
        a, b, depth = weighted & kept, weighted - kept, ()
    rows = ordered((a & kept) - b - c, first)
    if last is None:
        return OperandRoles(pair, weights, last, rows, depth, (), ordered((b & kept) - a, second))
    links = ordered((b & c) - a - kept, *((second, last) if pair else (last, second)))
    return OperandRoles(
        pair, weights, last, rows, depth, links, ordered((c & kept) - a - b - weighted, last)
    )
