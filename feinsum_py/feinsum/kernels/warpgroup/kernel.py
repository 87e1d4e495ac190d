"""This writes a warpgroup schedule as a loopy kernel, whose inputs are the operands in order."""

import math
from collections.abc import Collection, Iterator
from contextlib import ExitStack, contextmanager

import numpy as np
from pymbolic.primitives import If, LogicalAnd

from feinsum.codegen.builder import KernelBuilder, PrivateArray
from feinsum.codegen.dtypes import cast
from feinsum.codegen.emit import Emitted, emit
from feinsum.codegen.fragments import LANES
from feinsum.codegen.hopper.products import DEPTH, ROWS, WARPGROUP, wgmma_intrinsic
from feinsum.codegen.indexing import Expression, equal, less
from feinsum.device import Device
from feinsum.kernels.pieces.tiling import Tiling, Walk
from feinsum.kernels.pieces.views import Window
from feinsum.kernels.pieces.warps import Warps, threads_in_block
from feinsum.kernels.warpgroup.panels import ALIGNMENT
from feinsum.kernels.warpgroup.rings import LoadedTiles, StoredTiles, in_global
from feinsum.kernels.warpgroup.schedule import PARTS, SPLIT, Span, WarpgroupSchedule
from feinsum.kernels.warpgroup.sums import SUM, WORD, Point, SumLayout, Sums
from feinsum.plan.sums import WIDE_RUN


def generate_launch(schedule: WarpgroupSchedule, device: Device) -> Emitted:
    writer = _WarpgroupWriter(schedule, device)
    for _ in writer.warps.duties():
        writer.visit_tiles()
    return emit(writer.builder, resident_blocks=schedule.resident_blocks)


