"""A view hides where a tile lives from the code that multiplies it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from pymbolic.primitives import If, LogicalAnd

from feinsum.codegen.builder import KernelBuilder, Variable
from feinsum.codegen.dtypes import cast, multiply
from feinsum.codegen.indexing import Expression, less, minimum
from feinsum.codegen.ports import Port
from feinsum.expr import Dtype
from feinsum.kernels.pieces.layout import SharedLayout


class View(Protocol):
    """Coordinates count from the tile's corner."""

    def read(self, coordinates: Sequence[Expression]) -> Expression: ...

    def write(self, coordinates: Sequence[Expression], value: Expression) -> None: ...


@dataclass(frozen=True)
class SharedView:
    builder: KernelBuilder
    array: Variable
    layout: SharedLayout
    dtype: Dtype
    copies: int
    turn: Expression = 0
    """The copies take turns, so that one can be filled while another is read."""

    @classmethod
    def declare(
        cls,
        builder: KernelBuilder,
        name: str,
        layout: SharedLayout,
        dtype: Dtype,
        start: int,
        copies: int = 1,
    ) -> "SharedView":
        shape, strides = (
            (copies, *layout.shape),
            (layout.nbytes // layout.itemsize, *layout.strides),
        )
        array = builder.shared_array(f"{name}_tile", shape, strides, dtype, start)
        return cls(builder, array, layout, dtype, copies)

    def read(self, coordinates: Sequence[Expression]) -> Expression:
        return self.array[[self.turn % self.copies if self.copies > 1 else 0, *coordinates]]

    def write(self, coordinates: Sequence[Expression], value: Expression) -> None:
        self.builder.assign(self.read(coordinates), cast(value, self.dtype))


@dataclass(frozen=True)
class ScaledView:
    """What is written is first multiplied, in `dtype`, by the entries of other views."""

    view: View
    scales: Sequence[tuple[View, Sequence[int]]]
    """Each scale comes with the axes of the tile along which it lies."""
    dtype: Dtype

    def read(self, coordinates: Sequence[Expression]) -> Expression:
        return self.view.read(coordinates)

    def write(self, coordinates: Sequence[Expression], value: Expression) -> None:
        scales = (view.read([coordinates[axis] for axis in axes]) for view, axes in self.scales)
        self.view.write(coordinates, multiply([value, *scales], self.dtype))


@dataclass(frozen=True)
class Window:
    """A window is the part of an axis that a tile covers."""

    start: Expression = 0
    length: Expression | None = None
    """This is None if the axis never ends inside a tile."""


@dataclass(frozen=True)
class GlobalView:
    builder: KernelBuilder
    port: Port
    dtype: Dtype
    windows: tuple[Window, ...]
    leading: tuple[Expression, ...] = ()
    """These are the coordinates along axes that the array has before the tile's."""

    def locate(self, coordinates: Sequence[Expression]) -> list[Expression]:
        pairs = zip(self.windows, coordinates, strict=True)
        return [*self.leading, *(window.start + coordinate for window, coordinate in pairs)]

    def inside(self, coordinates: Sequence[Expression]) -> list[Expression]:
        """Give the conditions under which the array has an entry with these first coordinates."""
        pairs = zip(self.windows, coordinates, strict=False)
        return [less(at, window.length) for window, at in pairs if window.length is not None]

    def read(self, coordinates: Sequence[Expression]) -> Expression:
        """Read an entry, which is zero outside the array."""
        value = self.port.read(self.locate(coordinates))
        if conditions := self.inside(coordinates):
            return If(LogicalAnd(tuple(conditions)), value, cast(0, self.dtype))
        return value

    def write(self, coordinates: Sequence[Expression], value: Expression) -> None:
        with self.builder.when(*self.inside(coordinates)):
            self.port.write(self.locate(coordinates), value)


@dataclass(frozen=True)
class ClampedView:
    """Past the end of the array, it reads the last entries again."""

    view: GlobalView

    def read(self, coordinates: Sequence[Expression]) -> Expression:
        pairs = zip(self.view.windows, coordinates, strict=True)
        inside = [at if one.length is None else minimum(at, one.length - 1) for one, at in pairs]
        return self.view.port.read(self.view.locate(inside))

    def write(self, coordinates: Sequence[Expression], value: Expression) -> None:
        self.view.write(coordinates, value)


def unguarded(view: View) -> View:
    """Give a view for a reader that does not mind what lies past the end of the array."""
    return ClampedView(view) if isinstance(view, GlobalView) else view
