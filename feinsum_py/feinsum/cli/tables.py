"""Tables that fit the usual width and lose no text, in a terminal or in a log."""

from collections.abc import Container, Iterable, Iterator, Sequence

import typer
from rich.cells import cell_len
from rich.console import Console
from rich.table import Column, Table

from feinsum.text import WIDTH, visible

_GAP = 2
_NARROWEST_TEXT = 20
"""A column of longer text is wrapped, but no more narrowly than this."""
_LONGEST_WORD = 40
"""A longer word may be broken. A shorter one stays whole, since it may be a name."""


def print_table(
    headers: Sequence[str], rows: Iterable[Sequence[str]], numeric: Container[int] = ()
) -> None:
    """Print `rows`, with the columns whose numbers are in `numeric` aligned to the right.

    Columns that do not fit go on in another table below, which has the first column again.
    """
    console = Console(markup=False, emoji=False, highlight=False)
    console.width = min(console.width, WIDTH) if console.is_terminal else WIDTH
    cells = [list(map(visible, row)) for row in rows]
    texts = list(zip(headers, *cells, strict=True))
    widths = list(map(_width, texts))
    least = [n if k in numeric else min(n, _wrapped_width(texts[k])) for k, n in enumerate(widths)]
    for number, band in enumerate(_bands(least, console.width)):
        columns = (
            Column(
                headers[k],
                justify="right" if k in numeric else "left",
                overflow="fold",
                no_wrap=least[k] == widths[k],
            )
            for k in band
        )
        table = Table(*columns, box=None, pad_edge=False)
        for row in cells:
            table.add_row(*(row[k] for k in band))
        with console.capture() as padded:
            console.line(min(number, 1))
            console.print(table)
        typer.echo("\n".join(line.rstrip(" ") for line in padded.get().splitlines()))


def _width(column: Iterable[str]) -> int:
    return max(cell_len(line) for cell in column for line in cell.split("\n"))


def _wrapped_width(column: Iterable[str]) -> int:
    words = (cell_len(word) for cell in column for word in cell.split())
    return max([_NARROWEST_TEXT, *(n for n in words if n <= _LONGEST_WORD)])


def _bands(widths: Sequence[int], room: int) -> Iterator[list[int]]:
    """Give the numbers of the columns of each table."""
    band = [0]
    for number in range(1, len(widths)):
        if band[1:] and sum(widths[k] + _GAP for k in band) + widths[number] > room:
            yield band
            band = [0]
        band.append(number)
    yield band
