"""This guesses the time of a tiled schedule.

The model has the form of that in `gpu.py`, and adds the work during which a lone block's arithmetic
stands still. Its constants are in cycles of one unit, fitted to 2,600 schedules of 150 einsums on
an H100, whose times it gives to within 15% in the root mean square.
"""

import math
from dataclasses import dataclass

from feinsum.codegen.hopper.products import WARPGROUP
from feinsum.device import Device, Limits
from feinsum.expr import Indices, Sizes
from feinsum.kernels.pieces.access import LINE_BYTES, SECTOR_BYTES, WIDEST_ACCESS, AccessPattern
from feinsum.kernels.pieces.mma import MmaPass
from feinsum.kernels.pieces.occupancy import MOST_REGISTERS, estimate_registers
from feinsum.kernels.tiled.schedule import RingBuffer, TiledSchedule
from feinsum.spaces.cost.boxes import add_traffic
from feinsum.spaces.cost.gpu import CYCLES_PER_SECOND, ResourceCounts, imbalance, overlapped

_WORD_BYTES = 4
_SHARPNESS = 3.6

_PER_BYTE = 0.068
_PER_CACHED_BYTE = 0.006
_BURST_BYTES = 13.0
_BURST_OF_A_STORE, _BYTES_LOST_TO_A_SHORT_STORE = 64, 15
_PER_WASTED_LOADED_SECTOR = 2.1
_PER_WASTED_STORED_SECTOR = 9.6
_PER_CROWDED_LINE, _HARMLESS_SHARE_OF_SHARED = 2.7, 0.58
"""Shared memory is taken from the first cache, which holds the lines that are on their way."""
_PER_REPEATED_SECTOR, _PER_REPEATED_UNALIGNED_SECTOR = 5.5, 9.0
"""The cache is slow to take a sector that is stored in several pieces."""
_PER_SKEWED_BYTE = 0.05
"""Wide copies are slow where a sector's halves go to different sectors of shared memory."""
_BYTES_LOST_TO_A_CUT_LINE, _SHARE_IN_A_SUM, _TILES_CLOSE_IN_TIME = 100, 0.25, 16
"""Memory is slow to give a line in parts, unless blocks that run together take the others."""
_PER_SHARED_PASS = 0.59
_PER_GLOBAL_LINE = 1.4
_PER_COPIED_LINE = 1.4
_PER_INSTRUCTION = 0.32
_PER_MULTIPLY_ADD = 0.33
_PER_MMA = 3.94
_PER_MOVE_OF_A_LOADER = 11.0
_INSTRUCTIONS_PER_STEP = 52.0

_WAIT_PER_INSTRUCTION = 2.4
_WAIT_PER_MMA = 11.0
_WAIT_PER_STEP = 55.0
_WAIT_PER_NARROW_MOVE = 58.0
"""Fewer than 4 bytes cannot be copied asynchronously."""
_MEMORY_LATENCY = 1500.0
_LATE_LOADS = 0.56
_SPILL_PENALTY, _REGISTER_UNDERESTIMATE = 2.0, 1.2

_STALL_PER_MOVE = {"first": 6.4, "last": 6.4, "staggered": 2.8, "apart": 0.0}
_STALL_PER_STORED_SECTOR = 0.69
_STALL_PER_STAGED_BYTE, _STALL_PER_STAGED_BYTE_OF_LOADERS = 0.007, 0.037
_SHARE_OF_WAITS_WITH_LOADERS = 0.77

_RISK_OF_ONE_COPY = 1.08
"""Schedules that load only one step ahead are as fast as others at best, and often much slower."""

_START_UP = 830.0
_LAUNCH_SECONDS = 3.0e-6
_ADDING_UP_SECONDS, _SECONDS_PER_PARTIAL_BYTE = 4e-6, 1.3e-13


@dataclass
class _Counts(ResourceCounts):
    moves: float = 0
    """Warps issue so many copies into shared memory."""
    narrow_moves: float = 0
    loaded_lines: float = 0
    wasted_loaded_sectors: float = 0
    """Runs that begin or end within a sector waste the rest of it."""
    wasted_stored_sectors: float = 0
    result_bytes: float = 0
    staged_bytes: float = 0
    skewed_bytes: float = 0
    unaligned_stores: float = 0
    """This share of the result's runs begins within a sector."""


def estimate_tiled(schedule: TiledSchedule, sizes: Sizes, device: Device) -> float:
    tiling, limits = schedule.tiling, device.limits
    tiles = max(1, tiling.count(tiling.kept, sizes) * tiling.splits * schedule.groups.copies)
    per_unit = math.ceil(tiles / limits.units)
    resident = min(schedule.resident_blocks, per_unit)
    waves = min(schedule.waves, math.ceil(per_unit / resident))
    # Later waves take the place of whichever block ends first, so only their last is rounded up.
    turns = resident * math.ceil(per_unit / resident) if waves == 1 else per_unit + resident / 2
    counts, busy = _count(schedule, sizes, device), tiles / limits.units / turns
    cycles = turns * tiling.steps(sizes) * _step_cycles(schedule, counts, resident, busy, limits)
    seconds = _LAUNCH_SECONDS + (cycles + waves * _START_UP) / CYCLES_PER_SECOND
    if tiling.splits == 1:
        return seconds
    partial_bytes = tiles * counts.result_bytes * tiling.steps(sizes)
    return seconds + _ADDING_UP_SECONDS + _SECONDS_PER_PARTIAL_BYTE * partial_bytes


