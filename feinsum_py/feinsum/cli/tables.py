"""Tables that lose no text, in a terminal or in a log."""

from collections.abc import Container, Iterable, Sequence

from rich.console import Console
from rich.table import Column, Table

_ENDLESS_LINE = 10_000


def print_table(
    headers: Sequence[str], rows: Iterable[Sequence[str]], numeric: Container[int] = ()
) -> None:
    """Print `rows`, with the columns whose numbers are in `numeric` aligned to the right."""
    columns = (
        Column(header, justify="right" if number in numeric else "left", overflow="fold")
        for number, header in enumerate(headers)
    )
    table = Table(*columns, box=None, pad_edge=False)
    for row in rows:
        table.add_row(*map(_visible, row))
    console = Console(markup=False, emoji=False, highlight=False)
    if not console.is_terminal:
        console.width = _ENDLESS_LINE
    console.print(table)


def _visible(cell: str) -> str:
    """Spell out control characters, so that a stored name cannot steer the terminal."""
    return "".join(
        char if char.isprintable() or char == "\n" else repr(char)[1:-1] for char in cell
    )
