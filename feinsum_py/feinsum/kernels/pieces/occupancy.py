"""This tells whether a block fits a unit of the device, and how many fit together."""

from collections.abc import Sequence

from feinsum.device import Limits
from feinsum.errors import IllegalScheduleError
from feinsum.kernels.parameters import ParameterReader
from feinsum.kernels.pieces.passes import Pass

HEADROOMS = (80, 100, 125, 160, 200, 280)
"""A thread gets this percentage of its estimated registers. More means fewer resident blocks."""
USUAL_HEADROOM = 125
MOST_REGISTERS = 255
SCHEDULERS_PER_UNIT = 4

BASE_REGISTERS = 24
"""These registers hold addresses, counters and the copies."""
FEWEST_REGISTERS_FOR_MMA = 64
"""The assembler refuses the instruction under a lower cap."""
_MOST_RESIDENT_BLOCKS = 32
_SHARED_BYTES_RESERVED_PER_BLOCK = 1024


def estimate_registers(passes: Sequence[Pass]) -> int:
    held = sum(one.demands.held_registers for one in passes)
    return BASE_REGISTERS + held + max(one.demands.working_registers for one in passes)


def refuse_registers(registers: int) -> None:
    """Raise IllegalScheduleError if no thread can have so many."""
    if registers > MOST_REGISTERS:
        raise IllegalScheduleError(f"about {registers} registers for a thread do not fit")


def registers_for(limits: Limits, threads: int, blocks: int) -> int:
    """Count the registers that a thread may have, if so many blocks share a unit."""
    warps = -(-threads * blocks // (limits.lanes * SCHEDULERS_PER_UNIT))
    each = limits.registers_per_unit // SCHEDULERS_PER_UNIT // limits.lanes // warps
    return min(each // 8 * 8, MOST_REGISTERS)


def shared_bytes_for(limits: Limits, blocks: int) -> int:
    """Count the bytes of shared memory that a block may have, if so many share a unit."""
    share = limits.shared_bytes_per_unit // blocks - _SHARED_BYTES_RESERVED_PER_BLOCK
    return min(share, limits.shared_bytes_per_block)


def occupancy_of_passes(
    reader: ParameterReader, limits: Limits, passes: Sequence[Pass], shared_bytes: int
) -> int:
    fewest = FEWEST_REGISTERS_FOR_MMA if any(one.demands.mmas for one in passes) else 0
    threads, registers = passes[0].threads, estimate_registers(passes)
    return choose_occupancy(reader, limits, threads, registers, shared_bytes, fewest)


def choose_occupancy(
    reader: ParameterReader,
    limits: Limits,
    threads: int,
    registers: int,
    shared_bytes: int,
    fewest: int = 0,
) -> int:
    """Choose how many blocks share a unit. The compiler is held to the registers that leaves.

    A thread needs about `registers`, and never gets less than `fewest`.
    """
    if threads > limits.threads_per_block:
        raise IllegalScheduleError(f"{threads} threads do not fit a block")
    if shared_bytes > limits.shared_bytes_per_block:
        raise IllegalScheduleError(f"{shared_bytes:,} bytes of shared memory do not fit")
    refuse_registers(registers)
    if limits.lanes == 1:
        return 1

    def blocks(headroom: int) -> int:
        wanted = min(max(registers * headroom // 100, fewest), MOST_REGISTERS)
        allowed = -(-wanted // 8) * 8  # they come in eights
        per_scheduler = limits.registers_per_unit // SCHEDULERS_PER_UNIT // limits.lanes // allowed
        return min(
            _MOST_RESIDENT_BLOCKS,
            limits.threads_per_unit // threads,
            limits.shared_bytes_per_unit // (shared_bytes + _SHARED_BYTES_RESERVED_PER_BLOCK),
            SCHEDULERS_PER_UNIT * per_scheduler * limits.lanes // threads,
        )

    resident = blocks(reader.number("headroom"))
    if not resident:
        raise IllegalScheduleError(f"{threads} threads of about {registers} registers do not fit")
    alike = [headroom for headroom in HEADROOMS if blocks(headroom) == resident]
    reader.used["headroom"] = min(alike, key=lambda headroom: abs(headroom - USUAL_HEADROOM))
    return resident
