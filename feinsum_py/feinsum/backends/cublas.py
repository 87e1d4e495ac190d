"""GEMM by the cuBLAS that CuPy uses.

CuPy's own bindings know only CuPy's current stream and refuse a stream that is being captured, so
the calls that involve a stream go through ctypes.
"""

import ctypes
import threading
from collections.abc import Sequence
from ctypes import c_int, c_longlong, c_void_p
from functools import cache
from typing import Any

import cupy
import numpy as np
from cupy.cuda import cublas, runtime

from feinsum.recipe import Gemm, GemmSizes

_MATH_MODE = 16
"""This is CUBLAS_DEFAULT_MATH | CUBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION; CuPy lacks it."""
_CUDA_R_16BF = 14
"""CuPy 13 lacks this constant."""

_TYPES = {
    "bfloat16": (_CUDA_R_16BF, cublas.CUBLAS_COMPUTE_32F, "float32"),
    "float16": (runtime.CUDA_R_16F, cublas.CUBLAS_COMPUTE_32F, "float32"),
    "float32": (runtime.CUDA_R_32F, cublas.CUBLAS_COMPUTE_32F, "float32"),
    "float64": (runtime.CUDA_R_64F, cublas.CUBLAS_COMPUTE_64F, "float64"),
    "complex64": (runtime.CUDA_C_32F, cublas.CUBLAS_COMPUTE_32F, "complex64"),
    "complex128": (runtime.CUDA_C_64F, cublas.CUBLAS_COMPUTE_64F, "complex128"),
}
"""Each dtype has the type of the entries, of the arithmetic, and of alpha and beta."""


def _open_library() -> ctypes.CDLL:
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


_set_stream = _declare("cublasSetStream_v2", c_void_p, c_void_p)
_gemm = _declare_gemm("cublasGemmEx", (c_void_p, c_int, c_int), 2)
_batched_gemm = _declare_gemm("cublasGemmStridedBatchedEx", (c_void_p, c_int, c_int, c_longlong), 3)


@cache
def _own_handle(device_index: int) -> tuple[int, threading.Lock]:
    """CuPy's handle has the caller's modes, so make our own.

    Its stream is state, so it has a lock.
    """
    with cupy.cuda.Device(device_index):
        handle = cublas.create()
    cublas.setMathMode(handle, _MATH_MODE)
    return handle, threading.Lock()


class CublasGemm:
    def __init__(self, device_index: int, gemm: Gemm, itemsize: int) -> None:
        self._device_index = device_index
        self._handle, self._lock = _own_handle(device_index)
        self._itemsize = itemsize
        self._type, arithmetic, scalar = _TYPES[gemm.dtype]
        self._arithmetic = cublas.CUBLAS_COMPUTE_32F_FAST_TF32 if gemm.tf32 else arithmetic
        self._scalars = np.ones(1, scalar), np.zeros(1, scalar)
        self._alpha, self._beta = (scalar.ctypes.data for scalar in self._scalars)
        self._operations = [
            cublas.CUBLAS_OP_T if transposed else cublas.CUBLAS_OP_N
            for transposed in gemm.transposed
        ]

    def __call__(self, sizes: GemmSizes, addresses: Sequence[int], stream: int) -> None:
        previous = runtime.getDevice()
        runtime.setDevice(self._device_index)  # which also gives a new thread its context
        try:
            if not sizes.k:  # the leading dimensions may be 0, which cuBLAS refuses
                entries = sizes.calls * sizes.batch * sizes.m * sizes.n
                runtime.memsetAsync(addresses[2], 0, entries * self._itemsize, stream)
                return
            with self._lock:
                cublas.check_status(_set_stream(self._handle, stream))
                for call in range(sizes.calls):
                    cublas.check_status(self._multiply(sizes, addresses, call))
        finally:
            if previous != self._device_index:
                runtime.setDevice(previous)

    def _multiply(self, sizes: GemmSizes, addresses: Sequence[int], call: int) -> Any:
        """cuBLAS is column-major, so it is asked for `c.T = b.T @ a.T`."""
        is_batched = sizes.batch > 1
        a, b, c = (
            (address + call * strides.call * self._itemsize, self._type, strides.leading)
            + ((strides.batch,) if is_batched else ())
            for address, strides in zip(addresses, sizes.strides, strict=True)
        )
        head = (self._handle, *reversed(self._operations), sizes.n, sizes.m, sizes.k)
        operands = (self._alpha, *b, *a, self._beta, *c)
        method = (self._arithmetic, cublas.CUBLAS_GEMM_DEFAULT)
        if is_batched:
            return _batched_gemm(*head, *operands, sizes.batch, *method)
        return _gemm(*head, *operands, *method)
