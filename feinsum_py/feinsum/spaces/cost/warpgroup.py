"""This guesses the time of a warpgroup schedule. Its constants were fitted to trials on an H100."""

import math
from dataclasses import dataclass

from feinsum.codegen.fragments import LANES
from feinsum.codegen.hopper.products import DEPTH, WARPGROUP
from feinsum.device import Device
from feinsum.expr import Indices, Sizes
from feinsum.kernels.pieces.distribution import Distribution
from feinsum.kernels.warpgroup.panels import ITEMSIZE, RUN
from feinsum.kernels.warpgroup.schedule import GlobalArray, Ring, WarpgroupSchedule
from feinsum.kernels.warpgroup.sums import SumLayout
from feinsum.spaces.cost.nominal import Nominal

_HERTZ = 1.7e9
_LINE_BYTES = 128
_SHARPNESS = 4.0
_SHARPNESS_OF_MEMORY = 3.6
_LAUNCH_SECONDS = 5.8e-06

# Memory, in bytes at its nominal rate
_PER_READ_BYTE = 0.959
_PER_WRITTEN_BYTE = 1.09
_PER_WRITTEN_BYTE_AND_COPY = 0.0036
"""Loads that run far ahead slow the stores down."""
_PER_READ_RUN = 46.0
_PER_WRITTEN_RUN = 72.0
_PER_SPLIT_SECTOR = 200.0
_PER_SKIPPED_BYTE = 0.56
_PER_PARTIAL_BYTE = 0.24

# The parts of a unit, in cycles
_PER_TENSOR_CYCLE = 0.991
_PER_SHARED_PASS = 0.69
_PER_LOADED_LINE = 2.04
_PER_LOADED_BYTE = 0.0004
_PER_PADDED_LINE = 0.26
_PER_STORED_LINE = 1.8
_PER_PADDED_STORE = 0.772
_PER_STORED_BYTE = 0.025
_PER_WEIGHT_LINE = 1.0
_PER_DIRECT_STORE = 110.0
_PER_MOVE = 20.0
_PER_SHIFTED_LOAD = 142.0
_PER_SHIFTED_STORE = 60.0

# The waits of one warpgroup, in cycles
_WAIT_PER_TENSOR_CYCLE = 0.56
_WAIT_PER_STEP = 210.0
_WAIT_PER_SPLIT = 3.8
_WAIT_PER_FOLD = 2.0
_WAIT_PER_EARLY_LOAD = 20.0
_WAIT_PER_TILE_STORED = 25.0
_WAIT_PER_RUN = 1.8
_WAIT_PER_SINGLE_ENTRY = 4.3
_WAIT_PER_DIRECT_ACCESS = 35.0
_WAIT_PER_STORING_MOVE = 12.0
_WAIT_PER_SHIFTED_STORE = 100.0
_WAIT_PER_STORED_LINE = 0.15
_WAIT_PER_LOAD = 1400.0
_WAIT_PER_BLOCK = 4500.0
_WAIT_PER_BOX = 18.0
_WAIT_PER_LOADING_MOVE = 5.7
_WAIT_PER_BLOCKING_MOVE = 75.0
_WAIT_PER_SHIFTED_LOAD = 157.0
_WAIT_PER_UNCACHED_SHIFT = 337.0

_MOVES_PER_DIVISION = 3
_CLEARING_FOLD = 3
"""Clearing the padding makes three instructions of a multiply-add."""


@dataclass
class _Usage:
    """These are for one visit of a block, but for the traffic of memory."""

    tensor_cycles: float = 0
    shared_passes: float = 0
    loaded_lines: float = 0
    loaded_bytes: float = 0
    weight_lines: float = 0
    """Warps' own loads reach into these."""
    padded_lines: float = 0
    """These lie past the end of their array's last axis."""
    stored_lines: float = 0
    padded_stores: float = 0
    stored_bytes: float = 0
    boxes: float = 0
    laps: float = 0
    """The ring that turns fastest goes round so often."""
    fewest_copies: float = 8
    # These are of one thread.
    steps: float = 0
    splits: float = 0
    folds: float = 0
    tiles_stored: float = 0
    runs: float = 0
    single_entries: float = 0
    direct_loads: float = 0
    early_loads: float = 0
    direct_stores: float = 0
    loading_moves: float = 0
    blocking_moves: float = 0
    storing_moves: float = 0
    shifted_loads: float = 0
    uncached_shifts: float = 0
    shifted_stores: float = 0
    # These are of the whole launch.
    read_bytes: float = 0
    read_runs: float = 0
    skipped_bytes: float = 0
    """These share a line of the cache with a short run."""
    written_bytes: float = 0
    written_runs: float = 0
    split_sectors: float = 0
    """Two tiles of a misaligned result each write a part of these."""
    partial_bytes: float = 0
    launches: float = 1
    visits_on_unit: float = 0
    visits_in_turn: float = 0
    blocks_in_turn: float = 1
    warpgroups: float = 0
    result_copies: float = 1


