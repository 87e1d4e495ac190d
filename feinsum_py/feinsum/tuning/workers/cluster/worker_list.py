"""Keeping the pools filled from a cluster whose workers come and go."""

# mypy: disable-error-code="import-not-found, no-untyped-call"

import math
import threading
import time
import warnings
from collections.abc import Callable, Sequence
from concurrent.futures import CancelledError, ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from operator import methodcaller
from typing import Any

from distributed import Client

from feinsum.backends import DeviceLike, find_device
from feinsum.device import Device
from feinsum.errors import ArgumentError, ArgumentTypeError, DeviceError
from feinsum.tuning.workers.child import Child, Failure
from feinsum.tuning.workers.cluster.discovery import Discovery, Machine, new_discovery
from feinsum.tuning.workers.cluster.remote import RemoteChild
from feinsum.tuning.workers.dispatch import Dispatcher, Slot, WorkerLostError
from feinsum.tuning.workers.pool import WorkerPool, model_of, new_builder, new_timing_worker
from feinsum.version import __version__

CONNECT_SECONDS = 10.0
WORKER_WAIT_SECONDS = 300.0
"""Wait this long for a first worker, or for one to replace the last that had a device."""

_DISCOVERY_SECONDS = 120.0
_POLL_SECONDS = 0.5
_DISCOVERIES_AT_ONCE = 64


@dataclass(eq=False)
class _Member:
    """A member is a Dask worker."""

    address: str
    threads: int
    gone: threading.Event = field(default_factory=threading.Event)
    discovery: RemoteChild | None = None
    machine: Machine | None = None
    slots: list[Slot] = field(default_factory=list)


