"""These are the ways to read a two-operand contraction as calls of a strided, batched GEMM."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby, product
from typing import NamedTuple, TypeAlias

from feinsum.expr import Extent, Indices
from feinsum.recipe import Argument, Count, Gemm

Terms: TypeAlias = tuple[Indices, Indices, Indices]
"""These are the indices of the two operands and of the result."""

_MOST_CALLS = 64
_MOST_RUNS = 4


class GemmAxes(NamedTuple):
    """These indices make up each dimension of the GEMM, slowest first."""

    calls: Indices
    batch: Indices
    m: Indices
    n: Indices
    k: Indices


@dataclass(frozen=True)
class GemmForm:
    groups: GemmAxes
    terms: Terms

    @property
    def label(self) -> str:
        """Spell the axes as a parameter, such as `/a/c/b/d` for `acd,db->abc`."""
        return "/".join(map("".join, self.groups))

    @cached_property
    def _matrices(self) -> tuple[tuple[Indices, Indices], ...]:
        _, _, m, n, k = self.groups
        return (m, k), (k, n), (m, n)

    @cached_property
    def layouts(self) -> tuple[Indices, ...]:
        """Give the arrays' layouts for the GEMM.

        One that differs from its term needs a transpose.
        """
        return tuple(map(self._layout, self.terms, self._matrices))

    def _layout(self, term: Indices, matrix: tuple[Indices, Indices]) -> Indices:
        stacks = [group for group in self.groups[:2] if group and group[0] in term]
        rows, columns = matrix
        has_unit_stride = not (rows and columns) or term[-1] in rows + columns
        if has_unit_stride and all(_is_run(group, term) for group in (*stacks, *matrix)):
            return term
        if term[-1] in rows:  # a transpose that keeps the last axis is the easiest
            rows, columns = columns, rows
        return tuple(index for group in (*stacks, rows, columns) for index in group)

    @property
    def has_compact_matrices(self) -> bool:
        """Tell whether each matrix is one run of memory, with no other between its rows."""
        return all(
            set(layout[len(layout) - len(rows + columns) :]) == set(rows + columns)
            for layout, (rows, columns) in zip(self.layouts, self._matrices, strict=True)
        )

    @property
    def transposed_operands(self) -> int:
        first, second, result = (
            _is_transposed(layout, *matrix)
            for layout, matrix in zip(self.layouts, self._matrices, strict=True)
        )
        return (first != result) + (second != result)

    def gemm(self, extents: Mapping[str, Extent], dtype: str, tf32: bool) -> Gemm:
        """Describe the call from inputs 0 and 1 to output 0, all in `layouts`."""
        calls, batch, m, n, k = self.groups
        arguments = [Argument("input", 0), Argument("input", 1), Argument("output", 0)]
        first, second, result = self.layouts
        if _is_transposed(result, m, n):  # then it is the product of the transposes, in reverse
            first, second, m, n = second, first, n, m
            arguments[:2] = arguments[1::-1]

        def count(indices: Indices) -> Count:
            return tuple(extents[index] for index in indices)

        def stride(layout: Indices, group: Indices) -> Count:
            is_there = group and group[-1] in layout
            return count(layout[layout.index(group[-1]) + 1 :]) if is_there else (0,)

        def strides(layout: Indices, rows: Indices, columns: Indices) -> tuple[Count, ...]:
            slow, fast = (
                (columns, rows) if _is_transposed(layout, rows, columns) else (rows, columns)
            )
            leading = stride(layout, slow) if slow else count(fast)
            return stride(layout, calls), stride(layout, batch), leading

        return Gemm(
            tuple(arguments),
            tuple(map(count, (calls, batch, m, n, k))),
            (strides(first, m, k), strides(second, k, n), strides(result, m, n)),
            (_is_transposed(first, m, k), _is_transposed(second, k, n)),
            dtype,
            tf32,
        )


def is_matrix_product(terms: Terms) -> bool:
    """Tell whether something is summed, and no index is repeated in an array or private to one."""
    first, second, result = map(set, terms)
    is_plain = all(len(set(term)) == len(term) for term in terms)
    return is_plain and first ^ second <= result and not first <= result


def all_forms(terms: Terms, extents: Mapping[str, Extent]) -> Iterator[GemmForm]:
    """Free indices that do not join m or n go with the batch, where their other stride is 0."""
    first, second, result = terms
    summed = dict.fromkeys(tuple(i for i in term if i not in result) for term in (first, second))
    sides = _sides(first, second, result), _sides(second, first, result)
    for m, n in product(*sides):
        for (calls, batch), k in product(_stackings(terms, m + n, extents), summed):
            yield GemmForm(GemmAxes(calls, batch, m, n, k), terms)


def _sides(operand: Indices, other: Indices, result: Indices) -> list[Indices]:
    """Offer all of an operand's free indices, or a run of them that needs no reordering."""
    free = set(operand) - set(other)
    wholes = [tuple(index for index in term if index in free) for term in (result, operand)]
    runs = [
        tuple(run)
        for term in (result, operand)
        for is_free, run in groupby(term, free.__contains__)
        if is_free
    ]
    shared: list[Indices] = []
    for index in wholes[0]:
        longer = (*shared[-1], index) if shared else ()
        if longer and _is_run(longer, operand) and _is_run(longer, result):
            shared[-1] = longer
        else:
            shared.append((index,))
    ends = operand[-1:] + result[-1:]
    parts = sorted(dict.fromkeys(shared + runs), key=lambda run: (run[-1] not in ends, -len(run)))
    return list(dict.fromkeys(wholes + parts[:_MOST_RUNS]))


def _stackings(
    terms: Terms, in_matrices: Indices, extents: Mapping[str, Extent]
) -> list[tuple[Indices, Indices]]:
    """List the ways to share the other indices between a short loop of calls and the batch."""
    rest = tuple(index for index in terms[2] if index not in in_matrices)
    orders = [tuple(index for index in term if index in rest) for term in reversed(terms)]
    found: list[tuple[Indices, Indices]] = []
    for order in dict.fromkeys(orders):
        if len(order) == len(rest):
            found.append(((), order))
            for cut in range(1, len(order)):
                found += [(order[:cut], order[cut:]), (order[cut:], order[:cut])]

    def is_possible(calls: Indices, batch: Indices) -> bool:
        lengths = [extents[index] for index in calls]
        count = math.prod(n if isinstance(n, int) else math.inf for n in lengths)
        return count <= _MOST_CALLS and all(
            len({index in term for index in group}) <= 1
            for group, term in product((calls, batch), terms)
        )

    return [stacking for stacking in dict.fromkeys(found) if is_possible(*stacking)]


def _is_run(group: Indices, term: Indices) -> bool:
    start = term.index(group[0]) if group else 0
    return term[start : start + len(group)] == group


def _is_transposed(layout: Indices, rows: Indices, columns: Indices) -> bool:
    return bool(columns) and layout[-1] != columns[-1]
