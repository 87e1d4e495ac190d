"""A port is the only way from a schedule to global memory.

Operands are read through substitution rules and results leave through one epilogue, so a schedule
does not depend on what produces its operands or consumes its results.
"""

from collections.abc import Sequence
from functools import cached_property

from pymbolic import primitives as p

from feinsum.codegen.builder import KernelBuilder
from feinsum.codegen.dtypes import cast
from feinsum.codegen.indexing import Expression, choose, equal
from feinsum.codegen.vectors import Memory, Vector
from feinsum.codegen.wiring import Computed, Endpoint, Epilogue
from feinsum.expr import Dtype


class Port:
    """A port picks one of several like arrays by `selector`, so one body can serve many rows."""

    def __init__(
        self,
        builder: KernelBuilder,
        arrays: Sequence[Endpoint],
        rank: int,
        dtype: Dtype,
        selector: Expression = 0,
    ) -> None:
        self._builder = builder
        self._arrays = arrays if len(set(arrays)) > 1 else arrays[:1]
        self._rank = rank
        self._dtype = dtype
        self._selector = selector

    def selecting(self, selector: Expression) -> "Port":
        return Port(self._builder, self._arrays, self._rank, self._dtype, selector)

    @cached_property
    def is_dense(self) -> bool:
        """Tell whether the port leads straight to memory, where entries have addresses."""
        return all(
            array.is_dense if isinstance(array, Computed) else not isinstance(array, Epilogue)
            for array in self._arrays
        )

    @property
    def is_repeatable(self) -> bool:
        """Tell whether an entry may be written twice."""
        return all(array.is_repeatable for array in self._arrays if isinstance(array, Epilogue))

    def _entries(self, coordinates: Sequence[Expression]) -> list[Expression]:
        return [array[coordinates] for array in self._arrays if not isinstance(array, Epilogue)]

    @cached_property
    def _rule(self) -> Expression:
        axes = [f"axis{number}" for number in range(self._rank)]
        entry = choose(self._selector, self._entries([p.Variable(axis) for axis in axes]))
        return self._builder.rule("operand", axes, entry)

    def read(self, coordinates: Sequence[Expression]) -> Expression:
        return self._rule(*coordinates)

    def write(self, coordinates: Sequence[Expression], value: Expression) -> None:
        value = cast(value, self._dtype)
        if self.is_dense:
            self._store("store", coordinates, value)
            return
        for number, array in enumerate(self._arrays):
            chosen = [equal(self._selector, number)] if len(self._arrays) > 1 else []
            with self._builder.when(*chosen):
                if isinstance(array, Epilogue):
                    array.write(coordinates, value)
                else:
                    self._builder.assign(array[coordinates], value)

    def write_wide(self, coordinates: Sequence[Expression], first: Expression, width: int) -> None:
        """Write `width` bytes of shared memory from the entry `first` on, if the port is dense."""
        self._store(f"store_wide{width}", coordinates, first)

    def write_shifted(
        self, coordinates: Sequence[Expression], runs: Sequence[Expression], count: Expression
    ) -> None:
        """Write the aligned 16 bytes out of two runs of shared memory, if the port is dense."""
        self._store("store_shifted", coordinates, *runs, count)

    def write_vector(
        self,
        coordinates: Sequence[Expression],
        register: Expression,
        vector: Vector,
        memory: Memory,
    ) -> None:
        """Write a CPU's vector register, if the port is dense."""
        self._store(vector.move("store", memory, self._dtype), coordinates, register)

    def write_run(
        self, coordinates: Sequence[Expression], first: Expression, nbytes: int, streams: Expression
    ) -> None:
        """Write a run of a CPU's local memory from the entry `first` on, if the port is dense."""
        self._store("store_run", coordinates, first, nbytes, streams)

    def _store(
        self, intrinsic: str, coordinates: Sequence[Expression], *values: Expression
    ) -> None:
        self._builder.call(intrinsic, self._entries(coordinates), *values, selector=self._selector)

    def misalignment(self) -> Expression:
        """Count the bytes by which the array starts past a multiple of 16."""
        first = choose(self._selector, self._entries([0] * self._rank))
        return self._builder.let("skew", p.Variable("misalignment")(first))
