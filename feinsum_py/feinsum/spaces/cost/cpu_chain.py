"""This roughly counts an in-cache schedule's cycles, and what splitting the chain would take."""

import math

from feinsum.codegen.indexing import ceil_div
from feinsum.device import Device
from feinsum.expr import Sizes, resolve_shape
from feinsum.expr.program import Program
from feinsum.expr.program.formulas import free_extents
from feinsum.expr.program.functions import TRANSCENDENTAL
from feinsum.kernels.cpu.schedule import LINE_BYTES, most_blocks
from feinsum.kernels.cpu_chain.cycles import CYCLES_OF_FUNCTIONS, functions, step_cycles
from feinsum.kernels.cpu_chain.schedule import (
    CpuChainSchedule,
)
from feinsum.plan import count_work
from feinsum.plan.fusion import find_groups
from feinsum.plan.work import count_entries
from feinsum.spaces.cost.cpu import Fetch, kernel_seconds, spilt_cycles
from feinsum.spaces.cost.nominal import CPU_HERTZ, Nominal

_CYCLES_OF_A_CHECKED_ACCESS = 5
_SPLIT_EFFICIENCY = 0.4
"""The model grants a typical kernel this fraction of its floor."""


def estimate_cpu_chain(schedule: CpuChainSchedule, sizes: Sizes, device: Device) -> float:
    (elements,) = resolve_shape([schedule.long], sizes)
    tasks = max(1, ceil_div(elements, schedule.tile))
    blocks = min(tasks, most_blocks(device.limits.units))
    local_bytes = max((buffer.end for buffer in schedule.buffers.values()), default=0)
    cycles = blocks * sum(map(step_cycles, schedule.setup))
    cycles += tasks * (sum(map(step_cycles, schedule.steps)) + spilt_cycles(local_bytes))
    fetches = (
        Fetch(tasks * stream.lines * LINE_BYTES, False, stream in schedule.prefetched)
        for stream in schedule.streams
    )
    return kernel_seconds(cycles, fetches, tasks, device)


def split_seconds(chain: Program, sizes: Sizes, device: Device) -> float:
    """Guess the time with a kernel for each einsum, which calls its fused work for each entry."""
    nominal = Nominal.of(device)
    floors = sum(nominal.seconds(count_work(one.program, sizes)) for one in find_groups(chain))
    cycles = sum(
        count_entries(statement.target, sizes) * CYCLES_OF_FUNCTIONS[name]
        for statement in chain.statements
        for name in functions(statement)
        if name in TRANSCENDENTAL
    )
    for gather in chain.gathers:
        entries = math.prod(resolve_shape(free_extents(gather).values(), sizes))
        cycles += entries * _CYCLES_OF_A_CHECKED_ACCESS
    return floors / _SPLIT_EFFICIENCY + cycles / (CPU_HERTZ * device.limits.units)
