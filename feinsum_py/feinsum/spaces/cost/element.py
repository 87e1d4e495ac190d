"""This counts what an element schedule asks of the device."""

import math

from feinsum.device import Limits
from feinsum.expr import Sizes, resolve_shape
from feinsum.kernels.element.schedule import ElementSchedule
from feinsum.kernels.pieces.occupancy import estimate_registers
from feinsum.kernels.pieces.passes import Pass
from feinsum.spaces.cost.gpu import (
    LaunchShape,
    ResourceCounts,
    estimate_seconds,
    loss_for_little_cache,
)

_LATE_REFILL = 0.6
"""A buffer that is refilled in mid-step is less far ahead by this part of a step."""
_SHARE_OF_WAIT_IN_CACHE = 0.2
_LOSS_TO_GATHERS = 1.2
_LOSS_FOR_A_LONE_BLOCK = 0.1
_WAITS_PER_DIRECT_INDEX = 3
_LOSS_WITHOUT_OVERLAP = 1.3
"""A lone block that does not prefetch leaves the memory idle while it computes."""
_SHORT_RUN_BYTES, _BYTES_PER_SHORT_RUN = 32, 40
_FIRST_CACHE_BYTES = 100_000


def estimate_element(schedule: ElementSchedule, sizes: Sizes, limits: Limits) -> float:
    return seconds_of(count_resources(schedule, sizes, limits), schedule, sizes, limits)


def count_resources(schedule: ElementSchedule, sizes: Sizes, limits: Limits) -> ResourceCounts:
    counts, tile_plan = ResourceCounts(warps=schedule.threads / limits.lanes), schedule.tile_plan
    for one in schedule.passes:
        _add_pass(counts, one, schedule, sizes)
    if tile_plan.prefetched:
        counts.own_direct_loads *= _SHARE_OF_WAIT_IN_CACHE
    for role in ("input", "output"):
        for _, buffer, cut in schedule.streamed(role):
            counts.add_copy(buffer.fit.layout, cut, limits.lanes, role)
    counts.barriers = len(schedule.phases) + bool(schedule.streamed("output"))
    for term, itemsize, fresh in tile_plan.streams:
        cut = term.cut(tile_plan.long)
        counts.add_traffic(shape := term.tile_shape(tile_plan.tile), cut, itemsize, fresh)
        if math.prod(shape[cut.axis :]) * itemsize < _SHORT_RUN_BYTES and cut.axis:
            counts.bytes += _BYTES_PER_SHORT_RUN * math.prod(shape[: cut.axis])
    return counts


def seconds_of(
    counts: ResourceCounts, schedule: ElementSchedule, sizes: Sizes, limits: Limits
) -> float:
    tile_plan, ahead = schedule.tile_plan, None
    if copies := [buffer.copies for _, buffer, _ in schedule.streamed("input")]:
        ahead = schedule.pipeline.depth - _LATE_REFILL * (min(copies) == schedule.pipeline.depth)
    (long,) = resolve_shape([tile_plan.long], sizes)
    tiles = -(-long // tile_plan.tile) * tile_plan.copies
    registers = estimate_registers(schedule.setup + schedule.passes)
    held = 4 * schedule.threads * sum(one.demands.held_registers for one in schedule.passes)
    staged = sum(
        b.fit.layout.nbytes for tile, b in schedule.buffers.items() if tile.cut_axis is None
    )
    resident, waves = schedule.resident_blocks, schedule.waves
    launch = LaunchShape(tiles, 1, resident, waves, registers, ahead, held + staged)
    seconds = estimate_seconds(counts, launch, limits) * _loss_to_gathers(schedule, limits)
    return seconds * (_LOSS_WITHOUT_OVERLAP if ahead == 0 and resident == 1 else 1)


def _loss_to_gathers(schedule: ElementSchedule, limits: Limits) -> float:
    """No copy runs ahead of a gather, so only the cache and other blocks shorten its wait."""
    if not any(one.demands.gathers for one in schedule.passes):
        return 1
    resident = schedule.resident_blocks
    shared_bytes = resident * max((one.end for one in schedule.buffers.values()), default=0)
    return (
        _LOSS_TO_GATHERS
        * (1 + loss_for_little_cache(shared_bytes, limits))
        * (1 + _LOSS_FOR_A_LONE_BLOCK / resident**2)
    )


def _add_pass(counts: ResourceCounts, one: Pass, schedule: ElementSchedule, sizes: Sizes) -> None:
    demands = one.demands
    counts.add_arithmetic(demands)
    direct_loads = counts.own_direct_loads
    for number, tensor, pattern in demands.patterns:
        if (term := schedule.tile_plan.terms[number]).place == "shared":
            counts.add_shared(demands, pattern, schedule.buffers[term.tile(tensor)].fit)
        else:
            shape = resolve_shape(term.shape, sizes)
            is_cached = math.prod(term.tile_shape(1)) * tensor.dtype.itemsize <= _FIRST_CACHE_BYTES
            role = "constant" if term.cut_axis is None and is_cached else tensor.role
            counts.add_global(demands, pattern, shape, tensor.dtype.itemsize, role)
    if counts.own_direct_loads > direct_loads:
        counts.own_direct_steps += demands.steps * (
            _WAITS_PER_DIRECT_INDEX if demands.gathers else 1
        )
    if demands.gathers:
        counts.own_direct_steps += 1 if one.begins_early else one.distribution.steps
