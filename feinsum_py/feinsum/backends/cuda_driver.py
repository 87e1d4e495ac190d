"""CUDA's driver, called directly, so that a ready kernel runs without waiting for CuPy to load."""

import ctypes
import sys
import weakref
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from ctypes import byref, c_char_p, c_float, c_int, c_size_t, c_ubyte, c_uint64, c_void_p
from functools import cache
from typing import Any

from feinsum.errors import DeviceError, DeviceMemoryError

_OUT_OF_MEMORY, _NOT_READY = 2, 600
_RELAXED_CAPTURE = 2
_DEVICE_MEMORY = 2
_MAX_DYNAMIC_SHARED_BYTES = 8
_ATTRIBUTES = {
    "threads_per_block": 1,
    "lanes": 10,
    "units": 16,
    "is_integrated": 18,
    "threads_per_unit": 39,
    "major": 75,
    "minor": 76,
    "shared_bytes_per_unit": 81,
    "registers_per_unit": 82,
    "float32_to_float64_ratio": 87,
    "shared_bytes_per_block": 97,
}


@cache
def library() -> ctypes.CDLL:
    try:
        return ctypes.CDLL("nvcuda.dll" if sys.platform == "win32" else "libcuda.so.1")
    except OSError as error:
        raise DeviceError(f"CUDA's driver is missing ({error})") from None


def check(status: int) -> None:
    if status:
        name = c_char_p(b"an unknown error")
        library().cuGetErrorName(status, byref(name))
        error = DeviceMemoryError if status == _OUT_OF_MEMORY else DeviceError
        raise error(f"CUDA's driver gave {(name.value or b'').decode()} ({status})")


def _ask(function: Any, kind: Any, *arguments: object) -> Any:
    """Call a function that answers through its first argument."""
    answer = kind()
    check(function(byref(answer), *arguments))
    return answer.value


def _device(index: int) -> Any:
    check(library().cuInit(0))
    return _ask(library().cuDeviceGet, c_int, index)


def properties(index: int) -> dict[str, Any]:
    """Return a device's name and attributes, and the driver's version. It needs no context."""
    cuda, device, name = library(), _device(index), ctypes.create_string_buffer(256)
    check(cuda.cuDeviceGetName(name, len(name), device))
    return {
        **{
            key: _ask(cuda.cuDeviceGetAttribute, c_int, n, device) for key, n in _ATTRIBUTES.items()
        },
        "name": name.value.decode(),
        "memory_bytes": _ask(cuda.cuDeviceTotalMem_v2, c_size_t, device),
        "driver": _ask(cuda.cuDriverGetVersion, c_int),
    }


@cache
def primary_context(index: int) -> int:
    """Return the context that all array libraries share on that device."""
    return int(_ask(library().cuDevicePrimaryCtxRetain, c_void_p, _device(index)))


def current_context() -> int:
    return _ask(library().cuCtxGetCurrent, c_void_p) or 0


def in_context(context: int, function: Callable[..., Any], *arguments: object) -> Any:
    """Call `function` in a context. The current one may be another device's, or none at all."""
    if (current := current_context()) == context:
        return function(*arguments)
    check(library().cuCtxSetCurrent(c_void_p(context)))
    try:
        return function(*arguments)
    finally:
        library().cuCtxSetCurrent(c_void_p(current))


def enqueue_zeros(address: int, nbytes: int, stream: int) -> None:
    memset = library().cuMemsetD8Async
    check(memset(c_uint64(address), c_ubyte(0), c_size_t(nbytes), c_void_p(stream)))


def enqueue_copy(source: int, target: int, nbytes: int, stream: int) -> None:
    memcpy = library().cuMemcpyAsync
    check(memcpy(c_uint64(target), c_uint64(source), c_size_t(nbytes), c_void_p(stream)))


