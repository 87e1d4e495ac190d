"""Handing the requests of any number of searches to the workers that they share."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import CancelledError, Future
from dataclasses import dataclass, field
from typing import Any, Protocol

from feinsum.errors import FeinsumError
from feinsum.store import Outcome
from feinsum.tuning.workers.child import Failure, Job

_MOST_LOSSES = 3
"""A request that was on this many lost workers is taken for the cause."""
_STOP_SECONDS = 5.0


class WorkerLostError(Exception):
    """A worker has left the cluster. That says nothing about the request that it had."""


class MissingSupplyError(FeinsumError):
    """A worker lacks what the `supply` of a request brings."""


class Worker(Protocol):
    """A worker is a `Child`, here or elsewhere. Only `kill` may be called during `perform`."""

    def start(self) -> None: ...
    def perform(self, job: Job) -> Any: ...
    def kill(self) -> None: ...
    def stop(self) -> None: ...


@dataclass(eq=False)
class Slot:
    """A slot holds one worker. Slots of one list can stand in for each other."""

    worker: Worker
    host: str = ""
    request: "Request | None" = None


@dataclass(eq=False)
class Request:
    slots: list[Slot]
    job: Job
    owner: object = None
    is_urgent: bool = False
    needs_host: bool = False
    """Nothing else may run on the host meanwhile."""
    only: Slot | None = None
    """Only this slot can serve it."""
    supply: Job | None = None
    """This job brings bulky data, and is sent only to a worker that turns out to lack it."""
    reply: Future[Any] = field(default_factory=Future)
    losses: int = 0
    is_aborted: bool = False

    def perform_on(self, worker: Worker) -> Any:
        while True:
            try:
                return worker.perform(self.job)
            except MissingSupplyError:
                assert self.supply is not None
                worker.perform(self.supply)

    def idle_slots(self) -> list[Slot]:
        return [slot for slot in ([self.only] if self.only else self.slots) if not slot.request]


class Dispatcher:
    """A dispatcher serves urgent requests first, and otherwise in order. Any thread may call it."""

    def __init__(self) -> None:
        self.halted = threading.Event()
        self._changed = threading.Condition()
        self._slots: dict[Slot, list[Slot]] = {}
        self._queue: list[Request] = []
        self._halted_by: BaseException | None = None

    def add_slot(self, slots: list[Slot], slot: Slot) -> None:
        with self._changed:
            slots.append(slot)
            self._slots[slot] = slots
            self._assign()

    def remove_slot(self, slot: Slot) -> None:
        with self._changed:
            if slot in self._slots:
                self._slots.pop(slot).remove(slot)
                self._withdraw(lambda request: request.only is slot)
                self._assign()

    def warm_up(self, slots: list[Slot]) -> None:
        with self._changed:
            for slot in slots:
                if not slot.request:
                    slot.worker.start()

    def submit(self, request: Request) -> Request:
        with self._changed:
            if self._halted_by:
                raise self._halted_by
            self._queue.append(request)
            self._assign()
        return request

    def withdraw(self, request: Request, *, kill: bool = False) -> bool:
        """Take back a request, and say if that worked. Only `kill` ends one that has started."""
        with self._changed:
            if kill:
                self._abort(lambda running: running is request)
            return self._withdraw(lambda queued: queued is request) or request.is_aborted

    def abandon(self, slots: list[Slot], owner: object, *, kill: bool) -> None:
        """Take back an owner's requests. Those that have started run on, unless `kill`."""

        def is_meant(request: Request) -> bool:
            return request.slots is slots and request.owner == owner

        with self._changed:
            self._withdraw(is_meant)
            if kill:
                self._abort(is_meant)
            self._assign()

    def halt(self, error: BaseException) -> None:
        """End all work. Whoever waits for a reply or asks for more gets `error`, until `stop`."""
        with self._changed:
            self._halted_by = self._halted_by or error
            self.halted.set()
            self._withdraw(lambda request: True)
            self._abort(lambda request: True)

    def stop(self) -> None:
        """End all work and every process. They start again if there is another request."""
        deadline = time.monotonic() + _STOP_SECONDS
        with self._changed:
            self.halt(CancelledError())
            while True:  # a request may start its process just after we have looked
                for slot in self._slots:
                    slot.worker.kill()  # all at once, as a large process takes a while to go
                if not any(slot.request for slot in self._slots) or time.monotonic() > deadline:
                    break
                self._changed.wait(0.05)
            for slot in self._slots:
                slot.worker.stop()
                slot.request = None
            self._halted_by = None
            self.halted.clear()

    def _withdraw(self, is_meant: Callable[[Request], bool]) -> bool:
        meant = list(filter(is_meant, self._queue))
        for request in meant:
            self._queue.remove(request)
            request.reply.set_exception(self._halted_by or CancelledError())
        return bool(meant)

    def _abort(self, is_meant: Callable[[Request], bool]) -> None:
        for slot in self._slots:
            request = slot.request
            if request and is_meant(request) and not request.reply.done():
                request.is_aborted = True
                request.reply.set_exception(self._halted_by or CancelledError())
                slot.worker.kill()

    def _assign(self) -> None:
        running = [(slot.host, slot.request) for slot in self._slots if slot.request]
        in_use = {host for host, _ in running}
        reserved = {host for host, request in running if request.needs_host}
        for request in sorted(self._queue, key=lambda one: not (one.is_urgent or one.needs_host)):
            idle = request.idle_slots()
            barred = reserved | in_use if request.needs_host else reserved
            slot = next((slot for slot in idle if slot.host not in barred), None)
            if request.needs_host:  # a host that it waits for takes nothing new, and so drains
                reserved.update(each.host for each in ([slot] if slot else idle))
            if slot:
                self._queue.remove(request)
                in_use.add(slot.host)
                slot.request = request
                threading.Thread(target=self._serve, args=(slot, request), daemon=True).start()

    def _serve(self, slot: Slot, request: Request) -> None:
        try:
            reply = request.perform_on(slot.worker)
        except Exception as error:  # it is raised in the search that asked
            reply = error
        with self._changed:
            if request.is_aborted:
                slot.worker.stop()  # it may have replied just before it was killed
            slot.request = None
            if isinstance(reply, WorkerLostError):
                self.remove_slot(slot)
            if not request.is_aborted:
                self._conclude(request, reply)
            self._assign()
            self._changed.notify_all()

    def _conclude(self, request: Request, reply: object) -> None:
        if self._halted_by:
            reply = self._halted_by
        elif isinstance(reply, WorkerLostError):
            request.losses += 1
            if request.losses < _MOST_LOSSES and not request.only:
                self._queue.insert(0, request)
                return
            reply = Failure(Outcome.CRASHED, f"{request.losses} workers were lost over it")
        if isinstance(reply, BaseException):
            request.reply.set_exception(reply)
        else:
            request.reply.set_result(reply)
