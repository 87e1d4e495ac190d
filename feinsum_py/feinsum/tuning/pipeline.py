"""The search of one einsum: candidates flow from the builders through the timer to the database."""

import math
import time
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import wait
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from threading import Lock
from typing import Any, Literal, TypeAlias

from feinsum.expr.program.index_uses import index_uses
from feinsum.plan import count_work
from feinsum.recipe import Code, Params
from feinsum.spaces.base import Space
from feinsum.spaces.user import UserSpace
from feinsum.store import Outcome, Trial
from feinsum.tuning.finals import Finalist, Shortlist
from feinsum.tuning.search.proposals import Candidate, Search
from feinsum.tuning.turns import AT_ONCE, Awaited
from feinsum.tuning.workers.builder import BUILD_SECONDS, Builder, Built, SpaceName
from feinsum.tuning.workers.child import Failure
from feinsum.tuning.workers.dispatch import Request
from feinsum.tuning.workers.pool import WorkerPool
from feinsum.tuning.workers.timer import Timing
from feinsum.tuning.workers.timing_worker import SearchKey, TimingWorker

FirstPoint: TypeAlias = Literal["default", "required", "optional"]
"""Unless it is optional, it is measured however late it is."""

_GRACE_SECONDS = 1.5
"""Builds that would disturb the finals get this long, which a new builder would take to start."""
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
    is_default: bool = False
    is_stored: bool = False


