"""This writes an in-cache schedule as a loopy kernel."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple, TypeAlias

import numpy as np
from pymbolic.primitives import LogicalNot

from feinsum.codegen.builder import KernelBuilder
from feinsum.codegen.dtypes import working_dtype
from feinsum.codegen.emit import assemble
from feinsum.codegen.indexing import Expression, ceil_div, less, offset
from feinsum.codegen.memory import ProgramMemory
from feinsum.codegen.ports import Port
from feinsum.device import Device
from feinsum.expr.program import Access, Index
from feinsum.kernels.cpu.lanes import Lanes
from feinsum.kernels.cpu.products import ProductWriter
from feinsum.kernels.cpu.schedule import LINE_BYTES, BoxTerm
from feinsum.kernels.cpu.tasks import box_grid, each_task
from feinsum.kernels.cpu.views import ArrayView, Point
from feinsum.kernels.cpu_chain.schedule import (
    ChainStep,
    CpuChainSchedule,
    PointwiseStep,
    ProductStep,
    StreamedArray,
    tensor_of,
)
from feinsum.recipe import Code

_Portion: TypeAlias = tuple[StreamedArray, range]
"""A portion has some of the lines of each run of a stream."""

_MOST_UNROLLED_PREFETCHES = 4
_LONGEST_UNROLLED_ROW = 8


class _Tile(NamedTuple):
    first: Expression
    """This is the number of its first element."""
    owned: Expression | None
    """If the tile may have been moved back, the elements before this one are its neighbour's."""


def generate_cpu_chain(schedule: CpuChainSchedule, device: Device) -> Code:
    box, arrays = schedule.steps[0].box, schedule.arrays
    walk = tuple(index for index, extent in box.extents.items() if extent == schedule.long)
    builder = KernelBuilder(device, box_grid(box, walk, device), 1, arrays.size_parameters)
    writer = _ChainWriter(builder, schedule)
    for step in schedule.setup:
        writer.write(step, _Tile(0, None), ())
    with each_task(builder, box, walk) as task:
        tile = _Tile(task.corner[walk[0]], task.owned(box).get(walk[0]))
        for step, portions in zip(schedule.steps, _share_prefetches(schedule), strict=True):
            writer.write(step, tile, portions)
    return assemble([arrays.finish(builder, index_dtype=np.int64)], scalars=arrays.scalars)


def _share_prefetches(schedule: CpuChainSchedule) -> Iterator[list[_Portion]]:
    """Share the prefetches among the products by their cycles, to keep memory evenly busy."""
    weights = [s.step.cycles if isinstance(s, ProductStep) else 0 for s in schedule.steps]
    streams = schedule.streams if schedule.prefetch else ()
    pending = [(stream, range(stream.lines_per_run)) for stream in streams]
    for number, weight in enumerate(weights):
        left = sum(len(lines) * math.prod(stream.runs) for stream, lines in pending)
        due = left * weight / sum(weights[number:]) if weight else 0
        portions = []
        while pending and due > 0:
            stream, lines = pending.pop(0)
            count = math.ceil(due / math.prod(stream.runs))
            portions.append((stream, lines[:count]))
            due -= len(lines[:count]) * math.prod(stream.runs)
            if lines[count:]:
                pending.insert(0, (stream, lines[count:]))
        yield portions


