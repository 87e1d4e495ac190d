"""One search of one einsum, from its stored history to its new records."""

import time
from collections.abc import Callable, Sequence

from feinsum.canonical import CanonicalForm
from feinsum.device import Ceilings
from feinsum.errors import DatabaseError, TuningError
from feinsum.expr import Sizes
from feinsum.plan import count_work
from feinsum.spaces.base import Space
from feinsum.spaces.compose import ComposedSpace
from feinsum.spaces.library import LibrarySpace
from feinsum.spaces.user import UserSpace
from feinsum.store import Database, Outcome, Record, Trial, read_sound_code
from feinsum.tuning.budget import Budget, OutOfTimeError
from feinsum.tuning.finals import Finalist
from feinsum.tuning.pipeline import TrialPipeline
from feinsum.tuning.progress import ShowProgress
from feinsum.tuning.result import Ending, Result
from feinsum.tuning.search.proposals import RESERVED_TRIALS, Candidate
from feinsum.tuning.search.warm_start import find_hints
from feinsum.tuning.turns import Awaited, Turns
from feinsum.tuning.workers.pool import WorkerPool

_FINALS_SHARE = 0.1
_BUILD_SHARE, _BUILD_SECONDS = 0.3, 4.0
"""On a GPU, a build may take this share of the search's time, or this long if that is more."""


def allowed_records(
    database: Database, form: CanonicalForm, sizes: Sizes, space: Space
) -> list[Record]:
    """Return the records at canonical `sizes` on the space's device that it allows, best first."""
    device, callers_sizes = space.device, form.callers_sizes(sizes)
    return [
        record
        for record in database.records(form, backend=device.backend, name=device.name)
        if record.sizes == callers_sizes and not space.allowed.objection(record.recipe, sizes)
    ]


