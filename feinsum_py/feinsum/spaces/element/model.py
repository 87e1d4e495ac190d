"""What an element schedule asks of the device."""

from feinsum.device import Limits
from feinsum.expr import Sizes, resolve_shape
from feinsum.spaces.element.schedule import Schedule
from feinsum.spaces.pieces.cost import Launching, Load
from feinsum.spaces.pieces.layout import Cut
from feinsum.spaces.pieces.multiply import Pass
from feinsum.spaces.pieces.residency import estimate_registers

_LATE_REFILL = 0.6
"""The part of a step by which a buffer that is refilled in mid-step is less far ahead."""


def tally(schedule: Schedule, sizes: Sizes, limits: Limits) -> tuple[Load, Launching]:
    load, outline = Load(warps=schedule.threads / limits.lanes), schedule.outline
    for one in schedule.passes:
        _add_pass(load, one, schedule, sizes)
    for role in ("input", "output"):
        for _, buffer, cut in schedule.streamed(role):
            load.add_copy(buffer.fit.layout, cut, limits.lanes, role)
    load.barriers = len(schedule.passes) + bool(schedule.streamed("output"))
    for term, itemsize, fresh in outline.streams:
        cut = Cut(term.cut_axis or 0, outline.long)
        load.add_traffic(term.tile_shape(outline.tile), cut, itemsize, fresh)

    ahead = None
    if copies := [buffer.copies for _, buffer, _ in schedule.streamed("input")]:
        ahead = schedule.prefetch - _LATE_REFILL * (min(copies) == schedule.prefetch)
    (long,) = resolve_shape([outline.long], sizes)
    tiles = -(-long // outline.tile) * outline.copies
    registers = estimate_registers(schedule.setup + schedule.passes)
    held = 4 * schedule.threads * sum(one.demands.held_registers for one in schedule.passes)
    staged = sum(
        b.fit.layout.nbytes for tile, b in schedule.buffers.items() if tile.cut_axis is None
    )
    resident, waves = schedule.resident_blocks, schedule.waves
    return load, Launching(tiles, 1, resident, waves, registers, ahead, held + staged)


def _add_pass(load: Load, one: Pass, schedule: Schedule, sizes: Sizes) -> None:
    demands = one.demands
    load.add_arithmetic(demands)
    direct_loads = load.own_direct_loads
    for number, tensor, touch in demands.touches:
        if (term := schedule.outline.terms[number]).place == "shared":
            load.add_shared(demands, touch, schedule.buffers[term.tile(tensor)].fit)
        else:
            shape = resolve_shape(term.shape, sizes)
            role = "constant" if term.cut_axis is None else tensor.role
            load.add_global(demands, touch, shape, tensor.dtype.itemsize, role)
    if load.own_direct_loads > direct_loads:
        load.own_direct_steps += demands.steps
