"""Tuning one einsum with a pool and a database: its ceilings, its spaces and its searches."""

import warnings
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, partial

from feinsum.canonical import CanonicalForm, canonical_form
from feinsum.device import Ceilings
from feinsum.errors import ArgumentError, BuildError, DeviceMemoryError, TuningError
from feinsum.expr import Sizes
from feinsum.expr.data import IndexArrays
from feinsum.expr.program import Computation
from feinsum.recipe import Allowances
from feinsum.resolve import Resolver
from feinsum.spaces.base import Space
from feinsum.spaces.compose import ComposedSpace, Subproblem
from feinsum.spaces.direct import DirectSpace
from feinsum.spaces.library import LibrarySpace
from feinsum.spaces.user import UserSpace, UserSpaceKind
from feinsum.store import Database, Layers, Outcome, StoredRecords
from feinsum.tuning.budget import Budget, OutOfTimeError
from feinsum.tuning.memory import check_fits
from feinsum.tuning.progress import progress_bar
from feinsum.tuning.result import Result
from feinsum.tuning.run import TuningRun
from feinsum.tuning.stepwise import Stepwise
from feinsum.tuning.turns import Turns, run_to_end
from feinsum.tuning.users import UserSpaceSummary, open_users_spaces
from feinsum.tuning.workers.builder import Builder
from feinsum.tuning.workers.child import Failure
from feinsum.tuning.workers.locks import host_lock
from feinsum.tuning.workers.pool import WorkerPool
from feinsum.tuning.workers.timing_worker import SearchKey, TimingWorker


class Coordinator:
    """Coordinators may share a pool, each in its own thread and with its own open database."""

    def __init__(self, pool: WorkerPool, database: Database, allowed: Allowances) -> None:
        self.device = pool.device
        self.database = database
        self._pool = pool
        self._allowed = allowed
        self._resolver = Resolver(self.device, StoredRecords(self.device, database.path))

    def tune(
        self,
        expr: Computation,
        sizes: Sizes,
        budget: Budget,
        label: str,
        spaces: Sequence[type[Space]] | None = None,
        users: Sequence[UserSpaceKind] = (),
        indices: IndexArrays | None = None,
    ) -> Result:
        """Tune in the built-in `spaces`, by default in all, and beside them in those of `users`."""
        form = canonical_form(expr)
        self._pool.warm_up()
        key = _key_of(form, form.canonical_sizes(sizes))
        given = None if spaces is None else self._given_spaces(key, spaces)
        theirs = open_users_spaces(users, expr, sizes, self.device, self._allowed)
        indices = form.canonical_arrays(indices or {})
        with self._pool.searching(key, indices):
            chosen = given or run_to_end(self._ranked_spaces(key, budget, whole=False))
            result = run_to_end(self._search(form, [*chosen, *theirs], budget, label, indices))
        showings = (
            UserSpaceSummary.of(kind.name, theirs, result.trials, result.finalists)
            for kind in users
        )
        return replace(result, showings=tuple(showings))

    @cached_property
    def _ceilings(self) -> Ceilings | None:
        if stored := self.database.ceilings(self.device):
            return stored
        # Of many searches that start together, one measures and the others find its result.
        with host_lock("ceilings", self._pool.dispatcher.halted):
            if stored := self.database.ceilings(self.device):
                return stored
            if found := self._shipped_ceilings() or self._measure_ceilings():
                self.database.add_ceilings(self.device, found)
            return found

    def _shipped_ceilings(self) -> Ceilings | None:
        """A GPU's name says what it can do. A CPU's does not even say how many cores it has."""
        with Layers.open(self.database.path) as layers:
            return layers.ceilings(self.device) if self.device.kind == "gpu" else None

    def _measure_ceilings(self) -> Ceilings | None:
        if self._pool.has_no_ceilings:
            return None
        request = self._pool.time(None, TimingWorker.ceilings, is_urgent=True)
        try:
            reply: Ceilings | Failure = request.reply.result()
        except (BuildError, DeviceMemoryError) as error:
            reply = Failure.of(Outcome.LAUNCH_FAILED, error)
        if isinstance(reply, Failure):
            self._pool.has_no_ceilings = True
            warnings.warn(f"{self.device} has no known floor: {reply.message}", stacklevel=1)
            return None
        return reply

    def _given_spaces(self, key: SearchKey, kinds: Sequence[type[Space]]) -> list[Space]:
        problem = key.expr, dict(key.sizes), self.device, self._allowed, self._resolver
        spaces = [space for kind in kinds if (space := kind(*problem)).applies()]
        if not spaces:
            raise ArgumentError(f"none of the given spaces applies to {key.expr.title}")
        return spaces

    def _ranked_spaces(self, key: SearchKey, budget: Budget, whole: bool) -> Turns[list[Space]]:
        """A builder ranks them, as estimates are slow and this process has other searches."""
        problem = key.expr, dict(key.sizes), self._allowed
        resolver = Resolver(self.device) if self._pool.is_remote else self._resolver
        call = Builder.rank_spaces, resolver, *problem, whole
        reply = self._pool.build(key, *call, is_urgent=True).reply
        while not reply.done():
            if budget.is_overdue:
                raise OutOfTimeError
            yield [reply]
        if isinstance(names := reply.result(), Failure):
            raise TuningError(f"no space could be opened for {key.expr.title}: {names.message}")
        opened = {space.name: space for space in self._resolver.open_spaces(*problem)}
        return [opened[name] for name in names]

    def _search(
        self,
        form: CanonicalForm,
        spaces: Sequence[Space],
        budget: Budget,
        label: str,
        indices: IndexArrays,
    ) -> Turns[Result]:
        ceilings = self._ceilings  # measuring them is no part of the budget
        spaces = _worth_trying(spaces)
        with progress_bar(label) as show:
            run = TuningRun(self._pool, self.database, form, spaces, budget, ceilings, show)
            if composed := next((one for one in spaces if isinstance(one, ComposedSpace)), None):
                search_step = partial(self._search_step, SearchKey.of(composed), label, indices)
                yield from Stepwise(run, composed, self.database, search_step).prepare_whole()
            else:
                run.pipeline.admit(spaces)
            return (yield from run.finish(label))

    def _search_step(
        self, whole: SearchKey, label: str, indices: IndexArrays, step: Subproblem, budget: Budget
    ) -> Turns[Result]:
        form, key = step.form, _key_of(step.form, step.sizes)
        check_fits(form.expr, step.sizes, self.device)
        indices = form.canonical_arrays(indices)
        with self._pool.searching(key, indices, step_of=whole):
            if not (spaces := (yield from self._ranked_spaces(key, budget, whole=True))):
                raise TuningError(f"no space has one kernel for {form.expr.title}")
            return (yield from self._search(form, spaces, budget, f"a step of {label}", indices))


def _key_of(form: CanonicalForm, sizes: Sizes) -> SearchKey:
    return SearchKey(form.expr, tuple((name, sizes[name]) for name in form.expr.size_parameters))


def _worth_trying(spaces: Sequence[Space]) -> list[Space]:
    """The direct space is the last resort, and a kernel cannot be stopped once it runs."""
    if all(isinstance(space, DirectSpace | LibrarySpace | UserSpace) for space in spaces):
        return list(spaces)
    return [one for one in spaces if not (isinstance(one, DirectSpace) and one.may_be_hopeless())]
