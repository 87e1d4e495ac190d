"""A cheap model of an element kernel's time, with which the search avoids hopeless points.

It counts what one tile asks of each resource of a unit. The constants describe a data-centre GPU;
elsewhere they still rank schedules well enough for a start.
"""

import math
from collections import Counter
from dataclasses import dataclass

from feinsum.device import Device
from feinsum.expr import Sizes, resolve_shape
from feinsum.spaces.element.planning import estimate_registers
from feinsum.spaces.element.schedule import Buffer, Schedule, Tile
from feinsum.spaces.pieces.multiply import Pass

_CYCLES_PER_SECOND = 1.755e9


@dataclass
class Load:
    """What one tile costs a unit."""

    bytes: float = 0
    cached_bytes: float = 0
    sectors: float = 0
    passes: float = 0
    instructions: float = 0
    multiply_adds: float = 0
    mmas: float = 0
    serial_instructions: float = 0
    serial_mmas: float = 0
    steps: float = 0
    phases: float = 0
    global_waits: float = 0


def tally(schedule: Schedule, sizes: Sizes, device: Device) -> Load:
    load = Load()
    seen: Counter[Tile] = Counter()
    for one in schedule.setup:
        seen.update(
            schedule.terms.tile(t, x) for t, x, _ in one.demands.touches if t in schedule.in_shared
        )
    for one in schedule.passes:
        _tally_pass(load, one, schedule, sizes, seen)
    for role in ("input", "output"):
        for tile, buffer in schedule.streamed(role).items():
            _tally_copy(load, tile, buffer, schedule.threads, device.limits.lanes)
    load.phases += bool(schedule.streamed("output"))
    _tally_traffic(load, schedule, sizes)
    return load


def _tally_pass(
    load: Load, one: Pass, schedule: Schedule, sizes: Sizes, seen: Counter[Tile]
) -> None:
    demands, template = one.demands, schedule.groups.template
    instructions = demands.multiply_adds + demands.mmas + demands.bookkeeping
    reads_global = False
    for term, tensor, touch in demands.touches:
        tile = schedule.terms.tile(term, tensor)
        if term in schedule.in_shared:
            fit = schedule.buffers[tile].fit
            instructions += fit.instructions[seen[tile]]
            load.passes += fit.passes[seen[tile]]
            seen[tile] += 1
            continue
        shape = resolve_shape((template.extents[i] for i in schedule.terms.indices[term]), sizes)
        strides = tuple(math.prod(shape[axis + 1 :]) for axis in range(len(shape)))
        lines, sectors = touch.in_global(strides, tensor.dtype.itemsize)
        instructions += 2 * touch.count
        load.passes += 1.3 * lines
        if tensor.role == "output":
            load.sectors += sectors
        elif tile.cut_axis is not None:
            reads_global = True
    load.instructions += instructions
    load.multiply_adds += demands.multiply_adds
    load.mmas += demands.mmas
    load.serial_instructions += instructions / demands.busy_warps
    load.serial_mmas += demands.mmas / demands.busy_warps
    load.steps += demands.steps
    load.phases += 1
    load.global_waits += reads_global * demands.steps**0.5


def _tally_copy(load: Load, tile: Tile, buffer: Buffer, threads: int, lanes: int) -> None:
    assert tile.cut_axis is not None
    layout = buffer.fit.layout
    first, width = layout.contiguous_run(tile.cut_axis)
    entries = math.prod(layout.shape)
    steps = math.ceil(entries / width / threads)
    per_step = (3 if tile.tensor.role == "output" else 2) + 4 * (first > 0)
    load.instructions += entries / width / lanes * per_step + 15 * threads / lanes
    load.serial_instructions += steps * per_step + 15
    load.passes += 2 * entries * layout.itemsize / 128 + entries / width / lanes
    if tile.tensor.role == "output":
        load.sectors += entries * layout.itemsize / 32


def _tally_traffic(load: Load, schedule: Schedule, sizes: Sizes) -> None:
    """An array that several groups of rows read comes from memory once, and then from the cache."""
    template, bindings = schedule.groups.template, schedule.groups.bindings
    extents = {**template.extents, schedule.terms.long: schedule.tile}
    indices = {
        a.name: term for row in template.rows for a, term in zip(row, template.inputs, strict=True)
    }
    moved = [(indices[name], array.dtype) for name, array in template.arrays.items()]
    moved += [(template.output, dtype) for dtype in template.output_dtypes]
    for (term, dtype), actual in zip(moved, zip(*bindings, strict=True), strict=True):
        if schedule.terms.long in term:
            nbytes: float = math.prod(int(extents[index]) for index in term) * dtype.itemsize
            run = (
                math.prod(int(extents[i]) for i in term[term.index(schedule.terms.long) :])
                * dtype.itemsize
            )
            if term[0] != schedule.terms.long:  # short, scattered runs waste part of each burst
                nbytes *= 1 + 24 / run
            fresh = len(set(actual)) / len(actual)
            load.bytes += nbytes * fresh
            load.cached_bytes += nbytes * (1 - fresh)


def estimate_seconds(schedule: Schedule, sizes: Sizes, device: Device) -> float:
    load, template = tally(schedule, sizes, device), schedule.groups.template
    (long,) = resolve_shape([template.extents[schedule.terms.long]], sizes)
    tiles = max(1, -(-long // schedule.tile) * len(schedule.groups.bindings))
    per_unit = math.ceil(tiles / device.limits.units)
    resident = min(schedule.resident_blocks, per_unit)
    waves = min(schedule.waves, math.ceil(per_unit / resident))
    latency = 1100 if device.limits.lanes > 1 else 0

    wide = (
        max(dtype.itemsize // (2 if dtype.kind == "c" else 1) for dtype in template.output_dtypes)
        == 8
    )
    overhead = 25 * schedule.threads / device.limits.lanes
    registers = estimate_registers(schedule.setup + schedule.passes)
    allowed = device.limits.registers_per_unit / (schedule.threads * schedule.resident_blocks)
    spill = 1 + 3 * max(0.0, 1.15 * registers / allowed - 1)
    serial = (
        3 * (25 + load.serial_instructions)
        + 16 * load.serial_mmas
        + 30 * load.steps
        + 80 * load.phases
    )
    serial += latency * load.global_waits
    if schedule.streamed("input"):
        early = (
            min(buffer.copies for buffer in schedule.streamed("input").values())
            == schedule.prefetch
        )
        ahead = schedule.prefetch - 0.6 * early
        serial = (
            max(serial, (latency + 0.3 * serial) / ahead) if schedule.prefetch else serial + latency
        )
    demands = (
        (load.bytes + 0.35 * load.cached_bytes) / 13,
        load.sectors * 1.5,
        load.passes * spill,
        (load.instructions + overhead) / 3.2 * spill,
        load.multiply_adds / (2 if wide else 4) + 4 * load.mmas,
        serial * spill / resident,
    )
    cycles = sum(demand**3 for demand in demands) ** (1 / 3)
    visits = math.ceil(per_unit / resident / waves)
    start_up = (latency + 200 * schedule.prefetch) * 1.5
    return float(waves * (visits * resident * cycles + start_up) / _CYCLES_PER_SECOND)
