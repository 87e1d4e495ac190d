"""The main program of a `Child`. Any error but feinsum's own ends it, and is read from its log."""

import fcntl
import os
import resource
import select
import sys
from contextlib import suppress
from multiprocessing.connection import Connection
from pathlib import Path

from feinsum.errors import FeinsumError


def _die_with_parent() -> None:
    """Have SIGIO end our process group when stdin closes.

    Unlike a watching thread, this works while a stuck extension holds the interpreter's lock.
    """
    fcntl.fcntl(sys.stdin, fcntl.F_SETOWN, -os.getpgrp())
    fcntl.fcntl(sys.stdin, fcntl.F_SETFL, os.O_ASYNC)
    if select.select([sys.stdin], [], [], 0)[0]:  # it closed while we were importing
        sys.exit()


def _be_disposable() -> None:
    """Leave no core file for each bad candidate, and go first when the host's memory runs out."""
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    with suppress(OSError):  # only Linux has it
        Path("/proc/self/oom_score_adj").write_text("1000")


def _serve(pipe: Connection) -> None:
    make = pipe.recv()
    served = None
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
    descriptor = int(sys.argv[1])
    os.set_inheritable(descriptor, False)  # or a compiler that we start would hide our death
    _serve(Connection(descriptor))
