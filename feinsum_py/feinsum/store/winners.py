"""The stored winners that a new search can learn from, nearest first."""

import json
import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache

import sqlite_utils

from feinsum.canonical.structure import Structure, structure_of
from feinsum.device import Device
from feinsum.expr import BatchedEinsum, Sizes
from feinsum.plan import concrete_extents
from feinsum.recipe import Params
from feinsum.store.connection import connect_for_reading, reporting_faults
from feinsum.store.layers import Layers
from feinsum.store.location import DatabaseLike
from feinsum.store.rows import MALFORMED, read_settings

_SUBSCRIPTS = "CASE WHEN json_valid(expression) THEN json_extract(expression, '$.subscripts') END"
_SPELLINGS = f"SELECT DISTINCT {_SUBSCRIPTS} AS text FROM einsums WHERE length(text) = ?"
# CROSS JOIN fixes the order, and SQLite takes the other columns from the row that has the min().
_WINNERS = f"""
SELECT expression, sizes, backend, architecture, name, space, space_version, params, min(seconds)
FROM einsums
CROSS JOIN studies ON einsum_id = einsums.id
CROSS JOIN devices ON devices.id = device_id
CROSS JOIN records ON study_id = studies.id
WHERE {_SUBSCRIPTS} = ?
GROUP BY einsum_id, sizes, backend, name, space, space_version
"""

# Distances are in doublings of a short axis.
_LONG_EXTENT = 1024
_LONG_DOUBLING = 0.05
"""Beyond any tile, an axis changes little but the number of blocks."""
_ROWS_DOUBLING = 0.75
_OTHER_DTYPE = 1.5
_OTHER_DEVICE = (0.0, 0.25, 2.0, 4.0)
"""These are for the same model, the same architecture, another one, and another back end."""


@dataclass(frozen=True)
class Winner:
    """A winner is a space's best point for an einsum with the structure of the one being tuned."""

    expr: BatchedEinsum
    """The einsum is canonical. The parameters refer to its indices and operands."""
    sizes: Sizes
    space: str
    space_version: int
    params: Params
    seconds: float
    distance: float


def nearest_winners(
    expr: BatchedEinsum, sizes: Sizes, device: Device, database: DatabaseLike
) -> list[Winner]:
    """Search the user's database and the shipped one. Rows that cannot be read are passed over."""
    with Layers.open(database) as layers:
        paths = [layer.path for layer in layers.databases]
    found: list[Winner] = []
    for path in paths:
        with connect_for_reading(path) as sql, reporting_faults(path):
            found += _winners_in(sql, expr, sizes, device)
    return sorted(found, key=lambda winner: (winner.distance, winner.seconds))


def _winners_in(
    sql: sqlite_utils.Database, expr: BatchedEinsum, sizes: Sizes, device: Device
) -> Iterator[Winner]:
    parse = cache(lambda text: BatchedEinsum.from_json(json.loads(text)))
    for spelling in _spellings(sql, expr):
        for row in sql.execute(_WINNERS, [spelling]).fetchall():
            expression, sizes_text, *identity, space, version, params, seconds = row
            with suppress(*MALFORMED):
                other, other_sizes = parse(expression), read_settings(sizes_text)
                distance = _device_distance(device, *identity)
                distance += _distance(expr, sizes, other, other_sizes)
                point = space, version, read_settings(params)
                yield Winner(other, other_sizes, *point, float(seconds), distance)


def _spellings(sql: sqlite_utils.Database, expr: BatchedEinsum) -> Iterator[str]:
    """Return the stored subscripts of `expr`'s structure. They are equally long, but may differ."""
    wanted = _structure(expr).key
    for (text,) in sql.execute(_SPELLINGS, [len(expr.subscripts)]).fetchall():
        with suppress(*MALFORMED):
            inputs, output = text.split("->")
            if structure_of(tuple(map(tuple, inputs.split(","))), tuple(output)).key == wanted:
                yield text


def _structure(expr: BatchedEinsum) -> Structure:
    return structure_of(expr.inputs, expr.output)


def _device_distance(device: Device, backend: str, architecture: str, name: str) -> float:
    same = (
        (backend, name) == (device.backend, device.name),
        (backend, architecture) == (device.backend, device.architecture),
        backend == device.backend,
        True,
    )
    return _OTHER_DEVICE[same.index(True)]


def _distance(expr: BatchedEinsum, sizes: Sizes, other: BatchedEinsum, other_sizes: Sizes) -> float:
    ours, theirs = concrete_extents(expr, sizes), concrete_extents(other, other_sizes)
    pairs = zip(_structure(expr).indices, _structure(other).indices, strict=True)
    distance = sum(abs(_scale(ours[our]) - _scale(theirs[their])) for our, their in pairs)
    distance += _ROWS_DOUBLING * abs(math.log2(len(expr.rows) / len(other.rows)))
    return distance + _OTHER_DTYPE * (_dtypes(expr) != _dtypes(other))


def _scale(extent: int) -> float:
    short = min(extent, _LONG_EXTENT)
    return math.log2(short) + _LONG_DOUBLING * math.log2(extent / short)


def _dtypes(expr: BatchedEinsum) -> set[str]:
    return {operand.dtype.name for operand in expr.arrays.values()}
