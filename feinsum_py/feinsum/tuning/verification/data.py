"""Random operands of any size without a large host array.

An operand repeats a pool of random values: `array.flat[k] = pool[(k + offset) % PERIOD]`. So the
device can fill it by copying, and the host knows any entry by that formula.
"""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from feinsum.backends import Backend, Buffer
from feinsum.expr import Array, Dtype, Sizes, resolve_shape
from feinsum.expr.program import Computation, Program

PERIOD = 1_048_573
"""A prime, so that no stride or tile lines up with the repeats."""
_OFFSET_STEP = 648_047
"""The golden section of the period, which keeps any number of offsets far apart."""
_LARGEST_INTEGER = 7


class RandomData:
    """The values of an einsum's operands at some sizes."""

    def __init__(self, expr: Computation, sizes: Sizes, is_positive: bool = False) -> None:
        """`is_positive` keeps real numbers within the domain of roots and logarithms."""
        self.expr = expr
        self.sizes = sizes
        self._is_positive = is_positive
        names = (*expr.arrays, *(scalar.name for scalar in expr.scalars))
        self._offsets = {name: k * _OFFSET_STEP % PERIOD for k, name in enumerate(names)}
        # One even operand in a row makes its results even, so that an odd value can mark a gap.
        rows = () if isinstance(expr, Program) else expr.rows
        integers = ([array for array in row if array.dtype.kind in "iu"] for row in rows)
        self._doubled = {arrays[0] for arrays in integers if arrays}

    def values(self, array: Array, flat: NDArray[np.int64]) -> NDArray[Any]:
        """The entries of `array` at the C-order positions `flat`."""
        return np.asarray(self._pool(array)[(flat + self._offsets[array.name]) % PERIOD])

    def scalars(self) -> list[Any]:
        return [self.values(scalar, np.zeros((), np.int64)).item() for scalar in self.expr.scalars]

    def allocate(self, backend: Backend) -> list[Buffer]:
        """A filled buffer for each operand, in the order of `expr.arrays`."""
        buffers = [
            backend.allocate(self._entries(array) * array.dtype.itemsize)
            for array in self.expr.arrays.values()
        ]
        self.fill(backend, buffers)
        return buffers

    def fill(self, backend: Backend, buffers: Sequence[Buffer]) -> None:
        for array, buffer in zip(self.expr.arrays.values(), buffers, strict=True):
            self._fill_one(backend, array, buffer)

    def _entries(self, array: Array) -> int:
        return math.prod(resolve_shape(array.shape, self.sizes))

    def _fill_one(self, backend: Backend, array: Array, buffer: Buffer) -> None:
        entries = self._entries(array)
        period = np.roll(self._pool(array), -self._offsets[array.name])[:entries]
        backend.write(buffer, period)
        filled, nbytes = period.nbytes, entries * array.dtype.itemsize
        while filled < nbytes:
            backend.copy(buffer, buffer, min(filled, nbytes - filled), filled)
            filled *= 2

    def _pool(self, array: Array) -> NDArray[Any]:
        if array.dtype == bool:
            return _truths(self._density())
        if self._is_positive and array.dtype.kind != "c":
            return _positive_numbers(array.dtype)
        return 2 * _numbers(array.dtype) if array in self._doubled else _numbers(array.dtype)

    def _density(self) -> float:
        """The share of true entries at which about half of the results are true."""
        if isinstance(self.expr, Program):
            return 0.5
        summed = (extent for i, extent in self.expr.extents.items() if i not in self.expr.output)
        terms = math.prod(resolve_shape(summed, self.sizes))
        return math.exp((math.log(math.log(2)) - math.log(max(terms, 1))) / len(self.expr.inputs))


@lru_cache(maxsize=4)
def _truths(density: float) -> NDArray[np.bool_]:
    return np.random.default_rng(0).random(PERIOD) < density


@lru_cache(maxsize=4)
def _numbers(dtype: Dtype) -> NDArray[Any]:
    rng = np.random.default_rng(0)
    if dtype.kind in "iu":
        lowest = -_LARGEST_INTEGER if dtype.kind == "i" else 0
        return rng.integers(lowest, _LARGEST_INTEGER, PERIOD, endpoint=True).astype(dtype)
    if dtype.kind == "c":
        return rng.uniform(-1, 1, 2 * PERIOD).view(np.complex128).astype(dtype)
    return rng.uniform(-1, 1, PERIOD).astype(dtype)


@lru_cache(maxsize=4)
def _positive_numbers(dtype: Dtype) -> NDArray[Any]:
    magnitudes = abs(_numbers(dtype))
    return np.asarray(magnitudes + 1 if dtype.kind in "iu" else (1 + 3 * magnitudes) / 4, dtype)
