"""Which of a program's results to check, and the entries of each array that those need."""

import math
from collections.abc import Mapping
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from feinsum.expr import Array, Extent, Sizes, resolve_shape
from feinsum.expr.program import Program, Reduce, Statement
from feinsum.expr.program.formulas import accesses, free_extents
from feinsum.tuning.verification.data import PERIOD
from feinsum.tuning.verification.sample import FEWEST_VALUES, spread

Positions: TypeAlias = range | NDArray[np.int64]
"""Positions ascend within one period. A range is all that there are."""
IndexPositions: TypeAlias = dict[str, Positions]
"""This holds the positions of each index of a statement."""

_PERIODS = {PERIOD: 2e5, 65_521: 2e5, 4093: 1e6, 509: 1e7, 61: math.inf}
"""Each of these primes has the work beyond which the next is taken."""
_PRODUCTS_PER_ENTRY = 50
"""A contraction does this many products in the time of one pointwise operation."""
_ENTRIES_PER_RESULT = 6
"""Results cost more, as they are fetched and compared again for every candidate."""


class ProgramSample:
    """Every array repeats with the data along each axis, so one period of a long sum is enough."""

    def __init__(
        self, program: Program, sizes: Sizes, period: int, counts: Mapping[int, int]
    ) -> None:
        """`counts` has the number of results to take along an axis of each length."""
        self.program, self.sizes, self.period = program, sizes, period
        chosen = {n: spread(n, count, np.random.default_rng(0)) for n, count in counts.items()}
        self.axes = {one: [chosen[self.length(n)] for n in one.shape] for one in program.results}
        self.needs: dict[Array, list[Positions]] = {
            result: [np.unique(axis % period) for axis in axes]
            for result, axes in self.axes.items()
        }
        self.boxes: dict[Array, IndexPositions] = {}
        for statement in reversed(program.statements):
            self._add_needs(statement)

    @classmethod
    def within(cls, program: Program, sizes: Sizes, work: float) -> "ProgramSample":
        """Return the largest sample within `work`.

        Axes of one length are sampled alike, to share needs.
        """
        lengths = {n for one in program.results for n in resolve_shape(one.shape, sizes)}
        extents = {n for one in program.arrays.values() for n in resolve_shape(one.shape, sizes)}
        for period, most in _PERIODS.items():
            fewest = cls(program, sizes, period, {n: min(n, FEWEST_VALUES) for n in lengths})
            if fewest.work <= most and all(n % period for n in extents):
                break
        affordable = max(work, 1.2 * fewest.work)
        counts = {n: min(n, int(work / _ENTRIES_PER_RESULT)) for n in lengths}
        while (sample := cls(program, sizes, period, counts)).work > affordable:
            longest = max(counts, key=counts.__getitem__)
            counts[longest] = max(counts[longest] // 2, FEWEST_VALUES)
        return sample

    @property
    def work(self) -> float:
        """Count the work of one evaluation, in pointwise operations on one entry."""
        work = float(sum(math.prod(map(len, axes)) for axes in self.needs.values()))
        for statement in self.program.statements:
            if einsum := statement.einsum:
                box = self.boxes[statement.target]
                points = math.prod(map(len, box.values()))
                if einsum.semiring.is_ordinary:  # which is contracted pair by pair
                    entries = [math.prod(len(box[i]) for i in term) for term in einsum.inputs]
                    points = min(points, max(entries) * sum(entries)) // _PRODUCTS_PER_ENTRY
                work += points
        results = sum(math.prod(map(len, axes)) for axes in self.axes.values())
        return work + _ENTRIES_PER_RESULT * results

    def length(self, extent: Extent) -> int:
        return resolve_shape([extent], self.sizes)[0]

    def reduced_lengths(self, reduce: Reduce) -> dict[str, int]:
        extents = free_extents(reduce.body)
        return {index: self.length(extents[index]) for index in reduce.indices}

    def _add_needs(self, statement: Statement) -> None:
        box = dict(zip(statement.indices, self.needs[statement.target], strict=True))
        if isinstance(statement.value, Reduce):
            lengths = self.reduced_lengths(statement.value)
            box |= {index: range(min(n, self.period)) for index, n in lengths.items()}
        self.boxes[statement.target] = box
        for access in accesses(statement.value):
            wanted = [self.positions(subscript, box) for subscript in access.subscripts]
            held = self.needs.get(access.array, wanted)
            self.needs[access.array] = list(map(_union, held, wanted))

    def positions(self, subscript: str | int, box: IndexPositions) -> Positions:
        return box[subscript] if isinstance(subscript, str) else np.array([subscript % self.period])


def as_array(positions: Positions) -> NDArray[np.int64]:
    return np.arange(len(positions)) if isinstance(positions, range) else positions


def _union(first: Positions, second: Positions) -> Positions:
    if first is second or isinstance(first, range):
        return first
    return second if isinstance(second, range) else np.union1d(first, second)
