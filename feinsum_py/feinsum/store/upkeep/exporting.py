"""A database as flat rows, for JSON and CSV."""

import csv
import io
from collections.abc import Iterator, Mapping
from dataclasses import asdict
from typing import Any, TypeAlias

from feinsum.store.contents import Contents
from feinsum.store.entries import StudyEntry
from feinsum.store.kernel_files import stored_path
from feinsum.store.rows import to_text
from feinsum.store.values import DeviceIdentity

ExportedRow: TypeAlias = dict[str, Any]

_DEVICE = "device backend architecture driver compiler"
_STUDY = f"study key einsum sizes {_DEVICE}"
_POINT = "space space_version params"
_COLUMNS = {
    "records": f"{_STUDY} {_POINT} route tf32 seconds gflops roofline_fraction kernel_paths "
    "current measured_at",
    "trials": f"{_STUDY} {_POINT} outcome seconds message measured_at",
    "studies": f"{_STUDY} flops bytes dtype feinsum_version started_at",
    "einsums": "key einsum expression",
    "ceilings": f"{_DEVICE} bytes_per_second memory_latency launch_latency flops_per_second "
    "measured_at",
}
_FORMULA_STARTS = ("=", "+", "-", "@")
_SKIPPED_BY_SPREADSHEETS = ("\t", "\r", "\n")


def export_rows(contents: Contents, table: str) -> list[ExportedRow]:
    """Return each row of a table with what it belongs to, so that it needs no join."""
    columns = _COLUMNS[table].split()
    return [{column: row[column] for column in columns} for row in _SOURCES[table](contents)]


def export_all(contents: Contents) -> dict[str, list[ExportedRow]]:
    return {table: export_rows(contents, table) for table in _COLUMNS}


def export_csv(contents: Contents, table: str) -> str:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(_COLUMNS[table].split())
    writer.writerows(map(_cell, row.values()) for row in export_rows(contents, table))
    return text.getvalue()


def describe_study(study: StudyEntry) -> ExportedRow:
    return {
        "key": study.key,
        "einsum": study.expression.summary,
        "sizes": dict(study.sizes),
        **_describe_device(study.device),
    }


def _describe_device(device: DeviceIdentity) -> ExportedRow:
    columns = dict(vars(device))
    return {"device": columns.pop("name"), **columns}


def _of_study(study: StudyEntry) -> ExportedRow:
    return {"study": study.uuid, **describe_study(study)}


def _records(contents: Contents) -> Iterator[ExportedRow]:
    current = {entry.id for workload in contents.workloads for entry in workload.records}
    for entry in contents.records.values():
        yield {
            **entry.record.to_json(),
            **_of_study(entry.study),
            "space_version": entry.record.space_version,
            "kernel_paths": list(map(stored_path, entry.record.kernel_paths)),
            "current": entry.id in current,
            "measured_at": entry.measured_at,
        }


def _trials(contents: Contents) -> Iterator[ExportedRow]:
    for entry in contents.trials.values():
        yield _of_study(entry.study) | vars(entry.trial) | {"measured_at": entry.measured_at}


def _studies(contents: Contents) -> Iterator[ExportedRow]:
    for study in contents.studies.values():
        yield vars(study) | _of_study(study) | asdict(study.work)


def _einsums(contents: Contents) -> Iterator[ExportedRow]:
    for stored in contents.einsums.values():
        expression = stored.expr.to_json()
        yield {"key": stored.form.key, "einsum": stored.summary, "expression": expression}


def _ceilings(contents: Contents) -> Iterator[ExportedRow]:
    for entry in contents.ceilings.values():
        yield vars(entry) | _describe_device(entry.device) | asdict(entry.ceilings)


_SOURCES = {
    "records": _records,
    "trials": _trials,
    "studies": _studies,
    "einsums": _einsums,
    "ceilings": _ceilings,
}


def _cell(value: object) -> object:
    """Text that a spreadsheet would run as a formula gets a quote before it."""
    if isinstance(value, Mapping):
        return to_text(value)
    if isinstance(value, list):
        value = " ".join(value)
    if isinstance(value, str) and (
        value.startswith(_SKIPPED_BY_SPREADSHEETS) or value.lstrip().startswith(_FORMULA_STARTS)
    ):
        return f"'{value}"
    return value
