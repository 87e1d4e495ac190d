"""OpenCL through pyopencl. Work goes to one in-order queue."""

import os
import threading
import warnings
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from functools import cache, partial
from typing import Any

import numpy as np
import pyopencl as cl
from numpy.typing import NDArray
from pyopencl.tools import ImmediateAllocator, MemoryPool

from feinsum.backends import pocl, pocl_cache, pocl_sources
from feinsum.backends.base import (
    Backend,
    Buffer,
    FaultFlags,
    GemmFunction,
    Handle,
    LoadedKernel,
    Stream,
)
from feinsum.backends.host_gemm import multiply_on_host
from feinsum.backends.huge_pages import LARGE_BYTES, ask_for_huge_pages
from feinsum.backends.opencl_faults import OpenCLFaultFlags
from feinsum.device import Device, Feature, Limits
from feinsum.errors import BuildError, DeviceError, DeviceMemoryError
from feinsum.recipe import ENTRY_POINT, Argument, Gemm, Launch

_NO_DRIVER = (
    "OpenCL has no device: install a GPU's driver, or PoCL for the CPU (`pip install "
    "pocl-binary-distribution` on Linux x86-64, else `pocl` from conda-forge or your system). "
    "PoCL also needs a cache folder that it can write to ($POCL_CACHE_DIR)"
)
_NO_LINKER = "PoCL needs the linker `ld` on the PATH: install binutils (`apt install binutils`)"
_FORKED = (
    "OpenCL hangs in a process forked after it has started: start such processes with "
    "multiprocessing's 'spawn' or 'forkserver'"
)

# OpenCL does not tell these. They only steer the search, so typical values serve.
_THREADS_PER_UNIT = 2048
_REGISTERS_PER_UNIT = 65536
_NVIDIA_RESERVED_SHARED_BYTES = 64


@cache
def _starting_process() -> int:
    return os.getpid()


def refuse_if_forked() -> None:
    """A fork keeps the driver's state but not its threads."""
    if _starting_process() != os.getpid():
        raise DeviceError(_FORKED)


@cache
def _native_devices() -> tuple[Any, ...]:
    refuse_if_forked()
    try:
        with pocl.pinning_threads():
            listings = list(map(_devices_of, cl.get_platforms()))
    except cl.Error:
        return ()
    # A driver that is registered twice lists its platform twice. But Intel's has platforms of one
    # name for different GPUs, so only the devices tell.
    distinct = {tuple(map(_identity, listing)): listing for listing in listings}
    natives = [native for listing in distinct.values() for native in listing]
    for native in natives:
        pocl.name_unknown_cpu(native)
    return tuple(sorted(natives, key=_is_cpu))


def _devices_of(platform: Any) -> list[Any]:
    try:
        return [found for found in platform.get_devices() if found.compiler_available]
    except cl.Error:  # a driver without its hardware
        return []


def _is_cpu(native: Any) -> bool:
    return bool(native.type & cl.device_type.CPU)


def _lacks_linker(native: Any) -> bool:
    return _is_cpu(native) and pocl.lacks_linker(native)


def list_devices() -> list[Device]:
    natives = _native_devices()
    usable = [describe(native) for native in natives if not _lacks_linker(native)]
    if not usable:
        raise DeviceError(_NO_LINKER if natives else _NO_DRIVER)
    return usable


def describe(native: Any) -> Device:
    if _lacks_linker(native):
        raise DeviceError(_NO_LINKER)
    listed = [_identity(found) for found in _native_devices()]
    if native in _native_devices():
        index = _native_devices().index(native)
    elif _identity(native) in listed:  # through the second listing of its platform
        index = listed.index(_identity(native))
    else:
        raise DeviceError(f"the OpenCL device {native.name!r} cannot build kernels")
    architecture = native.name.strip()
    if _is_nvidia(native):
        architecture = (
            f"sm_{native.compute_capability_major_nv}{native.compute_capability_minor_nv}"
        )
    return Device(
        backend="opencl",
        index=index,
        name=native.name.strip(),
        kind="cpu" if _is_cpu(native) else "gpu",
        architecture=architecture,
        driver=native.driver_version.strip(),
        compiler=" ".join(native.platform.version.split()),
        limits=_limits(native),
        features=frozenset({Feature.FLOAT64} if "cl_khr_fp64" in native.extensions else ()),
        is_integrated=_is_integrated(native),
    )


