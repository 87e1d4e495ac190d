"""`feinsum query`, `explain` and `show`: what is known of the einsums in some specs."""

import json
from collections.abc import Sequence
from functools import partial
from pathlib import Path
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

if TYPE_CHECKING:
    from feinsum.expr.spec import Spec


def query(
    specs: SpecPaths,
    device: DeviceOption = None,
    database: DatabaseOption = None,
    as_json: JsonOption = False,
) -> None:
    """List the stored records of each einsum, fastest first."""
    from feinsum import runtime
    from feinsum.store import default_database_path

    found = [(spec.name, runtime.query(spec.expr, device, database)) for spec in _load(specs)]
    if as_json:
        _print_json(
            [
                {"name": name, "records": [record.to_json() for record in records]}
                for name, records in found
            ]
        )
        return
    miss = f"no record in {database or default_database_path()} (`feinsum explain` says why)"
    for name, records in found:
        typer.echo(f"{name}:" if records else f"{name}: {miss}")
        for record in records:
            typer.echo(f"  {record}")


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
        (spec.name, explain(spec.expr, device, database, sizes=spec.sizes)) for spec in _load(specs)
    ]
    if as_json:
        _print_json([{"name": name, **explanation.to_json()} for name, explanation in found])
    else:
        typer.echo("\n\n".join(f"{name}:\n{explanation}" for name, explanation in found))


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
    for spec in _load(specs):
        route = explain(spec.expr, device, database, sizes=spec.sizes).route
        sources = route.sources()
        typer.echo(f"// {' '.join(spec.name.split())} on {route.device}; {route.description}")
        typer.echo("\n".join(sources))


def _load(paths: Sequence[Path]) -> list["Spec"]:
    """Load every spec, so that a bad one is reported before any work is done."""
    from feinsum.expr.spec import load_specs

    return [spec for path in paths for spec in load_specs(path)]


def _print_json(data: object) -> None:
    typer.echo(json.dumps(data, indent=2))
