"""This turns the tiled space's parameters into a schedule that fits the device."""

import math
from collections.abc import Mapping
from dataclasses import replace

from feinsum.codegen.dialects import dialect_of
from feinsum.codegen.fragments import LANES, Fragments
from feinsum.codegen.hopper.products import WARPGROUP
from feinsum.codegen.indexing import ceil_div
from feinsum.codegen.tensor_cores import MmaInstruction
from feinsum.device import Device, Limits
from feinsum.errors import IllegalScheduleError
from feinsum.expr import Sizes
from feinsum.kernels.parameters import ParameterReader
from feinsum.kernels.pieces.access import WIDEST_ACCESS
from feinsum.kernels.pieces.boxes import split_sum
from feinsum.kernels.pieces.layout import fit_layout
from feinsum.kernels.pieces.mma import MmaPass
from feinsum.kernels.pieces.occupancy import (
    FEWEST_REGISTERS_FOR_MMA,
    MOST_REGISTERS,
    SCHEDULERS_PER_UNIT,
    estimate_registers,
    occupancy_of_passes,
    registers_for,
    shared_bytes_for,
)
from feinsum.kernels.pieces.passes import Common, Multiplication, checked
from feinsum.kernels.pieces.pipeline import SoftwarePipeline
from feinsum.kernels.pieces.rows import RowGroups
from feinsum.kernels.pieces.scalar import ScalarPass
from feinsum.kernels.pieces.tiling import Tiling
from feinsum.kernels.pieces.warps import BARRIER_BYTES
from feinsum.kernels.tiled.schedule import LoadingWarps, RingBuffer, TiledSchedule
from feinsum.kernels.tiled.sides import MatrixSides
from feinsum.plan import Stage, Tensor

WALKS = {"output": -1, "first": 0, "second": 1, "third": 2, "fourth": 3}
"""Blocks that run together may follow the result, or an operand."""
_LOADER_REGISTERS = 56
_SHARE_OF_ESTIMATE = 0.8
"""A warp that does not load can make do with this share of its estimated registers."""


def plan_schedule(
    groups: RowGroups,
    sides: MatrixSides,
    instruction: MmaInstruction | None,
    reader: ParameterReader,
    sizes: Sizes,
    device: Device,
) -> TiledSchedule:
    stage = sides.stage
    tiling = _plan_tiling(groups, stage, reader, sizes)
    pipeline = SoftwarePipeline(reader.number("prefetch"))
    _refuse_early(tiling, sides.multiplied, pipeline, device)
    key = groups.copies, sides.label, *tiling.tile.values()
    multiply = reader.once(key, _plan_pass, tiling, sides, instruction, reader, device)
    is_staged = reader.word("output") == "shared"
    alignment = WIDEST_ACCESS
    if isinstance(multiply, MmaPass) and multiply.fragments.instruction.operands == "float64":
        alignment = reader.number("align")
        pipeline = replace(pipeline, fetches_lines=reader.word("granule") == "lines")
    buffers, shared_bytes = _allocate(multiply, stage, tiling, pipeline, is_staged, alignment)
    loaders = None
    if reader.word("loads") == "apart":
        resident, loaders = _plan_loaders(multiply, pipeline, shared_bytes, device.limits)
    else:
        resident = occupancy_of_passes(reader, device.limits, [multiply], shared_bytes)
    if not is_staged:
        tiling = split_sum(tiling, reader, sizes, device.limits.units * resident, groups)
    waves, loads = reader.number("waves"), reader.word("loads")
    if loads == "staggered" and multiply.threads <= SCHEDULERS_PER_UNIT * LANES:
        loads = reader.used["loads"] = "first"
    return TiledSchedule(
        groups, stage, tiling, multiply, resident, waves, buffers, pipeline, loads, loaders
    )


