"""This writes an in-cache schedule as a loopy kernel."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
from pymbolic.primitives import LogicalAnd, LogicalNot

from feinsum.codegen.builder import KernelBuilder
from feinsum.codegen.dtypes import working_dtype
from feinsum.codegen.emit import assemble
from feinsum.codegen.indexing import Expression, equal, less
from feinsum.codegen.memory import ProgramMemory, UncheckedMemory
from feinsum.codegen.ports import Port
from feinsum.device import Device
from feinsum.expr.program import Access, Gather, Index
from feinsum.kernels.cpu.lanes import Lanes
from feinsum.kernels.cpu.products import ProductWriter
from feinsum.kernels.cpu.schedule import BoxTerm
from feinsum.kernels.cpu.tasks import box_grid, each_task
from feinsum.kernels.cpu.views import ArrayView, Point
from feinsum.kernels.cpu_chain.bounds import IndexBounds
from feinsum.kernels.cpu_chain.prefetching import Portion, Prefetcher, share_prefetches
from feinsum.kernels.cpu_chain.schedule import (
    ChainStep,
    CpuChainSchedule,
    PointwiseStep,
    ProductStep,
    tensor_of,
)
from feinsum.plan import Tensor
from feinsum.recipe import Code

_LONGEST_UNROLLED_ROW = 8


def generate_cpu_chain(schedule: CpuChainSchedule, device: Device) -> Code:
    box, arrays = schedule.steps[0].box, schedule.arrays
    walk = tuple(index for index, extent in box.extents.items() if extent == schedule.long)
    builder = KernelBuilder(device, box_grid(box, walk, device), 1, arrays.size_parameters)
    ports = arrays.open_ports(builder)
    for tensor, (shape, strides, start, _) in schedule.buffers.items():
        memory = builder.shared_array("term", shape, strides, tensor.dtype, start)
        ports[tensor] = Port(builder, [memory], len(shape), tensor.dtype)
    for step in schedule.setup:
        _TileWriter(builder, schedule, ports).write_carefully(step, ())
    with each_task(builder, box, walk) as task:
        (index,) = walk
        writer = _TileWriter(
            builder, schedule, ports, task.corner[index], task.owned(box).get(index)
        )
        for step, portions in zip(schedule.steps, share_prefetches(schedule), strict=True):
            writer.write(step, portions)
    kernel = arrays.finish(builder, index_dtype=np.int64, displaces=True)
    return assemble([kernel], scalars=arrays.scalars)


class _TileWriter:
    """`first` is the number of the tile's first element.

    If the tile may have been moved back, the elements before `owned` are its neighbour's.
    """

    def __init__(
        self,
        builder: KernelBuilder,
        schedule: CpuChainSchedule,
        ports: Mapping[Tensor, Port],
        first: Expression = 0,
        owned: Expression | None = None,
    ) -> None:
        self._builder = builder
        self._schedule = schedule
        self._ports = ports
        self._first = first
        self._owned = owned
        self._checked = ProgramMemory(builder, schedule.arrays.program)
        self._unchecked = UncheckedMemory(builder, schedule.arrays.program)
        self._bounds = IndexBounds(self._checked, schedule, first)

    def write(self, step: ChainStep, portions: Sequence[Portion]) -> None:
        """A step that guards would slow down gets a second version, for the usual tile.

        That tile has all its elements to itself, and none of its indices lacks an entry.
        """
        gathers = step.gathers if isinstance(step, PointwiseStep) else ()
        is_nested = any(isinstance(at, Gather) for one in gathers for at in one.positions)
        trusted = () if is_nested else gathers
        if not (trusted or self._is_slowed_by_guards(step)):
            self.write_carefully(step, portions)
            return
        builder, schedule = self._builder, self._schedule
        is_usual = []
        if isinstance(schedule.long, str):
            is_usual.append(less(schedule.tile - 1, builder.extent(schedule.long)))
        with builder.when(*is_usual):
            is_usual += self._bounds.all_inside(trusted)
        if self._owned is not None and not step.is_repeatable:
            is_usual.append(equal(self._first, self._owned))
        with builder.when(*is_usual):
            self._write_usual(step, self._unchecked if trusted else self._checked, portions)
        if is_usual:
            if isinstance(step, ProductStep):
                step = replace(step, step=step.step.untiled())
            with builder.when(LogicalNot(LogicalAnd(tuple(is_usual)))):
                self.write_carefully(step, portions if trusted else ())

    def write_carefully(self, step: ChainStep, portions: Sequence[Portion]) -> None:
        """Where there are fewer elements than a tile has, the last stands for those beyond."""
        views = {term: self._view(step, term) for term in step.terms}
        self._write(step, views, self._checked, portions)

    def _is_slowed_by_guards(self, step: ChainStep) -> bool:
        box, in_global = step.box, (t for t in step.terms if tensor_of(t).role != "intermediate")
        clipped = {index for term in in_global for index in term.indices if box.may_overhang(index)}
        return bool(clipped) and (isinstance(step, ProductStep) or box.lane_index in clipped)

    def _write_usual(
        self, step: ChainStep, memory: ProgramMemory, portions: Sequence[Portion]
    ) -> None:
        owned: Point | None = None if step.is_repeatable else {}
        views = {t: replace(self._view(step, t), overhangs=False, owned=owned) for t in step.terms}
        for target, term in step.stores if isinstance(step, PointwiseStep) else ():
            if not views[term].port.is_dense:
                views[term] = replace(views[term], port=memory.port(target))
        self._write(step, views, memory, portions)

    def _view(self, step: ChainStep, term: BoxTerm) -> ArrayView:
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
        owned = {} if self._owned is None else dict.fromkeys(along, self._owned)
        return replace(
            view,
            corner=corner | dict.fromkeys(along, self._first),
            overhangs=True,
            owned=None if step.is_repeatable else owned,
        )

    def _write(
        self,
        step: ChainStep,
        views: Mapping[BoxTerm, ArrayView],
        memory: ProgramMemory,
        portions: Sequence[Portion],
    ) -> None:
        prefetcher = Prefetcher(self._unchecked, self._schedule, self._first, portions)
        if isinstance(step, PointwiseStep):
            _write_pointwise(step, views, memory, prefetcher)
            return
        counts = list(step.step.tiles.values())
        writer = ProductWriter(self._builder, step.step, views, step.fold)
        writer.write(lambda tile: prefetcher.take_turn(list(tile.values()), counts))


def _write_pointwise(
    step: PointwiseStep,
    views: Mapping[BoxTerm, ArrayView],
    memory: ProgramMemory,
    prefetcher: Prefetcher,
) -> None:
    def read(leaf: Access | Index, lane: Expression) -> Expression:
        return views[step.loads[leaf]].entry(point, lane)

    builder, counts = memory.builder, [step.box.lengths[index] for index in step.loops]
    is_short = 0 < math.prod(counts[-1:]) <= _LONGEST_UNROLLED_ROW
    with builder.loops("i", counts[:-1], unroll=1) as outer:
        prefetcher.take_turn(outer, counts[:-1])
        with builder.loops("i", counts[-1:], "fully" if is_short else 1) as inner:
            point = dict(zip(step.loops, outer + inner, strict=True))
            lanes = Lanes(memory, step.box.vector.width, read)
            values = {one.target: lanes.evaluate(one) for one in step.statements}
            for target, term in step.stores:  # last, so that no load waits for a store
                views[term].store(point, values[target])
