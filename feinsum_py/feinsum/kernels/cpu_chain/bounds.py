"""A tile's indices are checked all at once, which the compiler does in vectors."""

import math
from collections.abc import Iterable

import numpy as np

from feinsum.codegen.dtypes import cast
from feinsum.codegen.indexing import Expression, digits, less, maximum, minimum
from feinsum.codegen.memory import ProgramMemory
from feinsum.expr import Array
from feinsum.expr.program import Access, Gather
from feinsum.kernels.cpu_chain.schedule import CpuChainSchedule


class IndexBounds:
    """These are the extremes of the index arrays, in a tile that lies within the long axis."""

    def __init__(
        self, memory: ProgramMemory, schedule: CpuChainSchedule, first: Expression
    ) -> None:
        self._memory = memory
        self._schedule = schedule
        self._first = first
        self._extremes: dict[Array, tuple[Expression, Expression]] = {}

    def all_inside(self, gathers: Iterable[Gather]) -> list[Expression]:
        """Give the conditions under which these gathers, which do not nest, miss no entry."""
        conditions: list[Expression] = []
        for gather in gathers:
            for position, extent in zip(gather.positions, gather.array.shape, strict=True):
                if isinstance(position, Access):
                    if position.array not in self._extremes:
                        self._extremes[position.array] = self._scan(position.array)
                    lowest, highest = self._extremes[position.array]
                    conditions += less(-1, lowest), less(highest, self._memory.extent(extent))
        return list(dict.fromkeys(conditions))

    def _scan(self, array: Array) -> tuple[Expression, Expression]:
        builder, long, tile = self._memory.builder, self._schedule.long, self._schedule.tile
        word = np.int32 if np.can_cast(array.dtype, np.int32) else np.int64
        dtype = np.dtype(word)
        lowest, highest = (builder.private_array("extreme", (), dtype)[()] for _ in range(2))
        for extreme in (lowest, highest):
            builder.assign(extreme, 0)
        lengths = [tile if extent == long else int(extent) for extent in array.shape]
        axis = array.shape.index(long) if long in array.shape else 0
        with (
            builder.loops("run", lengths[:axis], unroll=1) as run,
            builder.loop("entry", math.prod(lengths[axis:]), unroll=1) as entry,
        ):
            at = [*run, *digits(entry, lengths[axis:])]
            if long in array.shape:
                at[axis] += self._first
            index = builder.let("index", cast(self._memory.array(array)[at], dtype), word)
            builder.assign(lowest, minimum(lowest, index))
            builder.assign(highest, maximum(highest, index))
        return lowest, highest
