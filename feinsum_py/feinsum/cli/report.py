"""`feinsum report`: a database as one HTML page."""

from pathlib import Path
from typing import Annotated

import typer

from feinsum.cli.options import DatabaseOption
from feinsum.cli.output import NamingSpecs, load_all_specs, write_output


def report(
    specs: NamingSpecs = None,
    database: DatabaseOption = None,
    bench: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="Results of `feinsum bench`; may be repeated."),
    ] = None,
    output: Annotated[Path, typer.Option(metavar="FILE", help="The page to write.")] = Path(
        "feinsum-report.html"
    ),
) -> None:
    """Write one HTML page on what is tuned, how the searches went, and the winning kernels."""
    from feinsum.report import read_comparison, render_page
    from feinsum.store.contents import Contents

    loaded = load_all_specs(specs)
    comparisons = [read_comparison(path) for path in bench or ()]
    with Contents.open(database) as contents:
        write_output(output, render_page(contents, loaded, comparisons))
    typer.echo(f"wrote {output}")
