"""A group as a plain loop nest: right for any, and on a GPU as fast as any for pointwise work."""

from functools import partial

import numpy as np

from feinsum.codegen.emit import assemble
from feinsum.codegen.folding import Fold
from feinsum.codegen.indexing import Expression
from feinsum.device import Device
from feinsum.expr import Array, BatchedEinsum
from feinsum.kernels.fused.evaluation import Evaluator
from feinsum.kernels.fused.vector_nest import generate_vector_nest, has_vector_nest
from feinsum.kernels.fused.wiring import emit_within_limits
from feinsum.kernels.nest import each_entry, fold_over, nest_builder
from feinsum.plan.fusion import Group
from feinsum.recipe import Code

_THREADS = 256
_UNROLL = 4


def generate_nest(group: Group, device: Device) -> Code:
    if has_vector_nest(group, device):
        return generate_vector_nest(group, device)
    program, names = group.program, group.program.size_parameters
    first = group.batch.rows[0] if group.batch else group.followers[0].statement
    threads = min(_THREADS, device.limits.threads_per_block)
    builder = nest_builder(first.target.shape, device, threads, names)
    evaluator = Evaluator(builder, program, dict(zip(names, names, strict=True)))
    with each_entry(builder) as at:
        if group.batch:
            einsum, statements = group.batch
            summed = [n for index, n in einsum.extents.items() if index not in einsum.output]
            for row, statement in zip(einsum.rows, statements, strict=True):
                fold = Fold(einsum.semiring, statement.target.dtype)
                operands = partial(_operands, evaluator, einsum, row, at)
                evaluator.keep(
                    statement.target, at, fold_over(builder, fold, summed, _UNROLL, operands)
                )
        evaluator.follow(group.followers, at)
    return assemble([emit_within_limits(builder, index_dtype=np.int64)], scalars=program.scalars)


def _operands(
    evaluator: Evaluator,
    einsum: BatchedEinsum,
    row: tuple[Array, ...],
    kept: list[Expression],
    depth: list[Expression],
) -> list[Expression]:
    point = dict(zip(dict.fromkeys((*einsum.output, *einsum.extents)), kept + depth, strict=True))
    terms = zip(row, einsum.inputs, strict=True)
    return [evaluator.entry(array, [point[index] for index in term]) for array, term in terms]
