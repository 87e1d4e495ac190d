"""With this cheap model of a kernel's time, the search avoids hopeless points.

A kernel is as slow as the resource that it asks most of, or as the chain of waits in one block if
other blocks cannot hide it. The constants are in cycles of one unit, fitted to trials on an H100.
Elsewhere they still rank schedules well enough for a start.
"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from feinsum.device import Limits
from feinsum.expr import Dtype
from feinsum.expr.dtypes import is_half
from feinsum.kernels.pieces.access import AccessPattern
from feinsum.kernels.pieces.layout import Cut, FittedLayout, SharedLayout
from feinsum.kernels.pieces.occupancy import MOST_REGISTERS, SCHEDULERS_PER_UNIT
from feinsum.kernels.pieces.passes import Demands

CYCLES_PER_SECOND = 1.755e9
_SLOWDOWN_OF_HALVES = 1.25
_SHARPNESS = 2.9
"""Resources overlap imperfectly: their times combine in this norm rather than by a maximum."""

PER_BYTE = 0.078
_PER_CACHED_BYTE = 0.008
_PER_STORED_SECTOR = 1.5
_PER_SHARED_PASS = 0.92
_PER_GLOBAL_LINE = 1.3
_PER_COPIED_LINE = 1.8
_PER_INSTRUCTION = 0.22
PER_MULTIPLY_ADD = 0.25
_PER_MMA = 4.5
_INSTRUCTIONS_PER_GATHER = 12
_LINES_PER_GATHER = 4

_WAIT_PER_INSTRUCTION = 2.6
_WAIT_PER_MMA = 13.0
_WAIT_PER_STEP = 46.0
_WAIT_PER_BARRIER = 94.0
_WAIT_PER_DIRECT_STEP = 750.0
_WAIT_PER_DIRECT_LOAD = 190.0
_MEMORY_LATENCY = 1200.0
_START_UP = 460.0
_PER_SET_UP_BYTE = 0.04
_PER_TILE_OF_A_WARP = 15.0
_REGISTER_UNDERESTIMATE = 1.2
_SPILL_PENALTY = 1.9
_HARMLESS_SHARE_OF_SHARED = 0.8
_LOSS_FOR_LITTLE_CACHE = 1.2
_BURST_BYTES = 26.0
"""Each separate run of global memory wastes this much."""


@dataclass
class ResourceCounts:
    """One step of one block asks this of its unit. Instructions are those of a warp."""

    warps: float
    bytes: float = 0
    """These bytes come from memory or go to it."""
    cached_bytes: float = 0
    runs: float = 0
    stored_sectors: float = 0
    shared_passes: float = 0
    global_lines: float = 0
    copied_lines: float = 0
    instructions: float = 0
    multiply_adds: float = 0
    mmas: float = 0
    barriers: float = 0
    # The rest are those of one warp, which waits for each in turn.
    own_instructions: float = 0
    own_mmas: float = 0
    own_steps: float = 0
    own_direct_steps: float = 0
    own_direct_loads: float = 0

    def _issue(self, instructions: float, warps: float) -> None:
        self.instructions += instructions
        self.own_instructions += instructions / warps

    def add_arithmetic(self, demands: Demands, finished: float = 1) -> None:
        """`finished` is the share of the steps in which the sums are cleared and stored."""
        self._issue(demands.instructions + finished * demands.bookkeeping, demands.busy_warps)
        self.multiply_adds += demands.multiply_adds
        self.mmas += demands.mmas
        self.own_mmas += demands.mmas / demands.busy_warps
        self.own_steps += demands.steps
        self._issue(_INSTRUCTIONS_PER_GATHER * demands.gathers, demands.busy_warps)
        self.global_lines += _LINES_PER_GATHER * demands.gathers

    def add_shared(
        self, demands: Demands, pattern: AccessPattern, fit: FittedLayout, share: float = 1
    ) -> None:
        instructions, passes = fit.costs[pattern]
        self._issue(share * instructions, demands.busy_warps)
        self.shared_passes += share * passes

    def add_global(
        self,
        demands: Demands,
        pattern: AccessPattern,
        shape: Sequence[int],
        itemsize: int,
        role: str,
        share: float = 1,
    ) -> None:
        """`role` is "output", "input", or "constant" for an input that stays in the cache."""
        strides = tuple(math.prod(shape[axis + 1 :]) for axis in range(len(shape)))
        lines, sectors = pattern.in_global(strides, itemsize)
        self._issue(2 * share * pattern.count, demands.busy_warps)
        self.global_lines += share * lines
        if role == "output":
            self.stored_sectors += share * sectors
        elif role == "input":
            self.own_direct_loads += share * pattern.count / demands.busy_warps

    def add_copy(
        self, layout: SharedLayout, cut: Cut, lanes: int, role: str, share: float = 1
    ) -> None:
        first, width = layout.contiguous_run(cut)
        entries = math.prod(layout.shape)
        moves = entries / width / lanes
        per_move = (4 if role == "output" else 3) + 4 * (first > 0)
        self._issue(
            share * (math.ceil(moves / self.warps) * per_move + 15) * self.warps, self.warps
        )
        run_bytes = math.prod(layout.shape[cut.axis :]) * layout.itemsize
        runs = math.prod(layout.shape[: cut.axis])
        self.copied_lines += share * max(moves, runs * max(1, run_bytes / 128))
        if role == "output":
            self.stored_sectors += share * runs * max(1, run_bytes / 32)

    def add_traffic(
        self, shape: Sequence[int], cut: Cut, itemsize: int, fresh: float, share: float = 1
    ) -> None:
        """Count a tile of which the part `fresh` is not in the cache."""
        nbytes = share * math.prod(shape) * itemsize
        self.bytes += nbytes * fresh
        self.cached_bytes += nbytes * (1 - fresh)
        if cut.axis:
            self.runs += share * fresh * math.prod(shape[: cut.axis])


@dataclass(frozen=True)
class LaunchShape:
    """This says how the steps are spread over the device."""

    tiles: int
    steps_per_tile: int
    resident_blocks: int
    waves: int
    registers: int
    """A thread is estimated to need this many registers."""
    ahead: float | None
    """The inputs' copies run this many steps ahead. It is None if nothing is copied."""
    set_up_bytes: int = 0
    """Each block loads this much before its first step."""


