"""The progress bar."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib.util import find_spec

from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

from feinsum.store import format_seconds


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[float, int, float | None], None]]:
    """Yields `show(fraction done, trials, best seconds)`, which is silent in a pipe or a log."""
    console = Console(stderr=True)
    has_widgets = console.is_jupyter and find_spec("ipywidgets") is not None  # rich needs them
    bar = Progress(
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        TextColumn("{task.fields[status]}"),
        TimeElapsedColumn(),
        console=console,
        transient=True,
        refresh_per_second=4,
        redirect_stdout=False,
        disable=not (console.is_terminal or has_widgets),
    )
    task = bar.add_task(label, total=1.0, status="")

    def show(fraction: float, trials: int, best_seconds: float | None) -> None:
        best = "" if best_seconds is None else f", best {format_seconds(best_seconds)}"
        bar.update(task, completed=min(fraction, 1.0), status=f"{trials} trials{best}")

    with bar:
        yield show
