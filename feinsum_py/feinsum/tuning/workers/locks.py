"""Locks that all tuners of a host share, whatever their users and databases."""

import math
import os
import tempfile
import threading
import time
import warnings
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from feinsum.backends import Backend
from feinsum.backends.hardware import gpu_name
from feinsum.errors import DeviceError

try:
    import fcntl
except ImportError:  # `require_posix` explains, once it matters
    _IS_POSIX = False
else:
    _IS_POSIX = True

_POLL_SECONDS = 0.002
_CREATION_SECONDS = 1.0
_SILENT_SECONDS = 120.0


def hardware_name(backend: Backend) -> str:
    """Name the hardware within its host, alike for CUDA and OpenCL and in every process."""
    return "cpu" if backend.device.kind == "cpu" else gpu_name(backend)


def require_posix() -> None:
    if not _IS_POSIX:
        raise DeviceError(
            "tuning and timing need a POSIX system, such as Linux or macOS: on Windows, use WSL"
        )


@contextmanager
def host_lock(name: str, give_up: threading.Event | None = None) -> Iterator[None]:
    """Wait for our turn. The system releases the lock however its holder dies."""
    require_posix()
    folder, give_up = _folder(), give_up or threading.Event()
    with ExitStack() as held:
        # Whoever waits holds the door, so that the holder cannot release and take it straight back.
        with _locked(folder / f"feinsum-{name}.door", give_up):
            held.enter_context(_locked(folder / f"feinsum-{name}.lock", give_up))
        yield


def _folder() -> Path:
    """Avoid $TMPDIR if possible, since it differs between users and between batch jobs."""
    named = os.environ.get("FEINSUM_LOCKS")
    return Path(named or ("/tmp" if os.access("/tmp", os.W_OK) else tempfile.gettempdir()))


@contextmanager
def _locked(path: Path, give_up: threading.Event) -> Iterator[None]:
    with ExitStack() as exits:
        try:
            descriptor = _open_shared(path)
            exits.callback(os.close, descriptor)
            _wait_for_lock(descriptor, path, give_up)
        except OSError as error:
            raise DeviceError(
                f"cannot lock {path}: {error.strerror}; set FEINSUM_LOCKS to a local folder "
                "that all users of the device can write to"
            ) from error
        exits.callback(fcntl.flock, descriptor, fcntl.LOCK_UN)  # a fork may share the descriptor
        yield


def _wait_for_lock(descriptor: int, path: Path, give_up: threading.Event) -> None:
    """Poll, since a thread that blocks in `flock` cannot be called off."""
    warn_at = time.monotonic() + _SILENT_SECONDS
    while True:
        with suppress(BlockingIOError):
            return fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        if give_up.wait(_POLL_SECONDS):
            raise CancelledError
        if time.monotonic() > warn_at:
            warnings.warn(f"still waiting for {path}: is another tuner suspended?", stacklevel=1)
            warn_at = math.inf


def _open_shared(path: Path) -> int:
    """filelock opens for writing, which a sticky folder may forbid on another user's file."""
    with suppress(FileExistsError):
        descriptor = os.open(path, os.O_RDONLY | os.O_CREAT | os.O_EXCL)
        os.fchmod(descriptor, 0o444)  # whatever our umask
        return descriptor
    flags = os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK
    try:
        return os.open(path, flags)
    except PermissionError:  # its creator may be just about to change the mode
        time.sleep(_CREATION_SECONDS)
        return os.open(path, flags)
