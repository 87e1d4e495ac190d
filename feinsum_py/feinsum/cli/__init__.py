"""The `feinsum` and `feinsum-tune` commands. Each loads what it needs only when it runs."""

from collections.abc import Callable

import typer

from feinsum.cli.bench import bench
from feinsum.cli.devices import devices
from feinsum.cli.errors import reporting_errors
from feinsum.cli.lookup import explain, query, show
from feinsum.cli.tune import tune


def _application(*commands: Callable[..., None], summary: str | None = None) -> typer.Typer:
    application = typer.Typer(
        help=summary, add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None
    )
    for command in commands:
        application.command()(reporting_errors(command))
    return application


main = _application(
    devices, tune, query, explain, show, bench, summary="Tune and look up batched einsum kernels."
)
tune_main = _application(tune)
