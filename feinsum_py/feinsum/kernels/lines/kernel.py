"""This writes out a line schedule as a loopy kernel."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple, TypeAlias

import numpy as np
from pymbolic import primitives as p

from feinsum.codegen.builder import KernelBuilder, PrivateArray
from feinsum.codegen.dtypes import cast, widened
from feinsum.codegen.emit import assemble, emit
from feinsum.codegen.folding import Fold
from feinsum.codegen.formulas import lower
from feinsum.codegen.indexing import Expression, ceil_div, digits, equal, less, minimum
from feinsum.codegen.indirect import HELPERS
from feinsum.codegen.memory import ProgramMemory, coordinates
from feinsum.device import Device
from feinsum.expr import ORDINARY, Array, Dtype
from feinsum.expr.dtypes import working_dtype
from feinsum.expr.program import Access, Gather, Index, Statement
from feinsum.expr.program.formulas import accesses
from feinsum.kernels.lines.schedule import LineSchedule, MappedStep, hands_over, within_element
from feinsum.kernels.pieces.prefetch import prefetch_tiles
from feinsum.recipe import Code, Grid

_Indices: TypeAlias = Mapping[str, Expression]


def generate_lines(schedule: LineSchedule, device: Device) -> Code:
    chain = schedule.chain
    grid = Grid((schedule.long,), schedule.tile)
    builder = KernelBuilder(device, grid, schedule.threads, chain.size_parameters)
    with (memory := ProgramMemory(builder, chain)).reporting_last():
        _LineWriter(memory, schedule).write()
    return assemble(
        [emit(builder, resident_blocks=schedule.resident_blocks)], scalars=chain.scalars
    )


class _Seat(NamedTuple):
    """A thread sits here while it works on one element of its run."""

    turn: Expression
    """This counts the elements of the run."""
    slot: Expression
    """This counts the elements of the tile."""
    fixed: _Indices
    """Past the end of the long axis, the last element stands in, and nothing is stored."""


class _LineWriter:
    def __init__(self, memory: ProgramMemory, schedule: LineSchedule) -> None:
        self._memory = memory
        self._builder = builder = memory.builder
        self._schedule = schedule
        long = builder.extent(schedule.long)
        # Backwards, since the cache still has the end of what was zeroed or computed just before.
        number = ceil_div(long, schedule.tile) - 1 - widened(builder.block)
        self._first = builder.let("first", number * schedule.tile, np.int64)
        self._length = builder.let("length", minimum(long - self._first, schedule.tile))
        self._digits: dict[tuple[int, ...], list[Expression]] = {}
        self._registers: dict[Array, PrivateArray] = {}
        self._shared = {
            array: builder.shared_array(
                "exchange", fit.layout.shape, fit.layout.strides, working_dtype(array.dtype), start
            )
            for array, (fit, start) in schedule.exchanges.items()
        }

    def write(self) -> None:
        schedule = self._schedule
        if schedule.prefetches:
            prefetch_tiles(self._memory, schedule.late_inputs, self._first, self._length)
        for number, phase in enumerate(schedule.phases):
            if number:
                self._builder.barrier()
            # All of a step's results come before any store, so that no load waits for a store.
            if number in schedule.overwriting:
                self._write_steps(phase, self._compute, self._store)
                self._builder.barrier()
                self._write_steps(phase, self._publish)
            else:
                self._write_steps(phase, self._compute, self._publish, self._store)

    def _write_steps(
        self, steps: Sequence[MappedStep], *parts: Callable[[MappedStep], None]
    ) -> None:
        builder = self._builder
        for mapped in steps:
            counts = self._schedule.tile // self._schedule.runs[mapped], *mapped.counts
            if mapped.counts not in self._digits:
                every = digits(builder.thread, counts)
                self._digits[mapped.counts] = [builder.let("seat", digit) for digit in every]
            busy = math.prod(counts)
            with builder.when(*([less(builder.thread, busy)] if busy < builder.threads else [])):
                for part in parts:
                    part(mapped)

    @contextmanager
    def _each_seat(self, mapped: MappedStep) -> Iterator[_Seat]:
        builder, run = self._builder, self._schedule.runs[mapped]
        number, *place = self._digits[mapped.counts]
        with builder.loop("turn", run) as turn:
            slot = number * run + turn
            element = self._first + minimum(slot, self._length - 1)
            fixed = dict(zip(mapped.along_threads, place, strict=True))
            fixed[mapped.step.element] = builder.let("element", element, np.int64)
            yield _Seat(turn, slot, fixed)

    def _compute(self, mapped: MappedStep) -> None:
        with self._each_seat(mapped) as seat:
            (self._multiply if mapped.step.summed else self._evaluate)(mapped, seat)

    def _declare(self, mapped: MappedStep, statement: Statement, dtype: Dtype) -> PrivateArray:
        shape = [self._schedule.runs[mapped], *mapped.in_registers.values()]
        self._registers[statement.target] = self._builder.private_array("line", shape, dtype)
        return self._registers[statement.target]

    def _multiply(self, mapped: MappedStep, seat: _Seat) -> None:
        builder, (statement,) = self._builder, mapped.step.statements
        assert statement.einsum is not None
        fold = Fold(statement.einsum.semiring, statement.target.dtype)
        sums = self._declare(mapped, statement, fold.dtype)
        with self._each(mapped.in_registers) as own:
            builder.assign(sums[[seat.turn, *own.values()]], fold.identity)
        with self._each(mapped.step.summed) as summed, self._each(mapped.in_registers) as own:
            read = partial(self._read, mapped, seat, {**seat.fixed, **summed, **own})
            total = sums[[seat.turn, *own.values()]]
            builder.assign(
                total, fold.step(total, fold.combine(map(read, accesses(statement.value))))
            )

    def _evaluate(self, mapped: MappedStep, seat: _Seat) -> None:
        builder, memory = self._builder, self._memory
        for statement in mapped.step.statements:
            value, dtype = statement.value, working_dtype(statement.target.dtype)
            values = self._declare(mapped, statement, dtype)
            width = mapped.width(value) if isinstance(value, Gather) and value.dtype == dtype else 1
            with self._each(mapped.in_registers, width) as own:
                read = partial(self._read, mapped, seat, {**seat.fixed, **own})
                target = values[[seat.turn, *own.values()]]
                if isinstance(value, Gather) and width > 1:
                    start, place = memory.locate(value, read)
                    builder.call("gather_quad", [target], place, start)
                else:
                    builder.assign(target, lower(value, memory, read))

    def _publish(self, mapped: MappedStep) -> None:
        for statement in (one for one in mapped.step.statements if one.target in self._shared):
            with self._each_seat(mapped) as seat, self._each(mapped.in_registers) as own:
                place = self._in_shared(seat, {**seat.fixed, **own}, statement.access)
                self._builder.assign(place, self._held(statement.target, seat, own.values()))

    def _store(self, mapped: MappedStep) -> None:
        schedule = self._schedule
        for statement in (s for s in mapped.step.statements if s.target in schedule.chain.stored):
            if mapped.step.may_share_entries(statement):
                self._add_merged(mapped, statement)
                continue
            with (
                self._each_seat(mapped) as seat,
                self._builder.when(less(seat.slot, self._length)),
                self._each(mapped.in_registers) as own,
            ):
                at = coordinates(statement.access, {**seat.fixed, **own})
                value = self._held(statement.target, seat, own.values())
                self._memory.port(statement.target).write(at, value)

    def _add_merged(self, mapped: MappedStep, statement: Statement) -> None:
        """Neighbouring elements that go to the same entry, as sorted edges do, are added first."""
        builder, memory, into = self._builder, self._memory, statement.into
        assert into is not None
        fold, width, run = (
            Fold(ORDINARY, into.dtype),
            mapped.width(into),
            self._schedule.runs[mapped],
        )
        shape = [*mapped.in_registers.values()]
        places = builder.private_array("places", [run + 1, *shape], np.dtype(np.int64))
        sums = builder.private_array("sums", shape, fold.dtype)

        def locate(seat: _Seat, own: _Indices) -> tuple[Expression, Expression]:
            at = coordinates(statement.access, {**seat.fixed, **own})
            return memory.locate(into, memory.reader_at(statement, at))

        with builder.loops("i", shape) as at:
            builder.assign(places[[run, *at]], -1)
            builder.assign(sums[at], fold.identity)
        with self._each_seat(mapped) as seat, self._each(mapped.in_registers, width) as own:
            place = p.If(less(seat.slot, self._length), locate(seat, own)[1], -1)
            builder.assign(places[[seat.turn, *own.values()]], place)
        with self._each_seat(mapped) as seat, self._each(mapped.in_registers, width) as own:
            at, start = [*own.values()], locate(seat, own)[0]
            entries = [[*at[:-1], *(last + k for last in at[-1:])] for k in range(width)]
            for entry in entries:
                value = cast(self._held(statement.target, seat, entry), into.dtype)
                builder.assign(sums[entry], fold.step(sums[entry], cast(value, fold.dtype)))
            place = places[[seat.turn, *at]]
            goes_on = equal(place, places[[seat.turn + 1, *at]])
            if width > 1:
                builder.call("add_quad", [start], p.If(goes_on, -1, place), sums[at])
            else:
                memory.add_at(statement, start, p.If(goes_on, -1, place), sums[at])
            for entry in entries:
                builder.assign(sums[entry], p.If(goes_on, sums[entry], fold.identity))

    def _held(self, array: Array, seat: _Seat, at: Iterable[Expression]) -> Expression:
        return cast(self._registers[array][[seat.turn, *at]], working_dtype(array.dtype))

    def _read(
        self, mapped: MappedStep, seat: _Seat, point: _Indices, leaf: Access | Index
    ) -> Expression:
        schedule = self._schedule
        if isinstance(leaf, Index):
            return point[leaf.name]
        if invariant := schedule.invariants.get(leaf.array):
            read = partial(self._read, mapped, seat, point)
            return lower(invariant.at(leaf.subscripts), self._memory, read)
        if (producer := schedule.producers.get(leaf.array)) is None:
            return self._load(mapped, point, leaf)
        if not hands_over(producer, mapped, leaf):
            return self._in_shared(seat, point, leaf)
        subscripts = (subscript for subscript, _ in within_element(leaf, schedule.long))
        at = [point.get(str(s), s) for s in subscripts if s not in mapped.along_threads]
        return self._held(leaf.array, seat, at)

    def _in_shared(self, seat: _Seat, point: _Indices, access: Access) -> Expression:
        at = [point.get(str(s), s) for s, _ in within_element(access, self._schedule.long)]
        return self._shared[access.array][[seat.slot, *at]]

    def _load(self, mapped: MappedStep, point: _Indices, access: Access) -> Expression:
        schedule, array, at = self._schedule, access.array, coordinates(access, point)
        # Constant memory serves threads that read different entries one after another.
        if array in schedule.constants and not set(access.indices) & set(mapped.along_threads):
            argument, shape = self._memory.argument(array), tuple(map(int, array.shape))
            return self._builder.constant_entry(argument, shape, array.dtype, at)
        entry, stream = self._memory.array(array)[at], f"stream_{array.dtype.name}"
        is_read_once = schedule.long in array.shape and set(mapped.along_threads) <= set(
            access.indices
        )
        if schedule.streams and is_read_once and stream in HELPERS:
            return p.Variable(stream)(entry)
        return entry

    @contextmanager
    def _each(self, extents: Mapping[str, int], width: int = 1) -> Iterator[_Indices]:
        """Loop over these indices, and over the last in steps of `width`."""
        steps = [*[1] * (len(extents) - 1), width]
        counts = [extent // step for extent, step in zip(extents.values(), steps, strict=False)]
        with self._builder.loops("i", counts) as at:
            yield {index: step * one for index, one, step in zip(extents, at, steps, strict=False)}
