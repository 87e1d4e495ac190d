"""CuPy arrays: used in place, on the current stream, without waiting."""

import weakref
from collections.abc import Callable, Sequence
from functools import partial
from itertools import accumulate
from operator import attrgetter, call
from typing import Any

import cupy
import numpy as np
from cupy.cuda import get_current_stream, runtime
from numpy.typing import NDArray

from feinsum.backends import BoundRecipe, Buffer, DeviceLike, ScalarValue
from feinsum.errors import DeviceMemoryError
from feinsum.runtime.arrays.cuda import CudaArrays
from feinsum.runtime.arrays.kind import (
    ArrayKind,
    Description,
    FixedLauncher,
    Launcher,
    Matcher,
    Repeat,
    matches_nothing,
)
from feinsum.runtime.arrays.layout import Layout

_ALIGNMENT = 512
_MOST_BYTES_TOGETHER = 2**22
"""Small results share one block of the pool, since asking it costs as much as their kernel."""

_shape_of = attrgetter("shape")


def describe(array: Any) -> Description:
    # Both `flags` and `strides` make a new object, which is slow for the path of every call.
    strides = None if array._c_contiguous else array.strides
    return type(array), array.shape, strides, array.dtype, array.data.device_id


def matcher_of(examples: Sequence[Any]) -> Matcher:
    if not all(example._c_contiguous for example in examples):
        return matches_nothing
    descriptions = list(map(describe, examples))

    def matches(arrays: Sequence[Any]) -> bool:
        for array, (array_type, shape, _, dtype, device) in zip(arrays, descriptions):  # noqa: B905
            if not (
                type(array) is array_type
                and array._c_contiguous
                and array.dtype is dtype
                and array.shape == shape
                and array.data.device_id == device
            ):
                return False
        return len(arrays) == len(descriptions)

    return matches


def kind_of(description: Description) -> type[ArrayKind]:
    return CuPyArrays


class CuPyArrays(CudaArrays):
    library = "CuPy"
    address_of = attrgetter("data.ptr")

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
        # Between dense arrays, CuPy copies on the current device's stream and not on theirs.
        _on_device(target.data.device_id, cupy.copyto, target, source, "unsafe")

    @classmethod
    def scalar_beside(cls, array: Any, value: NDArray[Any]) -> Any:
        return _on_device(array.data.device_id, cupy.full, (), value[()], value.dtype)

    @classmethod
    def multiply(cls, a: Any, b: Any, out: Any) -> None:
        cupy.multiply(a, b, out)

    @classmethod
    def add_up(cls, array: Any, axes: tuple[int, ...], out: Any) -> None:
        """A thread of CuPy's may add any number of terms in a row, so they are made doubles."""
        wide = np.promote_types(out.dtype, np.float64) if out.dtype.kind in "fc" else out.dtype
        cupy.copyto(out, array.sum(axes, wide), "unsafe")

    @property
    def stream(self) -> Callable[[], int]:
        index = self.backend.device.index
        return lambda: get_current_stream(index).ptr

    def with_temporaries(self, function: Callable[[], None]) -> None:
        """The pool would hand their memory on while a graph still uses it, so a graph owns its."""
        index = self.backend.device.index
        if not self.is_capturing():
            _on_device(index, function)
            return
        with cupy.cuda.using_allocator(cupy.cuda.malloc_async):
            _on_device(index, function)

    def allocator(self, layout: Layout) -> Callable[[], Any]:
        return partial(_on_device, self.backend.device.index, _maker(layout))

    def allocator_of_all(self, layouts: Sequence[Layout]) -> Callable[[], list[Any]]:
        makers = list(map(_maker, layouts))
        *starts, nbytes = accumulate(
            (one.nbytes + -one.nbytes % _ALIGNMENT for one in layouts), initial=0
        )

        def apart() -> list[Any]:
            return list(map(call, makers))

        def together() -> list[Any]:
            return list(map(call, makers, map(cupy.cuda.alloc(nbytes).__add__, starts)))

        is_small = len(layouts) > 1 and 0 < nbytes <= _MOST_BYTES_TOGETHER
        return partial(_on_device, self.backend.device.index, together if is_small else apart)

    def launcher(self, recipe: BoundRecipe, layouts: Sequence[Layout], inputs: int) -> Launcher:
        index, enqueue = self.backend.device.index, recipe.enqueue
        if recipe.scratch_bytes:
            return lambda arrays, addresses, scalars: _on_device(
                index, _enqueue_with_scratch, recipe, addresses, scalars
            )
        return lambda arrays, addresses, scalars: enqueue(
            addresses, get_current_stream(index).ptr, scalars
        )

    def fixed_launcher(
        self, recipe: BoundRecipe, launch: Launcher, addresses: list[int]
    ) -> FixedLauncher:
        if recipe.scratch_bytes:
            return super().fixed_launcher(recipe, launch, addresses)
        index, packed = self.backend.device.index, recipe.packed(addresses)
        return lambda arrays, scalars: packed(get_current_stream(index).ptr, scalars)

    def repeat(
        self,
        examples: Sequence[Any],
        inputs: int,
        matches: Matcher,
        launch: FixedLauncher,
        forget: Callable[[Any], object],
    ) -> Repeat:
        """While a CuPy array lives, its memory and dtype stay, and only its shape can be set."""
        shapes = [*map(_shape_of, examples)]

        def repeat(arrays: Sequence[Any], scalars: Sequence[bytes]) -> bool:
            if [*map(_shape_of, arrays)] != shapes:
                return False
            launch(arrays, scalars)
            return True

        vars(repeat)["references"] = [weakref.ref(example, forget) for example in examples]
        return repeat

    def buffer(self, array: Any, nbytes: int) -> Buffer:
        self.wait()
        return array


def _maker(layout: Layout) -> Callable[..., Any]:
    """Return a function that makes arrays on the current device, or in memory that it is given."""
    make = partial(cupy.ndarray, layout.shape, layout.dtype)
    return make if layout.is_contiguous() else partial(make, order="F")


def _enqueue_with_scratch(
    recipe: BoundRecipe, addresses: list[int], scalars: Sequence[ScalarValue]
) -> None:
    stream = get_current_stream().ptr
    if not (stream and runtime.streamIsCapturing(stream)):
        pooled = list(map(cupy.cuda.alloc, recipe.scratch_bytes))
        recipe.enqueue(addresses + [memory.ptr for memory in pooled], stream, scalars)
        return
    # The pool would hand its memory on while the graph still uses it. This the graph itself owns.
    owned = [runtime.mallocAsync(max(nbytes, 1), stream) for nbytes in recipe.scratch_bytes]
    recipe.enqueue(addresses + owned, stream, scalars)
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
