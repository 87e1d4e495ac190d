"""CuPy arrays: used in place, on the current stream, without waiting."""

from collections.abc import Callable, Sequence
from typing import Any

import cupy
from cupy.cuda import runtime

from feinsum.backends import LoadedRecipe
from feinsum.errors import ArgumentError, DeviceMemoryError
from feinsum.expr import Dtype, Sizes
from feinsum.runtime.arrays.kind import ArrayKind, Span


class CuPyArrays(ArrayKind):
    library = "CuPy"
    backends = ("cuda",)

    def span(self, name: str, array: Any, is_output: bool) -> Span | None:
        memory = array.data
        if memory.device_id != self.backend.device.index:
            raise ArgumentError(
                f"{name} is on cuda:{memory.device_id}, but the kernel is for {self.backend.device}"
            )
        if not array.flags.c_contiguous:
            return None
        start = memory.ptr
        return start, start + array.nbytes

    def copy(self, array: Any) -> Any:
        return self._allocate(array.copy, "C")

    def empty(self, shape: tuple[int, ...], dtype: Dtype) -> Any:
        return self._allocate(cupy.ndarray, shape, dtype)

    def run(
        self, recipe: LoadedRecipe, inputs: Sequence[Any], outputs: Sequence[Any], sizes: Sizes
    ) -> None:
        recipe.run(inputs, outputs, sizes)

    def _allocate(self, make: Callable[..., Any], *arguments: object) -> Any:
        """Call `make` on the kernel's device, which is nearly always the current one."""
        index = self.backend.device.index
        try:
            if runtime.getDevice() == index:
                return make(*arguments)
            with cupy.cuda.Device(index):
                return make(*arguments)
        except cupy.cuda.memory.OutOfMemoryError as error:
            raise DeviceMemoryError(f"{self.backend.device} is full: {error}") from error
