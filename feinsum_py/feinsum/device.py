"""What a device is and can do, as plain data: kernels are generated for it without opening it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Literal

from feinsum.expr.program import Computation, Program
from feinsum.plan import Work

FAST_FLOAT64_ARCHITECTURES = ("sm_80", "sm_90")


class Feature(StrEnum):
    FLOAT64 = "float64"
    FAST_FLOAT64 = "fast_float64"
    """Tensor cores multiply float64 as fast as the scalar units do float32."""
    FLOAT64_TENSOR_CORES = "float64_tensor_cores"
    """Tensor cores have float64 to spare, so that padding a product for them may pay."""
    ASYNC_COPY = "async_copy"
    TENSOR_CORES = "tensor_cores"
    WARPGROUPS = "warpgroups"
    """It has `wgmma` and bulk tensor copies, as only Hopper does."""


@dataclass(frozen=True)
class Limits:
    """Limits are the resources that a schedule must fit. A unit is a multiprocessor or a core."""

    units: int
    lanes: int
    """This many threads run in lockstep; 1 on a CPU."""
    threads_per_block: int
    threads_per_unit: int
    shared_bytes_per_block: int
    shared_bytes_per_unit: int
    registers_per_unit: int
    """Registers are counted in 32-bit words."""
    arguments: int
    """One kernel can take this many pointers and sizes."""
    memory_bytes: int
    allocation_bytes: int
    vector_bytes: int = 16
    """One thread handles at most this many bytes at once: a CPU's vector register."""


@dataclass(frozen=True)
class Device:
    """This is a device as one back end sees it. `str(device)` selects it again, as in `cuda:0`."""

    backend: Literal["cuda", "opencl"]
    index: int
    name: str
    kind: Literal["gpu", "cpu"]
    architecture: str
    """Devices that can run each other's kernels share an architecture, such as `sm_90`."""
    driver: str
    compiler: str
    limits: Limits = field(repr=False)
    features: frozenset[Feature] = field(repr=False)
    is_integrated: bool = field(default=False, repr=False)
    """An integrated GPU shares the host's memory."""

    def __str__(self) -> str:
        return f"{self.backend}:{self.index}"


def can_compute(device: Device, expr: Computation) -> bool:
    """Tell whether `device` has the arithmetic that `expr` needs. Some GPUs lack float64."""
    computed = expr.definitions if isinstance(expr, Program) else expr.results
    needs_float64 = any(one.dtype.name in ("float64", "complex128") for one in computed)
    return Feature.FLOAT64 in device.features or not needs_float64


def build_target(device: Device, source: str) -> str:
    """Name what CUDA is to compile a source for. Some instructions are of one chip alone."""
    return device.architecture + "a" * ("wgmma" in source or "setmaxnreg" in source)


def is_throttled(device: Device) -> bool:
    """Tell whether float64 is slow on it, though fast on others of its architecture (an H20)."""
    return (
        device.architecture in FAST_FLOAT64_ARCHITECTURES
        and Feature.TENSOR_CORES in device.features
        and Feature.FAST_FLOAT64 not in device.features
    )


@dataclass(frozen=True)
class Ceilings:
    """Ceilings say what a device was measured to do at best."""

    bytes_per_second: float
    """This is the rate of a large copy, counting bytes read and bytes written."""
    memory_latency: float
    """One dependent load that misses every cache takes this many seconds."""
    launch_latency: float
    """This many seconds pass from launching an empty kernel until the host knows that it ended."""
    flops_per_second: Mapping[str, float]
    """The rates go by dtype name."""

    def floor(self, work: Work) -> float | None:
        """Return the fewest seconds that `work` can take; None if its dtype has no known rate."""
        rate = self.flops_per_second.get(work.dtype)
        if rate is None:
            return None
        return max(work.bytes / self.bytes_per_second, work.flops / rate)
