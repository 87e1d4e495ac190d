"""The interface that every back end offers."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Sequence
from functools import partial
from typing import Any, TypeAlias

from numpy.typing import NDArray

from feinsum.device import Device
from feinsum.recipe import Argument, Gemm, GemmSizes, Launch

Buffer: TypeAlias = Any
"""A buffer is the back end's device memory: a contiguous CuPy array, or a pyopencl buffer."""
Handle: TypeAlias = Any
"""A handle is memory as a kernel takes it: an address for CUDA, and the buffer for OpenCL.

A CPU's GEMM also takes contiguous NumPy arrays.
"""
Stream: TypeAlias = Any
"""A stream is the address of a CUDA stream. OpenCL, whose queue is fixed, takes None."""
Packed: TypeAlias = Callable[[Stream, Sequence[bytes]], None]
"""Enqueues work whose memory is settled, given all the scalars of its recipe."""
Enqueuer: TypeAlias = Callable[[Sequence[Any], Stream], None]
"""An enqueuer runs one kernel or GEMM, given the arguments that were left open."""
GemmFunction: TypeAlias = Callable[[GemmSizes], Enqueuer]
"""This prepares a GEMM whose result is not empty, to be given the handles of a, b and c."""


class LoadedKernel(ABC):
    """A kernel that is loaded on a device."""

    @abstractmethod
    def launch(self, blocks: int, arguments: Sequence[Any], stream: Stream) -> None:
        """Take handles, sizes as `int` and scalars as `bytes`, and then its constants' handles."""

    def prepared(self, blocks: int, fixed: Sequence[Any], places: tuple[int, ...]) -> Enqueuer:
        """Prepare a launch on `fixed` arguments, between which each run puts others at `places`."""

        def run(values: Sequence[Any], stream: Stream) -> None:
            arguments = list(fixed)
            for place, value in zip(places, values, strict=True):
                arguments.insert(place, value)
            self.launch(blocks, arguments, stream)

        return run if fixed else partial(self.launch, blocks)


class FaultFlags(ABC):
    """A flag for each of some inputs, which a kernel raises if it meets an index past the end."""

    needs_fetching = False
    """If true, the host only sees them after `fetch`."""

    def __init__(self, inputs: Sequence[int]) -> None:
        self.inputs = list(inputs)

    @abstractmethod
    def handle(self, position: int) -> Handle:
        """Return the flag of an input as a kernel takes it."""

    def fetch(self) -> None:
        """Enqueue a copy of them to the host."""
        return

    @abstractmethod
    def are_raised(self) -> bool:
        """Tell, without waiting, whether any has been seen raised."""

    @abstractmethod
    def take(self) -> list[int]:
        """Wait for the device, lower the flags, and list the inputs whose flags were raised."""


class Backend(ABC):
    """A back end is an open device. Work is ordered on one stream; only `read` and `time` wait.

    So does a GEMM on a CPU, which the host itself computes.
    """

    device: Device
    writes_through = False
    """If true, a buffer over the host's memory is that memory, and need not be read back."""

    @abstractmethod
    def compile(self, source: str) -> bytes:
        """Build `source` into a binary that any process can `load`, or raise BuildError."""

    def compile_all(self, sources: Sequence[str]) -> list[bytes]:
        """Build several sources, side by side if the compiler can."""
        return list(map(self.compile, sources))

    @abstractmethod
    def load(self, binary: bytes, launch: Launch, fixed: Collection[Argument] = ()) -> LoadedKernel:
        """Make the binary of `launch` launchable, or raise BuildError.

        The arrays that are `fixed` hold the same values in every launch.
        """

    @abstractmethod
    def load_gemm(self, gemm: Gemm) -> GemmFunction:
        """Make a call of the vendor's library ready, or raise BuildError if there is none."""

    def library_fault(self) -> str | None:
        """Return why a library that this device should have cannot be loaded, if it cannot."""
        return None

    @abstractmethod
    def fault_flags(self, inputs: Sequence[int]) -> FaultFlags:
        """Make a lowered flag for each of these inputs."""

    @abstractmethod
    def enqueue_zeros(self, nbytes: int, handles: Sequence[Handle], stream: Stream) -> None:
        """Zero the start of the memory of one handle."""

    @abstractmethod
    def enqueue_copy(self, nbytes: int, handles: Sequence[Handle], stream: Stream) -> None:
        """Copy from the first handle to the second, unless the two are the same."""

    @abstractmethod
    def handle(self, buffer: Buffer) -> Handle: ...

    @abstractmethod
    def stream(self) -> Stream:
        """Return the stream that the other methods use."""

    @abstractmethod
    def allocate(self, nbytes: int) -> Buffer:
        """Return uninitialised memory, or raise DeviceMemoryError."""

    @abstractmethod
    def borrow(self, nbytes: int) -> Buffer:
        """Allocate from a pool, for work on this back end's own stream or queue alone."""

    @abstractmethod
    def empty_pool(self) -> None:
        """Return freed buffers to the driver, for other processes and libraries to use."""

    @abstractmethod
    def write(self, buffer: Buffer, host: NDArray[Any]) -> None:
        """Copy the contiguous `host` to the start of `buffer`."""

    @abstractmethod
    def read(self, buffer: Buffer, host: NDArray[Any]) -> None:
        """Fill the contiguous `host` from the start of `buffer`."""

    @abstractmethod
    def fill(self, buffer: Buffer, byte: int) -> None: ...

    @abstractmethod
    def copy(self, source: Buffer, target: Buffer, nbytes: int, target_offset: int = 0) -> None:
        """Copy from the start of `source`. The two ranges must not overlap."""

    @abstractmethod
    def synchronize(self) -> None: ...

    @abstractmethod
    def time(self, enqueue: Callable[[], None]) -> float:
        """Return the seconds, by device events, of the work that `enqueue` submits."""
