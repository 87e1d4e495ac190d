"""Telling in microseconds that an einsum has no record, which a real look-up takes long to find.

Indices that lie in the same arrays form a class. The product of a class's extents survives renaming
and the merging of axes. So an einsum has each of the fixed products that its records have.
"""

import json
import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from feinsum.expr import BatchedEinsum, Extent
from feinsum.expr.dtypes import name_of
from feinsum.store import Layers
from feinsum.store.location import is_absent_default
from feinsum.store.rows import MALFORMED


class Suspect(NamedTuple):
    """A suspect is a stored einsum with records."""

    revision: str
    """This changes when it gets another record."""
    is_shipped: bool
    products: frozenset[int]
    classes: int
    fixed_classes: int


class TunedIndex:
    def __init__(self, database: Path | None, backend: str) -> None:
        self._by_dtypes: defaultdict[tuple[str, ...], list[Suspect]] = defaultdict(list)
        with Layers.open(database) as layers:
            for number, layer in enumerate(layers.databases):
                is_shipped = number > 0 or is_absent_default(database)
                for text, revision in layer.tuned_expressions(backend):
                    with suppress(*MALFORMED):
                        self._add(json.loads(text), revision, is_shipped)

    def _add(self, stored: Mapping[str, object], revision: str, is_shipped: bool) -> None:
        match stored:
            case {"subscripts": str(text), "arrays": dict(arrays), "rows": [list(row)]}:
                *inputs, output = text.replace("->", ",").split(",")
                axes = zip(inputs, (arrays[name]["shape"] for name in row), strict=True)
                extents = {i: n for term, shape in axes for i, n in zip(term, shape, strict=True)}
                products = _class_products(inputs, output, extents)
                fixed = [product for product in products if product]
                dtypes = tuple(sorted(arrays[name]["dtype"] for name in row))
                suspect = Suspect(revision, is_shipped, frozenset(fixed), len(products), len(fixed))
                self._by_dtypes[dtypes].append(suspect)

    def suspects(self, expr: BatchedEinsum) -> list[Suspect]:
        """List the stored einsums whose records may be those of `expr`, which has fixed extents."""
        dtypes = tuple(sorted([name_of(array.dtype) for array in expr.rows[0]]))
        if dtypes not in self._by_dtypes:
            return []
        products = _class_products(expr.inputs, expr.output, expr.extents)
        among = frozenset(products)
        return [
            one
            for one in self._by_dtypes[dtypes]
            if one.fixed_classes <= len(products) <= one.classes and one.products <= among
        ]


def _class_products(
    inputs: Sequence[Sequence[str]], output: Sequence[str], extents: Mapping[str, Extent]
) -> list[int]:
    """Leave out the products that are 1. That of a class with a size parameter is 0."""
    classes: defaultdict[tuple[int, ...], list[int]] = defaultdict(list)
    for index, extent in extents.items():
        holders = tuple([term.count(index) for term in (*inputs, output)])
        classes[holders].append(0 if isinstance(extent, str) else extent)
    return [product for product in map(math.prod, classes.values()) if product != 1]


@lru_cache(maxsize=16)
def open_index(database: Path | None, backend: str, records_added: int) -> TunedIndex:
    return TunedIndex(database, backend)
