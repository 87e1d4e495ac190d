"""The coordinator: it owns the processes and the database, and tunes one einsum after another."""

import time
import warnings
from collections import Counter
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal, Self, TypeAlias

from feinsum.backends import DeviceLike, find_device
from feinsum.canonical import CanonicalForm, canonical_form
from feinsum.device import Ceilings, Device
from feinsum.errors import ArgumentError, DatabaseError, FeinsumError, TuningError
from feinsum.expr import BatchedEinsum, Sizes, check_sizes, resolve_shape
from feinsum.plan import complete_sizes, count_work
from feinsum.recipe import Allowances
from feinsum.spaces import default_point, spaces_for
from feinsum.spaces.space import Space
from feinsum.store import Database, DatabaseLike, Outcome, Record, Trial, read_code
from feinsum.tuning.budget import DEFAULT_NEAR_FLOOR, Budget, check_count
from feinsum.tuning.child import Failure
from feinsum.tuning.crew import SET_UP_SECONDS, Crew
from feinsum.tuning.memory import check_fits
from feinsum.tuning.pipeline import Pipeline
from feinsum.tuning.progress import progress_bar
from feinsum.tuning.search import Candidate
from feinsum.tuning.timer import Timer

Ending: TypeAlias = Literal["trials", "seconds", "near_floor", "exhausted"]


@dataclass(frozen=True)
class Result:
    """What came of tuning one einsum."""

    finalists: tuple[Record, ...]
    """Fastest first."""
    trials: tuple[Trial, ...]
    default_seconds: float | None
    """None if the untuned default failed."""
    elapsed: float
    ended_by: Ending

    @property
    def best(self) -> Record:
        return self.finalists[0]

    @property
    def outcomes(self) -> dict[str, int]:
        return dict(Counter(trial.outcome.value for trial in self.trials).most_common())

    @property
    def trials_per_second(self) -> float:
        return len(self.trials) / self.elapsed

    def to_json(self) -> dict[str, Any]:
        return {
            "best": self.best.to_json(),
            "finalists": [record.to_json() for record in self.finalists],
            "default_seconds": self.default_seconds,
            "trials": len(self.trials),
            "outcomes": self.outcomes,
            "elapsed": self.elapsed,
            "trials_per_second": self.trials_per_second,
            "ended_by": self.ended_by,
        }


def tune(
    expr: BatchedEinsum,
    device: DeviceLike = None,
    *,
    sizes: Sizes | None = None,
    trials: int | None = None,
    seconds: float | None = None,
    workers: int | None = None,
    database: DatabaseLike = None,
    near_floor: float | None = DEFAULT_NEAR_FLOOR,
    library: bool = True,
    tf32: bool = False,
    scratch_bytes: int | None = None,
) -> Record:
    """Search for the fastest kernel of `expr` on `device`, store it and return its record.

    The search ends after `trials` candidates or `seconds`, whichever comes first (25 seconds if
    neither is given), or once a kernel reaches the fraction `near_floor` of the floor.
    `library`, `tf32` and `scratch_bytes` limit the candidates as they limit `compile`.
    """
    budget, allowed = Budget(trials, seconds, near_floor), Allowances(library, tf32, scratch_bytes)
    sizes = tuning_sizes(expr, sizes, find_device(device))
    with Tuner(device, workers=workers, database=database, allowed=allowed) as tuner:
        return tuner.tune(expr, sizes, budget).best


def tuning_sizes(expr: BatchedEinsum, given: Sizes | None, device: Device) -> dict[str, int]:
    """`given`, completed, if the einsum can be measured at those sizes."""
    canonical_form(expr)  # refuses what is not an expression
    sizes = complete_sizes(expr, check_sizes(expr, {} if given is None else given), device.kind)
    if 0 in resolve_shape(expr.extents.values(), sizes):
        raise ArgumentError(f"{expr.subscripts} has an axis of length 0, so nothing to measure")
    check_fits(expr, sizes, device)
    return sizes


def first_equals(problems: Sequence[tuple[BatchedEinsum, Sizes]]) -> list[int]:
    """For each einsum, the number of the first that has its canonical form and its sizes."""
    firsts: dict[object, int] = {}
    forms = ((canonical_form(expr), sizes) for expr, sizes in problems)
    identities = ((form.key, *form.canonical_sizes(sizes).values()) for form, sizes in forms)
    return [firsts.setdefault(identity, number) for number, identity in enumerate(identities)]


