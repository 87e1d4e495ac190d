"""The only way from a schedule to global memory.

Operands are read through substitution rules and results leave through one epilogue, so a schedule
does not depend on what produces its operands or consumes its results.
"""

from collections.abc import Sequence
from functools import cached_property

from pymbolic import primitives as p

from feinsum.codegen.builder import KernelBuilder, Variable
from feinsum.codegen.dtypes import cast
from feinsum.codegen.indexing import Expression, choose
from feinsum.codegen.vectors import Vector
from feinsum.expr import Dtype


class Port:
    """One of several like arrays, picked by `selector`, so that one body can serve many rows."""

    def __init__(
        self,
        builder: KernelBuilder,
        arrays: Sequence[Variable],
        rank: int,
        dtype: Dtype,
        selector: Expression = 0,
    ) -> None:
        self._builder = builder
        self._arrays = arrays if len(set(arrays)) > 1 else arrays[:1]
        self._rank = rank
        self._dtype = dtype
        self._selector = selector

    def _entries(self, coordinates: Sequence[Expression]) -> list[Expression]:
        return [array[coordinates] for array in self._arrays]

    @cached_property
    def _rule(self) -> Expression:
        axes = [f"axis{number}" for number in range(self._rank)]
        entry = choose(self._selector, self._entries([p.Variable(axis) for axis in axes]))
        return self._builder.rule("operand", axes, entry)

    def read(self, coordinates: Sequence[Expression]) -> Expression:
        return self._rule(*coordinates)

    def write(self, coordinates: Sequence[Expression], value: Expression) -> None:
        """The epilogue."""
        self._store("store", coordinates, cast(value, self._dtype))

    def write_wide(self, coordinates: Sequence[Expression], first: Expression, width: int) -> None:
        """The epilogue for `width` bytes of shared memory from the entry `first` on."""
        self._store(f"store_wide{width}", coordinates, first)

    def write_vector(
        self, coordinates: Sequence[Expression], register: Expression, vector: Vector
    ) -> None:
        """The epilogue for a CPU's vector register."""
        self._store(vector.intrinsic("store_global"), coordinates, register)

    def _store(self, intrinsic: str, coordinates: Sequence[Expression], value: Expression) -> None:
        self._builder.call(intrinsic, self._entries(coordinates), value, selector=self._selector)

    def misalignment(self) -> Expression:
        """The bytes by which the array starts past a multiple of 16."""
        first = choose(self._selector, self._entries([0] * self._rank))
        return self._builder.let("skew", p.Variable("misalignment")(first))
