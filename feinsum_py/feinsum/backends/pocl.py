"""What PoCL needs before it can build and run a kernel for the CPU."""

import ctypes
import os
import shutil
import struct
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

_WHEEL_VERSION = "PoCL 3.0-rc2"
_UNKNOWN_CPU = b"generic\0"
_DEVICE_STRUCT_WORDS = 160
_AFFINITY = "POCL_AFFINITY"
_THREAD_SETTINGS = (_AFFINITY, "POCL_MAX_PTHREAD_COUNT", "POCL_CPU_MAX_CU_COUNT")


def is_pocl(native: Any) -> bool:
    return "pocl" in native.platform.version.lower()  # before version 3 it is in lower case


def is_wheel(native: Any) -> bool:
    return _WHEEL_VERSION in native.platform.version


def lacks_linker(native: Any) -> bool:
    """Tell whether a build would abort the process. Other packages of PoCL bring their linker."""
    return is_wheel(native) and shutil.which("ld") is None


@contextmanager
def pinning_threads() -> Iterator[None]:
    """If PoCL starts within this block, have it keep each of its threads on a core of its own.

    Linux may else wake them all on one core, and a kernel of milliseconds ends before they move.
    PoCL pins its n-th thread to the n-th core, which suits only a process that has every core.
    """
    cores = os.sched_getaffinity(0) if hasattr(os, "sched_getaffinity") else None
    if cores != set(range(os.cpu_count() or 0)) or any(map(os.getenv, _THREAD_SETTINGS)):
        yield
        return
    os.environ[_AFFINITY] = "1"
    try:
        yield
    finally:
        os.environ.pop(_AFFINITY, None)  # a child process may get fewer cores


def name_unknown_cpu(native: Any) -> None:
    """Make the PoCL wheel work on processors that are newer than its LLVM 14, such as Zen 5.

    It calls them "generic", which its own compiler then rejects, and it has no setting for the
    name. So the name is replaced in this process's copy of the device structure, by that of an
    older processor with the same vector instructions.
    """
    if not is_wheel(native) or not native.version.endswith("-generic"):
        return
    flags = Path("/proc/cpuinfo").read_text().split()
    name = b"skx" if "avx512f" in flags else b"haswell" if "avx2" in flags else b"x86-64"
    for address, text in texts_of(native.int_ptr, _DEVICE_STRUCT_WORDS, len(_UNKNOWN_CPU)):
        if text == _UNKNOWN_CPU:
            ctypes.memmove(address, name + b"\0", len(name) + 1)
            return


def texts_of(structure: int, words: int, length: int) -> Iterator[tuple[int, bytes]]:
    """On Linux, list each pointer in one of PoCL's structures, with the bytes that it points to."""
    # Unlike a dereference, a read of this file fails cleanly on a word that is no pointer.
    with suppress(OSError), Path("/proc/self/mem").open("rb", buffering=0) as memory:
        for (word,) in struct.iter_unpack("q", os.pread(memory.fileno(), 8 * words, structure)):
            with suppress(OSError):
                yield word, os.pread(memory.fileno(), length, word)
