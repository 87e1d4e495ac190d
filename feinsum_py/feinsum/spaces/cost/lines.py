"""This estimates the seconds of a line schedule, from the busiest resource and the waits."""

import math

from feinsum.device import Limits
from feinsum.expr import Sizes, resolve_shape
from feinsum.kernels.lines.planning import LinePlan
from feinsum.kernels.lines.schedule import LineSchedule
from feinsum.kernels.lines.traffic import LANES, global_passes
from feinsum.kernels.pieces.occupancy import MOST_REGISTERS
from feinsum.kernels.pieces.passes import words
from feinsum.plan import count_bytes
from feinsum.spaces.cost.gpu import CYCLES_PER_SECOND, PER_BYTE, PER_MULTIPLY_ADD, overlapped

_PER_PASS = 1.0
_WAIT_PER_PHASE = 150.0
_WAIT_PER_INSTRUCTION = 4.0
_WAIT_PER_LOADING_PHASE = 900.0
_SHARE_OF_WAIT_WITH_HINTS = 0.85
_SPILL_PENALTY = 2.0


def estimate_lines(schedule: LineSchedule, plan: LinePlan, sizes: Sizes, limits: Limits) -> float:
    (elements,) = resolve_shape([schedule.long], sizes)
    blocks = max(1, math.ceil(elements / schedule.tile))
    computed = frozenset[object](schedule.producers)
    passes = multiply_adds = 0.0
    for mapped in plan.steps:
        step, warps = (
            mapped.step,
            math.ceil(schedule.tile // schedule.runs[mapped] * mapped.threads / LANES),
        )
        passes += schedule.tile * global_passes(mapped, schedule.chain, computed)
        work = math.prod(
            [schedule.runs[mapped], *mapped.in_registers.values(), *step.summed.values()]
        )
        multiply_adds += (
            warps * work * len(step.statements) * words(step.statements[0].target.dtype)
        )
    for fit, _ in schedule.exchanges.values():
        passes += sum(cost for _, cost in fit.costs.values())
    allowed = min(
        MOST_REGISTERS, limits.registers_per_unit / schedule.threads / schedule.resident_blocks
    )
    spills = 1 + _SPILL_PENALTY * max(0, schedule.registers / allowed - 1)
    cycles = overlapped(
        PER_BYTE * count_bytes(schedule.chain, sizes) / blocks,
        spills * _PER_PASS * passes,
        PER_MULTIPLY_ADD * multiply_adds,
        spills * _waits(schedule, plan) / schedule.resident_blocks,
    )
    return float(math.ceil(blocks / limits.units) * cycles / CYCLES_PER_SECOND)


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
