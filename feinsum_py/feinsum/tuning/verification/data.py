"""Random operands of any size without a large host array.

An operand repeats a pool of random values: `array.flat[k] = pool[(k + offset) % period]`. So the
device can fill it by copying, and the host knows any entry by that formula. Only index arrays, and
those with a dominant component, are made whole.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from feinsum.backends import Backend, Buffer
from feinsum.expr import Array, Sizes, resolve_shape
from feinsum.expr.dtypes import float_info, is_inexact
from feinsum.expr.program import Computation, Program
from feinsum.tuning.verification.index_data import IndexData

PERIOD = 1_048_573
"""The period is a prime, so that no stride or tile lines up with the repeats."""
_GOLDEN_SECTION = 0.6180339887
"""As a step, it keeps any number of offsets far apart."""
_LARGEST_INTEGER = 7
_LARGEST_COMPARED_INTEGER = 10_000
"""Among small integers, the largest would turn up in every tile."""
_BELOW_THE_PEAK = 0.875
_DOMINANCE = 32


class Interval(NamedTuple):
    low: float
    high: float

    def scaled(self, factor: float) -> "Interval":
        return Interval(*sorted((factor * self.low, factor * self.high)))


SIGNED = Interval(-1, 1)
POSITIVE = Interval(0.25, 1)
NARROW = Interval(0.9, 1)
"""Terms this alike all round the same way once their total is large, so a drift shows early."""


class Dominant(NamedTuple):
    """This names one component, along the first axis of that length in each input."""

    length: int
    position: int


@dataclass(frozen=True)
class RandomData:
    """These are the values of a computation's operands at some sizes."""

    expr: Computation
    sizes: Sizes
    intervals: Mapping[str, Interval] = field(default_factory=dict)
    """Intervals go by the operand's name, and are else SIGNED.

    Integers take a multiple of theirs.
    """
    period: int = PERIOD
    peak: int = 0
    """If 1 or -1, each array ends in its largest or smallest value, which a `max` must reach."""
    is_even: bool = True
    """If true, an einsum's integer results are even, so that an odd value marks a gap."""
    indices: IndexData | None = None
    starts_at_zero: bool = False
    """If true, accumulators do, as in a call that leaves them out."""
    dominant: Dominant | None = None
    """This component is far larger than the others, as a gas's energy must be."""

    @property
    def accumulators(self) -> tuple[Array, ...]:
        """Return the results that start from values of their own."""
        return self.expr.accumulators if isinstance(self.expr, Program) else ()

    def values(self, array: Array, flat: NDArray[np.int64]) -> NDArray[Any]:
        """Return the entries of `array` at the C-order positions `flat`."""
        if self.indices and array.name in self.indices.arrays:
            shape = resolve_shape(array.shape, self.sizes)
            at = np.unravel_index(flat, shape) if shape else ()
            return self.indices.entries(array, at).reshape(flat.shape)
        values = self._from_pool(array, flat)
        if self.dominant and (axis := self._dominant_axis(array)) is not None:
            stride = math.prod(resolve_shape(array.shape[axis + 1 :], self.sizes))
            is_dominant = flat // stride % self.dominant.length == self.dominant.position
            return np.where(is_dominant, _DOMINANCE * values, values).astype(array.dtype)
        return values

    def _dominant_axis(self, array: Array) -> int | None:
        is_plain = array.name in self.expr.arrays and is_inexact(array.dtype)
        length = self.dominant.length if self.dominant and is_plain else None
        return array.shape.index(length) if length in array.shape else None

    def _from_pool(self, array: Array, flat: NDArray[np.int64]) -> NDArray[Any]:
        if self.starts_at_zero and array in self.accumulators:
            return np.zeros(flat.shape, array.dtype)
        places = (flat + self._offsets[array.name]) % self.period
        interval, (real, imaginary) = self.intervals.get(array.name, SIGNED), _pools()
        draws = real[places]
        if array.dtype == bool:
            return np.asarray(draws < 2 * self._density(interval) - 1)
        if self.peak and (entries := self._entries(array)) > 1:
            is_last = flat % self.period == (entries - 1) % self.period
            draws = np.where(is_last, self.peak, _BELOW_THE_PEAK * draws)
        if array.dtype.kind in "iu":
            return self._integers(array, interval, draws)
        largest = float(float_info(array.dtype).max)
        low, high = (min(max(end, -largest), largest) for end in interval)
        centre, radius = low / 2 + high / 2, high / 2 - low / 2
        numbers = centre + radius * draws
        if array.dtype.kind == "c":
            # Like-signed data stays near the real axis, so that its products keep their sign.
            numbers = numbers + 1j * radius * imaginary[places]
        return np.asarray(numbers).astype(array.dtype)

    def scalars(self) -> list[Any]:
        return [self.values(scalar, np.zeros((), np.int64)).item() for scalar in self.expr.scalars]

    def allocate(self, backend: Backend) -> list[Buffer]:
        """Return a filled buffer for each operand, in the order of `expr.arrays`."""
        buffers = [
            backend.allocate(self._entries(array) * array.dtype.itemsize)
            for array in self.expr.arrays.values()
        ]
        self.fill(backend, buffers)
        return buffers

    def fill(self, backend: Backend, buffers: Sequence[Buffer]) -> None:
        for array, buffer in zip(self.expr.arrays.values(), buffers, strict=True):
            if self.indices and array.name in self.indices.arrays:
                backend.write(buffer, self.indices.whole(array))
            elif self.dominant and (axis := self._dominant_axis(array)) is not None:
                whole = np.resize(self.first_period(array), resolve_shape(array.shape, self.sizes))
                np.moveaxis(whole, axis, 0)[self.dominant.position] *= _DOMINANCE
                backend.write(buffer, whole)
            else:
                self.fill_with(backend, array, buffer, self.first_period(array))

    def first_period(self, array: Array) -> NDArray[Any]:
        return self._from_pool(array, np.arange(min(self._entries(array), self.period)))

    def fill_with(
        self, backend: Backend, array: Array, buffer: Buffer, period: NDArray[Any]
    ) -> None:
        backend.write(buffer, period)
        filled, nbytes = period.nbytes, self._entries(array) * array.dtype.itemsize
        while filled < nbytes:
            backend.copy(buffer, buffer, min(filled, nbytes - filled), filled)
            filled *= 2

    @cached_property
    def _offsets(self) -> dict[str, int]:
        names = (*self.expr.arrays, *(x.name for x in (*self.expr.scalars, *self.accumulators)))
        return {name: int(k * _GOLDEN_SECTION * self.period) for k, name in enumerate(names)}

    @cached_property
    def _doubled(self) -> set[Array]:
        """One even operand in a row makes its results even."""
        rows = self.expr.rows if self.is_even and not isinstance(self.expr, Program) else ()
        integers = ([array for array in row if array.dtype.kind in "iu"] for row in rows)
        return {arrays[0] for arrays in integers if arrays}

    def _entries(self, array: Array) -> int:
        return math.prod(resolve_shape(array.shape, self.sizes))

    def _integers(self, array: Array, interval: Interval, draws: NDArray[Any]) -> NDArray[Any]:
        limits = np.iinfo(array.dtype)
        unit = min(_LARGEST_COMPARED_INTEGER, limits.max // 2) if self.peak else _LARGEST_INTEGER
        lowest, highest = max(limits.min, -(2**52)), min(limits.max, 2**52)
        low, high = (min(max(math.ceil(unit * end), lowest), highest) for end in interval)
        numbers = np.minimum(np.floor(low + (high - low + 1) * (draws + 1) / 2), high)
        return np.asarray(numbers * (2 if array in self._doubled else 1)).astype(array.dtype)

    def _density(self, interval: Interval) -> float:
        """Return the share of true entries. About half of an einsum's results are then true."""
        if isinstance(self.expr, Program) or not self.expr.semiring.is_ordinary:
            odds = max(map(abs, interval))
            return odds / (1 + odds)
        summed = (extent for i, extent in self.expr.extents.items() if i not in self.expr.output)
        terms = math.prod(resolve_shape(summed, self.sizes))
        return math.exp((math.log(math.log(2)) - math.log(max(terms, 1))) / len(self.expr.inputs))


@cache
def _pools() -> NDArray[np.float64]:
    return np.random.default_rng(0).uniform(-1, 1, (2, PERIOD))
