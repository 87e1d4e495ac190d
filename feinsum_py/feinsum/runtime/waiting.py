"""Saying what a caller waits for: on a terminal once it takes long, and always to `logging`."""

import logging
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from typing import Protocol

LOG = logging.getLogger("feinsum")

_PATIENCE_SECONDS = 2.0


class Subject(Protocol):
    """A subject is what a kernel is built for."""

    @property
    def title(self) -> str: ...


class _Wait:
    """A wait has no thread until its first slow step, as most find all that they need at once."""

    def __init__(self, subject: Subject) -> None:
        self.subject = subject
        self._start = time.monotonic()
        self._timer: threading.Timer | None = None

    def watch(self) -> None:
        if self._timer is None and _is_terminal():
            left = self._start + _PATIENCE_SECONDS - time.monotonic()
            self._timer = threading.Timer(left, self._tell)
            self._timer.daemon = True
            with suppress(RuntimeError):  # no thread starts while the interpreter exits
                self._timer.start()

    def end(self) -> None:
        if self._timer:
            self._timer.cancel()

    def _tell(self) -> None:
        with suppress(OSError, ValueError):
            sys.stderr.write(f"feinsum: building a kernel for {self.subject.title} ...\n")
            sys.stderr.flush()


_CURRENT: ContextVar[_Wait | None] = ContextVar("wait", default=None)


@contextmanager
def waiting_for(subject: Subject) -> Iterator[_Wait]:
    """Count all the build steps within as one wait. Of nested waits, the outermost counts."""
    if outer := _CURRENT.get():
        yield outer
        return
    token = _CURRENT.set(wait := _Wait(subject))
    try:
        yield wait
    finally:
        wait.end()
        _CURRENT.reset(token)


@contextmanager
def build_step(done: str, subject: Subject) -> Iterator[None]:
    """Announce slow work on a kernel if it drags on, and log it as `done`, with its seconds."""
    with waiting_for(subject) as wait:
        wait.watch()
        start = time.monotonic()
        yield
        LOG.info("%s a kernel for %s in %.2f s", done, wait.subject.title, time.monotonic() - start)


def _is_terminal() -> bool:
    try:
        return bool(sys.stderr.isatty())
    except (AttributeError, ValueError):  # it is None, a stand-in, or closed
        return False
