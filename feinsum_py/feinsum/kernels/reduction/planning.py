"""This turns the reduction space's parameters into a schedule that fits the device."""

import math
from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from feinsum.codegen.indexing import ceil_div
from feinsum.device import Device
from feinsum.errors import IllegalScheduleError
from feinsum.expr import Indices, Sizes
from feinsum.kernels.parameters import ParameterReader
from feinsum.kernels.pieces.access import AccessPattern
from feinsum.kernels.pieces.boxes import split_sum
from feinsum.kernels.pieces.layout import FittedLayout, fit_layout
from feinsum.kernels.pieces.occupancy import occupancy_of_passes
from feinsum.kernels.pieces.passes import Pass, checked, lanes_of
from feinsum.kernels.pieces.rows import RowGroups
from feinsum.kernels.pieces.scalar import ScalarPass
from feinsum.kernels.pieces.tiling import Tiling
from feinsum.kernels.reduction.schedule import PARTIAL_TERM, ReductionSchedule
from feinsum.plan import Product, Stage, Tensor, single_stage_plan


def thread_order(stage: Stage, extents: Mapping[str, int]) -> Indices:
    """Neighbouring threads read neighbouring entries of the largest operand."""
    largest = max(stage.inputs, key=lambda indices: math.prod(extents[i] for i in set(indices)))
    every = stage.output + stage.summed
    return tuple(sorted(every, key=lambda index: largest.index(index) if index in largest else -1))


def plan_schedule(
    groups: RowGroups, order: Indices, reader: ParameterReader, sizes: Sizes, device: Device
) -> ReductionSchedule:
    (stage,) = reader.once(groups.copies, lambda: single_stage_plan(groups.template).stages)
    lanes = device.limits.lanes
    spread = {index: reader.number(f"threads_{index}") for index in order}
    block = tuple(reader.number(f"block_{index}") for index in order)
    tile = {index: spread[index] * length for index, length in zip(order, block, strict=True)}
    threads = ceil_div(math.prod(spread.values()), lanes) * lanes
    if threads > device.limits.threads_per_block:
        raise IllegalScheduleError(f"{threads} threads do not fit a block")
    key = groups.copies, *spread.values(), *block
    multiply, combine, partials = reader.once(key, _plan_passes, stage, tile, block, threads, lanes)
    kept, summed = (tuple(i for i in order if i in group) for group in (stage.output, stage.summed))
    shared_bytes = sum(fit.layout.nbytes for fit in partials.values())
    resident = occupancy_of_passes(reader, device.limits, [multiply], shared_bytes)
    tiling = Tiling(groups.template.extents, tile, kept, summed)
    tiling = split_sum(tiling, reader, sizes, device.limits.units * resident, groups)
    return ReductionSchedule(
        groups, stage, tiling, multiply, resident, reader.number("waves"), combine, partials
    )


def _plan_passes(
    stage: Stage, tile: Mapping[str, int], block: tuple[int, ...], threads: int, lanes: int
) -> tuple[ScalarPass, Pass | None, dict[Tensor, FittedLayout]]:
    """Plan the products and, if threads share a sum, the adding and the layout of its parts."""
    result = len(stage.inputs)
    common = (tuple(tile.items()), tuple(tile), result, frozenset[int](), threads)
    multiply = checked(ScalarPass(*common, ((result, stage),), block, lanes))
    spread = dict(zip(tile, multiply.distribution.counts, strict=True))
    if all(spread[index] == 1 for index in stage.summed):
        return multiply, None, {}
    extents = {**tile, **{index: spread[index] for index in stage.summed}}
    combine = _combining_pass(stage, extents, threads, lanes)
    return multiply, combine, _lay_out_partials(stage, multiply, combine, lanes)


def _combining_pass(stage: Stage, extents: Mapping[str, int], threads: int, lanes: int) -> Pass:
    """Plan a stage of its own, from the partial sums of each result to that result."""
    products = tuple(Product((result,), result) for _, result in stage.products)
    partials = (stage.summed + stage.output,)
    adding = replace(stage, terms=(PARTIAL_TERM,), inputs=partials, products=products)
    result, block = len(stage.inputs), (1,) * len(stage.output)
    common = (tuple(extents.items()), stage.output, result, frozenset[int](), threads)
    return checked(ScalarPass(*common, ((result, adding),), block, lanes))


def _lay_out_partials(
    stage: Stage, multiply: Pass, combine: Pass, lanes: int
) -> dict[Tensor, FittedLayout]:
    indices, active = stage.summed + stage.output, multiply.distribution.active
    task = dict(
        zip(
            multiply.order,
            multiply.distribution.coordinates(np.arange(lanes) % active),
            strict=True,
        )
    )
    shape = tuple(combine.extents[index] for index in indices)
    written = AccessPattern(
        lanes_of([task[index] for index in indices], lanes), math.prod(shape) / lanes
    )
    read = next(pattern for term, _, pattern in combine.demands.patterns if term == PARTIAL_TERM)
    return {
        product.result: fit_layout(shape, product.dtype.itemsize, (written, read), None)
        for product in stage.products
    }
