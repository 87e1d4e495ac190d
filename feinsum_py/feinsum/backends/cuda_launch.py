"""Launching a CUDA kernel on raw addresses, which every array library can give."""

import ctypes
import struct
import threading
from collections.abc import Callable, Sequence
from functools import partial
from itertools import accumulate
from typing import Any

import cupy
from cupy.cuda import driver, runtime

from feinsum.backends.base import LoadedKernel, Packed
from feinsum.recipe import ENTRY_POINT, Launch

DEVICE_TO_DEVICE = 3
"""CUDA calls this kind of copy cudaMemcpyDeviceToDevice."""

_WORD = "q"
"""A word is a pointer or a size."""
_SCALAR = "16s"
"""The widest scalar fits. The driver reads as many bytes as the kernel's parameter has."""

_IN_GRAPHS: set["CudaKernel"] = set()
"""A graph may be replayed at any time, so the kernels that it captured are never unloaded."""


def in_context(context: int, function: Callable[..., Any], *arguments: object) -> Any:
    """Call `function` in a context. The current one may be another device's, or none at all."""
    current = driver.ctxGetCurrent()
    if current == context:
        return function(*arguments)
    driver.ctxSetCurrent(context)
    try:
        return function(*arguments)
    finally:
        driver.ctxSetCurrent(current)


class _Parameters:
    """The driver takes a table of pointers to the arguments, and copies them as it launches."""

    def __init__(self, slots: Sequence[str]) -> None:
        *offsets, nbytes = accumulate(map(struct.calcsize, slots), initial=0)
        self._words = (ctypes.c_int64 * (nbytes // struct.calcsize(_WORD)))()
        first = ctypes.addressof(self._words)
        self.table = (ctypes.c_void_p * len(slots))(*(first + offset for offset in offsets))
        self.address = ctypes.addressof(self.table)
        self.pack = partial(struct.Struct("".join(slots)).pack_into, self._words, 0)


class CudaKernel(LoadedKernel):
    """A module with one kernel. It belongs to the device that is current when it is made."""

    def __init__(self, binary: bytes, launch: Launch) -> None:
        self.module = cupy.cuda.Module()
        self.module.load(binary)
        self.context = driver.ctxGetCurrent()
        self._function = self.module.get_function(ENTRY_POINT).ptr
        attribute = driver.CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES
        driver.funcSetAttribute(self._function, attribute, launch.shared_bytes)
        self._slots = [_SCALAR if one.kind == "scalar" else _WORD for one in launch.arguments]
        self._parameters = _Parameters(self._slots)
        self._lock = threading.Lock()
        self._shape = launch.threads, launch.shared_bytes, self._parameters.address

    def launch(self, blocks: int, arguments: Sequence[Any], stream: int) -> None:
        if driver.ctxGetCurrent() != self.context:
            in_context(self.context, self.launch, blocks, arguments, stream)
            return
        if stream and runtime.streamIsCapturing(stream):
            _IN_GRAPHS.add(self)
        threads, shared, table = self._shape
        with self._lock:
            self._parameters.pack(*arguments)
            driver.launchKernel(
                self._function, blocks, 1, 1, threads, 1, 1, shared, stream, table, 0
            )

    def packed(self, launch: Launch, blocks: int, arguments: Sequence[Any]) -> Packed:
        """Give the launch parameters of its own, of which a call only writes the scalars."""
        fixed = _Parameters(self._slots)
        fixed.pack(*arguments)
        places = {k: one.position for k, one in enumerate(launch.arguments) if one.kind == "scalar"}
        count = max(places.values(), default=-1) + 1
        numbers = _Parameters([_SCALAR] * count)
        for place, position in places.items():
            fixed.table[place] = numbers.table[position]
        function, context, lock = self._function, self.context, threading.Lock()
        threads, shared = launch.threads, launch.shared_bytes
        current_context, enqueue = driver.ctxGetCurrent, driver.launchKernel

        def run(stream: int, scalars: Sequence[bytes]) -> None:
            if current_context() != context:
                in_context(context, run, stream, scalars)
                return
            if stream and runtime.streamIsCapturing(stream):
                _IN_GRAPHS.add(self)
            if not count:
                enqueue(function, blocks, 1, 1, threads, 1, 1, shared, stream, fixed.address, 0)
                return
            with lock:
                numbers.pack(*scalars[:count])
                enqueue(function, blocks, 1, 1, threads, 1, 1, shared, stream, fixed.address, 0)

        return run
