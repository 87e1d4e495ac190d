"""Fault flags in pinned host memory, which a CUDA kernel writes and the host reads for nothing."""

import ctypes
import threading
from collections.abc import Sequence
from contextlib import suppress

from cupy.cuda import driver, runtime

from feinsum.backends.base import FaultFlags, Handle
from feinsum.backends.cuda_driver import in_context, relaxed_capture

_PORTABLE_AND_MAPPED = 0x1 | 0x2
"""With unified addressing, every device then reaches the memory at the host's own address."""
_FLAG_BYTES = 4
_BLOCK_BYTES = 2**16


class _PinnedBlocks:
    """Its memory is never taken back, as a kernel in flight or in a graph may still write it."""

    def __init__(self) -> None:
        self._next = self._end = 0
        self._lock = threading.Lock()

    def take(self, nbytes: int) -> int:
        with self._lock:
            if self._next + nbytes > self._end:
                size = max(nbytes, _BLOCK_BYTES)
                with relaxed_capture():
                    self._next = runtime.hostAlloc(size, _PORTABLE_AND_MAPPED)
                self._end = self._next + size
                ctypes.memset(self._next, 0, size)
            self._next += nbytes
            return self._next - nbytes


_PINNED = _PinnedBlocks()


class CudaFaultFlags(FaultFlags):
    def __init__(self, inputs: Sequence[int]) -> None:
        super().__init__(inputs)
        self._context = driver.ctxGetCurrent()
        self._clear = bytes(_FLAG_BYTES * len(inputs))
        self._address = _PINNED.take(len(self._clear))
        self._memory = (ctypes.c_char * len(self._clear)).from_address(self._address)

    def handle(self, position: int) -> Handle:
        return self._address + _FLAG_BYTES * self.inputs.index(position)

    def are_raised(self) -> bool:
        return self._memory.raw != self._clear

    def take(self) -> list[int]:
        with suppress(runtime.CUDARuntimeError):  # while a graph is captured, none may wait
            in_context(self._context, runtime.deviceSynchronize)
        flags = memoryview(self._memory.raw).cast("i")
        self._memory.raw = self._clear
        return [position for position, flag in zip(self.inputs, flags, strict=True) if flag]
