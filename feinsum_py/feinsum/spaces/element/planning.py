"""From an outline to a schedule that fits the device."""

from collections import defaultdict
from dataclasses import dataclass, field

from feinsum.device import Device
from feinsum.spaces.element.schedule import Buffer, Outline, Schedule, Tile
from feinsum.spaces.pieces.banks import Touch
from feinsum.spaces.pieces.layout import Cut, fit_layout
from feinsum.spaces.pieces.multiply import Pass
from feinsum.spaces.pieces.reading import Reading
from feinsum.spaces.pieces.residency import choose_residency


def plan_schedule(outline: Outline, reading: Reading, device: Device) -> Schedule:
    setup = [one for one in outline.passes if outline.terms[one.result_term].cut_axis is None]
    passes = [one for one in outline.passes if outline.terms[one.result_term].cut_axis is not None]
    uses = _collect_uses(outline, setup, passes)
    copied = {tile.tensor.role for tile, use in uses.items() if use.cut}
    prefetch = reading.number("prefetch") if "input" in copied else 0
    buffers = _allocate(uses, prefetch, phases=len(passes) + ("output" in copied))
    shared_bytes = max((buffer.end for buffer in buffers.values()), default=0)
    resident = choose_residency(reading, device.limits, outline.passes, shared_bytes)
    return Schedule(
        outline, tuple(setup), tuple(passes), buffers, prefetch, resident, reading.number("waves")
    )


@dataclass
class _Use:
    """How a tile in shared memory is used. The set-up is phase -1."""

    shape: tuple[int, ...] = ()
    cut: Cut | None = None
    """Set if the tile is copied from or to global memory."""
    touches: list[Touch] = field(default_factory=list)
    phases: list[int] = field(default_factory=list)


def _collect_uses(outline: Outline, setup: list[Pass], passes: list[Pass]) -> dict[Tile, _Use]:
    uses: defaultdict[Tile, _Use] = defaultdict(_Use)
    for phase, one in [*((-1, one) for one in setup), *enumerate(passes)]:
        for number, tensor, touch in one.demands.touches:
            if (term := outline.terms[number]).place == "shared":
                use = uses[term.tile(tensor)]
                use.shape = term.tile_shape(outline.tile)
                if tensor.role != "intermediate" and term.cut_axis is not None:
                    use.cut = Cut(term.cut_axis, outline.long)
                use.touches.append(touch)
                use.phases.append(phase)
    return uses


def _allocate(uses: dict[Tile, _Use], prefetch: int, phases: int) -> dict[Tile, Buffer]:
    """First fit. Results that are never live in the same phase share their bytes."""
    buffers: dict[Tile, Buffer] = {}
    lives: list[tuple[int, int, Buffer]] = []
    for tile, use in uses.items():
        role, copies, born, last = tile.tensor.role, 1, use.phases[0], use.phases[-1]
        dies = phases if role == "output" else last
        if tile.cut_axis is None or role == "input":
            born, dies = -1, phases
        if tile.cut_axis is not None and role == "input":
            # One that is spent before the last phase is refilled at once, which saves a copy.
            copies = prefetch if prefetch and last < phases - 1 else prefetch + 1
        fit = fit_layout(use.shape, tile.tensor.dtype.itemsize, tuple(use.touches), use.cut)
        rivals = [rival for first, final, rival in lives if first <= dies and born <= final]
        start = 0
        for rival in sorted(rivals, key=lambda buffer: buffer.start):
            if start + copies * fit.layout.nbytes > rival.start:
                start = max(start, rival.end)
        buffers[tile] = Buffer(fit, use.cut, start, copies, last)
        lives.append((born, dies, buffers[tile]))
    return buffers
