"""This estimates the seconds of a line schedule, from the busiest resource and the waits.

The constants are fitted to 730 trials of whole operators on an H100.
"""

import math

from feinsum.device import Limits
from feinsum.expr import Sizes, resolve_shape
from feinsum.kernels.lines.planning import LinePlan
from feinsum.kernels.lines.schedule import LineSchedule, MappedStep
from feinsum.kernels.lines.traffic import LANES
from feinsum.kernels.pieces.occupancy import MOST_REGISTERS
from feinsum.kernels.pieces.passes import words
from feinsum.plan import count_bytes, count_entries
from feinsum.spaces.cost.gpu import (
    CYCLES_PER_SECOND,
    PER_BYTE,
    PER_MULTIPLY_ADD,
    loss_for_little_cache,
    overlapped,
)

_PER_GLOBAL_PASS = 0.57
_PER_SHARED_PASS = 0.9
_WAIT_PER_PHASE = 20.0
_WAIT_PER_INSTRUCTION = 3.1
_WAIT_PER_LOADING_PHASE = 820.0
_SHARE_OF_WAIT_WITH_HINTS = 0.91

_REGISTERS_WANTED = 2.5
"""With this many times the estimate, the compiler starts all of a phase's loads together."""
_LOSS_FOR_FEW_REGISTERS = 0.08
_LOSS_FOR_LONG_LINES = 0.16
_LOSS_FOR_A_LONE_BLOCK = 0.38
_CONSTANT_CACHE_BYTES = 4096
_LOSS_PER_CONSTANT_BYTE = 1 / 2048
"""Kernels with larger operators ran 3 to 25 times as slowly as the rest of the model says."""


def estimate_lines(schedule: LineSchedule, plan: LinePlan, sizes: Sizes, limits: Limits) -> float:
    (elements,) = resolve_shape([schedule.long], sizes)
    blocks = max(1, math.ceil(elements / schedule.tile))
    to_shared = sum(n for fit, _ in schedule.exchanges.values() for _, n in fit.costs.values())
    cycles = overlapped(
        PER_BYTE * count_bytes(schedule.chain, sizes) / blocks,
        _PER_GLOBAL_PASS * schedule.tile * plan.global_passes + _PER_SHARED_PASS * to_shared,
        PER_MULTIPLY_ADD * sum(_multiply_adds(schedule, mapped) for mapped in plan.steps),
        _waits(schedule, plan) / schedule.resident_blocks,
    )
    turns = math.ceil(blocks / limits.units)
    return turns * cycles * _losses(schedule, limits) / CYCLES_PER_SECOND


def _multiply_adds(schedule: LineSchedule, mapped: MappedStep) -> float:
    step, run = mapped.step, schedule.runs[mapped]
    warps = math.ceil(schedule.tile // run * mapped.threads / LANES)
    return warps * run * mapped.work * len(step.statements) * words(step.statements[0].target.dtype)


def _waits(schedule: LineSchedule, plan: LinePlan) -> float:
    """Count the cycles of a block that is alone on its unit."""
    loading = sum(bool(schedule.loaded(phase)) for phase in range(len(schedule.phases)))
    loading += bool(schedule.chain.gathers)  # an entry is asked for only once its index is there
    hints = _SHARE_OF_WAIT_WITH_HINTS ** (schedule.prefetches + schedule.streams)
    return (
        _WAIT_PER_PHASE * (len(schedule.phases) + len(schedule.overwriting) / 2)
        + _WAIT_PER_INSTRUCTION * plan.instructions(schedule.runs)
        + _WAIT_PER_LOADING_PHASE * loading * hints
    )


def _losses(schedule: LineSchedule, limits: Limits) -> float:
    """Give the factor by which the way that blocks share a unit slows them."""
    resident, registers = schedule.resident_blocks, schedule.registers
    allowed = min(MOST_REGISTERS, limits.registers_per_unit / schedule.threads / resident)
    constant_bytes = sum(count_entries(one, {}) * one.dtype.itemsize for one in schedule.constants)
    losses = (
        _LOSS_FOR_FEW_REGISTERS * (_REGISTERS_WANTED * registers / allowed - 1),
        _LOSS_FOR_LONG_LINES * registers / MOST_REGISTERS,
        _LOSS_FOR_A_LONE_BLOCK / resident**2,
        _LOSS_PER_CONSTANT_BYTE * constant_bytes * (constant_bytes > _CONSTANT_CACHE_BYTES),
        loss_for_little_cache(resident * schedule.shared_bytes, limits),
    )
    return math.prod(1 + max(0, loss) for loss in losses)
