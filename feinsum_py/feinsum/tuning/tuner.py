"""The coordinator: it owns the processes and the database, and tunes one einsum after another."""

import warnings
from collections.abc import Sequence
from contextlib import ExitStack
from functools import cached_property
from typing import Self

from feinsum.backends import DeviceLike, find_device
from feinsum.canonical import CanonicalForm, canonical_form
from feinsum.device import Ceilings, Device
from feinsum.errors import ArgumentError, FeinsumError
from feinsum.expr import BatchedEinsum, Sizes, check_sizes, resolve_shape
from feinsum.plan import complete_sizes
from feinsum.recipe import Allowances
from feinsum.spaces import spaces_for
from feinsum.spaces.chain import ChainSpace
from feinsum.spaces.direct import DirectSpace
from feinsum.spaces.library import LibrarySpace
from feinsum.spaces.space import Space
from feinsum.store import Database, DatabaseLike, Outcome, Record, StoredCode
from feinsum.tuning.budget import DEFAULT_NEAR_FLOOR, Budget, check_count
from feinsum.tuning.child import Failure
from feinsum.tuning.contest import Contest
from feinsum.tuning.crew import SET_UP_SECONDS, Crew
from feinsum.tuning.memory import check_fits
from feinsum.tuning.result import Result
from feinsum.tuning.stepwise import Stepwise
from feinsum.tuning.timer import Timer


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
            result = self._tune_in(form, chosen, budget or Budget(), label or expr.subscripts)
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
        stored = StoredCode(self.device, self.database.path)
        if kinds is None:
            return spaces_for(expr, sizes, self.device, self._allowed, stored)
        given = (kind(expr, sizes, self.device, self._allowed, stored) for kind in kinds)
        spaces = [space for space in given if space.applies()]
        if not spaces:
            raise ArgumentError(f"none of the given spaces applies to {expr.subscripts}")
        return spaces

    def _tune_in(
        self, form: CanonicalForm, spaces: Sequence[Space], budget: Budget, label: str
    ) -> Result:
        for space in spaces:
            if isinstance(space, ChainSpace):
                stepwise = Stepwise(self._search, self.database, self._ceilings, space)
                return stepwise.tune(form, spaces, budget, label)
        return self._search(form, spaces, budget, label)

    def _search(
        self, form: CanonicalForm, spaces: Sequence[Space], budget: Budget, label: str
    ) -> Result:
        ceilings = self._ceilings  # measuring them is no part of the budget
        return Contest(self._crew, self.database, form, _worth_trying(spaces)).hold(
            budget, ceilings, label
        )


def _worth_trying(spaces: Sequence[Space]) -> list[Space]:
    """The direct space is the last resort, and a kernel cannot be stopped once it runs."""
    if all(isinstance(space, DirectSpace | LibrarySpace) for space in spaces):
        return list(spaces)
    return [one for one in spaces if not (isinstance(one, DirectSpace) and one.may_be_hopeless())]
