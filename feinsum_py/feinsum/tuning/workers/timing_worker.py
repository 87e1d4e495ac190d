"""A device's one timing slot: its process, its lock, and the problems that it holds."""

import threading
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple, Self

from feinsum.errors import TuningError
from feinsum.expr.data import IndexArrays
from feinsum.expr.program import Computation
from feinsum.spaces.base import Space
from feinsum.store import Outcome
from feinsum.tuning.workers.builder import BUILD_SECONDS, Built
from feinsum.tuning.workers.child import Child, Failure
from feinsum.tuning.workers.dispatch import MissingSupplyError
from feinsum.tuning.workers.locks import host_lock
from feinsum.tuning.workers.timer import Timer

SET_UP_SECONDS = 300.0

_FATAL = (Outcome.CRASHED, Outcome.TIMED_OUT, Outcome.LAUNCH_FAILED)
"""After these the process is replaced: a fault spoils a CUDA context for good."""


@dataclass(frozen=True)
class SearchKey:
    """A key says what one search times: a canonical einsum at some sizes."""

    expr: Computation
    sizes: tuple[tuple[str, int], ...]

    @classmethod
    def of(cls, space: Space) -> Self:
        return cls(space.expr, tuple(space.sizes.items()))


class Supply(NamedTuple):
    """A supply is the bulky data of a search, which a timing worker gets only once."""

    indices: IndexArrays
    checks: bytes | None = None
    """This is the reply of `Builder.plan_checks`. Without it, the timer plans them itself."""


class _Timers:
    """The process holds a Timer for each key, and one for no key."""

    def __init__(self, make: Callable[[], Timer]) -> None:
        self._make = make
        self._timers: dict[SearchKey | None, Timer] = {}

    def run(self, key: SearchKey | None, method: Callable[..., object], *arguments: Any) -> Any:
        if key not in self._timers:
            self._timers[key] = self._make()
        return method(self._timers[key], *arguments)

    def release(self, key: SearchKey) -> None:
        self._timers.pop(key).release()


class TimingWorker(Child):
    """The worker sets up any problem that its process lacks, so requests may come in any order.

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
        self._prepared: set[SearchKey] = set()
        self._supplies: dict[SearchKey, Supply] = {}
        self._killed = threading.Event()

    def ceilings(self) -> Any:
        with self._device():
            return self._run(SET_UP_SECONDS, None, Timer.ceilings)

    def supply(self, key: SearchKey, supply: Supply) -> None:
        """Keep it until the search ends, for any process that needs it."""
        self._supplies[key] = supply

    def prepare(self, key: SearchKey) -> None:
        with self._device():
            self._prepare(key)

    def measure(self, limit: float, key: SearchKey, built: Built, to_beat: float) -> Any:
        if isinstance(compiled := self._compiled(built), Failure):
            return compiled
        with self._device():
            self._prepare(key)
            reply = self._run(limit, key, Timer.measure, compiled, to_beat)
        if reply.outcome == Outcome.WRONG:  # a stray write may have hit the other problems
            for other in self._prepared - {key}:
                self.release(other)
        return reply

    def compare(
        self, limit: float, key: SearchKey, finalists: Sequence[Built], seconds: float
    ) -> Any:
        compiled = [self._compiled(built) for built in finalists]
        if failure := next((each for each in compiled if isinstance(each, Failure)), None):
            return failure
        with self._device():
            self._prepare(key)
            return self._run(limit, key, Timer.compare, compiled, seconds)

    def release(self, key: SearchKey) -> None:
        self._supplies.pop(key, None)
        if self.is_running and key in self._prepared:
            self._prepared.remove(key)
            self.call(SET_UP_SECONDS, _Timers.release, key)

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

    def _prepare(self, key: SearchKey) -> None:
        self.start()
        if key not in self._prepared:
            if key not in self._supplies:
                raise MissingSupplyError
            self._set_up(key, Timer.prepare, key.expr, dict(key.sizes), *self._supplies[key])
            self._prepared.add(key)

    def _compiled(self, built: Built) -> Any:
        if built.is_compiled:
            return built
        return self._run(BUILD_SECONDS, None, Timer.compile, built.code)

    def _set_up(
        self, key: SearchKey | None, method: Callable[..., object], *arguments: object
    ) -> Any:
        reply = self._run(SET_UP_SECONDS, key, method, *arguments)
        if isinstance(reply, Failure):
            raise TuningError(f"{self._name} could not be set up: {reply.message}")
        return reply

    def _run(
        self, limit: float, key: SearchKey | None, method: Callable[..., object], *arguments: Any
    ) -> Any:
        try:
            reply = self.call(limit, _Timers.run, key, method, *arguments)
        except MemoryError:
            self.stop()  # frees what a set-up that failed halfway holds
            raise
        if isinstance(reply, Failure) and reply.outcome in _FATAL:
            self.stop()
        return reply
