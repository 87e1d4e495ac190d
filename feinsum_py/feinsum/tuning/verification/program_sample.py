"""Which of a program's results to check, and the entries of each array that those need."""

import math
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from feinsum.expr import Array, Extent, resolve_shape
from feinsum.expr.program import Access, Gather, Index, Program, Reduce, Statement
from feinsum.expr.program.formulas import free_extents
from feinsum.tuning.verification.data import PERIOD
from feinsum.tuning.verification.index_data import Grids, IndexData, TooMuchWorkError
from feinsum.tuning.verification.periods import NEVER, Periods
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
_MOST_SCATTERED = 1024
"""So many results are taken along an axis at most, where each needs its contributions found."""
_QUICK_WORK = 3e5
_SHORT_PARAMETER, _SHORT_AXIS = 128, 4096
"""So many positions that never repeat are evaluated, whatever the work."""


class ProgramSample:
    """Where arrays repeat with the data along an axis, one period of a long sum is enough."""

    def __init__(
        self,
        program: Program,
        indices: IndexData,
        period: int,
        counts: Mapping[int, int],
        most: float = math.inf,
    ) -> None:
        """`counts` has the number of results to take along an axis of each length.

        Raise TooMuchWorkError rather than take more than `most` positions that never repeat.
        """
        self.program, self.indices, self.sizes = program, indices, indices.sizes
        self.period, self.periods = period, Periods(program, indices, period)
        self._most = most
        self._is_wide = False
        chosen = {n: self._choose(n, count) for n, count in counts.items()}
        self.axes = {one: [chosen[self.length(n)] for n in one.shape] for one in program.results}
        self.needs: dict[Array, list[Positions]] = {}
        for result, axes in self.axes.items():
            self._need(result, axes)
        self.boxes: dict[Array, IndexPositions] = {}
        for statement in reversed(program.statements):
            self._add_needs(statement)

    @classmethod
    def within(cls, program: Program, indices: IndexData, work: float) -> "ProgramSample":
        """Return the largest sample within `work`.

        Axes of one length are sampled alike, to share needs.
        """
        fewest = cls._smallest(program, indices, math.inf)
        affordable = max(work, 1.2 * fewest.work)
        most = _MOST_SCATTERED if program.gathers else math.inf
        count = int(min(most, work / _ENTRIES_PER_RESULT))
        counts = {n: min(n, count) for n in _lengths(program.results, indices)}
        while max(counts.values(), default=0) > FEWEST_VALUES:
            with suppress(TooMuchWorkError):
                sample = cls(program, indices, fewest.period, counts, affordable)
                if sample.work <= affordable:
                    return sample
            longest = max(counts, key=counts.__getitem__)
            counts[longest] = max(counts[longest] // 2, FEWEST_VALUES)
        return fewest

    @classmethod
    def is_quick(cls, program: Program, indices: IndexData) -> bool:
        """Tell whether a sample can do without very many entries that never repeat."""
        try:
            fewest = cls._smallest(program, indices, _QUICK_WORK)
        except TooMuchWorkError:
            return False
        return not fewest._is_wide or fewest.work <= _QUICK_WORK

    @classmethod
    def _smallest(cls, program: Program, indices: IndexData, most: float) -> "ProgramSample":
        counts = {n: min(n, FEWEST_VALUES) for n in _lengths(program.results, indices)}
        extents = _lengths(program.arrays.values(), indices)
        for period, work in {indices.period: 0}.items() if indices.period else _PERIODS.items():
            fewest = cls(program, indices, period, counts, most)
            if fewest.work <= work and all(n % period for n in extents):
                break
        return fewest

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

    def _choose(self, length: int, count: int) -> NDArray[np.int64]:
        """Choose positions along an axis. Of a scatter's, half are known to get contributions."""
        if not self.program.gathers or count == length:
            return spread(length, count, np.random.default_rng(0))
        chosen = [_nested(length)[: max(2, count // 2)]]
        for into in (one.into for one in self.program.statements if one.into):
            for extent, position in zip(into.array.shape, into.positions, strict=True):
                if self.length(extent) == length and isinstance(position, Access | Gather):
                    points = {
                        index: np.resize(_nested(self.length(n)), max(2, count // 2))
                        for index, n in free_extents(position).items()
                    }
                    targets = self.indices.positions(position, points).ravel()
                    chosen.append(targets[targets >= 0])
        return np.unique(np.concatenate(chosen if len(chosen) > 1 else [_nested(length)[:count]]))

    def _add_needs(self, statement: Statement) -> None:
        if statement.into:
            self.needs[statement.target] = self._contributions(statement, statement.into)
        box = dict(zip(statement.indices, self.needs[statement.target], strict=True))
        extents = dict(zip(statement.indices, statement.target.shape, strict=True))
        if isinstance(statement.value, Reduce):
            extents |= free_extents(statement.value.body)
            for index, length in self.reduced_lengths(statement.value).items():
                box[index] = range(min(length, self.periods.of(statement, index)))
        for index in (index for index in box if self.periods.of(statement, index) == NEVER):
            short = _SHORT_PARAMETER if isinstance(extents[index], str) else _SHORT_AXIS
            self._is_wide |= len(box[index]) > short
            if len(box[index]) > self._most:
                raise TooMuchWorkError
        self.boxes[statement.target] = box
        for node in statement.every_node:
            if isinstance(node, Access):
                at = [box[s] if isinstance(s, str) else np.array([s]) for s in node.subscripts]
                self._need(node.array, at)
            elif isinstance(node, Gather) and node.array.name not in self.program.arrays:
                grids = grids_of({index: box[index] for index in free_extents(node)})
                self._need(node.array, self.indices.locate(node, grids)[0])

    def _contributions(self, statement: Statement, into: Gather) -> list[Positions]:
        """Find the values of each index at which a `+=` may add to a needed entry."""
        found: dict[str, NDArray[np.int64]] = {}
        for position, needed in zip(into.positions, self.needs[into.array], strict=True):
            picking: Grids = {}
            if isinstance(position, Index):
                picking = {position.name: as_array(needed)}
            elif isinstance(position, Access | Gather):
                picking = self.indices.picking(position, as_array(needed), self._most)
            for index, values in picking.items():
                found[index] = np.intersect1d(found[index], values) if index in found else values
        return [found[i] if len(found[i]) else np.zeros(1, np.int64) for i in statement.indices]

    def _need(self, array: Array, at: Sequence[Positions]) -> None:
        wanted = list(map(_within_period, at, self.periods.along(array)))
        self.needs[array] = list(map(_union, self.needs.get(array, wanted), wanted))


def as_array(positions: Positions) -> NDArray[np.int64]:
    return np.arange(len(positions)) if isinstance(positions, range) else positions


def grids_of(box: IndexPositions) -> Grids:
    return dict(zip(box, np.ix_(*map(as_array, box.values())), strict=True))


def _lengths(arrays: Iterable[Array], indices: IndexData) -> set[int]:
    return {n for array in arrays for n in resolve_shape(array.shape, indices.sizes)}


@lru_cache(maxsize=64)
def _nested(length: int) -> NDArray[np.int64]:
    """Order positions so that any first few are a sample: from both ends, and from the middle."""
    count = min(length, _MOST_SCATTERED)
    first, middle = np.arange(count), np.random.default_rng(0).choice(length, (2, count))
    order = np.stack([length - 1 - first, first, *middle], axis=1).ravel()
    return np.array(list(dict.fromkeys(order.tolist())))


def _within_period(positions: Positions, period: int) -> Positions:
    return positions[:period] if isinstance(positions, range) else np.unique(positions % period)


def _union(first: Positions, second: Positions) -> Positions:
    if first is second or isinstance(first, range):
        return first
    return second if isinstance(second, range) else np.union1d(first, second)
