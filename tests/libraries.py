"""The array libraries, each on each kind of device, behind one interface."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pytest

from feinsum.backends import find_device, open_backend


@dataclass
class Library:
    name: str
    device: Any
    put: Callable
    get: Callable


def open_library(name, selector):
    device = find_device(selector)
    if name == "numpy":
        return Library(name, device, np.array, np.asarray)
    if name == "cupy":
        import cupy

        return Library(name, device, cupy.asarray, cupy.asnumpy)
    if name == "torch":
        torch = pytest.importorskip("torch")
        place = "cuda" if device.kind == "gpu" else "cpu"
        return Library(
            name,
            device,
            lambda host: torch.tensor(host, device=place),
            lambda x: x.numpy(force=True),
        )
    import pyopencl.array as cl_array

    queue = open_backend(device).queue
    return Library(name, device, lambda host: cl_array.to_device(queue, host), _get_strided)


def _get_strided(array):
    """pyopencl's own `get` takes only contiguous arrays."""
    import pyopencl as cl

    if not array.size:
        return np.empty(array.shape, array.dtype)
    memory = np.empty(array.base_data.size, np.uint8)
    cl.enqueue_copy(array.queue, memory, array.base_data, wait_for=array.events)
    return np.ndarray(array.shape, array.dtype, memory, array.offset, array.strides)


def library_fixture(*on_gpu):
    """Over the libraries on the CPU, and the given pairs of a library and a GPU."""
    on_cpu = [(name, "cpu") for name in ("numpy", "pyopencl", "torch")]
    params = [*on_cpu, *(pytest.param(pair, marks=pytest.mark.gpu) for pair in on_gpu)]

    @pytest.fixture(params=params, ids="-".join)
    def library(request):
        return open_library(*request.param)

    return library
