"""Finding devices, and turning whatever names one into a Device or an open back end."""

import re
import sys
import threading
from collections.abc import Callable, Sequence
from functools import cache, lru_cache, partial
from importlib import import_module
from typing import Any, TypeAlias

from feinsum.backends.base import Backend
from feinsum.device import Device, can_compute
from feinsum.errors import ArgumentTypeError, DeviceError
from feinsum.expr.program import Computation

DeviceLike: TypeAlias = Any
"""A device is named by a Device, a string, None, or an object of pyopencl, CuPy or PyTorch."""

_BACKENDS = ("cuda", "opencl")
_NOT_INSTALLED = {
    "cuda": "CUDA needs CuPy: install feinsum-py[cuda13], or feinsum-py[cuda12] for older drivers",
    "opencl": "OpenCL needs pyopencl: `pip install pyopencl`",
}
_OPENING = threading.RLock()
"""Threads that opened a device at once would each get a context of their own."""


@cache
def _survey(backend: str) -> tuple[tuple[Device, ...], str]:
    """Return a back end's devices, and the reason if it has none."""
    try:
        return tuple(import_module(f"feinsum.backends.{backend}").list_devices()), ""
    except ImportError as error:
        return (), f"{_NOT_INSTALLED[backend]} ({error})"
    except DeviceError as error:
        return (), str(error)


def devices() -> tuple[Device, ...]:
    """Return every usable device, best first."""
    found = [device for backend in _BACKENDS for device in _survey(backend)[0]]
    return tuple(sorted(found, key=_rank))


def _rank(device: Device) -> tuple[int, ...]:
    """An integrated GPU may count more units than a far faster card."""
    is_cpu, is_opencl = device.kind != "gpu", device.backend != "cuda"
    return is_cpu, is_opencl, device.is_integrated, -device.limits.units


def device_for(expr: Computation, wanted: DeviceLike) -> DeviceLike:
    """Return `wanted` if it is given, and else the best device that can compute `expr`, if any."""
    if wanted is not None or not isinstance(expr, Computation):
        return wanted
    return next((device for device in devices() if can_compute(device, expr)), None)


def find_device(wanted: DeviceLike = None) -> Device:
    """Return the device present that `wanted` names; None is the best one."""
    if isinstance(wanted, Device):
        return wanted
    if wanted is None:
        return _first(devices(), "no device was found", _BACKENDS)
    if isinstance(wanted, str):
        return _find_by_text(wanted)
    if _is_instance(wanted, "torch", "device"):
        return _find_torch_device(wanted)
    if _is_instance(wanted, "cupy.cuda", "Device"):
        return _find_by_text(f"cuda:{wanted.id}")
    if _is_instance(wanted, "pyopencl", "Device", "Context", "CommandQueue"):
        return open_backend(wanted).device
    raise ArgumentTypeError(
        f"{wanted!r} is not a device: give a string such as 'cpu', 'cuda:0' or 'opencl:0', "
        "or a device of feinsum, pyopencl, CuPy or PyTorch"
    )


def _find_torch_device(wanted: Any) -> Device:
    cuda = sys.modules["torch"].cuda
    if wanted.type == "cuda" and wanted.index is None and cuda.is_initialized():
        return _find_by_text(f"cuda:{cuda.current_device()}")  # as PyTorch means it
    return _find_by_text("cpu" if wanted.type == "cpu" else str(wanted))


def _find_by_text(text: str) -> Device:
    selector = text.strip().lower()
    missing = f"there is no device {text!r}"
    if selector == "cpu":
        return _first([d for d in _survey("opencl")[0] if d.kind == "cpu"], missing, ("opencl",))
    if match := re.fullmatch(r"(cuda|opencl)(?::(\d+))?", selector):
        backend, index = match.groups()
        found = [d for d in _survey(backend)[0] if index is None or d.index == int(index)]
        return _first(sorted(found, key=_rank), missing, (backend,))
    return _first([d for d in devices() if d.name.lower() == selector], missing, ())


def _first(found: Sequence[Device], missing: str, backends: tuple[str, ...]) -> Device:
    if found:
        return found[0]
    hints = [reason for backend in backends if (reason := _survey(backend)[1])]
    if devices():
        hints.append("present: " + ", ".join(f"{device} ({device.name})" for device in devices()))
    raise DeviceError("; ".join([missing, *hints]))


def _is_instance(value: object, module: str, *classes: str) -> bool:
    """Check a type without an import: a library that is not loaded has made no objects."""
    loaded = sys.modules.get(module)
    # Another thread may be halfway through importing it.
    return any(isinstance(value, getattr(loaded, name, ())) for name in classes)


def open_backend(wanted: DeviceLike = None) -> Backend:
    """Make the device ready for work. A pyopencl queue or context is used as it is."""
    is_native = _is_instance(wanted, "pyopencl", "Device", "Context", "CommandQueue")
    with _OPENING:
        backend = _adopt_opencl(wanted) if is_native else _open(find_device(wanted))
    if backend.device.backend == "opencl":
        from feinsum.backends.opencl import refuse_if_forked

        refuse_if_forked()
    return backend


@cache
def _open(device: Device) -> Backend:
    present = _find_by_text(str(device))
    if present.name != device.name:
        raise DeviceError(f"{device} is {present.name!r} on this machine, not {device.name!r}")
    if device.backend == "cuda":
        from feinsum.backends.cuda import CudaBackend

        return CudaBackend(present)
    from feinsum.backends import opencl

    return _adopt_opencl(opencl.new_context(present))


@lru_cache(maxsize=32)
def _adopt_opencl(native: Any) -> Backend:
    from feinsum.backends import opencl

    if _is_instance(native, "pyopencl", "Device"):
        return _open(opencl.describe(native))
    is_context = _is_instance(native, "pyopencl", "Context")
    return opencl.OpenCLBackend(opencl.new_queue(native) if is_context else native)


@cache
def open_runner(index: int) -> Backend:
    """Open a CUDA device at once, to run what is ready: it knows of no compiler."""
    from feinsum.backends.cuda import CudaBackend
    from feinsum.backends.cuda_devices import describe

    return CudaBackend(describe(index, compiler=""))


def open_compiler(device: Device) -> Callable[[str], bytes]:
    """Return `Backend.compile`, for a process that runs nothing on the device."""
    if device.backend == "cuda":
        from feinsum.backends.cuda import compile_source

        return partial(compile_source, device)
    return open_backend(device).compile
