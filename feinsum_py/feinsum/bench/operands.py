"""One case's data, in whichever memory a library wants it."""

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from feinsum.backends import Backend, devices
from feinsum.device import Device
from feinsum.expr import BatchedEinsum, Sizes, resolve_shape
from feinsum.tuning.data import RandomData
from feinsum.tuning.reference import Reference


def cuda_twin(device: Device) -> Device | None:
    """The device as CUDA sees it, which is the only way that peers reach a GPU."""
    twins = (found for found in (device, *devices()) if found.name == device.name)
    return next((twin for twin in twins if twin.backend == "cuda"), None)


class Operands:
    """Each property maps the arrays' names to the same values."""

    def __init__(self, backend: Backend, expr: BatchedEinsum, sizes: Sizes) -> None:
        self.backend = backend
        self.expr = expr
        self.sizes = sizes
        data = RandomData(expr, sizes)
        self._stored = [
            (array.name, resolve_shape(array.shape, sizes), array.dtype, buffer)
            for array, buffer in zip(expr.arrays.values(), data.allocate(backend), strict=True)
        ]
        self.reference = Reference(data, lenient=True)
        backend.synchronize()

    @cached_property
    def numpy(self) -> dict[str, NDArray[Any]]:
        arrays = {name: np.empty(shape, dtype) for name, shape, dtype, _ in self._stored}
        for name, _, _, buffer in self._stored:
            self.backend.read(buffer, arrays[name])
        return arrays

    @cached_property
    def cupy(self) -> dict[str, Any]:
        import cupy

        if self.backend.device.backend == "cuda":
            return {
                name: buffer.view(dtype).reshape(shape)
                for name, shape, dtype, buffer in self._stored
            }
        return {name: cupy.asarray(array) for name, array in self.numpy.items()}

    @cached_property
    def native(self) -> dict[str, Any]:
        """Arrays that our kernels use without a copy."""
        if self.backend.device.kind == "cpu":
            return self.numpy
        if self.backend.device.backend == "cuda":
            return self.cupy
        from pyopencl.array import Array

        from feinsum.backends.opencl import OpenCLBackend

        assert isinstance(self.backend, OpenCLBackend)
        return {
            name: Array(self.backend.queue, shape, dtype, data=buffer)
            for name, shape, dtype, buffer in self._stored
        }

    def find_fault(self, results: list[Any]) -> str | None:
        """What is wrong with one NumPy or CuPy array for each row, if anything."""
        shape = resolve_shape(self.expr.output_shape, self.sizes)
        grid = np.ix_(*(self.reference.sample[index] for index in self.expr.output))
        for row, result in enumerate(results):
            if result.shape != shape:
                return f"row {row} has shape {result.shape}, not {shape}"
            sampled = result[grid]
            on_host = sampled if isinstance(sampled, np.ndarray | np.generic) else sampled.get()
            if fault := self.reference.mismatch(row, np.ravel(on_host)):
                return fault
        return None
