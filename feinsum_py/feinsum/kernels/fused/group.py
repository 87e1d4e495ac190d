"""One plain kernel is right for any group, and as fast as any for pointwise work."""

import numpy as np

from feinsum.canonical import own_form
from feinsum.codegen.emit import Emitted, assemble
from feinsum.codegen.memory import ProgramMemory
from feinsum.codegen.wiring import wired
from feinsum.device import Device
from feinsum.kernels.fused.evaluation import GroupEvaluator
from feinsum.kernels.fused.vectors import generate_vector_nest, has_vector_nest
from feinsum.kernels.fused.wiring import GroupWiring, emit_within_limits
from feinsum.kernels.nest import NestSchedule, each_entry, generate_nest
from feinsum.kernels.pieces.arrays import with_updates
from feinsum.plan.fusion import Group
from feinsum.recipe import Code


def generate_group(group: Group, device: Device) -> Code:
    program = group.program
    if group.batch:
        einsum, dtypes = group.batch.einsum, [row.target.dtype for row in group.batch.rows]
        expr = wired(einsum, GroupWiring(group, own_form(einsum), einsum, has_all_sizes=True))
        kernel = generate_nest(expr, NestSchedule(), device, program.size_parameters, dtypes)
    elif has_vector_nest(group, device):
        kernel = generate_vector_nest(group, device)
    else:
        kernel = _generate_pointwise(group, device)
    return with_updates(assemble([kernel], scalars=program.scalars), program)


def _generate_pointwise(group: Group, device: Device) -> Emitted:
    shape, names = group.epilogue[0].statement.target.shape, group.program.size_parameters
    builder = NestSchedule().builder(shape, names, device)
    evaluator = GroupEvaluator(ProgramMemory(builder, group.program))
    with each_entry(builder) as at:
        evaluator.follow(group.epilogue, at)
    return emit_within_limits(builder, index_dtype=np.int64)
