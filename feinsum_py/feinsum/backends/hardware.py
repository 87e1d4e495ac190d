"""Telling a host's GPUs apart, whichever back end has opened them."""

import ctypes
from contextlib import suppress
from typing import Any

from feinsum.backends.base import Backend

_UUID_BYTES = 16
_CL_DEVICE_UUID_KHR = 0x106A


def gpu_name(backend: Backend) -> str:
    """Name a GPU by its UUID, or else by its PCI address, which MIG slices share.

    An index comes last, as CUDA_VISIBLE_DEVICES renumbers the devices.
    """
    device = backend.device
    address: tuple[int, int, int] | None
    if device.backend == "cuda":
        uuid, address = _cuda_uuid(device.index), _cuda_address(device.index)
    else:
        native = backend.queue.device  # type: ignore[attr-defined]
        uuid, address = _opencl_uuid(native), _opencl_address(native)
    if any(uuid):
        return f"gpu-{uuid.hex()}"
    return "pci-{:04x}-{:02x}-{:02x}".format(*address) if address else f"opencl-{device.index}"


def _cuda_uuid(index: int) -> bytes:
    """Ask the driver, since CuPy's copy ends at the first zero byte. An unknown UUID is zeros."""
    uuid, handle = ctypes.create_string_buffer(_UUID_BYTES), ctypes.c_int()
    with suppress(OSError, AttributeError):
        driver = ctypes.CDLL("libcuda.so.1")
        if not (driver.cuInit(0) or driver.cuDeviceGet(ctypes.pointer(handle), index)):
            driver.cuDeviceGetUuid_v2(uuid, handle)  # the first version gives a slice its card's
    return uuid.raw


def _cuda_address(index: int) -> tuple[int, int, int]:
    import cupy

    properties = cupy.cuda.runtime.getDeviceProperties(index)
    return properties["pciDomainID"], properties["pciBusID"], properties["pciDeviceID"]


def _opencl_uuid(native: Any) -> bytes:
    """Ask the loader that pyopencl links to, since it has no such query.

    An unknown one is zeros.
    """
    from pyopencl import _cl

    uuid = ctypes.create_string_buffer(_UUID_BYTES)
    if "cl_khr_device_uuid" in native.extensions:
        with suppress(OSError, AttributeError):
            handle, size = ctypes.c_void_p(native.int_ptr), ctypes.c_size_t(_UUID_BYTES)
            ctypes.CDLL(_cl.__file__).clGetDeviceInfo(handle, _CL_DEVICE_UUID_KHR, size, uuid, None)
    return uuid.raw


def _opencl_address(native: Any) -> tuple[int, int, int] | None:
    import pyopencl

    with suppress(pyopencl.Error, AttributeError):  # each vendor has its own queries
        return native.pci_domain_id_nv, native.pci_bus_id_nv, native.pci_slot_id_nv >> 3
    with suppress(pyopencl.Error, AttributeError):
        return 0, native.topology_amd.bus & 0xFF, native.topology_amd.device & 0xFF
    return None
