"""Tuning the cases of a benchmark, several at once."""

from collections.abc import Sequence
from contextlib import closing

from feinsum.device import Device
from feinsum.errors import ArgumentError, DeviceMemoryError, DtypeError
from feinsum.expr.spec import Spec
from feinsum.recipe import Allowances
from feinsum.store import Database, DatabaseLike
from feinsum.tuning import Budget, first_equals, tuning_sizes
from feinsum.tuning.agenda import TuningTask
from feinsum.tuning.budget import OutOfTimeError, end_after
from feinsum.tuning.concurrent import ConcurrentSearches
from feinsum.tuning.workers.pools import WorkerPools


def tune_all(
    specs: Sequence[Spec],
    device: Device,
    budget: Budget,
    database: DatabaseLike,
    allowed: Allowances,
    total_seconds: float | None = None,
) -> dict[int, Exception]:
    """Tune each distinct case once, and return the errors by the numbers of their specs.

    With `total_seconds` the cases share that time, and one that gets no turn is left untuned.
    """
    end = end_after(total_seconds)
    firsts = first_equals([(spec.expr, spec.sizes) for spec in specs])
    errors: dict[int, Exception] = {}
    with Database.open_for_writing(database), WorkerPools([device], None, None) as pools:
        pool, numbers = pools.of(device), dict[TuningTask, int]()
        for number in dict.fromkeys(firsts):
            equals = [spec for spec, first in zip(specs, firsts, strict=True) if first == number]
            try:
                sizes = tuning_sizes(equals[0].expr, equals[0].sizes, device)
            except (ArgumentError, DeviceMemoryError, DtypeError) as error:
                errors[number] = error
            else:
                numbers[TuningTask.of(pool, equals, sizes)] = number
        searches = ConcurrentSearches(budget, database, allowed, end=end)
        with closing(searches.run(list(numbers))) as outcomes:
            for task, outcome in outcomes:
                if isinstance(outcome, Exception) and not isinstance(outcome, OutOfTimeError):
                    errors[numbers[task]] = outcome
    return {number: errors[first] for number, first in enumerate(firsts) if first in errors}
