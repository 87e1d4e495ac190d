"""Tiles pass through rings in shared memory, so that loads run ahead and stores lag behind.

The copy engine moves them if it can, and else a warpgroup's threads do.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TypeAlias

from feinsum.codegen.builder import KernelBuilder
from feinsum.codegen.hopper.products import WARPGROUP
from feinsum.codegen.indexing import Expression
from feinsum.codegen.ports import Port
from feinsum.expr import Extent, Indices
from feinsum.kernels.pieces.copies import load_tile, store_tile
from feinsum.kernels.pieces.layout import Cut, SharedLayout
from feinsum.kernels.pieces.views import GlobalView, SharedView, Window
from feinsum.kernels.pieces.warps import BARRIER_BYTES, Handover, Warps
from feinsum.kernels.warpgroup.panels import ITEMSIZE, RUN, Panels
from feinsum.kernels.warpgroup.schedule import GlobalArray, Ring, WarpgroupSchedule
from feinsum.kernels.warpgroup.shifts import load_shifted, store_shifted

Windows: TypeAlias = Mapping[str, Window]


def in_global(
    builder: KernelBuilder, array: GlobalArray, extents: Mapping[str, Extent], windows: Windows
) -> GlobalView:
    shape = [extents[index] for index in array.indices]
    seen = tuple(windows[index] for index in array.indices)
    memory = builder.global_array(array.argument, shape, array.dtype)
    return GlobalView(builder, Port(builder, [memory], len(shape), array.dtype), array.dtype, seen)


@dataclass(frozen=True)
class _PanelView(SharedView):
    """Its `layout` only tells copies that runs along the last axis stay together, if they do."""

    panels: Panels = field(kw_only=True)
    indices: Indices = field(kw_only=True)

    def read(self, coordinates: Sequence[Expression]) -> Expression:
        point = dict(zip(self.indices, coordinates, strict=True))
        return self.array[self.turn, self.panels.place(point)]


class _Tiles:
    def __init__(self, warps: Warps, schedule: WarpgroupSchedule, ring: Ring, copies: int) -> None:
        self._warps, self._ring, self._extents = warps, ring, schedule.loops.extents
        self._builder = builder = warps.builder
        self._moved = GlobalArray(ring.array.argument, ring.array.moved_indices, schedule.dtype)
        self.panels, entries = ring.panels, ring.panels.nbytes // ITEMSIZE
        shape, strides = (copies, entries), (entries, 1)
        self.array = builder.shared_array("tile", shape, strides, schedule.dtype, ring.start)
        axes = ring.boxes and ring.boxes.axes
        self._map = builder.tensor_map(ring.array.argument, axes, schedule.dtype) if axes else []

    def _move_boxes(
        self, way: str, copy: Expression, windows: Windows, *barrier: Expression
    ) -> None:
        boxes, starts = self._ring.boxes, {index: one.start for index, one in windows.items()}
        assert boxes is not None
        with self._builder.loop("box", boxes.count) as box:
            first, corner = self.array[copy, box * boxes.entries], boxes.corner(starts, box)
            self._builder.call(f"{way}_box{len(corner)}", [first], *barrier, *corner, *self._map)

    def _views(self, copy: Expression, windows: Windows) -> tuple[GlobalView, SharedView, Cut]:
        (_, indices, dtype), panels = self._moved, self.panels
        shape = tuple(panels.tile[index] for index in indices)
        apart = RUN * panels.entries
        strides = (*[apart] * len(shape[1:]), 1 if indices[-1] == panels.along[-1] else apart)
        layout = SharedLayout(shape, strides, ITEMSIZE)
        near = _PanelView(
            self._builder, self.array, layout, dtype, 1, copy, panels=panels, indices=indices
        )
        cut = Cut.of(shape, [self._extents[index] for index in indices])
        return in_global(self._builder, self._moved, self._extents, windows), near, cut


class LoadedTiles(_Tiles):
    def __init__(self, warps: Warps, schedule: WarpgroupSchedule, operand: int) -> None:
        ring = schedule.rings[operand]
        super().__init__(warps, schedule, ring, ring.copies)
        self._is_weight = operand not in schedule.roles.factors
        before = sum(other.copies for n, other in schedule.rings.items() if n < operand)
        start, nbytes = schedule.barriers + before * BARRIER_BYTES, ring.panels.entries * ITEMSIZE
        self._handover = Handover(warps, ring.copies, start, nbytes if ring.boxes else 0)

    @contextmanager
    def holding(self, windows: Windows) -> Iterator[Expression]:
        """Give the number of the copy that has this tile, until the warps have done with it."""

        def fill(copy: Expression, barrier: Expression) -> None:
            if self._ring.boxes:
                self._move_boxes("load", copy, windows, barrier)
            elif self._ring.shifts:
                load_shifted(*self._views(copy, windows)[:2])
            else:
                load_tile(*self._views(copy, windows))

        with self._handover.holding(fill) as copy:
            # The engine and the tensor cores are not ordered with threads' own accesses.
            if self._warps.multiply and not (self._ring.boxes or self._is_weight):
                self._builder.call("fence_threads")
            yield copy
            if self._warps.multiply and self._ring.boxes and self._is_weight:
                self._builder.call("fence_threads")


class StoredTiles(_Tiles):
    """Each warpgroup has a ring of its own, and goes on while the copy engine empties it."""

    def __init__(self, warps: Warps, schedule: WarpgroupSchedule, ring: Ring) -> None:
        super().__init__(warps, schedule, ring, ring.copies * schedule.warpgroups)
        self._turn = warps.builder.counter("turn")

    @contextmanager
    def filling(self, group: Expression, windows: Windows) -> Iterator[Expression]:
        """Give the number of a free copy, and store it once it has been written."""
        builder, ring = self._builder, self._ring
        copy = group * ring.copies + self._turn
        self.wait(ring.copies - 1)
        builder.call("team_barrier", (), group, WARPGROUP)
        yield copy
        if ring.boxes:
            builder.call("fence_threads")
        builder.call("team_barrier", (), group, WARPGROUP)
        if ring.boxes:
            with self._warps.one_of_group():
                self._move_boxes("store", copy, windows)
                builder.call("commit_stores")
            builder.assign(self._turn, (self._turn + 1) % ring.copies)
        else:
            target, source, cut = self._views(copy, windows)
            with builder.in_teams_of(WARPGROUP):
                if ring.shifts:
                    store_shifted(source, target)
                else:
                    store_tile(source, target, cut)

    def wait(self, pending: int = 0) -> None:
        """Wait until the engine has read all but so many tiles."""
        if self._ring.boxes:
            with self._warps.one_of_group():
                self._builder.call("wait_for_stores", (), pending)
