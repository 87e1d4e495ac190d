"""The right values of a sample of an einsum's results, computed in higher precision."""

import itertools
import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import opt_einsum
from numpy.typing import NDArray

from feinsum.expr import Array, BatchedEinsum, Dtype, Indices
from feinsum.expr.dtypes import float_info, is_inexact
from feinsum.plan import arithmetic_dtype
from feinsum.tuning.verification.data import PERIOD, RandomData
from feinsum.tuning.verification.rounding import (
    LENIENCE,
    LONGEST_RUN,
    TF32_EPSILON,
    run_length,
    truncation_bias,
)
from feinsum.tuning.verification.sample import (
    Selection,
    choose_sample,
    equation,
    extents_of,
    flat_positions,
)

LONG_SUM = 4 * LONGEST_RUN
"""Up to this many terms, even a plain loop is within the tolerance."""
_EPSILONS = 8
_ENTRIES_AT_ONCE = 4 * PERIOD
_SHORT_SUM = LONGEST_RUN // 32
"""A long sum in steps this short errs far less than it may, even in double precision."""
_DOUBLES = {np.longdouble: np.float64, np.clongdouble: np.complex128}
"""Only these have BLAS, which is ten times as fast."""
_LOOSEST = 1 / 3
"""This is the largest tolerance that still checks something, as a share of a typical result."""
_LOOSEST_BOUND = 1 / 32
"""Beyond this, a worst-case bound is worth replacing by an estimate."""
_MOST_UNDECIDED = 0.02
_HEADROOM = 8


def is_tight(values: NDArray[Any], tolerance: NDArray[Any], share: float = _LOOSEST) -> bool:
    """Tell whether nearly all of `values` have a finite tolerance, and most have a small one."""
    is_decided = np.isfinite(tolerance)
    is_number = is_decided & np.isfinite(values)
    if 1 - is_decided.mean() > _MOST_UNDECIDED or not is_number.any():
        return False
    sizes = abs(1.0 * values[is_number])
    typical = np.maximum(sizes, np.median(sizes))
    return bool(np.mean(tolerance[is_number] <= share * typical) >= 0.75)


@dataclass(frozen=True)
class _RowReference:
    values: NDArray[Any]
    magnitudes: NDArray[Any] | None
    """These are the sums of the terms' absolute values, or None where the arithmetic is exact."""


