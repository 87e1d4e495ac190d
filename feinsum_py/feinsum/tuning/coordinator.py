"""Tuning one einsum with a pool and a database: its ceilings, its spaces and its searches."""

import warnings
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from feinsum.canonical import CanonicalForm, canonical_form
from feinsum.device import Ceilings
from feinsum.errors import ArgumentError, BuildError, DeviceMemoryError
from feinsum.expr import Sizes
from feinsum.expr.data import IndexArrays
from feinsum.expr.program import Computation
from feinsum.recipe import Allowances
from feinsum.resolve import Resolver
from feinsum.spaces.base import Space
from feinsum.spaces.compose import ComposedSpace
from feinsum.spaces.direct import DirectSpace
from feinsum.spaces.library import LibrarySpace
from feinsum.spaces.user import UserSpace, UserSpaceKind
from feinsum.store import Database, Outcome, StoredRecords
from feinsum.tuning.budget import Budget
from feinsum.tuning.result import Result
from feinsum.tuning.run import TuningRun
from feinsum.tuning.stepwise import Stepwise
from feinsum.tuning.users import UserSpaceSummary, open_users_spaces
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
        chosen = self._open_spaces(form.expr, form.canonical_sizes(sizes), spaces)
        theirs = open_users_spaces(users, expr, sizes, self.device, self._allowed)
        indices = form.canonical_arrays(indices or {})
        result = self._tune_in(form, [*chosen, *theirs], budget, label, indices)
        showings = (UserSpaceSummary.of(kind.name, theirs, result.trials) for kind in users)
        return replace(result, showings=tuple(showings))

    @cached_property
    def _ceilings(self) -> Ceilings | None:
        if stored := self.database.ceilings(self.device):
            return stored
        # Of many searches that start together, one measures and the others find its result.
        with host_lock("ceilings", self._pool.dispatcher.halted):
            return self.database.ceilings(self.device) or self._measure_ceilings()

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
        self.database.add_ceilings(self.device, reply)
        return reply

    def _open_spaces(
        self, expr: Computation, sizes: Sizes, kinds: Sequence[type[Space]] | None
    ) -> list[Space]:
        sizes = {name: sizes[name] for name in expr.size_parameters}
        resolver = Resolver(self.device, StoredRecords(self.device, self.database.path))
        if kinds is None:
            return resolver.spaces(expr, sizes, self._allowed)
        given = (kind(expr, sizes, self.device, self._allowed, resolver) for kind in kinds)
        spaces = [space for space in given if space.applies()]
        if not spaces:
            raise ArgumentError(f"none of the given spaces applies to {expr.title}")
        return spaces

    def _tune_in(
        self,
        form: CanonicalForm,
        spaces: Sequence[Space],
        budget: Budget,
        label: str,
        indices: IndexArrays,
    ) -> Result:
        for space in spaces:
            if isinstance(space, ComposedSpace):
                stepwise = Stepwise(self._search, self.database, self._ceilings, space, indices)
                return stepwise.tune(form, spaces, budget, label)
        return self._search(form, spaces, budget, label, indices)

    def _search(
        self,
        form: CanonicalForm,
        spaces: Sequence[Space],
        budget: Budget,
        label: str,
        indices: IndexArrays,
    ) -> Result:
        ceilings = self._ceilings  # measuring them is no part of the budget
        with self._pool.searching(SearchKey.of(spaces[0]), indices):
            run = TuningRun(self._pool, self.database, form, _worth_trying(spaces))
            return run.search(budget, ceilings, label)


def _worth_trying(spaces: Sequence[Space]) -> list[Space]:
    """The direct space is the last resort, and a kernel cannot be stopped once it runs."""
    if all(isinstance(space, DirectSpace | LibrarySpace | UserSpace) for space in spaces):
        return list(spaces)
    return [one for one in spaces if not (isinstance(one, DirectSpace) and one.may_be_hopeless())]
