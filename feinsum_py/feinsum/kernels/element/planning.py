"""This turns a tile plan into a schedule that fits the device."""

from collections import defaultdict
from dataclasses import dataclass, field

from feinsum.device import Device
from feinsum.kernels.element.schedule import ElementSchedule, Tile, TileBuffer, TilePlan
from feinsum.kernels.parameters import ParameterReader
from feinsum.kernels.pieces.access import WIDEST_ACCESS, AccessPattern
from feinsum.kernels.pieces.layout import Cut, first_fit, fit_layout
from feinsum.kernels.pieces.occupancy import (
    estimate_registers,
    occupancy_of_passes,
    refuse_registers,
)
from feinsum.kernels.pieces.passes import Pass
from feinsum.kernels.pieces.pipeline import SoftwarePipeline


def plan_schedule(
    tile_plan: TilePlan, reader: ParameterReader, device: Device, alignment: int = WIDEST_ACCESS
) -> ElementSchedule:
    refuse_registers(estimate_registers(tile_plan.passes))  # before the costly layouts
    setup: list[Pass] = []
    phases: list[list[Pass]] = []
    for number, one in enumerate(tile_plan.passes):
        if tile_plan.terms[one.result_term].cut_axis is None:
            setup.append(one)
        elif phases and number in tile_plan.joined:
            phases[-1].append(one)
        else:
            phases.append([one])
    uses = _collect_uses(tile_plan, [setup, *phases])
    copied = {tile.tensor.role for tile, use in uses.items() if use.cut}
    pipeline = SoftwarePipeline(reader.number("prefetch") if "input" in copied else 0)
    buffers = _allocate(uses, pipeline, len(phases) + ("output" in copied), alignment)
    shared_bytes = max((buffer.end for buffer in buffers.values()), default=0)
    resident = occupancy_of_passes(reader, device.limits, tile_plan.passes, shared_bytes)
    return ElementSchedule(
        tile_plan,
        tuple(setup),
        tuple(map(tuple, phases)),
        buffers,
        pipeline,
        resident,
        reader.number("waves"),
    )


@dataclass
class _TileUse:
    """This says how a tile in shared memory is used. The set-up is phase -1."""

    shape: tuple[int, ...] = ()
    cut: Cut | None = None
    """This is set if the tile is copied from or to global memory."""
    patterns: list[AccessPattern] = field(default_factory=list)
    phases: list[int] = field(default_factory=list)


def _collect_uses(tile_plan: TilePlan, phases: list[list[Pass]]) -> dict[Tile, _TileUse]:
    uses: defaultdict[Tile, _TileUse] = defaultdict(_TileUse)
    for phase, one in ((phase, one) for phase, passes in enumerate(phases, -1) for one in passes):
        for number, tensor, pattern in one.demands.patterns:
            if (term := tile_plan.terms[number]).place == "shared":
                use = uses[term.tile(tensor)]
                if not use.patterns:
                    use.shape = term.tile_shape(tile_plan.tile)
                    if tensor.role != "intermediate" and term.cut_axis is not None:
                        use.cut = term.cut(tile_plan.long)
                use.patterns.append(pattern)
                use.phases.append(phase)
    return uses


def _allocate(
    uses: dict[Tile, _TileUse], pipeline: SoftwarePipeline, phases: int, alignment: int
) -> dict[Tile, TileBuffer]:
    """Allocate by first fit. Results that are never live in the same phase share their bytes."""
    buffers: dict[Tile, TileBuffer] = {}
    lives: list[tuple[int, int, TileBuffer]] = []
    for tile, use in uses.items():
        role, copies, born, last = tile.tensor.role, 1, use.phases[0], use.phases[-1]
        dies = phases if role == "output" else last
        if tile.cut_axis is None or role == "input":
            born, dies = -1, phases
        if tile.cut_axis is not None and role == "input":
            copies = pipeline.copies(is_spent_early=last < phases - 1)
        fit = fit_layout(use.shape, tile.tensor.dtype.itemsize, tuple(use.patterns), use.cut)
        fit = fit.aligned(alignment)
        taken = [(one.start, one.end) for first, end, one in lives if first <= dies and born <= end]
        start = first_fit(copies * fit.layout.nbytes, taken)
        buffers[tile] = TileBuffer(fit, use.cut, start, copies, last)
        lives.append((born, dies, buffers[tile]))
    return buffers
