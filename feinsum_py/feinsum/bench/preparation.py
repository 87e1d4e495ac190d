"""The slow work that needs no data: references, untuned kernels, and everybody's compiling.

It is done for a batch of cases on all cores, and ends before any of them is timed.
"""

from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import Self

from feinsum.bench import ours, peers
from feinsum.bench.any_order import as_view, reordered
from feinsum.bench.clock import ContenderFactory
from feinsum.bench.equivalents import Equivalents
from feinsum.bench.report import DEFAULT, LIBRARY_FREE, TUNED
from feinsum.device import Device
from feinsum.expr.spec import Spec
from feinsum.recipe import Allowances
from feinsum.store import DatabaseLike
from feinsum.tuning.verification.choice import Reference, lenient_reference
from feinsum.tuning.workers.launching import default_builders
from feinsum.tuning.workers.pool import WorkerPool

_MOST_THREADS = 6
"""Each thread may hold a case's worth of device memory while XLA tries out its kernels."""
_CASES_PER_BUILDER = 4


@dataclass(frozen=True)
class Prepared:
    """Each function returns at once, unless it failed ahead of time. Then it tries again alone."""

    data: Callable[[], Reference]
    entries: Mapping[str, Callable[[], ContenderFactory]]
    views: Mapping[str, Callable[[], ContenderFactory]]
    """These are our entries again, with the result in the easiest order."""


class Preparer:
    """A preparer is a context manager that keeps its builders from one batch to the next."""

    def __init__(
        self,
        device: Device,
        database: DatabaseLike,
        allowed: Allowances,
        equivalents: Equivalents,
        libraries: Sequence[str],
        any_order: bool = False,
    ) -> None:
        self._device = device
        self._database = database
        self._allowed = allowed
        self._equivalents = equivalents
        self._libraries = libraries
        self._any_order = any_order
        self._pool = WorkerPool(device, None)
        self._defaults = ours.Defaults(self._pool, allowed)
        self._threads = ThreadPoolExecutor(min(default_builders() + 1, _MOST_THREADS))
        self.batch_size = _CASES_PER_BUILDER * (default_builders() + 1)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._pool.stop()
        self._threads.shutdown(cancel_futures=True)

    def prepare(self, specs: Sequence[Spec]) -> list[Prepared]:
        twins = filter(None, map(reordered, specs if self._any_order else ()))
        builds = [
            self._defaults.build(one) for one in (*specs, *twins) if DEFAULT in self._libraries
        ]
        peers.load(self._libraries, self._device)  # here, as threads must not race to import
        prepared = list(map(self._plan, specs))
        early = [
            job
            for case in prepared
            for name, job in {"data": case.data, **case.entries}.items()
            if name != DEFAULT  # it would only keep a thread waiting for a builder
        ]
        wait([self._threads.submit(job) for job in early])
        wait(builds)
        return prepared

    def _plan(self, spec: Spec) -> Prepared:
        tuned = partial(ours.tuned, device=self._device, database=self._database)
        own: dict[str, Callable[[Spec], ContenderFactory]] = {
            TUNED: partial(tuned, allowed=self._allowed),
            LIBRARY_FREE: partial(tuned, allowed=replace(self._allowed, library=False)),
            DEFAULT: self._defaults.entry,
        }
        jobs: dict[str, Callable[[], ContenderFactory]] = {
            **{name: partial(entry, spec) for name, entry in own.items()},
            **{
                name: partial(peer, spec, self._device, self._equivalents)
                for name, peer in peers.PEERS.items()
            },
        }
        twin = reordered(spec) if self._any_order else None
        return Prepared(
            cache(partial(lenient_reference, spec.expr, spec.sizes, spec.data)),
            {name: cache(jobs[name]) for name in self._libraries},
            {x: partial(as_view, own[x], twin) for x in self._libraries if twin and x in own},
        )
