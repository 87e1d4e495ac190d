"""CuPy arrays: used in place, on the current stream, without waiting."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import cupy
from cupy.cuda import get_current_stream, runtime
from numpy.typing import NDArray

from feinsum.backends import BoundRecipe, DeviceLike
from feinsum.backends.cuda_launch import is_capturing
from feinsum.errors import DeviceMemoryError
from feinsum.runtime.arrays.kind import ArrayKind, Description, Launcher
from feinsum.runtime.arrays.layout import Layout


def describe(array: Any) -> Description:
    # Both `flags` and `strides` make a new object, which is slow for the path of every call.
    strides = None if array._c_contiguous else array.strides
    return type(array), array.shape, strides, array.dtype, array.data.device_id


def kind_of(description: Description) -> type[ArrayKind]:
    return CuPyArrays


class CuPyArrays(ArrayKind):
    library = "CuPy"
    backends = ("cuda",)

    @classmethod
    def layout(cls, description: Description) -> Layout:
        shape, strides, dtype = description[1:4]
        return Layout.dense(shape, dtype) if strides is None else Layout(shape, strides, dtype)

    @classmethod
    def place(cls, description: Description) -> DeviceLike:
        return f"cuda:{description[-1]}"

    @classmethod
    def view(cls, array: Any, shape: tuple[int, ...], strides: tuple[int, ...]) -> Any:
        return cupy.lib.stride_tricks.as_strided(array, shape, strides)

    @classmethod
    def assign(cls, target: Any, source: Any) -> None:
        cupy.copyto(target, source, casting="unsafe")

    @classmethod
    def scalar_beside(cls, array: Any, value: NDArray[Any]) -> Any:
        return _on_device(array.data.device_id, cupy.full, (), value[()], value.dtype)

    def addresses(self, arrays: Sequence[Any]) -> list[int]:
        return [array.data.ptr for array in arrays]

    def allocator(self, layout: Layout) -> Callable[[], Any]:
        make = cupy.ndarray if layout.is_contiguous() else partial(cupy.ndarray, order="F")
        return partial(_on_device, self.backend.device.index, make, layout.shape, layout.dtype)

    def launcher(self, recipe: BoundRecipe, layouts: Sequence[Layout], inputs: int) -> Launcher:
        index, enqueue = self.backend.device.index, recipe.enqueue
        if not recipe.scratch_bytes:
            return lambda arrays, addresses: enqueue(addresses, get_current_stream(index).ptr)
        return lambda arrays, addresses: _on_device(index, _enqueue_with_scratch, recipe, addresses)


def _enqueue_with_scratch(recipe: BoundRecipe, addresses: list[int]) -> None:
    stream = get_current_stream().ptr
    if not is_capturing(stream):
        pooled = list(map(cupy.cuda.alloc, recipe.scratch_bytes))
        recipe.enqueue(addresses + [memory.ptr for memory in pooled], stream)
        return
    # The pool would hand its memory on while the graph still uses it. This the graph itself owns.
    owned = [runtime.mallocAsync(max(nbytes, 1), stream) for nbytes in recipe.scratch_bytes]
    recipe.enqueue(addresses + owned, stream)
    for address in owned:
        runtime.freeAsync(address, stream)


def _on_device(index: int, function: Callable[..., Any], *arguments: object) -> Any:
    """Call `function` on that device, which is nearly always the current one."""
    try:
        if runtime.getDevice() == index:
            return function(*arguments)
        with cupy.cuda.Device(index):
            return function(*arguments)
    except cupy.cuda.memory.OutOfMemoryError as error:
        raise DeviceMemoryError(f"cuda:{index} is full: {error}") from error
