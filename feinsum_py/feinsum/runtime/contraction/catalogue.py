"""Finding the kernels for a call's real shapes, and keeping them for other lengths."""

import threading
from collections import OrderedDict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from feinsum.backends import Backend
from feinsum.canonical import CanonicalForm, canonical_form, own_form
from feinsum.expr import BatchedEinsum, Sizes
from feinsum.recipe import Allowances
from feinsum.runtime.choice import Chooser
from feinsum.runtime.contraction.sweeps import outgrows, swept_variants
from feinsum.runtime.contraction.variants import Variant, usual_variant, variants
from feinsum.store import Layers, Record, StoredRecords

_REMEMBERED_EINSUMS = 256


@dataclass
class CatalogueEntry:
    """An entry is one canonical einsum, for all the calls that come down to it."""

    chooser: Chooser
    is_tuned: bool
    tuned_sizes: Sequence[Sizes] = ()


class Found(NamedTuple):
    entry: CatalogueEntry
    form: CanonicalForm
    canonical_sizes: Sizes
    variant: Variant


class Catalogue:
    def __init__(self, backend: Backend, database: Path | None, allowed: Allowances) -> None:
        self._backend = backend
        self._stored = StoredRecords(backend.device, database)
        self._allowed = allowed
        self._entries: OrderedDict[str, CatalogueEntry] = OrderedDict()
        self._lock = threading.Lock()

    def find(self, expr: BatchedEinsum) -> Found:
        """Find the first variant that is tuned, else the first in use, else the usual one."""
        with self._lock, Layers.open(self._stored.database) as layers:
            in_use = None
            for variant in chain(variants(expr), swept_variants(expr, self._stored)):
                form = canonical_form(variant.expr)
                entry = self._entries.get(form.key)
                if entry is None:
                    if records := self._usable_records(layers, variant):
                        return self._found(variant, records)
                elif outgrows(form.canonical_sizes(variant.sizes), entry.tuned_sizes):
                    continue
                elif entry.is_tuned or not layers.databases:
                    return self._found(variant, ())
                else:
                    in_use = in_use or variant
            return self._found(in_use or usual_variant(expr), ())

    def _usable_records(self, layers: Layers, variant: Variant) -> tuple[Record, ...]:
        """Return all of the variant's records, if any is allowed at its sizes."""
        form = canonical_form(variant.expr)
        records = layers.runnable_records(own_form(form.expr), self._backend.device)
        sizes = form.canonical_sizes(variant.sizes)
        usable = [one.sizes for one in records if not self._allowed.objection(one.recipe, sizes)]
        return records if usable and not outgrows(sizes, usable) else ()

    def _found(self, variant: Variant, records: tuple[Record, ...]) -> Found:
        """`records` are for a variant that has no entry yet."""
        form = canonical_form(variant.expr)
        if form.key not in self._entries:
            own = own_form(form.expr)
            chooser = Chooser(own, self._backend, records, self._allowed, self._stored)
            tuned_sizes = [record.sizes for record in records]
            self._entries[form.key] = CatalogueEntry(chooser, bool(records), tuned_sizes)
        self._entries.move_to_end(form.key)
        if len(self._entries) > _REMEMBERED_EINSUMS:
            self._entries.popitem(last=False)
        return Found(self._entries[form.key], form, form.canonical_sizes(variant.sizes), variant)


@lru_cache(maxsize=16)
def open_catalogue(
    backend: Backend, database: Path | None, allowed: Allowances, records_added: int
) -> Catalogue:
    """Open the catalogue, which is a new one after this process has tuned something."""
    return Catalogue(backend, database, allowed)
