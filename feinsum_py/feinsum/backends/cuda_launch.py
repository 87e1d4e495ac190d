"""Launching a CUDA kernel on raw addresses, which every array library can give."""

import ctypes
import struct
import threading
from collections.abc import Mapping, Sequence
from functools import partial
from itertools import accumulate
from typing import Any

from feinsum.backends import cuda_driver
from feinsum.backends.base import LoadedKernel, Prepared
from feinsum.backends.cuda_driver import in_context
from feinsum.recipe import ENTRY_POINT, Launch

_WORD = "q"
"""A word is a pointer or a size."""
_SCALAR = "16s"
"""The widest scalar fits. The driver reads as many bytes as the kernel's parameter has."""
_BYTES = {slot: struct.calcsize(slot) for slot in (_WORD, _SCALAR)}

_IN_GRAPHS: set[cuda_driver.Module] = set()
"""A graph may be replayed at any time, so the kernels that it captured are never unloaded."""


class _Configuration(ctypes.Structure):
    """This is the driver's CUlaunchConfig."""

    _fields_ = (
        ("grid", ctypes.c_uint * 3),
        ("block", ctypes.c_uint * 3),
        ("shared_bytes", ctypes.c_uint),
        ("stream", ctypes.c_void_p),
        ("attributes", ctypes.c_void_p),
        ("attribute_count", ctypes.c_uint),
    )


class _Values:
    """The driver takes a table of pointers to the arguments, and copies them as it launches."""

    def __init__(self, slots: Sequence[str]) -> None:
        layout = struct.Struct("".join(slots))
        self._words = (ctypes.c_int64 * (layout.size // 8))()
        sizes = map(_BYTES.__getitem__, slots)
        self.addresses = list(accumulate(sizes, initial=ctypes.addressof(self._words)))[:-1]
        self.pack = partial(layout.pack_into, self._words, 0)


class CudaKernel(LoadedKernel):
    """A module with one kernel. It belongs to the context that is current when it is made."""

    def __init__(self, binary: bytes, launch: Launch) -> None:
        with cuda_driver.relaxed_capture():
            self.module = cuda_driver.Module(binary)
            self._function = self.module.function(ENTRY_POINT, launch.shared_bytes)
        self._launch = launch
        self._slots = [_SCALAR if one.kind == "scalar" else _WORD for one in launch.arguments]
        self._latest: tuple[int, Prepared] | None = None

    def launch(self, blocks: int, arguments: Sequence[Any], stream: int) -> None:
        latest = self._latest
        if latest is None or latest[0] != blocks:
            latest = self._latest = blocks, self.prepared(blocks, {}, range(len(arguments)))
        latest[1](arguments, stream)

    def prepared(self, blocks: int, fixed: Mapping[int, Any], places: Sequence[int]) -> Prepared:
        settled, open_ = (_Values([self._slots[k] for k in part]) for part in (fixed, places))
        settled.pack(*fixed.values())
        addresses = dict(zip((*fixed, *places), settled.addresses + open_.addresses, strict=True))
        table = (ctypes.c_void_p * len(self._slots))(*map(addresses.get, range(len(self._slots))))
        launch, cuda = self._launch, cuda_driver.library()
        configuration = _Configuration((blocks, 1, 1), (launch.threads, 1, 1), launch.shared_bytes)
        enqueue = partial(
            cuda.cuLaunchKernelEx, ctypes.byref(configuration), self._function, table, None
        )
        module, context, current = self.module, self.module.context, ctypes.c_void_p()
        ask_context = partial(cuda.cuCtxGetCurrent, ctypes.byref(current))
        pack, lock = open_.pack, threading.Lock()

        def run(values: Sequence[Any], stream: int, _kept: _Values = settled) -> None:
            if stream and cuda_driver.is_capturing(stream):
                _IN_GRAPHS.add(module)
            with lock:
                pack(*values)
                configuration.stream = stream
                ask_context()
                status = enqueue() if current.value == context else in_context(context, enqueue)
            if status:
                cuda_driver.check(status)

        return run
