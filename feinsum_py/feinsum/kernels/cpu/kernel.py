"""This writes a CPU schedule as a loopy kernel."""

import math
from collections.abc import Mapping
from dataclasses import replace

import numpy as np
from pymbolic.primitives import LogicalNot, LogicalOr

from feinsum.codegen.builder import KernelBuilder
from feinsum.codegen.emit import Emitted, assemble
from feinsum.codegen.folding import Fold
from feinsum.codegen.indexing import equal, less, minimum
from feinsum.device import Device
from feinsum.kernels.cpu.products import ProductWriter
from feinsum.kernels.cpu.schedule import ROW, Box, BoxStep, BoxTerm, CpuSchedule
from feinsum.kernels.cpu.tasks import BoxTask, box_grid, each_task
from feinsum.kernels.cpu.views import ArrayView, PackedView, Point, RegisterView
from feinsum.kernels.pieces.rows import RowGroups
from feinsum.recipe import Code


def generate_cpu(schedule: CpuSchedule, device: Device) -> Code:
    def emit(groups: RowGroups) -> Emitted:
        return _generate_launch(schedule.for_rows(groups), device)

    return assemble(schedule.groups.emit_launches(device.limits, emit))


def _generate_launch(schedule: CpuSchedule, device: Device) -> Emitted:
    grid = box_grid(schedule.box, schedule.walk, device)
    builder = KernelBuilder(device, grid, 1, schedule.groups.size_parameters)
    _write_tasks(builder, schedule)
    return schedule.groups.finish(builder, index_dtype=np.int64)


def _write_tasks(builder: KernelBuilder, schedule: CpuSchedule) -> None:
    box, template = schedule.box, schedule.groups.template
    fold = Fold(template.semiring, template.output_dtypes[0])
    with each_task(builder, box, schedule.walk) as task:
        views = _open_views(builder, schedule, task)
        for step in schedule.steps:
            period = math.prod(task.counts[index] for index in schedule.outlasted(step.result))
            is_stale = LogicalOr((equal(task.visit, 0), equal(task.number % period, 0)))
            with builder.when(*([] if period == 1 else [is_stale])):
                _write_step(builder, box, step, views, fold)


def _write_step(
    builder: KernelBuilder,
    box: Box,
    step: BoxStep,
    views: Mapping[BoxTerm, RegisterView],
    fold: Fold,
) -> None:
    """Axes shorter than a box get a second, small version, so that the first needs no guards."""
    in_global = {
        term: view
        for term in (*step.operands, step.result)
        if isinstance(view := views[term], ArrayView) and any(map(box.may_overhang, term.indices))
    }
    if not in_global:
        _write_product(builder, box, step, views, fold)
        return
    open_axes = filter(box.may_overhang, step.result.indices)
    is_short = LogicalOr(
        tuple(less(builder.extent(box.extents[i]), box.tile[i]) for i in open_axes)
    )
    with builder.when(LogicalNot(is_short)):
        _write_product(builder, box, step, views, fold)
    with builder.when(is_short):
        guarded = {term: replace(view, overhangs=True) for term, view in in_global.items()}
        _write_product(builder, box, step.untiled(), {**views, **guarded}, fold)


def _open_views(
    builder: KernelBuilder, schedule: CpuSchedule, task: BoxTask
) -> dict[BoxTerm, RegisterView]:
    box, corner = schedule.box, task.corner
    ports = schedule.groups.open_ports(builder, corner.get(ROW, 0))
    views: dict[BoxTerm, RegisterView] = {
        step.result: PackedView.declare(builder, box, step.result, start)
        for step, start in zip(schedule.steps, schedule.starts, strict=False)
    }
    for step in schedule.steps:
        for term in (*step.operands, step.result):
            if term.tensor is not None:
                port, ahead = ports[term.tensor], _next_corner(builder, schedule, term, corner)
                owned = None if port.is_repeatable else task.owned(box)
                views[term] = ArrayView(builder, box, term, port, corner, ahead, owned=owned)
    return views


def _next_corner(
    builder: KernelBuilder, schedule: CpuSchedule, term: BoxTerm, corner: Point
) -> Point | None:
    box, index = schedule.box, schedule.prefetch_index(term)
    if index is None:
        return None
    last = builder.extent(box.extents[index]) - box.tile[index]
    return {**corner, index: minimum(corner[index] + box.tile[index], last)}


def _write_product(
    builder: KernelBuilder,
    box: Box,
    step: BoxStep,
    views: Mapping[BoxTerm, RegisterView],
    fold: Fold,
) -> None:
    def prefetch(tile: Point, origin: Point) -> None:
        """Of the register tiles that read the same part of an operand, the first asks for it."""
        start = {**origin, **dict.fromkeys(step.summed, 0)}
        for term in step.operands:
            if isinstance(view := views[term], ArrayView):
                with builder.when(*(equal(tile[i], 0) for i in tile if i not in term.indices)):
                    view.prefetch(start, box.in_entries(step.block))

    ProductWriter(builder, box, step, views, fold).write(prefetch)
