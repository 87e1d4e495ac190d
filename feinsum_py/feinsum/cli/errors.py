"""One message and an exit status for each of feinsum's errors."""

import io
import sys
from collections.abc import Callable
from functools import wraps

import typer

from feinsum import errors

_BAD_INPUT = (
    errors.ArgumentError,
    errors.ArgumentTypeError,
    errors.DtypeError,
    errors.ExpressionError,
    errors.SpecError,
)


def reporting_errors(command: Callable[..., None]) -> Callable[..., None]:
    """Wrap `command` to exit with status 2 on bad input and 1 on any other FeinsumError."""

    @wraps(command)
    def reporting(**options: object) -> None:
        if isinstance(sys.stdout, io.TextIOWrapper):  # a name must not cost the results
            sys.stdout.reconfigure(errors="backslashreplace")
        try:
            command(**options)
        except errors.FeinsumError as error:
            typer.echo(f"error: {error}", err=True)
            raise typer.Exit(2 if isinstance(error, _BAD_INPUT) else 1) from None

    return reporting
