"""GEMM by the cuBLAS that the process has loaded, or else by CuPy's.

CuPy's own bindings know only CuPy's current stream and refuse a stream that is being captured, so
the calls go through ctypes.
"""

import ctypes
import os
import threading
from collections.abc import Sequence
from contextlib import suppress
from ctypes import c_int, c_longlong, c_void_p
from functools import cache, partial
from typing import Any, NamedTuple

import numpy as np

from feinsum.backends.base import Enqueuer
from feinsum.backends.cuda_driver import enqueue_zeros, in_context, relaxed_capture
from feinsum.errors import DeviceError, DeviceMemoryError
from feinsum.recipe import Gemm, GemmSizes

_NAMES = ("libcublas.so.13", "libcublas.so.12")
_MATH_MODE = 16
"""This is CUBLAS_DEFAULT_MATH | CUBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION."""
_COMPUTE_32F, _COMPUTE_64F, _COMPUTE_TF32 = 68, 70, 77
_DEFAULT_ALGORITHM = -1
_ALLOCATION_FAILED = 3


class _Type(NamedTuple):
    entries: int
    """This is the cudaDataType."""
    itemsize: int
    arithmetic: int
    scalars: type[np.number]
    """This is the type of alpha and beta."""


_TYPES = {
    "bfloat16": _Type(14, 2, _COMPUTE_32F, np.float32),
    "float16": _Type(2, 2, _COMPUTE_32F, np.float32),
    "float32": _Type(0, 4, _COMPUTE_32F, np.float32),
    "float64": _Type(1, 8, _COMPUTE_64F, np.float64),
    "complex64": _Type(4, 8, _COMPUTE_32F, np.complex64),
    "complex128": _Type(5, 16, _COMPUTE_64F, np.complex128),
}


def _open_library() -> ctypes.CDLL:
    for name in _NAMES:
        with suppress(OSError, AttributeError):  # it is not loaded, or this is Windows
            return ctypes.CDLL(name, os.RTLD_NOLOAD)
    from cupy.cuda import cublas

    linked = ctypes.CDLL(cublas.__file__)  # a symbol is also looked for in what it links to
    if hasattr(linked, "cublasGemmEx"):
        return linked
    from cuda import pathfinder  # by which CuPy 14.3 loads it instead

    return ctypes.CDLL(pathfinder.load_nvidia_dynamic_lib("cublas").abs_path)


_LIBRARY = _open_library()


def _declare(name: str, *parameters: type) -> Any:
    return ctypes.CFUNCTYPE(c_int, *parameters)((name, _LIBRARY))


def _declare_gemm(name: str, matrix: tuple[type, ...], integers: int) -> Any:
    """A GEMM takes the handle, two operations, m, n, k, alpha, a, b, beta, c and more integers."""
    operands = (c_void_p, *matrix, *matrix, c_void_p, *matrix)
    return _declare(name, c_void_p, *[c_int] * 5, *operands, *[c_int] * integers)


_create = _declare("cublasCreate_v2", c_void_p)
_set_math_mode = _declare("cublasSetMathMode", c_void_p, c_int)
_set_stream = _declare("cublasSetStream_v2", c_void_p, c_void_p)
_gemm = _declare_gemm("cublasGemmEx", (c_void_p, c_int, c_int), 2)
_batched_gemm = _declare_gemm("cublasGemmStridedBatchedEx", (c_void_p, c_int, c_int, c_longlong), 3)


def _check(status: int) -> None:
    if status:
        error = DeviceMemoryError if status == _ALLOCATION_FAILED else DeviceError
        raise error(f"cuBLAS failed with status {status}")


@cache
def _own_handle(context: int) -> tuple[c_void_p, threading.Lock]:
    """The array library's handle has the caller's modes. A stream is state, so ours has a lock."""
    handle = c_void_p()
    with relaxed_capture():
        _check(in_context(context, _create, ctypes.byref(handle)))
    _check(_set_math_mode(handle, _MATH_MODE))
    return handle, threading.Lock()


class CublasGemm:
    def __init__(self, context: int, gemm: Gemm) -> None:
        self._context = context
        self._handle, self._lock = _own_handle(context)
        self._type = _TYPES[gemm.dtype]
        self._arithmetic = _COMPUTE_TF32 if gemm.tf32 else self._type.arithmetic
        self._scalars = np.ones(1, self._type.scalars), np.zeros(1, self._type.scalars)
        self._alpha, self._beta = (scalar.ctypes.data for scalar in self._scalars)
        self._operations = [int(transposed) for transposed in gemm.transposed]

    def __call__(self, sizes: GemmSizes) -> Enqueuer:
        """cuBLAS is column-major, so it is asked for `c.T = b.T @ a.T`."""
        context, handle, lock = self._context, self._handle, self._lock
        entries, itemsize, *_ = self._type
        if not sizes.k:  # the leading dimensions may be 0, which cuBLAS refuses
            nbytes = sizes.calls * sizes.batch * sizes.m * sizes.n * itemsize
            return lambda arrays, stream: in_context(
                context, enqueue_zeros, arrays[2], nbytes, stream
            )
        multiply, batch = (_batched_gemm, 1) if sizes.batch > 1 else (_gemm, 0)
        head = (handle, *reversed(self._operations), sizes.n, sizes.m, sizes.k, self._alpha)
        of_a, of_b, of_c = ((entries, one.leading, *[one.batch] * batch) for one in sizes.strides)
        tail = (*[sizes.batch] * batch, self._arithmetic, _DEFAULT_ALGORITHM)
        steps = [one.call * itemsize for one in sizes.strides]

        def enqueue(addresses: Sequence[int], stream: int) -> None:
            a, b, c = addresses
            with lock:
                _check(_set_stream(handle, stream))
                for _ in range(sizes.calls):
                    _check(multiply(*head, b, *of_b, a, *of_a, self._beta, c, *of_c, *tail))
                    a, b, c = a + steps[0], b + steps[1], c + steps[2]

        return partial(in_context, context, enqueue)
