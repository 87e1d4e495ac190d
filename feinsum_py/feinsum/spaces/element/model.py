"""What an element schedule asks of the device."""

from feinsum.device import Limits
from feinsum.expr import Sizes, resolve_shape
from feinsum.plan import concrete_extents
from feinsum.spaces.element.schedule import Schedule
from feinsum.spaces.pieces.cost import Launching, Load
from feinsum.spaces.pieces.layout import Cut
from feinsum.spaces.pieces.multiply import Pass
from feinsum.spaces.pieces.residency import estimate_registers

_LATE_REFILL = 0.6
"""The part of a step by which a buffer that is refilled in mid-step is less far ahead."""


def tally(schedule: Schedule, sizes: Sizes, limits: Limits) -> tuple[Load, Launching]:
    load = Load(warps=schedule.threads / limits.lanes)
    for one in schedule.passes:
        _add_pass(load, one, schedule, sizes)
    for role in ("input", "output"):
        for _, buffer, cut in schedule.streamed(role):
            load.add_copy(buffer.fit.layout, cut, limits.lanes, role)
    load.barriers = len(schedule.passes) + bool(schedule.streamed("output"))
    _add_traffic(load, schedule)

    ahead = None
    if copies := [buffer.copies for _, buffer, _ in schedule.streamed("input")]:
        ahead = schedule.prefetch - _LATE_REFILL * (min(copies) == schedule.prefetch)
    long = concrete_extents(schedule.groups.template, sizes)[schedule.terms.long]
    tiles = -(-long // schedule.tile) * len(schedule.groups.bindings)
    registers = estimate_registers(schedule.setup + schedule.passes)
    held = 4 * schedule.threads * sum(one.demands.held_registers for one in schedule.passes)
    staged = sum(
        b.fit.layout.nbytes for tile, b in schedule.buffers.items() if tile.cut_axis is None
    )
    resident, waves = schedule.resident_blocks, schedule.waves
    return load, Launching(tiles, 1, resident, waves, registers, ahead, held + staged)


def _add_pass(load: Load, one: Pass, schedule: Schedule, sizes: Sizes) -> None:
    demands, terms = one.demands, schedule.terms
    load.add_arithmetic(demands)
    direct_loads = load.own_direct_loads
    for term, tensor, touch in demands.touches:
        tile = terms.tile(term, tensor)
        if term in schedule.in_shared:
            load.add_shared(demands, touch, schedule.buffers[tile].fit)
        else:
            shape = resolve_shape((terms.plan.expr.extents[i] for i in terms.indices[term]), sizes)
            role = "constant" if tile.cut_axis is None else tensor.role
            load.add_global(demands, touch, shape, tensor.dtype.itemsize, role)
    if load.own_direct_loads > direct_loads:
        load.own_direct_steps += demands.steps


def _add_traffic(load: Load, schedule: Schedule) -> None:
    """An array that several groups of rows read comes from memory once, and then from the cache."""
    long, extents = schedule.terms.long, schedule.passes[0].extents
    for indices, itemsize, fresh in schedule.groups.arrays():
        if long in indices:
            cut = Cut(indices.index(long), long)
            load.add_traffic([extents[index] for index in indices], cut, itemsize, fresh)