def estimate_warpgroup(schedule: WarpgroupSchedule, sizes: Sizes, device: Device) -> float:
    counts = _count(schedule, sizes, device.limits.units)
    return len(schedule.expr.rows) * _seconds(counts, Nominal.of(device).bytes_per_second)


def _seconds(n: _Usage, bandwidth: float) -> float:
    busy = _slowest(
        _PER_TENSOR_CYCLE * n.tensor_cycles,
        _PER_SHARED_PASS * n.shared_passes
        + _PER_WEIGHT_LINE * n.weight_lines
        + _PER_DIRECT_STORE * n.direct_stores * n.warpgroups
        + _PER_MOVE * (n.loading_moves + n.blocking_moves + n.storing_moves * n.warpgroups)
        + _PER_SHIFTED_LOAD * n.shifted_loads
        + _PER_SHIFTED_STORE * n.shifted_stores * n.warpgroups,
        _PER_LOADED_LINE * n.loaded_lines
        + _PER_LOADED_BYTE * n.loaded_bytes
        + _PER_PADDED_LINE * n.padded_lines
        + _PER_STORED_LINE * n.stored_lines
        + _PER_PADDED_STORE * n.padded_stores
        + _PER_STORED_BYTE * n.stored_bytes,
    )
    multiplying = _WAIT_PER_TENSOR_CYCLE * n.tensor_cycles + _WAIT_PER_STEP * n.steps
    alone = _slowest(
        multiplying
        + _WAIT_PER_SPLIT * n.splits
        + _WAIT_PER_FOLD * n.folds
        + _WAIT_PER_EARLY_LOAD * n.early_loads
        + _WAIT_PER_TILE_STORED * n.tiles_stored
        + _WAIT_PER_RUN * n.runs
        + _WAIT_PER_SINGLE_ENTRY * n.single_entries
        + _WAIT_PER_DIRECT_ACCESS * (n.direct_loads + n.direct_stores)
        + _WAIT_PER_STORING_MOVE * n.storing_moves
        + _WAIT_PER_SHIFTED_STORE * n.shifted_stores
        + _WAIT_PER_STORED_LINE * n.stored_lines / n.result_copies,
        _WAIT_PER_LOAD * n.laps + (busy + multiplying) / 2 / n.fewest_copies,
        _WAIT_PER_BOX * n.boxes
        + _WAIT_PER_LOADING_MOVE * n.loading_moves
        + _WAIT_PER_BLOCKING_MOVE * n.blocking_moves
        + _WAIT_PER_SHIFTED_LOAD * n.shifted_loads
        + _WAIT_PER_UNCACHED_SHIFT * n.uncached_shifts,
    )
    memory = (
        _PER_READ_BYTE * n.read_bytes
        + _PER_READ_RUN * n.read_runs
        + _PER_SKIPPED_BYTE * n.skipped_bytes
        + (_PER_WRITTEN_BYTE + _PER_WRITTEN_BYTE_AND_COPY * n.fewest_copies) * n.written_bytes
        + _PER_WRITTEN_RUN * n.written_runs
        + _PER_SPLIT_SECTOR * n.split_sectors
    )
    cycles = _slowest(
        n.visits_on_unit * busy, n.visits_in_turn * alone + _WAIT_PER_BLOCK * n.blocks_in_turn
    )
    seconds = _slowest(cycles / _HERTZ, memory / bandwidth, sharpness=_SHARPNESS_OF_MEMORY)
    return seconds + n.launches * _LAUNCH_SECONDS + _PER_PARTIAL_BYTE * n.partial_bytes / bandwidth


def _slowest(*times: float, sharpness: float = 0) -> float:
    """Parts that work side by side still hinder each other a little."""
    power = sharpness or _SHARPNESS
    return math.pow(sum(time**power for time in times), 1 / power)


def _count(schedule: WarpgroupSchedule, sizes: Sizes, units: int) -> _Usage:
    visits, counts = schedule.loops.visits, _Usage(warpgroups=schedule.warpgroups)
    tiles = max(1, visits.splits * visits.count(visits.kept, sizes))
    counts.visits_on_unit = math.ceil(tiles / units)
    counts.visits_in_turn = math.ceil(counts.visits_on_unit / schedule.resident_blocks)
    counts.blocks_in_turn = min(schedule.waves, counts.visits_in_turn)
    steps, links, sweeps = (loop.steps(sizes) for loop in schedule.loops[1:])
    _count_arithmetic(counts, schedule, sizes)
    for operand, ring in schedule.rings.items():
        inner = steps if operand in schedule.roles.pair else 1
        uses = links * (sweeps if operand == schedule.roles.last else inner)
        loads = {
            "block": counts.blocks_in_turn / counts.visits_in_turn,
            "visit": 1,
            "link": links,
            "use": sweeps if operand in schedule.roles.gates else uses,
        }
        _count_loads(counts, schedule, ring, loads[ring.span], sizes)
    _count_stores(counts, schedule, sweeps, sizes)
    _count_memory(counts, schedule, sizes, min(tiles, units * schedule.resident_blocks))
    return counts


