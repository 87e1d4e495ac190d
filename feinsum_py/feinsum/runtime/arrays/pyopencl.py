"""pyopencl arrays of the kernel's context: used in place, ordered by their events and queues."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np
import pyopencl as cl
import pyopencl.array as cl_array

from feinsum.backends import Backend, Buffer, LoadedRecipe
from feinsum.backends.opencl import OpenCLBackend
from feinsum.errors import ArgumentError
from feinsum.expr import Dtype, Sizes
from feinsum.runtime.arrays.kind import ArrayKind, Span


class PyOpenCLArrays(ArrayKind):
    library = "pyopencl"
    backends = ("opencl",)

    def __init__(self, backend: Backend) -> None:
        assert isinstance(backend, OpenCLBackend)
        super().__init__(backend)
        self._queue = backend.queue

    def span(self, name: str, array: Any, is_output: bool) -> Span | None:
        if array.context != self._queue.context:
            raise ArgumentError(
                f"{name} belongs to another OpenCL context: give its queue as the device"
            )
        if not array.size:
            return 0, 0
        if not isinstance(array.base_data, cl.MemoryObjectHolder):
            raise ArgumentError(f"{name} must be in an OpenCL buffer, not in shared virtual memory")
        if not array.flags.c_contiguous:
            return None
        start = _address(array.base_data) + array.offset
        return start, start + array.nbytes

    def copy(self, array: Any) -> Any:
        copied = self.empty(array.shape, array.dtype)
        with self._ordered([array], [copied]):
            if array.flags.c_contiguous:
                self._copy_to_start(array, copied.base_data)
            else:
                self.backend.write(copied.base_data, self._read_strided(array))
        return copied

    def empty(self, shape: tuple[int, ...], dtype: Dtype) -> Any:
        return cl_array.empty(self._queue, shape, dtype, allocator=self.backend.allocate)

    def run(
        self, recipe: LoadedRecipe, inputs: Sequence[Any], outputs: Sequence[Any], sizes: Sizes
    ) -> None:
        # A kernel takes whole buffers, so an array at an offset goes through one of its own.
        with self._ordered(inputs, outputs):
            sources = [self._whole_buffer(array) for array in inputs]
            targets = [self._whole_buffer(array) for array in outputs]
            for source, array in zip(sources, inputs, strict=True):
                if array.offset and array.size:
                    self._copy_to_start(array, source)
            recipe.run(sources, targets, sizes)
            for target, array in zip(targets, outputs, strict=True):
                if array.offset:
                    self.backend.copy(target, array.base_data, array.nbytes, array.offset)

    def _whole_buffer(self, array: Any) -> Buffer:
        if array.offset or not array.size:
            return self.backend.allocate(array.nbytes)
        return array.base_data

    def _copy_to_start(self, array: Any, target: Buffer) -> None:
        cl.enqueue_copy(
            self._queue, target, array.base_data, byte_count=array.nbytes, src_offset=array.offset
        )

    def _read_strided(self, array: Any) -> Any:
        """A contiguous copy on the host: pyopencl cannot make one on the device."""
        reaches = [(n - 1) * stride for n, stride in zip(array.shape, array.strides, strict=True)]
        before = -sum(reach for reach in reaches if reach < 0)
        covered = np.empty(sum(map(abs, reaches)) + array.dtype.itemsize, np.uint8)
        cl.enqueue_copy(self._queue, covered, array.base_data, src_offset=array.offset - before)
        return np.ndarray(array.shape, array.dtype, covered, before, array.strides).copy()

    @contextmanager
    def _ordered(self, inputs: Sequence[Any], outputs: Sequence[Any]) -> Iterator[None]:
        """Put the enclosed work after what is pending on the arrays, and before what follows."""
        arrays = [*inputs, *outputs]
        other_queues = {array.queue for array in arrays} - {self._queue, None}
        pending = [event for array in arrays for event in array.events]
        pending += [_marker(queue) for queue in other_queues]
        if pending:
            cl.enqueue_barrier(self._queue, wait_for=pending)
        yield
        done = _marker(self._queue)
        for queue in other_queues:
            cl.enqueue_barrier(queue, wait_for=[done])
        for array in outputs:
            array.add_event(done)


def _marker(queue: Any) -> Any:
    marker = cl.enqueue_marker(queue)
    queue.flush()  # another queue may only wait for what has been submitted
    return marker


def _address(buffer: Any) -> int:
    """OpenCL hides addresses, so each buffer gets a range of its own, with its sub-buffers."""
    parent = buffer.get_info(cl.mem_info.ASSOCIATED_MEMOBJECT)
    if parent is None:
        return int(buffer.int_ptr) << 64
    return _address(parent) + int(buffer.get_info(cl.mem_info.OFFSET))
