"""Rows to values and back. A row that makes no value raises one of `MALFORMED`."""

import json
import math
import sqlite3
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from feinsum.device import Ceilings
from feinsum.expr import Sizes
from feinsum.plan import Work
from feinsum.recipe import Recipe
from feinsum.store.kernel_files import locate_kernel
from feinsum.store.values import DeviceIdentity, Outcome, Record, Trial

MALFORMED = (ArithmeticError, AttributeError, LookupError, RecursionError, TypeError, ValueError)

FILES_OF_RECORD = (
    "(SELECT json_group_object(sha256, path) FROM kernel_files WHERE record_id = records.id)"
)
"""This is what `read_record` expects as the column `files`."""


def to_text(data: Mapping[str, Any]) -> str:
    """Return JSON in one spelling, so that SQL can compare it."""
    return json.dumps(dict(data), sort_keys=True, separators=(",", ":"))


def read_settings(text: str) -> dict[str, Any]:
    """Read sizes or parameters."""
    settings: dict[str, Any] = json.loads(text)
    if any(isinstance(value, list | dict) for value in settings.values()):
        raise ValueError("settings must be numbers or strings")
    return settings


def read_device(row: sqlite3.Row) -> DeviceIdentity:
    return DeviceIdentity(
        row["backend"], row["name"], row["architecture"], row["driver"], row["compiler"]
    )


def read_work(row: sqlite3.Row) -> Work:
    return Work(flops=int(row["flops"]), bytes=int(row["bytes"]), dtype=row["dtype"])


def read_ceilings(row: sqlite3.Row) -> Ceilings:
    rates = json.loads(row["flops_per_second"])
    return Ceilings(
        _positive(row["bytes_per_second"]),
        row["memory_latency"],
        row["launch_latency"],
        {dtype: _positive(rate) for dtype, rate in rates.items()},
    )


def read_trial(row: sqlite3.Row) -> Trial:
    params, outcome = read_settings(row["params"]), Outcome(row["outcome"])
    return Trial(
        row["space"], row["space_version"], params, outcome, row["seconds"], row["message"]
    )


def read_record(
    row: sqlite3.Row,
    database: Path,
    device: DeviceIdentity,
    sizes: Sizes,
    work: Work,
    ceilings: Ceilings | None,
) -> Record:
    seconds = _positive(row["seconds"])
    floor = ceilings.floor(work) if ceilings else None
    recipe = Recipe.from_json(json.loads(row["recipe"]))
    files = json.loads(row["files"])
    if unnamed := [digest for digest in recipe.kernels if digest not in files]:
        raise LookupError(f"no file is named for the kernel {unnamed[0]}")
    return Record(
        seconds=seconds,
        gflops=work.flops / seconds / 1e9,
        roofline_fraction=None if floor is None else floor / seconds,
        space=row["space"],
        space_version=row["space_version"],
        params=read_settings(row["params"]),
        sizes=sizes,
        device=device,
        kernel_paths=tuple(locate_kernel(database, files[digest]) for digest in recipe.kernels),
        recipe=recipe,
    )


def _positive(number: float) -> float:
    if not 0 < number < math.inf:
        raise ValueError(f"{number} is not a positive number")
    return number