def enqueue_lines(
    source: tuple[int, int], target: tuple[int, int], nbytes: int, lines: int, stream: int
) -> None:
    """Copy lines of `nbytes`. Each side is an address, and the bytes from a line to the next."""
    sides = [(0, 0, _DEVICE_MEMORY, 0, address, 0, pitch) for address, pitch in (source, target)]
    description = (c_uint64 * 16)(*sides[0], *sides[1], nbytes, lines)
    check(library().cuMemcpy2DAsync_v2(description, c_void_p(stream)))


@contextmanager
def borrowed(nbytes: int, stream: int) -> Iterator[int]:
    """Give the address of memory that lasts for the work enqueued meanwhile on that stream."""
    address = _ask(library().cuMemAllocAsync, c_uint64, c_size_t(nbytes), c_void_p(stream))
    try:
        yield address
    finally:
        library().cuMemFreeAsync(c_uint64(address), c_void_p(stream))


def is_capturing(stream: int) -> bool:
    if not stream:  # the default stream cannot be captured
        return False
    status = c_int()
    check(library().cuStreamIsCapturing(c_void_p(stream), byref(status)))
    return bool(status.value)


def capture_number(stream: int) -> int:
    """Return the number that tells the capture under way from all others of this process."""
    status, number = c_int(), c_uint64()
    wanted = byref(status), byref(number), None, None, None
    check(library().cuStreamGetCaptureInfo_v2(c_void_p(stream), *wanted))
    return number.value


@contextmanager
def relaxed_capture() -> Iterator[None]:
    """Let this thread allocate on the device, which PyTorch's mode of capture forbids."""
    mode = c_int(_RELAXED_CAPTURE)
    library().cuThreadExchangeStreamCaptureMode(byref(mode))
    try:
        yield
    finally:
        library().cuThreadExchangeStreamCaptureMode(byref(mode))


class _Owned:
    """An object of the current context, which is destroyed with its owner."""

    def __init__(self, handle: int, destroy: Any) -> None:
        self.context = current_context()
        self._handle = c_void_p(handle)
        weakref.finalize(self, _destroy, self.context, destroy, self._handle).atexit = False


def _destroy(context: int, destroy: Any, handle: c_void_p) -> None:
    """Errors are of no use here: a forked child gets them, and a process whose kernel faulted."""
    if not library().cuCtxPushCurrent_v2(c_void_p(context)):
        with relaxed_capture():
            destroy(handle)
        library().cuCtxPopCurrent_v2(None)


class CudaModule(_Owned):
    def __init__(self, binary: bytes) -> None:
        cuda = library()
        super().__init__(_ask(cuda.cuModuleLoadData, c_void_p, binary), cuda.cuModuleUnload)

    def function(self, name: str, shared_bytes: int) -> c_void_p:
        """Return a kernel that may be launched with that much dynamic shared memory."""
        found = c_void_p(_ask(library().cuModuleGetFunction, c_void_p, self._handle, name.encode()))
        check(library().cuFuncSetAttribute(found, _MAX_DYNAMIC_SHARED_BYTES, shared_bytes))
        return found

    def address_of(self, symbol: str) -> int:
        find = library().cuModuleGetGlobal_v2
        return int(_ask(find, c_uint64, None, self._handle, symbol.encode()))


class Event(_Owned):
    """An event marks the point that a stream's work has reached when it is made."""

    def __init__(self, stream: int) -> None:
        super().__init__(_ask(library().cuEventCreate, c_void_p, 0), library().cuEventDestroy_v2)
        check(library().cuEventRecord(self._handle, c_void_p(stream)))

    def seconds_since(self, earlier: "Event") -> float | None:
        """Return None, and do not wait, if the device has not come this far."""
        milliseconds, elapsed = c_float(), library().cuEventElapsedTime
        with relaxed_capture():
            arguments = byref(milliseconds), earlier._handle, self._handle
            if (status := in_context(self.context, elapsed, *arguments)) == _NOT_READY:
                return None
        check(status)
        return milliseconds.value / 1e3
