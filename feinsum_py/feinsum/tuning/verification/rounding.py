"""How far rounding may move a right result, and noise that imitates it.

A worst-case bound grows exponentially with a program's depth, though its errors do not. So a
program is evaluated several times with noise of several times each rounding, and the spread of the
results is the tolerance. This is Monte Carlo arithmetic.
"""

import math
from collections.abc import Iterable
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from feinsum.expr import Dtype
from feinsum.expr.dtypes import float_info, is_half, is_inexact
from feinsum.plan import arithmetic_dtype

LONGEST_RUN = 4096
"""An accumulator may take this many terms before it is folded into a more accurate total."""
LENIENCE = 4
"""Another library may be this many times further off."""
TF32_EPSILON = 2.0**-10
NOISY_RUNS = 12

_LONGEST_SUM = 2**40
"""A network has far more terms, but no library adds them one by one."""
_LONGEST_TRUNCATED_RUN = 16_384
_TERMS_PER_TRUNCATION = 8
_EPSILONS_OF_STORING = 3
_NOISE_PERIOD = 16_381


def run_length(terms: int, lenient: bool) -> int:
    """Return how many of a sum's terms may be added one after another."""
    return min(terms, _LONGEST_SUM if lenient else LONGEST_RUN)


def truncation_bias(terms: int, operands: Iterable[Dtype], tf32: bool) -> float:
    """Return the epsilons that a sum may lose on tensor cores, which round towards zero."""
    may_truncate = tf32 or all(map(is_half, operands))
    return min(terms, _LONGEST_TRUNCATED_RUN) / _TERMS_PER_TRUNCATION if may_truncate else 0


class Rounding:
    """This arithmetic is exact, as far as the host's double precision goes."""

    lenient = tf32 = False
    is_noisy = False

    def result(self, value: NDArray[Any], dtype: Dtype, magnitude: Any) -> NDArray[Any]:
        """Return `value` as a `dtype`, after roundings that add up to one of `magnitude`."""
        return value

    def operand(self, value: NDArray[Any], dtype: Dtype) -> NDArray[Any]:
        """Return `value` as it enters a sum of products in `dtype`."""
        return value

    def either(self, low: int, high: int) -> int:
        """Return a number that no standard defines. The noisy runs take each bound in turn."""
        return 0


class NoisyRounding(Rounding):
    """This is one of the noisy runs.

    Over them all, each entry's noise takes evenly spaced values.
    """

    is_noisy = True

    def __init__(self, run: int, lenient: bool, tf32: bool) -> None:
        self.lenient, self.tf32 = lenient, tf32
        self._noise = _noise_table()[run]
        self._overflows = run % 2 == 0  # a kernel may hold an intermediate in a wider dtype
        self._generator = np.random.default_rng(0)

    def result(self, value: NDArray[Any], dtype: Dtype, magnitude: Any) -> NDArray[Any]:
        if not is_inexact(dtype):
            return value
        stored, computed = float_info(dtype), float_info(arithmetic_dtype(dtype))
        error = float(computed.eps) * magnitude
        if is_half(dtype):
            error = error + _EPSILONS_OF_STORING * float(stored.eps) * abs(value)
        underflow = max(float(computed.tiny), 2 * float(stored.smallest_subnormal))
        value = self._moved(value, error + underflow * (error > 0))
        if self._overflows and (is_large := abs(value) > float(stored.max)).any():
            return np.where(is_large, value * math.inf, value)
        return value

    def operand(self, value: NDArray[Any], dtype: Dtype) -> NDArray[Any]:
        is_cut = self.tf32 and dtype in (np.float32, np.complex64)
        return self._moved(value, 3 * TF32_EPSILON * abs(value)) if is_cut else value

    def either(self, low: int, high: int) -> int:
        return high if self._overflows else low

    def _moved(self, value: NDArray[Any], error: NDArray[Any]) -> NDArray[Any]:
        noise = self._draw(value.shape)
        if value.dtype.kind == "c":
            noise = noise + 1j * self._draw(value.shape)
        bias = self._draw(()) / 2 * np.sign(value)  # which a later sum does not average out
        moved = value + (LENIENCE if self.lenient else 1) * error * (noise + bias)
        return np.where(np.isfinite(value), moved, value)

    def _draw(self, shape: tuple[int, ...]) -> NDArray[np.float64]:
        start, count = self._generator.integers(_NOISE_PERIOD), math.prod(shape)
        return np.resize(self._noise[start : start + min(count, _NOISE_PERIOD)], shape)


@cache
def _noise_table() -> NDArray[np.float64]:
    """Return a row of two periods for each run."""
    levels = np.repeat(np.linspace(-1, 1, NOISY_RUNS)[:, None], _NOISE_PERIOD, axis=1)
    return np.tile(np.random.default_rng(0).permuted(levels, axis=0), 2)
