"""What a kernel needs of an array library."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from operator import call
from typing import Any, ClassVar, TypeAlias

from numpy.typing import NDArray

from feinsum.backends import Backend, BoundRecipe, Buffer, DeviceLike, ScalarValue
from feinsum.errors import ArgumentError
from feinsum.expr import Dtype
from feinsum.runtime.arrays.layout import Layout

Description: TypeAlias = tuple[Any, ...]
"""A description is an array's type, shape and strides, and then all else but its memory.

One is made for each array of each call, and all that follows from it is worked out only once.
"""
Launcher: TypeAlias = Callable[[list[Any], list[int], Sequence[ScalarValue]], None]
"""A launcher runs a recipe, given its inputs and outputs, their addresses, and its scalars."""
FixedLauncher: TypeAlias = Callable[[Sequence[Any], Sequence[bytes]], None]
"""A fixed launcher runs a recipe, given arrays at the addresses that it knows, and the scalars."""
Repeat: TypeAlias = Callable[[Sequence[Any], Sequence[bytes]], bool]
"""A repeat runs a call again on arrays with the same `id`s, or returns False if they changed."""
Matcher: TypeAlias = Callable[[Sequence[Any]], bool]
"""A matcher is true only of values with certain descriptions, and may be false even of those."""


class FollowedError(ArgumentError):
    """A framework follows an array, so only its adapter may hand that array to a kernel."""

    def __init__(self, message: str, framework: str = "torch") -> None:
        super().__init__(message)
        self.framework = framework


class TracedError(FollowedError):
    """A call is for JAX's adapter to trace, such as one with a tracer, which has no memory."""

    def __init__(self, message: str) -> None:
        super().__init__(message, "jax")


def matches_nothing(values: Sequence[Any]) -> bool:
    return False


def share_buffers(
    buffers: list[Buffer], addresses: Sequence[int], sizes: Sequence[int], inputs: int
) -> None:
    """Give an input that is updated in place its output's buffer: OpenCL's must not overlap."""
    outputs = {addresses[k]: buffers[k] for k in range(inputs, len(buffers)) if sizes[k]}
    buffers[:inputs] = map(outputs.get, addresses[:inputs], buffers)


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
    def viewer(
        cls, shape: tuple[int, ...], strides: tuple[int, ...], dtype: Dtype
    ) -> Callable[[Any], Any]:
        """Return a function that makes such a view of any array of `dtype`."""
        return lambda array: cls.view(array, shape, strides)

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
        if len(allocators) == 1:
            (allocate,) = allocators
            return lambda: [allocate()]
        return lambda: list(map(call, allocators))

    @abstractmethod
    def launcher(self, recipe: BoundRecipe, layouts: Sequence[Layout], inputs: int) -> Launcher:
        """Return a launcher whose work is in order with the library's own.

        From its address on, each array's memory is as `layouts` says; its own axes may differ.
        """

    def shortcut(
        self, recipe: BoundRecipe, result: Layout
    ) -> Callable[[Sequence[Any], None], Any] | None:
        """Return a quicker way, if there is one, from operands as they lie to a new result."""
        return None

    def fixed_launcher(
        self, recipe: BoundRecipe, launch: Launcher, addresses: list[int]
    ) -> FixedLauncher:
        """Return a quicker way than `launch`, if there is one, for arrays at these addresses."""
        return lambda arrays, scalars: launch([*arrays], addresses, scalars)

    def repeat(
        self,
        examples: Sequence[Any],
        inputs: int,
        matches: Matcher,
        launch: FixedLauncher,
        forget: Callable[[Any], object],
    ) -> Repeat:
        """Guard a launch on these inputs and outputs, and keep none of them alive.

        It may call `forget` to be dropped, once another array could take the `id` of one of them.
        """
        addresses, addresses_of, note = self.addresses(examples), self.addresses, self.note_written

        def repeat(arrays: Sequence[Any], scalars: Sequence[bytes]) -> bool:
            if not (matches(arrays) and addresses_of(arrays) == addresses):
                return False
            note(arrays[inputs:])
            launch(arrays, scalars)
            return True

        return repeat

    def wait(self) -> None:
        """Wait for the work that the library has enqueued on the device, and for ours."""
        self.backend.synchronize()

    @abstractmethod
    def buffer(self, array: Any, nbytes: int) -> Buffer:
        """Return a dense array as a buffer of the device, once the work that fills it is done."""

    def copy(self, array: Any, dtype: Dtype) -> Any:
        """Return a C-contiguous, plain copy."""
        copied = self.allocator(Layout.dense(tuple(array.shape), dtype))()
        self.assign(copied, array)
        return copied
