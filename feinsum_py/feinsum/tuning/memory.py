"""Whether a problem fits a device's memory."""

import math

from feinsum.device import Device
from feinsum.errors import DeviceMemoryError
from feinsum.expr import BatchedEinsum, Sizes, resolve_shape


def _array_bytes(expr: BatchedEinsum, sizes: Sizes) -> list[int]:
    arrays = [(array.shape, array.dtype) for array in expr.arrays.values()]
    arrays += [(expr.output_shape, dtype) for dtype in expr.output_dtypes]
    return [math.prod(resolve_shape(shape, sizes)) * dtype.itemsize for shape, dtype in arrays]


def memory_fraction(expr: BatchedEinsum, sizes: Sizes, device: Device) -> float:
    return sum(_array_bytes(expr, sizes)) / device.limits.memory_bytes


def check_fits(expr: BatchedEinsum, sizes: Sizes, device: Device) -> None:
    nbytes = _array_bytes(expr, sizes)
    for what, needed, limit in (
        ("the arrays need", sum(nbytes), device.limits.memory_bytes),
        ("the largest array needs", max(nbytes), device.limits.allocation_bytes),
    ):
        if needed > limit:
            raise DeviceMemoryError(
                f"{what} {needed:,} bytes, and {device} ({device.name}) allows {limit:,}: "
                "choose smaller sizes"
            )
