"""Tuning many einsums at once.

A search has little for the builders to do while its spaces are ranked and its finals are held.
Meanwhile the others keep the builders and the devices busy.
"""

import math
import threading
import time
from collections.abc import Generator, Sequence
from concurrent.futures import CancelledError
from queue import Empty, SimpleQueue

from feinsum.errors import DeviceMemoryError, TuningError
from feinsum.recipe import Allowances
from feinsum.store import Database, DatabaseLike
from feinsum.tuning.agenda import Agenda, Ended, SharedAgenda, TuningTask
from feinsum.tuning.budget import Budget, check_count
from feinsum.tuning.coordinator import Coordinator
from feinsum.tuning.memory import SHARED_MEMORY_FRACTION
from feinsum.tuning.result import Result

_BUILDERS_PER_SEARCH = 4
_TICK_SECONDS = 0.2
_JOIN_SECONDS = 3.0


class ConcurrentSearches:
    """`jobs` is the most searches at once for each pool; by default it suits the pool's size.

    Given `end`, a `time.monotonic()`, all the tasks share the time until then.
    """

    def __init__(
        self,
        budget: Budget,
        database: DatabaseLike,
        allowed: Allowances,
        jobs: int | None = None,
        end: float | None = None,
    ) -> None:
        check_count("jobs", jobs)
        self._budget = budget
        self._database = database
        self._allowed = allowed
        self._jobs = jobs
        self._end = end
        self._running: dict[TuningTask, threading.Thread] = {}
        self._ended: SimpleQueue[Ended] = SimpleQueue()

    def run(self, tasks: Sequence[TuningTask]) -> Generator[Ended, None, None]:
        """Yield each task as it ends. An error that concerns one einsum alone is its result."""
        agenda = Agenda(tasks, self._budget)
        if self._end is not None:
            agenda = SharedAgenda(tasks, self._budget, self._end, self._database, self._allowed)
        try:
            while self._start_some(agenda):
                try:
                    task, outcome = self._ended.get(timeout=_TICK_SECONDS)  # a cluster may grow
                except Empty:
                    if time.monotonic() >= agenda.end:
                        break
                    continue
                del self._running[task]
                if not isinstance(outcome, Result | TuningError | DeviceMemoryError):
                    raise outcome
                yield from agenda.conclude(task, outcome)
        finally:
            self._call_off()
        yield from agenda.leftovers()

    def _start_some(self, agenda: Agenda) -> bool:
        """Start what there is room for, and tell whether any search is running."""
        for pool in {task.pool for task in agenda.waiting}:
            while (task := agenda.next_on(pool)) and self._has_room_for(task):
                arguments = task, agenda.begin(task)
                thread = threading.Thread(target=self._tune, args=arguments, daemon=True)
                thread.start()
                self._running[task] = thread
        return bool(self._running)

    def _has_room_for(self, task: TuningTask) -> bool:
        pool = task.pool
        others = [other for other in self._running if other.pool is pool]
        suitable = max(len(pool.timing), math.ceil(len(pool.building) / _BUILDERS_PER_SEARCH))
        memory = sum(each.memory_fraction for each in (task, *others))
        return not others or (
            len(others) < (self._jobs or suitable) and memory <= SHARED_MEMORY_FRACTION
        )

    def _tune(self, task: TuningTask, budget: Budget) -> None:
        outcome: Result | Exception
        try:
            with Database.open_for_writing(self._database) as database:
                coordinator = Coordinator(task.pool, database, self._allowed)
                outcome = coordinator.tune(
                    task.expr, task.sizes, budget, task.label, None, task.users, task.indices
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
