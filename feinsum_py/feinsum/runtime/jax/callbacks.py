"""Running a prepared call from within XLA's program: on its buffers, and on its stream."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from types import SimpleNamespace
from typing import Any

import jax
import numpy as np
from jax.experimental.buffer_callback import buffer_callback

from feinsum.backends.huge_pages import ask_for_huge_pages
from feinsum.runtime.call import BoundCall


def callback_platform(context: Any) -> str | None:
    """Name the platform that a program is lowered for, if a kernel can run in that program."""
    module = context.module_context
    axes = module.axis_context
    devices = axes.mesh.size if hasattr(axes, "mesh") else getattr(axes, "num_devices", 0)
    if devices != 1 or module.lowering_parameters.for_export:
        return None
    (platform,) = module.platforms
    return platform if platform in ("cpu", "cuda") else None


def example_array(array: Any, gpu: int | None) -> Any:
    """Make an array like XLA's buffer for `array`, to prepare a call with. It is never touched."""
    if gpu is None:
        return np.empty(array.shape, array.dtype)
    return _cupy_view(array, 0, gpu)


@dataclass(frozen=True)
class Callback:
    """A callback's operands are the inputs of `call`, and then any scalars."""

    call: BoundCall | None
    """It was prepared beforehand, so XLA's threads neither build nor allocate on a GPU."""
    gpu: int | None
    otherwise: Callable[[list[Any], list[Any]], object]
    """This takes the operands and the outputs as NumPy's or CuPy's arrays, where `call` cannot."""
    scalars: int = 0
    begin: Callable[[Sequence[Any]], Sequence[bytes]] = tuple
    """This starts each call: it takes the scalar operands, and packs all scalars."""
    aliases: Mapping[int, int] = field(default_factory=dict)
    """Each of these operands is updated in place, as that output."""

    def stage(self, operands: Sequence[Any], results: Sequence[Any]) -> list[Any]:
        """Add it to the program that is being traced. `results` have shapes and dtypes."""
        workspace = self.call.workspace if self.call and self.gpu is not None else []
        scratch = [jax.ShapeDtypeStruct((nbytes,), np.uint8) for nbytes in workspace]
        run = self._run_on_host if self.gpu is None else self._run_on_gpu
        outputs = buffer_callback(
            run, (list(results), scratch), input_output_aliases=dict(self.aliases)
        )(*operands)
        return list(outputs[0])

    def _run_on_host(self, context: Any, written: Any, *buffers: Any) -> None:
        operands, outputs = list(map(np.asarray, buffers)), list(map(np.asarray, written[0]))
        for output in outputs:
            ask_for_huge_pages(output)
        if self.call is None:
            self.otherwise(operands, outputs)
            return
        count = len(operands) - self.scalars
        self.call(operands[:count] + outputs, self.begin(operands[count:]))

    def _run_on_gpu(self, context: Any, written: Any, *buffers: Any) -> None:
        (outputs, scratch), count = written, len(buffers) - self.scalars
        gpu = outputs[0].__dlpack_device__()[1]
        if self.call is None or gpu != self.gpu:
            with _on_stream(gpu, context.stream):
                self.otherwise(_cupy_views(buffers, gpu), _cupy_views(outputs, gpu))
            return
        if self.scalars:  # they are passed by value, so the host waits for them
            with _on_stream(gpu, context.stream):
                scalars = self.begin(_cupy_views(buffers[count:], gpu))
        else:
            scalars = self.begin(())
        addresses = list(map(_address, (*buffers[:count], *outputs, *scratch)))
        self.call.enqueue(addresses, context.stream, scalars)


def _address(buffer: Any) -> int:
    address: int = buffer.__cuda_array_interface__["data"][0]
    return address


def _cupy_views(buffers: Sequence[Any], gpu: int) -> list[Any]:
    return [_cupy_view(buffer, _address(buffer), gpu) for buffer in buffers]


def _cupy_view(like: Any, address: int, gpu: int) -> Any:
    import cupy

    nbytes = math.prod(like.shape) * like.dtype.itemsize
    memory = cupy.cuda.UnownedMemory(address, nbytes, None, gpu)
    return cupy.ndarray(like.shape, like.dtype, cupy.cuda.MemoryPointer(memory, 0))


@contextmanager
def _on_stream(gpu: int, address: int) -> Iterator[None]:
    """Make one of XLA's streams CuPy's current one."""
    import cupy

    with cupy.cuda.Device(gpu):
        if hasattr(cupy.cuda.Stream, "from_external"):
            named = SimpleNamespace(__cuda_stream__=lambda: (0, address))
            stream = cupy.cuda.Stream.from_external(named)
        else:  # CuPy 13
            stream = cupy.cuda.ExternalStream(address, gpu)
        with stream:
            yield
