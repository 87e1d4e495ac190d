"""The search of one einsum: candidates flow from the builders through the timer to the database."""

import math
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from feinsum.errors import TuningError
from feinsum.plan import count_work
from feinsum.recipe import Code, Params
from feinsum.spaces.space import Space
from feinsum.store import Outcome, Trial
from feinsum.tuning import crew as limits
from feinsum.tuning.builder import Builder, Built, SpaceName
from feinsum.tuning.child import Child, Failure, wait_for
from feinsum.tuning.crew import Crew
from feinsum.tuning.finals import Entrant, Shortlist
from feinsum.tuning.search import Candidate, Search
from feinsum.tuning.timer import Timer, Timing

_TICK_SECONDS = 0.1
_FATAL = (Outcome.CRASHED, Outcome.TIMED_OUT, Outcome.LAUNCH_FAILED)
"""After these the timer is replaced: a fault spoils a CUDA context for good."""


@dataclass(frozen=True)
class _Job:
    candidate: Candidate
    is_trial: bool
    """False for a point of an earlier run, which is only timed again for comparison."""
    required: bool
    """Measured even when the time is up."""
    code: Code | None = None


class Pipeline:
    """Call `advance` until it returns False. Nothing in it waits for one process alone."""

    def __init__(
        self,
        crew: Crew,
        spaces: Sequence[Space],
        history: Sequence[Trial],
        on_trial: Callable[[Trial], None],
    ) -> None:
        self.search = Search(spaces, history)
        self.shortlist = Shortlist()
        self.default_seconds: float | None = None
        self._crew = crew
        self._spaces = {space.name: space for space in spaces}
        self._first = spaces[0]
        self._work = count_work(self._first.expr, self._first.sizes)
        self._history = history
        self._on_trial = on_trial
        self._default: Candidate | None = None
        # Builders would idle while one of them finds the default, so they look for more points.
        seeds = range(1 if crew.shares_cores else len(crew.builders))
        searched = next((space for space in spaces if not space.is_small), None)
        self._unsurveyed = deque((space, 0) for space in spaces)
        self._unsurveyed += [(searched, seed) for seed in seeds[len(spaces) :] if searched]
        self._to_build: deque[_Job] = deque()
        self._to_time: deque[tuple[_Job, Built]] = deque()
        self._handlers: dict[Child, Callable[[Any], None]] = {}
        self._unfinished: list[_Job] = []
        self._proposed = 0
        self._surveyed_first = False
        self._timer_prepared = False

    def revisit(self, candidate: Candidate, code: Code | None) -> None:
        """Time a point of an earlier run as well, from its stored `code` or generated again."""
        self._enqueue(_Job(candidate, is_trial=False, required=True, code=code))

    def advance(self, trial_limit: float, must_end: bool) -> bool:
        """Hand out work and take in results, for a moment. Returns whether there is more to do."""
        if must_end:
            self._drop_optional_work()
            trial_limit = 0
        self._feed_timer()
        more_to_feed = self._feed_builder(trial_limit, must_end)
        for child in wait_for(self._crew.children, 0 if more_to_feed else _TICK_SECONDS):
            reply = child.receive()
            if handler := self._handlers.pop(child, None):  # else its work was abandoned
                handler(reply)
        wants_trials = self._proposed < trial_limit and not self.search.exhausted
        is_opening = not self._surveyed_first
        return wants_trials or is_opening or bool(self._unfinished) or self._crew.timer.busy

    def compare(self, entrants: Sequence[Entrant]) -> list[float] | None:
        """The finalists' times, or None if one of them took the timer down."""
        self._crew.silence_builders()
        timer = self._crew.timer
        if not self._timer_prepared:
            self._prepare_timer()
            self._handlers.pop(timer)(timer.receive())
        limit = sum(self._crew.timing_limit(self._work, each.seconds) for each in entrants)
        reply = timer.call(limit, Timer.compare, [each.built for each in entrants])
        self._timer_prepared = not isinstance(reply, Failure)
        return None if isinstance(reply, Failure) else list(reply)

    def _drop_optional_work(self) -> None:
        self._to_build = deque(job for job in self._to_build if job.required)
        self._to_time = deque(pair for pair in self._to_time if pair[0].required)
        self._unfinished = [job for job in self._unfinished if job.required]
        if self._surveyed_first and len(self._to_time) >= len(self._unfinished):
            for builder in self._crew.builders:
                self._handlers.pop(builder, None)
            self._crew.silence_builders()

    def _feed_timer(self) -> None:
        timer = self._crew.timer
        if timer.busy:
            return
        is_disturbed = self._crew.shares_cores and any(b.busy for b in self._crew.builders)
        if not self._timer_prepared:
            self._prepare_timer()
        elif self._to_time and not is_disturbed:
            job, built = self._to_time.popleft()
            to_beat = math.inf if job.required else self.shortlist.time_to_beat(built)
            limit = self._crew.timing_limit(self._work, to_beat if to_beat < math.inf else None)
            timer.submit(limit, Timer.measure, built, to_beat)
            self._handlers[timer] = partial(self._on_timed, job, built)

    def _prepare_timer(self) -> None:
        timer, space = self._crew.timer, self._first
        timer.submit(limits.SET_UP_SECONDS, Timer.prepare, space.expr, space.sizes)
        self._handlers[timer] = self._on_prepared

    def _feed_builder(self, trial_limit: float, must_end: bool) -> bool:
        """Give one builder a job, so that the timer never waits for many proposals in a row."""
        builder = next((each for each in self._crew.builders if not each.busy), None)
        if builder is None or self._timer_is_behind():
            return False
        if self._unsurveyed and self._unsurveyed[0] == (self._first, 0):
            self._survey(builder)
        elif self._to_build:
            self._build(builder, self._to_build.popleft())
        elif must_end or self._proposed >= trial_limit:
            return False
        elif self._unsurveyed:
            self._survey(builder)
        elif self._surveyed_first and self.search.can_propose:
            self._propose()
        else:
            return False
        return True

    def _timer_is_behind(self) -> bool:
        if self._crew.shares_cores:  # then building and timing take turns
            return bool(self._to_time) or (self._timer_prepared and self._crew.timer.busy)
        return len(self._to_time) > 2 * len(self._crew.builders)

    def _survey(self, builder: Child) -> None:
        space, seed = self._unsurveyed.popleft()
        builder.submit(limits.BUILD_SECONDS, Builder.starting_points, SpaceName.of(space), seed)
        handler = self._on_surveyed_again if seed else self._on_surveyed
        self._handlers[builder] = partial(handler, space)

    def _propose(self) -> None:
        if candidate := self.search.propose():
            self._proposed += 1
            self._enqueue(_Job(candidate, is_trial=True, required=candidate == self._default))

    def _enqueue(self, job: _Job) -> None:
        self._to_build.append(job)
        self._unfinished.append(job)

    def _build(self, builder: Child, job: _Job) -> None:
        if job.code is not None:
            builder.submit(limits.BUILD_SECONDS, Builder.compile, job.code)
        else:
            space = SpaceName.of(self._spaces[job.candidate.space])
            builder.submit(limits.BUILD_SECONDS, Builder.build, space, job.candidate.params)
        self._handlers[builder] = partial(self._on_built, job)

    def _on_prepared(self, reply: Failure | None) -> None:
        if reply is not None:
            raise TuningError(f"{self._crew.device} could not be set up: {reply.message}")
        self._timer_prepared = True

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

    def _on_built(self, job: _Job, reply: Built | Failure) -> None:
        if isinstance(reply, Failure):
            self._finish(job, reply.outcome, None, reply.message)
        else:
            self._to_time.append((job, reply))

    def _on_timed(self, job: _Job, built: Built, reply: Timing | Failure) -> None:
        if isinstance(reply, Failure):
            if reply.outcome in _FATAL:
                self._crew.timer.stop()
                self._timer_prepared = False
            self._finish(job, reply.outcome, None, reply.message)
            return
        is_stored = job.code is not None
        self.shortlist.add(Entrant(job.candidate, built, reply.seconds, is_stored))
        if job.candidate == self._default and not is_stored:
            self.default_seconds = reply.seconds
        self._finish(job, reply.outcome, reply.seconds, "")

    def _finish(self, job: _Job, outcome: Outcome, seconds: float | None, message: str) -> None:
        self._unfinished = [other for other in self._unfinished if other is not job]
        if job.is_trial:
            self.search.tell(job.candidate, seconds)
            self._on_trial(job.candidate.trial(outcome, seconds, message))
