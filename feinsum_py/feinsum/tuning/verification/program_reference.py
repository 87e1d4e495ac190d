"""The right values of a sample of a program's results, with what rounding may do to them."""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from feinsum.expr.dtypes import is_inexact
from feinsum.expr.program import as_program
from feinsum.expr.program.normal import normal_form
from feinsum.tuning.verification.data import RandomData
from feinsum.tuning.verification.evaluation import FaultSite, HostEvaluator
from feinsum.tuning.verification.index_data import IndexData
from feinsum.tuning.verification.pointwise import Values
from feinsum.tuning.verification.program_sample import ProgramSample
from feinsum.tuning.verification.reference import is_tight
from feinsum.tuning.verification.rounding import NOISY_RUNS, NoisyRounding, Rounding

_NONLINEAR_SHARE, _NONLINEAR_LEEWAY = 0.5, 1e4


class ProgramReference:
    def __init__(self, data: RandomData, sample: ProgramSample, lenient: bool = False) -> None:
        """`lenient` suits other libraries, which may round more often.

        Raises FloatingPointError if even double precision overflows on `data`.
        """
        self.data = data
        self._sample = sample
        self._lenient = lenient
        self._evaluator = HostEvaluator(data, sample)
        results = normal_form(as_program(data.expr)).results
        self._results = {results.index(one): one for one in sample.program.results}
        self.rows = tuple(self._results)
        """These are the numbers of the results that it knows."""
        self.values = self._evaluate(Rounding())
        self._tolerances: dict[bool, dict[int, NDArray[np.float64]]] = {}

    def with_indices(self, indices: IndexData, work: float) -> "ProgramReference":
        """Return a reference for the same results, on the same data but for the index arrays."""
        sample = ProgramSample.within(self._sample.program, indices, work)
        data = replace(self.data, indices=indices, period=sample.period)
        return ProgramReference(data, sample, self._lenient)

    def axes(self, row: int) -> list[NDArray[np.int64]]:
        return self._sample.axes[self._results[row]]

    def shows_gaps(self, row: int) -> bool:
        is_finite = np.isfinite(self.values[row]) & np.isfinite(self._tolerance(row, tf32=False))
        return is_inexact(self._results[row].dtype) and bool(is_finite.all())

    def is_meaningful(self, row: int, tf32: bool = False) -> bool:
        """Tell whether a result has numbers, and their tolerance is small beside them."""
        values = self.values[row]
        return bool(np.isfinite(values).any()) and is_tight(values, self._tolerance(row, tf32))

    def share_distinct(self, row: int) -> float:
        """Return the share of a result's entries that can be told from its median."""
        values = self.values[row]
        median = np.sort(values, axis=None)[values.size // 2]
        return 1 - float(self._agrees(row, np.full_like(values, median), False).mean())

    def shares_changed(self, faulty: FaultSite) -> dict[int, float]:
        """Return the share of each result's entries that would betray a small error in a part."""
        found = self._evaluate(Rounding(), faulty)
        return {row: 1 - float(self._agrees(row, found[row], False).mean()) for row in self.rows}

    def mismatch(self, row: int, found: NDArray[Any], tf32: bool = False) -> str | None:
        """Return what is wrong with the values `found` on the grid of `axes`, if anything."""
        value = self.values[row]
        found = found.reshape(value.shape).astype(value.dtype)
        right = self._agrees(row, found, tf32)
        if self._sample.program.gathers:  # the order of a sum decides what 1 / 0 turns into
            right = right | ~(np.isfinite(found) | np.isfinite(value))
        if right.all():
            return None
        first = np.unravel_index(np.argmin(right), right.shape)
        where = [int(axis[k]) for axis, k in zip(self.axes(row), first, strict=True)]
        return (
            f"{np.count_nonzero(~right)} of {right.size} sampled results of output {row} are "
            f"wrong: {found[first]} at {where} should be {value[first]}"
        )

    def _evaluate(self, rounding: Rounding, faulty: FaultSite | None = None) -> dict[int, Values]:
        return dict(zip(self.rows, self._evaluator.results(rounding, faulty), strict=True))

    def _agrees(self, row: int, found: Values, tf32: bool) -> NDArray[np.bool_]:
        return np.asarray(_distance(found, self.values[row]) <= self._tolerance(row, tf32))

    def _tolerance(self, row: int, tf32: bool) -> NDArray[np.float64]:
        """The tolerance is infinite only where rounding decides whether the entry is a number."""
        if tf32 not in self._tolerances:
            spreads = {k: np.zeros(value.shape) for k, value in self.values.items()}
            for run in range(NOISY_RUNS):
                for k, noisy in self._evaluate(NoisyRounding(run, self._lenient, tf32)).items():
                    spreads[k] = np.maximum(spreads[k], _distance(noisy, self.values[k]))
            self._tolerances[tf32] = {k: _widened(spreads[k], self.values[k]) for k in self.rows}
        return self._tolerances[tf32][row]


def _widened(spread: NDArray[np.float64], values: Values) -> NDArray[np.float64]:
    """Where noise swamps an entry, as near a pole, a few runs do not show how far it may go."""
    sizes = abs(1.0 * values)
    numbers = sizes[np.isfinite(sizes) & (sizes > 0)]
    if values.dtype.kind in "biu" or not numbers.size:
        return np.asarray(spread)
    is_swamped = spread > _NONLINEAR_SHARE * np.maximum(sizes, np.median(numbers))
    return np.where(is_swamped, _NONLINEAR_LEEWAY * spread, spread)


def _distance(a: Values, b: Values) -> NDArray[np.float64]:
    """A NaN is near only to a NaN, and an infinity to itself."""
    with np.errstate(all="ignore"):
        if a.dtype.kind in "biu":  # a float cannot tell large integers apart
            return np.asarray(np.maximum(abs(1.0 * a - b), a != b))
        is_same = (a == b) | (np.isnan(a) & np.isnan(b))
        if a.dtype.kind == "c":  # libraries differ in which part is the infinite one
            is_same |= ~np.isfinite(a) & ~np.isfinite(b)
        gap = abs(a - b)
        return np.where(is_same, 0, np.where(np.isnan(gap), np.inf, gap))
