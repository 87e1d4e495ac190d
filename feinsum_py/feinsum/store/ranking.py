"""Which of an einsum's records suit a use of it best."""

import hashlib
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from feinsum.canonical import family_key, own_form
from feinsum.device import Device
from feinsum.expr import BatchedEinsum, Sizes, resolve_shape
from feinsum.expr.program import Computation
from feinsum.store.layers import Layers
from feinsum.store.location import DatabaseLike, database_path
from feinsum.store.values import Record, TunedPoint


def rank_by_sizes(records: Sequence[Record], sizes: Sizes) -> list[Record]:
    """Put the records tuned nearest to `sizes` first. Times compare only at equal sizes."""

    def rank(record: Record) -> tuple[float, int, float]:
        ratio = math.prod(_ratio(size, sizes[name]) for name, size in record.sizes.items())
        return ratio, -math.prod(record.sizes.values()), record.seconds

    return sorted(records, key=rank)


def rank_for(device: Device, records: Sequence[Record], sizes: Sizes) -> list[Record]:
    """Rank as `rank_by_sizes` does, but put the device's own records before those of others."""
    nearest = rank_by_sizes(records, sizes)
    return sorted(nearest, key=lambda record: not record.device.is_model_of(device))


@dataclass(frozen=True)
class StoredRecords:
    """These are the records that a device can run. Nothing is held open, so any process can ask."""

    device: Device
    database: Path | None

    @classmethod
    def of(cls, device: Device, database: DatabaseLike) -> Self:
        return cls(device, None if database is None else database_path(database))

    def own(self, canonical: Computation) -> Sequence[Record]:
        with Layers.open(self.database) as layers:
            return layers.runnable_records(own_form(canonical), self.device)

    def neighbours(self, canonical: Computation, sizes: Sizes) -> Sequence[TunedPoint]:
        """Find the records of the same einsum with other rows or another length of its long axis.

        The device's own go first, and then the nearest in length and in the number of rows.
        """

        def rank(neighbour: TunedPoint) -> tuple[bool, float, float]:
            expr, record = neighbour
            distance = _ratio(_volume(expr, record.sizes), _volume(canonical, sizes))
            distance *= _ratio(len(expr.results), len(canonical.results))
            return not record.device.is_model_of(self.device), distance, record.seconds

        with Layers.open(self.database) as layers:
            return sorted(layers.neighbours(canonical, self.device), key=rank)

    def revisions(self, families: Iterable[str]) -> dict[str, str]:
        """Return for each family key a digest that changes whenever that family's records do."""
        device = {"backend": self.device.backend, "architecture": self.device.architecture}
        with Layers.open(self.database) as layers:
            return {
                family: _digest(t for db in layers.databases for t in db.revision(family, **device))
                for family in families
            }


@dataclass(frozen=True)
class WatchedRecords(StoredRecords):
    """These note what is looked up, so that code made from the answers can be told out of date."""

    seen: dict[str, str] = field(default_factory=dict, compare=False)
    """This has the revision of each family that was looked up, from just before the first time."""

    def own(self, canonical: Computation) -> Sequence[Record]:
        self._note(canonical)
        return super().own(canonical)

    def neighbours(self, canonical: Computation, sizes: Sizes) -> Sequence[TunedPoint]:
        self._note(canonical)
        return super().neighbours(canonical, sizes)

    def _note(self, canonical: Computation) -> None:
        if (family := family_key(canonical)) not in self.seen:
            self.seen.update(self.revisions([family]))


def _digest(texts: Iterable[str]) -> str:
    return hashlib.sha256(" ".join(texts).encode()).hexdigest()


def _volume(expr: Computation, sizes: Sizes) -> int:
    assert isinstance(expr, BatchedEinsum), "programs have no neighbours"
    return math.prod(resolve_shape(expr.extents.values(), sizes))


def _ratio(first: int, second: int) -> float:
    return max(first, second, 1) / max(min(first, second), 1)