class TrialPipeline:
    """Admit some spaces, and call `advance` until it awaits nothing. Only the finals block."""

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
        self.proposed = 0
        self.build_seconds = math.inf
        """The build of a point that is not required is given up after this long."""
        self.lacks_default = True
        """This holds until the untuned default has been measured, or has failed."""
        self._pool = pool
        self._spaces = {space.name: space for space in spaces}
        first = spaces[0]
        self._key = SearchKey.of(first)
        self._work = count_work(first.expr, first.sizes)
        self._on_trial = on_trial
        self._binaries = pool.binaries_for_whole(self._key)
        self._unsurveyed: deque[tuple[Space, int]] = deque()
        self._unopened: set[Space] = set()
        self._leads: dict[Space, bool] = {}
        """The first point of these is required. The value says if it is the untuned default."""
        self._to_build: deque[_PendingTrial] = deque()
        self._to_time: deque[tuple[_PendingTrial, Built]] = deque()
        self._building: dict[Request, Callable[[Any], None]] = {}
        self._timing: dict[Request, tuple[_PendingTrial, Built]] = {}
        self._errands: dict[Request, Callable[[Any], None]] = {}
        """These requests are seen through even when the time is up."""
        self._unfinished: list[_PendingTrial] = []
        self._is_prepared = False
        self._kill_at = math.inf
        self._prepare(first)

    @property
    def fair_share(self) -> int:
        return self._pool.fair_share(self._key)

    @property
    def has_points(self) -> bool:
        return bool(self._unopened) or self.search.can_propose

    def admit(self, spaces: Sequence[Space], first: FirstPoint = "default") -> None:
        """Let `spaces` take part. `first` says what the first point of the first one is."""
        if first != "optional":
            self._leads[spaces[0]] = first == "default"
        self.lacks_default |= first == "default"
        self._unopened.update(spaces)
        self._unsurveyed.appendleft((spaces[0], 0))
        self._unsurveyed += [(space, 0) for space in spaces[1:]]
        # Builders would idle while one of them finds the default, so they look for more points.
        seeds = range(1 if self._pool.shares_cores else min(self.fair_share, _MOST_SEEDS))
        searched = next((space for space in spaces if not space.is_small), None)
        self._unsurveyed += [(searched, seed) for seed in seeds[len(spaces) :] if searched]

    def revisit(self, candidate: Candidate) -> None:
        """Time a point of an earlier run as well, at no cost of a trial."""
        self._enqueue(_PendingTrial(candidate, is_trial=False, required=True))

    def defend(self, stored: Candidate, code: Code | None) -> None:
        """Enter a record's point in the finals, with its `code` or generated again."""
        self._enqueue(
            _PendingTrial(stored, is_trial=False, required=True, code=code, is_stored=True)
        )

    def measure_default(self, small: Space) -> None:
        """Time the first point of a small space as the untuned default, ahead of the space."""
        self.lacks_default = True
        self._require(small, small.starting_points()[0], is_default=True)

    def measure_without_library(self, space: Space) -> None:
        """Time the point of `space` that `library=False` takes, at no cost of a trial."""

        def on_found(reply: Params | Failure) -> None:
            if not isinstance(reply, Failure):  # only the library may keep within the cap
                self.revisit(_candidate(space, reply))

        name = replace(self._name(space), allowed=replace(space.allowed, library=False))
        request = self._pool.build(self._key, Builder.default_params, name, is_urgent=True)
        self._errands[request] = on_found

    def advance(self, trial_limit: float, must_end: bool) -> Awaited:
        """Take in results and hand out work. Return the replies that it then waits for."""
        self._take_replies()
        if must_end:
            self._drop_optional_work()
            trial_limit = 0
        self._feed_timers()
        if self._feed_builder(trial_limit, must_end):
            return [AT_ONCE]
        wants_trials = self.proposed < trial_limit and self.has_points
        if not (wants_trials or self._leads or self._unfinished or self._timing or self._errands):
            return []
        requests = *self._errands, *self._timing, *self._building
        return [request.reply for request in requests] or [AT_ONCE]

    def hold_finals(self, seconds: float) -> list[Finalist]:
        """Time the finalists again for about `seconds` at most, and return them fastest first."""
        if self._pool.shares_cores:
            grace = min(self._kill_at - time.monotonic(), _GRACE_SECONDS)
            wait([request.reply for request in self._building], max(grace, 0))
        self._building.clear()
        self._pool.abandon_builds(self._key)
        finalists = self.shortlist.hold_finals(partial(self._compare, seconds))
        for finalist in finalists:
            self._binaries.update(finalist.built.binaries)
        return finalists

    def _compare(self, seconds: float, finalists: Sequence[Finalist]) -> list[float] | None:
        """Time the finalists on one device. Return None if one of them took the timer down."""
        limit = sum(self._pool.timing_limit(self._work, each.seconds) for each in finalists)
        builds = [each.built for each in finalists]
        job = partial(
            TimingWorker.compare, limit=limit, key=self._key, finalists=builds, seconds=seconds
        )
        reply = self._pool.time(self._key, job, is_urgent=True).reply.result()
        return None if isinstance(reply, Failure) else list(reply)

    def _prepare(self, space: Space) -> None:
        """A builder works out the right results if it can, since all searches wait for the timer.

        Index arrays are too bulky to go round by a builder.
        """

        def on_planned(checks: bytes | Failure | None) -> None:
            request = self._pool.prepare(self._key, checks if isinstance(checks, bytes) else None)
            self._errands[request] = lambda _: None
            self._is_prepared = True

        if len(self._pool.building) < 2 or index_uses(space.expr):
            on_planned(None)
        else:
            call = Builder.plan_checks, space.expr, space.sizes
            self._errands[self._pool.build(self._key, *call, is_urgent=True)] = on_planned

    def _take_replies(self) -> None:
        for request in [*self._errands, *self._timing, *self._building]:
            if request.reply.done():
                reply = request.reply.result()
                if request in self._timing:
                    self._on_timed(*self._timing.pop(request), reply)
                else:
                    (self._building.pop(request, None) or self._errands.pop(request))(reply)

    def _drop_optional_work(self) -> None:
        self._to_build = deque(job for job in self._to_build if job.required)
        self._to_time = deque(pair for pair in self._to_time if pair[0].required)
        self._unfinished = [job for job in self._unfinished if job.required]
        for request, (job, _) in list(self._timing.items()):
            if not job.required and self._pool.dispatcher.withdraw(request):
                del self._timing[request]
        self._kill_at = min(self._kill_at, time.monotonic() + _GRACE_SECONDS)
        must_kill = self._pool.shares_cores and time.monotonic() >= self._kill_at
        for request in [request for request in self._building if not request.is_urgent]:
            if self._pool.dispatcher.withdraw(request, kill=must_kill):
                del self._building[request]

    def _feed_timers(self) -> None:
        """Queue one more than the timers can take, so that none waits.

        The rest face a later best.
        """
        while self._is_prepared and self._to_time and len(self._timing) <= len(self._pool.timing):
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
        if not self._may_build(must_end):
            return False
        if any(space in self._leads and not seed for space, seed in islice(self._unsurveyed, 1)):
            self._survey()
        elif self._to_build:
            self._build(self._to_build.popleft())
        elif must_end or self.proposed >= trial_limit:
            return False
        elif self._unsurveyed:
            self._survey()
        elif self.search.can_propose and not (self._leads and trial_limit < math.inf):
            self._propose()  # where trials are counted, the default gets the first
        else:
            return False
        return True

    def _may_build(self, must_end: bool) -> bool:
        pool, untimed = self._pool, len(self._to_time) + len(self._timing)
        if pool.shares_cores and len(pool.timing) <= 1 and untimed:
            return False  # building and timing take turns
        if must_end:
            return True  # only what is required is left
        if untimed > 2 * self.fair_share:
            return False
        if len(self._building) < self.fair_share:
            return True
        return len(self._building) < len(pool.building) and pool.has_idle_builder

    def _name(self, space: Space, params: Params | None = None) -> SpaceName:
        return SpaceName.for_export(space, params) if self._pool.is_remote else SpaceName.of(space)

    def _survey(self) -> None:
        space, seed = self._unsurveyed.popleft()
        call = Builder.starting_points, self._name(space), seed
        is_urgent = space in self._leads and not seed
        request = self._pool.build(self._key, *call, is_urgent=is_urgent)
        handler = self._on_surveyed_again if seed else self._on_surveyed
        self._building[request] = partial(handler, space)

    def _propose(self) -> None:
        if candidate := self.search.propose():
            self._enqueue(_PendingTrial(candidate, is_trial=True, required=False))

    def _require(self, space: Space, params: Params, is_default: bool) -> None:
        """A point that was tried before costs no trial."""
        new = self.search.take(space, params)
        candidate = new or _candidate(space, params)
        self._enqueue(_PendingTrial(candidate, bool(new), required=True, is_default=is_default))

    def _enqueue(self, job: _PendingTrial) -> None:
        self.proposed += job.is_trial
        self._to_build.append(job)
        self._unfinished.append(job)

    def _build(self, job: _PendingTrial) -> None:
        ask = partial(self._pool.build, self._key, is_urgent=job.required)
        limit = math.inf
        if job.code is not None:
            request = ask(Builder.compile, job.code)
        else:
            space, params = self._spaces[job.candidate.space], job.candidate.params
            known = dict(self._binaries) if space.is_composed else None
            if not (job.required or space.is_composed or isinstance(space, UserSpace)):
                limit = self.build_seconds
            request = ask(Builder.build, self._name(space, params), params, known, limit=limit)
        self._building[request] = partial(self._on_built, job, limit, time.monotonic())

    def _on_surveyed(self, space: Space, reply: list[Params] | Failure) -> None:
        if isinstance(reply, Failure):
            message = f"no starting points: {reply.message}"
            self._on_trial(Trial(space.name, space.version, {}, reply.outcome, None, message))
            reply = []
        self.search.open(space, reply)
        self._unopened.remove(space)
        if space in self._leads:
            is_default = self._leads.pop(space)
            if reply:
                self._require(space, reply[0], is_default)
            elif is_default:
                self.lacks_default = False

    def _on_surveyed_again(self, space: Space, reply: list[Params] | Failure) -> None:
        if not isinstance(reply, Failure):  # the first survey would have failed too, and said why
            self.search.add_starts(space, reply)

    def _on_built(
        self, job: _PendingTrial, limit: float, start: float, reply: Built | Failure
    ) -> None:
        if job.is_default:  # all of this einsum's kernels may be slow to build
            self.build_seconds = max(self.build_seconds, 2 * (time.monotonic() - start))
        was_hurried = limit < BUILD_SECONDS
        if was_hurried and isinstance(reply, Failure) and reply.outcome == Outcome.TIMED_OUT:
            self._finish(job, Outcome.NOT_ALLOWED, None, f"its build took over {limit:.0f} s")
        elif isinstance(reply, Failure):
            self._finish(job, reply.outcome, None, reply.message)
        else:
            self._to_time.append((job, reply))

    def _on_timed(self, job: _PendingTrial, built: Built, reply: Timing | Failure) -> None:
        if isinstance(reply, Failure):
            self._finish(job, reply.outcome, None, reply.message)
            return
        finalist = Finalist(job.candidate, built, reply.seconds, job.is_stored)
        self.shortlist.add(finalist)
        if job.is_default:
            self.shortlist.default = finalist
            self._binaries.update(built.binaries)
        self._finish(job, reply.outcome, reply.seconds, "")

    def _finish(
        self, job: _PendingTrial, outcome: Outcome, seconds: float | None, message: str
    ) -> None:
        self._unfinished = [other for other in self._unfinished if other is not job]
        if job.is_default:
            self.lacks_default = False
        if job.is_trial:
            self.search.tell(job.candidate, seconds)
            self._on_trial(job.candidate.trial(outcome, seconds, message))


def _candidate(space: Space, params: Params) -> Candidate:
    return Candidate(space.name, space.version, space.assess(params).params)
