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
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from feinsum.expr import BatchedEinsum, Dtype, Extent
from feinsum.expr.dtypes import name_of
from feinsum.runtime.contraction.problem import Problem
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
                products = _class_products((*inputs, output), extents)
                fixed = [product for product in products if product]
                dtypes = tuple(sorted(arrays[name]["dtype"] for name in row))
                suspect = Suspect(revision, is_shipped, frozenset(fixed), len(products), len(fixed))
                self._by_dtypes[dtypes].append(suspect)

    def suspects(self, expr: BatchedEinsum | Problem, dtypes: Sequence[Dtype]) -> list[Suspect]:
        """List the stored einsums whose records may be those of `expr`, which has fixed extents."""
        if not (stored := self._by_dtypes.get(tuple(sorted(map(name_of, dtypes))))):
            return []
        products = _class_products((*expr.inputs, expr.output), expr.extents)
        among = frozenset(products)
        return [
            one
            for one in stored
            if one.products <= among and one.fixed_classes <= len(products) <= one.classes
        ]


def _class_products(terms: tuple[Sequence[str], ...], extents: Mapping[str, Extent]) -> list[int]:
    """Leave out the products that are 1. That of a class with a size parameter is 0."""
    fixed = {index: 0 if isinstance(n, str) else n for index, n in extents.items()}
    products = [math.prod(map(fixed.__getitem__, one)) for one in _classes(terms)]
    return [product for product in products if product != 1]


@lru_cache(maxsize=1024)
def _classes(terms: tuple[Sequence[str], ...]) -> list[list[str]]:
    classes: defaultdict[tuple[int, ...], list[str]] = defaultdict(list)
    for index in dict.fromkeys(chain(*terms)):
        classes[tuple([term.count(index) for term in terms])].append(index)
    return list(classes.values())


@lru_cache(maxsize=16)
def open_index(database: Path | None, backend: str, records_added: int) -> TunedIndex:
    return TunedIndex(database, backend)
