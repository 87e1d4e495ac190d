"""This writes out a line schedule as a loopy kernel."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import product
from typing import NamedTuple, TypeAlias

import numpy as np
from pymbolic import primitives as p

from feinsum.codegen.builder import KernelBuilder, PrivateArray
from feinsum.codegen.dtypes import cast, widened
from feinsum.codegen.emit import assemble, emit
from feinsum.codegen.folding import Fold
from feinsum.codegen.formulas import lower
from feinsum.codegen.indexing import Expression, ceil_div, digits, less, minimum
from feinsum.codegen.indirect import HELPERS
from feinsum.codegen.memory import ProgramMemory, coordinates
from feinsum.device import Device
from feinsum.expr import Array
from feinsum.expr.dtypes import working_dtype
from feinsum.expr.program import Access, Index, Statement
from feinsum.expr.program.formulas import accesses
from feinsum.kernels.lines.schedule import LineSchedule, MappedStep, hands_over, within_element
from feinsum.kernels.lines.traffic import LINE_BYTES
from feinsum.recipe import Code, Grid

_Indices: TypeAlias = Mapping[str, Expression]

_MOST_PREFETCHED_SLICES = 16


def generate_lines(schedule: LineSchedule, device: Device) -> Code:
    chain = schedule.chain
    grid = Grid((schedule.long,), schedule.tile)
    builder = KernelBuilder(device, grid, schedule.threads, chain.size_parameters)
    _LineWriter(ProgramMemory(builder, chain), schedule).write()
    return assemble(
        [emit(builder, resident_blocks=schedule.resident_blocks)], scalars=chain.scalars
    )


class _Seat(NamedTuple):
    """A thread sits here in the steps that have certain numbers of threads along their indices."""

    slot: Expression
    """This counts the elements of the tile."""
    element: Expression
    """Past the end of the long axis, the last element stands in, and nothing is stored."""
    place: Sequence[Expression]


class _LineWriter:
    def __init__(self, memory: ProgramMemory, schedule: LineSchedule) -> None:
        self._memory = memory
        self._builder = builder = memory.builder
        self._schedule = schedule
        self._first = builder.let("first", widened(builder.block) * schedule.tile, np.int64)
        self._long = builder.extent(schedule.long)
        self._length = builder.let("length", minimum(self._long - self._first, schedule.tile))
        self._seats: dict[tuple[int, ...], _Seat] = {}
        self._registers: dict[Array, PrivateArray] = {}
        self._shared = {
            array: builder.shared_array(
                "exchange", fit.layout.shape, fit.layout.strides, working_dtype(array.dtype), start
            )
            for array, (fit, start) in schedule.exchanges.items()
        }

    def write(self) -> None:
        for number, phase in enumerate(self._schedule.phases):
            if number:
                self._builder.barrier()
            else:
                self._prefetch()
            if number in self._schedule.overwriting:
                for mapped in phase:
                    self._as_its_threads(mapped, self._compute, self._store)
                self._builder.barrier()
                for mapped in phase:
                    self._as_its_threads(mapped, self._publish)
            else:
                for mapped in phase:
                    self._as_its_threads(mapped, self._compute, self._publish, self._store)

    def _seat(self, mapped: MappedStep) -> _Seat:
        builder = self._builder
        if mapped.counts not in self._seats:
            slot, *place = (
                builder.let("seat", digit)
                for digit in digits(builder.thread, [self._schedule.tile, *mapped.counts])
            )
            element = builder.let(
                "element", self._first + minimum(slot, self._length - 1), np.int64
            )
            self._seats[mapped.counts] = _Seat(slot, element, place)
        return self._seats[mapped.counts]

    def _as_its_threads(
        self, mapped: MappedStep, *parts: Callable[[MappedStep, _Indices], None]
    ) -> None:
        builder, step, seat = self._builder, mapped.step, self._seat(mapped)
        busy = self._schedule.tile * mapped.threads
        fixed = {
            step.element: seat.element,
            **dict(zip(mapped.along_threads, seat.place, strict=True)),
        }
        with builder.when(*([less(builder.thread, busy)] if busy < builder.threads else [])):
            for part in parts:
                part(mapped, fixed)

    def _compute(self, mapped: MappedStep, fixed: _Indices) -> None:
        """All its results are computed before any is stored, so that no load waits for a store."""
        (self._multiply if mapped.step.summed else self._evaluate)(mapped, fixed)

    def _multiply(self, mapped: MappedStep, fixed: _Indices) -> None:
        builder, (statement,) = self._builder, mapped.step.statements
        assert statement.einsum is not None
        fold = Fold(statement.einsum.semiring, statement.target.dtype)
        sums = self._registers[statement.target] = builder.private_array(
            "line", [*mapped.in_registers.values()], fold.dtype
        )
        with builder.loops("i", sums.shape) as at:
            builder.assign(sums[at], fold.identity)
        with self._each(mapped.step.summed) as summed, self._each(mapped.in_registers) as own:
            point, total = {**fixed, **summed, **own}, sums[[*own.values()]]
            term = fold.combine(self._read(mapped, point, one) for one in accesses(statement.value))
            builder.assign(total, fold.step(total, term))

    def _evaluate(self, mapped: MappedStep, fixed: _Indices) -> None:
        builder, shape = self._builder, [*mapped.in_registers.values()]
        with self._each(mapped.in_registers) as own:
            read = partial(self._read, mapped, {**fixed, **own})
            for statement in mapped.step.statements:
                values = builder.private_array("line", shape, working_dtype(statement.target.dtype))
                builder.assign(values[[*own.values()]], lower(statement.value, self._memory, read))
                self._registers[statement.target] = values

    def _publish(self, mapped: MappedStep, fixed: _Indices) -> None:
        builder, seat, statements = self._builder, self._seat(mapped), mapped.step.statements
        if exchanged := [one for one in statements if one.target in self._shared]:
            with self._each(mapped.in_registers) as own:
                for statement in exchanged:
                    place = self._in_shared(seat, {**fixed, **own}, statement.access)
                    builder.assign(place, self._own(statement, own))

    def _store(self, mapped: MappedStep, fixed: _Indices) -> None:
        builder, seat, statements = self._builder, self._seat(mapped), mapped.step.statements
        if stored := [one for one in statements if one.target in self._schedule.chain.stored]:
            with (
                builder.when(less(seat.slot, self._length)),
                self._each(mapped.in_registers) as own,
            ):
                for statement in stored:
                    at = coordinates(statement.access, {**fixed, **own})
                    self._memory.port(statement.target).write(at, self._own(statement, own))

    def _own(self, statement: Statement, own: _Indices) -> Expression:
        value = self._registers[statement.target][[*own.values()]]
        return cast(value, working_dtype(statement.target.dtype))

    def _read(self, mapped: MappedStep, point: _Indices, leaf: Access | Index) -> Expression:
        schedule = self._schedule
        if isinstance(leaf, Index):
            return point[leaf.name]
        array = leaf.array
        if invariant := schedule.invariants.get(array):
            read = partial(self._read, mapped, point)
            return lower(invariant.at(leaf.subscripts), self._memory, read)
        if (producer := schedule.producers.get(array)) is None:
            return self._load(mapped, point, leaf)
        if not hands_over(producer, mapped, leaf):
            return self._in_shared(self._seat(mapped), point, leaf)
        at = [
            point.get(str(s), s)
            for s, _ in within_element(leaf, schedule.long)
            if s not in mapped.along_threads
        ]
        return cast(self._registers[array][at], working_dtype(array.dtype))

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
    def _each(self, extents: Mapping[str, int]) -> Iterator[_Indices]:
        with self._builder.loops("i", [*extents.values()]) as at:
            yield dict(zip(extents, at, strict=True))

    def _prefetch(self) -> None:
        """Late inputs then arrive during the first steps, and early ones before a block starts."""
        builder, schedule = self._builder, self._schedule
        early = self._streamed(schedule.phases[:1])
        if schedule.prefetch > 1:
            later = builder.device.limits.units * schedule.resident_blocks * schedule.tile
            first = builder.let("later", self._first + later, np.int64)
            with builder.when(less(first + schedule.tile, self._long)):
                self._prefetch_tiles(early, first, schedule.tile)
        if schedule.prefetch:
            late = [one for one in self._streamed(schedule.phases[1:]) if one not in early]
            self._prefetch_tiles(late, self._first, self._length)

    def _streamed(
        self, phases: Sequence[Sequence[MappedStep]]
    ) -> list[tuple[Array, tuple[int, ...]]]:
        """List each input that they read, with its coordinates before the long axis."""
        schedule, found = self._schedule, []
        for access in (a for phase in phases for mapped in phase for a in mapped.step.reads):
            array = access.array
            if schedule.long in array.shape and array not in schedule.producers:
                outer = within_element(access, schedule.long)[: array.shape.index(schedule.long)]
                ranges = [[s] if isinstance(s, int) else range(extent) for s, extent in outer]
                if math.prod(map(len, ranges)) <= _MOST_PREFETCHED_SLICES:
                    found += [(array, at) for at in product(*ranges)]
        return list(dict.fromkeys(found))

    def _prefetch_tiles(
        self, slices: Sequence[tuple[Array, tuple[int, ...]]], first: Expression, length: Expression
    ) -> None:
        builder, tile = self._builder, self._schedule.tile
        for array, outer in slices:
            inner = array.shape[len(outer) + 1 :]
            nbytes = math.prod(map(int, inner)) * array.dtype.itemsize
            start = self._memory.array(array)[[*outer, first, *[0] * len(inner)]]
            with builder.loop(
                "turn", ceil_div(tile * nbytes, LINE_BYTES * builder.threads)
            ) as turn:
                offset = (turn * builder.threads + builder.thread) * LINE_BYTES
                with builder.when(less(offset, length * nbytes)):
                    builder.call("prefetch_line", (), start, offset)
