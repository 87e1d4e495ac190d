"""The workers for one kind of device, which its searches share."""

import math
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from operator import methodcaller

from feinsum.backends import pocl_cache
from feinsum.device import Device
from feinsum.errors import TuningError
from feinsum.expr.data import IndexArrays
from feinsum.plan import Work
from feinsum.store import DeviceIdentity
from feinsum.tuning.workers.builder import BUILD_SECONDS as BUILD_SECONDS
from feinsum.tuning.workers.builder import Builder
from feinsum.tuning.workers.child import Child, Job
from feinsum.tuning.workers.dispatch import Dispatcher, Request, Slot
from feinsum.tuning.workers.launching import ONE_THREAD, default_builders
from feinsum.tuning.workers.timer import Timer
from feinsum.tuning.workers.timing_worker import SearchKey, Supply, TimingWorker

PATIENCE_SECONDS = {"gpu": 5.0, "cpu": 30.0}
"""One measurement gets this long, however small. PoCL may compile at the first launch."""

_WORST_SLOWDOWN = 50
_WORST_FLOPS_PER_SECOND = {"gpu": 1e9, "cpu": 1e7}
_WORST_BYTES_PER_SECOND = {"gpu": 1e8, "cpu": 1e7}


def model_of(device: Device) -> object:
    """Return a key that is equal for devices whose timings may be compared."""
    return DeviceIdentity.of(device), device.limits.units


def new_builder(device: Device) -> Child:
    return Child(partial(Builder, device), ONE_THREAD, _host_check(device))


def new_timing_worker(device: Device) -> TimingWorker:
    # A CPU's timer keeps its threads, since NumPy's GEMM is one of the ceilings.
    environment = {} if device.kind == "cpu" else ONE_THREAD
    return TimingWorker(str(device), partial(Timer, device), environment, _host_check(device))


def _host_check(device: Device) -> Callable[[], None] | None:
    """A failure for want of room must not be stored, or no search would try that point again."""
    return pocl_cache.check_room if "pocl" in device.compiler.lower() else None


@dataclass
class _OpenSearch:
    whole: SearchKey
    """This is its own key, unless it is the search of a step."""
    supply: Supply
    binaries: dict[str, bytes] = field(default_factory=dict)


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
        self._searches: dict[SearchKey, _OpenSearch] = {}
        self._search_ended = threading.Condition()
        for builder in self.builders:
            self.dispatcher.add_slot(self.building, Slot(builder))
        for each in timed_on:
            self.dispatcher.add_slot(self.timing, Slot(new_timing_worker(each)))

    @property
    def is_remote(self) -> bool:
        return not self.builders

    def fair_share(self, key: SearchKey) -> int:
        """Return the builders that a search may count on. It shares its part with its steps."""
        wholes = [search.whole for search in list(self._searches.values())]
        shares = len(set(wholes)) * wholes.count(self._searches[key].whole)
        return max(1, math.ceil(len(self.building) / shares))

    @property
    def has_idle_builder(self) -> bool:
        return any(not slot.request for slot in self.building)

    def warm_up(self) -> None:
        """Start the processes, so that their imports overlap."""
        self.dispatcher.warm_up(self.timing)
        self.dispatcher.warm_up(self.building[:1] if self.shares_cores else self.building)

    @contextmanager
    def searching(
        self, key: SearchKey, indices: IndexArrays, step_of: SearchKey | None = None
    ) -> Iterator[None]:
        """Searches of one key take turns, to repeat no point. A step is left to the first."""
        with self._search_ended:
            if step_of and key in self._searches:
                raise TuningError(f"{key.expr.title} is being tuned already")
            self._search_ended.wait_for(lambda: key not in self._searches)
            self._searches[key] = _OpenSearch(step_of or key, Supply(indices))
        try:
            yield
        finally:
            self._clear_away(key)
            with self._search_ended:
                del self._searches[key]
                self._search_ended.notify_all()

    def binaries_for_whole(self, key: SearchKey) -> dict[str, bytes]:
        """Return those that a search and its steps keep, so that a chain need not compile them."""
        return self._searches[self._searches[key].whole].binaries

    def build(
        self,
        key: SearchKey,
        method: Callable[..., object],
        *arguments: object,
        is_urgent: bool,
        limit: float = math.inf,
    ) -> Request:
        """Ask for a method of `Builder`."""
        job = methodcaller("call", min(limit, BUILD_SECONDS), method, *arguments)
        return self.dispatcher.submit(Request(self.building, job, key, is_urgent))

    def prepare(self, key: SearchKey, checks: bytes | None) -> Request:
        """Have a timer set the problem up, with the `checks` that a builder planned, if any."""
        search = self._searches[key]
        search.supply = search.supply._replace(checks=checks)
        job = partial(TimingWorker.prepare, key=key)
        return self.dispatcher.submit(Request(self.timing, job, key, supply=self._supplying(key)))

    def time(self, key: SearchKey | None, job: Job, *, is_urgent: bool) -> Request:
        """Ask for a measurement by a `TimingWorker`."""
        supply = self._supplying(key) if key else None
        request = Request(self.timing, job, key, is_urgent, self.shares_cores, supply=supply)
        return self.dispatcher.submit(request)

    def _supplying(self, key: SearchKey) -> Job:
        return partial(TimingWorker.supply, key=key, supply=self._searches[key].supply)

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
