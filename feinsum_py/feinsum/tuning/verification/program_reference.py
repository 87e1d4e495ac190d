"""The right values of a sample of a program's results, with what rounding may do to them.

Each statement is evaluated at just the positions that the sample needs, axis by axis.
"""

import math
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any, TypeAlias

import numpy as np
import opt_einsum
from numpy.typing import NDArray

from feinsum.expr import Array, Extent, Indices, resolve_shape
from feinsum.expr.dtypes import is_inexact
from feinsum.expr.program import Access, Apply, Constant, Formula, Reduce, Statement, as_program
from feinsum.expr.program.formulas import accesses, free_extents
from feinsum.expr.program.normal import normal_form
from feinsum.tuning.verification import bounded
from feinsum.tuning.verification.bounded import Bounded
from feinsum.tuning.verification.data import RandomData
from feinsum.tuning.verification.sample import FEWEST_VALUES, equation, spread

_Positions: TypeAlias = range | NDArray[np.int64]
"""Ascending. A range is the whole axis."""
_Needs: TypeAlias = dict[Array, list[_Positions]]

_AFFORDABLE_ENTRIES = 4e5
_MOST_RESULTS = 2e4
"""They are fetched and compared again for every candidate."""
_PRODUCTS_PER_ENTRY = 50
"""That a contraction does in the time of one pointwise operation."""
_SAFETY = {False: 4, True: 16}
_TF32_EPSILON = 2.0**-10


