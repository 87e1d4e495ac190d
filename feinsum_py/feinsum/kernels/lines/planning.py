"""This turns mapped steps, and parameters, into a schedule that fits the device."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from operator import itemgetter
from typing import NamedTuple

from feinsum.device import Device, Feature
from feinsum.errors import IllegalScheduleError
from feinsum.expr import Array
from feinsum.expr.dtypes import working_dtype
from feinsum.expr.program import Access, Program, Statement
from feinsum.expr.program.formulas import accesses, nodes
from feinsum.kernels.lines.schedule import (
    Exchange,
    LineSchedule,
    MappedStep,
    Runs,
    hands_over,
    within_element,
)
from feinsum.kernels.lines.traffic import LANES, block_patterns
from feinsum.kernels.parameters import ParameterReader
from feinsum.kernels.pieces.layout import FittedLayout, first_fit, fit_layout
from feinsum.kernels.pieces.occupancy import BASE_REGISTERS, choose_occupancy
from feinsum.kernels.pieces.passes import words

_MOST_INSTRUCTIONS = 12_000
"""All is unrolled, and longer code is slow to build and misses the instruction cache."""
_LONGEST_SUM = 256
_MOST_CONSTANTS = 8
_MOST_CONSTANT_BYTES = 32_768
_LOADS_IN_FLIGHT = 12


class Transfer(NamedTuple):
    """A step reads an earlier one's result. Both are given by their numbers."""

    producer: int
    consumer: int
    access: Access
    is_in_registers: bool


@dataclass(frozen=True, eq=False)
class LinePlan:
    """A plan holds what follows from the steps' threads, whatever the size of a tile."""

    chain: Program
    steps: Sequence[MappedStep]
    invariants: Mapping[Array, Statement]

    @property
    def threads_per_element(self) -> int:
        return max(mapped.threads for mapped in self.steps)

    @cached_property
    def transfers(self) -> list[Transfer]:
        steps = self.steps
        numbers = {s.target: n for n, mapped in enumerate(steps) for s in mapped.step.statements}
        return [
            Transfer(source, number, access, hands_over(steps[source], mapped, access))
            for number, mapped in enumerate(steps)
            for access in mapped.step.reads
            if (source := numbers.get(access.array)) is not None
        ]

    @cached_property
    def phases(self) -> list[int]:
        """Each step runs as soon as it can, but one that only loads waits until it is needed."""
        phases = [0] * len(self.steps)
        for producer, consumer, _, is_in_registers in self.transfers:
            phases[consumer] = max(phases[consumer], phases[producer] + (not is_in_registers))
        for number in set(range(len(phases))) - {one.consumer for one in self.transfers}:
            uses = (one for one in self.transfers if one.producer == number)
            due = (phases[one.consumer] - (not one.is_in_registers) for one in uses)
            phases[number] = min(due, default=0)
        return phases

    def instructions(self, runs: Runs) -> int:
        """Count those of one thread, roughly."""
        return sum(
            math.prod([runs[mapped], *mapped.in_registers.values(), *mapped.step.summed.values()])
            * (1 if mapped.step.summed else _operations(mapped.step.statements))
            for mapped in self.steps
        )

    def registers(self, runs: Runs) -> int:
        """Estimate a thread's: what is handed over past a step, its results and its loads."""
        turns = {n: (phase, n) for n, phase in enumerate(self.phases)}
        most = 0.0
        for number, mapped in enumerate(self.steps):
            passing = {
                one.access.array: self.steps[one.producer]
                for one in self.transfers
                if one.is_in_registers and turns[one.producer] < turns[number] < turns[one.consumer]
            }
            held = {**passing, **{one.target: mapped for one in mapped.step.statements}}
            loads = (
                runs[mapped] * mapped.reads_of(a)
                for a in mapped.step.reads
                if a not in mapped.step.operators
            )
            width = words(working_dtype(mapped.step.statements[0].target.dtype))
            kept = sum(
                math.prod([runs[holder], *holder.in_registers.values()])
                * words(working_dtype(array.dtype))
                for array, holder in held.items()
            )
            most = max(most, kept + min(sum(loads), _LOADS_IN_FLIGHT) * width)
        return BASE_REGISTERS + math.ceil(most)

    @cached_property
    def constants(self) -> frozenset[Array]:
        """The inputs behind the operators go into constant memory, while there is room."""
        operators = (one.array for mapped in self.steps for one in mapped.step.operators)
        inputs = dict.fromkeys(one for array in operators for one in self._inputs_behind(array))
        chosen, nbytes = [], 0
        for array in list(inputs)[:_MOST_CONSTANTS]:
            nbytes += math.prod(map(int, array.shape)) * array.dtype.itemsize
            chosen += [array] if nbytes <= _MOST_CONSTANT_BYTES else []
        return frozenset(chosen)

    def _inputs_behind(self, array: Array) -> Iterator[Array]:
        if array not in self.invariants:
            yield array
            return
        for access in accesses(self.invariants[array].value):
            yield from self._inputs_behind(access.array)


