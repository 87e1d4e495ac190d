"""This corrects the model in `element.py` for an einsum.

A loss or a gain is a share of that model's time. They follow 1,500 schedules timed on an H100.
"""

import math

import numpy as np

from feinsum.device import Limits
from feinsum.expr import Sizes, resolve_shape
from feinsum.kernels.element.schedule import ElementSchedule, TileTerm
from feinsum.kernels.pieces.access import LINE_BYTES, SECTOR_BYTES, WIDEST_ACCESS
from feinsum.kernels.pieces.factored import FactoredMmaPass
from feinsum.kernels.pieces.layout import Cut, SharedLayout
from feinsum.kernels.pieces.mma import MmaPass
from feinsum.kernels.pieces.occupancy import MOST_REGISTERS, estimate_registers, registers_for
from feinsum.kernels.pieces.passes import Pass, words
from feinsum.spaces.cost.element import count_resources, seconds_of
from feinsum.spaces.cost.gpu import (
    CYCLES_PER_SECOND,
    PER_BYTE,
    ResourceCounts,
    loss_for_little_cache,
)

_COST_OF_A_PARTIAL_SECTOR = 2.2
"""The cache takes this many whole sectors in the time of one that is written in part."""
_LOSS_TO_SHARED_SECTORS = 0.15
"""A sector takes longer still if the blocks of two slices each write a part."""

_COST_AMONG_MMAS = 1.9
"""Scalar arithmetic takes this much longer between the instructions of tensor cores."""
_LOSS_TO_SUMMED_FACTORS = 0.12
_SHARE_OF_WAITS_ADRIFT = 0.35
"""Warps that never meet at a barrier hide most of each other's waits."""

_LOSS_TO_STAGING = 0.13
_GAIN_OF_HELD_OPERATORS, _GAIN_OF_HELD_FLOAT64 = 0.05, 0.13

_LOSS_TO_ONE_WAVE, _LOSS_TO_ONE_WAVE_ALONE = 0.03, 0.01
_USUAL_LOSS = 0.02
"""The model was fitted with this much of those in it."""
_LOSS_PER_BYTE, _HARMLESS_BYTES = 2e-7, 40_000
_LOSS_TO_SKEWED_RUNS = 0.09
_RISK_OF_ONE_COPY = 0.03

_SHARE_OF_LOSS_FOR_CACHE = 0.1
_SHARE_OF_EARLY_LOADS, _MOST_EARLY_REGISTERS, _EARLY_REGISTERS_IF_FUSED = 0.75, 64, 12
_RISK_OF_SPILLS = 0.18


def estimate_einsum(schedule: ElementSchedule, sizes: Sizes, limits: Limits) -> float:
    plan, counts = schedule.tile_plan, count_resources(schedule, sizes, limits)
    if plan.terms[-1].place == "global":
        counts.stored_sectors = _stored_sectors(schedule, sizes)
    fused = [one for one in schedule.passes if isinstance(one, FactoredMmaPass)]
    counts.multiply_adds += (_COST_AMONG_MMAS - 1) * sum(one.demands.multiply_adds for one in fused)
    if schedule.runs_adrift:
        counts.own_direct_loads *= _SHARE_OF_WAITS_ADRIFT
    seconds = seconds_of(counts, schedule, sizes, limits) / _filled(schedule, limits)

    (long,) = resolve_shape([plan.long], sizes)
    tiles = long / plan.tile * plan.copies / limits.units
    moving = tiles * counts.bytes * PER_BYTE / CYCLES_PER_SECOND
    loss = (
        max(0, 1 - (moving / seconds) ** 3) * _loss_if_busy(schedule)
        + _loss_in_memory(schedule, counts, tiles)
        + _loss_to_shared_memory(schedule, limits)
        + _LOSS_TO_SUMMED_FACTORS * any(one.sums_wide_factors for one in fused)
    )
    if plan.slices > 1:
        itemsize = min(stream.itemsize for stream in plan.streams if stream.term.sliced)
        loss += _LOSS_TO_SHARED_SECTORS * (_step(plan.terms[-1], itemsize, sizes) < SECTOR_BYTES)
    return (1 + loss) * seconds


def _strides(term: TileTerm, sizes: Sizes) -> tuple[int, ...]:
    shape = resolve_shape(term.shape, sizes)
    return tuple(math.prod(shape[axis + 1 :]) for axis in range(len(shape)))


