"""Reading the user's database over the one that ships with the package."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Self

from feinsum.canonical import CanonicalForm, family_key, own_form
from feinsum.device import Ceilings, Device, is_throttled
from feinsum.expr import BatchedEinsum
from feinsum.expr.program import Computation
from feinsum.store import location
from feinsum.store.database import Database
from feinsum.store.values import Record, TunedPoint


class Layers:
    """Layers are databases read as one. Where two measured the same thing, the earlier counts."""

    def __init__(self, own: Path | None, shipped: Path | None, exits: ExitStack) -> None:
        self._exits = exits
        self._own = [self._open(own)] if own else []
        self._shipped = shipped

    def _open(self, path: Path) -> Database:
        return self._exits.enter_context(Database.open_for_reading(path))

    @cached_property
    def databases(self) -> list[Database]:
        return [*self._own, self._open(self._shipped)] if self._shipped else self._own

    @classmethod
    @contextmanager
    def open(cls, database: location.DatabaseLike = None) -> Iterator[Self]:
        """A database that is named must exist; the default and the shipped one need not."""
        own = location.database_path(database)
        has_shipped = os.access(location.SHIPPED_DATABASE, os.F_OK)  # Path.exists may raise
        with ExitStack() as exits:
            yield cls(
                None if location.is_absent_default(database) else own,
                location.SHIPPED_DATABASE if has_shipped else None,
                exits,
            )

    def records(self, form: CanonicalForm, **device: str) -> tuple[Record, ...]:
        """Return what `Database.records` does, for all layers."""
        found = [record for database in self._own for record in database.records(form, **device)]
        if self._shipped:
            status = self._shipped.stat()
            edition = status.st_ino, status.st_size, status.st_mtime_ns
            shipped = _shipped_records(self._shipped, edition, form.expr, tuple(device.items()))
            found += [replace(one, sizes=form.callers_sizes(one.sizes)) for one in shipped]
        by_point: dict[object, Record] = {}
        for record in found:
            by_point.setdefault(_point(record), record)
        return tuple(sorted(by_point.values(), key=lambda record: record.seconds))

    def runnable_records(self, form: CanonicalForm, device: Device) -> tuple[Record, ...]:
        """Return the records of `device` and of the others whose kernels it can run."""
        if is_throttled(device):  # the others' winners lean on float64 tensor cores
            return self.records(form, backend=device.backend, name=device.name)
        return self.records(form, backend=device.backend, architecture=device.architecture)

    def neighbours(self, canonical: Computation, device: Device) -> list[TunedPoint]:
        """Return the runnable records of the other einsums of this one's family."""
        if not isinstance(canonical, BatchedEinsum):
            return []
        key = family_key(canonical)
        family = dict.fromkeys(expr for database in self.databases for expr in database.family(key))
        return [
            TunedPoint(expr, record)
            for expr in family
            if expr != canonical
            for record in self.runnable_records(own_form(expr), device)
        ]

    def ceilings(self, device: Device) -> Ceilings | None:
        return next(filter(None, (database.ceilings(device) for database in self.databases)), None)

    def device_names(self) -> set[str]:
        return {name for database in self.databases for name in database.device_names()}


@lru_cache(maxsize=256)
def _shipped_records(
    path: Path, edition: object, canonical: Computation, device: tuple[tuple[str, str], ...]
) -> list[Record]:
    """These are remembered, since opening a second database would double the time of a look-up."""
    with Database.open_for_reading(path) as database:
        return database.records(own_form(canonical), **dict(device))


def _point(record: Record) -> object:
    device, space = record.device.model, (record.space, record.space_version)
    return device, space, frozenset(record.params.items()), frozenset(record.sizes.items())
