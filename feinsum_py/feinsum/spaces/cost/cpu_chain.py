"""This roughly counts an in-cache schedule's cycles, and what splitting the chain would take."""

import math
from collections.abc import Iterator

from feinsum.codegen.indexing import ceil_div
from feinsum.device import Device
from feinsum.expr import Sizes, resolve_shape
from feinsum.expr.program import Apply, Program, Statement
from feinsum.expr.program.formulas import nodes
from feinsum.expr.program.functions import TRANSCENDENTAL
from feinsum.kernels.cpu.registers import access_cycles
from feinsum.kernels.cpu.schedule import LINE_BYTES, most_blocks
from feinsum.kernels.cpu_chain.schedule import (
    ChainStep,
    CpuChainSchedule,
    PointwiseStep,
    ProductStep,
)
from feinsum.plan import count_work
from feinsum.plan.fusion import find_groups
from feinsum.plan.work import count_entries
from feinsum.spaces.cost.cpu import Fetch, kernel_seconds, spilt_cycles
from feinsum.spaces.cost.nominal import CPU_HERTZ, Nominal

_CYCLES_OF_FUNCTIONS = {
    **dict.fromkeys((*TRANSCENDENTAL, "power", "atan2"), 40),
    "divide": 5,
    "sqrt": 8,
}
_CYCLES_OF_ARITHMETIC = 0.5
_CYCLES_PER_STEP = 30
_SPLIT_EFFICIENCY = 0.4
"""The model grants a typical kernel this fraction of its floor."""


def estimate_cpu_chain(schedule: CpuChainSchedule, sizes: Sizes, device: Device) -> float:
    (elements,) = resolve_shape([schedule.long], sizes)
    tasks = max(1, ceil_div(elements, schedule.tile))
    blocks = min(tasks, most_blocks(device.limits.units))
    local_bytes = max((buffer.end for buffer in schedule.buffers.values()), default=0)
    cycles = blocks * sum(map(_cycles, schedule.setup))
    cycles += tasks * (sum(map(_cycles, schedule.steps)) + spilt_cycles(local_bytes))
    fetches = (
        Fetch(tasks * stream.lines * LINE_BYTES, False, schedule.prefetch)
        for stream in schedule.streams
    )
    return kernel_seconds(cycles, fetches, tasks, device)


def _cycles(step: ChainStep) -> float:
    if isinstance(step, ProductStep):
        return _CYCLES_PER_STEP + step.step.cycles
    vectors = math.prod(step.box.lengths[index] for index in step.loops)
    return _CYCLES_PER_STEP + vectors * _cycles_per_vector(step)


def _cycles_per_vector(step: PointwiseStep) -> float:
    moves = sum(access_cycles(step.box.of_dtype(term.dtype), term) for term in step.terms)
    operations = (name for statement in step.statements for name in _functions(statement))
    return 1 + moves + sum(_CYCLES_OF_FUNCTIONS.get(f, _CYCLES_OF_ARITHMETIC) for f in operations)


def _functions(statement: Statement) -> Iterator[str]:
    return (node.function for node in nodes(statement.value) if isinstance(node, Apply))


def split_seconds(chain: Program, sizes: Sizes, device: Device) -> float:
    """Guess the time with a kernel for each einsum, which calls its fused work for each entry."""
    nominal = Nominal.of(device)
    floors = sum(nominal.seconds(count_work(one.program, sizes)) for one in find_groups(chain))
    cycles = sum(
        count_entries(statement.target, sizes) * _CYCLES_OF_FUNCTIONS[name]
        for statement in chain.statements
        for name in _functions(statement)
        if name in TRANSCENDENTAL
    )
    return floors / _SPLIT_EFFICIENCY + cycles / (CPU_HERTZ * device.limits.units)
