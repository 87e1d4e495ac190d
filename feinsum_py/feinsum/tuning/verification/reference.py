"""The right values of a sample of the results, computed on the host in higher precision."""

import itertools
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import opt_einsum
from numpy.typing import NDArray

from feinsum.expr import Array, BatchedEinsum, Dtype
from feinsum.expr.dtypes import float_info, is_inexact
from feinsum.plan import arithmetic_dtype
from feinsum.tuning.verification.data import PERIOD, RandomData
from feinsum.tuning.verification.sample import (
    Selection,
    choose_sample,
    equation,
    extents_of,
    flat_positions,
)

_EPSILONS = 8
_LENIENCE = 4
_LONGEST_SUM = 2**40
"""A network has far more terms, but no kernel adds them one by one."""
_TF32_EPSILON = 2.0**-10
_ENTRIES_AT_ONCE = 4 * PERIOD


@dataclass(frozen=True)
class _Row:
    values: NDArray[Any]
    tolerance: NDArray[Any] | None
    """None where the arithmetic is exact."""
    magnitudes: NDArray[Any] | float = 0.0
    """The sums of the terms' absolute values."""


class Reference:
    def __init__(self, data: RandomData, lenient: bool = False) -> None:
        """`lenient` suits other libraries, which may round intermediates to the operands' type."""
        self._data = data
        self._lenient = lenient
        assert isinstance(data.expr, BatchedEinsum)
        self._expr = expr = data.expr
        self._extents = extents_of(expr, data.sizes)
        self._summed = [index for index in self._extents if index not in expr.output]
        self.sample = choose_sample(expr, data.sizes)
        self.positions = flat_positions(expr.output, self._extents, self.sample).ravel()
        """Of the sampled results, within any row's output."""
        self._rows = list(map(self._compute_row, expr.rows, expr.output_dtypes))

    def axes(self, row: int) -> list[NDArray[np.int64]]:
        """The sampled positions along each axis of a row's result."""
        return [self.sample[index] for index in self._expr.output]

    def shows_gaps(self, row: int) -> bool:
        """Whether no right result has all of its bits set, as an unwritten one does."""
        return True

    def mismatch(self, row: int, found: NDArray[Any], tf32: bool = False) -> str | None:
        """What is wrong with the values `found` at `positions`, if anything."""
        expected = self._rows[row]
        with np.errstate(over="ignore", invalid="ignore"):
            # Equality covers exact types, and results that rightly overflow to infinity.
            right = found == expected.values.astype(self._expr.output_dtypes[row])
            if expected.tolerance is not None:
                # Each operand, and each intermediate, may be cut to TF32's 10 bits.
                cuts = 2 * len(self._expr.inputs) * _TF32_EPSILON if tf32 else 0
                tolerance = expected.tolerance + cuts * expected.magnitudes
                right |= abs(found - expected.values) <= tolerance
        if right.all():
            return None
        first = int(np.argmin(right))
        shape = [self._extents[index] for index in self._expr.output]
        where = [int(k) for k in np.unravel_index(self.positions[first], shape)]
        return (
            f"{np.count_nonzero(~right)} of {right.size} sampled results of row {row} are wrong: "
            f"{found[first]} at {where} should be {expected.values[first]}"
        )

    def _compute_row(self, row: Sequence[Array], dtype: Dtype) -> _Row:
        values, magnitudes = [], []
        for part in self._parts():
            operands = [
                self._data.values(array, flat_positions(indices, self._extents, part))
                for array, indices in zip(row, self._expr.inputs, strict=True)
            ]
            values.append(self._contract(operands, part, _wider(dtype)))
            if is_inexact(dtype):
                magnitudes.append(self._contract(list(map(np.abs, operands)), part, np.float64))
        total = np.sum(values, axis=0)
        if not magnitudes:
            return _Row(total.astype(dtype), None)
        magnitude = np.sum(magnitudes, axis=0)
        tolerance = self._tolerance(total, magnitude, dtype)
        if self._lenient:
            inexact = [dtype, *(array.dtype for array in row if is_inexact(array.dtype))]
            coarsest = max(float(float_info(each).eps) for each in inexact)
            tolerance = _LENIENCE * (tolerance + coarsest * magnitude)
        return _Row(total, tolerance, magnitude)

    def _tolerance(
        self, values: NDArray[Any], magnitudes: NDArray[Any], dtype: Dtype
    ) -> NDArray[Any]:
        # Where terms do not cancel, the roundings of a plain sum add up like a random walk.
        terms = math.prod(self._extents[index] for index in self._summed)
        walk = math.sqrt(min(terms, _LONGEST_SUM))
        size = abs(values).astype(np.float64)
        roundings = (_EPSILONS + len(self._expr.inputs)) * magnitudes + walk * size
        arithmetic, output = float_info(arithmetic_dtype(dtype)), float_info(dtype)
        tolerance = arithmetic.eps * roundings + output.eps * size + output.smallest_subnormal
        return np.asarray(tolerance)

    def _parts(self) -> Iterator[Selection]:
        """The sums in pieces that fit in memory. Of a long one, a single period of the data."""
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
        widened = [np.asarray(operand, dtype) for operand in (*operands, *repeats)]
        return np.ravel(opt_einsum.contract(equation(inputs, self._expr.output), *widened))


def _wider(dtype: Dtype) -> type[np.generic]:
    if dtype.kind in "iu":
        return np.int64  # wraps around as every narrower type does
    if dtype.kind == "c":
        return np.clongdouble if dtype == np.complex128 else np.complex128
    return np.longdouble if dtype == np.float64 else np.float64
