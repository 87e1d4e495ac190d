"""A kernel reaches a program's arrays, scalars and sizes through this, gathers and scatters too."""

from collections.abc import Callable, Mapping, Sequence
from typing import TypeAlias

import numpy as np
from pymbolic import primitives as p

from feinsum.codegen.builder import KernelBuilder, Variable
from feinsum.codegen.dtypes import cast, widened
from feinsum.codegen.indexing import Expression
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
            lambda at, value: self.add(statement, value, self._at(statement, at)),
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
        function = p.Variable(f"gather_{gather.dtype.name}")
        return function(self._first_entry(gather.array), self._place(gather, read))

    def add(self, statement: Statement, value: Expression, read: Reader) -> None:
        """Add one of a statement's entries to its accumulator. It must be given only once."""
        into = statement.into
        assert into is not None
        function = f"{'add' if self._is_alone(statement) else 'atomic_add'}_{into.dtype.name}"
        start, place = self._destination(into, read)
        self.builder.call(function, [start], place, cast(value, into.dtype))

    def _destination(self, into: Gather, read: Reader) -> tuple[Expression, Expression]:
        """Give an entry, and the place that counts from it."""
        place = self._place(into, read)
        return self._first_entry(into.array), place

    def _is_alone(self, statement: Statement) -> bool:
        """Tell whether no other thread can add to the same entry."""
        grid, into = self.builder.grid, statement.into
        if self.builder.threads * grid.limit * grid.copies == 1:
            return True
        rivals = [one for one in self.program.statements if one.result == statement.result]
        return into is not None and not into.is_indirect and len(rivals) == 1

    def _at(self, statement: Statement, at: Sequence[Expression]) -> Reader:
        point = dict(zip(statement.indices, at, strict=True))

        def read(leaf: Access | Index) -> Expression:
            if isinstance(leaf, Index):
                return point[leaf.name]
            return self.array(leaf.array)[coordinates(leaf, point)]

        return read

    def _place(self, gather: Gather, read: Reader) -> Expression:
        place: Expression = 0
        for position, length in zip(gather.positions, gather.array.shape, strict=True):
            extent = self.extent(length)
            if isinstance(position, Index | Constant):
                value = read(position) if isinstance(position, Index) else int(position.value.real)
                place = p.Variable("descend")(place, value, extent)
                continue
            assert isinstance(position, Access | Gather)
            if isinstance(position, Access):
                value = widened(read(position))
            else:
                function = p.Variable(f"position_{position.dtype.name}")
                value = function(self._first_entry(position.array), self._place(position, read))
            place = p.Variable("locate")(place, value, extent, self._fault(position.array))
        return place

    def _fault(self, index_array: Array) -> Expression:
        argument = Argument("fault", self.argument(index_array).position)
        return self.builder.global_array(argument, (), np.dtype(np.int32))[()]

    def _first_entry(self, array: Array) -> Expression:
        return self.builder.first_entry(self.array(array), len(array.shape))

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

        self._first_entry(gather.array)  # so that loopy leaves the bounds to us
        return self.array(gather.array)[list(map(coordinate, gather.positions))]

    def _destination(self, into: Gather, read: Reader) -> tuple[Expression, Expression]:
        return self.gather(into, read), 0
