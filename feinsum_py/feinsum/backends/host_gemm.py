"""GEMM by NumPy's BLAS, for an OpenCL device that is the host's own processor."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from functools import lru_cache
from typing import Any, TypeAlias

import numpy as np
import pyopencl as cl
from numpy.typing import NDArray

from feinsum.backends.blocked import blocked_matmul
from feinsum.expr import Dtype
from feinsum.expr.dtypes import parse_dtype
from feinsum.plan import arithmetic_dtype
from feinsum.recipe import Gemm, GemmSizes, Strides

_HostArray: TypeAlias = NDArray[Any]
"""This is a contiguous array, of which only the bytes count."""

_ACCESSES = cl.map_flags.READ, cl.map_flags.READ, cl.map_flags.WRITE


def multiply_on_host(
    queue: Any, gemm: Gemm, sizes: GemmSizes, handles: Sequence[Any], stream: None
) -> None:
    """`handles` are all NumPy arrays, or all buffers of the queue's context."""
    multiply = _multiplier(sizes, gemm.transposed, gemm.dtype)
    if isinstance(handles[0], np.ndarray):
        multiply(*handles)
        return
    with ExitStack() as maps:
        memories = []
        for buffer, access in zip(handles, _ACCESSES, strict=True):
            memory, mapped = cl.enqueue_map_buffer(  # which copies nothing
                queue, buffer, access, 0, (buffer.size,), np.uint8, is_blocking=False
            )
            maps.callback(memory.base.release, queue)
            memories.append(memory)
        mapped.wait()  # the queue is in order, so this follows the other maps and all earlier work
        multiply(*memories)


@lru_cache(256)
def _multiplier(
    sizes: GemmSizes, transposed: tuple[bool, ...], dtype_name: str
) -> Callable[..., None]:
    dtype = parse_dtype(dtype_name)
    arithmetic = arithmetic_dtype(dtype)
    matrices = (sizes.m, sizes.k), (sizes.k, sizes.n), (sizes.m, sizes.n)
    view_a, view_b, view_c = (
        _viewer((sizes.calls, sizes.batch, *matrix), strides, is_transposed, dtype)
        for matrix, strides, is_transposed in zip(
            matrices, sizes.strides, (*transposed, False), strict=True
        )
    )

    @np.errstate(all="ignore")
    def multiply(a: _HostArray, b: _HostArray, c: _HostArray) -> None:
        blocked_matmul(view_a(a), view_b(b), view_c(c), arithmetic)

    return multiply


def _viewer(
    shape: tuple[int, ...], strides: Strides, is_transposed: bool, dtype: Dtype
) -> Callable[[_HostArray], NDArray[Any]]:
    if 0 in shape:
        return lambda memory: np.empty(shape, dtype)
    matrix = (1, strides.leading) if is_transposed else (strides.leading, 1)
    steps = [dtype.itemsize * stride for stride in (strides.call, strides.batch, *matrix)]
    return lambda memory: np.ndarray(shape, dtype, memory, 0, steps)