class _ChainWriter:
    def __init__(self, builder: KernelBuilder, schedule: CpuChainSchedule) -> None:
        self._builder = builder
        self._schedule = schedule
        self._memory = ProgramMemory(builder, schedule.arrays.program)
        self._ports = schedule.arrays.open_ports(builder)
        for tensor, (shape, strides, start, _) in schedule.buffers.items():
            memory = builder.shared_array("term", shape, strides, tensor.dtype, start)
            self._ports[tensor] = Port(builder, [memory], len(shape), tensor.dtype)

    def write(self, step: ChainStep, tile: _Tile, portions: Sequence[_Portion]) -> None:
        """Where there are fewer elements than a tile has, the last stands for those beyond.

        Where that would slow a step down, a second version without it serves all other lengths.
        """
        builder, box, first = self._builder, step.box, tile.first
        views = {term: self._view(step, term, tile) for term in step.terms}
        clipped = [
            term
            for term, view in views.items()
            if view.overhangs and any(map(box.may_overhang, term.indices))
        ]
        loses_vectors = box.may_overhang(box.lane_index) and any(
            map(box.has_whole_vectors, clipped)
        )
        if not (loses_vectors or (clipped and isinstance(step, ProductStep))):
            self._write(step, views, first, portions)
            return
        is_short = less(builder.extent(self._schedule.long), self._schedule.tile)
        with builder.when(LogicalNot(is_short)):
            whole = {term: replace(view, overhangs=False) for term, view in views.items()}
            self._write(step, whole, first, portions)
        if isinstance(step, ProductStep):
            step = replace(step, step=step.step.untiled())
        with builder.when(is_short):
            self._write(step, views, first, ())

    def _view(self, step: ChainStep, term: BoxTerm, tile: _Tile) -> ArrayView:
        box = (
            step.box
            if isinstance(step, ProductStep)
            else step.box.of_dtype(working_dtype(term.dtype))
        )
        tensor, corner = tensor_of(term), {i: int(i) for i in term.indices if i.isdecimal()}
        view = ArrayView(self._builder, box, term, self._ports[tensor], corner)
        if tensor.role == "intermediate":
            return replace(view, memory="local", owned=None if step.is_repeatable else {})
        along = [i for i in term.indices if box.extents[i] == self._schedule.long]
        owned = {} if tile.owned is None else dict.fromkeys(along, tile.owned)
        return replace(
            view,
            corner=corner | dict.fromkeys(along, tile.first),
            overhangs=True,
            owned=None if step.is_repeatable else owned,
        )

    def _write(
        self,
        step: ChainStep,
        views: Mapping[BoxTerm, ArrayView],
        first: Expression,
        portions: Sequence[_Portion],
    ) -> None:
        if isinstance(step, PointwiseStep):
            self._write_pointwise(step, views)
            return
        counts = list(step.step.tiles(step.box).values())

        def prefetch(tile: Point, _: Point) -> None:
            number = offset(tile.values(), (math.prod(counts[k + 1 :]) for k in range(len(counts))))
            for stream, lines in portions:
                self._prefetch(stream, lines, first, number, math.prod(counts))

        ProductWriter(self._builder, step.box, step.step, views, step.fold).write(prefetch)

    def _prefetch(
        self, stream: StreamedArray, lines: range, first: Expression, turn: Expression, turns: int
    ) -> None:
        """Prefetch a part of these lines of the next tile, but nothing past the array's end."""
        builder, count = self._builder, ceil_div(len(lines), turns)
        with (
            builder.when(less(turn, ceil_div(len(lines), count))),
            builder.loops("run", stream.runs, unroll=1) as run,
            builder.loop("line", count, min(count, _MOST_UNROLLED_PREFETCHES)) as within,
        ):
            start = self._memory.array(stream.array)[[*run, first, *[0] * stream.inner_axes]]
            line = lines.start + turn * count + within
            builder.call("prefetch_line", (), start, stream.run_bytes + line * LINE_BYTES)

    def _write_pointwise(self, step: PointwiseStep, views: Mapping[BoxTerm, ArrayView]) -> None:
        builder = self._builder

        def read(leaf: Access | Index, lane: Expression) -> Expression:
            return views[step.loads[leaf]].entry(point, lane)

        counts = [step.box.lengths[index] for index in step.loops]
        is_short = 0 < math.prod(counts[-1:]) <= _LONGEST_UNROLLED_ROW
        with (
            builder.loops("i", counts[:-1], unroll=1) as outer,
            builder.loops("i", counts[-1:], "fully" if is_short else 1) as inner,
        ):
            point = dict(zip(step.loops, outer + inner, strict=True))
            lanes = Lanes(self._memory, step.box.vector.width, read)
            values = {one.target: lanes.evaluate(one) for one in step.statements}
            for target, term in step.stores:  # last, so that no load waits for a store
                views[term].store(point, values[target])
