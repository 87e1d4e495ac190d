"""Building kernels in a process of low priority, which nothing ever waits for."""

import os
import queue
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from feinsum.backends import Backend, LoadedRecipe, open_backend
from feinsum.errors import FeinsumError
from feinsum.plan import array_bytes
from feinsum.runtime.contraction.catalogue import open_catalogue
from feinsum.runtime.contraction.supply.jobs import CompiledJob, EinsumJob, Job
from feinsum.runtime.waiting import LOG

if TYPE_CHECKING:
    from feinsum.tuning.workers.child import Child

_START_SECONDS = 1.0
_FIRST_GUESS_SECONDS = 0.7
_IDLE_SECONDS = 60
"""A process with nothing to do gives its memory back after this long."""
_LIMIT_SECONDS = 600
_MOST_DEATHS = 3
_NICENESS = 10
"""Beside a busy thread it gets a tenth of a core. At 19 it would hardly ever finish."""
_MOST_REHEARSAL_BYTES = 2**28


class _BuildOrder(NamedTuple):
    place: str
    job: Job
    deliver: Callable[[CompiledJob], None]


class BackgroundBuilder:
    """A daemon thread starts the process and talks to it. The process ends when ours does."""

    def __init__(self) -> None:
        self._start_afresh()
        if hasattr(os, "register_at_fork"):
            os.register_at_fork(after_in_child=self._start_afresh)

    def _start_afresh(self) -> None:
        self._orders: queue.SimpleQueue[_BuildOrder] = queue.SimpleQueue()
        self._lock = threading.Lock()
        self._is_serving = False
        self._deaths = 0
        self._job_seconds = _FIRST_GUESS_SECONDS

    @property
    def price(self) -> float:
        """Return the seconds of processor time that one more kernel is expected to cost."""
        return self._job_seconds + (0 if self._is_serving else _START_SECONDS)

    def submit(self, place: str, job: Job, deliver: Callable[[CompiledJob], None]) -> None:
        """`deliver` is called in another thread, if the job succeeds."""
        if self._deaths >= _MOST_DEATHS or not sys.executable or getattr(sys, "frozen", False):
            return
        with self._lock, suppress(RuntimeError):  # no thread starts while the interpreter exits
            self._orders.put(_BuildOrder(place, job, deliver))
            if not self._is_serving:
                threading.Thread(target=self._serve, name="feinsum builder", daemon=True).start()
                self._is_serving = True

    def _serve(self) -> None:
        from feinsum.tuning.workers.child import Child

        child = None
        while order := self._next_order():
            try:
                child = child or Child(_Workshop, {"OPENBLAS_NUM_THREADS": "1"})
                self._carry_out(child, order)
            except (FeinsumError, OSError) as error:
                LOG.info("no kernel was built for %s: %s", order.job.title, error)
        if child:
            child.stop()

    def _next_order(self) -> _BuildOrder | None:
        with suppress(queue.Empty):
            return self._orders.get(timeout=_IDLE_SECONDS)
        with self._lock:
            self._is_serving = not self._orders.empty()
            return self._orders.get() if self._is_serving else None

    def _carry_out(self, child: "Child", order: _BuildOrder) -> None:
        if self._deaths >= _MOST_DEATHS:
            return
        LOG.info("building a kernel for %s in the background", order.job.title)
        reply = child.call(_LIMIT_SECONDS, _Workshop.build, order.place, order.job)
        if not isinstance(reply, tuple):
            self._deaths += 1
            LOG.info("no kernel was built for %s: %s", order.job.title, reply.message)
            return
        built, seconds = reply
        self._job_seconds = (self._job_seconds + seconds) / 2
        LOG.info("built a kernel for %s in the background in %.2f s", order.job.title, seconds)
        order.deliver(built)


class _Workshop:
    """This is the object in the builder's process."""

    def __init__(self) -> None:
        os.nice(_NICENESS)
        with suppress(OSError):  # Linux may share the cores between sessions first
            Path("/proc/self/autogroup").write_text(str(_NICENESS))

    def build(self, place: str, job: Job) -> tuple[CompiledJob, float]:
        start, backend = time.process_time(), open_backend(place)
        open_catalogue.cache_clear()  # the database may have changed
        built = job.build(backend)
        if backend.device.kind == "cpu" and isinstance(job, EinsumJob):
            _rehearse(backend, job, built)
        return built, time.process_time() - start


def _rehearse(backend: Backend, job: EinsumJob, built: CompiledJob) -> None:
    """PoCL makes a kernel's machine code at its first launch, and keeps it for other processes."""
    *inputs, output = array_bytes(job.expr, {})
    if output + built.recipe.scratch_bytes(built.sizes) <= _MOST_REHEARSAL_BYTES:
        buffers = [backend.allocate(inputs[position]) for position in built.positions]
        loaded = LoadedRecipe(backend, built.recipe, built.binaries)
        loaded.run(buffers, [backend.allocate(output)], built.sizes)
        backend.synchronize()


BUILDER = BackgroundBuilder()
