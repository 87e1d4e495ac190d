"""This turns parameters into a CPU schedule that fits the device."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate
from operator import attrgetter

from feinsum.codegen.indexing import ceil_div
from feinsum.codegen.vectors import Vector, widest_vector
from feinsum.device import Limits
from feinsum.errors import IllegalScheduleError
from feinsum.expr import Indices
from feinsum.kernels.cpu.registers import plan_step
from feinsum.kernels.cpu.schedule import LINE_BYTES, ROW, Box, BoxStep, BoxTerm, CpuSchedule
from feinsum.kernels.parameters import ParameterReader
from feinsum.kernels.pieces.rows import RowGroups
from feinsum.plan import Plan, Tensor, arithmetic_dtype, longest_run


def plan_schedule(
    groups: RowGroups, plan: Plan, reader: ParameterReader, limits: Limits
) -> CpuSchedule:
    """`plan` is that of the groups' template, which has one row."""
    box = _choose_box(groups, plan.stages[-1].summed, reader)
    operands = reader.once(plan.order, _global_operands, groups, plan)
    key = plan.order, box.lane_index, box.vector.width, *box.tile.values()
    steps = reader.once(key, lambda: tuple(_plan_steps(plan, box, operands, reader)))
    sizes = [box.local_bytes(step.result) for step in steps[:-1]]
    if reader.word("result") == "streamed":
        sizes.append(box.entries(result := steps[-1].result) * result.dtype.itemsize)
    *starts, end = accumulate((ceil_div(n, LINE_BYTES) * LINE_BYTES for n in sizes), initial=0)
    if end > limits.shared_bytes_per_block:
        raise IllegalScheduleError(f"{end:,} bytes do not fit in local memory")
    walk = _choose_walk(box, plan.expr.output, operands, reader)
    walk += tuple(i for i in plan.stages[-1].summed if box.tile[i] != box.extents[i])
    return CpuSchedule(groups, box, walk, steps, tuple(starts), bool(reader.number("prefetch")))


def _choose_box(groups: RowGroups, summed: Indices, reader: ParameterReader) -> Box:
    """Only the last stage's sums, over `summed`, may be cut."""
    expr = groups.template
    tile = {
        index: reader.number(f"tile_{index}") if index in expr.output else int(extent)
        for index, extent in expr.extents.items()
    }
    cuts = {index: reader.number(f"cuts_{index}") for index in summed}
    if math.prod(cuts.values()) > (longest_run(expr.output_dtypes[0]) or math.inf):
        raise IllegalScheduleError("so many partial sums would round too much")
    tile |= {index: tile[index] // pieces for index, pieces in cuts.items()}
    vector = Vector(arithmetic_dtype(expr.output_dtypes[0]), reader.number("width"))
    extents = {**expr.extents, ROW: len(groups.bindings)}
    return Box(extents, {**tile, ROW: 1}, reader.word("lanes"), vector)


def _global_operands(groups: RowGroups, plan: Plan) -> list[BoxTerm]:
    tensors = {
        term: tensor
        for stage in plan.stages
        for term, tensor in zip(stage.terms, stage.products[0].operands, strict=True)
    }

    def operand(indices: Indices, tensor: Tensor) -> BoxTerm:
        is_shared = len({binding[tensor.position] for binding in groups.bindings}) == 1
        varies_with = frozenset(indices if is_shared else (*indices, ROW))
        return BoxTerm(indices, tensor.dtype, varies_with, tensor)

    return [operand(indices, tensors[term]) for term, indices in enumerate(plan.expr.inputs)]


def _plan_steps(
    plan: Plan, box: Box, operands: Sequence[BoxTerm], reader: ParameterReader
) -> Iterator[BoxStep]:
    registers, dtype = reader.number("registers"), box.vector.dtype
    terms = list(operands)
    for position, operand in enumerate(operands):
        if reader.word(f"operand{position}") == "packed":
            packed = BoxTerm(_panels(plan, position), dtype, operand.varies_with)
            yield (step := _best_step(box, (operand,), packed, (), registers))
            terms[position] = step.result
    for stage in plan.stages:
        sources = tuple(terms[term] for term in stage.terms)
        varies_with = frozenset[str]().union(*(source.varies_with for source in sources))
        result = stage.products[0].result
        term, summed = BoxTerm(stage.output, dtype, varies_with), stage.summed
        if any(box.tile[index] != box.extents[index] for index in summed):
            yield plan_step(box, sources, term, summed, registers)
            sources, summed = (term,), ()
        if result.role == "output":
            term = BoxTerm(stage.output, result.dtype, frozenset((*stage.output, ROW)), result)
        yield (step := _best_step(box, sources, term, summed, registers))
        terms.append(step.result)


def _panels(plan: Plan, position: int) -> Indices:
    """Order a packed operand's indices so that each register's sum reads one run of memory."""
    summed = next(stage.summed for stage in plan.stages if position in stage.terms)
    indices = dict.fromkeys(plan.expr.inputs[position])
    return (*(i for i in indices if i not in summed), *(i for i in summed if i in indices))


def _best_step(
    box: Box, operands: tuple[BoxTerm, ...], result: BoxTerm, summed: Indices, registers: int
) -> BoxStep:
    options = [plan_step(box, operands, result, summed, registers)]
    if box.lane_index not in result.indices:
        options += _with_own_lanes(options[0], registers)
    return min(options, key=attrgetter("cycles"))


def _with_own_lanes(step: BoxStep, registers: int) -> Iterator[BoxStep]:
    """A step without the lane index may take one that ends an operand, and put that last.

    A copy keeps its result's order.
    """
    box, dtype = step.box, step.box.vector.dtype
    ended = [step.result] if len(step.operands) == 1 and not step.summed else step.operands
    ends = dict.fromkeys(term.indices[-1] for term in ended if term.indices)
    for index in (end for end in ends if end in step.result.indices):
        vector = widest_vector(dtype, min(box.vector.width, box.tile[index]) * dtype.itemsize)
        others = (other for other in step.result.indices if other != index)
        result = replace(step.result, indices=(*others, index))
        *operands, priced = map(_as_array, (*step.operands, result))
        own = replace(box, lane_index=index, vector=vector)
        planned = plan_step(own, tuple(operands), priced, step.summed, registers)
        yield replace(planned, operands=step.operands, result=result)


def _as_array(term: BoxTerm) -> BoxTerm:
    """To other lanes than the box's, a packed term is an array in local memory."""
    return replace(term, tensor=term.tensor or Tensor("intermediate", 0, term.dtype))


def _choose_walk(
    box: Box, output: Indices, operands: Sequence[BoxTerm], reader: ParameterReader
) -> Indices:
    """Walk in the output's order, or in an operand's, which then changes as seldom as it can."""
    cut = [index for index in (*output, ROW) if box.tile[index] != box.extents[index]]
    if len(cut) > 1:
        leaders = {f"operand{position}": operand for position, operand in enumerate(operands)}
        if leader := leaders.get(reader.word("walk")):
            first = [i for i in (*leader.indices, ROW) if i in cut and i in leader.varies_with]
            return tuple(dict.fromkeys(first + cut))
    return tuple(cut)
