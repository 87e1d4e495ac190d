"""The inverse of index arrays, which lists for each row of an accumulator what is added to it."""

import math
from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from types import ModuleType
from typing import Any, NamedTuple

import numpy as np

from feinsum.backends import Backend, Buffer
from feinsum.errors import DeviceMemoryError
from feinsum.expr import Dtype, Sizes, resolve_shape
from feinsum.expr.program.formulas import free_extents
from feinsum.expr.program.index_uses import evaluate
from feinsum.plan.phases import Addition
from feinsum.runtime.binding import BoundArray

LONGEST_SEGMENT = 64
"""A longer row is added up as a tree, so that no thread lags behind and no sum drifts."""

_MOST_IN_INT32 = 2**30
"""The rest is room for the threads of a grid that lie past the last entry."""


class Segments(NamedTuple):
    """Segment r has the entries `order[starts[r]:starts[r + 1]]` of a source, as in CSR."""

    starts: Buffer
    order: Buffer
    rows: int


@dataclass(frozen=True)
class Inverse:
    dtype: Dtype
    short: Segments
    """Each row of the accumulator has a segment here, which is empty if the row is long."""
    tree: tuple[Segments, ...] = ()
    """Each level adds up the partial sums of the one before, and the last ends in the rows."""


def inverse_key(addition: Addition, sizes: Sizes) -> Hashable | None:
    """Return a key that additions with one inverse share, or None if a size is still unknown."""
    into, source = addition.into, addition.source
    shapes = into.array.shape, source.array.shape, tuple(free_extents(into).values())
    if any(isinstance(extent, str) and extent not in sizes for shape in shapes for extent in shape):
        return None
    picks = tuple(into.positions[axis] for axis in addition.picked)
    layout = addition.picked, *addition.components.items(), source.subscripts
    return picks, layout, *(resolve_shape(shape, sizes) for shape in shapes)


def invert(
    addition: Addition, arrays: Mapping[str, BoundArray], sizes: Sizes, backend: Backend
) -> Inverse:
    """Invert index arrays that have been checked. A CUDA device does it in its own memory."""
    if backend.device.backend != "cuda":
        values = {name: one.read() for name, one in arrays.items()}
        return _Inverter(np, backend, addition, sizes).run(values)
    import cupy

    try:
        with cupy.cuda.Device(backend.device.index):
            values = {
                name: cupy.ndarray(one.layout.shape, one.layout.dtype, one.buffer.data)
                for name, one in arrays.items()
            }
            inverse = _Inverter(cupy, backend, addition, sizes).run(values)
    except cupy.cuda.memory.OutOfMemoryError as error:
        raise DeviceMemoryError(f"{backend.device} has no room to sort indices: {error}") from error
    backend.synchronize()  # so that any stream may read it
    return inverse


class _Inverter:
    def __init__(self, xp: ModuleType, backend: Backend, addition: Addition, sizes: Sizes) -> None:
        self._xp, self._backend, self._addition, self._sizes = xp, backend, addition, sizes
        self._shape = resolve_shape(addition.into.array.shape, sizes)
        self._rows = math.prod(self._shape[axis] for axis in addition.picked)
        extents = free_extents(addition.into)
        self._box = resolve_shape([extents[index] for index in addition.indices], sizes) or (1,)
        self._indices = addition.indices or ("",)
        self._source_shape = resolve_shape(addition.source.array.shape, sizes)
        components = math.prod(self._shape[axis] for axis in addition.components)
        largest = max(math.prod(self._source_shape), math.prod(self._box) * max(components, 1))
        fits = max(largest, self._rows, math.prod(self._shape)) <= _MOST_IN_INT32
        self._dtype = np.dtype(np.int32 if fits else np.int64)

    def run(self, arrays: Mapping[str, Any]) -> Inverse:
        xp = self._xp
        rows = self._flat(self._row_numbers(arrays))
        if not (count := int(xp.count_nonzero(rows < self._rows))):
            return Inverse(self._dtype, self._segments(self._starts(rows[:0]), rows[:0]))
        order = xp.argsort(rows, kind="stable")[:count]
        rows, places = rows[order], self._flat(self._places())[order]
        starts = self._starts(rows)
        is_long = (starts[1:] - starts[:-1] > LONGEST_SEGMENT)[rows]
        if not is_long.any():
            return Inverse(self._dtype, self._segments(starts, places))
        short = self._segments(self._starts(rows[~is_long]), places[~is_long])
        return Inverse(self._dtype, short, self._tree(rows[is_long], places[is_long]))

    def _tree(self, rows: Any, places: Any) -> tuple[Segments, ...]:
        """Partial sums lie as the accumulator does, with their number for its first picked axis."""
        xp, addition, levels = self._xp, self._addition, []
        step = math.prod(self._shape[k] for k in addition.components if k > addition.picked[0])
        while (
            ranks := xp.arange(rows.size) - xp.searchsorted(rows, rows)
        ).max() >= LONGEST_SEGMENT:
            firsts = xp.flatnonzero(ranks % LONGEST_SEGMENT == 0)
            starts = xp.concatenate([firsts, xp.full(1, rows.size, firsts.dtype)])
            levels.append(self._segments(starts, places))
            rows, places = rows[firsts], xp.arange(firsts.size) * step
        return *levels, self._segments(self._starts(rows), places)

    def _row_numbers(self, arrays: Mapping[str, Any]) -> Any:
        """Number the row of each contribution. One that has none gets the number after the last."""
        xp, ones = self._xp, [1] * len(self._box)
        rows, exists = xp.zeros(ones, np.int64), xp.ones(ones, bool)
        for axis in self._addition.picked:
            position = self._addition.into.positions[axis]
            at = evaluate(position, self._indices, arrays, self._sizes, xp).astype(np.int64)
            rows, exists = rows * self._shape[axis] + at, exists & (at >= 0)
        return xp.where(exists, rows, self._rows)

    def _places(self) -> Any:
        """Give where the first component of each contribution lies in the source."""
        xp = self._xp
        places = xp.zeros([1] * len(self._box), np.int64)
        for subscript, n in zip(self._addition.source.subscripts, self._source_shape, strict=True):
            places = places * n
            if isinstance(subscript, int):
                places = places + subscript
            elif subscript in self._indices:
                along = [n if index == subscript else 1 for index in self._indices]
                places = places + xp.arange(n).reshape(along)
        return places

    def _flat(self, values: Any) -> Any:
        return self._xp.broadcast_to(values.astype(self._dtype), self._box).ravel()

    def _starts(self, rows: Any) -> Any:
        if not rows.size:
            return self._xp.zeros(self._rows + 1, self._dtype)
        return self._xp.searchsorted(rows, self._xp.arange(self._rows + 1, dtype=self._dtype))

    def _segments(self, starts: Any, order: Any) -> Segments:
        return Segments(self._buffer(starts), self._buffer(order), starts.size - 1)

    def _buffer(self, values: Any) -> Buffer:
        values = self._xp.ascontiguousarray(values, self._dtype)
        if self._xp is not np:
            return values
        self._backend.write(buffer := self._backend.allocate(values.nbytes), values)
        return buffer
