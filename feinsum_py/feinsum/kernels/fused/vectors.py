"""On a CPU, pointwise statements run a vector at a time along their results' last axis."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from feinsum.codegen.builder import KernelBuilder
from feinsum.codegen.dtypes import working_dtype
from feinsum.codegen.emit import Emitted
from feinsum.codegen.indexing import Expression, less, minimum
from feinsum.codegen.memory import ProgramMemory, coordinates
from feinsum.codegen.vectors import widest_vector
from feinsum.device import Device
from feinsum.expr.program import Access, Apply, Formula, Index, Program, Statement
from feinsum.expr.program.formulas import map_accesses, nodes
from feinsum.expr.program.functions import TRANSCENDENTAL
from feinsum.kernels.cpu.lanes import Lanes
from feinsum.kernels.cpu.schedule import Box
from feinsum.kernels.cpu.tasks import box_grid, each_task
from feinsum.kernels.cpu.views import Point
from feinsum.kernels.fused.wiring import emit_within_limits
from feinsum.plan.fusion import Group

_RUN = 2048
"""This many entries of a row make one task."""
_MOST_CALLS = 100
"""Each call has a loop of its own, and loopy's time grows with the square of their number."""


def has_vector_nest(group: Group, device: Device) -> bool:
    if device.limits.lanes > 1 or group.batch is not None:
        return False
    every = (node for one in group.program.statements for node in nodes(one.value))
    calls = sum(isinstance(node, Apply) and node.function in TRANSCENDENTAL for node in every)
    shape = group.epilogue[0].statement.target.shape
    return bool(shape) and 0 not in shape and calls <= _MOST_CALLS


def generate_vector_nest(group: Group, device: Device) -> Emitted:
    program, statements = group.program, _written_out(group)
    box = _box(statements, device)
    walk = tuple(index for index, length in box.tile.items() if length != box.extents[index])
    builder = KernelBuilder(device, box_grid(box, walk, device), 1, program.size_parameters)
    index, width = box.lane_index, box.vector.width
    length = builder.extent(box.extents[index])
    with each_task(builder, box, walk) as task:
        write = partial(_write_vector, builder, program, statements, width)
        corner = {**dict.fromkeys(box.tile, 0), **task.corner}
        start = builder.let("start", task.place.get(index, 0) * _RUN, np.int64)
        run = builder.let("run", minimum(length - start, _RUN))
        with builder.loop("vector", builder.let("vectors", run // width), unroll=1) as vector:
            first = builder.let("first", start + vector * width, np.int64)
            write(lambda lane: {**corner, index: first + lane}, width)
        if width > 1 and (box.may_overhang(index) or length % width):
            rest = builder.let("rest", run % width)
            with builder.when(*([] if isinstance(rest, int) else [less(0, rest)])):
                write(
                    lambda lane: {**corner, index: minimum(length - rest + lane, length - 1)}, rest
                )
    return emit_within_limits(builder, index_dtype=np.int64)


def _written_out(group: Group) -> list[Statement]:
    """List the epilogue's statements at the same indices, with the producers inlined."""
    epilogue = [member.statement for member in group.epilogue]
    indices = epilogue[0].indices
    producers = {t: one for t, one in group.program.definitions.items() if one not in epilogue}

    def expand(access: Access) -> Formula:
        producer = producers.get(access.array)
        return map_accesses(producer.at(access.subscripts), expand) if producer else access

    return [Statement(s.target, indices, map_accesses(s.at(indices), expand)) for s in epilogue]


def _box(statements: Sequence[Statement], device: Device) -> Box:
    indices = statements[0].indices
    extents = dict(zip(indices, statements[0].target.shape, strict=True))
    index = next((i for i in reversed(indices) if extents[i] != 1), indices[-1])
    run = min(length, _RUN) if isinstance(length := extents[index], int) else _RUN
    dtype = max((working_dtype(one.target.dtype) for one in statements), key=lambda t: t.itemsize)
    vector = widest_vector(dtype, min(device.limits.vector_bytes, run * dtype.itemsize))
    return Box(extents, {**dict.fromkeys(indices, 1), index: run}, index, vector)


def _write_vector(
    builder: KernelBuilder,
    program: Program,
    statements: Sequence[Statement],
    width: int,
    point: Callable[[Expression], Point],
    stored: Expression,
) -> None:
    """`point` says where each lane is. The first lanes are `stored`, and the others repeat one."""
    memory = ProgramMemory(builder, program)

    def read(leaf: Access | Index, lane: Expression) -> Expression:
        if isinstance(leaf, Index):
            return point(lane)[leaf.name]
        return memory.array(leaf.array)[coordinates(leaf, point(lane))]

    lanes = Lanes(memory, width, read)
    values = {one.access: lanes.evaluate(one) for one in statements}
    for result in (access for access in values if access.array in program.stored):
        port = memory.port(result.array)
        with (
            builder.loop("lane", width) as lane,
            builder.when(*([] if stored == width else [less(lane, stored)])),
        ):
            port.write(coordinates(result, point(lane)), values[result](lane))
