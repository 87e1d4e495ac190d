"""Writing out an element schedule as a loopy kernel."""

from collections.abc import Mapping
from functools import partial

import numpy as np

from feinsum.codegen.builder import KernelBuilder, Variable
from feinsum.codegen.emit import Emitted, emit
from feinsum.codegen.indexing import Expression, ceil_div, less, minimum
from feinsum.device import Device
from feinsum.plan import Tensor
from feinsum.recipe import Grid
from feinsum.spaces.element.schedule import Buffer, Schedule, Tile
from feinsum.spaces.pieces.copies import load_tile, load_whole, store_tile
from feinsum.spaces.pieces.multiply import Held
from feinsum.spaces.pieces.rows import RowGroups
from feinsum.spaces.pieces.views import GlobalView, SharedView, View, Window

_NO_WINDOW = Window(0, 0)


def element_grid(schedule: Schedule, groups: RowGroups, device: Device) -> Grid:
    """Each group of rows has its own blocks. Neighbours share a tile, and so meet in the cache."""
    blocks = device.limits.units * schedule.resident_blocks * schedule.waves
    long = groups.template.extents[schedule.terms.long]
    copies = len(groups.bindings)
    return Grid((long,), schedule.tile, max(1, blocks // copies), copies)


def generate_kernel(schedule: Schedule, groups: RowGroups, device: Device) -> Emitted:
    grid = element_grid(schedule, groups, device)
    builder = KernelBuilder(device, grid, schedule.threads, groups.template.size_parameters)
    _Writer(builder, schedule, groups).write()
    return emit(builder, resident_blocks=schedule.resident_blocks)


class _Writer:
    def __init__(self, builder: KernelBuilder, schedule: Schedule, groups: RowGroups) -> None:
        self.builder = builder
        self.schedule = schedule
        copies = builder.grid.copies
        self.first_tile = builder.block // copies if copies > 1 else builder.block
        self.ports = groups.open_ports(builder, builder.block % copies if copies > 1 else 0)
        self.long = builder.extent(builder.grid.work[0])
        self.arrays = {
            tile: self._declare(tile, buffer) for tile, buffer in schedule.buffers.items()
        }

    def _declare(self, tile: Tile, buffer: Buffer) -> Variable:
        layout = buffer.fit.layout
        shape = (buffer.copies, *layout.shape)
        strides = (layout.nbytes // layout.itemsize, *layout.strides)
        name = f"{tile.tensor.role}_tile"
        return self.builder.shared_array(name, shape, strides, tile.tensor.dtype, buffer.start)

    def _in_shared(self, tile: Tile, visit: Expression) -> SharedView:
        copies = self.schedule.buffers[tile].copies
        copy = visit % copies if copies > 1 else 0
        return SharedView(self.builder, self.arrays[tile], tile.tensor.dtype, copy)

    def _in_global(self, tile: Tile, window: Window) -> GlobalView:
        port = self.ports[tile.tensor]
        return GlobalView(self.builder, port, tile.tensor.dtype, tile.cut_axis, window)

    def _view(self, visit: Expression, window: Window, term: int, tensor: Tensor) -> View:
        tile = self.schedule.terms.tile(term, tensor)
        if term in self.schedule.in_shared:
            return self._in_shared(tile, visit)
        return self._in_global(tile, window)

    def _window(self, visit: Expression) -> Window:
        """The elements of the block's tile number `visit`."""
        builder, tile = self.builder, self.schedule.tile
        number = builder.let("tile", self.first_tile + visit * builder.grid.limit, np.int64)
        start = builder.let("start", number * tile, np.int64)
        return Window(start, builder.let("length", minimum(self.long - start, tile)))

    def write(self) -> None:
        """At step s the block loads its tile s and works on its tile s - prefetch."""
        builder, prefetch = self.builder, self.schedule.prefetch
        held = self._set_up()
        tiles = ceil_div(self.long, self.schedule.tile)
        visits = builder.let("visits", ceil_div(tiles - self.first_tile, builder.grid.limit))
        with builder.loop("visit", builder.let("steps", visits + prefetch), unroll=1) as step:
            self._step(step, visits, held)

    def _set_up(self) -> list[Held]:
        builder, schedule = self.builder, self.schedule
        views = partial(self._view, 0, _NO_WINDOW)
        for tile, buffer in schedule.buffers.items():
            if tile.tensor.role == "input" and tile.cut_axis is None:
                load_whole(
                    self._in_global(tile, _NO_WINDOW), self._in_shared(tile, 0), buffer.fit.layout
                )
        for one in schedule.setup:
            builder.barrier()
            one.emit(builder, views, one.preload(builder, views))
        return [one.preload(builder, views) for one in schedule.passes]

    def _step(self, step: Expression, visits: Expression, held: list[Held]) -> None:
        builder, schedule, prefetch = self.builder, self.schedule, self.schedule.prefetch
        inputs, outputs = schedule.streamed("input"), schedule.streamed("output")
        visit = builder.let("current", step - prefetch)
        window = self._window(visit)
        ahead = self._window(step) if prefetch else window
        started = [less(prefetch - 1, step)] if prefetch else []

        def load(buffers: Mapping[Tile, Buffer]) -> None:
            with builder.when(*([less(step, visits)] if prefetch else [])):
                for tile, buffer in buffers.items():
                    source, target = self._in_global(tile, ahead), self._in_shared(tile, step)
                    load_tile(source, target, buffer.fit.layout, self.long)

        if prefetch:
            builder.call("wait_for_loads", (), prefetch - 1)
        if schedule.buffers:
            builder.barrier()
        load({tile: buffer for tile, buffer in inputs.items() if buffer.copies > prefetch})
        if inputs and not prefetch:
            builder.call("commit_loads")
            builder.call("wait_for_loads", (), 0)
            builder.barrier()

        for phase, one in enumerate(schedule.passes):
            with builder.when(*started):
                one.emit(builder, partial(self._view, visit, window), held[phase])
            if outputs or phase < len(schedule.passes) - 1:
                builder.barrier()
                spent = (item for item in inputs.items() if item[1].last_phase == phase)
                load({tile: buffer for tile, buffer in spent if buffer.copies == prefetch})
        if prefetch:
            builder.call("commit_loads")

        with builder.when(*started):
            for tile, buffer in outputs.items():
                source, target = self._in_shared(tile, 0), self._in_global(tile, window)
                store_tile(source, target, buffer.fit.layout, self.long)
