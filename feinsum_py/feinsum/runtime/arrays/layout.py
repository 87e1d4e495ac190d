"""How an array's entries lie in memory, whatever its library."""

import math
from collections.abc import Sequence
from itertools import accumulate
from operator import mul
from typing import Literal, NamedTuple, Self, TypeAlias

from feinsum.expr import Dtype

MemoryOrder: TypeAlias = Literal["C", "F"]


class Layout(NamedTuple):
    shape: tuple[int, ...]
    strides: tuple[int, ...]
    """Strides count bytes."""
    dtype: Dtype
    is_plain: bool = True
    """Plain memory holds the values as a kernel reads them: aligned, and not lazily negated."""
    is_writable: bool = True

    @classmethod
    def dense(cls, shape: tuple[int, ...], dtype: Dtype, order: MemoryOrder = "C") -> Self:
        step = -1 if order == "C" else 1
        *strides, _ = accumulate(shape[::step], mul, initial=dtype.itemsize)
        return cls(shape, tuple(strides[::step]), dtype)

    @property
    def nbytes(self) -> int:
        return self.dtype.itemsize * math.prod(self.shape)

    @property
    def span(self) -> int:
        """Count the entries that would fit from its lowest address to its highest."""
        steps = list(map(abs, self.strides))
        reach = sum(map(mul, steps, self.shape)) - sum(steps)
        return 0 if 0 in self.shape else reach // self.dtype.itemsize + 1

    @property
    def has_whole_strides(self) -> bool:
        """A field of a structured array may step by a part of its entries' size."""
        return math.gcd(*self.strides) % self.dtype.itemsize == 0

    def strides_along(self, indices: Sequence[str]) -> dict[str, int]:
        """Count in entries the stride of each index that is longer than 1, as of a diagonal."""
        strides: dict[str, int] = {}
        itemsize = self.dtype.itemsize
        for index, extent, stride in zip(indices, self.shape, self.strides, strict=True):
            if extent != 1:
                strides[index] = strides.get(index, 0) + stride // itemsize
        return strides

    def is_contiguous(self, order: MemoryOrder = "C") -> bool:
        axes = range(len(self.shape))
        return self._is_dense(axes if order == "C" else axes[::-1])

    def memory_order(self, axes: Sequence[int]) -> Sequence[int] | None:
        """Order `axes` so that a kernel can take them as C-contiguous, if that is possible."""
        by_stride = sorted(axes, key=lambda axis: -self.strides[axis])
        return next(
            (one for one in (axes, by_stride) if self.is_plain and self._is_dense(one)), None
        )

    def _is_dense(self, axes: Sequence[int]) -> bool:
        expected = self.dtype.itemsize
        for axis in reversed(axes):
            if self.shape[axis] > 1 and self.strides[axis] != expected:
                return 0 in self.shape
            expected *= self.shape[axis]
        return True
