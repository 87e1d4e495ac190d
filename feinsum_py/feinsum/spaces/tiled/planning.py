"""From the tiled space's parameters to a schedule that fits the device."""

import math
from collections.abc import Mapping
from dataclasses import replace

from feinsum.codegen.fragments import LANES, Format, Fragments
from feinsum.codegen.indexing import ceil_div
from feinsum.device import Device
from feinsum.errors import IllegalScheduleError
from feinsum.expr import Sizes
from feinsum.plan import Stage, Tensor
from feinsum.spaces.pieces.boxed import split_sum
from feinsum.spaces.pieces.layout import fit_layout
from feinsum.spaces.pieces.mma import MmaPass
from feinsum.spaces.pieces.multiply import Common, Multiplication, checked
from feinsum.spaces.pieces.reading import Reading
from feinsum.spaces.pieces.residency import choose_residency
from feinsum.spaces.pieces.rows import RowGroups
from feinsum.spaces.pieces.scalar import ScalarPass
from feinsum.spaces.pieces.tiling import Tiling
from feinsum.spaces.tiled.schedule import Buffer, TiledSchedule

_RESULT = 2


def plan_schedule(
    groups: RowGroups,
    stage: Stage,
    form: Format | None,
    reading: Reading,
    sizes: Sizes,
    device: Device,
) -> TiledSchedule:
    tiling = _plan_tiling(groups, stage, reading, sizes)
    prefetch = reading.number("prefetch")
    _refuse_early(tiling, stage, prefetch, device)
    common: Common = (tuple(tiling.tile.items()), stage.output, _RESULT, frozenset(), LANES)
    multiply: Multiplication
    if form is None or reading.word("arithmetic") == "scalar":
        block = tuple(reading.number(f"block_{i}", at_most=tiling.tile[i]) for i in stage.output)
        multiply = ScalarPass(*common, ((_RESULT, stage),), block, LANES)
        threads = ceil_div(multiply.distribution.tasks, LANES) * LANES
    else:
        multiply = _on_tensor_cores(common, stage, form, reading, device)
        threads = multiply.distribution.tasks * LANES
    if threads > device.limits.threads_per_block:
        raise IllegalScheduleError(f"{threads} threads do not fit a block")
    multiply = checked(replace(multiply, threads=threads))

    is_staged = reading.word("output") == "shared"
    buffers, shared_bytes = _allocate(multiply, stage, tiling, prefetch, is_staged)
    resident = choose_residency(reading, device.limits, [multiply], shared_bytes)
    if not is_staged:
        tiling = split_sum(tiling, reading, sizes, device.limits.units * resident, groups)
    waves, loads_last = reading.number("waves"), reading.word("loads") == "last"
    return TiledSchedule(
        groups, stage, tiling, multiply, resident, waves, buffers, prefetch, loads_last
    )


def _plan_tiling(groups: RowGroups, stage: Stage, reading: Reading, sizes: Sizes) -> Tiling:
    extents = groups.template.extents
    tile = {index: reading.number(f"tile_{index}") for index in extents}
    leader = (*stage.inputs, stage.output)[
        ("first", "second", "output").index(reading.word("walk"))
    ]
    # Blocks that run together share tiles of the leader, and move through it in its own order.
    kept = sorted(stage.output, key=lambda i: leader.index(i) if i in leader else len(leader))
    tiling = Tiling(extents, tile, tuple(kept), stage.summed)
    larger = max(stage.inputs, key=lambda indices: math.prod(tiling.array_shape(indices, sizes)))
    return replace(tiling, summed=tuple(index for index in larger if index in stage.summed))


def _refuse_early(tiling: Tiling, stage: Stage, prefetch: int, device: Device) -> None:
    """Most boxes are far too large, and laying them out to find that out would be slow."""
    operands, result = stage.products[0]
    staged = sum(
        math.prod(tiling.shape(indices)) * tensor.dtype.itemsize
        for indices, tensor in zip(stage.inputs, operands, strict=True)
    )
    if staged * (prefetch + 1) > device.limits.shared_bytes_per_block:
        raise IllegalScheduleError("the operands' tiles do not fit shared memory")
    if (
        math.prod(tiling.shape(stage.output)) * result.dtype.itemsize
        > 3 * device.limits.registers_per_unit
    ):
        raise IllegalScheduleError("the result's tile does not fit the registers")


def _on_tensor_cores(
    common: Common, stage: Stage, form: Format, reading: Reading, device: Device
) -> MmaPass:
    swapped = reading.word("arithmetic") == "mma_swapped"
    fragments = Fragments(form, device.backend == "cuda", reading.number("spacing"))
    whole = MmaPass(*common, stage, swapped, (1, 1), fragments)
    rows, columns = (
        ceil_div(count, reading.number(name, at_most=count))
        for name, count in zip(("row_warps", "column_warps"), whole.fragments_along, strict=True)
    )
    return replace(whole, block=(rows, columns))


def _allocate(
    multiply: Multiplication, stage: Stage, tiling: Tiling, prefetch: int, is_staged: bool
) -> tuple[Mapping[tuple[int, Tensor], Buffer], int]:
    buffers, end = {}, 0
    for term, tensor, touch in multiply.demands.touches:
        if term != _RESULT or is_staged:
            indices, copies = (
                (*stage.inputs, stage.output)[term],
                1 if term == _RESULT else prefetch + 1,
            )
            fit = fit_layout(
                tiling.shape(indices), tensor.dtype.itemsize, (touch,), tiling.cut(indices)
            )
            buffers[term, tensor] = Buffer(fit, end, copies)
            end += copies * fit.layout.nbytes
    return buffers, end
