"""This guesses the cycles that a step of a chain takes for one tile."""

import math
from collections.abc import Iterator

from feinsum.expr.program import Apply, Statement
from feinsum.expr.program.formulas import free_extents, nodes
from feinsum.expr.program.functions import TRANSCENDENTAL
from feinsum.kernels.cpu.registers import access_cycles
from feinsum.kernels.cpu_chain.schedule import ChainStep, PointwiseStep, ProductStep

CYCLES_OF_FUNCTIONS = {
    **dict.fromkeys((*TRANSCENDENTAL, "power", "atan2"), 40),
    "divide": 5,
    "sqrt": 8,
}
_CYCLES_OF_ARITHMETIC = 0.5
_CYCLES_TO_PICK, _CYCLES_TO_ADD = 1.5, 1
"""Each lane pays these."""
_CYCLES_PER_STEP = 30


def step_cycles(step: ChainStep) -> float:
    if isinstance(step, ProductStep):
        return _CYCLES_PER_STEP + step.step.cycles
    vectors = math.prod(step.box.lengths[index] for index in step.loops)
    return _CYCLES_PER_STEP + vectors * _cycles_per_vector(step)


def functions(statement: Statement) -> Iterator[str]:
    return (node.function for node in nodes(statement.value) if isinstance(node, Apply))


def _cycles_per_vector(step: PointwiseStep) -> float:
    """Index arrays are read lane by lane in any layout, and what is added lies in no array."""
    box, statements = step.box, step.statements
    positions = {position for gather in step.gathers for position in gather.positions}
    added = {one.target for one in statements if one.into}
    terms = [term for leaf, term in step.loads.items() if leaf not in positions]
    terms += [term for target, term in step.stores if target not in added]
    cycles = 1 + sum(access_cycles(box.of_dtype(term.dtype), term) for term in terms)
    cycles += sum(
        _CYCLES_TO_PICK * (box.vector.width if box.lane_index in free_extents(gather) else 1)
        for gather in step.gathers
    )
    cycles += len(added) * _CYCLES_TO_ADD * box.vector.width
    operations = (name for statement in statements for name in functions(statement))
    return cycles + sum(CYCLES_OF_FUNCTIONS.get(f, _CYCLES_OF_ARITHMETIC) for f in operations)
