"""CUDA through CuPy. Work goes to CuPy's current stream."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cached_property
from importlib import import_module
from typing import Any

import cupy
import numpy as np
from cupy.cuda import driver, nvrtc, runtime
from numpy.typing import NDArray

from feinsum.backends.base import (
    Backend,
    Buffer,
    FaultFlags,
    GemmFunction,
    Handle,
    LoadedKernel,
    Stream,
)
from feinsum.backends.cuda_constants import ConstantsKernel
from feinsum.backends.cuda_faults import CudaFaultFlags
from feinsum.backends.cuda_launch import DEVICE_TO_DEVICE, CudaKernel, in_context
from feinsum.device import FAST_FLOAT64_ARCHITECTURES, Device, Feature, Limits
from feinsum.errors import BuildError, DeviceError, DeviceMemoryError
from feinsum.expr.dtypes import parse_dtype
from feinsum.recipe import Argument, Gemm, Launch

_PARAMETER_BYTES = 4096
_FULL_RATE_RATIO = 2
"""This is the rate of float32 over that of float64. Consumer cards report 32 or 64."""
_THROTTLED_MODELS = re.compile(r"\b(H800|H20)\b")
"""These have the H100's chip with slow float64, which a ratio given for the chip would hide."""


def list_devices() -> list[Device]:
    if runtime.is_hip:
        raise DeviceError("this CuPy is for ROCm: an AMD GPU is reached through its OpenCL driver")
    try:
        count = runtime.getDeviceCount()
    except RuntimeError as error:
        raise DeviceError(f"CUDA found no GPU, or no driver that fits CuPy ({error})") from error
    try:
        compiler = "NVRTC {}.{}".format(*nvrtc.getVersion())
    except (RuntimeError, OSError) as error:
        raise DeviceError(f"CuPy found no NVRTC: install the CUDA toolkit ({error})") from error
    found = [_describe(index, compiler) for index in range(count)]
    targets = [f"sm_{capability}" for capability in nvrtc.getSupportedArchs()]
    usable = [device for device in found if device.architecture in targets]
    if found and not usable:
        raise DeviceError(
            f"{compiler} builds for {targets[0]} to {targets[-1]}, and the {found[0].name} is "
            f"{found[0].architecture}: install CuPy and NVRTC for a CUDA version that has it"
        )
    return usable


def _features(properties: Mapping[str, Any], architecture: str) -> frozenset[Feature]:
    if properties["major"] < 8:
        return frozenset({Feature.FLOAT64})
    features = {Feature.FLOAT64, Feature.ASYNC_COPY, Feature.TENSOR_CORES}
    is_fast_chip = architecture in FAST_FLOAT64_ARCHITECTURES
    ratio = properties.get("singleToDoublePrecisionPerfRatio")  # CuPy 13 may lack it
    is_full_rate = ratio <= _FULL_RATE_RATIO if ratio else is_fast_chip
    if is_full_rate and not _THROTTLED_MODELS.search(properties["name"].decode()):
        features.add(Feature.FLOAT64_TENSOR_CORES)
        if is_fast_chip:
            features.add(Feature.FAST_FLOAT64)
    return frozenset(features)


