"""`feinsum tune`, which is also `feinsum-tune`."""

import json
from collections.abc import Mapping, Sequence
from contextlib import closing, nullcontext
from dataclasses import replace
from pathlib import Path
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
from feinsum.text import wrap

if TYPE_CHECKING:
    from feinsum.device import Device
    from feinsum.expr.spec import Spec
    from feinsum.spaces.user import UserSpaceKind
    from feinsum.tuning import Result
    from feinsum.tuning.agenda import TuningTask
    from feinsum.tuning.concurrent import ConcurrentSearches
    from feinsum.tuning.workers.pools import WorkerPools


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
    total_seconds: Annotated[
        float | None,
        typer.Option(metavar="S", help="The time for all the einsums, spent where it saves most."),
    ] = None,
    near_floor: Annotated[
        float, typer.Option(metavar="FRACTION", help="Stop this near the floor; 0 for never.")
    ] = 0.95,
    workers: Annotated[
        int | None,
        typer.Option(metavar="N", help="Processes that build. By default, all cores but one."),
    ] = None,
    jobs: Annotated[
        int | None,
        typer.Option(
            metavar="N", help="Einsums at once on each device. By default, one for four workers."
        ),
    ] = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Work on this Dask scheduler's cluster.")
    ] = None,
    spaces: Annotated[
        list[Path] | None,
        typer.Option(
            "--space",
            metavar="FILE",
            help="Tune the spaces in this Python file too; repeat it for several.",
        ),
    ] = None,
    database: DatabaseOption = None,
    as_json: JsonOption = False,
    library: LibraryOption = True,
    tf32: Tf32Option = False,
    scratch_bytes: ScratchOption = None,
    deterministic: Annotated[
        bool, typer.Option("--deterministic", help="Tune what a deterministic kernel runs.")
    ] = False,
) -> None:
    """Search for the fastest kernel of each einsum, and store it."""
    from feinsum.expr.spec import load_specs
    from feinsum.recipe import Allowances
    from feinsum.tuning.budget import Budget, end_after
    from feinsum.tuning.workers.launching import head_start

    end, budget = end_after(total_seconds), Budget(trials, seconds, near_floor or None)
    allowed = Allowances(library, tf32, scratch_bytes).when_deterministic(deterministic)
    loaded = [spec for path in specs for spec in load_specs(path)]
    with nullcontext() if scheduler else head_start(workers):
        from feinsum.backends import device_for
        from feinsum.spaces.user import load_spaces
        from feinsum.store import Database
        from feinsum.tuning.concurrent import ConcurrentSearches
        from feinsum.tuning.workers.pools import WorkerPools

        searches = ConcurrentSearches(budget, database, allowed, jobs, end)
        if deterministic:
            loaded = [local for spec in loaded for local in _local_specs(spec)]
        users = load_spaces(spaces)
        own = [None if devices or scheduler else device_for(spec.expr, None) for spec in loaded]
        with WorkerPools(devices or list(dict.fromkeys(own)), workers, scheduler) as pools:
            served = _plan(pools, loaded, own, users)  # bad input is refused now, not hours later
            with Database.open_for_writing(database) as store:
                path = store.path
            outcomes = _run(searches, served, path, as_json)
            reports = [
                {"name": spec.name, "device": str(device), **outcomes[pools.of(device), n]}
                for device in pools.devices
                for n, spec in enumerate(loaded)
                if own[n] in (None, device)
            ]
    if as_json:
        typer.echo(json.dumps(reports, indent=2))
    if any("error" in report for report in reports):
        raise typer.Exit(1)


def _local_specs(spec: "Spec") -> list["Spec"]:
    """Make a spec of each program that a deterministic kernel runs, numbered if it has several."""
    from feinsum.plan.phases import local_programs

    if not (parts := local_programs(spec.expr)):
        typer.echo(f"{spec.name} only adds up arrays, so there is nothing to tune", err=True)
    return [
        replace(
            spec,
            name=f"{spec.name}:{number}" if parts[1:] else spec.name,
            expr=part,
            sizes={name: n for name, n in spec.sizes.items() if name in part.size_parameters},
        )
        for number, part in enumerate(parts, 1)
    ]


def _plan(
    pools: "WorkerPools",
    specs: Sequence["Spec"],
    own: Sequence["Device | None"],
    users: Sequence["UserSpaceKind"],
) -> dict["TuningTask", dict[int, "Spec"]]:
    """Return each distinct search, with the specs that it serves by their numbers.

    A spec that has a device in `own` is tuned only there.
    """
    from feinsum.tuning import first_equals
    from feinsum.tuning.agenda import TuningTask
    from feinsum.tuning.users import open_users_spaces

    served: dict[TuningTask, dict[int, Spec]] = {}
    for pool in pools:
        numbers = [n for n, device in enumerate(own) if device in (None, pool.device)]
        problems = [(specs[n].expr, _sizes(specs[n], pool.device)) for n in numbers]
        for problem in problems:
            open_users_spaces(users, *problem, pool.device)
        alike: dict[int, dict[int, Spec]] = {}
        for number, first in zip(numbers, first_equals(problems), strict=True):
            alike.setdefault(first, {})[number] = specs[number]
        for first, equals in alike.items():
            served[TuningTask.of(pool, [*equals.values()], problems[first][1], users)] = equals
    return served


def _sizes(spec: "Spec", device: "Device") -> dict[str, int]:
    from feinsum.errors import ArgumentError, DeviceMemoryError
    from feinsum.tuning import tuning_sizes

    try:
        return tuning_sizes(spec.expr, spec.sizes, device)
    except (ArgumentError, DeviceMemoryError) as error:
        raise type(error)(f"{spec.name}: {error}") from None


def _run(
    searches: "ConcurrentSearches",
    served: Mapping["TuningTask", Mapping[int, "Spec"]],
    database: Path,
    as_json: bool,
) -> dict[object, dict[str, Any]]:
    """Print each result as it comes, and return the reports by pool and number of the spec."""
    from feinsum.tuning.progress import bars_hidden

    reports: dict[object, dict[str, Any]] = {}
    try:
        with closing(searches.run(list(served))) as outcomes:
            for task, outcome in outcomes:
                (first, spec), *equals = served[task].items()
                with bars_hidden():
                    reports[task.pool, first] = _report(task, outcome, database, as_json)
                    for number, equal in equals:
                        reports[task.pool, number] = _same_as(equal, spec, as_json)
    except KeyboardInterrupt:
        typer.echo("interrupted: finished trials are kept, and this command resumes", err=True)
        raise
    return reports


def _report(
    task: "TuningTask", outcome: "Result | Exception", database: Path, as_json: bool
) -> dict[str, Any]:
    from feinsum.cli.results import print_result
    from feinsum.tuning.budget import OutOfTimeError

    if isinstance(outcome, OutOfTimeError):
        if not as_json:
            typer.echo(wrap(f"{task.label}: {outcome}") + "\n")
        return {"skipped": str(outcome)}
    if isinstance(outcome, Exception):
        typer.echo(f"error: {task.label}: {outcome}", err=True)
        return {"error": str(outcome)}
    if not as_json:
        print_result(task, outcome, database)
    for summary in outcome.showings:
        if summary.complaint:
            typer.echo(f"warning: {task.label}: {summary.space} {summary.complaint}", err=True)
    return outcome.to_json() | {"database": str(database)}


def _same_as(spec: "Spec", earlier: "Spec", as_json: bool) -> dict[str, Any]:
    if not as_json:
        text = f"{spec.name} is the same einsum as {earlier.name}, and shares its records"
        typer.echo(wrap(text) + "\n")
    return {"same_as": earlier.name}