class ProgramReference:
    def __init__(self, data: RandomData, lenient: bool = False) -> None:
        """`lenient` suits other libraries, which may round more often."""
        self._data = data
        self._safety = _SAFETY[lenient]
        self._program = normal_form(as_program(data.expr))
        self._needs = self._choose_sample()
        self._evaluations: dict[bool, Mapping[Array, Bounded]] = {}

    @property
    def is_finite(self) -> bool:
        return all(map(self._is_finite, self._program.results))

    def axes(self, row: int) -> list[NDArray[np.int64]]:
        return list(map(_as_array, self._needs[self._program.results[row]]))

    def shows_gaps(self, row: int) -> bool:
        result = self._program.results[row]
        return is_inexact(result.dtype) and self._is_finite(result)

    def mismatch(self, row: int, found: NDArray[Any], tf32: bool = False) -> str | None:
        """What is wrong with the values `found` on the grid of `axes`, if anything."""
        value, error = self._evaluate(tf32)[self._program.results[row]]
        found = found.reshape(value.shape).astype(value.dtype)
        with np.errstate(all="ignore"):
            is_open = ~np.isfinite(error) | np.isnan(value)
            is_close = (error > 0) & (abs(1.0 * found - value) <= self._safety * error)
            right = (found == value) | is_open | is_close
        if right.all():
            return None
        first = np.unravel_index(np.argmin(right), right.shape)
        where = [int(axis[k]) for axis, k in zip(self.axes(row), first, strict=True)]
        return (
            f"{np.count_nonzero(~right)} of {right.size} sampled results of output {row} are "
            f"wrong: {found[first]} at {where} should be {value[first]}"
        )

    def _is_finite(self, result: Array) -> bool:
        return bool(np.isfinite(self._evaluate(tf32=False)[result].value).all())

    def _length(self, extent: Extent) -> int:
        return resolve_shape([extent], self._data.sizes)[0]

    def _choose_sample(self) -> _Needs:
        """Axes of one length are sampled alike, so that results share what they need."""
        counts = {n: n for one in self._program.results for n in map(self._length, one.shape)}
        fewest = {length: min(length, FEWEST_VALUES) for length in counts}
        affordable = max(1.0, 1.2 * self._cost(self._propagate(fewest)))
        counts = {length: min(length, int(_MOST_RESULTS)) for length in counts}
        while self._cost(needs := self._propagate(counts)) > affordable:
            longest = max(counts, key=counts.__getitem__)
            counts[longest] = max(counts[longest] // 2, FEWEST_VALUES)
        return needs

    def _propagate(self, counts: Mapping[int, int]) -> _Needs:
        def sample(length: int) -> _Positions:
            generator = np.random.default_rng(0)
            return (
                range(length)
                if counts[length] == length
                else spread(length, counts[length], generator)
            )

        needs = {one: [sample(self._length(n)) for n in one.shape] for one in self._program.results}
        for statement in reversed(self._program.statements):
            box = self._box(statement, needs)
            for access in accesses(statement.value):
                wanted = [
                    box[s] if isinstance(s, str) else np.array([s]) for s in access.subscripts
                ]
                needs[access.array] = list(map(_union, needs.get(access.array, wanted), wanted))
        return needs

    def _box(self, statement: Statement, needs: _Needs) -> dict[str, _Positions]:
        box = dict(zip(statement.indices, needs[statement.target], strict=True))
        if isinstance(value := statement.value, Reduce):
            extents = free_extents(value.body)
            box |= {index: range(self._length(extents[index])) for index in value.indices}
        return box

    def _cost(self, needs: _Needs) -> float:
        """As a share of what is affordable."""
        entries = {array: math.prod(map(len, axes)) for array, axes in needs.items()}
        work = float(sum(entries.values()))
        for statement in self._program.statements:
            if einsum := statement.einsum:
                points = math.prod(map(len, self._box(statement, needs).values()))
                work += points / (_PRODUCTS_PER_ENTRY if einsum.semiring.is_ordinary else 1)
        results = sum(entries[result] for result in self._program.results)
        return work / _AFFORDABLE_ENTRIES + results / _MOST_RESULTS

    def _evaluate(self, tf32: bool) -> Mapping[Array, Bounded]:
        if tf32 not in self._evaluations:
            known: dict[Array, Bounded] = {}
            with np.errstate(all="ignore"):
                for statement in self._program.statements:
                    value, error = self._statement(statement, known, tf32)
                    known[statement.target] = Bounded(value, np.broadcast_to(error, value.shape))
            self._evaluations[tf32] = {result: known[result] for result in self._program.results}
        return self._evaluations[tf32]

    def _statement(
        self, statement: Statement, known: Mapping[Array, Bounded], tf32: bool
    ) -> Bounded:
        box, value = self._box(statement, self._needs), statement.value
        if not isinstance(value, Reduce):
            return self._pointwise(value, box, known)
        if value.reduction != "sum":
            terms, error = self._pointwise(value.body, box, known)
            axes = tuple(range(len(statement.indices), len(box)))
            extreme = getattr(np, value.reduction)(terms, axes)
            return Bounded(np.asarray(extreme), np.broadcast_to(error, terms.shape).max(axes))
        inputs = tuple(tuple(dict.fromkeys(access.indices)) for access in accesses(value))
        operands = [
            self._fetch(access, {index: box[index] for index in term}, known)
            for access, term in zip(accesses(value), inputs, strict=True)
        ]
        if tf32:
            operands = [
                Bounded(one.value, one.error + 2 * _TF32_EPSILON * one.size) for one in operands
            ]
        count = math.prod(len(box[index]) for index in value.indices)
        return bounded.contract(
            partial(_einsum, inputs, statement.indices), operands, count, value.dtype
        )

    def _pointwise(
        self, formula: Formula, box: Mapping[str, _Positions], known: Mapping[Array, Bounded]
    ) -> Bounded:
        """With an axis for each index of the box."""
        if isinstance(formula, Apply):
            return bounded.apply(
                formula, [self._pointwise(x, box, known) for x in formula.arguments]
            )
        if isinstance(formula, Constant):
            exact = Bounded.exactly(formula.value, formula.dtype)
            return (
                exact.rounded(formula.dtype, np.zeros(())) if formula.dtype.itemsize == 2 else exact
            )
        assert not isinstance(formula, Reduce)
        return self._fetch(
            formula if isinstance(formula, Access) else Access(formula.array, ()), box, known
        )

    def _fetch(
        self, access: Access, box: Mapping[str, _Positions], known: Mapping[Array, Bounded]
    ) -> Bounded:
        grids = dict(zip(box, np.ix_(*map(_as_array, box.values())), strict=True))
        origin = np.zeros((1,) * len(box), np.int64)
        at = [origin + (grids[s] if isinstance(s, str) else s) for s in access.subscripts]
        if (result := known.get(access.array)) is not None:
            held = map(_as_array, self._needs[access.array])
            places = tuple(map(np.searchsorted, held, at))
            return Bounded(np.asarray(result.value[places]), np.asarray(result.error[places]))
        flat = origin
        for coordinate, extent in zip(at, access.array.shape, strict=True):
            flat = flat * self._length(extent) + coordinate
        return Bounded.exactly(self._data.values(access.array, flat), access.dtype)


def _einsum(inputs: tuple[Indices, ...], output: Indices, operands: Sequence[NDArray[Any]]) -> Any:
    return opt_einsum.contract(equation(inputs, output), *operands)


def _as_array(positions: _Positions) -> NDArray[np.int64]:
    return np.arange(len(positions)) if isinstance(positions, range) else positions


def _union(first: _Positions, second: _Positions) -> _Positions:
    if isinstance(first, range) or isinstance(second, range):
        return first if isinstance(first, range) else second
    return np.union1d(first, second)
