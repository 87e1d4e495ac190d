"""What a kernel needs of an array library."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from operator import call
from typing import Any, ClassVar, TypeAlias

from numpy.typing import NDArray

from feinsum.backends import Backend, BoundRecipe, DeviceLike, ScalarValue
from feinsum.errors import ArgumentError
from feinsum.expr import Dtype
from feinsum.runtime.arrays.layout import Layout

Description: TypeAlias = tuple[Any, ...]
"""A description is an array's type, then all else but its memory, in its library's terms.

One is made for each array of each call, and all that follows from it is worked out only once.
"""
Launcher: TypeAlias = Callable[[list[Any], list[int], Sequence[ScalarValue]], None]
"""A launcher runs a recipe, given its inputs and outputs, their addresses, and its scalars."""
Matcher: TypeAlias = Callable[[Sequence[Any]], bool]
"""A matcher is true only of values with certain descriptions, and may be false even of those."""


def matches_nothing(values: Sequence[Any]) -> bool:
    return False


class ArrayKind(ABC):
    """A kind serves one library's arrays.

    An instance is for one open device; the class needs none.
    """

    library: ClassVar[str]
    backends: ClassVar[tuple[str, ...]]
    takes_any_rank: ClassVar[bool] = False

    def __init__(self, backend: Backend) -> None:
        self.backend = backend

    @classmethod
    @abstractmethod
    def layout(cls, description: Description) -> Layout: ...

    @classmethod
    @abstractmethod
    def place(cls, description: Description) -> DeviceLike:
        """Return the device that the array lives on."""

    @classmethod
    @abstractmethod
    def view(cls, array: Any, shape: tuple[int, ...], strides: tuple[int, ...]) -> Any:
        """Return the same memory from the same first entry on, with strides in bytes."""

    @classmethod
    @abstractmethod
    def assign(cls, target: Any, source: Any) -> None:
        """Do `target[...] = source`, with any cast."""

    @classmethod
    @abstractmethod
    def scalar_beside(cls, array: Any, value: NDArray[Any]) -> Any:
        """Return the 0-d `value` as an array on the device of `array`."""

    @classmethod
    def note_written(cls, outputs: Sequence[Any]) -> None:
        """Tell the library, if it keeps track, that a kernel changes these arrays."""
        return

    def check_place(self, name: str, description: Description) -> None:
        """Raise ArgumentError for an array that this device cannot use."""
        if (place := self.place(description)) != str(self.backend.device):
            raise ArgumentError(
                f"{name} is on {place}, but the kernel is for {self.backend.device}"
            )

    @abstractmethod
    def addresses(self, arrays: Sequence[Any]) -> list[int]:
        """Return the address of each array's first entry."""

    @abstractmethod
    def allocator(self, layout: Layout) -> Callable[[], Any]:
        """Return a function that makes uninitialised arrays, dense in C's or Fortran's order."""

    def allocator_of_all(self, layouts: Sequence[Layout]) -> Callable[[], list[Any]]:
        allocators = list(map(self.allocator, layouts))
        return lambda: list(map(call, allocators))

    @abstractmethod
    def launcher(self, recipe: BoundRecipe, layouts: Sequence[Layout], inputs: int) -> Launcher:
        """Return a launcher whose work is in order with the library's own.

        From its address on, each array's memory is as `layouts` says; its own axes may differ.
        """

    def copy(self, array: Any, dtype: Dtype) -> Any:
        """Return a C-contiguous, plain copy."""
        copied = self.allocator(Layout.dense(tuple(array.shape), dtype))()
        self.assign(copied, array)
        return copied
