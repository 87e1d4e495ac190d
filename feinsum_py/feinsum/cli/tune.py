"""`feinsum tune`, which is also `feinsum-tune`."""

import json
from typing import TYPE_CHECKING, Annotated, Any

import typer

from feinsum.cli.options import (
    DatabaseOption,
    JsonOption,
    LibraryOption,
    ScratchOption,
    SpecPaths,
    Tf32Option,
)

if TYPE_CHECKING:
    from feinsum.device import Device
    from feinsum.expr.spec import Spec
    from feinsum.tuning import Budget, Result, Tuner

_ENDINGS = {
    "trials": "the trials are used up",
    "seconds": "the time is up",
    "near_floor": "the best is near the floor",
    "exhausted": "no untried point is left",
}


def tune(
    specs: SpecPaths,
    devices: Annotated[
        list[str] | None,
        typer.Option(
            "--device",
            metavar="DEVICE",
            help="cpu, cuda:0 or opencl:0; repeat it for several. By default, the best present.",
        ),
    ] = None,
    trials: Annotated[
        int | None, typer.Option(metavar="N", help="The most candidates for each einsum.")
    ] = None,
    seconds: Annotated[
        float | None,
        typer.Option(metavar="S", help="The longest search for each einsum. 25 without --trials."),
    ] = None,
    near_floor: Annotated[
        float, typer.Option(metavar="FRACTION", help="Stop this near the floor; 0 for never.")
    ] = 0.95,
    workers: Annotated[
        int | None,
        typer.Option(metavar="N", help="Processes that build. By default, all cores but one."),
    ] = None,
    database: DatabaseOption = None,
    as_json: JsonOption = False,
    library: LibraryOption = True,
    tf32: Tf32Option = False,
    scratch_bytes: ScratchOption = None,
) -> None:
    """Search for the fastest kernel of each einsum, and store it."""
    from feinsum.backends import find_device
    from feinsum.expr.spec import load_specs
    from feinsum.recipe import Allowances
    from feinsum.tuning import Budget, Tuner, first_equals

    allowed = Allowances(library, tf32, scratch_bytes)
    budget = Budget(trials, seconds, near_floor or None)
    loaded = [spec for path in specs for spec in load_specs(path)]
    chosen = dict.fromkeys(map(find_device, devices)) if devices else [find_device(None)]
    firsts = {  # bad sizes are refused now, not after hours of work
        device: first_equals([(spec.expr, _sizes(spec, device)) for spec in loaded])
        for device in chosen
    }
    reports: list[dict[str, Any]] = []
    for device in chosen:
        with Tuner(device, workers=workers, database=database, allowed=allowed) as tuner:
            for number, (spec, first) in enumerate(zip(loaded, firsts[device], strict=True)):
                if first == number:
                    report = _tune_one(tuner, spec, budget, as_json)
                else:
                    report = _same_as(spec, loaded[first], as_json)
                reports.append({"name": spec.name, "device": str(device), **report})
    if as_json:
        typer.echo(json.dumps(reports, indent=2))
    if any("error" in report for report in reports):
        raise typer.Exit(1)


def _sizes(spec: "Spec", device: "Device") -> dict[str, int]:
    from feinsum.errors import ArgumentError, DeviceMemoryError
    from feinsum.tuning import tuning_sizes

    try:
        return tuning_sizes(spec.expr, spec.sizes, device)
    except (ArgumentError, DeviceMemoryError) as error:
        raise type(error)(f"{spec.name}: {error}") from None


def _tune_one(tuner: "Tuner", spec: "Spec", budget: "Budget", as_json: bool) -> dict[str, Any]:
    from feinsum.errors import DeviceMemoryError, TuningError

    try:
        result = tuner.tune(spec.expr, spec.sizes, budget, label=spec.name)
    except (TuningError, DeviceMemoryError) as error:  # the others may yet succeed
        typer.echo(f"error: {error}", err=True)
        return {"error": str(error)}
    except KeyboardInterrupt:
        typer.echo("interrupted: finished trials are kept, and this command resumes", err=True)
        raise
    if not as_json:
        _print_result(spec.name, tuner, result)
    return result.to_json() | {"database": str(tuner.database.path)}


def _same_as(spec: "Spec", earlier: "Spec", as_json: bool) -> dict[str, Any]:
    if not as_json:
        typer.echo(f"{spec.name} is the same einsum as {earlier.name}, and shares its records\n")
    return {"same_as": earlier.name}


def _print_result(name: str, tuner: "Tuner", result: "Result") -> None:
    from feinsum.cli.tables import print_table
    from feinsum.store import format_seconds, format_settings

    at_sizes = f" at {format_settings(result.best.sizes)}" if result.best.sizes else ""
    typer.echo(f"{name}{at_sizes} on {tuner.device} ({tuner.device.name})")
    rows = [
        (
            format_seconds(record.seconds),
            f"{record.gflops:,.1f}",
            "-" if record.roofline_fraction is None else f"{100 * record.roofline_fraction:.0f}",
            record.route,
            record.space,
            format_settings(record.params),
        )
        for record in result.finalists
    ]
    headers = ("time", "GFLOP/s", "% of floor", "route", "space", "params")
    print_table(headers, rows, numeric=range(3))
    for step in result.steps:
        typer.echo(f"tuned as a step: {step}")
    if result.default_seconds is not None:
        typer.echo(f"untuned default: {format_seconds(result.default_seconds)}")
    counts = ", ".join(f"{count} {outcome}" for outcome, count in result.outcomes.items())
    typer.echo(
        f"trials: {len(result.trials)} ({counts or 'nothing new'}) in {result.elapsed:.1f} s, "
        f"{result.trials_per_second:.1f} a second; {_ENDINGS[result.ended_by]}"
    )
    typer.echo(f"stored in {tuner.database.path}\n")