def _identity(native: Any) -> tuple[str, str]:
    return native.platform.version, native.name


def _is_integrated(native: Any) -> bool:
    try:
        return not _is_cpu(native) and bool(native.host_unified_memory)
    except (cl.Error, AttributeError):  # OpenCL 2.0 deprecated the query
        return False


def _is_nvidia(native: Any) -> bool:
    return "cl_nv_device_attribute_query" in native.extensions


def _limits(native: Any) -> Limits:
    shared_per_block = shared_per_unit = native.local_mem_size
    if _is_nvidia(native):  # reports the limit of one block, and keeps a little of it
        shared_per_block -= _NVIDIA_RESERVED_SHARED_BYTES
        shared_per_unit *= 4
    return Limits(
        units=native.max_compute_units,
        lanes=1 if _is_cpu(native) else 32,
        threads_per_block=min(native.max_work_group_size, native.max_work_item_sizes[0]),
        threads_per_unit=_THREADS_PER_UNIT,
        shared_bytes_per_block=shared_per_block,
        shared_bytes_per_unit=shared_per_unit,
        registers_per_unit=_REGISTERS_PER_UNIT,
        arguments=native.max_parameter_size // 8,
        memory_bytes=native.global_mem_size,
        allocation_bytes=native.max_mem_alloc_size,
        vector_bytes=max(4 * native.native_vector_width_float, Limits.vector_bytes),
    )


def new_queue(context: Any) -> Any:
    properties = cl.command_queue_properties.PROFILING_ENABLE
    return cl.CommandQueue(context, context.devices[0], properties=properties)


def new_context(device: Device) -> Any:
    return cl.Context([_native_devices()[device.index]])


class _OpenCLKernel(LoadedKernel):
    def __init__(self, queue: Any, kernel: Any, launch: Launch) -> None:
        self._queue, self._kernel, self._threads = queue, kernel, launch.threads
        self._are_sizes = [argument.kind == "size" for argument in launch.arguments]
        self._lock = threading.Lock()  # the arguments are state of the kernel

    def launch(self, blocks: int, arguments: Sequence[Any], stream: Stream) -> None:
        kernel, threads = self._kernel, self._threads
        with self._lock:
            for position, is_size in enumerate(self._are_sizes):
                argument = arguments[position]
                kernel.set_arg(position, np.int64(argument) if is_size else argument)
            cl.enqueue_nd_range_kernel(self._queue, kernel, (blocks * threads,), (threads,))