def _plan_loaders(
    multiply: Multiplication, pipeline: SoftwarePipeline, shared_bytes: int, limits: Limits
) -> tuple[int, LoadingWarps]:
    """Let two blocks share a unit if they fit, or else one."""
    threads, needed = multiply.threads + WARPGROUP, shared_bytes + pipeline.copies() * BARRIER_BYTES
    registers = max(FEWEST_REGISTERS_FOR_MMA, estimate_registers([multiply]))
    for resident in (2, 1) if threads <= limits.threads_per_block else ():
        each, passed = registers_for(limits, threads, resident), None
        left = each * threads - _LOADER_REGISTERS * WARPGROUP
        raised = min(left // multiply.threads, MOST_REGISTERS) // 8 * 8
        if raised > each and threads % WARPGROUP == 0:
            each, passed = raised, (_LOADER_REGISTERS, raised)
        least = registers * (_SHARE_OF_ESTIMATE if resident == 1 else 1)
        if least <= each and needed <= shared_bytes_for(limits, resident):
            return resident, LoadingWarps(shared_bytes, passed)
    raise IllegalScheduleError("the block leaves no room for warps that only load")


def _plan_tiling(groups: RowGroups, stage: Stage, reader: ParameterReader, sizes: Sizes) -> Tiling:
    extents = groups.template.extents
    tile = {index: reader.number(f"tile_{index}") for index in extents}
    leader = (*stage.inputs, stage.output)[WALKS[reader.word("walk")]]
    # Blocks that run together share tiles of the leader, and move through it in its own order.
    kept = sorted(stage.output, key=lambda i: leader.index(i) if i in leader else len(leader))
    tiling = Tiling(extents, tile, tuple(kept), stage.summed)
    larger = max(stage.inputs, key=lambda indices: math.prod(tiling.array_shape(indices, sizes)))
    summed = sorted(stage.summed, key=lambda i: larger.index(i) if i in larger else -1)
    return replace(tiling, summed=tuple(summed))


def _refuse_early(tiling: Tiling, stage: Stage, pipeline: SoftwarePipeline, device: Device) -> None:
    """Most boxes are far too large, and laying them out to find that out would be slow."""
    operands, result = stage.products[0]
    staged = sum(
        math.prod(tiling.shape(indices)) * tensor.dtype.itemsize
        for indices, tensor in zip(stage.inputs, operands, strict=True)
    )
    if staged * pipeline.copies() > device.limits.shared_bytes_per_block:
        raise IllegalScheduleError("the operands' tiles do not fit shared memory")
    if (
        math.prod(tiling.shape(stage.output)) * result.dtype.itemsize
        > 3 * device.limits.registers_per_unit
    ):
        raise IllegalScheduleError("the result's tile does not fit the registers")


def _plan_pass(
    tiling: Tiling,
    sides: MatrixSides,
    instruction: MmaInstruction | None,
    reader: ParameterReader,
    device: Device,
) -> Multiplication:
    stage, result = sides.multiplied, len(sides.stage.inputs)
    common: Common = (tuple(tiling.tile.items()), stage.output, result, frozenset(), LANES)
    multiply: Multiplication
    if instruction is None or reader.word("arithmetic") == "scalar":
        block = tuple(reader.number(f"block_{i}", at_most=tiling.tile[i]) for i in stage.output)
        multiply = ScalarPass(*common, ((result, stage),), block, LANES)
        threads = ceil_div(multiply.distribution.tasks, LANES) * LANES
    else:
        multiply = _on_tensor_cores(common, sides, instruction, reader, device)
        threads = multiply.distribution.tasks * LANES
    if threads > device.limits.threads_per_block:
        raise IllegalScheduleError(f"{threads} threads do not fit a block")
    return checked(replace(multiply, threads=threads))


def _on_tensor_cores(
    common: Common,
    sides: MatrixSides,
    instruction: MmaInstruction,
    reader: ParameterReader,
    device: Device,
) -> MmaPass:
    swapped = reader.word("arithmetic") == "mma_swapped"
    spacing, adjacent = reader.number("spacing"), reader.word("columns") == "adjacent"
    fragments = Fragments(instruction, dialect_of(device).has_ptx, spacing, adjacent)
    stage, has_three = sides.multiplied, reader.number("products") == 3
    whole = MmaPass(*common, stage, swapped, (1, 1), fragments, len(sides.first), has_three)
    rows, columns = (
        ceil_div(count, reader.number(name, at_most=count))
        for name, count in zip(("row_warps", "column_warps"), whole.fragments_along, strict=True)
    )
    return replace(whole, block=(rows, columns))


def _allocate(
    multiply: Multiplication,
    stage: Stage,
    tiling: Tiling,
    pipeline: SoftwarePipeline,
    is_staged: bool,
    alignment: int,
) -> tuple[Mapping[tuple[int, Tensor], RingBuffer], int]:
    buffers, end = {}, 0
    for term, tensor, pattern in multiply.demands.patterns:
        if term != multiply.result_term or is_staged:
            indices, copies = (
                (*stage.inputs, stage.output)[term],
                1 if term == multiply.result_term else pipeline.copies(),
            )
            fit = fit_layout(
                tiling.shape(indices), tensor.dtype.itemsize, (pattern,), tiling.cut(indices)
            ).aligned(alignment)
            buffers[term, tensor] = RingBuffer(fit, end, copies)
            end += copies * fit.layout.nbytes
    return buffers, end
