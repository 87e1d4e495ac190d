"""The `feinsum` and `feinsum-tune` commands. Each loads what it needs only when it runs."""

from collections.abc import Callable

import typer

from feinsum.cli import db
from feinsum.cli.bench import bench
from feinsum.cli.check import check
from feinsum.cli.devices import devices
from feinsum.cli.errors import reporting_errors
from feinsum.cli.lookup import explain, query, show
from feinsum.cli.report import report
from feinsum.cli.tune import tune


def _application(summary: str | None = None, **commands: Callable[..., None]) -> typer.Typer:
    application = typer.Typer(
        help=summary, add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None
    )
    for name, command in commands.items():
        application.command(name)(reporting_errors(command))
    return application


main = _application(
    "Tune and look up batched einsum kernels.",
    devices=devices,
    tune=tune,
    query=query,
    explain=explain,
    show=show,
    bench=bench,
    report=report,
)
main.add_typer(
    _application(
        "List, check, merge, export and prune databases.",
        list=db.list_workloads,
        check=check,
        merge=db.merge,
        export=db.export,
        prune=db.prune,
    ),
    name="db",
)
tune_main = _application(tune=tune)
