"""One search of one einsum, from its stored history to its new records."""

import time
from collections.abc import Sequence
from dataclasses import replace

from feinsum.canonical import CanonicalForm
from feinsum.device import Ceilings
from feinsum.errors import ArgumentError, DatabaseError, TuningError
from feinsum.plan import count_work
from feinsum.resolve import Resolver
from feinsum.spaces.base import Space, default_point
from feinsum.spaces.compose import ComposedSpace
from feinsum.store import Database, Outcome, Record, Trial, read_sound_code
from feinsum.tuning.budget import Budget
from feinsum.tuning.pipeline import TrialPipeline
from feinsum.tuning.progress import progress_bar
from feinsum.tuning.result import Ending, Result
from feinsum.tuning.search.proposals import RESERVED_TRIALS, Candidate
from feinsum.tuning.search.warm_start import find_hints
from feinsum.tuning.workers.pool import WorkerPool


def allowed_records(database: Database, form: CanonicalForm, space: Space) -> list[Record]:
    """Return the records of the space's device and sizes that it allows, fastest first."""
    device, sizes = space.device, form.callers_sizes(space.sizes)
    return [
        record
        for record in database.records(form, backend=device.backend, name=device.name)
        if record.sizes == sizes and not space.allowed.objection(record.recipe, space.sizes)
    ]


class TuningRun:
    def __init__(
        self, pool: WorkerPool, database: Database, form: CanonicalForm, spaces: Sequence[Space]
    ) -> None:
        self._start = time.monotonic()
        self._database = database
        self._form = form
        self._spaces = spaces
        self._first = first = spaces[0]
        never_old = {space.name for space in spaces if isinstance(space, ComposedSpace)}
        self._history = [
            trial
            for trial in database.trials(form, first.device, first.sizes)
            if trial.outcome != Outcome.NOT_ALLOWED and trial.space not in never_old
        ]
        self._study = database.begin_study(form, first.device, first.sizes)
        self._trials: list[Trial] = []
        self._pipeline = TrialPipeline(pool, spaces, self._history, self._keep)
        self._pipeline.search.add_hints(find_hints(spaces, database.path))

    def search(self, budget: Budget, ceilings: Ceilings | None, label: str) -> Result:
        pipeline, device = self._pipeline, self._first.device
        work = count_work(self._form.expr, self._first.sizes)
        self._revisit_leaders()
        ending: Ending | None = None
        with progress_bar(label) as show:
            while pipeline.advance(budget.trial_limit, must_end=ending is not None):
                spent = (time.monotonic() - self._start) / budget.time_limit
                best, count = pipeline.shortlist.best_seconds, len(self._trials)
                show(max(spent, count / budget.trial_limit), count, best)
                is_near_floor = best and budget.is_good_enough(best, work, device, ceilings)
                if is_near_floor and pipeline.search.has_heard_users(RESERVED_TRIALS):
                    ending = ending or "near_floor"
                elif spent >= 1 and pipeline.search.has_heard_users(1):
                    ending = ending or "seconds"
            self._measure_library_free_default()
            finalists = pipeline.shortlist.hold_finals(pipeline.compare)
        if not finalists:
            raise TuningError(self._explain_defeat(label))
        records = tuple(
            self._database.add_record(
                self._study, each.candidate.trial(Outcome.OK, each.seconds), each.built.code
            )
            for each in finalists
        )
        ending = ending or ("exhausted" if pipeline.search.exhausted else "trials")
        elapsed = time.monotonic() - self._start
        return Result(records, tuple(self._trials), pipeline.default_seconds, elapsed, ending)

    def _keep(self, trial: Trial) -> None:
        self._database.add_trial(self._study, trial)
        self._trials.append(trial)

    def _revisit_leaders(self) -> None:
        """Enter each route's best stored kernel, and a better trial of an interrupted run."""
        entered = allowed_records(self._database, self._form, self._first)
        routes = set()
        for record in list(entered):
            try:
                if record.route not in routes:
                    self._pipeline.revisit(
                        Candidate.of(record), read_sound_code(record, self._form.expr)
                    )
                    routes.add(record.route)
            except DatabaseError:  # its files cannot serve, but a trial may still name its point
                entered.remove(record)
        versions = {(space.name, space.version) for space in self._spaces}
        timed = (t for t in self._history if t.seconds and (t.space, t.space_version) in versions)
        leader = min(timed, key=lambda trial: trial.seconds or 0, default=None)
        if leader and Candidate.of(leader) not in map(Candidate.of, entered):
            self._pipeline.revisit(Candidate.of(leader), None)

    def _measure_library_free_default(self) -> None:
        """However soon the library ends a search, `library=False` gets no worse than untuned."""
        first, shortlist = self._first, self._pipeline.shortlist
        if not shortlist.is_led_by_library:
            return
        allowed = replace(first.allowed, library=False)
        spaces = (first.resolver or Resolver(first.device)).spaces(first.expr, first.sizes, allowed)
        spaces = [one for one in spaces if any(one.name == ours.name for ours in self._spaces)]
        if not spaces or spaces[0].name in shortlist.library_free_spaces:
            return
        try:
            space, params = default_point(spaces)
        except ArgumentError:  # only the library keeps within the cap
            return
        candidate = Candidate(space.name, space.version, space.assess(params).params)
        self._pipeline.revisit(candidate, None)
        while self._pipeline.advance(0, must_end=True):
            pass

    def _explain_defeat(self, label: str) -> str:
        trials, device = self._trials or self._history, self._first.device
        text = f"no correct kernel was found for {label} on {device} in {len(trials)} trials"
        failed = next((trial for trial in trials if trial.message), None)
        return (
            f"{text}; the first failure was {failed.outcome}: {failed.message}" if failed else text
        )
