"""The calls of CUDA's driver that concern the capture of graphs, and that CuPy lacks."""

import ctypes
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from feinsum.errors import DeviceError

_RELAXED_CAPTURE = 2


@cache
def _driver() -> ctypes.CDLL:
    return ctypes.CDLL("nvcuda.dll" if sys.platform == "win32" else "libcuda.so.1")


def capture_number(stream: int) -> int:
    """Return the number that tells the capture under way from all others of this process."""
    status, number = ctypes.c_int(), ctypes.c_uint64()
    wanted = ctypes.byref(status), ctypes.byref(number), None, None, None
    if error := _driver().cuStreamGetCaptureInfo_v2(ctypes.c_void_p(stream), *wanted):
        raise DeviceError(f"CUDA cannot tell which graph is being captured (error {error})")
    return number.value


@contextmanager
def relaxed_capture() -> Iterator[None]:
    """Let this thread allocate on the device, which PyTorch's mode of capture forbids."""
    mode = ctypes.c_int(_RELAXED_CAPTURE)
    _driver().cuThreadExchangeStreamCaptureMode(ctypes.byref(mode))
    try:
        yield
    finally:
        _driver().cuThreadExchangeStreamCaptureMode(ctypes.byref(mode))
