"""CUDA kernels that read arrays from constant memory, of which each loaded module has one copy."""

import threading
from collections.abc import Collection, Hashable, Sequence
from typing import Any

from cupy.cuda import runtime

from feinsum.backends.base import Enqueuer, LoadedKernel
from feinsum.backends.cuda_driver import (
    capture_number,
    enqueue_copy,
    in_context,
    is_capturing,
    relaxed_capture,
)
from feinsum.backends.cuda_launch import CudaKernel
from feinsum.recipe import Argument, Launch

_MOST_MODULES = 64
_PER_THREAD_STREAM = 2
"""This handle means another stream in each thread."""


class _Module:
    def __init__(self, binary: bytes, launch: Launch) -> None:
        self.kernel = CudaKernel(binary, launch)
        with relaxed_capture():
            self.symbols = [self.kernel.module.address_of(c.symbol) for c in launch.constants]
        self.has_fixed = False
        """This says whether the constants that never change are in it."""


class ConstantsKernel(LoadedKernel):
    """A kernel whose constants are copied on the launch's stream, ahead of it.

    Launches that could overlap, in two streams or graphs, get a module each. The constants whose
    arguments are `fixed` are the same in every launch, and are copied into a module only once.
    """

    def __init__(self, binary: bytes, launch: Launch, fixed: Collection[Argument]) -> None:
        self._binary, self._launch = binary, launch
        self._are_fixed = [constant.argument in fixed for constant in launch.constants]
        self._is_shared = all(self._are_fixed)
        self._first = _Module(binary, launch)
        self._of_streams: dict[Hashable, _Module] = {}
        self._of_graphs: dict[Hashable, _Module] = {}
        self._lock = threading.Lock()

    def launch(self, blocks: int, arguments: Sequence[Any], stream: int) -> None:
        kernel = self._first.kernel
        if self._is_shared and self._first.has_fixed:
            kernel.launch(blocks, arguments[: len(self._launch.arguments)], stream)
            return
        with self._lock:
            in_context(kernel.module.context, self._copy_and_launch, blocks, arguments, stream)

    def prepared(self, blocks: int, fixed: Sequence[Any], places: tuple[int, ...]) -> Enqueuer:
        count = len(self._launch.arguments)
        if self._is_shared and self._first.has_fixed and all(place < count for place in places):
            return self._first.kernel.prepared(blocks, fixed[: count - len(places)], places)
        return super().prepared(blocks, fixed, places)

    def _copy_and_launch(self, blocks: int, arguments: Sequence[Any], stream: int) -> None:
        is_captured = is_capturing(stream)
        module = self._first if self._is_shared else self._module_for(stream, is_captured)
        count = len(self._launch.arguments)
        copies = self._launch.constants, module.symbols, arguments[count:], self._are_fixed
        for constant, symbol, source, is_fixed in zip(*copies, strict=True):
            if constant.nbytes and not (is_fixed and module.has_fixed):
                enqueue_copy(source, symbol, constant.nbytes, stream)
        if not (module.has_fixed or is_captured) and any(self._are_fixed):
            runtime.streamSynchronize(stream)  # so that any stream may rely on them
            module.has_fixed = True
        module.kernel.launch(blocks, arguments[:count], stream)

    def _module_for(self, stream: int, is_captured: bool) -> _Module:
        if is_captured:
            key: Hashable = capture_number(stream), stream
            if key not in self._of_graphs:
                self._of_graphs[key] = _Module(self._binary, self._launch)
            return self._of_graphs[key]
        key = (stream, threading.get_ident()) if stream == _PER_THREAD_STREAM else stream
        modules = self._of_streams
        if key not in modules:
            if len(modules) < _MOST_MODULES:
                modules[key] = _Module(self._binary, self._launch) if modules else self._first
            else:
                runtime.deviceSynchronize()  # its stream may be gone, so it cannot be asked
                modules[key] = modules.pop(next(iter(modules)))
        return modules[key]
