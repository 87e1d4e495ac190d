"""Arrays on a CUDA device, whose library has operators that can stand in for a kernel."""

import time
from abc import abstractmethod
from collections.abc import Callable, Sequence
from typing import Any, ClassVar

from feinsum.backends import BoundRecipe, cuda_driver
from feinsum.runtime.arrays.kind import ArrayKind
from feinsum.runtime.arrays.layout import Layout


class CudaArrays(ArrayKind):
    backends = ("cuda",)

    address_of: ClassVar[Any]
    """This function gives the address of one array."""

    @property
    @abstractmethod
    def stream(self) -> Callable[[], int]:
        """Give a function that returns the library's current stream on this device."""

    def addresses(self, arrays: Sequence[Any]) -> list[int]:
        return list(map(type(self).address_of, arrays))

    def shortcut(
        self, recipe: BoundRecipe, result: Layout
    ) -> Callable[[Sequence[Any], None], Any] | None:
        if recipe.scratch_bytes:
            return None
        allocate, enqueue, stream = self.allocator(result), recipe.enqueue, self.stream
        address_of = type(self).address_of

        def run(operands: Sequence[Any], out: None) -> Any:
            new = allocate()
            enqueue([*map(address_of, operands), address_of(new)], stream())
            return new

        return run

    @classmethod
    @abstractmethod
    def multiply(cls, a: Any, b: Any, out: Any) -> None:
        """Do `out[...] = a * b`, for arrays of one dtype."""

    @classmethod
    @abstractmethod
    def add_up(cls, array: Any, axes: tuple[int, ...], out: Any) -> None:
        """Sum into `out`, in its dtype or better, with an error that does not grow with length."""

    def with_temporaries(self, function: Callable[[], None]) -> None:
        """Call a function that uses the operators, and keeps none of the arrays that it makes."""
        function()

    def is_capturing(self) -> bool:
        return cuda_driver.is_capturing(self.stream())

    def timed(self, function: Callable[[], Any]) -> tuple[Any, Callable[[], float | None]]:
        """A call costs the longer of the host's time and the device's."""
        context, stream = cuda_driver.primary_context(self.backend.device.index), self.stream()
        first = cuda_driver.in_context(context, cuda_driver.Event, stream)
        start = time.perf_counter()
        result = function()
        on_host = time.perf_counter() - start
        last = cuda_driver.in_context(context, cuda_driver.Event, stream)

        def lap() -> float | None:
            on_device = last.seconds_since(first)
            return None if on_device is None else max(on_host, on_device)

        return result, lap