def plan_schedule(plan: LinePlan, reader: ParameterReader, device: Device) -> LineSchedule:
    if any(math.prod(mapped.step.summed.values()) > _LONGEST_SUM for mapped in plan.steps):
        raise IllegalScheduleError("a sum is too long for one thread")
    threads, run = reader.number("warps") * LANES, reader.number("run")
    tile = threads // plan.threads_per_element * run
    if tile // run * plan.threads_per_element <= threads - LANES:
        raise IllegalScheduleError("a warp would have no element")
    runs = {mapped: _shortest_run(mapped, tile, run, threads) for mapped in plan.steps}
    if plan.instructions(runs) > _MOST_INSTRUCTIONS:
        raise IllegalScheduleError("a thread's work would unroll into too much code")
    registers = plan.registers(runs)
    exchanges, overwriting = _lay_out_exchanges(plan, tile, runs, reader.number("barriers") > 1)
    reader.used["barriers"] = 2 if overwriting else 1
    shared_bytes = max((one.end for one in exchanges.values()), default=0)
    in_order = sorted(zip(plan.phases, range(len(plan.steps)), strict=True))
    has_hints = Feature.ASYNC_COPY in device.features  # only such GPUs are told about their caches
    return LineSchedule(
        chain=plan.chain,
        long=plan.steps[0].step.long,
        tile=tile,
        runs=runs,
        threads=threads,
        phases=tuple(
            tuple(plan.steps[number] for its, number in in_order if its == phase)
            for phase in range(max(plan.phases) + 1)
        ),
        invariants=plan.invariants,
        exchanges=exchanges,
        overwriting=overwriting,
        constants=plan.constants,
        registers=registers,
        resident_blocks=choose_occupancy(reader, device.limits, threads, registers, shared_bytes),
        prefetches=has_hints and max(plan.phases) > 0 and bool(reader.number("prefetch")),
        streams=has_hints and reader.word("loads") == "streaming",
    )


def _shortest_run(mapped: MappedStep, tile: int, run: int, threads: int) -> int:
    """A step with fewer threads for each element can share the elements out more finely."""
    divisors = (n for n in range(1, run + 1) if run % n == 0)
    return next(n for n in divisors if tile // n * mapped.threads <= threads)


def _operations(statements: Sequence[Statement]) -> int:
    return sum(1 for statement in statements for _ in nodes(statement.value)) // 2 + 1


def _lay_out_exchanges(
    plan: LinePlan, tile: int, runs: Runs, may_overwrite: bool
) -> tuple[dict[Array, Exchange], frozenset[int]]:
    """Arrays that are never live together share their bytes. Also tell which phases overwrite."""
    reads: defaultdict[Array, list[Transfer]] = defaultdict(list)
    for transfer in plan.transfers:
        if not transfer.is_in_registers:
            reads[transfer.access.array].append(transfer)
    births = {array: plan.phases[its[0].producer] for array, its in reads.items()}
    deaths = {array: max(plan.phases[one.consumer] for one in its) for array, its in reads.items()}
    fits = {array: _fit_exchange(plan, tile, runs, its) for array, its in reads.items()}

    def place(is_overwriting: bool) -> tuple[dict[Array, Exchange], int]:
        placed: dict[Array, Exchange] = {}
        for array in sorted(reads, key=lambda array: -fits[array].layout.nbytes):
            taken = (
                (one.start, one.end)
                for other, one in placed.items()
                if max(births[array], births[other]) + is_overwriting
                <= min(deaths[array], deaths[other])
            )
            placed[array] = Exchange(fits[array], first_fit(fits[array].layout.nbytes, taken))
        return placed, max((one.end for one in placed.values()), default=0)

    exchanges, _ = min(map(place, (False, may_overwrite)), key=itemgetter(1))
    overwriting = frozenset(
        births[array]
        for (array, new), (other, old) in product(exchanges.items(), repeat=2)
        if births[array] == deaths[other] and new.start < old.end and old.start < new.end
    )
    return exchanges, overwriting


def _fit_exchange(plan: LinePlan, tile: int, runs: Runs, reads: Sequence[Transfer]) -> FittedLayout:
    array, producer = reads[0].access.array, plan.steps[reads[0].producer]
    written = producer.written(array)
    uses = [(producer, written), *((plan.steps[one.consumer], one.access) for one in reads)]
    patterns = tuple(
        pattern for use in uses for pattern in block_patterns(*use, tile, runs[use[0]])
    )
    shape = (tile, *(extent for _, extent in within_element(written, producer.step.long)))
    return fit_layout(shape, working_dtype(array.dtype).itemsize, patterns, None)
