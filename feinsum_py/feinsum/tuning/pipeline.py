"""The search of one einsum: candidates flow from the builders through the timer to the database."""

import math
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_COMPLETED, wait
from dataclasses import dataclass
from functools import partial
from threading import Lock
from typing import Any

from feinsum.plan import count_work
from feinsum.recipe import Code, Params
from feinsum.spaces.base import Space
from feinsum.spaces.user import UserSpace
from feinsum.store import Outcome, Trial
from feinsum.tuning.finals import Finalist, Shortlist
from feinsum.tuning.search.proposals import Candidate, Search
from feinsum.tuning.workers.builder import Builder, Built, SpaceName
from feinsum.tuning.workers.child import Failure
from feinsum.tuning.workers.dispatch import Request
from feinsum.tuning.workers.pool import WorkerPool
from feinsum.tuning.workers.timer import Timing
from feinsum.tuning.workers.timing_worker import SearchKey, TimingWorker

_TICK_SECONDS = 0.1
_MOST_SEEDS = 16
_OPENING_SEARCH = Lock()
"""Making a study changes, and then restores, the process's logging and warning settings."""


@dataclass(frozen=True)
class _PendingTrial:
    candidate: Candidate
    is_trial: bool
    """This is false for a point of an earlier run, which is only timed again for comparison."""
    required: bool
    """A required trial is measured even when the time is up."""
    code: Code | None = None


