"""Choosing the schedule that an einsum gets in a user's kernel."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial

import numpy as np

from feinsum.codegen.builder import KernelBuilder
from feinsum.codegen.emit import assemble
from feinsum.codegen.folding import Fold
from feinsum.codegen.indexing import Expression
from feinsum.codegen.ports import Port
from feinsum.codegen.wiring import Wiring
from feinsum.device import Device
from feinsum.expr import BatchedEinsum, Dtype, Extent, Sizes
from feinsum.kernels.nest import each_entry, fold_over
from feinsum.recipe import Allowances, Argument, Code, Grid, Params
from feinsum.resolve import Resolver
from feinsum.spaces.base import Space
from feinsum.spaces.cpu import CpuSpace
from feinsum.spaces.fused import generate_wired

_NEST_THREADS = 256
_NEST_UNROLL = 4
_NEST_BLOCKS_PER_UNIT = 16
"""Few, since loopy launches all of them however little work there is."""


@dataclass(frozen=True)
class BridgeSchedule:
    expr: BatchedEinsum
    """Canonical, but perhaps in a neighbour's subscripts, to which `params` then refer."""
    device: Device
    space: Space | None = None
    """None for a plain loop nest, with a thread for each entry."""
    params: Params = field(default_factory=dict)

    @property
    def name(self) -> str:
        return self.space.name if self.space else "nest"

    @property
    def may_write_twice(self) -> bool:
        return isinstance(self.space, CpuSpace)

    def generate(self, wiring: Wiring) -> Code:
        if self.space is None:
            return _generate_nest(self.expr, self.device, wiring)
        return generate_wired(self.space, self.params, wiring)


def choose_schedule(expr: BatchedEinsum, sizes: Sizes, resolver: Resolver) -> BridgeSchedule:
    """Ask the resolver about a canonical einsum. Where no space can fuse, a loop nest serves."""
    if (point := resolver.fusible_point(expr, sizes, Allowances())) is None:
        return BridgeSchedule(expr, resolver.device)
    space, params = point
    assert isinstance(space.expr, BatchedEinsum)
    return BridgeSchedule(space.expr, resolver.device, space, params)


def _generate_nest(expr: BatchedEinsum, device: Device, wiring: Wiring) -> Code:
    threads = min(_NEST_THREADS, device.limits.threads_per_block)
    grid = Grid(expr.output_shape, threads, limit=device.limits.units * _NEST_BLOCKS_PER_UNIT)
    builder = KernelBuilder(device, grid, threads, expr.size_parameters)

    def open_port(argument: Argument, shape: Sequence[Extent], dtype: Dtype) -> Port:
        return Port(builder, [wiring.open(builder, argument, shape, dtype)], len(shape), dtype)

    inputs = {
        name: open_port(Argument("input", position), operand.shape, operand.dtype)
        for position, (name, operand) in enumerate(expr.arrays.items())
    }
    summed = [index for index in expr.extents if index not in expr.output]

    def entries(row: int, kept: list[Expression], depth: list[Expression]) -> list[Expression]:
        point = dict(zip((*expr.output, *summed), kept + depth, strict=True))
        terms = zip(expr.rows[row], expr.inputs, strict=True)
        return [inputs[operand.name].read([point[i] for i in term]) for operand, term in terms]

    with each_entry(builder) as at:
        for row, dtype in enumerate(expr.output_dtypes):
            fold, counts = Fold(expr.semiring, dtype), [expr.extents[index] for index in summed]
            total = fold_over(builder, fold, counts, _NEST_UNROLL, partial(entries, row, at))
            open_port(Argument("output", row), expr.output_shape, dtype).write(at, total)
    return assemble([wiring.finish(builder, index_dtype=np.int64)])
