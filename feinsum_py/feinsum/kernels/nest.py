"""The plainest loop nest has a thread for each entry of a result, and a loop for each sum."""

import math
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

import numpy as np

from feinsum.codegen.builder import KernelBuilder
from feinsum.codegen.emit import Emitted
from feinsum.codegen.folding import Fold
from feinsum.codegen.indexing import Expression, ceil_div, digits, less
from feinsum.codegen.ports import Port
from feinsum.codegen.sums import innermost_unrolled, summing
from feinsum.codegen.wiring import wiring_of
from feinsum.device import Device
from feinsum.expr import Array, BatchedEinsum, Dtype, Extent
from feinsum.recipe import Argument, Grid


@dataclass(frozen=True)
class NestSchedule:
    threads: int = 256
    unroll: int = 4
    blocks_per_unit: int = 4096

    def builder(
        self, shape: tuple[Extent, ...], size_parameters: Sequence[str], device: Device
    ) -> KernelBuilder:
        threads = min(self.threads, device.limits.threads_per_block)
        grid = Grid(shape, per_block=threads, limit=device.limits.units * self.blocks_per_unit)
        return KernelBuilder(device, grid, threads, size_parameters)


def generate_nest(
    expr: BatchedEinsum,
    schedule: NestSchedule,
    device: Device,
    size_parameters: Sequence[str],
    result_dtypes: Sequence[Dtype],
) -> Emitted:
    """Write all rows of a plain or wired einsum, one after another at each entry."""
    builder, wiring = schedule.builder(expr.output_shape, size_parameters, device), wiring_of(expr)
    positions = {array: position for position, array in enumerate(expr.arrays.values())}

    def open_port(argument: Argument, shape: Sequence[Extent], dtype: Dtype) -> Port:
        return Port(builder, [wiring.open(builder, argument, shape, dtype)], len(shape), dtype)

    outputs = [
        open_port(Argument("output", row), expr.output_shape, dtype)
        for row, dtype in enumerate(result_dtypes)
    ]
    inputs = {a: open_port(Argument("input", k), a.shape, a.dtype) for a, k in positions.items()}
    with each_entry(builder) as coordinates:
        kept = [builder.let("kept", coordinate, np.int64) for coordinate in coordinates]
        for row, output, dtype in zip(expr.rows, outputs, result_dtypes, strict=True):
            fold = Fold(expr.semiring, dtype)
            output.write(kept, _total(builder, expr, row, inputs, kept, fold, schedule.unroll))
    return wiring.finish(builder, index_dtype=np.int64)


@contextmanager
def each_entry(
    builder: KernelBuilder, shape: Sequence[Extent] | None = None
) -> Iterator[list[Expression]]:
    """Run the body at the coordinates of each entry of `shape`, by default a nest's result."""
    extents = builder.grid.work if shape is None else shape
    box = [builder.extent(n) or 1 for n in extents]  # an empty result is never launched
    entries, sweep = math.prod(box), builder.grid.limit * builder.threads
    sweeps = builder.let("sweeps", ceil_div(entries, sweep), np.int64)
    with builder.loop("sweep", sweeps, unroll=1) as step:
        first = step * sweep + builder.block * builder.threads
        entry = builder.let("entry", first + builder.thread, np.int64)
        with builder.when(less(entry, entries)):
            yield digits(entry, box)


def _total(
    builder: KernelBuilder,
    expr: BatchedEinsum,
    row: Sequence[Array],
    inputs: Mapping[Array, Port],
    kept: list[Expression],
    fold: Fold,
    unroll: int,
) -> Expression:
    summed = {index: n for index, n in expr.extents.items() if index not in expr.output}
    total = builder.private_array("total", (), fold.dtype)
    builder.assign(total[()], fold.identity)
    if 0 not in summed.values():
        loops = innermost_unrolled(list(map(builder.extent, summed.values())), unroll)
        with summing(builder, "summed", loops, [total], fold.run) as depth:
            point = dict(zip((*expr.output, *summed), kept + depth, strict=True))
            terms = zip(row, expr.inputs, strict=True)
            entries = (inputs[array].read([point[i] for i in term]) for array, term in terms)
            builder.assign(total[()], fold.step(total[()], fold.combine(entries)))
    return total[()]
