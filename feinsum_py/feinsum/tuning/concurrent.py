"""Tuning many einsums at once.

A search starts and ends with serial work: finding its default, setting its problem up, holding
its finals. Meanwhile the others keep the builders and the devices busy.
"""

import math
import threading
from collections.abc import Generator, Sequence
from concurrent.futures import CancelledError
from dataclasses import dataclass
from queue import Empty, SimpleQueue

from feinsum.errors import DeviceMemoryError, TuningError
from feinsum.expr import Sizes
from feinsum.expr.data import IndexArrays
from feinsum.expr.program import Computation
from feinsum.recipe import Allowances
from feinsum.spaces.user import UserSpaceKind
from feinsum.store import Database, DatabaseLike
from feinsum.tuning.budget import Budget, check_count
from feinsum.tuning.coordinator import Coordinator
from feinsum.tuning.memory import memory_fraction
from feinsum.tuning.result import Result
from feinsum.tuning.workers.pool import WorkerPool

_BUILDERS_PER_SEARCH = 4
_SHARED_MEMORY_FRACTION = 0.25
"""The problems on a device share this, and the rest is for scratch. One alone may take more."""
_TICK_SECONDS = 0.5
_JOIN_SECONDS = 3.0


@dataclass(frozen=True, eq=False)
class TuningTask:
    pool: WorkerPool
    expr: Computation
    sizes: Sizes
    label: str
    users: Sequence[UserSpaceKind] = ()
    indices: IndexArrays | None = None

    @property
    def memory_fraction(self) -> float:
        return memory_fraction(self.expr, self.sizes, self.pool.device)


class ConcurrentSearches:
    """`jobs` is the most searches at once for each pool; by default it suits the pool's size."""

    def __init__(
        self, budget: Budget, database: DatabaseLike, allowed: Allowances, jobs: int | None = None
    ) -> None:
        check_count("jobs", jobs)
        self._budget = budget
        self._database = database
        self._allowed = allowed
        self._jobs = jobs
        self._running: dict[TuningTask, threading.Thread] = {}
        self._ended: SimpleQueue[tuple[TuningTask, Result | Exception]] = SimpleQueue()

    def run(
        self, tasks: Sequence[TuningTask]
    ) -> Generator[tuple[TuningTask, Result | Exception], None, None]:
        """Yield each task as it ends. An error that concerns one einsum alone is its result."""
        waiting = list(tasks)
        try:
            while waiting or self._running:
                self._start_some(waiting)
                try:
                    task, outcome = self._ended.get(timeout=_TICK_SECONDS)  # a cluster may grow
                except Empty:
                    continue
                del self._running[task]
                if not isinstance(outcome, Result | TuningError | DeviceMemoryError):
                    raise outcome
                yield task, outcome
        finally:
            self._call_off()

    def _start_some(self, waiting: list[TuningTask]) -> None:
        """Start each pool's tasks in order, so that a large problem is not passed over for ever."""
        for pool in {task.pool for task in waiting}:
            for task in [task for task in waiting if task.pool is pool]:
                if not self._has_room_for(task):
                    break
                waiting.remove(task)
                thread = threading.Thread(target=self._tune, args=(task,), daemon=True)
                thread.start()
                self._running[task] = thread

    def _has_room_for(self, task: TuningTask) -> bool:
        pool = task.pool
        others = [other for other in self._running if other.pool is pool]
        suitable = max(len(pool.timing), math.ceil(len(pool.building) / _BUILDERS_PER_SEARCH))
        memory = sum(each.memory_fraction for each in (task, *others))
        return not others or (
            len(others) < (self._jobs or suitable) and memory <= _SHARED_MEMORY_FRACTION
        )

    def _tune(self, task: TuningTask) -> None:
        outcome: Result | Exception
        try:
            with Database.open_for_writing(self._database) as database:
                coordinator = Coordinator(task.pool, database, self._allowed)
                outcome = coordinator.tune(
                    task.expr, task.sizes, self._budget, task.label, None, task.users, task.indices
                )
        except Exception as error:  # `run` raises it in the caller's thread
            outcome = error
        self._ended.put((task, outcome))

    def _call_off(self) -> None:
        """Each search stores the replies that it has, and ends at the first that it misses."""
        for task in self._running:
            task.pool.dispatcher.halt(CancelledError())
        while self._running:
            self._running.popitem()[1].join(_JOIN_SECONDS)
