"""The entries of a program's index arrays on the host, and the places that they pick."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from feinsum.expr import Array, Sizes, resolve_shape
from feinsum.expr.data import IndexArrays
from feinsum.expr.program import Access, Constant, Formula, Gather, Index
from feinsum.expr.program.formulas import free_extents

Grids: TypeAlias = Mapping[str, NDArray[np.int64]]
"""These are the values of each index, in arrays that broadcast together."""

_ENTRIES_AT_ONCE = 2**18
_ABSENT_SHARE = 1 / 16
_LONGEST_KEPT_AXIS = 1024


class TooMuchWorkError(Exception):
    """A sample needs more entries than the host can evaluate quickly."""


@dataclass(frozen=True)
class _Scan:
    wanted: NDArray[np.int64]
    where: tuple[NDArray[np.int64], ...]
    """These are the values of the indices at which a wanted position was found."""
    found: NDArray[np.int64]


class IndexData:
    """An array that is held with a shorter axis than it has repeats along that axis."""

    def __init__(self, arrays: IndexArrays, sizes: Sizes, period: int | None = None) -> None:
        self.arrays, self.sizes, self.period = arrays, sizes, period
        self._scans: dict[Formula, _Scan] = {}

    def repeating(self, period: int) -> "IndexData":
        """Keep one period of each long axis, so that a sum along it is as cheap as one period."""

        def first_period(entries: NDArray[Any]) -> NDArray[Any]:
            longest = min(max(entries.shape), _LONGEST_KEPT_AXIS)
            return entries[tuple(slice(period if n >= longest else n) for n in entries.shape)]

        arrays = {name: first_period(entries) for name, entries in self.arrays.items()}
        return IndexData(arrays, self.sizes, period)

    def with_absent_entries(self) -> "IndexData":
        """Make some entries negative, and not all of them -1."""
        rng, arrays = np.random.default_rng(0), dict(self.arrays)
        for name, entries in self.arrays.items():
            if entries.dtype.kind == "i":
                choices = np.array([-1, -1, -2, np.iinfo(entries.dtype).min], entries.dtype)
                is_absent = rng.random(entries.shape) < _ABSENT_SHARE
                arrays[name] = np.where(is_absent, rng.choice(choices, entries.shape), entries)
        return IndexData(arrays, self.sizes, self.period)

    def whole(self, array: Array) -> NDArray[Any]:
        entries = self.arrays[array.name]
        for axis, length in enumerate(resolve_shape(array.shape, self.sizes)):
            if entries.shape[axis] < length:
                entries = entries.take(np.arange(length) % entries.shape[axis], axis)
        return np.asarray(entries, order="C")

    def entries(self, array: Array, at: Sequence[Any]) -> NDArray[Any]:
        held = self.arrays[array.name]
        if self.period:
            at = [k % length for k, length in zip(at, held.shape, strict=True)]
        return np.asarray(held[tuple(at)])

    def locate(self, gather: Gather, grids: Grids) -> tuple[list[NDArray[np.int64]], NDArray[Any]]:
        """Return the positions along each axis, with 0 for none, and where there is an entry."""
        at = [self.positions(position, grids) for position in gather.positions]
        is_present = np.asarray(True)
        for positions in at:
            is_present = is_present & (positions >= 0)
        return [np.asarray(np.maximum(positions, 0)) for positions in at], np.asarray(is_present)

    def positions(self, position: Formula, grids: Grids) -> NDArray[np.int64]:
        """Evaluate one subscript of a gather. It is negative where there is no entry."""
        if isinstance(position, Index):
            return grids[position.name]
        if isinstance(position, Constant):
            return np.asarray(position.value, np.int64)
        if isinstance(position, Access):
            at = [grids[s] if isinstance(s, str) else s for s in position.subscripts]
            return self.entries(position.array, at).astype(np.int64)
        assert isinstance(position, Gather)
        inner, is_present = self.locate(position, grids)
        return np.where(is_present, self.entries(position.array, inner).astype(np.int64), -1)

    def picking(self, position: Formula, wanted: NDArray[np.int64], most: float) -> Grids:
        """Find the values of each index at which a subscript is among the ascending `wanted`.

        That reads all of its entries, so the last scan is kept: it serves any smaller sample.
        """
        scan = self._scans.get(position)
        if scan is None or not np.isin(wanted, scan.wanted).all():
            scan = self._scans[position] = self._scan(position, wanted, most)
        is_wanted = np.isin(scan.found, wanted)
        indices = zip(free_extents(position), scan.where, strict=True)
        return {index: np.unique(values[is_wanted]) for index, values in indices}

    def _scan(self, position: Formula, wanted: NDArray[np.int64], most: float) -> _Scan:
        extents = free_extents(position)
        shape = resolve_shape(extents.values(), self.sizes)
        if isinstance(position, Access) and position.subscripts == tuple(extents):
            entries = self.whole(position.array).ravel()
        else:
            grids = dict(zip(extents, np.ix_(*map(np.arange, shape)), strict=True))
            entries = self.positions(position, grids).ravel()
        table = np.zeros(wanted[-1] + 2, bool)
        table[wanted] = True
        hits, count = [], 0
        for start in range(0, math.prod(shape), _ENTRIES_AT_ONCE):
            part = entries[start : start + _ENTRIES_AT_ONCE].astype(np.int64)
            near = np.flatnonzero(table.take(part, mode="clip"))
            hits.append(start + near[part[near] >= 0])
            if (count := count + len(hits[-1])) > most:
                raise TooMuchWorkError
        flat = np.concatenate(hits)
        where = np.unravel_index(flat, shape) if shape else ()
        return _Scan(wanted, where, entries[flat].astype(np.int64))
