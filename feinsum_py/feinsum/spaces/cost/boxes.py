"""This counts what the tiled and the reduction schedules ask of a GPU."""

from collections.abc import Sequence

from feinsum.device import Device
from feinsum.expr import Sizes
from feinsum.kernels.pieces.access import WIDEST_ACCESS, AccessPattern
from feinsum.kernels.pieces.boxes import BoxSchedule
from feinsum.kernels.pieces.occupancy import estimate_registers
from feinsum.kernels.reduction.schedule import ReductionSchedule
from feinsum.kernels.tiled.schedule import TiledSchedule
from feinsum.spaces.cost.gpu import LaunchShape, ResourceCounts, estimate_seconds

_GAIN_OF_STAGGERING = 0.92
_GAIN_OF_LOADERS = 0.8
_LOSS_OF_A_SLOW_COPY = 0.08
"""Narrow loads keep the loaders too busy, and staged results bring a barrier back."""


def estimate_tiled(schedule: TiledSchedule, sizes: Sizes, device: Device) -> float:
    demands, tiling, lanes = schedule.multiply.demands, schedule.tiling, device.limits.lanes
    finished = 1 / tiling.steps(sizes)
    counts = ResourceCounts(warps=schedule.multiply.threads / lanes, barriers=not schedule.loaders)
    counts.add_arithmetic(demands, finished)
    for term, tensor, pattern in demands.patterns:
        share, indices = finished if term == schedule.result_term else 1, schedule.indices(term)
        if buffer := schedule.buffers.get((term, tensor)):
            counts.add_shared(demands, pattern, buffer.fit, share)
            counts.add_copy(buffer.fit.layout, tiling.cut(indices), lanes, tensor.role, share)
        else:
            shape = tiling.array_shape(indices, sizes)
            counts.add_global(demands, pattern, shape, tensor.dtype.itemsize, tensor.role, share)
    _add_scales(schedule, counts, sizes)
    _add_traffic(schedule, counts, sizes, device, schedule.scales)
    ahead = schedule.pipeline.depth - 0.7 * (schedule.loads in ("last", "staggered"))
    seconds = estimate_seconds(counts, _launch_shape(schedule, sizes, ahead), device.limits)
    return seconds * (_gain_of_overlapping(schedule) if ahead > 1 and demands.mmas else 1)


def _gain_of_overlapping(schedule: TiledSchedule) -> float:
    """The tensor cores go on while other warps issue loads."""
    if not schedule.loaders:
        is_overlapped = schedule.loads == "staggered" and schedule.resident_blocks == 1
        return _GAIN_OF_STAGGERING if is_overlapped else 1
    gain = _GAIN_OF_LOADERS
    for (term, tensor), buffer in schedule.buffers.items():
        _, width = buffer.fit.layout.contiguous_run(schedule.tiling.cut(schedule.indices(term)))
        if term == schedule.result_term or width * tensor.dtype.itemsize < WIDEST_ACCESS:
            gain += _LOSS_OF_A_SLOW_COPY
    return gain


def _add_scales(schedule: TiledSchedule, counts: ResourceCounts, sizes: Sizes) -> None:
    """A scale is read where the result is written, once for each tile."""
    demands, stage, tiling = schedule.multiply.demands, schedule.stage, schedule.tiling
    _, _, written = demands.patterns[0]
    for term in schedule.scales:
        lanes = tuple(written.lanes[stage.output.index(index)] for index in stage.inputs[term])
        shape = tiling.array_shape(stage.inputs[term], sizes)
        for tensor in {product.operands[term] for product in stage.products}:
            pattern, share = AccessPattern(lanes, written.count), 1 / tiling.steps(sizes)
            counts.add_global(demands, pattern, shape, tensor.dtype.itemsize, "constant", share)


def estimate_reduction(schedule: ReductionSchedule, sizes: Sizes, device: Device) -> float:
    demands, finished = schedule.multiply.demands, 1 / schedule.tiling.steps(sizes)
    counts = ResourceCounts(
        warps=schedule.multiply.threads / device.limits.lanes, own_direct_steps=1
    )
    counts.add_arithmetic(demands)
    for term, tensor, pattern in demands.patterns:
        if term != schedule.result_term or not schedule.combine:
            shape = schedule.tiling.array_shape(schedule.indices(term), sizes)
            share = finished if term == schedule.result_term else 1
            counts.add_global(demands, pattern, shape, tensor.dtype.itemsize, tensor.role, share)
    if schedule.combine:
        counts.barriers = 2 * finished
        for fit in schedule.partials.values():
            for pattern in fit.costs:
                counts.add_shared(schedule.combine.demands, pattern, fit, 2 * finished)
    _add_traffic(schedule, counts, sizes, device)
    return estimate_seconds(counts, _launch_shape(schedule, sizes, None), device.limits)


def _add_traffic(
    schedule: BoxSchedule,
    counts: ResourceCounts,
    sizes: Sizes,
    device: Device,
    scales: Sequence[int] = (),
) -> None:
    tiling, read_once = schedule.tiling, list(map(schedule.indices, scales))
    blocks = device.limits.units * schedule.resident_blocks // len(schedule.groups.bindings)
    inputs = len(schedule.groups.template.arrays)
    for position, (indices, itemsize, fresh) in enumerate(schedule.groups.arrays()):
        if not indices:
            continue
        if position < inputs:
            fresh, share = fresh * tiling.fresh_share(indices, itemsize, sizes, blocks), 1.0
            if indices in read_once:
                fresh, share = min(1, fresh * tiling.steps(sizes)), 1 / tiling.steps(sizes)
        else:  # partial sums are read again
            share = (2 if tiling.splits > 1 else 1) / tiling.steps(sizes)
        counts.add_traffic(tiling.shape(indices), tiling.cut(indices), itemsize, fresh, share)


def _launch_shape(schedule: BoxSchedule, sizes: Sizes, ahead: float | None) -> LaunchShape:
    tiling = schedule.tiling
    tiles = tiling.count(tiling.kept, sizes) * tiling.splits * len(schedule.groups.bindings)
    registers = estimate_registers([schedule.multiply])
    return LaunchShape(
        tiles, tiling.steps(sizes), schedule.resident_blocks, schedule.waves, registers, ahead
    )
