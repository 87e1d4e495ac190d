"""Reading the user's database over the one that ships with the package."""

import os
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import Self

from feinsum.canonical import CanonicalForm, family_key, own_form
from feinsum.device import Ceilings, Device
from feinsum.expr import BatchedEinsum
from feinsum.expr.program import Computation
from feinsum.store import location
from feinsum.store.database import Database
from feinsum.store.values import Record, Relative


class Layers:
    """Databases read as one. Where two measured the same thing, the earlier layer counts."""

    def __init__(self, databases: Sequence[Database]) -> None:
        self.databases = databases

    @classmethod
    @contextmanager
    def open(cls, database: location.DatabaseLike = None) -> Iterator[Self]:
        """A database that is named must exist; the default and the shipped one need not."""
        own = location.database_path(database)
        paths = [] if location.is_absent_default(database) else [own]
        if os.access(location.SHIPPED_DATABASE, os.F_OK):  # Path.exists raises if it may not look
            paths.append(location.SHIPPED_DATABASE)
        with ExitStack() as stack:
            yield cls([stack.enter_context(Database.open_for_reading(path)) for path in paths])

    def records(self, form: CanonicalForm, **device: str) -> tuple[Record, ...]:
        """As `Database.records`."""
        by_point: dict[object, Record] = {}
        for database in self.databases:
            for record in database.records(form, **device):
                by_point.setdefault(_point(record), record)
        return tuple(sorted(by_point.values(), key=lambda record: record.seconds))

    def runnable_records(self, form: CanonicalForm, device: Device) -> tuple[Record, ...]:
        """The records of `device` and of the others whose kernels it can run."""
        return self.records(form, backend=device.backend, architecture=device.architecture)

    def relatives(self, canonical: Computation, device: Device) -> list[Relative]:
        """The runnable records of the other einsums of this one's family."""
        if not isinstance(canonical, BatchedEinsum):
            return []
        key = family_key(canonical)
        family = dict.fromkeys(expr for database in self.databases for expr in database.family(key))
        return [
            Relative(expr, record)
            for expr in family
            if expr != canonical
            for record in self.runnable_records(own_form(expr), device)
        ]

    def ceilings(self, device: Device) -> Ceilings | None:
        return next(filter(None, (database.ceilings(device) for database in self.databases)), None)

    def device_names(self) -> set[str]:
        return {name for database in self.databases for name in database.device_names()}


def _point(record: Record) -> object:
    device, space = record.device.model, (record.space, record.space_version)
    return device, space, frozenset(record.params.items()), frozenset(record.sizes.items())
