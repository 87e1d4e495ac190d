"""The workers for one kind of device, which its searches share."""

import math
import os
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from operator import methodcaller

from feinsum.backends import pocl_cache
from feinsum.device import Device
from feinsum.expr.data import IndexArrays
from feinsum.plan import Work
from feinsum.store import DeviceIdentity
from feinsum.tuning.workers.builder import BUILD_SECONDS as BUILD_SECONDS
from feinsum.tuning.workers.builder import Builder
from feinsum.tuning.workers.child import Child, Job
from feinsum.tuning.workers.dispatch import Dispatcher, Request, Slot
from feinsum.tuning.workers.timer import Timer
from feinsum.tuning.workers.timing_worker import SearchKey, TimingWorker

PATIENCE_SECONDS = {"gpu": 5.0, "cpu": 30.0}
"""One measurement gets this long, however small. PoCL may compile at the first launch."""

_WORST_SLOWDOWN = 50
_WORST_FLOPS_PER_SECOND = {"gpu": 1e9, "cpu": 1e7}
_WORST_BYTES_PER_SECOND = {"gpu": 1e8, "cpu": 1e7}
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")


def model_of(device: Device) -> object:
    """Return a key that is equal for devices whose timings may be compared."""
    return DeviceIdentity.of(device), device.limits.units


def new_builder(device: Device) -> Child:
    return Child(partial(Builder, device), _ONE_THREAD, _host_check(device))


def new_timing_worker(device: Device) -> TimingWorker:
    # A CPU's timer keeps its threads, since NumPy's GEMM is one of the ceilings.
    environment = {} if device.kind == "cpu" else _ONE_THREAD
    return TimingWorker(str(device), partial(Timer, device), environment, _host_check(device))


def _host_check(device: Device) -> Callable[[], None] | None:
    """A failure for want of room must not be stored, or no search would try that point again."""
    return pocl_cache.check_room if "pocl" in device.compiler.lower() else None


def default_builders() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return max(1, (cores or 1) - 1)


class WorkerPool:
    """A pool starts with `builders` local processes, and a timer on each of `timed_on`."""

    def __init__(
        self,
        device: Device,
        builders: int | None,
        timed_on: Sequence[Device] = (),
        dispatcher: Dispatcher | None = None,
    ) -> None:
        self.device = device
        self.shares_cores = device.kind == "cpu"
        """If true, building would disturb timing."""
        self.has_no_ceilings = False
        """This is set once measuring the ceilings has failed."""
        self.dispatcher = dispatcher or Dispatcher()
        count = default_builders() if builders is None else builders
        self.builders = [new_builder(device) for _ in range(count)]
        self.building: list[Slot] = []
        self.timing: list[Slot] = []
        self._keys: dict[SearchKey | None, Job] = {}
        """Each search in progress has a job that gives a timing worker its index arrays."""
        self._search_ended = threading.Condition()
        for builder in self.builders:
            self.dispatcher.add_slot(self.building, Slot(builder))
        for each in timed_on:
            self.dispatcher.add_slot(self.timing, Slot(new_timing_worker(each)))

    @property
    def is_remote(self) -> bool:
        return not self.builders

    @property
    def fair_share(self) -> int:
        """Return the builders that one search may count on."""
        return max(1, math.ceil(len(self.building) / max(1, len(self._keys))))

    @property
    def has_idle_builder(self) -> bool:
        return any(not slot.request for slot in self.building)

    def warm_up(self) -> None:
        """Start the processes, so that their imports overlap."""
        self.dispatcher.warm_up(self.timing)
        self.dispatcher.warm_up(self.building[:1] if self.shares_cores else self.building)

    @contextmanager
    def searching(self, key: SearchKey, indices: IndexArrays) -> Iterator[None]:
        """Searches of one key, such as a step of two chains, take turns to repeat no point."""
        with self._search_ended:
            self._search_ended.wait_for(lambda: key not in self._keys)
            self._keys[key] = partial(TimingWorker.supply, key=key, indices=indices)
        try:
            yield
        finally:
            self._clear_away(key)
            with self._search_ended:
                del self._keys[key]
                self._search_ended.notify_all()

    def build(
        self, key: SearchKey, method: Callable[..., object], *arguments: object, is_urgent: bool
    ) -> Request:
        """Ask for a method of `Builder`."""
        job = methodcaller("call", BUILD_SECONDS, method, *arguments)
        return self.dispatcher.submit(Request(self.building, job, key, is_urgent))

    def prepare(self, key: SearchKey) -> Request:
        job = partial(TimingWorker.prepare, key=key)
        return self.dispatcher.submit(Request(self.timing, job, key, supply=self._keys.get(key)))

    def time(self, key: SearchKey | None, job: Job, *, is_urgent: bool) -> Request:
        """Ask for a measurement by a `TimingWorker`."""
        supply = self._keys.get(key)
        request = Request(self.timing, job, key, is_urgent, self.shares_cores, supply=supply)
        return self.dispatcher.submit(request)

    def abandon_builds(self, key: SearchKey) -> None:
        """Kill the builds that would disturb timing. Any others end in their own time."""
        self.dispatcher.abandon(self.building, key, kill=self.shares_cores)

    def timing_limit(self, work: Work, best_seconds: float | None) -> float:
        """Return the seconds after which one measurement counts as hung."""
        kind = self.device.kind
        if best_seconds is not None:
            return PATIENCE_SECONDS[kind] + _WORST_SLOWDOWN * best_seconds
        arithmetic = work.flops / _WORST_FLOPS_PER_SECOND[kind]
        return PATIENCE_SECONDS[kind] + max(arithmetic, work.bytes / _WORST_BYTES_PER_SECOND[kind])

    def stop(self) -> None:
        """End the processes of all pools that share our dispatcher."""
        self.dispatcher.stop()

    def _clear_away(self, key: SearchKey) -> None:
        self.abandon_builds(key)
        self.dispatcher.abandon(self.timing, key, kill=False)
        job = partial(TimingWorker.release, key=key)
        with suppress(Exception):  # all work was halted, and the processes are going anyway
            for slot in list(self.timing):
                self.dispatcher.submit(Request(self.timing, job, is_urgent=True, only=slot))
