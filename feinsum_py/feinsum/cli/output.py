"""What the commands share in reading specs and writing results."""

import json
import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from feinsum.errors import ArgumentError

if TYPE_CHECKING:
    from feinsum.expr.spec import Spec

NamingSpecs = Annotated[
    list[Path] | None,
    typer.Argument(metavar="[SPEC]...", help="Only these einsums, under their names."),
]

_SQLITE_HEADER = b"SQLite format 3\0"


def load_all_specs(paths: Sequence[Path] | None) -> list["Spec"]:
    """Load every spec, so that a bad one is reported before any work is done."""
    from feinsum.expr.spec import load_specs

    return [spec for path in paths or () for spec in load_specs(path)]


def print_json(data: object) -> None:
    typer.echo(json.dumps(data, indent=2))


def format_counts(counts: Mapping[str, int]) -> str:
    """Format counts as `1 study, 20 trials`, without what there is none of."""
    singular = {"studies": "study", "ceilings": "set of ceilings"}
    plural = {"ceilings": "sets of ceilings"}
    parts = [
        f"1 {singular.get(noun, noun[:-1])}" if n == 1 else f"{n:,} {plural.get(noun, noun)}"
        for noun, n in counts.items()
        if n
    ]
    return ", ".join(parts) or "nothing"


def write_output(path: Path, text: str) -> None:
    """Replace `path` at a stroke, unless a slip of the hand has named a database."""
    from feinsum.store.atomic import write_atomically

    content = text.encode(errors="backslashreplace")
    try:
        if path.exists() and not path.is_file():  # such as a pipe
            path.write_bytes(content)
        elif _is_database(path):
            raise ArgumentError(f"{path} is a database, and would be overwritten")
        else:
            write_atomically(Path(os.path.realpath(path)), content)
    except OSError as error:
        raise ArgumentError(f"cannot write {path}: {error.strerror}") from error


def _is_database(path: Path) -> bool:
    if not path.exists():
        return False
    with path.open("rb") as file:
        return file.read(len(_SQLITE_HEADER)) == _SQLITE_HEADER
