"""Tuning the cases of a benchmark, several at once."""

from collections.abc import Sequence
from contextlib import closing

from feinsum.canonical import canonical_form
from feinsum.device import Device
from feinsum.errors import ArgumentError, DeviceMemoryError, DtypeError
from feinsum.expr.spec import Spec
from feinsum.recipe import Allowances
from feinsum.resolve import Resolver
from feinsum.store import Database, DatabaseLike
from feinsum.tuning import Budget, first_equals, tuning_sizes
from feinsum.tuning.concurrent import ConcurrentSearches, TuningTask
from feinsum.tuning.workers.pools import WorkerPools


def tune_all(
    specs: Sequence[Spec],
    device: Device,
    budget: Budget,
    database: DatabaseLike,
    allowed: Allowances,
) -> dict[int, Exception]:
    """Tune each distinct case once, and return the errors by the numbers of their specs."""
    firsts = first_equals([(spec.expr, spec.sizes) for spec in specs])
    errors: dict[int, Exception] = {}
    with Database.open_for_writing(database), WorkerPools([device], None, None) as pools:
        numbers: dict[TuningTask, int] = {}
        for number in dict.fromkeys(firsts):
            spec = specs[number]
            try:  # these errors would end all the searches
                form, sizes = canonical_form(spec.expr), tuning_sizes(spec.expr, spec.sizes, device)
                Resolver(device).spaces(form.expr, form.canonical_sizes(sizes), allowed)
            except (ArgumentError, DeviceMemoryError, DtypeError) as error:
                errors[number] = error
            else:
                task = TuningTask(pools.of(device), spec.expr, sizes, spec.name, (), spec.data)
                numbers[task] = number
        with closing(ConcurrentSearches(budget, database, allowed).run(list(numbers))) as outcomes:
            errors |= {numbers[task]: end for task, end in outcomes if isinstance(end, Exception)}
    return {number: errors[first] for number, first in enumerate(firsts) if first in errors}
