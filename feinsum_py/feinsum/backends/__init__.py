"""OpenCL and CUDA behind one interface. Importing this loads neither."""

from feinsum.backends.base import Backend, Buffer, FaultFlags, Handle
from feinsum.backends.discovery import (
    DeviceLike,
    device_for,
    devices,
    find_device,
    open_backend,
    open_compiler,
    open_runner,
)
from feinsum.backends.loaded import (
    BoundRecipe,
    LoadedRecipe,
    SizedLaunch,
    Start,
    bind_launches,
    picker,
)
from feinsum.backends.scalars import ScalarValue

__all__ = [
    "Backend",
    "BoundRecipe",
    "Buffer",
    "DeviceLike",
    "FaultFlags",
    "Handle",
    "LoadedRecipe",
    "ScalarValue",
    "SizedLaunch",
    "Start",
    "bind_launches",
    "device_for",
    "devices",
    "find_device",
    "open_backend",
    "open_compiler",
    "open_runner",
    "picker",
]
