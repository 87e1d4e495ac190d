"""OpenCL and CUDA behind one interface. Importing this loads neither."""

from feinsum.backends.base import Backend, Buffer
from feinsum.backends.discovery import (
    DeviceLike,
    device_for,
    devices,
    find_device,
    open_backend,
    open_compiler,
)
from feinsum.backends.loaded import BoundRecipe, LoadedRecipe, picker
from feinsum.backends.scalars import ScalarValue

__all__ = [
    "Backend",
    "BoundRecipe",
    "Buffer",
    "DeviceLike",
    "LoadedRecipe",
    "ScalarValue",
    "device_for",
    "devices",
    "find_device",
    "open_backend",
    "open_compiler",
    "picker",
]
