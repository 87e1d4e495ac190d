"""What PoCL needs before it can build and run a kernel for the CPU."""

import ctypes
import os
import shutil
import struct
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

_WHEEL_VERSION = "PoCL 3.0-rc2"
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
    """Make the PoCL wheel compile for processors that are newer than its LLVM 14.

    It has no setting for the processor's name. So the name is replaced in this process's copy of
    the device structure.
    """
    if not is_wheel(native):
        return
    given = native.version.rpartition("linux-gnu-")[2]
    name = cpu_name(given, Path("/proc/cpuinfo").read_text().split())
    if name == given:
        return
    old, new = (one.encode() + b"\0" for one in (given, name))
    for address, text in texts_of(native.int_ptr, _DEVICE_STRUCT_WORDS, len(old)):
        if text == old:
            ctypes.memmove(address, new, len(new))
            return


def cpu_name(given: str, flags: Collection[str]) -> str:
    """Name an older processor with the same vector instructions, no longer than LLVM's guess.

    LLVM calls Zen 5 "generic", which it then rejects, and takes Zen 4 for Zen 3, without AVX-512.
    """
    if given == "generic":
        return "skx" if "avx512f" in flags else "haswell" if "avx2" in flags else "x86-64"
    return "skx" if given == "znver3" and "avx512f" in flags else given


def texts_of(structure: int, words: int, length: int) -> Iterator[tuple[int, bytes]]:
    """On Linux, list each pointer in one of PoCL's structures, with the bytes that it points to."""
    # Unlike a dereference, a read of this file fails cleanly on a word that is no pointer.
    with suppress(OSError), Path("/proc/self/mem").open("rb", buffering=0) as memory:
        for (word,) in struct.iter_unpack("q", os.pread(memory.fileno(), 8 * words, structure)):
            with suppress(OSError):
                yield word, os.pread(memory.fileno(), length, word)
