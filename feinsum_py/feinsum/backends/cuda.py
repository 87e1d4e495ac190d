"""CUDA through CuPy, on its current stream. CuPy is not loaded just to run what is ready."""

import os
from collections.abc import Callable, Collection, Sequence
from concurrent import futures
from functools import cached_property
from importlib import import_module
from typing import Any

import numpy as np
from numpy.typing import NDArray

from feinsum.backends import cuda_driver
from feinsum.backends.base import (
    Backend,
    Buffer,
    FaultFlags,
    GemmFunction,
    Handle,
    LoadedKernel,
    Stream,
)
from feinsum.backends.cuda_devices import describe
from feinsum.backends.cuda_driver import in_context
from feinsum.backends.cuda_launch import CudaKernel
from feinsum.backends.cuda_tensor_maps import TensorMapKernel
from feinsum.device import Device, build_target
from feinsum.errors import BuildError, DeviceError, DeviceMemoryError
from feinsum.recipe import Argument, Gemm, Launch

_COMPILING_THREADS = 8


def list_devices() -> list[Device]:
    from cupy.cuda import nvrtc, runtime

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
    found = [describe(index, compiler) for index in range(count)]
    targets = [f"sm_{capability}" for capability in nvrtc.getSupportedArchs()]
    usable = [device for device in found if device.architecture in targets]
    if found and not usable:
        raise DeviceError(
            f"{compiler} builds for {targets[0]} to {targets[-1]}, and the {found[0].name} is "
            f"{found[0].architecture}: install CuPy and NVRTC for a CUDA version that has it"
        )
    return usable


def compile_source(device: Device, source: str) -> bytes:
    """Build with NVRTC alone: a context would cost every worker time and device memory."""
    from cupy.cuda import nvrtc

    program = nvrtc.createProgram(source, "kernel.cu", (), ())
    try:
        nvrtc.compileProgram(program, (f"-arch={build_target(device, source)}",))
        return bytes(nvrtc.getCUBIN(program))
    except nvrtc.NVRTCError as error:
        raise BuildError(f"NVRTC refused a kernel: {nvrtc.getProgramLog(program)}") from error
    finally:
        nvrtc.destroyProgram(program)


class CudaBackend(Backend):
    def __init__(self, device: Device) -> None:
        self.device = device

    @cached_property
    def _cupy(self) -> Any:
        return import_module("cupy")

    def _selected(self) -> Any:
        # A new object each time, as one keeps a stack of devices and is not thread-safe.
        return self._cupy.cuda.Device(self.device.index)

    @cached_property
    def _context(self) -> int:
        return cuda_driver.primary_context(self.device.index)

    def compile(self, source: str) -> bytes:
        return compile_source(self.device, source)

    def compile_all(self, sources: Sequence[str]) -> list[bytes]:
        if len(sources) < 2:
            return super().compile_all(sources)
        from cupy.cuda import nvrtc

        nvrtc.getVersion()  # so that the threads do not race to load it
        try:
            threads = futures.ThreadPoolExecutor(min(os.cpu_count() or 1, _COMPILING_THREADS))
            binaries = threads.map(self.compile, sources)
        except RuntimeError:  # no thread starts while the interpreter exits
            return super().compile_all(sources)
        with threads:
            return list(binaries)

    def load(self, binary: bytes, launch: Launch, fixed: Collection[Argument] = ()) -> LoadedKernel:
        try:
            kernel: LoadedKernel = in_context(self._context, _load, binary, launch, fixed)
        except DeviceError as error:
            raise BuildError(f"{self.device} cannot load a kernel: {error}") from error
        return kernel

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

        return CublasGemm(self._context, gemm)

    def fault_flags(self, inputs: Sequence[int]) -> FaultFlags:
        from feinsum.backends.cuda_faults import CudaFaultFlags

        flags: FaultFlags = in_context(self._context, CudaFaultFlags, inputs)
        return flags

    def enqueue_zeros(self, nbytes: int, handles: Sequence[Handle], stream: Stream) -> None:
        in_context(self._context, cuda_driver.enqueue_zeros, handles[0], nbytes, stream)

    def enqueue_copy(self, nbytes: int, handles: Sequence[Handle], stream: Stream) -> None:
        source, target = handles
        if source != target:
            in_context(self._context, cuda_driver.enqueue_copy, source, target, nbytes, stream)

    def handle(self, buffer: Buffer) -> Handle:
        return buffer.data.ptr

    def stream(self) -> Stream:
        return self._cupy.cuda.get_current_stream(self.device.index).ptr

    def allocate(self, nbytes: int) -> Buffer:
        try:
            with self._selected():
                return self._cupy.empty(nbytes, np.uint8)
        except self._cupy.cuda.memory.OutOfMemoryError as error:
            raise DeviceMemoryError(f"{self.device} has no room for {nbytes:,} bytes") from error

    def borrow(self, nbytes: int) -> Buffer:
        return self.allocate(nbytes)  # CuPy pools all of its memory

    def empty_pool(self) -> None:
        with self._selected():
            self._cupy.get_default_memory_pool().free_all_blocks()

    def write(self, buffer: Buffer, host: NDArray[Any]) -> None:
        with self._selected():
            stream = self._cupy.cuda.get_current_stream()
            buffer.data.copy_from_host_async(host.ctypes.data, host.nbytes, stream)
            stream.synchronize()  # the caller may free `host`

    def read(self, buffer: Buffer, host: NDArray[Any]) -> None:
        with self._selected():
            stream = self._cupy.cuda.get_current_stream()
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
            self._cupy.cuda.get_current_stream().synchronize()

    def time(self, enqueue: Callable[[], None]) -> float:
        with self._selected():
            start, end = self._cupy.cuda.Event(), self._cupy.cuda.Event()
            start.record()
            enqueue()
            end.record()
            end.synchronize()
            return float(self._cupy.cuda.get_elapsed_time(start, end)) / 1e3


def _load(binary: bytes, launch: Launch, fixed: Collection[Argument]) -> LoadedKernel:
    if launch.tensor_maps:
        return TensorMapKernel(binary, launch)
    if not launch.constants:
        return CudaKernel(binary, launch)
    from feinsum.backends.cuda_constants import ConstantsKernel

    return ConstantsKernel(binary, launch, fixed)
