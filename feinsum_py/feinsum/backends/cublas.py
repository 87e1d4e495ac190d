"""GEMM by cuBLAS. CuPy's bindings put each call on its current stream."""

from collections.abc import Sequence
from typing import Any

import cupy
import numpy as np
from cupy.cuda import cublas, runtime

from feinsum.recipe import Gemm, GemmSizes

_MATH_MODE = 16
"""CUBLAS_DEFAULT_MATH | CUBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION, which CuPy lacks."""

_TYPES = {
    "bfloat16": (runtime.CUDA_R_16BF, cublas.CUBLAS_COMPUTE_32F, "float32"),
    "float16": (runtime.CUDA_R_16F, cublas.CUBLAS_COMPUTE_32F, "float32"),
    "float32": (runtime.CUDA_R_32F, cublas.CUBLAS_COMPUTE_32F, "float32"),
    "float64": (runtime.CUDA_R_64F, cublas.CUBLAS_COMPUTE_64F, "float64"),
    "complex64": (runtime.CUDA_C_32F, cublas.CUBLAS_COMPUTE_32F, "complex64"),
    "complex128": (runtime.CUDA_C_64F, cublas.CUBLAS_COMPUTE_64F, "complex128"),
}
"""The type of the entries, of the arithmetic, and of alpha and beta."""


class CublasGemm:
    def __init__(self, device_index: int, gemm: Gemm, itemsize: int) -> None:
        self._device_index = device_index
        self._itemsize = itemsize
        self._type, arithmetic, scalar = _TYPES[gemm.dtype]
        self._arithmetic = cublas.CUBLAS_COMPUTE_32F_FAST_TF32 if gemm.tf32 else arithmetic
        self._scalars = np.ones(1, scalar), np.zeros(1, scalar)
        self._alpha, self._beta = (scalar.ctypes.data for scalar in self._scalars)
        self._operations = [
            cublas.CUBLAS_OP_T if transposed else cublas.CUBLAS_OP_N
            for transposed in gemm.transposed
        ]

    def __call__(self, sizes: GemmSizes, arrays: Sequence[Any]) -> None:
        with cupy.cuda.Device(self._device_index) as device:
            if not sizes.k:  # the leading dimensions may be 0, which cuBLAS refuses
                entries = sizes.calls * sizes.batch * sizes.m * sizes.n
                arrays[2].data.memset_async(0, entries * self._itemsize)
                return
            handle = device.cublas_handle  # this thread's, which the caller's own code uses too
            math_mode, pointer_mode = cublas.getMathMode(handle), cublas.getPointerMode(handle)
            try:
                cublas.setMathMode(handle, _MATH_MODE)
                cublas.setPointerMode(handle, cublas.CUBLAS_POINTER_MODE_HOST)
                for call in range(sizes.calls):
                    self._multiply(handle, sizes, arrays, call)
            finally:
                cublas.setMathMode(handle, math_mode)
                cublas.setPointerMode(handle, pointer_mode)

    def _multiply(self, handle: int, sizes: GemmSizes, arrays: Sequence[Any], call: int) -> None:
        """cuBLAS is column-major, so it is asked for `c.T = b.T @ a.T`."""
        is_batched = sizes.batch > 1
        a, b, c = (
            (array.data.ptr + call * strides.call * self._itemsize, self._type, strides.leading)
            + ((strides.batch,) if is_batched else ())
            for array, strides in zip(arrays, sizes.strides, strict=True)
        )
        head = (handle, *reversed(self._operations), sizes.n, sizes.m, sizes.k)
        operands = (self._alpha, *b, *a, self._beta, *c)
        method = (self._arithmetic, cublas.CUBLAS_GEMM_DEFAULT)
        if is_batched:
            cublas.gemmStridedBatchedEx(*head, *operands, sizes.batch, *method)
        else:
            cublas.gemmEx(*head, *operands, *method)
