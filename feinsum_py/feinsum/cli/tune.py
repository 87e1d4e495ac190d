"""`feinsum tune`, which is also `feinsum-tune`."""

import json
from typing import TYPE_CHECKING, Annotated, Any

import typer

from feinsum.cli.options import DatabaseOption, JsonOption, SpecPaths

if TYPE_CHECKING:
    from feinsum.tuning import Result, Tuner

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
) -> None:
    """Search for the fastest kernel of each einsum, and store it."""
    from feinsum.backends import find_device
    from feinsum.errors import DeviceMemoryError, TuningError
    from feinsum.expr.spec import load_specs
    from feinsum.tuning import Budget, Tuner, tuning_sizes

    budget = Budget(trials, seconds, near_floor or None)
    loaded = [spec for path in specs for spec in load_specs(path)]
    chosen = dict.fromkeys(map(find_device, devices)) if devices else [find_device(None)]
    for device in chosen:
        for spec in loaded:
            tuning_sizes(spec.expr, spec.sizes, device)  # refuse now, not after hours of work

    reports: list[dict[str, Any]] = []
    for device in chosen:
        with Tuner(device, workers=workers, database=database) as tuner:
            for spec in loaded:
                reports.append({"name": spec.name, "device": str(device)})
                try:
                    result = tuner.tune(spec.expr, spec.sizes, budget, label=spec.name)
                except (TuningError, DeviceMemoryError) as error:  # the others may yet succeed
                    typer.echo(f"error: {error}", err=True)
                    reports[-1]["error"] = str(error)
                    continue
                reports[-1] |= result.to_json() | {"database": str(tuner.database.path)}
                if not as_json:
                    _print_result(spec.name, tuner, result)
    if as_json:
        typer.echo(json.dumps(reports, indent=2))
    if any("error" in report for report in reports):
        raise typer.Exit(1)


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
            record.space,
            format_settings(record.params),
        )
        for record in result.finalists
    ]
    print_table(("time", "GFLOP/s", "% of floor", "space", "params"), rows, numeric=range(3))
    if result.default_seconds is not None:
        typer.echo(f"untuned default: {format_seconds(result.default_seconds)}")
    counts = ", ".join(f"{count} {outcome}" for outcome, count in result.outcomes.items())
    typer.echo(
        f"trials: {len(result.trials)} ({counts or 'nothing new'}) in {result.elapsed:.1f} s, "
        f"{result.trials_per_second:.1f} a second; {_ENDINGS[result.ended_by]}"
    )
    typer.echo(f"stored in {tuner.database.path}\n")
