"""Arrays in the host's memory: used in place by a CPU, copied to any other device and back."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from feinsum.backends import BoundRecipe, Buffer, DeviceLike, ScalarValue
from feinsum.errors import DeviceMemoryError
from feinsum.runtime.arrays.kind import ArrayKind, Description, Launcher, share_buffers
from feinsum.runtime.arrays.layout import Layout


class HostArrays(ArrayKind):
    backends = ("cuda", "opencl")

    @classmethod
    @abstractmethod
    def to_numpy(cls, array: Any) -> NDArray[Any]:
        """Return a NumPy array over the same memory, if the array is plain."""

    @classmethod
    @abstractmethod
    def from_numpy(cls, array: NDArray[Any]) -> Any:
        """Return this library's array over the same memory."""

    @classmethod
    def place(cls, description: Description) -> DeviceLike:
        return "cpu"

    def check_place(self, name: str, description: Description) -> None:
        """Every device can use host arrays."""

    def launcher(self, recipe: BoundRecipe, layouts: Sequence[Layout], inputs: int) -> Launcher:
        backend, sizes = self.backend, [layout.nbytes for layout in layouts]
        are_outputs = [position >= inputs for position in range(len(layouts))]

        def multiply(
            arrays: list[Any], addresses: list[int], scalars: Sequence[ScalarValue]
        ) -> None:
            scratch = [np.empty(nbytes, np.uint8) for nbytes in recipe.scratch_bytes]
            recipe.enqueue([*map(self._memory, arrays, sizes), *scratch], None, scalars)

        def launch(arrays: list[Any], addresses: list[int], scalars: Sequence[ScalarValue]) -> None:
            memories = list(map(self._memory, arrays, sizes))
            buffers = list(map(self._buffer, memories, are_outputs))
            if backend.device.kind == "cpu":
                share_buffers(buffers, addresses, sizes, inputs)
            try:
                recipe.run(buffers, scalars)
                if not backend.writes_through:
                    for buffer, memory in zip(buffers[inputs:], memories[inputs:], strict=True):
                        backend.read(buffer, memory)
            finally:
                backend.synchronize()  # even after Ctrl-C, the arrays must outlive the kernel

        # A CPU's library is NumPy's, which needs nothing of OpenCL.
        return multiply if backend.device.kind == "cpu" and not recipe.has_kernels else launch

    def buffer(self, array: Any, nbytes: int) -> Buffer:
        return self._buffer(self._memory(array, nbytes), is_output=False)

    def _memory(self, array: Any, nbytes: int) -> NDArray[Any]:
        host = self.to_numpy(array)
        if host.flags.c_contiguous:
            return host
        # As bytes, since the array interface, which as_strided goes through, has no bfloat16.
        first = host[(slice(1),) * host.ndim].reshape(1).view(np.uint8)
        return np.lib.stride_tricks.as_strided(first, (nbytes,), (1,))

    def _buffer(self, memory: NDArray[Any], is_output: bool) -> Buffer:
        if self.backend.device.kind == "cpu" and memory.nbytes:
            return self._buffer_over(memory, is_output)
        buffer = self.backend.allocate(memory.nbytes)
        if memory.nbytes and not is_output:
            self.backend.write(buffer, memory)
        return buffer

    def _buffer_over(self, memory: NDArray[Any], is_output: bool) -> Buffer:
        import pyopencl as cl

        from feinsum.backends.opencl import OpenCLBackend

        assert isinstance(self.backend, OpenCLBackend)
        access = cl.mem_flags.READ_WRITE if is_output else cl.mem_flags.READ_ONLY
        flags = access | cl.mem_flags.USE_HOST_PTR
        try:
            return cl.Buffer(self.backend.context, flags, hostbuf=memory)
        except cl.Error as error:
            raise DeviceMemoryError(
                f"{self.backend.device} cannot take an array of {memory.nbytes:,} bytes"
            ) from error
