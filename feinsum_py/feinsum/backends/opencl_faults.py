"""Fault flags in OpenCL buffers, which are copied to the host after each run without waiting."""

import threading
from collections import deque
from collections.abc import Sequence
from typing import Any

import numpy as np
import pyopencl as cl

from feinsum.backends.base import FaultFlags, Handle


class OpenCLFaultFlags(FaultFlags):
    needs_fetching = True

    def __init__(self, queue: Any, inputs: Sequence[int]) -> None:
        super().__init__(inputs)
        self._queue = queue
        self._seen = np.zeros((len(inputs), 1), np.int32)
        flags = cl.mem_flags.READ_WRITE | cl.mem_flags.COPY_HOST_PTR
        self._buffers = [cl.Buffer(queue.context, flags, hostbuf=zero) for zero in self._seen]
        self._fetches: deque[Any] = deque()  # to drop the event of a copy is to wait for it
        self._lock = threading.Lock()

    def handle(self, position: int) -> Handle:
        return self._buffers[self.inputs.index(position)]

    def fetch(self) -> None:
        with self._lock:
            fetches, done = self._fetches, cl.command_execution_status.COMPLETE
            while fetches and fetches[0].command_execution_status <= done:
                fetches.popleft()
            for seen, buffer in zip(self._seen, self._buffers, strict=True):
                fetches.append(cl.enqueue_copy(self._queue, seen, buffer, is_blocking=False))

    def are_raised(self) -> bool:
        return bool(self._seen.any())

    def take(self) -> list[int]:
        self.fetch()
        with self._lock:
            self._queue.finish()
            raised = [self.inputs[k] for k in np.flatnonzero(self._seen)]
            self._seen[:] = 0
            for zero, buffer in zip(self._seen, self._buffers, strict=True):
                cl.enqueue_copy(self._queue, buffer, zero)
        return raised
