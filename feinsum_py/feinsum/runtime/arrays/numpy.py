"""NumPy arrays: used in place by a CPU, copied to any other device and back."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from feinsum.backends import Buffer, LoadedRecipe
from feinsum.errors import ArgumentError, DeviceMemoryError
from feinsum.expr import Dtype, Sizes
from feinsum.runtime.arrays.kind import ArrayKind, Span


class NumPyArrays(ArrayKind):
    library = "NumPy"
    backends = ("cuda", "opencl")

    def span(self, name: str, array: Any, is_output: bool) -> Span | None:
        is_scalar = isinstance(array, np.generic)
        if is_output and (is_scalar or not array.flags.writeable):
            raise ArgumentError(f"{name} is read-only")
        if is_scalar or not (array.flags.c_contiguous and array.flags.aligned):
            return None
        start = array.ctypes.data
        return start, start + array.nbytes

    def copy(self, array: Any) -> Any:
        return np.array(array, order="C")

    def empty(self, shape: tuple[int, ...], dtype: Dtype) -> Any:
        return np.empty(shape, dtype)

    def run(
        self, recipe: LoadedRecipe, inputs: Sequence[Any], outputs: Sequence[Any], sizes: Sizes
    ) -> None:
        sources = [self._buffer(array, is_output=False) for array in inputs]
        targets = [self._buffer(array, is_output=True) for array in outputs]
        try:
            recipe.run(sources, targets, sizes)
            # For a buffer over the array's own memory, this only waits and makes it current.
            for target, array in zip(targets, outputs, strict=True):
                self.backend.read(target, array)
        finally:
            self.backend.synchronize()  # even after Ctrl-C, the arrays must outlive the kernel

    def _buffer(self, array: NDArray[Any], is_output: bool) -> Buffer:
        if self.backend.device.kind == "cpu" and array.nbytes:
            return self._buffer_over(array, is_output)
        buffer = self.backend.allocate(array.nbytes)
        if array.nbytes and not is_output:
            self.backend.write(buffer, array)
        return buffer

    def _buffer_over(self, array: NDArray[Any], is_output: bool) -> Buffer:
        import pyopencl as cl

        from feinsum.backends.opencl import OpenCLBackend

        assert isinstance(self.backend, OpenCLBackend)
        access = cl.mem_flags.READ_WRITE if is_output else cl.mem_flags.READ_ONLY
        flags = access | cl.mem_flags.USE_HOST_PTR
        try:
            return cl.Buffer(self.backend.context, flags, hostbuf=array)
        except cl.Error as error:
            raise DeviceMemoryError(
                f"{self.backend.device} cannot take an array of {array.nbytes:,} bytes"
            ) from error
