"""pyopencl arrays of the kernel's context: used in place, ordered by their events and queues."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from operator import attrgetter
from typing import Any

import numpy as np
import pyopencl as cl
import pyopencl.array as cl_array
from numpy.typing import NDArray

from feinsum.backends import Backend, BoundRecipe, Buffer, DeviceLike, ScalarValue
from feinsum.backends.opencl import OpenCLBackend
from feinsum.errors import ArgumentError
from feinsum.expr import Dtype
from feinsum.runtime.arrays.kind import ArrayKind, Description, Launcher, share_buffers
from feinsum.runtime.arrays.layout import Layout

describe = attrgetter("__class__", "shape", "strides", "dtype", "context", "queue")


def kind_of(description: Description) -> type[ArrayKind]:
    return PyOpenCLArrays


class PyOpenCLArrays(ArrayKind):
    library = "pyopencl"
    backends = ("opencl",)
    takes_any_rank = True

    def __init__(self, backend: Backend) -> None:
        assert isinstance(backend, OpenCLBackend)
        super().__init__(backend)
        self._queue = backend.queue

    @classmethod
    def layout(cls, description: Description) -> Layout:
        return Layout(*description[1:4])

    @classmethod
    def place(cls, description: Description) -> DeviceLike:
        context, queue = description[-2:]
        return context if queue is None else queue

    @classmethod
    def view(cls, array: Any, shape: tuple[int, ...], strides: tuple[int, ...]) -> Any:
        memory = {"data": array.base_data, "offset": array.offset, "events": array.events}
        owner = array.context if array.queue is None else array.queue
        return cl_array.Array(owner, shape, array.dtype, strides=strides, **memory)

    @classmethod
    def assign(cls, target: Any, source: Any) -> None:
        _assign_through_host(source.queue, target, source)

    @classmethod
    def scalar_beside(cls, array: Any, value: NDArray[Any]) -> Any:
        flags = cl.mem_flags.READ_ONLY | cl.mem_flags.COPY_HOST_PTR
        data = cl.Buffer(array.context, flags, hostbuf=value)
        owner = array.context if array.queue is None else array.queue
        return cl_array.Array(owner, (), value.dtype, data=data)

    def check_place(self, name: str, description: Description) -> None:
        if description[-2] != self._queue.context:
            raise ArgumentError(
                f"{name} belongs to another OpenCL context than the kernel's device: "
                "all arrays need one context, and a queue of it as the device"
            )

    def addresses(self, arrays: Sequence[Any]) -> list[int]:
        return [_address(one.base_data) + one.offset if one.size else 0 for one in arrays]

    def allocator(self, layout: Layout) -> Callable[[], Any]:
        order, allocate = "C" if layout.is_contiguous() else "F", self.backend.allocate
        return partial(cl_array.empty, self._queue, layout.shape, layout.dtype, order, allocate)

    def copy(self, array: Any, dtype: Dtype) -> Any:
        copied = self.allocator(Layout.dense(array.shape, dtype))()
        if array.size and array.flags.c_contiguous and array.dtype == dtype:
            with _ordered(self._queue, [array], [copied]):
                self._copy_to_start(array, copied.base_data, array.nbytes)
        else:
            _assign_through_host(self._queue, copied, array)
        return copied

    def launcher(self, recipe: BoundRecipe, layouts: Sequence[Layout], inputs: int) -> Launcher:
        sizes = [layout.nbytes for layout in layouts]

        def launch(arrays: list[Any], addresses: list[int], scalars: Sequence[ScalarValue]) -> None:
            # A kernel takes whole buffers, so an array at an offset goes through one of its own.
            buffers = list(map(self._whole_buffer, arrays, sizes))
            if not any(array.offset for array in arrays):
                share_buffers(buffers, addresses, sizes, inputs)
            placed = list(zip(arrays, buffers, sizes, strict=True))
            with _ordered(self._queue, arrays[:inputs], arrays[inputs:]):
                for array, buffer, nbytes in placed[:inputs]:
                    if array.offset and nbytes:
                        self._copy_to_start(array, buffer, nbytes)
                recipe.run(buffers, scalars)
                for array, buffer, nbytes in placed[inputs:]:
                    if array.offset:
                        self.backend.copy(buffer, array.base_data, nbytes, array.offset)

        return launch

    def buffer(self, array: Any, nbytes: int) -> Buffer:
        buffer = self._whole_buffer(array, nbytes)
        with _ordered(self._queue, [array], []):
            if array.offset and nbytes:
                self._copy_to_start(array, buffer, nbytes)
        self.wait()
        return buffer

    def _whole_buffer(self, array: Any, nbytes: int) -> Buffer:
        return self.backend.allocate(nbytes) if array.offset or not nbytes else array.base_data

    def _copy_to_start(self, array: Any, target: Buffer, nbytes: int) -> None:
        cl.enqueue_copy(
            self._queue, target, array.base_data, byte_count=nbytes, src_offset=array.offset
        )


def _assign_through_host(queue: Any, target: Any, source: Any) -> None:
    """pyopencl can neither follow strides nor make every cast on the device."""
    if not target.size:
        return
    with _ordered(queue, [source], [target]):
        values, _, _ = _read(queue, source)
        entries, covered, offset = _read(queue, target)
        np.copyto(entries, values, casting="unsafe")
        cl.enqueue_copy(queue, target.base_data, covered, dst_offset=offset)


def _read(queue: Any, array: Any) -> tuple[NDArray[Any], NDArray[np.uint8], int]:
    """Return a view of the bytes that the entries span, and where those start in the buffer."""
    reaches = [(n - 1) * stride for n, stride in zip(array.shape, array.strides, strict=True)]
    before = -sum(reach for reach in reaches if reach < 0)
    covered = np.empty(sum(map(abs, reaches)) + array.dtype.itemsize, np.uint8)
    cl.enqueue_copy(queue, covered, array.base_data, src_offset=array.offset - before)
    entries = np.ndarray(array.shape, array.dtype, covered, before, array.strides)
    return entries, covered, array.offset - before


@contextmanager
def _ordered(queue: Any, inputs: Sequence[Any], outputs: Sequence[Any]) -> Iterator[None]:
    """Put the enclosed work after what is pending on the arrays, and before what follows."""
    arrays = [*inputs, *outputs]
    other_queues = {array.queue for array in arrays} - {queue, None}
    pending = [event for array in arrays for event in array.events]
    pending += [_marker(other) for other in other_queues]
    if pending:
        cl.enqueue_barrier(queue, wait_for=pending)
    yield
    done = _marker(queue)
    for other in other_queues:
        cl.enqueue_barrier(other, wait_for=[done])
    for array in outputs:
        # `add_event` would wait for the older events, which this one follows anyway.
        array.events[:] = [done]


def _marker(queue: Any) -> Any:
    marker = cl.enqueue_marker(queue)
    queue.flush()  # another queue may only wait for what has been submitted
    return marker


def _address(buffer: Any) -> int:
    """OpenCL hides addresses, so each buffer gets a range of its own, with its sub-buffers."""
    if not isinstance(buffer, cl.MemoryObjectHolder):
        raise ArgumentError("an array must be in an OpenCL buffer, not in shared virtual memory")
    parent = buffer.get_info(cl.mem_info.ASSOCIATED_MEMOBJECT)
    if parent is None:
        return int(buffer.int_ptr) << 64
    return _address(parent) + int(buffer.get_info(cl.mem_info.OFFSET))
