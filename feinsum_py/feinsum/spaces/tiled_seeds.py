"""Seeds of the tiled space are boxes that move in long runs, and whose sums fit the registers."""

import math
import random
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import product

from feinsum.codegen.fragments import ACCUMULATOR_SLOTS, LANES
from feinsum.codegen.indexing import ceil_div
from feinsum.codegen.tensor_cores import COLUMNS, ROWS
from feinsum.expr import Indices
from feinsum.kernels.pieces.occupancy import SCHEDULERS_PER_UNIT
from feinsum.kernels.tiled.sides import MatrixSides
from feinsum.recipe import Params, ParamValue
from feinsum.spaces.base import Choices

_AREAS = ((128, 128), (160, 64), (128, 64), (64, 128), (64, 64), (32, 32))
_SMALL_AREAS = ((128, 128), (64, 64), (32, 32))
"""These do for scalar arithmetic."""
_USUAL_SUM_BYTES = 8
"""The areas are for sums of this size, and shrink for larger ones."""
_RUN_BYTES = (32, 64, 128)
_DEPTH_BYTES = (128, 192, 256)
_COPIED_BYTES = (8192, 16384)
"""Where nothing is summed, each operand's tile has about this size."""
_COPYING_THREADS = 256
_SHORT = 4
_MOST_WARPS = 16
_USUAL_WARPS = 8
_REGISTER_BYTES = 200_000
"""The sums and fragments of a block's warps have this much room, and those of a thread the next."""
_BYTES_OF_A_THREAD = 760


