"""The main program of a `Child`. Any error but feinsum's own ends it, and is read from its log."""

import fcntl
import os
import sys
from multiprocessing.connection import Connection

from feinsum.errors import FeinsumError


def _die_with_parent() -> None:
    """Have SIGIO end our process group when stdin closes.

    Unlike a watching thread, this works while a stuck extension holds the interpreter's lock.
    """
    fcntl.fcntl(sys.stdin, fcntl.F_SETOWN, -os.getpgrp())
    fcntl.fcntl(sys.stdin, fcntl.F_SETFL, os.O_ASYNC)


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
    descriptor = int(sys.argv[1])
    os.set_inheritable(descriptor, False)  # or a compiler that we start would hide our death
    _serve(Connection(descriptor))
