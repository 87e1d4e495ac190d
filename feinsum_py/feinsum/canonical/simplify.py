"""Removing shape noise: axes that make no difference to how C-ordered buffers are read."""

import itertools
import math
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache

from feinsum.expr import Array, BatchedEinsum, Extent, Indices


@lru_cache(maxsize=256)
def simplify(expr: BatchedEinsum) -> BatchedEinsum:
    """Return the same work on the same buffers, without length-1 axes and with axes merged.

    All names stay, and a merged axis has the name of its first part.
    """
    squeezed = _keep_indices(expr, {i: n for i, n in expr.extents.items() if n != 1})
    successors = _drop_disputed(squeezed, _inseparable_successors(squeezed))
    return _keep_indices(squeezed, _merged_extents(squeezed, successors))


def _inseparable_successors(expr: BatchedEinsum) -> dict[str, str]:
    """Return `{a: b}` for the fixed indices that only ever occur as `ab`."""
    before: defaultdict[str | None, set[str | None]] = defaultdict(set)
    after: defaultdict[str | None, set[str | None]] = defaultdict(set)
    terms = (*expr.inputs, expr.output)
    for term in terms:
        for first, second in itertools.pairwise((None, *term, None)):
            after[first].add(second)
            before[second].add(first)
    fixed = {index for index, extent in expr.extents.items() if isinstance(extent, int)}
    return {
        first: second
        for term in terms
        for first, second in itertools.pairwise(term)
        if {first, second} <= fixed and after[first] == {second} and before[second] == {first}
    }


def _drop_disputed(expr: BatchedEinsum, successors: dict[str, str]) -> dict[str, str]:
    """An array has one shape, so an axis joins the next under all of its subscripts or none."""
    indices_on: defaultdict[tuple[str, int], set[str]] = defaultdict(set)
    for row in expr.rows:
        for operand, term in zip(row, expr.inputs, strict=True):
            for axis, index in enumerate(term):
                indices_on[operand.name, axis].add(index)
    leaders = set(successors)
    while disputed := [on for on in indices_on.values() if on & leaders and not on <= leaders]:
        leaders.difference_update(*disputed)
    return {first: second for first, second in successors.items() if first in leaders}


def _merged_extents(expr: BatchedEinsum, successors: Mapping[str, str]) -> dict[str, Extent]:
    """Return the extent of each run of indices, under its first."""

    def extent_from(index: str) -> Extent:
        run = [index]
        while run[-1] in successors:
            run.append(successors[run[-1]])
        return math.prod(int(expr.extents[i]) for i in run) if run[1:] else expr.extents[index]

    absorbed = set(successors.values())
    return {index: extent_from(index) for index in expr.extents if index not in absorbed}


def _keep_indices(expr: BatchedEinsum, extents: Mapping[str, Extent]) -> BatchedEinsum:
    """Return `expr` with only the indices of `extents`, and its arrays reshaped to them."""
    if extents == expr.extents:
        return expr

    def kept(term: Indices) -> Indices:
        return tuple(index for index in term if index in extents)

    def reshaped(operand: Array, term: Indices) -> Array:
        return replace(operand, shape=tuple(extents[index] for index in term))

    inputs = tuple(map(kept, expr.inputs))
    rows = tuple(tuple(map(reshaped, row, inputs)) for row in expr.rows)
    return BatchedEinsum(inputs, kept(expr.output), rows, expr.semiring)
