"""Launching a CUDA kernel on raw addresses, which every array library can give."""

import ctypes
import struct
import threading
from collections.abc import Sequence
from functools import partial
from typing import Any

from feinsum.backends.base import Enqueuer, LoadedKernel
from feinsum.backends.cuda_driver import (
    CudaModule,
    check,
    in_context,
    is_capturing,
    library,
    relaxed_capture,
)
from feinsum.recipe import ENTRY_POINT, Launch

TENSOR_MAP_BYTES = 128

_WORD = "q"
"""A word is a pointer or a size."""
_SCALAR = "16s"
"""The widest scalar fits. The driver reads as many bytes as the kernel's parameter has."""
_GEOMETRY = struct.Struct("7I4x")
"""The driver's CUlaunchConfig has the grid, the block and the shared bytes, and then the stream."""
_CONFIGURATION = f"{_GEOMETRY.size}sQ16x"

_IN_GRAPHS: set[CudaModule] = set()
"""A graph may be replayed at any time, so the kernels that it captured are never unloaded."""


class _LaunchFrame:
    """A frame holds one launch as the driver takes it, which has copied it when it returns.

    That is a configuration and a table of pointers to the arguments. The fixed arguments lie
    together, so that a run writes everything at once.
    """

    def __init__(self, slots: Sequence[str], places: Sequence[int]) -> None:
        fixed = [place for place in range(len(slots)) if place not in places]
        self.fixed = struct.Struct("".join(slots[place] for place in fixed))
        others = "".join(slots[place] for place in places)
        whole = struct.Struct(f"{_CONFIGURATION}{self.fixed.size}s{others}")
        self.memory = (ctypes.c_int64 * (whole.size // 8))()
        self.pack = partial(whole.pack_into, self.memory, 0)
        self.table = (ctypes.c_void_p * len(slots))()
        address = ctypes.addressof(self.memory) + struct.calcsize(_CONFIGURATION)
        for place in (*fixed, *places):
            self.table[place] = address
            address += struct.calcsize(slots[place])
        self.context = ctypes.c_void_p()
        self.ask_context = partial(library().cuCtxGetCurrent, ctypes.byref(self.context))
        self.lock = threading.Lock()


class CudaKernel(LoadedKernel):
    """A module with one kernel. It belongs to the context that is current when it is made."""

    def __init__(self, binary: bytes, launch: Launch) -> None:
        with relaxed_capture():
            self.module = CudaModule(binary)
            self._function = self.module.function(ENTRY_POINT, launch.shared_bytes)
        self._block = launch.threads, 1, 1, launch.shared_bytes
        self._slots = [_SCALAR if one.kind == "scalar" else _WORD for one in launch.arguments]
        for tensor_map in launch.tensor_maps:
            self._slots[tensor_map.parameter] = f"{TENSOR_MAP_BYTES}s"
        self._frames: dict[tuple[int, ...], _LaunchFrame] = {}

    def launch(self, blocks: int, arguments: Sequence[Any], stream: int) -> None:
        self.prepared(blocks, arguments, ())((), stream)

    def prepared(self, blocks: int, fixed: Sequence[Any], places: tuple[int, ...]) -> Enqueuer:
        if (frame := self._frames.get(places)) is None:
            frame = self._frames[places] = _LaunchFrame(self._slots, places)
        geometry, settled = _GEOMETRY.pack(blocks, 1, 1, *self._block), frame.fixed.pack(*fixed)
        enqueue = partial(
            library().cuLaunchKernelEx, frame.memory, self._function, frame.table, None
        )
        module = self.module

        def run(values: Sequence[Any], stream: int) -> None:
            if stream and is_capturing(stream):
                _IN_GRAPHS.add(module)
            with frame.lock:
                frame.pack(geometry, stream, settled, *values)
                frame.ask_context()
                is_current = frame.context.value == module.context
                status = enqueue() if is_current else in_context(module.context, enqueue)
            if status:
                check(status)

        return run
