"""`feinsum db list`, `merge`, `export` and `prune`."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from feinsum.cli.options import DatabaseOption, JsonOption
from feinsum.cli.output import NamingSpecs, format_counts, load_all_specs, print_json, write_output
from feinsum.errors import ArgumentError
from feinsum.text import wrap

if TYPE_CHECKING:
    from feinsum.store.entries import Workload


class ExportFormat(StrEnum):
    JSON = "json"
    CSV = "csv"


class TableName(StrEnum):
    RECORDS = "records"
    TRIALS = "trials"
    STUDIES = "studies"
    EINSUMS = "einsums"
    CEILINGS = "ceilings"


def list_workloads(
    specs: NamingSpecs = None, database: DatabaseOption = None, as_json: JsonOption = False
) -> None:
    """List what is tuned: the best record of each einsum, device and sizes."""
    from feinsum.store.contents import Contents
    from feinsum.store.naming import named_workloads
    from feinsum.store.upkeep.exporting import describe_study

    with Contents.open(database) as contents:
        by_study = contents.count_trials()
        listed = [
            (name, workload, sum(by_study[study.id] for study in workload.studies))
            for name, workload, *_ in named_workloads(contents, load_all_specs(specs))
        ]
    if as_json:
        print_json(
            [
                {
                    "name": name,
                    **describe_study(workload.latest),
                    "einsum": workload.latest.expression.named_summary,
                    "studies": len(workload.studies),
                    "trials": trials,
                    "records": len(workload.records),
                    "best": workload.best.to_json() if workload.best else None,
                }
                for name, workload, trials in listed
            ]
        )
    elif listed:
        _print_by_device(listed)
    else:
        typer.echo(f"nothing {'of these specs ' if specs else ''}is tuned in {contents.path}")


def _print_by_device(listed: Sequence[tuple[str, "Workload", int]]) -> None:
    from feinsum.cli.tables import print_table

    by_device: dict[str, list[tuple[str, ...]]] = {}
    for name, workload, trials in listed:
        by_device.setdefault(str(workload.latest.device), []).append(_row(name, workload, trials))
    for number, (device, rows) in enumerate(by_device.items()):
        typer.echo("\n" * bool(number) + wrap(f"on {device}"))
        headers = "einsum", "best", "% of floor", "space", "records", "trials"
        print_table(headers, rows, numeric=(1, 2, 4, 5))


def _row(name: str, workload: "Workload", trials: int) -> tuple[str, ...]:
    from feinsum.cli.records import format_percent
    from feinsum.store import format_seconds, format_settings

    sizes, best = workload.latest.sizes, workload.best
    return (
        f"{name} at {format_settings(sizes)}" if sizes else name,
        format_seconds(best.seconds) if best else "-",
        format_percent(best.roofline_fraction if best else None),
        best.space if best else "-",
        str(len(workload.records)),
        str(trials),
    )


def merge(
    sources: Annotated[
        list[Path], typer.Argument(metavar="SOURCE...", help="The databases to copy from.")
    ],
    database: DatabaseOption = None,
    as_json: JsonOption = False,
) -> None:
    """Add other databases to yours. Their kernels will run here, so merge only what you trust."""
    from feinsum.store.location import database_path
    from feinsum.store.upkeep import merging

    added, target = merging.merge(sources, database), database_path(database)
    if as_json:
        print_json({"database": str(target), "added": added})
    else:
        typer.echo(f"added {format_counts(added)} to {target}")


def export(
    database: DatabaseOption = None,
    output: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write here, not to standard output.")
    ] = None,
    file_format: Annotated[
        ExportFormat | None,
        typer.Option("--format", help="By default CSV if FILE ends in .csv, and else JSON."),
    ] = None,
    table: Annotated[
        TableName | None,
        typer.Option(help="Only this table. By default JSON has all, and CSV the records."),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="The same as --format json.")] = False,
) -> None:
    """Write the database as JSON or CSV."""
    from feinsum.store.contents import Contents
    from feinsum.store.upkeep.exporting import export_all, export_csv, export_rows

    if as_json and file_format == ExportFormat.CSV:
        raise ArgumentError("--json contradicts --format csv")
    named_csv = output is not None and output.suffix.lower() == ".csv"
    with Contents.open(database) as contents:
        if file_format == ExportFormat.CSV or (named_csv and not (file_format or as_json)):
            text = export_csv(contents, table or TableName.RECORDS)
        else:
            data = export_rows(contents, table) if table else export_all(contents)
            text = json.dumps(data, indent=2) + "\n"
    if output:
        write_output(output, text)
    else:
        typer.echo(text, nl=False)


def prune(
    database: DatabaseOption = None,
    keep: Annotated[
        int, typer.Option(metavar="N", help="Records to keep of each einsum, device and sizes.")
    ] = 1,
    drop_trials: Annotated[
        bool, typer.Option("--drop-trials", help="Remove the trials, from which tuning resumes.")
    ] = False,
    drop_damaged: Annotated[
        bool, typer.Option("--drop-damaged", help="Remove the rows that `db check` finds faulty.")
    ] = False,
    only_devices: Annotated[
        list[str] | None,
        typer.Option("--only-device", metavar="NAME", help="Remove all others; may be repeated."),
    ] = None,
    output: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write what is kept to this new database.")
    ] = None,
    yes: Annotated[bool, typer.Option("--yes", help="Prune the database itself.")] = False,
    as_json: JsonOption = False,
) -> None:
    """Keep only the best records. Without --yes or --output, only say what would go."""
    from feinsum.store.location import database_path
    from feinsum.store.upkeep.pruning import Pruning

    if yes and output:
        raise ArgumentError("give --yes to prune in place or --output to write a copy, not both")
    pruning = Pruning(keep, drop_trials, drop_damaged, tuple(only_devices or ()))
    if output:
        pruned, changed = pruning.write_copy(database, output), database_path(output)
        verbs, ending = ("left out", "copied"), f"wrote {changed}"
    elif yes:
        pruned, changed = pruning.apply(database), database_path(database)
        verbs, ending = ("removed", "kept"), f"pruned {changed}"
    else:
        pruned, changed = pruning.rehearse(database), None
        verbs, ending = ("would remove", "would keep"), "nothing changed: give --yes or --output"
    if as_json:
        print_json({"written": str(changed) if changed else None, **asdict(pruned)})
    else:
        for verb, counts in zip(verbs, (pruned.removed, pruned.kept), strict=True):
            typer.echo(f"{verb} {format_counts(counts)}")
        typer.echo(ending)
