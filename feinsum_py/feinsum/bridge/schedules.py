"""Choosing the schedule that an einsum gets in a user's kernel."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

import numpy as np

from feinsum.canonical import EinsumForm, respell_like
from feinsum.codegen.builder import KernelBuilder
from feinsum.codegen.emit import assemble
from feinsum.codegen.folding import Fold
from feinsum.codegen.indexing import Expression
from feinsum.codegen.ports import Port
from feinsum.codegen.wiring import Wiring, wired
from feinsum.device import Device
from feinsum.errors import IllegalScheduleError
from feinsum.expr import BatchedEinsum, Dtype, Extent, Sizes
from feinsum.recipe import Argument, Code, Grid, Params
from feinsum.spaces import Space
from feinsum.spaces.cpu import CpuSpace
from feinsum.spaces.pieces.nest import each_entry, fold_over
from feinsum.spaces.single import FUSIBLE_SPACES, by_promise
from feinsum.store import Record, StoredCode, rank_for

_NEST_THREADS = 256
_NEST_UNROLL = 4
_NEST_BLOCKS_PER_UNIT = 16
"""Few, since loopy launches all of them however little work there is."""


@dataclass(frozen=True)
class Schedule:
    expr: BatchedEinsum
    """Canonical, but perhaps in a relative's subscripts, to which `params` then refer."""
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
        space = type(self.space)(wired(self.expr, wiring), self.space.sizes, self.device)
        return space.generate(self.params)


def choose_schedule(
    form: EinsumForm, sizes: Sizes, records: Sequence[Record], stored: StoredCode
) -> Schedule:
    """The nearest record that can be fused, else a relative's, else the untuned default."""
    return next(_schedules(form, sizes, records, stored))


def _schedules(
    form: EinsumForm, sizes: Sizes, records: Sequence[Record], stored: StoredCode
) -> Iterator[Schedule]:
    expr, device, canonical_sizes = form.expr, stored.device, form.canonical_sizes(sizes)
    for record in rank_for(device, records, sizes):
        if space := _space_of(record, expr, form.canonical_sizes(record.sizes), device):
            with suppress(IllegalScheduleError):
                yield Schedule(expr, device, space, space.assess(record.params).params)
    for relative in stored.relatives(expr, canonical_sizes):
        assert isinstance(relative.expr, BatchedEinsum)
        respelt = respell_like(expr, relative.expr)
        if space := _space_of(relative.record, respelt, canonical_sizes, device):
            with suppress(IllegalScheduleError):
                yield Schedule(respelt, device, space, space.nearest(relative.record.params))
    for space in by_promise([kind(expr, canonical_sizes, device) for kind in FUSIBLE_SPACES]):
        for params in space.starting_points():
            yield Schedule(expr, device, space, params)
    yield Schedule(expr, device)


def _space_of(record: Record, expr: BatchedEinsum, sizes: Sizes, device: Device) -> Space | None:
    """None if the record rounds to TF32, or has a route that needs its operands in memory."""
    for kind in FUSIBLE_SPACES:
        if (kind.name, kind.version) == (record.space, record.space_version):
            space = kind(expr, sizes, device)
            return space if space.applies() and not record.recipe.tf32 else None
    return None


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
