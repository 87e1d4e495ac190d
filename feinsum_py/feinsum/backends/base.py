"""The interface that every back end offers."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

from numpy.typing import NDArray

from feinsum.device import Device
from feinsum.recipe import Gemm, GemmSizes, Launch

Buffer: TypeAlias = Any
"""A buffer is the back end's device memory: a contiguous CuPy array, or a pyopencl buffer."""
Handle: TypeAlias = Any
"""A handle is memory as a kernel takes it: an address for CUDA, and the buffer for OpenCL.

A CPU's GEMM also takes contiguous NumPy arrays.
"""
Stream: TypeAlias = Any
"""A stream is the address of a CUDA stream. OpenCL, whose queue is fixed, takes None."""
Function: TypeAlias = Callable[[int, Sequence[Any], Stream], None]
"""A function launches a kernel, given the number of blocks and its arguments.

They are handles, sizes as `int`, and scalars as `bytes`.
"""
GemmFunction: TypeAlias = Callable[[GemmSizes, Sequence[Handle], Stream], None]
"""This function runs a GEMM whose result is not empty, given the handles of a, b and c."""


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

    @abstractmethod
    def load(self, binary: bytes, launch: Launch) -> Function:
        """Make the binary of `launch` launchable, or raise BuildError."""

    @abstractmethod
    def load_gemm(self, gemm: Gemm) -> GemmFunction:
        """Make a call of the vendor's library ready, or raise BuildError if there is none."""

    def library_fault(self) -> str | None:
        """Return why a library that this device should have cannot be loaded, if it cannot."""
        return None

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
