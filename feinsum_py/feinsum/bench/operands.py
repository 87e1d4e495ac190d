"""One case's data, in whichever memory a library wants it."""

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from feinsum.backends import Backend, devices
from feinsum.device import Device
from feinsum.expr import resolve_shape
from feinsum.tuning.verification.choice import Reference


def cuda_twin(device: Device) -> Device | None:
    """Return the device as CUDA sees it, which is the only way that peers reach a GPU."""
    twins = (found for found in (device, *devices()) if found.name == device.name)
    return next((twin for twin in twins if twin.backend == "cuda"), None)


class Operands:
    """Each property maps the arrays' names to the same values."""

    def __init__(self, backend: Backend, reference: Reference) -> None:
        self.backend = backend
        data, self._reference = reference.data, reference
        self.expr = expr = data.expr
        self.sizes = sizes = data.sizes
        values = zip(expr.scalars, data.scalars(), strict=True)
        self.scalars = {scalar.name: scalar.dtype.type(value) for scalar, value in values}
        self.indices = data.indices.arrays if data.indices else {}
        self._stored = [
            (array.name, resolve_shape(array.shape, sizes), array.dtype, buffer)
            for array, buffer in zip(expr.arrays.values(), data.allocate(backend), strict=True)
        ]
        backend.synchronize()

    @property
    def caveat(self) -> str:
        """Name the results that would take the host too long to check."""
        results = enumerate(self.expr.results)
        unchecked = [one.name for row, one in results if row not in self._reference.rows]
        return f"not checked at these sizes: {', '.join(unchecked)}" if unchecked else ""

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
        """Return arrays that our kernels use without a copy."""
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
        """Return what is wrong with one NumPy or CuPy array for each row, if anything."""
        if len(results) != len(self.expr.results):
            return f"it gave {len(results)} results, not {len(self.expr.results)}"
        for row, (result, declared) in enumerate(zip(results, self.expr.results, strict=True)):
            shape = resolve_shape(declared.shape, self.sizes)
            if result.shape != shape:
                return f"row {row} has shape {result.shape}, not {shape}"
            if row not in self._reference.rows:
                continue
            sampled = result[np.ix_(*self._reference.axes(row))]
            on_host = sampled if isinstance(sampled, np.ndarray | np.generic) else sampled.get()
            if fault := self._reference.mismatch(row, np.ravel(on_host)):
                return fault
        return None
