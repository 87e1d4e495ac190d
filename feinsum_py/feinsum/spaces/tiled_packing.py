"""Where the tensor cores set the pace, the best tiles are those that leave them least idle.

That takes a box which fills the warps' fragments, divides the arrays, and comes out even over the
units. A search that changes one length at a time does not find it, so these seeds are enumerated.
"""

import heapq
import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import product
from operator import attrgetter, itemgetter
from typing import NamedTuple

from feinsum.codegen.indexing import ceil_div
from feinsum.codegen.tensor_cores import COLUMNS, ROWS
from feinsum.device import Limits
from feinsum.expr import Indices
from feinsum.kernels.pieces.access import SECTOR_BYTES
from feinsum.kernels.tiled.sides import MatrixSides
from feinsum.recipe import Params
from feinsum.spaces.base import Choices

_WARPS = ((2, 4), (4, 2), (8, 1), (1, 8), (4, 3), (3, 4), (6, 2), (2, 6))
"""Each scheduler gets the same number."""
_SUM_BYTES_OF_A_BLOCK = 140_000
_MOST_LINES = 256
_DEPTHS = (8, 12, 16, 20, 24, 28, 32, 40)
_COPIES, _PADDING = 3, 4
"""Shared memory must hold so many of each tile, with rows that are this much longer."""
_FILLS = (1, 2)
_SEEDS = 6

_BYTES_LOST_TO_A_RUN = 3
_PER_FRAGMENT_LOAD, _PER_COPIED_ENTRY, _DEPTH_LOST_TO_A_STEP, _DEPTH_LOST_TO_A_TILE = 0.12, 4, 1, 16
"""These are in terms of the arithmetic, and only rank seeds for the cost model."""

_cost = attrgetter("cost")


class _PartialTile(NamedTuple):
    """This is a tile along some of the indices."""

    cost: float
    """This is the number of tiles, raised for short runs."""
    tiles: int
    lengths: Mapping[str, int]


@dataclass(frozen=True)
class TilePacker:
    sides: MatrixSides
    extents: Mapping[str, int]
    choices: Choices
    itemsize: int
    limits: Limits

    def seeds(self, swapped: bool, sum_bytes: int) -> Iterator[Params]:
        """Give the best few, in which the sums of each entry of the result take so many bytes."""
        best = heapq.nsmallest(_SEEDS, self._shapes(swapped, sum_bytes), key=itemgetter(0))
        whole = {f"tile_{index}": self.extents[index] for index in self.sides.own_sums}
        for _, boxes, others in best:
            lengths = {f"tile_{index}": n for box in boxes for index, n in box.lengths.items()}
            yield {**whole, **lengths, **others}

    def _shapes(
        self, swapped: bool, sum_bytes: int
    ) -> Iterator[tuple[float, list[_PartialTile], Params]]:
        """Give each block of fragments its best boxes and its cost."""
        roles = self.sides.roles
        tall, wide = map(self._boxes, roles.free[:: -1 if swapped else 1])
        # Ties go to the last index, and either operand may deserve the longer runs.
        deeps = map(self._boxes, dict.fromkeys([roles.contracted, roles.contracted[::-1]]))
        batch = math.prod(self.extents[index] for index in roles.batch)
        fills = [n for n in _FILLS if n in self.choices["fill"]] or [0]
        room = self.limits.shared_bytes_per_block / _COPIES / self.itemsize
        for deep, (down, across) in product(deeps, _WARPS):
            heights = range(ROWS * down, _MOST_LINES + 1, ROWS * down)
            widths = range(COLUMNS * across, _MOST_LINES + 1, COLUMNS * across)
            for height, width in product(heights, widths):
                if height * width * sum_bytes > _SUM_BYTES_OF_A_BLOCK:
                    continue
                depths = [n for n in _DEPTHS if n + _PADDING <= room / (height + width)]
                depths = depths or [_DEPTHS[0]]
                depth = min(depths, key=lambda n: deep[n].cost * (n + _DEPTH_LOST_TO_A_STEP))
                boxes = rows, columns, steps = [tall[height], wide[width], deep[depth]]
                tiles = batch * rows.tiles * columns.tiles
                time, fill = min((self._time(tiles, steps.tiles * depth, n), n) for n in fills)
                loads = 2 * COLUMNS * across / width + ROWS * down / height
                copies = 1 / height + 1 / width
                time *= height * width * math.prod(box.cost / box.tiles for box in boxes)
                time *= 1 + _PER_FRAGMENT_LOAD * loads + _PER_COPIED_ENTRY * copies
                yield time, boxes, {"row_warps": down, "column_warps": across, "fill": fill}

    def _time(self, tiles: int, depth: int, fill: int) -> float:
        """Count the depth that the busiest unit goes through."""
        splits = max(1, fill * self.limits.units // tiles)
        turns = math.ceil(tiles * splits / self.limits.units)
        return turns * (depth / splits + _DEPTH_LOST_TO_A_TILE * (1 + 2 * (splits > 1)))

    def _boxes(self, group: Indices) -> list[_PartialTile]:
        """List, for each number of entries, the cheapest box along `group` that has no more."""
        by_volume = {1: _PartialTile(1, 1, {})}
        for index in group:
            lengths = [int(n) for n in self.choices[f"tile_{index}"]]
            grown: dict[int, _PartialTile] = {}
            for (volume, box), length in product(by_volume.items(), lengths):
                if (volume := volume * length) <= _MOST_LINES:
                    count = ceil_div(self.extents[index], length)
                    cost = box.cost * count * self._loss_to_runs(index, length)
                    if volume not in grown or cost < grown[volume].cost:
                        longer = {**box.lengths, index: length}
                        grown[volume] = _PartialTile(cost, box.tiles * count, longer)
            by_volume = grown
        cheapest = [by_volume[1]]
        for volume in range(1, _MOST_LINES + 1):
            cheapest.append(min(cheapest[-1], by_volume.get(volume, cheapest[-1]), key=_cost))
        return cheapest

    def _loss_to_runs(self, index: str, length: int) -> float:
        stage, nbytes = self.sides.stage, length * self.itemsize
        if length >= self.extents[index]:
            return 1
        arrays = sum(indices[-1:] == (index,) for indices in (*stage.inputs, stage.output))
        return (1 + _BYTES_LOST_TO_A_RUN / nbytes * (2 if nbytes % SECTOR_BYTES else 1)) ** arrays
