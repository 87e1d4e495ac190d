"""A `Child` that lives beside a Dask worker, so that a fault never harms the worker itself."""

# mypy: disable-error-code="import-not-found, no-untyped-call"

from __future__ import annotations  # Future is generic only in later releases of Dask

import pickle
import threading
import uuid
import weakref
from collections.abc import Callable
from concurrent.futures import CancelledError
from contextlib import suppress
from typing import Any

from distributed import Client, Future, KilledWorker

from feinsum.errors import DeviceError, FeinsumError
from feinsum.tuning.workers.child import Child, Job
from feinsum.tuning.workers.dispatch import WorkerLostError

_POLL_SECONDS = 0.1
_TRANSFER_SECONDS = 5.0

_KEEPERS: weakref.WeakValueDictionary[str, _Keeper] = weakref.WeakValueDictionary()


class _Keeper:
    """A keeper holds a child for as long as Dask holds this as a task's result.

    Dask drops the results of a client that has gone, so even a killed one leaves no process.
    """

    def __init__(self, name: str, make: bytes) -> None:
        self._arguments = name, make
        self.child: Child = pickle.loads(make)()
        weakref.finalize(self, self.child.stop)
        _KEEPERS[name] = self

    def __reduce__(self) -> tuple[object, ...]:
        return _Keeper, self._arguments  # if Dask spills or moves it, the process starts anew


def _perform(keeper: _Keeper, job: bytes) -> bytes:
    """The job and the reply are bytes, or Dask would look inside them for tasks and arrays."""
    try:
        return pickle.dumps(keeper.child.perform(pickle.loads(job)))
    except (FeinsumError, CancelledError) as error:
        return pickle.dumps(error)


def _kill(name: str) -> None:
    if keeper := _KEEPERS.get(name):
        keeper.child.kill()


class RemoteChild:
    """`gone` is set, by whoever notices first, once the worker at `address` is lost."""

    def __init__(
        self, client: Client, address: str, gone: threading.Event, make: Callable[[], Child]
    ) -> None:
        self._client = client
        self._address = address
        self._gone = gone
        self._make = pickle.dumps(make)
        self._keeper: tuple[str, Future[Any]] | None = None
        self._killed = threading.Event()

    def start(self) -> None:
        """The process starts with its first job."""

    def perform(self, job: Job) -> Any:
        name, keeper = self._keeper = self._keeper or self._new_keeper()
        task = self._submit(_perform, keeper, pickle.dumps(job))
        while not (self._killed.is_set() or self._gone.is_set()):
            with suppress(TimeoutError):
                return self._reply(task)
        if not self._killed.is_set():
            raise WorkerLostError
        with suppress(OSError, CancelledError, KeyError):  # then the process has gone too
            self._client.run(_kill, name, workers=[self._address])
        raise CancelledError

    def kill(self) -> None:
        self._killed.set()

    def stop(self) -> None:
        keeper, self._keeper = self._keeper, None
        if keeper:
            keeper[1].release()
        self._killed.clear()

    def _new_keeper(self) -> tuple[str, Future[Any]]:
        name = uuid.uuid4().hex
        return name, self._submit(_Keeper, name, self._make)

    def _submit(self, function: Callable[..., object], *arguments: object) -> Future[Any]:
        key = f"feinsum-{uuid.uuid4().hex}"
        try:
            return self._client.submit(function, *arguments, key=key, workers=[self._address])
        except (CancelledError, OSError, RuntimeError) as error:
            self._gone.set()  # if it is the scheduler that was lost, the next poll will say so
            raise WorkerLostError from error

    def _reply(self, task: Future[Any]) -> Any:
        try:
            task.exception(_POLL_SECONDS)  # waits without starting a transfer
            reply = pickle.loads(task.result(_TRANSFER_SECONDS))
        except TimeoutError:
            raise
        except (CancelledError, KilledWorker, OSError) as error:
            self._gone.set()
            raise WorkerLostError from error
        except Exception as error:
            raise DeviceError(
                f"the worker {self._address} cannot run feinsum: {error!r}"
            ) from error
        if isinstance(reply, Exception):
            raise reply
        return reply
