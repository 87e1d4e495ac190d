"""Where a tile lives, hidden from the code that multiplies it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from pymbolic.primitives import If

from feinsum.codegen.builder import KernelBuilder, Variable
from feinsum.codegen.dtypes import cast
from feinsum.codegen.indexing import Expression, less
from feinsum.codegen.ports import Port
from feinsum.expr import Dtype


class View(Protocol):
    """Coordinates count from the tile's corner."""

    def read(self, coordinates: Sequence[Expression]) -> Expression: ...

    def write(self, coordinates: Sequence[Expression], value: Expression) -> None: ...


@dataclass(frozen=True)
class SharedView:
    builder: KernelBuilder
    array: Variable
    dtype: Dtype
    copy: Expression = 0
    """Which of the array's buffers, along its first axis."""

    def read(self, coordinates: Sequence[Expression]) -> Expression:
        return self.array[[self.copy, *coordinates]]

    def write(self, coordinates: Sequence[Expression], value: Expression) -> None:
        self.builder.assign(self.read(coordinates), cast(value, self.dtype))


@dataclass(frozen=True)
class Window:
    """The part of the long axis that a tile covers. The last tile may be short."""

    start: Expression
    length: Expression


@dataclass(frozen=True)
class GlobalView:
    """A window on `cut_axis` of an array, or all of the array if that is None."""

    builder: KernelBuilder
    port: Port
    dtype: Dtype
    cut_axis: int | None = None
    window: Window = Window(0, 0)

    def locate(self, coordinates: Sequence[Expression]) -> list[Expression]:
        return [
            self.window.start + coordinate if axis == self.cut_axis else coordinate
            for axis, coordinate in enumerate(coordinates)
        ]

    def inside(self, coordinates: Sequence[Expression]) -> list[Expression]:
        """The conditions under which the array has this entry."""
        if self.cut_axis is None:
            return []
        return [less(coordinates[self.cut_axis], self.window.length)]

    def read(self, coordinates: Sequence[Expression]) -> Expression:
        value = self.port.read(self.locate(coordinates))
        for condition in self.inside(coordinates):
            value = If(condition, value, cast(0, self.dtype))
        return value

    def write(self, coordinates: Sequence[Expression], value: Expression) -> None:
        with self.builder.when(*self.inside(coordinates)):
            self.port.write(self.locate(coordinates), value)
