"""Whether a problem fits a device's memory."""

from feinsum.device import Device
from feinsum.errors import DeviceMemoryError
from feinsum.expr import Sizes
from feinsum.expr.program import Computation
from feinsum.plan import array_bytes, count_bytes

SHARED_MEMORY_FRACTION = 0.25
"""The problems on a device share this, and the rest is for scratch. One alone may take more."""


def memory_fraction(expr: Computation, sizes: Sizes, device: Device) -> float:
    return count_bytes(expr, sizes) / device.limits.memory_bytes


def check_fits(expr: Computation, sizes: Sizes, device: Device) -> None:
    nbytes = array_bytes(expr, sizes)
    for what, needed, limit in (
        ("the arrays need", sum(nbytes), device.limits.memory_bytes),
        ("the largest array needs", max(nbytes), device.limits.allocation_bytes),
    ):
        if needed > limit:
            raise DeviceMemoryError(
                f"{what} {needed:,} bytes, and {device} ({device.name}) allows {limit:,}: "
                "choose smaller sizes"
            )