class EinsumReference:
    def __init__(self, data: RandomData, lenient: bool = False, mirrored: bool = False) -> None:
        """`lenient` suits other libraries, which may round intermediates to the operands' type.

        `mirrored` is as for `choose_sample`.
        """
        self.data = data
        self._lenient = lenient
        assert isinstance(data.expr, BatchedEinsum)
        self._expr = expr = data.expr
        self._extents = extents_of(expr, data.sizes)
        self._summed = [index for index in self._extents if index not in expr.output]
        self.terms = math.prod(self._extents[index] for index in self._summed)
        self.rows = tuple(range(len(expr.rows)))
        self.sample = choose_sample(expr, data.sizes, mirrored)
        self.positions = flat_positions(expr.output, self._extents, self.sample).ravel()
        """These are the positions of the sampled results, within any row's output."""
        self._rows = list(map(self._compute_row, expr.rows, expr.output_dtypes))
        self._tolerances: dict[tuple[int, bool], NDArray[Any]] = {}

    def axes(self, row: int) -> list[NDArray[np.int64]]:
        """Return the sampled positions along each axis of a row's result."""
        return [self.sample[index] for index in self._expr.output]

    def shows_gaps(self, row: int) -> bool:
        """Tell whether no right result has all of its bits set, as an unwritten one does."""
        return True

    def is_meaningful(self, row: int, tf32: bool = False) -> bool:
        """Tell whether the results are in range, and their tolerance is small beside them."""
        values, dtype = self._rows[row].values, self._expr.output_dtypes[row]
        if not is_inexact(dtype):  # a product of many even integers wraps around to 0
            return dtype.kind == "b" or bool(np.count_nonzero(values) >= values.size // 8)
        share = _LOOSEST if tf32 or len(self._expr.inputs) < 3 else _LOOSEST_BOUND
        fits = abs(values).max() < float(float_info(dtype).max)
        return bool(fits) and is_tight(values, self._tolerance(row, tf32), share)

    def scales_into_range(self) -> dict[str, float]:
        """Return factors for the operands of each row that comes near to overflowing."""
        scales: dict[str, float] = {}
        for row, dtype, known in zip(
            self._expr.rows, self._expr.output_dtypes, self._rows, strict=True
        ):
            names = [array.name for array in row if is_inexact(array.dtype)]
            room = min(float(float_info(dtype).max) / _HEADROOM, 1e20) if names else math.inf
            if (largest := float(abs(known.values).max())) > room:
                factor = (room / largest) ** (1 / len(names))
                scales |= {name: min(factor, scales.get(name, 1)) for name in names}
        return scales

    def mismatch(self, row: int, found: NDArray[Any], tf32: bool = False) -> str | None:
        """Return what is wrong with the values `found` at `positions`, if anything."""
        expected = self._rows[row]
        with np.errstate(over="ignore", invalid="ignore"):
            right = found == expected.values.astype(self._expr.output_dtypes[row])
            if expected.magnitudes is not None:
                right |= abs(found - expected.values) <= self._tolerance(row, tf32)
        if right.all():
            return None
        first = int(np.argmin(right))
        shape = [self._extents[index] for index in self._expr.output]
        where = [int(k) for k in np.unravel_index(self.positions[first], shape)]
        return (
            f"{np.count_nonzero(~right)} of {right.size} sampled results of row {row} are wrong: "
            f"{found[first]} at {where} should be {expected.values[first]}"
        )

    def _compute_row(self, row: Sequence[Array], dtype: Dtype) -> _RowReference:
        values, magnitudes = [], []
        parts = list(self._parts())
        # Where the parts go through many periods, it is quicker to work one out and look it up.
        periods = {array: self.data.first_period(array) for array in row if parts[1:]}
        for part in parts:
            reads = zip(row, self._expr.inputs, strict=True)
            operands = [self._read(*read, part, periods) for read in reads]
            values.append(self._contract(operands, part, _wider(dtype)))
            is_positive = all(one.dtype.kind == "f" and one.min() > 0 for one in operands)
            if is_inexact(dtype) and is_positive:
                magnitudes.append(values[-1].real.astype(np.float64))
            elif is_inexact(dtype):
                magnitudes.append(self._contract(list(map(np.abs, operands)), part, np.float64))
        total = np.sum(values, axis=0)
        if not magnitudes:
            return _RowReference(total.astype(dtype), None)
        return _RowReference(total, np.sum(magnitudes, axis=0))

    def _read(
        self, array: Array, indices: Indices, part: Selection, periods: Mapping[Array, NDArray[Any]]
    ) -> NDArray[Any]:
        at = flat_positions(indices, self._extents, part, self.data.period)
        return periods[array].take(at, mode="wrap") if periods else self.data.values(array, at)

    def _tolerance(self, row: int, tf32: bool) -> NDArray[Any]:
        if (row, tf32) not in self._tolerances:
            self._tolerances[row, tf32] = self._bound(row, tf32)
        return self._tolerances[row, tf32]

    def _bound(self, row: int, tf32: bool) -> NDArray[Any]:
        size, magnitude = abs(self._rows[row].values).astype(np.float64), self._rows[row].magnitudes
        assert magnitude is not None
        dtype, operands = self._expr.output_dtypes[row], [x.dtype for x in self._expr.rows[row]]
        arithmetic, output = float_info(arithmetic_dtype(dtype)), float_info(dtype)
        # Terms of random sign keep every partial sum far below the sum of their magnitudes.
        partial = np.minimum(magnitude, size + 4 * magnitude / math.sqrt(self._independent_terms()))
        # The roundings of a run of additions add up like a random walk.
        few, walk = _EPSILONS + len(operands), math.sqrt(run_length(self.terms, self._lenient))
        roundings = np.minimum(few * magnitude + walk * size, (few + walk) * partial)
        roundings += truncation_bias(self.terms, operands, tf32) * partial
        tolerance = float(arithmetic.eps) * roundings + float(output.eps) * size
        tolerance += float(output.smallest_subnormal)
        if tf32:  # each operand, and each intermediate, may be cut to 10 bits
            tolerance += 2 * len(operands) * TF32_EPSILON * partial
        if self._lenient:
            coarsest = max(float(float_info(t).eps) for t in (dtype, *operands) if is_inexact(t))
            tolerance = LENIENCE * (tolerance + coarsest * partial)
        return np.asarray(tolerance)

    def _independent_terms(self) -> int:
        """Return the fewest different entries that any operand brings to one sum."""
        summed = (set(indices) & set(self._summed) for indices in self._expr.inputs)
        return min(PERIOD, *(math.prod(self._extents[i] for i in one) for one in summed))

    def _parts(self) -> Iterator[Selection]:
        """Cut the sums into pieces that fit in memory.

        A long one takes a single period of the data.
        """
        lengths = {index: min(self._extents[index], PERIOD) for index in self._summed}
        counts = lengths | {index: len(values) for index, values in self.sample.items()}
        for indices in self._expr.inputs:
            summed = [index for index in indices if index in lengths]
            while summed and math.prod(counts[index] for index in set(indices)) > _ENTRIES_AT_ONCE:
                longest = max(summed, key=counts.__getitem__)
                counts[longest] = -(-counts[longest] // 2)
        pieces = [
            np.array_split(np.arange(length), -(-length // counts[index]))
            for index, length in lengths.items()
        ]
        for combination in itertools.product(*pieces):
            yield {**self.sample, **dict(zip(lengths, combination, strict=True))}

    def _contract(self, operands: list[NDArray[Any]], part: Selection, dtype: Any) -> NDArray[Any]:
        # The terms of a long sum repeat with the data, so each is weighted by how often it occurs.
        long = [index for index in self._summed if self._extents[index] > PERIOD]
        repeats = [(self._extents[index] - 1 - part[index]) // PERIOD + 1 for index in long]
        inputs = (*(tuple(dict.fromkeys(term)) for term in self._expr.inputs), *zip(long))
        text, factors, working = equation(inputs, self._expr.output), (*operands, *repeats), dtype
        if self.terms > LONG_SUM and _longest_sum(text, factors) <= _SHORT_SUM:
            working = _DOUBLES.get(dtype, dtype)
        widened = [np.asarray(factor, working) for factor in factors]
        return np.asarray(np.ravel(opt_einsum.contract(text, *widened)), dtype)


def _longest_sum(text: str, operands: Sequence[NDArray[Any]]) -> int:
    """Return the most terms that any step of opt_einsum's adds up."""
    _, path = opt_einsum.contract_path(text, *operands)
    return max(math.prod(path.size_dict[i] for i in step[1]) for step in path.contraction_list)


def _wider(dtype: Dtype) -> type[np.generic]:
    if dtype.kind in "iu":
        return np.int64  # wraps around as every narrower type does
    if dtype.kind == "c":
        return np.clongdouble if dtype == np.complex128 else np.complex128
    return np.longdouble if dtype == np.float64 else np.float64