class Tuner:
    """A context manager that keeps its processes from one einsum to the next."""

    def __init__(
        self,
        device: DeviceLike = None,
        *,
        workers: int | None = None,
        database: DatabaseLike = None,
        allowed: Allowances | None = None,
    ) -> None:
        check_count("workers", workers)
        self.device = find_device(device)
        self._allowed = allowed or Allowances()
        self._crew = Crew(self.device, workers)
        self._location = database
        self._exits = ExitStack()

    def __enter__(self) -> Self:
        self.database = self._exits.enter_context(Database.open_for_writing(self._location))
        self._exits.callback(self._crew.stop)
        return self

    def __exit__(self, *exception: object) -> None:
        self._exits.close()

    def tune(
        self,
        expr: BatchedEinsum,
        sizes: Sizes | None = None,
        budget: Budget | None = None,
        *,
        label: str | None = None,
        spaces: Sequence[type[Space]] | None = None,
    ) -> Result:
        """Tune `expr` in `spaces`, by default in all that apply. `label` heads the progress bar."""
        callers_sizes = tuning_sizes(expr, sizes, self.device)
        form = canonical_form(expr)
        try:
            self._crew.warm_up()
            chosen = self._open_spaces(form.expr, form.canonical_sizes(callers_sizes), spaces)
            result = self._search(form, chosen, budget or Budget(), label or expr.subscripts)
            self._crew.timer.call(SET_UP_SECONDS, Timer.release)
        except BaseException:
            self._crew.stop()  # nobody will take the replies that are on their way
            raise
        return result

    @cached_property
    def _ceilings(self) -> Ceilings | None:
        if stored := self.database.ceilings(self.device):
            return stored
        try:
            reply: Ceilings | Failure = self._crew.timer.call(SET_UP_SECONDS, Timer.ceilings)
        except FeinsumError as error:
            reply = Failure.of(Outcome.LAUNCH_FAILED, error)
        if isinstance(reply, Failure):
            warnings.warn(f"{self.device} has no known floor: {reply.message}", stacklevel=1)
            return None
        self.database.add_ceilings(self.device, reply)
        return reply

    def _open_spaces(
        self, expr: BatchedEinsum, sizes: Sizes, kinds: Sequence[type[Space]] | None
    ) -> list[Space]:
        sizes = {name: sizes[name] for name in expr.size_parameters}
        if kinds is None:
            return spaces_for(expr, sizes, self.device, self._allowed)
        given = (kind(expr, sizes, self.device, self._allowed) for kind in kinds)
        spaces = [space for space in given if space.applies()]
        if not spaces:
            raise ArgumentError(f"none of the given spaces applies to {expr.subscripts}")
        return spaces

    def _search(
        self, form: CanonicalForm, spaces: Sequence[Space], budget: Budget, label: str
    ) -> Result:
        sizes = spaces[0].sizes
        ceilings, work = self._ceilings, count_work(form.expr, sizes)
        start = time.monotonic()
        past = self.database.trials(form, self.device, sizes)
        history = [trial for trial in past if trial.outcome != Outcome.NOT_ALLOWED]
        study = self.database.begin_study(form, self.device, sizes)
        trials: list[Trial] = []

        def keep(trial: Trial) -> None:
            self.database.add_trial(study, trial)
            trials.append(trial)

        pipeline = Pipeline(self._crew, spaces, history, keep)
        self._revisit_leaders(pipeline, form, spaces, history)
        ending: Ending | None = None
        with progress_bar(label) as show:
            while pipeline.advance(budget.trial_limit, must_end=ending is not None):
                spent = (time.monotonic() - start) / budget.time_limit
                best = pipeline.shortlist.best_seconds
                show(max(spent, len(trials) / budget.trial_limit), len(trials), best)
                if best and budget.is_good_enough(best, work, self.device, ceilings):
                    ending = ending or "near_floor"
                elif spent >= 1:
                    ending = ending or "seconds"
            self._measure_a_library_free_kernel(pipeline, spaces)
            finalists = pipeline.shortlist.hold_finals(pipeline.compare)
        if not finalists:
            raise TuningError(_explain_defeat(label, self.device, trials or history))
        records = tuple(
            self.database.add_record(study, f.candidate.trial(Outcome.OK, f.seconds), f.built.code)
            for f in finalists
        )
        ending = ending or ("exhausted" if pipeline.search.exhausted else "trials")
        elapsed = time.monotonic() - start
        return Result(records, tuple(trials), pipeline.default_seconds, elapsed, ending)

    def _measure_a_library_free_kernel(self, pipeline: Pipeline, spaces: Sequence[Space]) -> None:
        """A search that the library ended early still leaves a record for `library=False`."""
        if pipeline.shortlist.best_seconds is None or pipeline.shortlist.has_library_free:
            return
        allowed = replace(self._allowed, library=False)
        try:
            space, params = default_point(spaces[0].expr, spaces[0].sizes, self.device, allowed)
        except ArgumentError:  # only the library keeps within the cap
            return
        if any(searched.name == space.name for searched in spaces):
            pipeline.revisit(
                Candidate(space.name, space.version, space.assess(params).params), None
            )
            while pipeline.advance(0, must_end=True):
                pass

    def _revisit_leaders(
        self,
        pipeline: Pipeline,
        form: CanonicalForm,
        spaces: Sequence[Space],
        history: Sequence[Trial],
    ) -> None:
        """Enter each route's best stored kernel, and a better trial of an interrupted run."""
        sizes = form.callers_sizes(spaces[0].sizes)
        records = self.database.records(form, backend=self.device.backend, name=self.device.name)
        entered = [record for record in records if record.sizes == sizes]
        routes = set()
        for record in list(entered):
            if record.route in routes or self._allowed.objection(record.recipe, spaces[0].sizes):
                continue
            try:
                pipeline.revisit(Candidate.of(record), read_code(record))
                routes.add(record.route)
            except DatabaseError:  # its files are gone, but a trial may still name its point
                entered.remove(record)
        versions = {(space.name, space.version) for space in spaces}
        timed = (t for t in history if t.seconds and (t.space, t.space_version) in versions)
        leader = min(timed, key=lambda trial: trial.seconds or 0, default=None)
        if leader and Candidate.of(leader) not in map(Candidate.of, entered):
            pipeline.revisit(Candidate.of(leader), None)


def _explain_defeat(label: str, device: Device, trials: Sequence[Trial]) -> str:
    text = f"no correct kernel was found for {label} on {device} in {len(trials)} trials"
    failed = next((trial for trial in trials if trial.message), None)
    return f"{text}; the first failure was {failed.outcome}: {failed.message}" if failed else text
