"""Starting the interpreters of workers, if possible before it is known what each is for."""

import os
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from multiprocessing import Pipe
from weakref import WeakSet

ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")

_USUAL_MODULES = ("feinsum.tuning.workers.builder", "loopy", "feinsum.backends.cuda")


class Interpreter:
    """An interpreter runs `serve`, which imports `modules` and then reads from the pipe."""

    def __init__(self, environment: Mapping[str, str], modules: Sequence[str] = ()) -> None:
        self.pipe, childs_end = Pipe()
        self.log = tempfile.TemporaryFile()  # noqa: SIM115 - lives as long as the process
        search_path = os.pathsep.join(entry or os.curdir for entry in map(str, sys.path))
        program = "-P", "-m", "feinsum.tuning.workers.serve"
        with childs_end:
            self.process = subprocess.Popen(
                [sys.executable, *program, str(childs_end.fileno()), *modules],
                stdin=subprocess.PIPE,  # never written: its closing tells the child that we died
                stdout=self.log,
                stderr=self.log,
                pass_fds=[childs_end.fileno()],
                env={**os.environ, "PYTHONPATH": search_path, **environment},
                start_new_session=True,  # Ctrl-C is the coordinator's business
            )
        _running.add(self)

    def kill(self) -> None:
        """End the process and any linker that it started, without waiting."""
        if self.process.returncode is None:
            with suppress(ProcessLookupError, PermissionError):  # how systems report a dead group
                os.killpg(self.process.pid, signal.SIGKILL)

    def close(self) -> None:
        self.kill()
        self.process.communicate()
        self.pipe.close()
        self.log.close()


_started_ahead: list[Interpreter] = []
_running: WeakSet[Interpreter] = WeakSet()


def _let_go() -> None:
    """A forked child that kept their input open would keep them alive after us."""
    for interpreter in _running:
        if interpreter.process.stdin:
            interpreter.process.stdin.close()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_let_go)


def launch(environment: Mapping[str, str]) -> Interpreter:
    with suppress(IndexError):
        if environment == ONE_THREAD:
            return _started_ahead.pop(0)
    return Interpreter(environment)


def default_builders() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return max(1, (cores or 1) - 1)


@contextmanager
def head_start(workers: int | None) -> Iterator[None]:
    """Start interpreters for `launch` to hand out, so that their imports overlap the caller's."""
    count = default_builders() if os.name == "posix" else 0
    count = count if workers is None else min(count, workers)
    try:
        with suppress(OSError):  # `launch` meets the same fault, where it can be reported
            for _ in range(count):
                _started_ahead.append(Interpreter(ONE_THREAD, _USUAL_MODULES))
        yield
    finally:
        while _started_ahead:
            _started_ahead.pop().close()
