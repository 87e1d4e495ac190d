"""Searches take turns in one thread: each is a generator that yields the replies that it awaits."""

from collections.abc import Generator, Iterable, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import ExitStack, closing
from itertools import islice
from typing import Any, TypeAlias, TypeVar

T = TypeVar("T")

Awaited: TypeAlias = Sequence[Future[Any]]
"""The next turn comes when one of these is done, or after a tick."""
Turns: TypeAlias = Generator[Awaited, None, T]

AT_ONCE: Future[None] = Future()
"""Awaiting this asks for the next turn without delay."""
AT_ONCE.set_result(None)

_TICK_SECONDS = 0.1


def run_to_end(turns: Turns[T]) -> T:
    with closing(turns):
        while True:
            try:
                awaited = next(turns)
            except StopIteration as end:
                result: T = end.value
                return result
            wait(awaited, _TICK_SECONDS, FIRST_COMPLETED)


def side_by_side(searches: Iterable[Turns[None]], at_once: int) -> Turns[None]:
    """Run so many of `searches` at once. Each is drawn only when there is room for it."""
    waiting, running = iter(searches), list[Turns[None]]()
    with ExitStack() as exits:
        while True:
            drawn = islice(waiting, at_once - len(running))
            running += [exits.enter_context(closing(search)) for search in drawn]
            if not running:
                return
            turns = {search: next(search, None) for search in running}
            running = [search for search, awaited in turns.items() if awaited is not None]
            yield [reply for awaited in turns.values() for reply in awaited or [AT_ONCE]]