@dataclass(frozen=True)
class TiledSeeder:
    sides: MatrixSides
    extents: Mapping[str, int]
    choices: Choices
    itemsize: int
    generator: random.Random

    def boxes(self, arithmetic: str, sum_bytes: int) -> Iterator[Params]:
        """Give seeds in which the sums of each entry of the result take so many bytes."""
        if not self.sides.is_matrix_product:
            yield from map(self._for_copying, _COPIED_BYTES)
            return
        crowding = max(1, sum_bytes / _USUAL_SUM_BYTES)
        if arithmetic == "scalar":
            tiles = (self._for_product(area, crowding) for area in _SMALL_AREAS)
            yield from (_lengths(tile) | self._blocks(tile) for tile in tiles)
            return
        swapped = arithmetic == "mma_swapped"
        for area, run in product(_AREAS, _RUN_BYTES[::2]):
            tile = self._for_product(area[:: -1 if swapped else 1], crowding, run)
            if warps := self._warps(tile, swapped, sum_bytes):
                yield _lengths(tile) | warps

    @property
    def _arrays(self) -> tuple[Indices, ...]:
        return (*self.sides.stage.inputs, self.sides.stage.output)

    def _for_copying(self, nbytes: int) -> Params:
        entries, output = nbytes // self.itemsize, self.sides.stage.output
        ends = {indices[-1] for indices in self._arrays if indices}
        tile = self._with_runs(entries ** (1 / max(2, len(ends))))
        self._fill(tile, output, entries)
        wanted = math.prod(tile.values()) / _COPYING_THREADS
        return _lengths(tile) | self._block_of(output, tile, wanted)

    def _for_product(
        self, area: tuple[int, int], crowding: float, run_bytes: int = _RUN_BYTES[1]
    ) -> dict[str, int]:
        roles, choose = self.sides.roles, self.generator.choice
        tile = self._with_runs(run_bytes / self.itemsize)
        tile |= {index: self.extents[index] for index in self.sides.own_sums}
        if self.sides.own_sums:  # or factors that lack a short index are loaded for each value
            tile |= {i: self.extents[i] for i in roles.contracted if self.extents[i] <= _SHORT}
        shrinking = math.sqrt(crowding * _volume(tile, roles.batch))
        for group, target in zip(roles.free, area, strict=True):
            self._fill(tile, group, target / shrinking)
        self._fill(tile, roles.contracted, choose(_DEPTH_BYTES) / self.itemsize)
        return tile

    def _with_runs(self, run: float) -> dict[str, int]:
        """Make the least box in which every array has runs of about so many entries."""
        tile = dict.fromkeys(self.extents, 1)
        for indices in self._arrays:
            left = run
            for index in reversed(indices):
                self._grow(tile, index, left)
                left /= tile[index]
                if tile[index] < self.extents[index] or left <= 1:
                    break
        return tile

    def _fill(self, tile: dict[str, int], group: Indices, entries: float) -> None:
        """Lengthen a box until it has about so many entries along a group of indices."""
        for index in sorted(group, key=self._least_stride):
            self._grow(tile, index, entries * tile[index] / _volume(tile, group))

    def _grow(self, tile: dict[str, int], index: str, wanted: float) -> None:
        def misfit(length: int) -> float:
            waste = math.ceil(self.extents[index] / length) * length / self.extents[index]
            noise = self.generator.uniform(0, 0.2)
            return abs(math.log(length / wanted)) + 6 * math.log(waste) + noise

        lengths = map(int, self.choices[f"tile_{index}"])
        tile[index] = min((n for n in lengths if n >= tile[index]), key=misfit)

    def _least_stride(self, index: str) -> tuple[int, int]:
        """Find an index's least stride in any array; the larger array decides a tie."""
        extents = self.extents
        return min(
            (_volume(extents, indices[indices.index(index) + 1 :]), -_volume(extents, indices))
            for indices in self._arrays
            if index in indices
        )

    def _blocks(self, tile: Mapping[str, int]) -> dict[str, ParamValue]:
        side = 8 if self.sides.stage.products[0].result.dtype.itemsize < 8 else 4
        first, second = (
            self._block_of(sorted(group, key=lambda index: -tile[index]), tile, side)
            for group in self.sides.roles.free
        )
        return first | second

    def _block_of(
        self, indices: Sequence[str], tile: Mapping[str, int], entries: float
    ) -> dict[str, ParamValue]:
        """Give a thread about so many entries, along the first of `indices`."""
        block: dict[str, ParamValue] = {}
        for index in indices:
            name = f"block_{index}"
            block[name] = length = self._nearest(name, min(tile[index], entries))
            entries /= length
        return block

    def _warps(
        self, tile: Mapping[str, int], swapped: bool, sum_bytes: int
    ) -> dict[str, ParamValue]:
        """Share a box among warps with the least padding and loading, if its sums fit at all."""
        lines = [_volume(tile, group) for group in self.sides.roles.free]
        tall, wide = map(ceil_div, lines[:: -1 if swapped else 1], (ROWS, COLUMNS))
        batch, costs = _volume(tile, self.sides.roles.batch), {}
        for down in range(1, min(tall, _MOST_WARPS // batch) + 1):
            for across in range(1, min(wide, _MOST_WARPS // batch // down) + 1):
                rows, columns = ceil_div(tall, down), ceil_div(wide, across)
                warps, loads = batch * down * across, 2 * rows + columns
                nbytes = (ACCUMULATOR_SLOTS * rows * columns + 2 * loads) * sum_bytes
                if nbytes <= min(_BYTES_OF_A_THREAD, _REGISTER_BYTES / LANES / warps):
                    turns = ceil_div(warps, SCHEDULERS_PER_UNIT)
                    idling = 1 + 0.1 * (warps < _USUAL_WARPS)
                    costs[down, across] = turns * (rows * columns + loads / 4) * idling
        if not costs:
            return {}
        down, across = min(costs, key=costs.__getitem__)
        loading = "staggered" if batch * down * across >= _USUAL_WARPS else "first"
        return {"row_warps": down, "column_warps": across, "loads": loading}

    def _nearest(self, name: str, wanted: float) -> int:
        return min(map(int, self.choices[name]), key=lambda choice: abs(choice - wanted))


def _volume(lengths: Mapping[str, int], indices: Indices) -> int:
    return math.prod(lengths[index] for index in indices)


def _lengths(tile: Mapping[str, int]) -> dict[str, ParamValue]:
    return {f"tile_{index}": length for index, length in tile.items()}