def _step(term: TileTerm, itemsize: int, sizes: Sizes) -> int:
    """Find the bytes, up to a sector, at whose multiples the rows of a tile begin."""
    strides = _strides(term, sizes)
    slices = [term.sliced.length * strides[term.sliced.axis]] if term.sliced else []
    return math.gcd(SECTOR_BYTES, itemsize * math.gcd(*strides[:-1], *slices))


def _stored_sectors(schedule: ElementSchedule, sizes: Sizes) -> float:
    """Count the sectors that the last pass stores, by their costs."""
    result, sectors = schedule.tile_plan.terms[-1], 0.0
    for _, tensor, pattern in schedule.passes[-1].demands.patterns:
        if tensor.role == "output":
            itemsize = tensor.dtype.itemsize
            step = _step(result, itemsize, sizes)
            whole, partial = pattern.stored(_strides(result, sizes), itemsize, step)
            sectors += whole + _COST_OF_A_PARTIAL_SECTOR * partial
    return sectors


def _filled(schedule: ElementSchedule, limits: Limits) -> float:
    """The grid is a multiple of the slices, and so may leave a few units idle."""
    blocks, slices = limits.units * schedule.resident_blocks, schedule.tile_plan.slices
    return blocks // slices * slices / blocks if slices < blocks else 1


def _loss_if_busy(schedule: ElementSchedule) -> float:
    """This counts as far as the unit, and not the memory, sets the pace."""
    held = [one for one in schedule.passes if isinstance(one, MmaPass) and one.stationary]
    is_wide = any(one.stage.products[0].dtype == np.float64 for one in held)
    gain = _GAIN_OF_HELD_FLOAT64 if is_wide else _GAIN_OF_HELD_OPERATORS * bool(held)
    return _LOSS_TO_STAGING * bool(schedule.streamed("output")) / schedule.resident_blocks - gain


def _loss_in_memory(schedule: ElementSchedule, counts: ResourceCounts, tiles: float) -> float:
    """Each unit has so many `tiles`. Blocks drift apart, and only later waves even that out."""
    resident = schedule.resident_blocks
    drift = _LOSS_TO_ONE_WAVE if resident > 1 else _LOSS_TO_ONE_WAVE_ALONE
    drift *= 2 if schedule.tile_plan.arrays.copies > 1 else 1
    waves = max(1, min(schedule.waves, math.ceil(tiles / resident)))
    inputs = ((buffer.fit.layout, cut) for _, buffer, cut in schedule.streamed("input"))
    skewed = sum(layout.nbytes for layout, cut in inputs if _is_skewed(layout, cut))
    return (
        drift / waves
        - _USUAL_LOSS
        + _LOSS_PER_BYTE * max(0, counts.bytes - _HARMLESS_BYTES)
        + _LOSS_TO_SKEWED_RUNS * min(1, skewed / max(1, counts.bytes)) ** 2
        + _RISK_OF_ONE_COPY * (schedule.pipeline.depth == 1)
    )


def _is_skewed(layout: SharedLayout, cut: Cut) -> bool:
    """Tell whether padding shifts short runs within their sectors, which slows wide copies."""
    first, width = layout.contiguous_run(cut)
    if first <= cut.axis or width * layout.itemsize < WIDEST_ACCESS:
        return False
    run = math.prod(layout.shape[first:]) * layout.itemsize
    pad = layout.strides[first - 1] * layout.itemsize - run
    return run <= LINE_BYTES and pad % SECTOR_BYTES != 0


def _loss_to_shared_memory(schedule: ElementSchedule, limits: Limits) -> float:
    """It is taken from the cache, without which a spilled register waits behind the copies."""
    resident, passes = schedule.resident_blocks, schedule.passes
    shared_bytes = resident * max((one.end for one in schedule.buffers.values()), default=0)
    loss = _SHARE_OF_LOSS_FOR_CACHE * loss_for_little_cache(shared_bytes, limits)
    wanted = estimate_registers(passes) + max(map(_early_registers, passes))
    if registers_for(limits, schedule.threads, resident) < min(wanted, MOST_REGISTERS):
        loss += _RISK_OF_SPILLS * shared_bytes / limits.shared_bytes_per_unit
    return loss


def _early_registers(one: Pass) -> float:
    """The assembler starts the loads of an unrolled sum early, even if it must then spill."""
    if isinstance(one, FactoredMmaPass):
        return _EARLY_REGISTERS_IF_FUSED
    if not isinstance(one, MmaPass):
        return 0
    loaded = sum(
        pattern.count * words(tensor.dtype)
        for term, tensor, pattern in one.demands.patterns
        if term != one.result_term
    )
    return min(_SHARE_OF_EARLY_LOADS * loaded / one.distribution.tasks, _MOST_EARLY_REGISTERS)