def _step_cycles(
    schedule: TiledSchedule, counts: _Counts, resident: int, busy: float, limits: Limits
) -> float:
    """Only the share `busy` of the units has a tile at a time, and those share the memory."""
    spills, is_apart = _spills(schedule, limits), schedule.loads == "apart"
    waiting = _SHARE_OF_WAITS_WITH_LOADERS if is_apart else 1
    arithmetic = imbalance(counts.warps * resident, limits) * (
        _PER_MULTIPLY_ADD * counts.multiply_adds + _PER_MMA * counts.mmas
    )
    shared_bytes = resident * max(
        one.start + one.copies * one.fit.layout.nbytes for one in schedule.buffers.values()
    )
    crowding = max(0, shared_bytes / limits.shared_bytes_per_unit - _HARMLESS_SHARE_OF_SHARED)
    memory = (
        _PER_BYTE * (counts.bytes + _BURST_BYTES * counts.runs)
        + _PER_CACHED_BYTE * counts.cached_bytes
        + _PER_CROWDED_LINE * crowding * counts.loaded_lines
        + _PER_WASTED_LOADED_SECTOR * counts.wasted_loaded_sectors
        + _PER_WASTED_STORED_SECTOR * counts.wasted_stored_sectors
    )
    per_repeat = _PER_REPEATED_SECTOR + _PER_REPEATED_UNALIGNED_SECTOR * counts.unaligned_stores
    cycles = overlapped(
        arithmetic,
        memory * busy,
        per_repeat * max(0, counts.stored_sectors - counts.result_bytes / SECTOR_BYTES),
        _PER_SKEWED_BYTE * counts.skewed_bytes,
        spills * _PER_SHARED_PASS * counts.shared_passes
        + _PER_GLOBAL_LINE * counts.global_lines
        + _PER_COPIED_LINE * counts.copied_lines,
        spills * _PER_INSTRUCTION * (counts.instructions + _INSTRUCTIONS_PER_STEP * counts.warps),
        waiting * spills * _waits(schedule, counts) / resident,
        _PER_MOVE_OF_A_LOADER * counts.moves * is_apart,
        sharpness=_SHARPNESS,
    )
    issuing = _STALL_PER_MOVE[schedule.loads if counts.mmas else "first"] * counts.moves
    issuing += waiting * _STALL_PER_STORED_SECTOR * counts.stored_sectors
    per_staged_byte = _STALL_PER_STAGED_BYTE_OF_LOADERS if is_apart else _STALL_PER_STAGED_BYTE
    stalls = issuing * arithmetic / cycles + per_staged_byte * counts.staged_bytes
    return (cycles + stalls / resident) * (_RISK_OF_ONE_COPY if schedule.pipeline.depth == 1 else 1)


def _spills(schedule: TiledSchedule, limits: Limits) -> float:
    threads = schedule.multiply.threads + (WARPGROUP if schedule.loaders else 0)
    allowed = min(MOST_REGISTERS, limits.registers_per_unit / threads / schedule.resident_blocks)
    if schedule.loaders and schedule.loaders.registers:
        _, allowed = schedule.loaders.registers
    needed: float = estimate_registers([schedule.multiply])
    needed *= 1 if schedule.loaders else _REGISTER_UNDERESTIMATE
    if isinstance(schedule.multiply, MmaPass):
        needed += schedule.multiply.summand_registers
    return 1 + _SPILL_PENALTY * max(0, needed / allowed - 1)


def _waits(schedule: TiledSchedule, counts: _Counts) -> float:
    """Guess the cycles of a step, were the block alone on its unit."""
    cycles = (
        _WAIT_PER_INSTRUCTION * (_INSTRUCTIONS_PER_STEP + counts.own_instructions)
        + _WAIT_PER_MMA * counts.own_mmas
        + _WAIT_PER_NARROW_MOVE * counts.narrow_moves / counts.warps
        + _WAIT_PER_STEP
    )
    ahead = schedule.pipeline.depth - _LATE_LOADS * (schedule.loads in ("last", "staggered"))
    return max(cycles, (_MEMORY_LATENCY + 0.3 * cycles) / ahead)


