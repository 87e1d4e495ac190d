"""A kernel reaches a program's arrays, scalars and sizes through this, gathers and scatters too."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import TypeAlias

import numpy as np
from pymbolic import primitives as p

from feinsum.codegen.builder import KernelBuilder, Variable
from feinsum.codegen.dtypes import cast, widened
from feinsum.codegen.indexing import Expression, less
from feinsum.codegen.ports import Port
from feinsum.codegen.wiring import Endpoint, Epilogue
from feinsum.expr import Array, Extent
from feinsum.expr.dtypes import working_dtype
from feinsum.expr.program import (
    Access,
    Constant,
    Formula,
    Gather,
    Index,
    Program,
    Scalar,
    Statement,
)
from feinsum.recipe import Argument

Reader: TypeAlias = Callable[[Access | Index], Expression]
"""A reader gives an entry of an array, or an index's value, at the point that a thread is at."""

_FLAG = np.dtype(np.int32)


def coordinates(access: Access, point: Mapping[str, Expression]) -> list[Expression]:
    return [point[one] if isinstance(one, str) else one for one in access.subscripts]


class ProgramMemory:
    """Arguments count in `program`, and each is declared when it is first used.

    `sizes` has the builder's name for those size parameters that it knows, by default for all.
    """

    def __init__(
        self, builder: KernelBuilder, program: Program, sizes: Mapping[str, str] | None = None
    ) -> None:
        self.builder = builder
        self.program = program
        self._sizes = {name: name for name in program.size_parameters} if sizes is None else sizes

    def argument(self, array: Array) -> Argument:
        if array in self.program.results:
            return Argument("output", self.program.results.index(array))
        return Argument("input", list(self.program.arrays).index(array.name))

    def array(self, array: Array) -> Variable:
        """Give the memory of an input or a result."""
        shape = list(map(self._builders, array.shape))
        return self.builder.global_array(self.argument(array), shape, array.dtype)

    def endpoint(self, array: Array) -> Endpoint:
        """Give an input or a stored target. What `+=` adds leaves through a scatter."""
        statement = self.program.definitions.get(array)
        if statement is None or statement.into is None:
            return self.array(array)
        return Epilogue(
            lambda at, value: self.add(statement, value, self.reader_at(statement, at)),
            is_repeatable=False,
        )

    def port(self, array: Array) -> Port:
        return Port(self.builder, [self.endpoint(array)], len(array.shape), array.dtype)

    def scalar(self, scalar: Scalar) -> Expression:
        argument = Argument("scalar", self.program.scalars.index(scalar.array))
        return self.builder.run_time_scalar(argument, working_dtype(scalar.dtype))

    def extent(self, extent: Extent) -> Expression:
        return self.builder.extent(self._builders(extent))

    def gather(self, gather: Gather, read: Reader) -> Expression:
        return p.Variable(f"gather_{gather.dtype.name}")(*self.locate(gather, read))

    def add(self, statement: Statement, value: Expression, read: Reader) -> None:
        """Add one of a statement's entries to its accumulator. It must be given only once."""
        assert statement.into is not None
        self.add_at(statement, *self.locate(statement.into, read), value)

    def add_at(
        self, statement: Statement, start: Expression, place: Expression, value: Expression
    ) -> None:
        dtype = statement.result.dtype
        function = f"{'add' if self._is_alone(statement) else 'atomic_add'}_{dtype.name}"
        self.builder.call(function, [start], place, cast(value, dtype))

    def _is_alone(self, statement: Statement) -> bool:
        """Tell whether no other thread can add to the same entry."""
        grid, into = self.builder.grid, statement.into
        if self.builder.threads * grid.limit * grid.copies == 1:
            return True
        rivals = [one for one in self.program.statements if one.result == statement.result]
        return into is not None and not into.is_indirect and len(rivals) == 1

    def reader_at(self, statement: Statement, at: Sequence[Expression]) -> Reader:
        """Read the inputs from memory, for the statement's entry with these coordinates."""
        point = dict(zip(statement.indices, at, strict=True))

        def read(leaf: Access | Index) -> Expression:
            if isinstance(leaf, Index):
                return point[leaf.name]
            return self.array(leaf.array)[coordinates(leaf, point)]

        return read

    def locate(self, gather: Gather, read: Reader) -> tuple[Expression, Expression]:
        """Give an entry, and the place that counts from it.

        The place has only what index arrays say, so that all components can share it.
        """
        extents = list(map(self.extent, gather.array.shape))
        start: list[Expression] = []
        place: Expression = 0
        for axis, position in enumerate(gather.positions):
            if isinstance(position, Index | Constant):
                start.append(
                    read(position) if isinstance(position, Index) else int(position.value.real)
                )
                continue
            assert isinstance(position, Access | Gather)
            if isinstance(position, Access):
                index = widened(read(position))
            else:
                function = p.Variable(f"position_{position.dtype.name}")
                index = function(*self.locate(position, read))
            operands = place, index, extents[axis], math.prod(extents[axis + 1 :])
            fault = self._fault(position.array)
            if note := self.builder.fault_notes.get(fault):
                place = p.Variable("locate_and_note")(*operands, note[()])
            else:
                place = p.Variable("locate")(*operands, self._flag(fault))
            start.append(0)
        return self.builder.unchecked_entry(self.array(gather.array), start), place

    @contextmanager
    def reporting_last(self) -> Iterator[None]:
        """Set the flags of bad indices at the end. A GPU moves no load ahead of such a store."""
        builder, notes = self.builder, self.builder.fault_notes
        for fault in map(self._fault, self.program.index_arrays):
            notes[fault] = builder.private_array("is_faulty", (), _FLAG)
            builder.assign(notes[fault][()], 0)
        yield
        for fault in list(notes):
            with builder.when(less(0, notes.pop(fault)[()])):
                builder.assign(self._flag(fault), 1)

    def _fault(self, index_array: Array) -> Argument:
        return Argument("fault", self.argument(index_array).position)

    def _flag(self, fault: Argument) -> Expression:
        return self.builder.global_array(fault, (), _FLAG)[()]

    def _builders(self, extent: Extent) -> Extent:
        """Give the builder's name for an extent. An einsum's builder lacks a gathered array's."""
        if isinstance(extent, int):
            return extent
        if (name := self._sizes.get(extent)) and self.builder.has_size(name):
            return name
        position = self.program.size_parameters.index(extent)
        return self.builder.further_size(Argument("program_size", position))


class UncheckedMemory(ProgramMemory):
    """This serves gathers that do not nest, where every index is known to have an entry."""

    def gather(self, gather: Gather, read: Reader) -> Expression:
        def coordinate(position: Formula) -> Expression:
            if isinstance(position, Constant):
                return int(position.value.real)
            assert isinstance(position, Access | Index)
            return widened(read(position))

        at = list(map(coordinate, gather.positions))
        return self.builder.unchecked_entry(self.array(gather.array), at)

    def locate(self, gather: Gather, read: Reader) -> tuple[Expression, Expression]:
        return self.gather(gather, read), 0
