"""This writes a CPU schedule as a loopy kernel."""

import math
from collections.abc import Mapping
from dataclasses import replace

import numpy as np
from pymbolic.primitives import LogicalNot, LogicalOr

from feinsum.codegen.builder import KernelBuilder
from feinsum.codegen.emit import Emitted, assemble
from feinsum.codegen.folding import Fold
from feinsum.codegen.indexing import equal, less
from feinsum.device import Device
from feinsum.kernels.cpu.caches import LONGEST_KEPT_RESULT_BYTES
from feinsum.kernels.cpu.prefetching import StepPrefetcher, share_prefetches
from feinsum.kernels.cpu.products import ProductWriter
from feinsum.kernels.cpu.schedule import ROW, BoxStep, BoxTerm, CpuSchedule
from feinsum.kernels.cpu.tasks import BoxTask, box_grid, each_task
from feinsum.kernels.cpu.views import ArrayView, PackedView, RegisterView, local_strides
from feinsum.kernels.pieces.rows import RowGroups
from feinsum.recipe import Code


def generate_cpu(schedule: CpuSchedule, device: Device) -> Code:
    def emit(groups: RowGroups) -> Emitted:
        return _generate_launch(schedule.for_rows(groups), device)

    return assemble(schedule.groups.emit_launches(device.limits, emit))


def _generate_launch(schedule: CpuSchedule, device: Device) -> Emitted:
    box, walk, cut_sums = schedule.box, schedule.walk, schedule.cut_sums
    grid = box_grid(box, walk[: len(walk) - len(cut_sums)], device)
    builder = KernelBuilder(device, grid, 1, schedule.groups.size_parameters)
    with each_task(builder, box, walk, cut_sums) as task:
        _TaskWriter(builder, schedule, task).write()
    if schedule.streams_result:
        builder.call("finish_streaming")
    return schedule.groups.finish(builder, index_dtype=np.int64)


class _TaskWriter:
    def __init__(self, builder: KernelBuilder, schedule: CpuSchedule, task: BoxTask) -> None:
        self._builder, self._schedule, self._task = builder, schedule, task
        template = schedule.groups.template
        self._fold = Fold(template.semiring, template.output_dtypes[0])
        self._ports = schedule.groups.open_ports(builder, task.corner.get(ROW, 0))
        results = (step.result for step in schedule.steps)
        self._starts = dict(zip(results, schedule.starts, strict=False))

    def write(self) -> None:
        builder, schedule, task = self._builder, self._schedule, self._task
        prefetchers = list(share_prefetches(builder, schedule, task, self._ports))
        for step, prefetcher in zip(schedule.steps, prefetchers, strict=True):
            period = task.period(schedule.outlasted(step.result))
            is_due = LogicalOr((equal(task.visit, 0), equal(task.number % period, 0)))
            if step is schedule.steps[-1]:  # the result waits for the last piece of its sums
                is_due = equal(task.number % period, period - 1)
            with builder.when(*([] if period == 1 else [is_due])):
                self._write_step(step, prefetcher)

    def _write_step(self, step: BoxStep, prefetcher: StepPrefetcher) -> None:
        """Axes shorter than a box get a second, small version, so the first needs no guards."""
        builder, box = self._builder, step.box
        views = {term: self._view(step, term) for term in (*step.operands, step.result)}
        guarded = {
            term: replace(view, overhangs=True)
            for term, view in views.items()
            if isinstance(view, ArrayView) and term.tensor is not None
            if any(map(box.may_overhang, term.indices))
        }
        if not guarded:
            self._write_whole_box(step, views, prefetcher)
            return
        open_axes = filter(box.may_overhang, step.result.indices)
        is_short = LogicalOr(
            tuple(less(builder.extent(box.extents[i]), box.tile[i]) for i in open_axes)
        )
        with builder.when(LogicalNot(is_short)):
            self._write_whole_box(step, views, prefetcher)
        with builder.when(is_short):
            self._write_product(step.untiled(), {**views, **guarded}, StepPrefetcher(step))

    def _write_whole_box(
        self, step: BoxStep, views: Mapping[BoxTerm, RegisterView], prefetcher: StepPrefetcher
    ) -> None:
        term, target = step.result, views[step.result]
        is_staged = term.tensor is not None and self._schedule.streams_result
        if not (is_staged and isinstance(target, ArrayView) and target.port.is_dense):
            self._write_product(step, views, prefetcher)
            return
        staged = ArrayView.in_local_memory(self._builder, step.box, term, self._starts[term])
        self._write_product(step, {**views, term: staged}, prefetcher)
        self._stream(staged, target)

    def _write_product(
        self, step: BoxStep, views: Mapping[BoxTerm, RegisterView], prefetcher: StepPrefetcher
    ) -> None:
        task, cut_sums, resumes = self._task, self._schedule.cut_sums, None
        if set(cut_sums) & set(step.summed):
            resumes = less(0, task.number % task.period(cut_sums))
        ProductWriter(self._builder, step, views, self._fold, resumes).write(prefetcher.take_turn)

    def _stream(self, staged: ArrayView, target: ArrayView) -> None:
        """Copy the result's box out run by run, and past the caches unless they can keep it all."""
        builder, box, term = self._builder, self._schedule.box, target.term
        lengths = (builder.extent(box.extents[index]) for index in (*term.indices, ROW))
        is_large = less(LONGEST_KEPT_RESULT_BYTES // term.dtype.itemsize, math.prod(lengths))
        grid, entries = box.runs(box.tile, term)
        with builder.loops("run", grid, unroll=1) as run:
            point = [*run, *[0] * (len(term.indices) - len(run))]
            first = [
                target.corner.get(i, 0) + at for i, at in zip(term.indices, point, strict=True)
            ]
            source = staged.port.read(point)
            target.port.write_run(first, source, entries * term.dtype.itemsize, is_large)

    def _view(self, step: BoxStep, term: BoxTerm) -> RegisterView:
        builder, box, task = self._builder, step.box, self._task
        if term.tensor is not None:
            port = self._ports[term.tensor]
            owned = None if port.is_repeatable else task.owned(box)
            return ArrayView(builder, box, term, port, task.corner, owned=owned)
        if box.lane_index == self._schedule.box.lane_index:
            return PackedView.declare(builder, box, term, self._starts[term])
        strides = local_strides(self._schedule.box, term)
        return ArrayView.in_local_memory(builder, box, term, self._starts[term], strides)
