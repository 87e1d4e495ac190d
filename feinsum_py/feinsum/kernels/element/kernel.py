"""This writes an element schedule as a loopy kernel."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import replace
from functools import partial

import numpy as np

from feinsum.codegen.builder import KernelBuilder
from feinsum.codegen.dtypes import widened
from feinsum.codegen.emit import Emitted, assemble
from feinsum.codegen.indexing import Expression, ceil_div, less, minimum
from feinsum.codegen.memory import ProgramMemory
from feinsum.codegen.ports import Port
from feinsum.device import Device
from feinsum.kernels.element.schedule import ElementSchedule, Tile, TileBuffer
from feinsum.kernels.pieces.arrays import ProgramArrays
from feinsum.kernels.pieces.copies import load_whole, store_tile
from feinsum.kernels.pieces.layout import Cut
from feinsum.kernels.pieces.passes import Pass, Registers, Views
from feinsum.kernels.pieces.prefetch import prefetch_tiles
from feinsum.kernels.pieces.rows import RowGroups
from feinsum.kernels.pieces.views import GlobalView, SharedView, View, Window
from feinsum.plan import Tensor
from feinsum.recipe import Code, Grid


def generate_element(schedule: ElementSchedule, device: Device) -> Code:
    arrays = schedule.tile_plan.arrays
    launches = arrays.emit_launches(
        device.limits, lambda one: _generate_launch(schedule, one, device)
    )
    return assemble(launches, scalars=arrays.scalars)


def _generate_launch(
    schedule: ElementSchedule, arrays: RowGroups | ProgramArrays, device: Device
) -> Emitted:
    """Each group of rows and slice has its own blocks. Those of a tile meet in the cache."""
    plan, blocks = (
        schedule.tile_plan,
        device.limits.units * schedule.resident_blocks * schedule.waves,
    )
    copies = arrays.copies * plan.slices
    grid = Grid((plan.long,), plan.tile, max(1, blocks // copies), copies)
    builder = KernelBuilder(device, grid, schedule.threads, arrays.size_parameters)
    memory = ProgramMemory(builder, arrays.program) if isinstance(arrays, ProgramArrays) else None
    with memory.reporting_last() if memory else nullcontext():
        _ElementWriter(builder, schedule, arrays.open_ports(builder)).write()
    return arrays.finish(builder, resident_blocks=schedule.resident_blocks)


class _ElementWriter:
    def __init__(
        self, builder: KernelBuilder, schedule: ElementSchedule, ports: Mapping[Tensor, Port]
    ) -> None:
        self.builder = builder
        self.schedule = schedule
        self.first_tile = builder.block // builder.grid.copies
        self.ports = ports
        self.long = builder.extent(builder.grid.work[0])
        self.slice = self._slice()
        self.shared = {
            tile: SharedView.declare(
                builder, tile.tensor.role, one.fit.layout, tile.tensor.dtype, one.start, one.copies
            )
            for tile, one in schedule.buffers.items()
        }

    def _slice(self) -> Window:
        builder, plan = self.builder, self.schedule.tile_plan
        if (sliced := plan.terms[-1].sliced) is None:
            return Window()
        number = builder.block // (builder.grid.copies // plan.slices) % plan.slices
        start = builder.let("slice", number * sliced.length)
        if sliced.extent % sliced.length == 0:
            return Window(start)
        return Window(start, builder.let("length", minimum(sliced.extent - start, sliced.length)))

    def _in_global(self, tile: Tile, rank: int, window: Window) -> GlobalView:
        windows = [window if axis == tile.cut_axis else Window() for axis in range(rank)]
        if tile.sliced:
            windows[tile.sliced.axis] = self.slice
        return GlobalView(self.builder, self.ports[tile.tensor], tile.tensor.dtype, tuple(windows))

    def _ends(self, tile: Tile, visit: Expression, window: Window) -> tuple[GlobalView, SharedView]:
        """Give the two ends of a copy."""
        shared = replace(self.shared[tile], turn=visit)
        return self._in_global(tile, len(shared.layout.shape), window), shared

    def _view(self, visit: Expression, window: Window, number: int, tensor: Tensor) -> View:
        term = self.schedule.tile_plan.terms[number]
        if term.place == "shared":
            return replace(self.shared[term.tile(tensor)], turn=visit)
        return self._in_global(term.tile(tensor), len(term.shape), window)

    def _window(self, visit: Expression) -> Window:
        """Give the elements of the block's tile number `visit`."""
        builder, tile = self.builder, self.schedule.tile_plan.tile
        number = builder.let(
            "tile", self.first_tile + widened(visit) * builder.grid.limit, np.int64
        )
        start = builder.let("start", number * tile, np.int64)
        return Window(start, builder.let("length", minimum(self.long - start, tile)))

    def write(self) -> None:
        """At step s the block loads its tile s and works on its tile s - prefetch."""
        builder, prefetch = self.builder, self.schedule.pipeline.depth
        held = self._set_up()
        if self.schedule.buffers and self.schedule.runs_adrift:
            builder.barrier()
        tiles = ceil_div(self.long, self.schedule.tile_plan.tile)
        visits = builder.let("visits", ceil_div(tiles - self.first_tile, builder.grid.limit))
        with builder.loop("visit", builder.let("steps", visits + prefetch), unroll=1) as step:
            self._step(step, visits, held)

    def _set_up(self) -> dict[Pass, Registers]:
        builder, schedule = self.builder, self.schedule
        views = partial(self._view, 0, Window())
        for tile in schedule.buffers:
            if tile.tensor.role == "input" and tile.cut_axis is None:
                load_whole(*self._ends(tile, 0, Window()))
        for one in schedule.setup:
            builder.barrier()
            one.emit(builder, views, one.preload(builder, views))
        every = (self._in_turn(phase) for phase in schedule.phases)
        return {one: one.preload(builder, views) for passes in every for one in passes}

    def _in_turn(self, phase: Sequence[Pass]) -> Iterator[Pass]:
        """Each pass begins at the warp after the last that is busy in the one before."""
        builder, first = self.builder, 0
        for one in phase:
            with builder.counting_from(first * builder.device.limits.lanes % builder.threads):
                yield one
            first += math.ceil(one.demands.busy_warps)

    def _step(self, step: Expression, visits: Expression, held: Mapping[Pass, Registers]) -> None:
        builder, schedule, pipeline = self.builder, self.schedule, self.schedule.pipeline
        prefetch = pipeline.depth
        inputs, outputs = schedule.streamed("input"), schedule.streamed("output")
        visit = builder.let("current", step - prefetch)
        window = self._window(visit)
        ahead = self._window(step) if prefetch else window
        started = [less(prefetch - 1, step)] if prefetch else []

        def load(streams: Iterable[tuple[Tile, TileBuffer, Cut]]) -> None:
            with builder.when(*([less(step, visits)] if prefetch else [])):
                for tile, _, cut in streams:
                    pipeline.load(*self._ends(tile, step, ahead), cut)

        with builder.when(*started):
            self._hint_at_direct_loads(window)
        if prefetch:
            pipeline.wait(builder)
        elif schedule.buffers and not schedule.runs_adrift:
            builder.barrier()
        load(stream for stream in inputs if stream[1].copies > prefetch)
        if inputs and not prefetch:
            pipeline.commit(builder)
            pipeline.wait(builder)

        for phase, passes in enumerate(schedule.phases):
            with builder.when(*started):
                self._write_phase(passes, partial(self._view, visit, window), held)
            if outputs or phase < len(schedule.phases) - 1:
                builder.barrier()
                load(s for s in inputs if (s[1].last_phase, s[1].copies) == (phase, prefetch))
        if prefetch:
            pipeline.commit(builder)

        with builder.when(*started):
            self._store_outputs(window)

    def _write_phase(
        self, passes: Sequence[Pass], views: Views, held: Mapping[Pass, Registers]
    ) -> None:
        """The other passes run while gathered entries are on their way."""
        early = {
            one: one.begin(self.builder, views, held[one])
            for one in self._in_turn(passes)
            if one.begins_early
        }
        for one in self._in_turn(passes):
            if one not in early:
                one.emit(self.builder, views, held[one])
        for finish in early.values():
            finish()

    def _store_outputs(self, window: Window) -> None:
        for tile, _, cut in self.schedule.streamed("output"):
            target, source = self._ends(tile, 0, window)
            store_tile(source, target, cut)

    def _hint_at_direct_loads(self, window: Window) -> None:
        plan = self.schedule.tile_plan
        if isinstance(plan.arrays, ProgramArrays):
            memory = ProgramMemory(self.builder, plan.arrays.program)
            prefetch_tiles(memory, plan.prefetched, window.start, window.length)
