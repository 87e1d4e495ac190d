"""From parameters to a schedule that fits the device."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from feinsum.device import Device, Limits
from feinsum.errors import IllegalScheduleError
from feinsum.spaces.element.parameters import HEADROOMS, Reading
from feinsum.spaces.element.passes import PassPlanner
from feinsum.spaces.element.schedule import Buffer, Schedule, Terms, Tile
from feinsum.spaces.pieces.banks import Touch
from feinsum.spaces.pieces.layout import fit_layout
from feinsum.spaces.pieces.multiply import Pass
from feinsum.spaces.pieces.rows import RowGroups

_MOST_REGISTERS = 255
_BASE_REGISTERS = 24
"""For addresses, counters and the copies."""
_FEWEST_REGISTERS_FOR_MMA = 64
"""The assembler refuses the instruction under a lower cap."""
_MOST_RESIDENT_BLOCKS = 32
_SHARED_BYTES_RESERVED_PER_BLOCK = 1024
_SCHEDULERS_PER_UNIT = 4


def plan_schedule(groups: RowGroups, terms: Terms, reading: Reading, device: Device) -> Schedule:
    planner = PassPlanner(terms, reading, device)
    every = planner.passes()
    setup = [one for one in every if terms.cut_axes[one.result_term] is None]
    passes = [one for one in every if terms.cut_axes[one.result_term] is not None]
    in_shared = frozenset(term for term, place in enumerate(planner.places) if place == "shared")

    uses = _collect_uses(terms, planner, setup, passes)
    streams = any(tile.tensor.role == "input" and tile.cut_axis is not None for tile in uses)
    prefetch = reading.number("prefetch") if streams else 0
    buffers = _allocate(uses, prefetch, phases=len(passes) + (planner.places[-1] == "shared"))
    shared_bytes = max((buffer.end for buffer in buffers.values()), default=0)
    if shared_bytes > device.limits.shared_bytes_per_block:
        raise IllegalScheduleError(f"{shared_bytes:,} bytes of shared memory do not fit")

    registers = estimate_registers(every)
    if registers > _MOST_REGISTERS:
        raise IllegalScheduleError(f"about {registers} registers for a thread do not fit")
    resident = 1
    if device.limits.lanes > 1:
        resident = _choose_residency(reading, device.limits, every, shared_bytes)
    return Schedule(
        groups=groups,
        terms=terms,
        tile=planner.tile,
        threads=planner.threads,
        setup=tuple(setup),
        passes=tuple(passes),
        in_shared=in_shared,
        buffers=buffers,
        prefetch=prefetch,
        resident_blocks=resident,
        waves=reading.number("waves"),
    )


def estimate_registers(passes: Sequence[Pass]) -> int:
    held = sum(one.demands.held_registers for one in passes)
    return _BASE_REGISTERS + held + max(one.demands.working_registers for one in passes)


@dataclass
class _Use:
    """How a tile in shared memory is used. The set-up is phase -1."""

    shape: tuple[int, ...] = ()
    touches: list[Touch] = field(default_factory=list)
    phases: list[int] = field(default_factory=list)


def _collect_uses(
    terms: Terms, planner: PassPlanner, setup: list[Pass], passes: list[Pass]
) -> dict[Tile, _Use]:
    uses: defaultdict[Tile, _Use] = defaultdict(_Use)
    for phase, one in [*((-1, one) for one in setup), *enumerate(passes)]:
        for term, tensor, touch in one.demands.touches:
            if planner.places[term] == "shared":
                use = uses[terms.tile(term, tensor)]
                use.shape = tuple(planner.extents[index] for index in terms.indices[term])
                use.touches.append(touch)
                use.phases.append(phase)
    return uses


def _allocate(uses: dict[Tile, _Use], prefetch: int, phases: int) -> dict[Tile, Buffer]:
    """First fit. Results that are never live in the same phase share their bytes."""
    buffers: dict[Tile, Buffer] = {}
    lives: list[tuple[int, int, Buffer]] = []
    for tile, use in uses.items():
        role, copies, born, last = tile.tensor.role, 1, use.phases[0], use.phases[-1]
        dies = last + (role == "output")
        if tile.cut_axis is None or role == "input":
            born, dies = -1, phases
        if tile.cut_axis is not None and role == "input":
            # One that is spent before the last phase is refilled at once, which saves a copy.
            copies = prefetch if prefetch and last < phases - 1 else prefetch + 1
        copied_along = None if role == "intermediate" else tile.cut_axis
        fit = fit_layout(use.shape, tile.tensor.dtype.itemsize, tuple(use.touches), copied_along)
        rivals = [rival for first, final, rival in lives if first <= dies and born <= final]
        start = 0
        for rival in sorted(rivals, key=lambda buffer: buffer.start):
            if start + copies * fit.layout.nbytes > rival.start:
                start = max(start, rival.end)
        buffers[tile] = Buffer(fit, start, copies, last)
        lives.append((born, dies, buffers[tile]))
    return buffers


def _choose_residency(
    reading: Reading, limits: Limits, passes: Sequence[Pass], shared_bytes: int
) -> int:
    """How many blocks share a unit. The compiler is then held to the registers that leaves."""
    threads, registers = passes[0].threads, estimate_registers(passes)
    fewest = _FEWEST_REGISTERS_FOR_MMA if any(one.demands.mmas for one in passes) else 0

    def blocks(headroom: int) -> int:
        wanted = min(max(registers * headroom // 100, fewest), _MOST_REGISTERS)
        allowed = -(-wanted // 8) * 8  # they come in eights
        per_scheduler = limits.registers_per_unit // _SCHEDULERS_PER_UNIT // limits.lanes // allowed
        return min(
            _MOST_RESIDENT_BLOCKS,
            limits.threads_per_unit // threads,
            limits.shared_bytes_per_unit // (shared_bytes + _SHARED_BYTES_RESERVED_PER_BLOCK),
            _SCHEDULERS_PER_UNIT * per_scheduler * limits.lanes // threads,
        )

    resident = blocks(reading.number("headroom"))
    if not resident:
        raise IllegalScheduleError(f"{threads} threads of about {registers} registers do not fit")
    alike = [headroom for headroom in HEADROOMS if blocks(headroom) == resident]
    reading.used["headroom"] = min(alike, key=lambda headroom: abs(headroom - 125))
    return resident