class TrialPipeline:
    """Call `advance` until it returns False. Nothing in it waits for one process alone."""

    def __init__(
        self,
        pool: WorkerPool,
        spaces: Sequence[Space],
        history: Sequence[Trial],
        on_trial: Callable[[Trial], None],
    ) -> None:
        with _OPENING_SEARCH:
            self.search = Search(spaces, history)
        self.shortlist = Shortlist([one.name for one in spaces if isinstance(one, UserSpace)])
        self.default_seconds: float | None = None
        self._pool = pool
        self._spaces = {space.name: space for space in spaces}
        self._first = spaces[0]
        self._key = SearchKey.of(self._first)
        self._work = count_work(self._first.expr, self._first.sizes)
        self._history = history
        self._on_trial = on_trial
        self._default: Candidate | None = None
        # Builders would idle while one of them finds the default, so they look for more points.
        seeds = range(1 if pool.shares_cores else min(pool.fair_share, _MOST_SEEDS))
        searched = next((space for space in spaces if not space.is_small), None)
        self._unsurveyed = deque((space, 0) for space in spaces)
        self._unsurveyed += [(searched, seed) for seed in seeds[len(spaces) :] if searched]
        self._to_build: deque[_PendingTrial] = deque()
        self._to_time: deque[tuple[_PendingTrial, Built]] = deque()
        self._building: dict[Request, Callable[[Any], None]] = {}
        self._timing: dict[Request, tuple[_PendingTrial, Built]] = {}
        self._preparing: list[Request] = [pool.prepare(self._key)]
        self._unfinished: list[_PendingTrial] = []
        self._proposed = 0
        self._surveyed_first = False

    def revisit(self, candidate: Candidate, code: Code | None) -> None:
        """Time a point of an earlier run as well, from its stored `code` or generated again."""
        self._enqueue(_PendingTrial(candidate, is_trial=False, required=True, code=code))

    def advance(self, trial_limit: float, must_end: bool) -> bool:
        """Hand out work and take in results for a moment. Return whether there is more to do."""
        if must_end:
            self._drop_optional_work()
            trial_limit = 0
        self._feed_timers()
        more_to_feed = self._feed_builder(trial_limit, must_end)
        self._take_replies(0 if more_to_feed else _TICK_SECONDS)
        wants_trials = self._proposed < trial_limit and not self.search.exhausted
        return wants_trials or not self._surveyed_first or bool(self._unfinished or self._timing)

    def compare(self, finalists: Sequence[Finalist]) -> list[float] | None:
        """Time the finalists on one device. Return None if one of them took the timer down."""
        self._abandon_builds()
        limit = sum(self._pool.timing_limit(self._work, each.seconds) for each in finalists)
        builds = [each.built for each in finalists]
        job = partial(TimingWorker.compare, limit=limit, key=self._key, finalists=builds)
        reply = self._pool.time(self._key, job, is_urgent=True).reply.result()
        return None if isinstance(reply, Failure) else list(reply)

    def _take_replies(self, timeout: float) -> None:
        requests = [*self._preparing, *self._timing, *self._building]
        done, _ = wait([request.reply for request in requests], timeout, FIRST_COMPLETED)
        for request in (request for request in requests if request.reply in done):
            reply = request.reply.result()
            if request in self._timing:
                self._on_timed(*self._timing.pop(request), reply)
            elif request in self._building:
                self._building.pop(request)(reply)
            else:
                self._preparing.remove(request)

    def _drop_optional_work(self) -> None:
        self._to_build = deque(job for job in self._to_build if job.required)
        self._to_time = deque(pair for pair in self._to_time if pair[0].required)
        self._unfinished = [job for job in self._unfinished if job.required]
        for request, (job, _) in list(self._timing.items()):
            if not job.required and self._pool.dispatcher.withdraw(request):
                del self._timing[request]
        built = sum(job.required for job, _ in (*self._to_time, *self._timing.values()))
        if self._surveyed_first and built >= len(self._unfinished):
            self._abandon_builds()

    def _abandon_builds(self) -> None:
        self._building.clear()
        self._pool.abandon_builds(self._key)

    def _feed_timers(self) -> None:
        """Queue one more than the timers can take, so that none waits.

        The rest face a later best.
        """
        while self._to_time and len(self._timing) <= len(self._pool.timing):
            job, built = self._to_time.popleft()
            to_beat = math.inf if job.required else self.shortlist.time_to_beat(built)
            limit = self._pool.timing_limit(self._work, to_beat if to_beat < math.inf else None)
            measure = partial(
                TimingWorker.measure, limit=limit, key=self._key, built=built, to_beat=to_beat
            )
            request = self._pool.time(self._key, measure, is_urgent=job.required)
            self._timing[request] = job, built

    def _feed_builder(self, trial_limit: float, must_end: bool) -> bool:
        """Give one builder a job, so that the timer never waits for many proposals in a row."""
        if not self._may_build():
            return False
        if self._unsurveyed and self._unsurveyed[0] == (self._first, 0):
            self._survey()
        elif self._to_build:
            self._build(self._to_build.popleft())
        elif must_end or self._proposed >= trial_limit:
            return False
        elif self._unsurveyed:
            self._survey()
        elif self._surveyed_first and self.search.can_propose:
            self._propose()
        else:
            return False
        return True

    def _may_build(self) -> bool:
        pool, untimed = self._pool, len(self._to_time) + len(self._timing)
        if pool.shares_cores and len(pool.timing) <= 1 and untimed:
            return False  # building and timing take turns
        if untimed > 2 * pool.fair_share:
            return False
        if len(self._building) < pool.fair_share:
            return True
        return len(self._building) < len(pool.building) and pool.has_idle_builder

    def _name(self, space: Space, params: Params | None = None) -> SpaceName:
        return SpaceName.for_export(space, params) if self._pool.is_remote else SpaceName.of(space)

    def _survey(self) -> None:
        space, seed = self._unsurveyed.popleft()
        call = Builder.starting_points, self._name(space), seed
        is_urgent = (space, seed) == (self._first, 0)
        request = self._pool.build(self._key, *call, is_urgent=is_urgent)
        handler = self._on_surveyed_again if seed else self._on_surveyed
        self._building[request] = partial(handler, space)

    def _propose(self) -> None:
        if candidate := self.search.propose():
            self._proposed += 1
            self._enqueue(
                _PendingTrial(candidate, is_trial=True, required=candidate == self._default)
            )

    def _enqueue(self, job: _PendingTrial) -> None:
        self._to_build.append(job)
        self._unfinished.append(job)

    def _build(self, job: _PendingTrial) -> None:
        ask = partial(self._pool.build, self._key, is_urgent=job.required)
        if job.code is not None:
            request = ask(Builder.compile, job.code)
        else:
            space, params = self._spaces[job.candidate.space], job.candidate.params
            request = ask(Builder.build, self._name(space, params), params)
        self._building[request] = partial(self._on_built, job)

    def _on_surveyed(self, space: Space, reply: list[Params] | Failure) -> None:
        if isinstance(reply, Failure):
            message = f"no starting points: {reply.message}"
            self._on_trial(Trial(space.name, space.version, {}, reply.outcome, None, message))
            reply = []
        self.search.open(space, reply)
        if space is self._first:
            self._surveyed_first = True
            if reply:
                self._start_with(
                    Candidate(space.name, space.version, space.assess(reply[0]).params)
                )

    def _on_surveyed_again(self, space: Space, reply: list[Params] | Failure) -> None:
        if not isinstance(reply, Failure):  # the first survey would have failed too, and said why
            self.search.add_starts(space, reply)

    def _start_with(self, default: Candidate) -> None:
        self._default = default
        if default in map(Candidate.of, self._history):
            self.revisit(default, None)
        else:
            self._propose()

    def _on_built(self, job: _PendingTrial, reply: Built | Failure) -> None:
        if isinstance(reply, Failure):
            self._finish(job, reply.outcome, None, reply.message)
        else:
            self._to_time.append((job, reply))

    def _on_timed(self, job: _PendingTrial, built: Built, reply: Timing | Failure) -> None:
        if isinstance(reply, Failure):
            self._finish(job, reply.outcome, None, reply.message)
            return
        is_stored = job.code is not None
        self.shortlist.add(Finalist(job.candidate, built, reply.seconds, is_stored))
        if job.candidate == self._default and not is_stored:
            self.default_seconds = reply.seconds
        self._finish(job, reply.outcome, reply.seconds, "")

    def _finish(
        self, job: _PendingTrial, outcome: Outcome, seconds: float | None, message: str
    ) -> None:
        self._unfinished = [other for other in self._unfinished if other is not job]
        if job.is_trial:
            self.search.tell(job.candidate, seconds)
            self._on_trial(job.candidate.trial(outcome, seconds, message))