class Cluster:
    """A cluster has a pool for each wanted kind of device, and a timing slot for each device."""

    def __init__(
        self,
        scheduler: Any,
        wanted: Sequence[DeviceLike],
        builders: int | None,
        dispatcher: Dispatcher,
    ) -> None:
        named = [one if isinstance(one, str | None) else find_device(one) for one in wanted]
        self.devices: list[Device] = []
        self.pools: list[WorkerPool] = []
        self._builders = builders
        self._dispatcher = dispatcher
        self._members: dict[str, _Member] = {}
        self._timed_by: dict[object, _Member] = {}
        self._lock = threading.RLock()
        self._closing = threading.Event()
        self._threads = ThreadPoolExecutor(_DISCOVERIES_AT_ONCE)
        self._owns_client = not isinstance(scheduler, Client)
        self._client = _connect(scheduler) if self._owns_client else scheduler
        try:
            self._open(named)
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        self._closing.set()
        self._drop_all()
        self._threads.shutdown(wait=False, cancel_futures=True)
        if self._owns_client:
            self._client.close(timeout=CONNECT_SECONDS)

    def _open(self, wanted: list[Device | str | None]) -> None:
        deadline = time.monotonic() + WORKER_WAIT_SECONDS
        while not (first := self._poll_workers()):
            if time.monotonic() > deadline:
                raise DeviceError(f"no worker joined the cluster in {WORKER_WAIT_SECONDS:.0f} s")
            time.sleep(_POLL_SECONDS)
        threading.Thread(target=self._keep_watch, daemon=True).start()
        answers = self._threads.map(lambda member: self._ask(member, Discovery.find, wanted), first)
        found = [answer for answer in answers if answer]
        if not found:
            raise DeviceError("no worker of the cluster can run feinsum")
        self.devices = list(dict.fromkeys(map(_best, zip(*found, strict=True))))
        models = {model_of(device): device for device in reversed(self.devices)}
        with self._lock:  # from now on, the poll adds whoever joins
            self.pools = [WorkerPool(device, 0, (), self._dispatcher) for device in models.values()]
            present = list(self._members.values())
        list(self._threads.map(self._add_worker, present))
        self._check_has_workers("from the start")

    def _keep_watch(self) -> None:
        complete_at = time.monotonic()
        while not self._closing.wait(_POLL_SECONDS):
            try:
                self._poll_workers()
                if time.monotonic() > complete_at + WORKER_WAIT_SECONDS:
                    self._check_has_workers(f"for {WORKER_WAIT_SECONDS:.0f} s")
            except DeviceError as error:
                self._dispatcher.halt(error)
            if all(pool.timing and pool.building for pool in self.pools):
                complete_at = time.monotonic()

    def _check_has_workers(self, when: str) -> None:
        for pool in self.pools:
            if not (pool.timing and pool.building):
                raise DeviceError(f"the cluster has had no usable {pool.device.name} {when}")

    def _poll_workers(self) -> list[_Member]:
        """Drop the lost workers, and return the new. One that was lost in error is both."""
        try:
            present = self._client.nthreads()
        except Exception as error:  # Dask has errors of many kinds for a broken connection
            self._drop_all()
            raise DeviceError(f"the scheduler was lost: {error}") from error
        with self._lock:
            for member in list(self._members.values()):
                if member.address not in present or member.gone.is_set():
                    self._drop(self._members.pop(member.address))
            joined = present.keys() - self._members.keys() if not self._closing.is_set() else ()
            new = {address: _Member(address, present[address]) for address in sorted(joined)}
            self._members |= new
            for member in new.values() if self.pools else ():
                self._threads.submit(self._add_worker, member)
            self._fill_slots()
        return list(new.values())

    def _ask(self, member: _Member, method: Callable[..., object], *arguments: object) -> Any:
        """Return the discovery process's answer, or None if the worker is lost or of no use."""
        discovery = member.discovery = member.discovery or self._remote(member, new_discovery)
        try:
            answer = discovery.perform(methodcaller("call", _DISCOVERY_SECONDS, method, *arguments))
        except (WorkerLostError, CancelledError):
            return None
        except DeviceError as error:
            return _pass_over(member, str(error))
        return _pass_over(member, answer.message) if isinstance(answer, Failure) else answer

    def _add_worker(self, member: _Member) -> None:
        machine = self._ask(member, Discovery.describe, self.devices)
        member.discovery = None
        if machine and machine.version != __version__:
            machine = _pass_over(member, f"it has feinsum {machine.version}, not {__version__}")
        with self._lock:
            if machine is None or member.gone.is_set():
                return
            member.machine = machine
            self._fill_slots()
            # A timing slot keeps a thread to itself, if there are enough.
            builders = self._builders or max(1, member.threads - len(member.slots))
            for pool in self.pools:
                for _ in range(math.ceil(builders / len(self.pools))):
                    self._add_slot(member, pool.building, partial(new_builder, pool.device))

    def _fill_slots(self) -> None:
        """Several workers may see one device. One of them times on it, until that one is lost."""
        for member in self._members.values():
            if (machine := member.machine) is None:
                continue
            for device, hardware in machine.hardware.items():
                key = machine.host, hardware, model_of(device)
                if key not in self._timed_by or self._timed_by[key].gone.is_set():
                    self._timed_by[key] = member
                    [pool] = (one for one in self.pools if model_of(one.device) == key[-1])
                    self._add_slot(member, pool.timing, partial(new_timing_worker, device))

    def _add_slot(self, member: _Member, slots: list[Slot], make: Callable[[], Child]) -> None:
        assert member.machine is not None
        slot = Slot(self._remote(member, make), member.machine.host)
        member.slots.append(slot)
        self._dispatcher.add_slot(slots, slot)

    def _remote(self, member: _Member, make: Callable[[], Child]) -> RemoteChild:
        return RemoteChild(self._client, member.address, member.gone, make)

    def _drop(self, member: _Member) -> None:
        member.gone.set()
        member.discovery = None
        while member.slots:
            slot = member.slots.pop()
            self._dispatcher.remove_slot(slot)
            slot.worker.stop()

    def _drop_all(self) -> None:
        with self._lock:
            while self._members:
                self._drop(self._members.popitem()[1])


def _connect(scheduler: Any) -> Client:
    address = getattr(scheduler, "scheduler_address", scheduler)
    if not isinstance(address, str):
        raise ArgumentTypeError(
            f"scheduler must be an address, or a Dask client or cluster, not {scheduler!r}"
        )
    if not address.strip():
        raise ArgumentError("the scheduler's address is empty")
    try:
        return Client(scheduler, timeout=CONNECT_SECONDS, set_as_default=False)
    except ValueError as error:
        raise ArgumentError(f"{address!r} is not a scheduler's address: {error}") from error
    except (OSError, TypeError) as error:
        raise DeviceError(f"cannot reach the scheduler at {address}: {error}") from error


def _best(answers: Sequence[Device | str]) -> Device:
    """Return the best of the devices that one name means on the workers."""
    found = [answer for answer in answers if isinstance(answer, Device)]
    if not found:
        raise DeviceError(f"on every worker of the cluster ({len(answers)} now), {answers[0]}")
    return min(found, key=lambda one: (one.kind != "gpu", one.backend != "cuda", -one.limits.units))


def _pass_over(member: _Member, reason: str) -> Any:
    warnings.warn(f"the worker {member.address} is passed over: {reason}", stacklevel=1)
