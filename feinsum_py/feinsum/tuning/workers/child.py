"""A disposable process that holds one object and runs its methods on request.

It is a new interpreter: a fork would hang once OpenCL or CUDA has started, and multiprocessing's
spawn would run the user's script again.
"""

import os
import signal
import subprocess
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Self, TypeAlias

from feinsum.errors import DeviceError, FeinsumError
from feinsum.store import Outcome
from feinsum.tuning.workers.launching import Interpreter, launch
from feinsum.tuning.workers.locks import require_posix

Job: TypeAlias = Callable[[Any], Any]
"""A job is a function of a `Child`. It can be pickled, to go to the child's machine."""

_MESSAGE_LENGTH = 1000
_START_UP_SECONDS = 4.0
"""A new process's imports get this long, so that one time-out does not cause the next."""


@dataclass(frozen=True)
class Failure:
    """A failure is the reply to a request that did not succeed."""

    outcome: Outcome
    message: str

    @classmethod
    def of(cls, outcome: Outcome, error: Exception) -> Self:
        if isinstance(error, MemoryError):
            outcome = Outcome.OUT_OF_MEMORY
        return cls(outcome, f"{type(error).__name__}: {error}"[:_MESSAGE_LENGTH])


class Child:
    """A child serves one request at a time. Its process starts on demand, and again after a fault.

    `check_host` is called after a failure, to raise an error if the machine is to blame.
    """

    def __init__(
        self,
        make: Callable[[], object],
        environment: Mapping[str, str],
        check_host: Callable[[], None] | None = None,
    ) -> None:
        require_posix()
        self._check_host = check_host
        self._make = make
        self._environment = environment
        self._interpreter: Interpreter | None = None
        self._limit = 0.0
        self._deadline = 0.0
        """The request in progress counts as hung at this time."""

    @property
    def is_running(self) -> bool:
        return self._interpreter is not None and self._interpreter.process.poll() is None

    def start(self) -> None:
        if self.is_running:
            return
        self.stop()
        try:
            self._interpreter = launch(self._environment)
        except OSError as error:
            raise DeviceError(f"a worker process could not be started: {error}") from error
        self._pipe, self._ready_at = self._interpreter.pipe, time.monotonic() + _START_UP_SECONDS
        self._send(self._make)

    def submit(self, limit: float, method: Callable[..., object], *arguments: object) -> None:
        """Ask for `method(the object, *arguments)`, to be done within `limit` seconds."""
        self.start()
        self._limit, self._deadline = limit, max(time.monotonic(), self._ready_at) + limit
        self._send((method, arguments))

    def _send(self, message: object) -> None:
        with suppress(ConnectionError):  # `receive` finds the process dead and says why
            self._pipe.send(message)

    def receive(self) -> Any:
        """Wait for the result or a Failure. A FeinsumError of the method is raised here."""
        reply = self._next_reply()
        if self._check_host and isinstance(reply, Failure | FeinsumError):
            self._check_host()
        if isinstance(reply, FeinsumError):
            raise reply
        return reply

    def _next_reply(self) -> Any:
        if not self._pipe.poll(max(0.0, self._deadline - time.monotonic())):
            self.stop()
            return Failure(Outcome.TIMED_OUT, f"no answer within {self._limit:.0f} s")
        try:
            return self._pipe.recv()
        except (EOFError, ConnectionError):
            return self._post_mortem()

    def call(self, limit: float, method: Callable[..., object], *arguments: object) -> Any:
        self.submit(limit, method, *arguments)
        return self.receive()

    def perform(self, job: Job) -> Any:
        return job(self)

    def _post_mortem(self) -> Failure:
        assert self._interpreter is not None
        process, log = self._interpreter.process, self._interpreter.log
        with suppress(subprocess.TimeoutExpired):
            process.wait(1)  # the pipe may close a moment before the traceback is complete
        log.seek(max(0, log.seek(0, os.SEEK_END) - _MESSAGE_LENGTH))
        last_words = log.read().decode(errors="replace").strip()
        self.stop()
        status = process.returncode
        cause = signal.strsignal(-status) if status < 0 else f"exit status {status}"
        return Failure(Outcome.CRASHED, f"the process died ({cause})\n{last_words}".strip())

    def kill(self) -> None:
        """End the process without waiting."""
        if interpreter := self._interpreter:  # another thread may be stopping it
            interpreter.kill()

    def stop(self) -> None:
        if self._interpreter:
            self._interpreter.close()
            self._interpreter = None
