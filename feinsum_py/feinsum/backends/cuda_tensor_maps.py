"""CUDA kernels that reach arrays through tensor maps, which are encoded for each address."""

import ctypes
import math
from collections.abc import Sequence
from contextlib import ExitStack
from functools import lru_cache, partial
from typing import Any

from feinsum.backends import cuda_driver
from feinsum.backends.base import Enqueuer, LoadedKernel
from feinsum.backends.cuda_driver import in_context
from feinsum.backends.cuda_launch import TENSOR_MAP_BYTES, CudaKernel
from feinsum.errors import ArgumentError
from feinsum.expr import resolve_shape
from feinsum.recipe import Launch, TensorMap, evaluate

_ITEMSIZE = 2
_ALIGNMENT = 16
_MAP_ALIGNMENT = 64
_LONGEST_AXIS = 2**31 - 256
"""A box's coordinates are 32-bit integers."""
_UINT16 = 1
_SWIZZLES = {8: 0, 16: 1, 32: 2, 64: 3}
_FETCH_128_BYTES = 2
_REMEMBERED_LAUNCHES = 64
"""Allocators hand out the same few addresses again and again."""


class TensorMapKernel(LoadedKernel):
    """The copy engine needs aligned memory, so an aligned copy stands in for any other array."""

    def __init__(self, binary: bytes, launch: Launch) -> None:
        self._kernel, self._maps = CudaKernel(binary, launch), launch.tensor_maps
        self._prepared = lru_cache(_REMEMBERED_LAUNCHES)(
            partial(_prepare, self._kernel, self._maps)
        )

    def launch(self, blocks: int, arguments: Sequence[Any], stream: int) -> None:
        if run := self._prepared(blocks, *arguments):
            run((), stream)
        else:
            context = self._kernel.module.context
            in_context(context, self._launch_on_copies, blocks, arguments, stream)

    def _launch_on_copies(self, blocks: int, arguments: Sequence[Any], stream: int) -> None:
        standing, results = list(arguments), []
        with ExitStack() as loans:
            for one in (one for one in self._maps if _is_unfit(one, arguments)):
                sizes = _sizes(one, arguments)
                length, *others = resolve_shape((axis.extent for axis in one.axes), sizes)
                nbytes, pitch, lines = _ITEMSIZE * length, _pitch(length), math.prod(others)
                loan = cuda_driver.borrowed(pitch * lines or _ALIGNMENT, stream)
                array, copy = (arguments[one.parameter], nbytes), (loans.enter_context(loan), pitch)
                standing[one.parameter] = copy[0]
                if not nbytes * lines:
                    cuda_driver.enqueue_zeros(copy[0], _ALIGNMENT, stream)
                elif one.is_written:
                    results.append((copy, array, nbytes, lines))
                else:
                    _copy(array, copy, nbytes, lines, stream)
            self._kernel.launch(blocks, _encoded(self._maps, standing), stream)
            for result in results:
                _copy(*result, stream)


def _pitch(length: int) -> int:
    """Count the bytes from one aligned line of so many entries to the next."""
    return -(-_ITEMSIZE * length // _ALIGNMENT) * _ALIGNMENT


def _copy(
    source: tuple[int, int], target: tuple[int, int], nbytes: int, lines: int, stream: int
) -> None:
    if source[1] == target[1]:
        cuda_driver.enqueue_copy(source[0], target[0], nbytes * lines, stream)
    else:
        cuda_driver.enqueue_lines(source, target, nbytes, lines, stream)


def _prepare(
    kernel: CudaKernel, maps: Sequence[TensorMap], blocks: int, *arguments: int
) -> Enqueuer | None:
    if any(_is_unfit(one, arguments) for one in maps):
        return None
    return kernel.prepared(blocks, in_context(kernel.module.context, _encoded, maps, arguments), ())


def _sizes(tensor_map: TensorMap, arguments: Sequence[int]) -> dict[str, int]:
    return {name: arguments[parameter] for name, parameter in tensor_map.sizes}


def _is_unfit(tensor_map: TensorMap, arguments: Sequence[int]) -> bool:
    """Tell whether the array is empty, or has a misaligned line."""
    sizes = _sizes(tensor_map, arguments)
    nbytes = _ITEMSIZE * evaluate((tensor_map.axes[0].extent,), sizes)
    return 0 in sizes.values() or (arguments[tensor_map.parameter] | nbytes) % _ALIGNMENT != 0


def _encoded(maps: Sequence[TensorMap], arguments: Sequence[int]) -> list[Any]:
    """Put the tensor maps in the places of their arrays' addresses."""
    encoded = {one.parameter: _encode(one, arguments) for one in maps}
    return [encoded.get(place, argument) for place, argument in enumerate(arguments)]


def _encode(tensor_map: TensorMap, arguments: Sequence[int]) -> bytes:
    """An empty array is described as one entry, which its box's other entries lie outside."""
    axes, sizes = tensor_map.axes, _sizes(tensor_map, arguments)
    extents = [evaluate((axis.extent,), sizes) for axis in axes]
    strides = [
        evaluate(one.stride, sizes) // max(1, extents[0]) * _pitch(extents[0]) for one in axes[1:]
    ]
    if max(extents) > _LONGEST_AXIS:
        raise ArgumentError(f"an axis of {max(extents):,} entries is too long for this kernel")
    if 0 in extents:
        extents, strides = [1] * len(extents), [_ALIGNMENT] * len(strides)
    memory = ctypes.create_string_buffer(TENSOR_MAP_BYTES + _MAP_ALIGNMENT)
    aligned = ctypes.addressof(memory) + -ctypes.addressof(memory) % _MAP_ALIGNMENT
    longs, ints = ctypes.c_uint64 * len(axes), ctypes.c_uint32 * len(axes)
    address, lengths = arguments[tensor_map.parameter], [axis.length for axis in axes]
    array = _UINT16, len(axes), ctypes.c_void_p(address), longs(*extents), longs(*strides)
    box = ints(*lengths), ints(*[1] * len(axes)), 0, _SWIZZLES[lengths[0]], _FETCH_128_BYTES, 0
    encode = cuda_driver.library().cuTensorMapEncodeTiled
    cuda_driver.check(encode(ctypes.c_void_p(aligned), *array, *box))
    return ctypes.string_at(aligned, TENSOR_MAP_BYTES)