def estimate_seconds(counts: ResourceCounts, launch: LaunchShape, limits: Limits) -> float:
    per_unit = math.ceil(max(1, launch.tiles) / limits.units)
    resident = min(launch.resident_blocks, per_unit)
    waves = min(launch.waves, math.ceil(per_unit / resident))
    threads = counts.warps * limits.lanes * launch.resident_blocks
    allowed = min(MOST_REGISTERS, limits.registers_per_unit / threads)
    spills = 1 + _SPILL_PENALTY * max(0, _REGISTER_UNDERESTIMATE * launch.registers / allowed - 1)
    is_gpu = limits.lanes > 1
    times = (
        PER_BYTE * (counts.bytes + _BURST_BYTES * counts.runs)
        + _PER_CACHED_BYTE * counts.cached_bytes,
        _PER_STORED_SECTOR * counts.stored_sectors * is_gpu,
        spills * _PER_SHARED_PASS * counts.shared_passes
        + _PER_GLOBAL_LINE * counts.global_lines
        + _PER_COPIED_LINE * counts.copied_lines,
        spills * _PER_INSTRUCTION * (counts.instructions + _PER_TILE_OF_A_WARP * counts.warps),
        imbalance(counts.warps * resident, limits)
        * (PER_MULTIPLY_ADD * counts.multiply_adds + _PER_MMA * counts.mmas),
        spills * _waits(counts, launch.ahead) / resident * is_gpu,
    )
    cycles = overlapped(*times)
    # Later waves take the place of whichever block ends first, so only their last is rounded up.
    tiles = resident * math.ceil(per_unit / resident) if waves == 1 else per_unit + resident / 2
    start_up = _START_UP + _PER_SET_UP_BYTE * launch.set_up_bytes * resident
    total = tiles * launch.steps_per_tile * cycles + waves * start_up
    return float(total / CYCLES_PER_SECOND)


def overlapped(*times: float, sharpness: float = _SHARPNESS) -> float:
    """Combine the times of resources that work side by side."""
    return float(sum(time**sharpness for time in times) ** (1 / sharpness))


def slowdown_of(dtypes: Iterable[Dtype]) -> float:
    """The model was fitted to wider dtypes. Products of 16 bits take this much longer."""
    return _SLOWDOWN_OF_HALVES if all(map(is_half, dtypes)) else 1


def loss_for_little_cache(shared_bytes: int, limits: Limits) -> float:
    """Shared memory is taken from the cache, which gathers and other loads in flight need."""
    share = shared_bytes / limits.shared_bytes_per_unit
    return _LOSS_FOR_LITTLE_CACHE * max(0, share - _HARMLESS_SHARE_OF_SHARED)


def imbalance(warps: float, limits: Limits) -> float:
    """Each scheduler has its own arithmetic units, so the one with most warps sets the pace."""
    each = warps / SCHEDULERS_PER_UNIT
    return math.ceil(each) / each if limits.lanes > 1 else 1


def _waits(counts: ResourceCounts, ahead: float | None) -> float:
    """Guess the cycles of a step, were the block alone on its unit."""
    cycles = (
        _WAIT_PER_INSTRUCTION * (_PER_TILE_OF_A_WARP + counts.own_instructions)
        + _WAIT_PER_MMA * counts.own_mmas
        + _WAIT_PER_STEP * counts.own_steps
        + _WAIT_PER_BARRIER * counts.barriers
        + _WAIT_PER_DIRECT_STEP * counts.own_direct_steps
        + _WAIT_PER_DIRECT_LOAD * counts.own_direct_loads
    )
    if ahead is None:
        return cycles
    return (
        max(cycles, (_MEMORY_LATENCY + 0.3 * cycles) / ahead) if ahead else cycles + _MEMORY_LATENCY
    )