def _count_arithmetic(counts: _Usage, schedule: WarpgroupSchedule, sizes: Sizes) -> None:
    """A product takes half a cycle for each column, unless it waits for shared memory."""
    roles, sums, middle = schedule.roles, schedule.sums, schedule.intermediate
    steps, links, sweeps = (loop.steps(sizes) for loop in schedule.loops[1:])

    def add(times: int, terms: int, columns: int, passes_for_rows: int) -> None:
        products = times * schedule.warpgroups * sums.bands * terms // DEPTH
        counts.tensor_cycles += products * max(columns / 2, 16 + passes_for_rows * columns / 64)
        counts.shared_passes += products * (passes_for_rows + columns / 4)
        counts.steps += times

    if roles.pair:
        depth = math.prod(schedule.loops.visits.shape(roles.depth))
        add(links * steps, depth, (middle or sums).width, 16)
    if middle and roles.folds:
        is_ragged = any(_padded_share(schedule, index, sizes) for index in roles.links)
        counts.folds = links * middle.slots * (_CLEARING_FOLD if is_ragged else 1)
    elif middle:
        add(links * sweeps, 2 * middle.width, sums.width, 0)
        counts.splits = links * middle.slots
        if schedule.dtype.name == "float16":  # rows are scaled, and sums scaled back
            counts.splits += links * (middle.slots + sweeps * sums.slots) / 4
    for operand in roles.weights + roles.gates:
        layout, times = (sums, sweeps) if operand in roles.gates else (middle or sums, links)
        array = schedule.operands[operand]
        if operand in schedule.rings:
            _count_runs(counts, layout, array, times)
            continue
        loads = times * layout.entries_of(array.indices)
        counts.early_loads += loads * (operand in schedule.early)
        counts.direct_loads += loads * (operand not in schedule.early)
        lines = RUN if layout.rows[-1] in array.indices[:-1] else 1
        counts.weight_lines += loads * lines * schedule.warpgroups * WARPGROUP // LANES


def _count_runs(counts: _Usage, layout: SumLayout, array: GlobalArray, times: int) -> None:
    """Count the accesses of shared memory by which sums meet their entries of an array."""
    last, itemsize = array.indices[-1], array.dtype.itemsize
    length, _ = layout.run_along(last, array.dtype)
    conflicts = 1 if last in (layout.rows[-1], layout.columns[-1]) else 2
    runs = times * layout.slots / length
    counts.runs += runs
    counts.single_entries += runs * conflicts * (length == 1)
    counts.shared_passes += runs * counts.warpgroups * conflicts * max(4, length * itemsize)


def _count_loads(
    counts: _Usage, schedule: WarpgroupSchedule, ring: Ring, times: float, sizes: Sizes
) -> None:
    (lines, nbytes), last = _lines_and_bytes(schedule, ring, sizes), ring.array.indices[-1]
    counts.loaded_lines += times * lines
    counts.loaded_bytes += times * nbytes
    counts.shared_passes += times * ring.panels.entries * ITEMSIZE / _LINE_BYTES
    if ring.span != "block" and times / ring.copies > counts.laps:
        counts.laps, counts.fewest_copies = times / ring.copies, ring.copies
    if ring.boxes:
        counts.boxes += times * (1 + ring.boxes.count)
        counts.padded_lines += times * lines * _padded_share(schedule, last, sizes)
    elif ring.shifts:
        visits, moves = schedule.loops.visits, times * _moves(ring, RUN)
        others = tuple(index for index in visits.kept if index not in ring.array.indices)
        counts.shifted_loads += moves
        counts.uncached_shifts += moves / max(1, visits.count(others, sizes))
    elif (piece := _piece(schedule, ring, sizes)) > 1:
        counts.loading_moves += times * _moves(ring, piece)
    else:
        counts.blocking_moves += times * _moves(ring, 1)


