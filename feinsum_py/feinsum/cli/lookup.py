"""`feinsum query`, `explain` and `show`: what is known of the einsums in some specs."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

import typer

from feinsum.cli.options import (
    DatabaseOption,
    DeviceOption,
    JsonOption,
    LibraryOption,
    ScratchOption,
    SpecPaths,
    Tf32Option,
)
from feinsum.cli.output import load_all_specs, print_json
from feinsum.text import wrap

if TYPE_CHECKING:
    from feinsum.expr.spec import Spec
    from feinsum.store import Record


def query(
    specs: SpecPaths,
    device: DeviceOption = None,
    database: DatabaseOption = None,
    as_json: JsonOption = False,
) -> None:
    """List the stored records of each einsum, fastest first."""
    from feinsum import runtime
    from feinsum.store import default_database_path

    found = [(spec, runtime.query(spec.expr, device, database)) for spec in load_all_specs(specs)]
    if as_json:
        print_json(
            [
                {"name": spec.name, "records": [record.to_json() for record in records]}
                for spec, records in found
            ]
        )
        return
    miss = f"no record in {database or default_database_path()} (`feinsum explain` says why)"
    for spec, records in found:
        if records:
            _print_by_workload(spec, records)
        else:
            typer.echo(wrap(f"{spec.name}: {miss}"))


def _print_by_workload(spec: "Spec", records: Sequence["Record"]) -> None:
    """Print a table for each device and sizes, since only their times compare."""
    from feinsum.canonical import canonical_form
    from feinsum.cli.records import print_records
    from feinsum.store import format_settings
    from feinsum.store.vocabulary import Vocabulary

    by_heading: dict[str, list[Record]] = {}
    for record in records:
        at_sizes = f" at {format_settings(record.sizes)}" if record.sizes else ""
        by_heading.setdefault(f"{spec.name}{at_sizes} on {record.device}", []).append(record)
    for heading, alike in by_heading.items():
        typer.echo(wrap(heading))
        print_records(alike, Vocabulary.of(canonical_form(spec.expr)))
        typer.echo()


def explain(
    specs: SpecPaths,
    device: DeviceOption = None,
    database: DatabaseOption = None,
    as_json: JsonOption = False,
    library: LibraryOption = True,
    tf32: Tf32Option = False,
    scratch_bytes: ScratchOption = None,
) -> None:
    """Say which kernel would run for each einsum, and why."""
    from feinsum import runtime

    explain = partial(runtime.explain, library=library, tf32=tf32, scratch_bytes=scratch_bytes)
    found = [
        (spec.name, explain(spec.expr, device, database, sizes=spec.sizes))
        for spec in load_all_specs(specs)
    ]
    if as_json:
        print_json([{"name": name, **explanation.to_json()} for name, explanation in found])
    else:
        typer.echo("\n\n".join(f"{wrap(name)}:\n{explanation}" for name, explanation in found))


def show(
    specs: SpecPaths,
    device: DeviceOption = None,
    database: DatabaseOption = None,
    library: LibraryOption = True,
    tf32: Tf32Option = False,
    scratch_bytes: ScratchOption = None,
) -> None:
    """Print the source of the kernels that would run for each einsum."""
    from feinsum import runtime

    explain = partial(runtime.explain, library=library, tf32=tf32, scratch_bytes=scratch_bytes)
    for spec in load_all_specs(specs):
        route = explain(spec.expr, device, database, sizes=spec.sizes).route
        sources = route.sources()
        typer.echo(f"// {' '.join(spec.name.split())} on {route.device}; {route.description}")
        typer.echo("\n".join(sources))
