"""GEMM by NumPy's BLAS, on the buffers of an OpenCL device that is the host's own processor."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import Any

import numpy as np
import pyopencl as cl
from numpy.typing import NDArray

from feinsum.expr import Dtype
from feinsum.expr.dtypes import parse_dtype
from feinsum.plan import arithmetic_dtype
from feinsum.recipe import Gemm, GemmSizes, Strides


def multiply_on_host(queue: Any, gemm: Gemm, sizes: GemmSizes, buffers: Sequence[Any]) -> None:
    """Mapping waits for the work before it, and copies nothing."""
    dtype = parse_dtype(gemm.dtype)
    matrices = (sizes.m, sizes.k), (sizes.k, sizes.n), (sizes.m, sizes.n)
    accesses = cl.map_flags.READ, cl.map_flags.READ, cl.map_flags.WRITE
    with ExitStack() as maps, np.errstate(all="ignore"):
        a, b, c = (
            _view(
                maps.enter_context(_mapped(queue, buffer, access)),
                (sizes.calls, sizes.batch, *matrix),
                strides,
                transposed,
                dtype,
            )
            for buffer, access, matrix, strides, transposed in zip(
                buffers, accesses, matrices, sizes.strides, (*gemm.transposed, False), strict=True
            )
        )
        np.matmul(a, b, out=c, dtype=arithmetic_dtype(dtype), casting="unsafe")


@contextmanager
def _mapped(queue: Any, buffer: Any, access: Any) -> Iterator[NDArray[np.uint8]]:
    if isinstance(buffer, np.ndarray):
        yield buffer
        return
    memory, _ = cl.enqueue_map_buffer(queue, buffer, access, 0, (buffer.size,), np.uint8)
    try:
        yield memory
    finally:
        memory.base.release(queue)


def _view(
    memory: NDArray[np.uint8],
    shape: tuple[int, ...],
    strides: Strides,
    transposed: bool,
    dtype: Dtype,
) -> NDArray[Any]:
    if 0 in shape:
        return np.empty(shape, dtype)
    matrix = (1, strides.leading) if transposed else (strides.leading, 1)
    steps = [dtype.itemsize * stride for stride in (strides.call, strides.batch, *matrix)]
    return np.ndarray(shape, dtype, memory, strides=steps)
