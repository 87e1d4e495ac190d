"""`feinsum bench`: our kernels beside the installed libraries and the device's ceilings."""

import fnmatch
import math
import shlex
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from feinsum.cli.options import (
    DatabaseOption,
    DeviceOption,
    LibraryOption,
    ScratchOption,
    SpecPaths,
    Tf32Option,
)
from feinsum.text import wrap

if TYPE_CHECKING:
    from feinsum.bench import Report
    from feinsum.expr.spec import Spec


def bench(
    context: typer.Context,
    specs: SpecPaths,
    device: DeviceOption = None,
    database: DatabaseOption = None,
    peers: Annotated[
        str | None,
        typer.Option(
            metavar="A,B",
            help="Of numpy, torch, cupy, jax and cutensor, or none. By default, all that fit.",
        ),
    ] = None,
    match: Annotated[
        list[str] | None,
        typer.Option(metavar="GLOB", help="Only the einsums with such a name; may be repeated."),
    ] = None,
    tune_seconds: Annotated[
        float | None, typer.Option(metavar="S", help="First tune each einsum for this long.")
    ] = None,
    scale: Annotated[
        float, typer.Option(metavar="X", help="Multiply every size parameter by this.")
    ] = 1.0,
    peer_seconds: Annotated[
        float, typer.Option(metavar="S", help="Leave out a peer where one call takes longer.")
    ] = math.inf,
    equivalents: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Python with programs written for PyTorch and JAX."),
    ] = None,
    tuned_only: Annotated[
        bool,
        typer.Option("--tuned-only", help="Leave out our untuned and library-free kernels."),
    ] = False,
    any_order: Annotated[
        bool,
        typer.Option("--any-order", help="Where the fastest peer returns a view, let ours too."),
    ] = False,
    output: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write JSON here, with raw samples.")
    ] = None,
    library: LibraryOption = True,
    tf32: Tf32Option = False,
    scratch_bytes: ScratchOption = None,
) -> None:
    """Time each einsum or program tuned, untuned and in every installed library."""
    from feinsum.bench import Benchmark
    from feinsum.expr.spec import load_specs
    from feinsum.recipe import Allowances

    allowed = Allowances(library, tf32, scratch_bytes)
    loaded = [spec for path in specs for spec in load_specs(path)]
    selected = _select(loaded, match) if match else loaded
    named = None if peers is None else [name.strip().lower() for name in peers.split(",")]
    named = [] if named == ["none"] else named
    benchmark = Benchmark(
        selected,
        device,
        database,
        named,
        tune_seconds,
        allowed,
        scale,
        peer_seconds,
        equivalents,
        tuned_only,
        any_order,
    )
    report = benchmark.report
    report.command = _command_line(context)
    report.not_selected = [spec.name for spec in loaded if spec not in selected]
    if output:
        report.write(output)  # a bad path is better found before the work than after
    try:
        for case in benchmark.run():
            typer.echo(f"measured {case.name} ({len(report.cases)} of {len(selected)})", err=True)
            if output:
                report.write(output)
    finally:
        if report.cases:
            _print_report(report)
    if report.has_failures:
        raise typer.Exit(1)


def _command_line(context: typer.Context) -> str:
    """Spell the command with the options that bear on the figures and are not at their defaults."""
    words = ["feinsum", "bench", *context.params["specs"]]
    for option in context.command.params:
        value = context.params[str(option.name)]
        if option.name in ("specs", "database", "output") or value == option.default:
            continue
        if isinstance(value, bool):
            words.append((option.opts if value else option.secondary_opts)[0])
        else:
            for each in value if isinstance(value, tuple | list) else [value]:
                words += [option.opts[0], each]
    return shlex.join(map(str, words))


def _select(specs: list["Spec"], patterns: list[str]) -> list["Spec"]:
    from feinsum.errors import ArgumentError

    names = [spec.name for spec in specs]
    for pattern in patterns:
        if not fnmatch.filter(names, pattern):
            raise ArgumentError(f"--match {pattern!r} fits none of: {', '.join(names)}")
    return [spec for spec in specs if any(fnmatch.fnmatch(spec.name, p) for p in patterns)]


def _print_report(report: "Report") -> None:
    from feinsum.bench import summary
    from feinsum.cli.tables import print_table

    typer.echo(wrap(summary.heading(report)))
    for headers, rows in summary.tables(report):
        typer.echo()
        print_table(headers, rows, numeric=range(1, len(headers)))
    typer.echo("\n".join(["", *map(wrap, summary.notes(report))]))
