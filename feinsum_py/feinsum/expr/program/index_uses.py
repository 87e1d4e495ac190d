"""Looking through index arrays for entries past the end of the arrays that they index."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from operator import and_
from types import ModuleType
from typing import Any

import numpy as np
from numpy.typing import NDArray

from feinsum.errors import IndexRangeError
from feinsum.expr.program.formulas import (
    Access,
    Constant,
    Formula,
    Gather,
    Index,
    free_extents,
    nodes,
)
from feinsum.expr.program.values import Program
from feinsum.expr.values import Array, BatchedEinsum, Extent, Sizes, resolve_shape


@dataclass(frozen=True)
class IndexUse:
    """An index array picks entries along one axis of `array`."""

    position: Access | Gather
    array: Array
    axis: int

    @property
    def name(self) -> str:
        return self.position.array.name

    @cached_property
    def needs(self) -> set[str]:
        """Name the index array, and those that pick its entries in turn."""
        return {self.name, *index_arrays(self.position)}

    @property
    def extent(self) -> Extent:
        return self.array.shape[self.axis]

    def length(self, sizes: Sizes) -> int | None:
        return sizes.get(self.extent) if isinstance(self.extent, str) else self.extent

    def ceiling(self, values: NDArray[Any]) -> int:
        """Return a number that no index exceeds, from the values of the index array alone."""
        fixed = (
            p.value if isinstance(p, Constant) else slice(None) for p in _positions(self.position)
        )
        part: Any = (*fixed, ...)
        return _greatest(values[part])

    def check(self, arrays: Mapping[str, NDArray[Any]], sizes: Sizes) -> None:
        """Raise IndexRangeError if it picks an entry past the end. Unused entries do not count."""
        length = self.length(sizes)
        assert length is not None
        if self.ceiling(arrays[self.name]) < length:
            return
        indices = tuple(free_extents(self.position))
        if (index := _greatest(evaluate(self.position, indices, arrays, sizes))) >= length:
            raise self.error(index, length)

    def error(self, index: int, length: int) -> IndexRangeError:
        axis = f"axis {self.axis} of " if len(self.array.shape) > 1 else ""
        return IndexRangeError(
            f"{self.name} has the index {index}, which is past the end of "
            f"{axis}{self.array.name}, of length {length}"
        )


def index_arrays(entry: Access | Gather) -> set[str]:
    """Name the arrays that say where an entry is."""
    _, *below = nodes(entry)
    return {node.array.name for node in below if isinstance(node, Access | Gather)}


def index_uses(expr: BatchedEinsum | Program) -> list[IndexUse]:
    gathers = expr.gathers if isinstance(expr, Program) else ()
    uses = (
        IndexUse(position, gather.array, axis)
        for gather in gathers
        for axis, position in enumerate(gather.positions)
        if isinstance(position, Access | Gather)
    )
    return list(dict.fromkeys(uses))


def late_error(names: Iterable[str], uses: Sequence[IndexUse]) -> IndexRangeError:
    """Make the error for the index arrays whose fault flags a kernel has raised."""
    faults = []
    for name in names:
        indexed = dict.fromkeys(use.array.name for use in uses if use.name == name)
        faults.append(f"{name} had an index past the end of {' or '.join(indexed)}")
    return IndexRangeError(
        f"in an earlier call, {', and '.join(faults)}: that call left such entries out, and this "
        "one has not run. `bind` checks an index array at once, and tells the index"
    )


def evaluate(
    position: Formula,
    indices: Sequence[str],
    arrays: Mapping[str, Any],
    sizes: Sizes,
    xp: ModuleType = np,
) -> Any:
    """Compute a gather's position as an array that broadcasts over `indices`, in NumPy or CuPy.

    It is negative where there is no entry.
    """
    if isinstance(position, Constant):
        return xp.full([1] * len(indices), position.value, np.int64)
    if isinstance(position, Index):
        (length,) = resolve_shape([position.extent], sizes)
        return xp.arange(length).reshape([length if i == position.name else 1 for i in indices])
    assert isinstance(position, Access | Gather)
    values = arrays[position.array.name]
    if isinstance(position, Access) and position.subscripts == tuple(indices):
        return values
    places = [evaluate(one, indices, arrays, sizes, xp) for one in _positions(position)]
    places = [one.astype(np.int64, copy=False) for one in places]
    inside = ((one >= 0) & (one < n) for one, n in zip(places, values.shape, strict=True))
    exists = reduce(and_, inside, xp.ones([1] * len(indices), bool))
    if not values.size:
        return xp.full(exists.shape, -1, np.int64)
    picked = values[tuple(xp.where(exists, one, 0) for one in places)]
    if picked.dtype == np.uint64:
        picked = xp.minimum(picked, np.uint64(np.iinfo(np.int64).max))
    return xp.where(exists, picked.astype(np.int64, copy=False), -1)


def _positions(entry: Access | Gather) -> Sequence[Formula]:
    if isinstance(entry, Gather):
        return entry.positions
    axes = zip(entry.subscripts, entry.array.shape, strict=True)
    return [Index(s, n) if isinstance(s, str) else Constant(s, Index.dtype) for s, n in axes]


def _greatest(values: NDArray[Any]) -> int:
    return int(values.max()) if values.size else -1
