"""Launching a CUDA kernel on raw addresses, which every array library can give."""

import ctypes
import struct
import threading
from collections.abc import Sequence
from functools import partial
from itertools import accumulate

import cupy
from cupy.cuda import driver, runtime

from feinsum.recipe import ENTRY_POINT, Launch

_WORD = "q"
"""A word is a pointer or a size."""
_SCALAR = "16s"
"""The widest scalar fits. The driver reads as many bytes as the kernel's parameter has."""

_IN_GRAPHS: set["CudaKernel"] = set()
"""A graph may be replayed at any time, so the kernels that it captured are never unloaded."""


class CudaKernel:
    """A kernel belongs to the device that is current when it is made."""

    def __init__(self, binary: bytes, launch: Launch) -> None:
        self._module = cupy.cuda.Module()
        self._module.load(binary)
        self._function = self._module.get_function(ENTRY_POINT).ptr
        self._context = driver.ctxGetCurrent()
        attribute = driver.CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES
        driver.funcSetAttribute(self._function, attribute, launch.shared_bytes)

        # The driver takes a table of pointers to the arguments, and copies them as it launches.
        slots = [_SCALAR if one.kind == "scalar" else _WORD for one in launch.arguments]
        *offsets, nbytes = accumulate(map(struct.calcsize, slots), initial=0)
        self._words = (ctypes.c_int64 * (nbytes // struct.calcsize(_WORD)))()
        first = ctypes.addressof(self._words)
        self._table = (ctypes.c_void_p * len(slots))(*(first + offset for offset in offsets))
        self._pack = partial(struct.Struct("".join(slots)).pack_into, self._words, 0)
        self._lock = threading.Lock()
        self._shape = launch.threads, launch.shared_bytes, ctypes.addressof(self._table)

    def launch(self, blocks: int, arguments: Sequence[int | bytes], stream: int) -> None:
        current = driver.ctxGetCurrent()  # it may be another device's, or none in a new thread
        if current != self._context:
            driver.ctxSetCurrent(self._context)
        try:
            if stream and runtime.streamIsCapturing(stream):
                _IN_GRAPHS.add(self)
            threads, shared, table = self._shape
            with self._lock:
                self._pack(*arguments)
                driver.launchKernel(
                    self._function, blocks, 1, 1, threads, 1, 1, shared, stream, table, 0
                )
        finally:
            if current != self._context:
                driver.ctxSetCurrent(current)
