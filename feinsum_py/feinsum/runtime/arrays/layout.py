"""How an array's entries lie in memory, whatever its library."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, Self, TypeAlias

from feinsum.expr import Dtype

MemoryOrder: TypeAlias = Literal["C", "F"]


@dataclass(frozen=True, slots=True)
class Layout:
    shape: tuple[int, ...]
    strides: tuple[int, ...]
    """Strides count bytes."""
    dtype: Dtype
    is_plain: bool = True
    """Plain memory holds the values as a kernel reads them: aligned, and not lazily negated."""
    is_writable: bool = True

    @classmethod
    def dense(cls, shape: tuple[int, ...], dtype: Dtype, order: MemoryOrder = "C") -> Self:
        faster = [shape[k + 1 :] if order == "C" else shape[:k] for k in range(len(shape))]
        return cls(shape, tuple(dtype.itemsize * math.prod(axes) for axes in faster), dtype)

    @property
    def nbytes(self) -> int:
        return self.dtype.itemsize * math.prod(self.shape)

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
