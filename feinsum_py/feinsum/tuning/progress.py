"""The progress bars: one for each search in progress, whichever thread it is in."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from typing import TypeAlias

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskID, TextColumn, TimeElapsedColumn
from rich.table import Column

from feinsum.store import format_seconds

ShowProgress: TypeAlias = Callable[[float, int, float | None], None]
"""It takes the fraction that is done, the number of trials and the best seconds."""

_LONGEST_LABEL = 32


class _Display:
    """A terminal can have only one live display, so it lasts from the first bar to the last."""

    def __init__(self) -> None:
        self._lock = threading.RLock()
        self._bars: Progress | None = None

    @contextmanager
    def bar(self, label: str) -> Iterator[tuple[Progress, TaskID]]:
        with self._lock:
            bars = self._bars = self._bars or _new_bars()
            task = bars.add_task(label, total=1.0, status="")
            bars.start()
        try:
            yield bars, task
        finally:
            with self._lock:
                bars.remove_task(task)
                if not bars.tasks:
                    self._hide()
                    self._bars = None

    @contextmanager
    def hidden(self) -> Iterator[None]:
        with self._lock:
            self._hide()
            try:
                yield
            finally:
                if self._bars:
                    self._bars.start()

    def _hide(self) -> None:
        if self._bars is None or self._bars.disable:
            return
        for visible in (False, True):  # or rich would later erase lines that are no longer its own
            for task in self._bars.task_ids:
                self._bars.update(task, visible=visible)
            self._bars.live.stop()


def _new_bars() -> Progress:
    console = Console(stderr=True)
    has_widgets = console.is_jupyter and find_spec("ipywidgets") is not None  # rich needs them
    label = Column(max_width=_LONGEST_LABEL, no_wrap=True)
    return Progress(
        TextColumn("{task.description}", markup=False, table_column=label),
        BarColumn(),
        TextColumn("{task.fields[status]}"),
        TimeElapsedColumn(),
        console=console,
        transient=True,
        refresh_per_second=4,
        redirect_stdout=False,
        disable=not (console.is_terminal or has_widgets),
    )


_DISPLAY = _Display()

bars_hidden = _DISPLAY.hidden
"""Print within this context."""


@contextmanager
def progress_bar(label: str) -> Iterator[ShowProgress]:
    """Yield a function that updates a bar, which is silent in a pipe or a log."""
    with _DISPLAY.bar(label) as (bars, task):

        def show(fraction: float, trials: int, best_seconds: float | None) -> None:
            best = "" if best_seconds is None else f", best {format_seconds(best_seconds)}"
            count = "1 trial" if trials == 1 else f"{trials} trials"
            bars.update(task, completed=min(fraction, 1.0), status=count + best)

        yield show