def _count_stores(counts: _Usage, schedule: WarpgroupSchedule, times: int, sizes: Sizes) -> None:
    if not (ring := schedule.staging):
        lanes = schedule.sums.rows[-1], schedule.sums.columns[-1]
        is_scattered = schedule.result.indices[-1] not in lanes
        counts.direct_stores = times * schedule.sums.slots * (1 + is_scattered)
        return
    lines, nbytes = _lines_and_bytes(schedule, ring, sizes)
    tiles, last = times * schedule.warpgroups, ring.array.indices[-1]
    counts.tiles_stored, counts.result_copies = times, ring.copies
    counts.stored_lines, counts.stored_bytes = tiles * lines, tiles * nbytes
    counts.shared_passes += tiles * ring.panels.entries * ITEMSIZE / _LINE_BYTES
    _count_runs(counts, schedule.sums, ring.array, times)
    if ring.boxes:
        counts.padded_stores = counts.stored_lines * _padded_share(schedule, last, sizes)
    elif ring.shifts:
        counts.shifted_stores = times * _moves(ring, RUN)
        counts.storing_moves = counts.shifted_stores * 2 * RUN**2 / ring.panels.tile[last]
    else:
        counts.storing_moves = times * _moves(ring, _piece(schedule, ring, sizes))


def _padded_share(schedule: WarpgroupSchedule, index: str, sizes: Sizes) -> float:
    visits = schedule.loops.visits
    (length,), tile = visits.array_shape((index,), sizes), visits.tile[index]
    return 1 - length / max(1, length + -length % tile)


def _lines_and_bytes(schedule: WarpgroupSchedule, ring: Ring, sizes: Sizes) -> tuple[float, float]:
    """Count the cache's lines that a tile's own lines reach into, and their bytes in the array."""
    panels, indices = ring.panels, ring.array.moved_indices
    shape = schedule.loops.visits.array_shape(indices, sizes)
    inside = math.prod(min(1, n / panels.tile[i]) for i, n in zip(indices, shape, strict=True))
    stretch = len(ring.boxes.unbroken) if ring.boxes else 1
    pitch = ITEMSIZE * math.prod(shape[-stretch:])
    line = panels.width if ring.boxes else panels.tile[indices[-1]]
    width = ITEMSIZE * line
    straddles = 1 + (width - math.gcd(pitch, width, _LINE_BYTES)) / _LINE_BYTES
    nbytes = inside * panels.entries * ITEMSIZE
    return panels.entries / line * straddles * math.sqrt(inside), nbytes


def _piece(schedule: WarpgroupSchedule, ring: Ring, sizes: Sizes) -> int:
    """Count the entries that a thread moves at once."""
    last = ring.array.moved_indices[-1]
    (length,) = schedule.loops.visits.array_shape((last,), sizes)
    piece = math.gcd(RUN, ring.panels.tile[last], length) if last == ring.panels.along[-1] else 1
    return 1 if piece < RUN and isinstance(schedule.loops.extents[last], str) else piece


def _moves(ring: Ring, piece: int) -> float:
    *outer, run = (ring.panels.tile[index] for index in ring.array.moved_indices)
    pieces = Distribution((*outer, run // piece), WARPGROUP)
    return pieces.steps * (_MOVES_PER_DIVISION if pieces.divides_at_each_step else 1)


def _count_memory(counts: _Usage, schedule: WarpgroupSchedule, sizes: Sizes, blocks: int) -> None:
    visits = schedule.loops.visits
    together = _together(schedule, sizes, blocks)

    def traffic(array: GlobalArray) -> tuple[float, float]:
        shape, run = visits.array_shape(array.indices, sizes), array.dtype.itemsize
        for index, extent in zip(reversed(array.indices), reversed(shape), strict=True):
            covered = visits.tile[index] * together.get(index, 1)
            run *= max(1, min(extent, covered))
            if covered < extent:
                break
        nbytes = array.dtype.itemsize * math.prod(shape)
        return nbytes, nbytes / run

    for array in schedule.operands:
        others: Indices = tuple(index for index in visits.kept if index not in array.indices)
        fresh = visits.fresh_share(array.indices, array.dtype.itemsize, sizes, blocks)
        times, (nbytes, runs) = max(1.0, fresh * visits.count(others, sizes)), traffic(array)
        counts.read_bytes += times * nbytes
        counts.read_runs += times * runs
        counts.skipped_bytes += times * max(0, _LINE_BYTES * runs - nbytes)
    counts.written_bytes, counts.written_runs = traffic(schedule.result)
    if (ring := schedule.staging) and not ring.boxes:
        cuts = visits.count(ring.array.indices[-1:], sizes) - 1
        counts.split_sectors = cuts * math.prod(visits.array_shape(ring.array.indices[:-1], sizes))
    if visits.splits > 1:
        counts.launches, counts.partial_bytes = 2, counts.written_bytes


def _together(schedule: WarpgroupSchedule, sizes: Sizes, blocks: int) -> dict[str, int]:
    """Count the tiles along each index that are at hand at about the same time."""
    visits, together = schedule.loops.visits, {}
    for index in reversed(visits.kept):
        together[index] = max(1, min(blocks, visits.count((index,), sizes)))
        blocks //= together[index]
    return together | {index: 4 for loop in schedule.loops for index in loop.summed[-1:]}