class _WarpgroupWriter:
    def __init__(self, schedule: WarpgroupSchedule, device: Device) -> None:
        self.schedule, self.roles = schedule, schedule.roles
        self.extents, self.dtype = schedule.loops.extents, schedule.dtype
        blocks = device.limits.units * schedule.resident_blocks * schedule.waves
        crew = WARPGROUP * schedule.warpgroups, schedule.loaders
        grid, sizes = schedule.loops.visits.grid(blocks, 1), schedule.expr.size_parameters
        self.builder = builder = KernelBuilder(device, grid, threads_in_block(device, *crew), sizes)
        builder.shared_alignment = ALIGNMENT
        self.warps = warps = Warps(builder, *crew)
        self.group = warps.number // (WARPGROUP // LANES) if schedule.warpgroups > 1 else 0
        self.walk = Walk(builder, schedule.loops.visits)
        self.tiles = {operand: LoadedTiles(warps, schedule, operand) for operand in schedule.rings}
        self.staging = schedule.staging and StoredTiles(warps, schedule, schedule.staging)
        self.exchange: Expression = 0
        """Portable intrinsics pass registers between lanes through this."""
        if schedule.intermediate and not warps.are_apart:
            start, shape = schedule.barriers + ALIGNMENT, [4 * builder.threads]
            self.exchange = builder.shared_array("exchange", shape, [1], WORD, start)[()]
        self.windows: dict[str, Window] = {}
        """This is where the loops that are being written stand."""
        self.held: dict[int, Expression] = {}
        """These copies have the operands' tiles."""
        self.weights: dict[int, PrivateArray] = {}
        """Weights without a ring pass through these registers."""

    def visit_tiles(self) -> None:
        schedule = self.schedule
        self.windows = {index: self._whole(index) for index in self.extents}
        with self._holding("block"), self.builder.loop("visit", self.walk.visits, 1) as visit:
            split, windows = self.walk.corner(visit)
            self.windows |= {**windows, SPLIT: Window(split)}
            sums = Sums(self.builder, schedule.sums)
            with self._holding("visit"):
                if schedule.intermediate:
                    finish = self._fold if self.roles.folds else self._chain
                    finish(Sums(self.builder, schedule.intermediate), sums, split)
                else:
                    self._first_product(sums, split)
                    self._weigh(sums, self.roles.weights)
            if not schedule.loops.sweep.summed:
                self._store(sums)
        if self.staging and self.warps.multiply:
            self.staging.wait()

    def _whole(self, index: str) -> Window:
        """Give the window on an index that has only one tile."""
        extent = self.builder.extent(self.extents[index])
        return Window(0, None if extent == self.schedule.loops.visits.tile[index] else extent)

    @contextmanager
    def _holding(
        self, span: Span, operands: Collection[int | None] | None = None
    ) -> Iterator[None]:
        """Hold the tiles that stay for this span, of these operands or of all."""
        with ExitStack() as stack:
            for n, ring in self.schedule.rings.items():
                if ring.span == span and (operands is None or n in operands):
                    self.held[n] = stack.enter_context(self.tiles[n].holding(self.windows))
            yield

    @contextmanager
    def _stepping(
        self, tiling: Tiling, split: Expression = 0, sums: Sums | None = None, terms: int = 1
    ) -> Iterator[Expression]:
        """Loop over the tiles that `tiling` sums, each of which adds so many terms to `sums`."""
        walk = self.walk if tiling is self.schedule.loops.visits else Walk(self.builder, tiling)
        if sums and self.warps.multiply:
            loop = sums.each_step(walk.steps, max(1, WIDE_RUN // terms))
        else:
            loop = self.builder.loop("step", walk.steps, 1)
        with loop as step:
            self.windows |= walk.depth(split, step)
            yield step

    def _matrix(self, operand: int, line: Expression, step: Expression) -> list[Expression]:
        tiles, (lines, _) = self.tiles[operand], self.roles.factors[operand]
        matrix = tiles.panels.as_matrix(tiles.panels.along[-1] in lines, line, step)
        return [tiles.array[self.held[operand], 0], *matrix]

    def _first_product(self, sums: Sums, split: Expression = 0) -> None:
        builder, roles, tiling = self.builder, self.roles, self.schedule.loops.depth
        terms, bands = math.prod(tiling.shape(roles.depth)), sums.layout.bands
        with (
            self._stepping(tiling, split, sums, terms) as step,
            self._holding("use", roles.pair),
        ):
            if not self.warps.multiply:
                return
            with sums.on_tensor_cores(), builder.loops("k", [terms // DEPTH, bands]) as (k, band):
                builder.call(
                    wgmma_intrinsic(self.dtype.name, sums.layout.width, from_registers=False),
                    [sums.band(band)],
                    less(0, step + k),
                    *self._matrix(roles.pair[0], ROWS * (self.group * bands + band), DEPTH * k),
                    *self._matrix(roles.pair[1], 0, DEPTH * k),
                )

    def _find_intermediate(self, values: Sums) -> None:
        if self.warps.multiply:
            self._read_early(values)
            # A product overwrites them, but the compiler might keep the last ones.
            values.fill(0 if self.roles.pair else 1)
        if self.roles.pair:
            self._first_product(values)
        self._weigh(values, self.roles.weights)
        if self.warps.multiply:
            self._clear_padding(values)

    def _fold(self, values: Sums, sums: Sums, split: Expression) -> None:
        multiplies, terms = self.warps.multiply, values.layout.width // sums.layout.width
        if multiplies:
            sums.fill(0)
        with self._stepping(self.schedule.loops.links, split, sums, terms), self._holding("link"):
            self._find_intermediate(values)
            if multiplies:
                sums.fold(values)
        if multiplies and not self.roles.columns:
            sums.add_columns(self.exchange)

    def _chain(self, values: Sums, sums: Sums, split: Expression) -> None:
        schedule, multiplies = self.schedule, self.warps.multiply
        scales = parts = None
        with (
            self._stepping(schedule.loops.links, split, sums, values.layout.width) as link,
            self._holding("link"),
        ):
            self._find_intermediate(values)
            if multiplies:
                scales = values.fit_float16(self.exchange) if self.dtype == np.float16 else None
                parts = values.split(self.dtype)
            with self._stepping(schedule.loops.sweep):
                with self._holding("use", [self.roles.last]):
                    if parts:
                        self._second_product(parts, scales, sums, link)
                if schedule.loops.sweep.summed:
                    self._weigh(sums, self.roles.gates)
                    self._store(sums)
        if not schedule.loops.sweep.summed:
            self._weigh(sums, self.roles.gates)

    def _weigh(self, sums: Sums, operands: Collection[int]) -> None:
        for operand in operands:
            with self._holding("use", [operand]):
                if self.warps.multiply:
                    self._apply_weight(sums, operand)

    def _apply_weight(self, sums: Sums, operand: int) -> None:
        array = self.schedule.operands[operand]
        if tiles := self.tiles.get(operand):
            with sums.each_run(array.indices[-1], array.dtype) as run:
                place = tiles.panels.place(self._in_block(sums.layout, run.start))
                sums.weigh_run(run, tiles.array[self.held[operand], place])
            return
        entries, layout = self._registers_for(operand, sums), sums.layout
        with self.builder.loop("slot", layout.slots) as slot:
            if operand not in self.schedule.early:
                self._read_weight(sums, operand, slot)
            value, weight = sums.array[[slot]], entries[[layout.first_alike(slot, array.indices)]]
            self.builder.assign(value, value * cast(weight, SUM))

    def _read_early(self, sums: Sums) -> None:
        for operand in self.schedule.early:
            with self.builder.loop("slot", sums.layout.slots) as slot:
                self._read_weight(sums, operand, slot)

    def _registers_for(self, operand: int, sums: Sums) -> PrivateArray:
        if operand not in self.weights:
            shape, dtype = [sums.layout.slots], self.schedule.operands[operand].dtype
            self.weights[operand] = self.builder.private_array("weights", shape, dtype)
        return self.weights[operand]

    def _read_weight(self, sums: Sums, operand: int, slot: Expression) -> None:
        """Read each entry once, since the compiler does not merge loads that have conditions."""
        builder, layout, array = self.builder, sums.layout, self.schedule.operands[operand]
        point = self._in_block(layout, layout.point(builder.thread, slot))
        view = in_global(builder, array, self.extents, self.windows)
        with builder.when(equal(slot, layout.first_alike(slot, array.indices))):
            entry = view.read([point.get(index, 0) for index in array.indices])
            builder.assign(self._registers_for(operand, sums)[[slot]], entry)

    def _clear_padding(self, values: Sums) -> None:
        """Clear the links past the end, where infinity times 0 may have left a NaN."""
        links = dict.fromkeys((*values.layout.columns, *self.schedule.loops.links.summed))
        lengths = {i: self.windows[i].length for i in links if i not in self.roles.columns}
        if ragged := {index: n for index, n in lengths.items() if n is not None}:
            with values.each() as (point, value):
                inside = LogicalAnd(tuple(less(point.get(i, 0), n) for i, n in ragged.items()))
                self.builder.assign(value, If(inside, value, cast(0, SUM)))

    def _second_product(
        self, parts: PrivateArray, scales: PrivateArray | None, sums: Sums, link: Expression
    ) -> None:
        assert self.roles.last is not None
        if scales and link != 0:
            sums.scale(scales)
        bands, steps, halves, _ = parts.shape
        with sums.on_tensor_cores(), self.builder.loops("k", [steps, halves, bands]) as at:
            k, half, band = at
            self.builder.call(
                wgmma_intrinsic(self.dtype.name, sums.layout.width, from_registers=True),
                [sums.band(band)],
                less(0, link + k + half),
                parts[band, k, half, 0],
                self.exchange,
                *self._matrix(self.roles.last, 0, DEPTH * k),
            )
        if scales:
            sums.scale(scales, back=True)

    def _in_block(self, layout: SumLayout, point: Point) -> Point:
        """Count from the corner of the block's tile, not from that of the warpgroup's part."""
        shared = layout.rows[0]
        return {**point, shared: point[shared] + self.group * layout.tile[shared]}

    def _store(self, sums: Sums) -> None:
        if not self.warps.multiply:
            return
        result, shared = self.schedule.result, sums.layout.rows[0]
        whole, first = self.windows[shared], self.group * sums.layout.tile[shared]
        length = None if whole.length is None else whole.length - first
        windows = {**self.windows, shared: Window(whole.start + first, length)}
        if tiles := self.staging:
            with (
                tiles.filling(self.group, windows) as copy,
                sums.each_run(result.indices[-1], result.dtype) as run,
            ):
                sums.store_run(run, tiles.array[copy, tiles.panels.place(run.start)])
            return
        view = in_global(self.builder, result, self.extents, windows)
        with sums.each() as (point, value):
            has_total = [equal(point[PARTS], 0)] if PARTS in point else []
            with self.builder.when(*has_total):
                view.write([point.get(index, 0) for index in result.indices], value)