def _count(schedule: TiledSchedule, sizes: Sizes, device: Device) -> _Counts:
    """Count what one step asks for, with its share of storing the result."""
    demands, tiling, lanes = schedule.multiply.demands, schedule.tiling, device.limits.lanes
    finished = 1 / tiling.steps(sizes)
    counts = _Counts(warps=schedule.multiply.threads / lanes)
    counts.add_arithmetic(demands, finished)
    for term, tensor, pattern in demands.patterns:
        is_result, indices = term == schedule.result_term, schedule.indices(term)
        share, itemsize = finished if is_result else 1, tensor.dtype.itemsize
        nbytes = share * math.prod(tiling.shape(indices)) * itemsize
        runs, alignment = _runs(schedule, indices, itemsize, sizes)
        wasted = share * runs * max(0, 1 - alignment / SECTOR_BYTES)
        if buffer := schedule.buffers.get((term, tensor)):
            counts.add_shared(demands, pattern, buffer.fit, share)
            counts.add_copy(buffer.fit.layout, tiling.cut(indices), lanes, tensor.role, share)
        else:
            shape = tiling.array_shape(indices, sizes)
            counts.add_global(demands, pattern, shape, itemsize, tensor.role, share)
        if is_result:
            counts.result_bytes += nbytes
            counts.staged_bytes += nbytes if buffer else 0
            counts.wasted_stored_sectors += wasted
            if nbytes < share * runs * _BURST_OF_A_STORE:
                counts.bytes += share * runs * _BYTES_LOST_TO_A_SHORT_STORE
        elif buffer:
            width = buffer.fit.layout.contiguous_run(tiling.cut(indices))[1] * itemsize
            counts.moves += nbytes / width / lanes
            counts.narrow_moves += nbytes / width / lanes * (width < _WORD_BYTES)
            counts.wasted_loaded_sectors += wasted
            counts.loaded_lines += (nbytes + runs * (LINE_BYTES - alignment)) / LINE_BYTES
    _add_scales(schedule, counts, sizes)
    multiply = schedule.multiply
    if isinstance(multiply, MmaPass) and multiply.fragments.instruction.operands == "float64":
        _add_misalignment(schedule, counts, sizes, device.limits.units)
    add_traffic(schedule, counts, sizes, device, schedule.scales)
    return counts


def _add_misalignment(schedule: TiledSchedule, counts: _Counts, sizes: Sizes, units: int) -> None:
    """These costs were fitted for the float64 tensor cores alone."""
    tiling = schedule.tiling
    for (term, tensor), buffer in schedule.buffers.items():
        if term == schedule.result_term:
            continue
        indices, itemsize = schedule.indices(term), tensor.dtype.itemsize
        if _is_skewed(schedule, term, buffer, sizes):
            counts.skewed_bytes += math.prod(tiling.shape(indices)) * itemsize
        cut = indices[tiling.cut(indices).axis]
        order, share = (tiling.kept, 1) if cut in tiling.kept else (tiling.summed, _SHARE_IN_A_SUM)
        if tiling.count(order[order.index(cut) + 1 :], sizes) > _TILES_CLOSE_IN_TIME:
            runs, alignment = _runs(schedule, indices, itemsize, sizes)
            runs_from_memory = runs * tiling.fresh_share(indices, itemsize, sizes, units)
            lines = runs_from_memory * (1 - alignment / LINE_BYTES)
            counts.bytes += share * _BYTES_LOST_TO_A_CUT_LINE * lines
    itemsize = schedule.stage.products[0].result.dtype.itemsize
    _, alignment = _runs(schedule, schedule.stage.output, itemsize, sizes)
    counts.unaligned_stores = max(0, 1 - alignment / SECTOR_BYTES)


def _is_skewed(schedule: TiledSchedule, term: int, buffer: RingBuffer, sizes: Sizes) -> bool:
    """Tell whether wide copies move runs to other places in a sector than they came from."""
    tiling, indices, layout = schedule.tiling, schedule.indices(term), buffer.fit.layout
    if layout.contiguous_run(tiling.cut(indices))[1] * layout.itemsize < WIDEST_ACCESS:
        return False
    shape, shifts = tiling.array_shape(indices, sizes), []
    for axis, (length, stride) in enumerate(zip(layout.shape, layout.strides, strict=True)):
        pitch = math.prod(shape[axis + 1 :])
        shifts += [(stride - pitch) * (length > 1), length * pitch * (length < shape[axis])]
    shift = math.gcd(buffer.start, layout.nbytes, layout.itemsize * math.gcd(*shifts))
    return shift % SECTOR_BYTES != 0


def _runs(
    schedule: TiledSchedule, indices: Indices, itemsize: int, sizes: Sizes
) -> tuple[int, int]:
    """Count a tile's runs in its array, and the bytes, up to a line, to which they are aligned."""
    tiling = schedule.tiling
    shape, axis = tiling.shape(indices), tiling.cut(indices).axis
    run, pitch = math.prod(shape[axis:]), math.prod(tiling.array_shape(indices[axis:], sizes))
    return math.prod(shape[:axis]), math.gcd(run * itemsize, pitch * itemsize, LINE_BYTES)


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
