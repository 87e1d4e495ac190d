"""Which of an einsum's records suit a use of it best."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from feinsum.canonical import canonical_form
from feinsum.device import Device
from feinsum.errors import DatabaseError
from feinsum.expr import BatchedEinsum, Sizes
from feinsum.recipe import Code
from feinsum.store.kernel_files import read_code
from feinsum.store.layers import Layers
from feinsum.store.location import DatabaseLike, database_path
from feinsum.store.values import Record


def rank_by_sizes(records: Sequence[Record], sizes: Sizes) -> list[Record]:
    """Those tuned nearest to `sizes` first. Times compare only at equal sizes."""

    def rank(record: Record) -> tuple[float, int, float]:
        pairs = [(max(size, 1), max(sizes[name], 1)) for name, size in record.sizes.items()]
        ratio = math.prod(max(pair) / min(pair) for pair in pairs)
        return ratio, -math.prod(record.sizes.values()), record.seconds

    return sorted(records, key=rank)


def rank_for(device: Device, records: Sequence[Record], sizes: Sizes) -> list[Record]:
    """As `rank_by_sizes`, but the device's own records go before borrowed ones."""
    nearest = rank_by_sizes(records, sizes)
    return sorted(nearest, key=lambda record: not record.device.is_model_of(device))


@dataclass(frozen=True)
class StoredCode:
    """Finds the code of a chain's steps. It holds nothing open, so any process can use it."""

    device: Device
    database: Path | None

    @classmethod
    def of(cls, device: Device, database: DatabaseLike) -> Self:
        return cls(device, None if database is None else database_path(database))

    def __call__(self, expr: BatchedEinsum, sizes: Sizes) -> Iterator[Code]:
        device = self.device
        with Layers.open(self.database) as layers:
            records = layers.runnable_records(canonical_form(expr), device)
        for record in rank_for(device, records, sizes):
            with suppress(DatabaseError):  # its files are gone, and the next may do
                yield read_code(record)
