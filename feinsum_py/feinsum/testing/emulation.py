"""Running GPU schedules on a CPU, through the portable definitions of the intrinsics."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from feinsum.device import Device, Feature

_BUILD_OPTIONS = "PYOPENCL_BUILD_OPTIONS"


def device_views(device: Device) -> list[Device]:
    """Return the device as spaces are to see it: a CPU as itself, and as a recent GPU.

    Each has one unit, so that every block visits several tiles at small sizes.
    """
    itself = replace(device, limits=replace(device.limits, units=1))
    if device.kind == "gpu":
        return [itself]
    limits = replace(
        itself.limits,
        lanes=32,
        threads_per_block=min(1024, device.limits.threads_per_block),
        shared_bytes_per_block=min(227 * 1024, device.limits.shared_bytes_per_block),
        shared_bytes_per_unit=228 * 1024,
        vector_bytes=16,
    )
    return [itself, replace(itself, kind="gpu", limits=limits, features=frozenset(Feature))]


@contextmanager
def building_for(view: Device, device: Device) -> Iterator[None]:
    """PoCL's optimiser is slow on warps and barriers, and drops some guards between them."""
    before = os.environ.get(_BUILD_OPTIONS)
    if view.kind != device.kind:
        os.environ[_BUILD_OPTIONS] = f"{before or ''} -cl-opt-disable"
    try:
        yield
    finally:
        os.environ.pop(_BUILD_OPTIONS, None)
        os.environ.update({} if before is None else {_BUILD_OPTIONS: before})
