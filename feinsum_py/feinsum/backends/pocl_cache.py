"""PoCL's own cache of builds, whose faults it answers by ending the process."""

import errno
import os
import re
import struct
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any

from feinsum.backends.pocl import texts_of
from feinsum.errors import DeviceError
from feinsum.recipe import ENTRY_POINT

_PROBE_BYTES = 2**21
"""Every build, even a cached one, writes its source with all the headers."""
_FULL = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
_PROGRAM_STRUCT_WORDS = 64
_ENTRY_NAME = re.compile(rb"([A-P]{2}/[A-P]{37})\0")
_ELF_HEADER = struct.Struct("<5s35xQ10xHH2x")
"""This reads a 64-bit file's magic, and the start, the stride and the count of its last table."""


def _folder() -> Path:
    caches = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")  # noqa: PTH111
    return Path(os.environ.get("POCL_CACHE_DIR") or Path(caches, "pocl", "kcache"))


def check_room() -> None:
    """PoCL builds in its cache, and without room there it blames the kernel, or aborts."""
    try:
        with tempfile.TemporaryFile(dir=_folder()) as probe:  # free space says nothing of quotas
            probe.write(bytes(_PROBE_BYTES))
    except OSError as error:
        if error.errno in _FULL:
            raise _unusable(error) from error


def discard_truncated(program: Any) -> bool:
    """Remove what is cut short of a built `program`'s files, and say whether anything was.

    A truncated library gives SIGBUS at the first launch, and truncated bitcode has no kernels.
    """
    entry = _entry_of(program)
    damaged = list(filter(_is_truncated, _folder().glob(f"{entry}/{ENTRY_POINT}/*/*.so")))
    if not program.num_kernels:
        damaged += _folder().glob(f"{entry}/program.bc")
    try:
        for file in damaged:
            file.unlink(missing_ok=True)
    except OSError as error:
        raise _unusable(error) from error
    return bool(damaged)


def _entry_of(program: Any) -> str:
    """Return its folder in the cache, which no query tells, or else a pattern for all of them."""
    texts = (text for _, text in texts_of(program.int_ptr, _PROGRAM_STRUCT_WORDS, 41))
    return next((name[1].decode() for name in map(_ENTRY_NAME.fullmatch, texts) if name), "*/*")


def _is_truncated(library: Path) -> bool:
    with suppress(OSError), library.open("rb") as file:
        header, size = file.read(_ELF_HEADER.size), file.seek(0, os.SEEK_END)
        if len(header) < _ELF_HEADER.size or not any(header):
            return True
        magic, start, stride, count = _ELF_HEADER.unpack(header)
        return bool(magic == b"\x7fELF\x02" and size < start + stride * count)
    return False


def _unusable(error: OSError) -> DeviceError:
    return DeviceError(
        f"kernels cannot be built in {_folder()}: {error.strerror}; make room there or empty it, "
        "or point $POCL_CACHE_DIR elsewhere"
    )
