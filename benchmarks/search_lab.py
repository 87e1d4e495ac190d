"""For search.py: builds and times points as the tuner does, each once for all who ask."""

import math
import queue
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from typing import Any

from feinsum.device import Device
from feinsum.recipe import Code, Params
from feinsum.spaces.base import Space
from feinsum.store import Outcome
from feinsum.tuning.workers.builder import Builder, Built, SpaceName
from feinsum.tuning.workers.child import Child, Failure
from feinsum.tuning.workers.timer import Timer, Timing

BUILD_SECONDS = 20.0
SET_UP_SECONDS = 60.0
TIMING_SECONDS = {"gpu": 5.0, "cpu": 60.0}
ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}


@dataclass(frozen=True)
class Measurement:
    seconds: float
    code: Code


class Timers:
    """In the timing process: keeps the operands of every workload on the device."""

    def __init__(self, device: Device) -> None:
        self._device = device
        self._timers: dict[object, Timer] = {}

    def prepare(self, space: SpaceName) -> None:
        if (problem := (space.expr, space.sizes)) not in self._timers:
            self._timers[problem] = Timer(self._device)
            self._timers[problem].prepare(space.expr, dict(space.sizes))

    def measure(self, space: SpaceName, built: Built, to_beat: float) -> Timing | Failure:
        return self._timers[space.expr, space.sizes].measure(built, to_beat)


class Lab:
    def __init__(self, device: Device, builders: int) -> None:
        self._device = device
        self._timer = Child(partial(Timers, device), {})
        self._timer_lock = threading.Lock()
        self._builders = [Child(partial(Builder, device), ONE_THREAD) for _ in range(builders)]
        self._idle: queue.SimpleQueue[Child] = queue.SimpleQueue()
        for builder in self._builders:
            self._idle.put(builder)
        # On a GPU, more threads keep the builders busy while some wait for the timer.
        self._threads = ThreadPoolExecutor(builders * (2 if device.kind == "gpu" else 1))
        self._closed = False
        self._best: dict[object, float] = {}
        self.measurements: dict[object, Future[Measurement | None]] = {}
        for child in (self._timer, *self._builders):
            child.start()

    @property
    def is_saturated(self) -> bool:
        waiting = sum(not future.done() for future in self.measurements.values())
        return waiting > 2 * len(self._builders)

    def survey(self, space: Space, seed: int) -> Future[list[Params] | Failure | None]:
        return self._threads.submit(self._build, Builder.starting_points, SpaceName.of(space), seed)

    def measure(self, space: Space, params: Params) -> Future[Measurement | None]:
        """The result is None if the kernel fails in any way."""
        if (point := (space, frozenset(params.items()))) not in self.measurements:
            job = self._threads.submit(self._measure, SpaceName.of(space), params)
            self.measurements[point] = job
        return self.measurements[point]

    def close(self) -> None:
        self._closed = True
        for child in (self._timer, *self._builders):
            child.kill()
        self._threads.shutdown(cancel_futures=True)
        for child in (self._timer, *self._builders):
            child.stop()

    def _build(self, method: Callable[..., object], *arguments: object) -> Any:
        builder = self._idle.get()
        try:
            return None if self._closed else builder.call(BUILD_SECONDS, method, *arguments)
        finally:
            self._idle.put(builder)

    def _measure(self, space: SpaceName, params: Params) -> Measurement | None:
        built = self._build(Builder.build, space, params)
        with self._timer_lock:
            if self._closed or not isinstance(built, Built):
                return None
            problem, limit = (space.expr, space.sizes), TIMING_SECONDS[self._device.kind]
            best = self._best.get(problem, math.inf)
            timing = self._timer.call(SET_UP_SECONDS, Timers.prepare, space)
            timing = timing or self._timer.call(limit, Timers.measure, space, built, best)
            if isinstance(timing, Failure):
                if timing.outcome not in (Outcome.WRONG, Outcome.BUILD_FAILED):
                    self._timer.stop()  # a fault spoils a CUDA context for good
                return None
            self._best[problem] = min(best, timing.seconds)
        return Measurement(timing.seconds, built.code)