def _describe(index: int, compiler: str) -> Device:
    properties = runtime.getDeviceProperties(index)
    architecture = f"sm_{properties['major']}{properties['minor']}"
    limits = Limits(
        units=properties["multiProcessorCount"],
        lanes=properties["warpSize"],
        threads_per_block=properties["maxThreadsPerBlock"],
        threads_per_unit=properties["maxThreadsPerMultiProcessor"],
        shared_bytes_per_block=properties["sharedMemPerBlockOptin"],
        shared_bytes_per_unit=properties["sharedMemPerMultiprocessor"],
        registers_per_unit=properties["regsPerMultiprocessor"],
        arguments=_PARAMETER_BYTES // 8,
        memory_bytes=properties["totalGlobalMem"],
        allocation_bytes=properties["totalGlobalMem"],
    )
    major, minor = divmod(runtime.driverGetVersion() // 10, 100)
    return Device(
        backend="cuda",
        index=index,
        name=properties["name"].decode(),
        kind="gpu",
        architecture=architecture,
        driver=f"CUDA {major}.{minor}",
        compiler=compiler,
        limits=limits,
        features=_features(properties, architecture),
        is_integrated=bool(properties.get("integrated")),
    )


def compile_source(device: Device, source: str) -> bytes:
    """Build with NVRTC alone: a context would cost every worker time and device memory."""
    program = nvrtc.createProgram(source, "kernel.cu", (), ())
    try:
        nvrtc.compileProgram(program, (f"-arch={device.architecture}",))
        return bytes(nvrtc.getCUBIN(program))
    except nvrtc.NVRTCError as error:
        raise BuildError(f"NVRTC refused a kernel: {nvrtc.getProgramLog(program)}") from error
    finally:
        nvrtc.destroyProgram(program)


class CudaBackend(Backend):
    def __init__(self, device: Device) -> None:
        self.device = device

    def _selected(self) -> Any:
        # A new object each time, as one keeps a stack of devices and is not thread-safe.
        return cupy.cuda.Device(self.device.index)

    @cached_property
    def _context(self) -> int:
        with self._selected():
            runtime.setDevice(self.device.index)  # which also gives a new thread its context
            return int(driver.ctxGetCurrent())

    def compile(self, source: str) -> bytes:
        return compile_source(self.device, source)

    def load(self, binary: bytes, launch: Launch, fixed: Collection[Argument] = ()) -> LoadedKernel:
        try:
            with self._selected():
                if launch.constants:
                    return ConstantsKernel(binary, launch, fixed)
                return CudaKernel(binary, launch)
        except driver.CUDADriverError as error:
            raise BuildError(f"{self.device} cannot load a kernel: {error}") from error

    def library_fault(self) -> str | None:
        try:
            import_module("feinsum.backends.cublas")
        except (ImportError, AttributeError, OSError, RuntimeError) as error:
            return f"cuBLAS is missing: install the CUDA toolkit, or CuPy's extra `ctk` ({error})"
        return None

    def load_gemm(self, gemm: Gemm) -> GemmFunction:
        if fault := self.library_fault():
            raise BuildError(fault)
        from feinsum.backends.cublas import CublasGemm

        return CublasGemm(self.device.index, gemm, parse_dtype(gemm.dtype).itemsize)

    def fault_flags(self, inputs: Sequence[int]) -> FaultFlags:
        flags: FaultFlags = in_context(self._context, CudaFaultFlags, inputs)
        return flags

    def enqueue_zeros(self, nbytes: int, handles: Sequence[Handle], stream: Stream) -> None:
        in_context(self._context, runtime.memsetAsync, handles[0], 0, nbytes, stream)

    def enqueue_copy(self, nbytes: int, handles: Sequence[Handle], stream: Stream) -> None:
        source, target = handles
        if source != target:
            arguments = target, source, nbytes, DEVICE_TO_DEVICE, stream
            in_context(self._context, runtime.memcpyAsync, *arguments)

    def handle(self, buffer: Buffer) -> Handle:
        return buffer.data.ptr

    def stream(self) -> Stream:
        return cupy.cuda.get_current_stream(self.device.index).ptr

    def allocate(self, nbytes: int) -> Buffer:
        try:
            with self._selected():
                return cupy.empty(nbytes, np.uint8)
        except cupy.cuda.memory.OutOfMemoryError as error:
            raise DeviceMemoryError(f"{self.device} has no room for {nbytes:,} bytes") from error

    def borrow(self, nbytes: int) -> Buffer:
        return self.allocate(nbytes)  # CuPy pools all of its memory

    def empty_pool(self) -> None:
        with self._selected():
            cupy.get_default_memory_pool().free_all_blocks()

    def write(self, buffer: Buffer, host: NDArray[Any]) -> None:
        with self._selected():
            stream = cupy.cuda.get_current_stream()
            buffer.data.copy_from_host_async(host.ctypes.data, host.nbytes, stream)
            stream.synchronize()  # the caller may free `host`

    def read(self, buffer: Buffer, host: NDArray[Any]) -> None:
        with self._selected():
            stream = cupy.cuda.get_current_stream()
            buffer.data.copy_to_host_async(host.ctypes.data, host.nbytes, stream)
            stream.synchronize()

    def fill(self, buffer: Buffer, byte: int) -> None:
        with self._selected():
            buffer.data.memset_async(byte, buffer.nbytes)

    def copy(self, source: Buffer, target: Buffer, nbytes: int, target_offset: int = 0) -> None:
        with self._selected():
            (target.data + target_offset).copy_from_device_async(source.data, nbytes)

    def synchronize(self) -> None:
        with self._selected():
            cupy.cuda.get_current_stream().synchronize()

    def time(self, enqueue: Callable[[], None]) -> float:
        with self._selected():
            start, end = cupy.cuda.Event(), cupy.cuda.Event()
            start.record()
            enqueue()
            end.record()
            end.synchronize()
            return float(cupy.cuda.get_elapsed_time(start, end)) / 1e3
