"""The main program of a `Child`. Any error but feinsum's own ends it, and is read from its log."""

import ctypes
import fcntl
import gc
import os
import resource
import signal
import sys
import threading
from contextlib import suppress
from importlib import import_module
from multiprocessing.connection import Connection
from pathlib import Path

from feinsum.errors import FeinsumError


def _die_with_parent() -> None:
    """End our process group when stdin closes.

    A thread can watch on any system, but not while a stuck extension holds the interpreter's lock.
    SIGIO works then too. macOS ignores it by default, so its handler is C's `_exit`.
    """
    threading.Thread(target=_watch_stdin, daemon=True).start()
    libc = ctypes.CDLL(None)
    libc.signal(signal.SIGIO, libc._exit)
    with suppress(OSError):  # not every system signals for a pipe
        fcntl.fcntl(sys.stdin, fcntl.F_SETOWN, -os.getpgrp())
        fcntl.fcntl(sys.stdin, fcntl.F_SETFL, os.O_ASYNC)


def _watch_stdin() -> None:
    os.read(sys.stdin.fileno(), 1)
    os.killpg(os.getpgrp(), signal.SIGKILL)


def _be_disposable() -> None:
    """Leave no core file for each bad candidate, and go first when the host's memory runs out."""
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    with suppress(OSError):  # only Linux has it
        Path("/proc/self/oom_score_adj").write_text("1000")


def _serve(pipe: Connection) -> None:
    make = pipe.recv()
    served = None
    with suppress(FeinsumError):  # it is raised again for the first request, which can report it
        served = make()
    while True:
        method, arguments = pipe.recv()
        try:
            served = served or make()
            pipe.send(method(served, *arguments))
        except FeinsumError as error:
            pipe.send(error)


if __name__ == "__main__":
    _die_with_parent()
    _be_disposable()
    gc.set_threshold(50_000)  # or collecting takes a tenth of a generation
    descriptor = int(sys.argv[1])
    os.set_inheritable(descriptor, False)  # or a compiler that we start would hide our death
    for module in sys.argv[2:]:
        with suppress(Exception):  # it is only a guess at what will be needed
            import_module(module)
    _serve(Connection(descriptor))
