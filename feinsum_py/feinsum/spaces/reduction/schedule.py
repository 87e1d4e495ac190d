"""A reduction kernel as small, frozen data, and what it asks of the device.

Threads lie along summed indices as well as the result's, and read straight from global memory.
Their partial sums meet in shared memory in a fixed order, so the same input gives the same bits.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from feinsum.codegen.indexing import ceil_div
from feinsum.device import Device
from feinsum.errors import IllegalScheduleError
from feinsum.expr import Indices, Sizes
from feinsum.plan import Product, Stage, Tensor, single_stage_plan
from feinsum.spaces.pieces.banks import Touch
from feinsum.spaces.pieces.boxed import BoxSchedule, split_sum
from feinsum.spaces.pieces.cost import Launching, Load
from feinsum.spaces.pieces.layout import Fit, fit_layout
from feinsum.spaces.pieces.multiply import Pass, checked, lanes_of
from feinsum.spaces.pieces.reading import Reading
from feinsum.spaces.pieces.residency import choose_residency
from feinsum.spaces.pieces.rows import RowGroups
from feinsum.spaces.pieces.scalar import ScalarPass
from feinsum.spaces.pieces.tiling import Tiling

PARTIAL_TERM = -1


@dataclass(frozen=True)
class ReductionSchedule(BoxSchedule):
    combine: Pass | None
    """Adds up the threads' partial sums; None if each entry of the result has one thread."""
    partials: Mapping[Tensor, Fit]
    """For each result, the layout of its partial sums: the summed indices, then its own."""

    def tally(self, sizes: Sizes, device: Device) -> tuple[Load, Launching]:
        demands, finished = self.multiply.demands, 1 / self.tiling.steps(sizes)
        load = Load(warps=self.multiply.threads / device.limits.lanes, own_direct_steps=1)
        load.add_arithmetic(demands)
        for term, tensor, touch in demands.touches:
            if term != self.result_term or not self.combine:
                shape = self.tiling.array_shape(self.indices(term), sizes)
                share = finished if term == self.result_term else 1
                load.add_global(demands, touch, shape, tensor.dtype.itemsize, tensor.role, share)
        if self.combine:
            load.barriers = 2 * finished
            for fit in self.partials.values():
                for touch in fit.costs:
                    load.add_shared(self.combine.demands, touch, fit, 2 * finished)
        self.add_traffic(load, sizes, device)
        return load, self.launching(sizes, None)


def thread_order(stage: Stage, extents: Mapping[str, int]) -> Indices:
    """Neighbouring threads read neighbouring entries of the largest operand."""
    largest = max(stage.inputs, key=lambda indices: math.prod(extents[i] for i in set(indices)))
    every = stage.output + stage.summed
    return tuple(sorted(every, key=lambda index: largest.index(index) if index in largest else -1))


def plan_schedule(
    groups: RowGroups, order: Indices, reading: Reading, sizes: Sizes, device: Device
) -> ReductionSchedule:
    stage, lanes = single_stage_plan(groups.template).stages[0], device.limits.lanes
    spread = {index: reading.number(f"threads_{index}") for index in order}
    block = tuple(reading.number(f"block_{index}") for index in order)
    tile = {index: spread[index] * length for index, length in zip(order, block, strict=True)}
    threads, result = ceil_div(math.prod(spread.values()), lanes) * lanes, len(stage.inputs)
    if threads > device.limits.threads_per_block:
        raise IllegalScheduleError(f"{threads} threads do not fit a block")
    multiply = checked(
        ScalarPass(
            tuple(tile.items()),
            order,
            result,
            frozenset(),
            threads,
            ((result, stage),),
            block,
            lanes,
        )
    )

    kept, summed = (tuple(i for i in order if i in group) for group in (stage.output, stage.summed))
    combine, partials = None, {}
    if any(spread[index] > 1 for index in summed):
        combine = _combining_pass(stage, {**tile, **{i: spread[i] for i in summed}}, threads, lanes)
        partials = _lay_out_partials(stage, multiply, combine, lanes)
    shared_bytes = sum(fit.layout.nbytes for fit in partials.values())
    resident = choose_residency(reading, device.limits, [multiply], shared_bytes)
    tiling = Tiling(groups.template.extents, tile, kept, summed)
    tiling = split_sum(tiling, reading, sizes, device.limits.units * resident, groups)
    return ReductionSchedule(
        groups, stage, tiling, multiply, resident, reading.number("waves"), combine, partials
    )


def _combining_pass(stage: Stage, extents: Mapping[str, int], threads: int, lanes: int) -> Pass:
    """A stage of its own, from the partial sums of each result to that result."""
    products = tuple(Product((result,), result) for _, result in stage.products)
    partials = (stage.summed + stage.output,)
    adding = replace(stage, terms=(PARTIAL_TERM,), inputs=partials, products=products)
    result, block = len(stage.inputs), (1,) * len(stage.output)
    common = (tuple(extents.items()), stage.output, result, frozenset[int](), threads)
    return checked(ScalarPass(*common, ((result, adding),), block, lanes))


def _lay_out_partials(stage: Stage, multiply: Pass, combine: Pass, lanes: int) -> dict[Tensor, Fit]:
    indices, crew = stage.summed + stage.output, multiply.distribution.crew
    task = dict(
        zip(multiply.order, multiply.distribution.coordinates(np.arange(lanes) % crew), strict=True)
    )
    shape = tuple(combine.extents[index] for index in indices)
    written = Touch(lanes_of([task[index] for index in indices], lanes), math.prod(shape) / lanes)
    read = next(touch for term, _, touch in combine.demands.touches if term == PARTIAL_TERM)
    return {
        product.result: fit_layout(shape, product.dtype.itemsize, (written, read), None)
        for product in stage.products
    }