class OpenCLBackend(Backend):
    def __init__(self, queue: Any) -> None:
        if queue.properties & cl.command_queue_properties.OUT_OF_ORDER_EXEC_MODE_ENABLE:
            raise DeviceError("feinsum needs an in-order OpenCL queue")
        self.device = describe(queue.device)
        self.queue = queue
        self.context = queue.context
        self._pool = MemoryPool(ImmediateAllocator(queue))
        # PoCL caches builds itself, and asking for a binary makes it compile everything twice.
        self._loads_source = pocl.is_pocl(queue.device)
        self.writes_through = self.device.kind == "cpu" and pocl.is_pocl(queue.device)

    def _build(self, program: Any, options: Sequence[str] = ()) -> Any:
        refuse_if_forked()
        if self._loads_source:
            pocl_cache.check_room()
            options = [*options, "-w"]  # or it prints "1 warning generated." on standard error
        try:
            with warnings.catch_warnings(action="ignore", category=cl.CompilerWarning):
                return program.build(list(options), devices=[self.queue.device], cache_dir=False)
        except cl.Error as error:
            raise BuildError(f"{self.device} refused a kernel: {error}") from error

    def _build_source(self, source: str) -> Any:
        if pocl.is_wheel(self.queue.device):
            text, options = pocl_sources.abridged(source)
            with suppress(BuildError):  # an error is reported in the source's own lines
                return self._build(cl.Program(self.context, text), options)
        return self._build(cl.Program(self.context, source))

    def compile(self, source: str) -> bytes:
        program = self._build_source(source)
        if self._loads_source:
            return source.encode()
        return bytes(program.binaries[program.devices.index(self.queue.device)])

    def load(self, binary: bytes, launch: Launch, fixed: Collection[Argument] = ()) -> LoadedKernel:
        if self._loads_source:
            program = self._build_source(binary.decode())
            if pocl_cache.discard_truncated(program):
                program = self._build_source(binary.decode())
        else:
            program = self._build(cl.Program(self.context, [self.queue.device], [binary]))
        return _OpenCLKernel(self.queue, cl.Kernel(program, ENTRY_POINT), launch)

    def load_gemm(self, gemm: Gemm) -> GemmFunction:
        if self.device.kind != "cpu":
            raise BuildError(f"{self.device} has no GEMM library")
        return lambda sizes: partial(multiply_on_host, self.queue, gemm, sizes)

    def fault_flags(self, inputs: Sequence[int]) -> FaultFlags:
        return OpenCLFaultFlags(self.queue, inputs)

    def enqueue_zeros(self, nbytes: int, handles: Sequence[Handle], stream: Stream) -> None:
        self._fill(handles[0], 0, nbytes)

    def enqueue_copy(self, nbytes: int, handles: Sequence[Handle], stream: Stream) -> None:
        source, target = handles
        if source.int_ptr != target.int_ptr:
            self.copy(source, target, nbytes)

    def handle(self, buffer: Buffer) -> Handle:
        return buffer

    def stream(self) -> Stream:
        refuse_if_forked()
        return None

    def allocate(self, nbytes: int) -> Buffer:
        if nbytes > self.device.limits.memory_bytes:  # some drivers fail only at the first use
            raise DeviceMemoryError(f"{self.device} has no room for {nbytes:,} bytes")
        return self._obtain(partial(cl.Buffer, self.context, cl.mem_flags.READ_WRITE), nbytes)

    def borrow(self, nbytes: int) -> Buffer:
        return self._obtain(self._pool.allocate, nbytes)

    def empty_pool(self) -> None:
        self._pool.free_held()

    def _obtain(self, allocator: Callable[[int], Buffer], nbytes: int) -> Buffer:
        refuse_if_forked()
        held = self._pool.held_blocks
        try:
            buffer = allocator(max(nbytes, 1))  # OpenCL has no empty buffers
            is_new = self._pool.held_blocks == held
            if is_new and self.writes_through and nbytes >= LARGE_BYTES:
                self._ask_for_huge_pages(buffer, nbytes)
        except cl.Error as error:
            raise DeviceMemoryError(f"{self.device} has no room for {nbytes:,} bytes") from error
        return buffer

    def _ask_for_huge_pages(self, buffer: Buffer, nbytes: int) -> None:
        memory, _ = cl.enqueue_map_buffer(  # for its address alone, so there is no need to wait
            self.queue, buffer, cl.map_flags.READ, 0, (nbytes,), np.uint8, is_blocking=False
        )
        ask_for_huge_pages(memory)
        memory.base.release(self.queue)

    def write(self, buffer: Buffer, host: NDArray[Any]) -> None:
        if host.nbytes:
            cl.enqueue_copy(self.queue, buffer, host)

    def read(self, buffer: Buffer, host: NDArray[Any]) -> None:
        if host.nbytes:
            cl.enqueue_copy(self.queue, host, buffer)

    def fill(self, buffer: Buffer, byte: int) -> None:
        self._fill(buffer, byte, buffer.size)

    def _fill(self, buffer: Buffer, byte: int, nbytes: int) -> None:
        word = np.full(min(nbytes & -nbytes, 16), byte, np.uint8)  # wide is faster
        cl.enqueue_fill_buffer(self.queue, buffer, word, 0, nbytes)

    def copy(self, source: Buffer, target: Buffer, nbytes: int, target_offset: int = 0) -> None:
        if nbytes:
            cl.enqueue_copy(self.queue, target, source, byte_count=nbytes, dst_offset=target_offset)

    def synchronize(self) -> None:
        self.queue.finish()

    def time(self, enqueue: Callable[[], None]) -> float:
        start = cl.enqueue_marker(self.queue)
        enqueue()
        end = cl.enqueue_marker(self.queue)
        end.wait()
        return float(end.profile.end - start.profile.end) / 1e9
