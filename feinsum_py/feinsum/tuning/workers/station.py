"""A device's one timing slot: its process, its lock, and the problems that it holds."""

import threading
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import partial
from typing import Any, Self

from feinsum.errors import TuningError
from feinsum.expr.program import Computation
from feinsum.spaces.base import Space
from feinsum.store import Outcome
from feinsum.tuning.workers.builder import BUILD_SECONDS, Built
from feinsum.tuning.workers.child import Child, Failure
from feinsum.tuning.workers.locks import host_lock
from feinsum.tuning.workers.timer import Timer

SET_UP_SECONDS = 300.0

_FATAL = (Outcome.CRASHED, Outcome.TIMED_OUT, Outcome.LAUNCH_FAILED)
"""After these the process is replaced: a fault spoils a CUDA context for good."""


@dataclass(frozen=True)
class Subject:
    """What one search times: a canonical einsum at some sizes."""

    expr: Computation
    sizes: tuple[tuple[str, int], ...]

    @classmethod
    def of(cls, space: Space) -> Self:
        return cls(space.expr, tuple(space.sizes.items()))


class _Timers:
    """What the process holds: a Timer for each subject, and one for no subject."""

    def __init__(self, make: Callable[[], Timer]) -> None:
        self._make = make
        self._timers: dict[Subject | None, Timer] = {}

    def run(self, subject: Subject | None, method: Callable[..., object], *arguments: Any) -> Any:
        if subject not in self._timers:
            self._timers[subject] = self._make()
        return method(self._timers[subject], *arguments)

    def release(self, subject: Subject) -> None:
        self._timers.pop(subject).release()


class Station(Child):
    """It sets a problem up whenever its process lacks it, so any request may come at any time.

    The lock is taken here and not in the process, so that waiting counts against no deadline.
    """

    def __init__(
        self,
        name: str,
        make: Callable[[], Timer],
        environment: Mapping[str, str],
        check_host: Callable[[], None] | None,
    ) -> None:
        super().__init__(partial(_Timers, make), environment, check_host)
        self._name = name
        self._hardware = ""
        self._prepared: set[Subject] = set()
        self._killed = threading.Event()

    def ceilings(self) -> Any:
        with self._device():
            return self._run(SET_UP_SECONDS, None, Timer.ceilings)

    def prepare(self, subject: Subject) -> None:
        with self._device():
            self._prepare(subject)

    def measure(self, limit: float, subject: Subject, built: Built, to_beat: float) -> Any:
        if isinstance(compiled := self._compiled(built), Failure):
            return compiled
        with self._device():
            self._prepare(subject)
            reply = self._run(limit, subject, Timer.measure, compiled, to_beat)
        if reply.outcome == Outcome.WRONG:  # a stray write may have hit the other problems
            for other in self._prepared - {subject}:
                self.release(other)
        return reply

    def compare(self, limit: float, subject: Subject, finalists: Sequence[Built]) -> Any:
        compiled = [self._compiled(built) for built in finalists]
        if failure := next((each for each in compiled if isinstance(each, Failure)), None):
            return failure
        with self._device():
            self._prepare(subject)
            return self._run(limit, subject, Timer.compare, compiled)

    def release(self, subject: Subject) -> None:
        if self.is_running and subject in self._prepared:
            self._prepared.remove(subject)
            self.call(SET_UP_SECONDS, _Timers.release, subject)

    def kill(self) -> None:
        self._killed.set()
        super().kill()

    def stop(self) -> None:
        super().stop()
        self._prepared.clear()
        self._killed.clear()

    def _device(self) -> AbstractContextManager[None]:
        self._hardware = self._hardware or self._set_up(None, Timer.hardware)
        return host_lock(self._hardware, self._killed)

    def _prepare(self, subject: Subject) -> None:
        self.start()
        if subject not in self._prepared:
            self._set_up(subject, Timer.prepare, subject.expr, dict(subject.sizes))
            self._prepared.add(subject)

    def _compiled(self, built: Built) -> Any:
        if built.is_compiled:
            return built
        return self._run(BUILD_SECONDS, None, Timer.compile, built.code)

    def _set_up(
        self, subject: Subject | None, method: Callable[..., object], *arguments: object
    ) -> Any:
        reply = self._run(SET_UP_SECONDS, subject, method, *arguments)
        if isinstance(reply, Failure):
            raise TuningError(f"{self._name} could not be set up: {reply.message}")
        return reply

    def _run(
        self, limit: float, subject: Subject | None, method: Callable[..., object], *arguments: Any
    ) -> Any:
        try:
            reply = self.call(limit, _Timers.run, subject, method, *arguments)
        except MemoryError:
            self.stop()  # frees what a set-up that failed halfway holds
            raise
        if isinstance(reply, Failure) and reply.outcome in _FATAL:
            self.stop()
        return reply
