"""Tuning from Python: one einsum, or one after another with the same processes."""

import warnings
from collections.abc import Iterable, Mapping, Sequence
from contextlib import ExitStack
from typing import Any, Self

from feinsum.backends import DeviceLike, device_for
from feinsum.canonical import canonical_form
from feinsum.device import Device, can_compute
from feinsum.errors import ArgumentError, DtypeError
from feinsum.expr import Sizes, check_sizes, resolve_shape
from feinsum.expr.data import GivenData
from feinsum.expr.program import Computation
from feinsum.plan import complete_sizes
from feinsum.plan.phases import local_programs
from feinsum.recipe import Allowances
from feinsum.spaces.base import Space
from feinsum.spaces.user import SpaceLike, load_spaces
from feinsum.store import Database, DatabaseLike, Record
from feinsum.tuning.budget import DEFAULT_NEAR_FLOOR, Budget
from feinsum.tuning.coordinator import Coordinator
from feinsum.tuning.memory import check_fits
from feinsum.tuning.result import Result
from feinsum.tuning.users import open_users_spaces
from feinsum.tuning.workers.pools import Scheduler, WorkerPools


def tune(
    expr: Computation,
    device: DeviceLike = None,
    *,
    sizes: Sizes | None = None,
    data: Mapping[str, Any] | None = None,
    trials: int | None = None,
    seconds: float | None = None,
    workers: int | None = None,
    database: DatabaseLike = None,
    scheduler: Scheduler = None,
    near_floor: float | None = DEFAULT_NEAR_FLOOR,
    library: bool = True,
    tf32: bool = False,
    scratch_bytes: int | None = None,
    spaces: SpaceLike | Iterable[SpaceLike] | None = None,
    deterministic: bool = False,
) -> Record:
    """Search for the fastest kernel of `expr` on `device`, store it and return its record.

    The search ends after `trials` candidates or `seconds`, whichever comes first (25 seconds if
    neither is given), or once a kernel reaches the fraction `near_floor` of the floor.
    `data` has index arrays to tune on, or their files, by name. Sizes follow from them.
    `library`, `tf32` and `scratch_bytes` limit the candidates as they limit `compile`.
    With `scheduler`, an address or a Dask client, the work is done on that cluster's devices.
    `spaces` are files or TransformSpace classes to tune beside the built-in spaces. One that
    does not apply, or whose kernels fail, gets a warning.
    With `deterministic`, it tunes what such a kernel looks up, and returns the first part's record.
    """
    budget, allowed = Budget(trials, seconds, near_floor), Allowances(library, tf32, scratch_bytes)
    allowed, users = allowed.when_deterministic(deterministic), load_spaces(spaces)
    canonical_form(expr)  # refuses what is not an expression
    given = GivenData.of(expr, sizes, data)
    if not (parts := local_programs(expr) if deterministic else [expr]):
        raise ArgumentError(f"{expr.title} only adds up arrays, so there is nothing to tune")
    wanted = device_for(expr, device) if scheduler is None else device
    with WorkerPools([wanted], workers, scheduler) as pools:
        [pool] = pools
        sizes = tuning_sizes(expr, given.sizes, pool.device)  # bad input creates no database
        problems = [(part, {name: sizes[name] for name in part.size_parameters}) for part in parts]
        for part, at in problems:
            open_users_spaces(users, part, at, pool.device, allowed)  # nor does a bad space
        share = budget if len(parts) == 1 else budget.share(1 / len(parts))
        with Database.open_for_writing(database) as store:
            coordinator = Coordinator(pool, store, allowed)
            results = [
                coordinator.tune(part, at, share, part.title, None, users, given.indices)
                for part, at in problems
            ]
    for summary in (summary for result in results for summary in result.showings):
        if summary.complaint:
            warnings.warn(f"{summary.space} {summary.complaint}", stacklevel=2)
    return results[0].best


def tuning_sizes(expr: Computation, given: Sizes | None, device: Device) -> dict[str, int]:
    """Return `given`, completed, if the einsum can be measured at those sizes."""
    canonical_form(expr)  # refuses what is not an expression
    sizes = complete_sizes(expr, check_sizes(expr, {} if given is None else given), device.kind)
    arrays = (*expr.arrays.values(), *expr.results)
    if any(0 in resolve_shape(array.shape, sizes) for array in arrays):
        raise ArgumentError(f"{expr.title} has an axis of length 0, so nothing to measure")
    if not can_compute(device, expr):
        raise DtypeError(f"{device} ({device.name}) has no float64 arithmetic")
    check_fits(expr, sizes, device)
    return sizes


def first_equals(problems: Sequence[tuple[Computation, Sizes]]) -> list[int]:
    """Return for each einsum, the number of the first that has its canonical form and its sizes."""
    firsts: dict[object, int] = {}
    forms = ((canonical_form(expr), sizes) for expr, sizes in problems)
    identities = ((form.key, *form.canonical_sizes(sizes).values()) for form, sizes in forms)
    return [firsts.setdefault(identity, number) for number, identity in enumerate(identities)]


class Tuner:
    """A tuner is a context manager that keeps its processes from one einsum to the next."""

    def __init__(
        self,
        device: DeviceLike = None,
        *,
        workers: int | None = None,
        database: DatabaseLike = None,
        allowed: Allowances | None = None,
        scheduler: Scheduler = None,
    ) -> None:
        self._pools = WorkerPools([device], workers, scheduler)
        [self._pool] = self._pools
        self.device = self._pool.device
        self._allowed = allowed or Allowances()
        self._location = database
        self._exits = ExitStack()

    def __enter__(self) -> Self:
        with ExitStack() as exits:
            exits.enter_context(self._pools)
            self.database = exits.enter_context(Database.open_for_writing(self._location))
            self._exits = exits.pop_all()
        return self

    def __exit__(self, *exception: object) -> None:
        self._exits.close()

    def tune(
        self,
        expr: Computation,
        sizes: Sizes | None = None,
        budget: Budget | None = None,
        *,
        label: str | None = None,
        spaces: Sequence[type[Space]] | None = None,
        data: Mapping[str, Any] | None = None,
    ) -> Result:
        """Tune `expr` in `spaces`, by default in all that apply. `label` heads the progress bar."""
        canonical_form(expr)  # refuses what is not an expression
        given = GivenData.of(expr, sizes, data)
        sizes = tuning_sizes(expr, given.sizes, self.device)
        coordinator = Coordinator(self._pool, self.database, self._allowed)
        label = label or expr.title
        try:
            return coordinator.tune(
                expr, sizes, budget or Budget(), label, spaces, (), given.indices
            )
        except BaseException:
            self._pool.stop()  # nobody will take the replies that are on their way
            raise