class TuningRun:
    """Spaces take part once they are admitted. `finish` spends what is left of the budget."""

    def __init__(
        self,
        pool: WorkerPool,
        database: Database,
        form: CanonicalForm,
        spaces: Sequence[Space],
        budget: Budget,
        ceilings: Ceilings | None,
        show: ShowProgress,
    ) -> None:
        self._start = time.monotonic()
        self.budget = budget.from_now()
        self.spaces = spaces
        self.ceilings = ceilings
        self._database = database
        self._form = form
        self._show = show
        self._first = first = spaces[0]
        self._work = count_work(form.expr, first.sizes)
        never_old = {space.name for space in spaces if isinstance(space, ComposedSpace)}
        self._history = [
            trial
            for trial in database.trials(form, first.device, first.sizes)
            if trial.outcome != Outcome.NOT_ALLOWED and trial.space not in never_old
        ]
        self._study = database.begin_study(form, first.device, first.sizes)
        self._trials: list[Trial] = []
        self.steps: list[Result] = []
        """The searches of its steps count as parts of this one."""
        self.ending: Ending | None = None
        """This is set once the search is to end before it runs out of trials or points."""
        self.pipeline = TrialPipeline(pool, spaces, self._history, self._keep)
        if not pool.shares_cores:  # a GPU's compiler takes ten times as long over some kernels
            self.pipeline.build_seconds = max(_BUILD_SHARE * self.budget.time_limit, _BUILD_SECONDS)
        self.pipeline.search.add_hints(find_hints(spaces, database.path))
        self._rivals = allowed_records(database, form, first.sizes, first)
        """These are the stored records that it has not timed again, best first."""
        self._revisit_leaders()

    @property
    def spent(self) -> float:
        """Return the fraction of its time that has passed."""
        return (time.monotonic() - self._start) / self.budget.time_limit

    def take_turn(self, trial_limit: float) -> Awaited:
        """Hand out work and take in results. It awaits nothing once it has nothing to do."""
        pipeline, budget = self.pipeline, self.budget
        awaited = pipeline.advance(trial_limit, must_end=self.ending is not None)
        best, count = pipeline.shortlist.best_seconds, len(self._trials + self._steps_trials)
        self._show(max(self.spent, count / budget.trial_limit), count, best)
        if budget.is_overdue and pipeline.lacks_default:
            raise OutOfTimeError
        device = self._first.device
        is_near_floor = best and budget.is_good_enough(best, self._work, device, self.ceilings)
        if is_near_floor and pipeline.search.has_heard_users(RESERVED_TRIALS):
            self.ending = self.ending or "near_floor"
        elif self.spent >= 1 and pipeline.search.has_heard_users(1):
            self.ending = self.ending or "seconds"
        return awaited

    def search(self, trial_limit: float, until: Callable[[], bool] = lambda: False) -> Turns[None]:
        while (awaited := self.take_turn(trial_limit)) and not until():
            yield awaited

    def finish(self, label: str) -> Turns[Result]:
        pipeline = self.pipeline
        yield from self.search(self.budget.trial_limit - len(self._steps_trials))
        self.ending = self.ending or self._ending_by_count()
        if (space := self._unmeasured_library_free()) and not self.budget.is_overdue:
            # However soon the library ends a search, `library=False` gets no worse than untuned.
            pipeline.measure_without_library(space)
            yield from self.search(0)
            space = None
        finalists = yield from self._hold_finals()
        if space:
            finalists[1:] = [each for each in finalists[1:] if each.built.code.recipe.gemms]
        if not finalists:
            raise TuningError(self._explain_defeat(label))
        return Result(
            tuple(map(self._store, finalists)),
            (*self._steps_trials, *self._trials),
            default.seconds if (default := pipeline.shortlist.default) else None,
            time.monotonic() - self._start,
            self.ending,
            tuple(step.best for step in self.steps),
            step_trials=len(self._steps_trials),
        )

    def _hold_finals(self) -> Turns[list[Finalist]]:
        """A record from a moment when the device was faster would outrank the winner for ever."""
        finalists: list[Finalist] = []
        best = self.pipeline.shortlist.best_seconds
        while best:
            ahead = [record for record in self._rivals if record.seconds < best]
            if not self.budget.is_overdue and [record for record in ahead if self._defend(record)]:
                yield from self.search(0)
            elif finalists:
                break
            finalists = self.pipeline.hold_finals(_FINALS_SHARE * self.budget.time_limit)
            best = finalists[0].seconds if finalists else None
        return finalists

    @property
    def _steps_trials(self) -> list[Trial]:
        return [trial for step in self.steps for trial in step.trials]

    def _ending_by_count(self) -> Ending:
        """A chain has few points of its own, and is exhausted only if its steps are."""
        if self.pipeline.has_points:
            return "trials"
        cut_short = (one.ended_by for one in self.steps if one.ended_by in ("trials", "seconds"))
        return next(cut_short, "exhausted")

    def _keep(self, trial: Trial) -> None:
        self._database.add_trial(self._study, trial)
        self._trials.append(trial)

    def _store(self, finalist: Finalist) -> Record:
        trial = finalist.candidate.trial(Outcome.OK, finalist.seconds)
        return self._database.add_record(self._study, trial, finalist.built.code)

    def _revisit_leaders(self) -> None:
        """Enter each route's best stored kernel, and a better trial of an interrupted run."""
        stored, routes = list(map(Candidate.of, self._rivals)), set()
        for record in list(self._rivals):
            if record.route not in routes and self._defend(record):
                routes.add(record.route)
        timed = (trial for trial in self._history if trial.seconds and self._is_current(trial))
        leader = min(timed, key=lambda trial: trial.seconds or 0, default=None)
        if leader and Candidate.of(leader) not in stored:
            self.pipeline.revisit(Candidate.of(leader))

    def _defend(self, record: Record) -> bool:
        """Have a stored record timed again, and tell whether it can be."""
        self._rivals.remove(record)
        try:
            code = read_sound_code(record, self._form.expr)
        except DatabaseError:  # its files cannot serve, so a call would generate it again too
            if not self._is_current(record):
                return False
            code = None
        self.pipeline.defend(Candidate.of(record), code)
        return True

    def _is_current(self, point: Trial | Record) -> bool:
        return (point.space, point.space_version) in {(s.name, s.version) for s in self.spaces}

    def _unmeasured_library_free(self) -> Space | None:
        """Find the space that `library=False` would take, if the library leads without a rival."""
        shortlist = self.pipeline.shortlist
        generating = (one for one in self.spaces if not isinstance(one, LibrarySpace | UserSpace))
        space = next(generating, None) if shortlist.is_led_by_library else None
        return None if space and space.name in shortlist.library_free_spaces else space

    def _explain_defeat(self, label: str) -> str:
        trials, device = self._trials or self._history, self._first.device
        text = f"no correct kernel was found for {label} on {device} in {len(trials)} trials"
        failed = next((trial for trial in trials if trial.message), None)
        return (
            f"{text}; the first failure was {failed.outcome}: {failed.message}" if failed else text
        )
