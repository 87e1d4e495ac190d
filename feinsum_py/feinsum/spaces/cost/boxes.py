"""This counts what a reduction schedule asks of a GPU, and the traffic of any that cuts boxes."""

from collections.abc import Sequence

from feinsum.device import Device
from feinsum.expr import Sizes
from feinsum.kernels.pieces.boxes import BoxSchedule
from feinsum.kernels.pieces.occupancy import estimate_registers
from feinsum.kernels.reduction.schedule import ReductionSchedule
from feinsum.spaces.cost.gpu import LaunchShape, ResourceCounts, estimate_seconds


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
    add_traffic(schedule, counts, sizes, device)
    return estimate_seconds(counts, _launch_shape(schedule, sizes), device.limits)


def add_traffic(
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


def _launch_shape(schedule: BoxSchedule, sizes: Sizes) -> LaunchShape:
    tiling = schedule.tiling
    tiles = tiling.count(tiling.kept, sizes) * tiling.splits * len(schedule.groups.bindings)
    registers = estimate_registers([schedule.multiply])
    return LaunchShape(
        tiles, tiling.steps(sizes), schedule.resident_blocks, schedule.waves, registers, None
    )
