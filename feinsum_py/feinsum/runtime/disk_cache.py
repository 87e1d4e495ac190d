"""What is slow to make, kept between processes. A fault here only ever costs time.

Reading an entry renews its time. Writers note their blocks in one file, and whoever finds that
the spare part of the cache is used up drops the entries that have gone unused for longest. No
step needs a lock: an entry that vanishes is made again.
"""

import hashlib
import json
import os
import re
import time
import uuid
from contextlib import suppress
from pathlib import Path

import platformdirs

from feinsum.errors import ArgumentError
from feinsum.store.atomic import DRAFT_PATTERN

_SEAL_BYTES = hashlib.sha256().digest_size
_DEFAULT_SIZE = "1G"
_SIZE = re.compile(r"(\d{1,18}(?:\.\d+)?) *([KMGT]?)B?", re.IGNORECASE | re.ASCII)
_UNITS = {"": 1, "K": 10**3, "M": 10**6, "G": 10**9, "T": 10**12}
_BLOCK_BYTES = 4096
"""An entry counts in whole blocks, as it does on a disk."""
_SPARE_FRACTION = 1 / 8
_TALLY = ".written"
"""This file has a byte for each block that was written since the cache was last trimmed."""
_ENTRY_PATTERN = "[0-9a-f]{64}"
_ABANDONED_SECONDS = 3600


def cache_folder() -> Path:
    return Path(os.environ.get("FEINSUM_CACHE") or platformdirs.user_cache_path("feinsum"))


def cache_limit() -> int:
    """Return the most bytes that the entries may take."""
    text = os.environ.get("FEINSUM_CACHE_SIZE") or _DEFAULT_SIZE
    if not (size := _SIZE.fullmatch(text.strip())):
        raise ArgumentError(f"FEINSUM_CACHE_SIZE must be a size such as 500M or 2G, not {text!r}")
    return int(float(size[1]) * _UNITS[size[2].upper()])


def cache_key(*causes: object) -> str:
    """Return the name of an entry, from everything that affects it, as plain data."""
    return hashlib.sha256(json.dumps(causes, sort_keys=True).encode()).hexdigest()


def read_entry(key: str) -> bytes | None:
    cache_limit()  # a bad setting is refused before any work is done
    path = cache_folder() / key
    try:
        sealed = path.read_bytes()
    except OSError:
        return None
    with suppress(OSError):
        os.utime(path)
    seal, content = sealed[:_SEAL_BYTES], sealed[_SEAL_BYTES:]
    return content if seal == _seal(key, content) else None


def write_entry(key: str, content: bytes) -> None:
    """Readers see the whole entry or none."""
    folder, sealed, limit = cache_folder(), _seal(key, content) + content, cache_limit()
    blocks, kept_bytes = _blocks(len(sealed)), (1 - _SPARE_FRACTION) * limit
    with suppress(OSError):
        if fits := blocks * _BLOCK_BYTES <= kept_bytes:
            write_atomically(folder / key, sealed)
        if _count_written(folder, blocks if fits else 0, limit):
            _trim(folder, kept_bytes)


def write_atomically(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{uuid.uuid4().hex}.tmp")
    try:
        draft.write_bytes(content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _blocks(nbytes: int) -> int:
    return -(-nbytes // _BLOCK_BYTES)


def _count_written(folder: Path, blocks: int, limit: int) -> bool:
    """Add to the tally, and tell whether the cache must be trimmed, which starts a new one.

    A tally starts with the limit that it was kept for, so that a new limit holds at once.
    """
    heading = f"{limit}\n".encode()
    with (folder / _TALLY).open("a+b", buffering=0) as tally:
        tally.write(bytes(blocks))
        written = (tally.seek(0, os.SEEK_END) - len(heading)) * _BLOCK_BYTES
        tally.seek(0)
        if is_due := tally.read(len(heading)) != heading or written > _SPARE_FRACTION * limit:
            tally.truncate(0)
            tally.write(heading)
    return is_due


def _trim(folder: Path, kept_bytes: float) -> None:
    """Keep the latest used entries. Files that are not the cache's own are left alone."""
    entries = []
    for file in folder.iterdir():
        with suppress(OSError):  # another process may be trimming too
            if re.fullmatch(_ENTRY_PATTERN, file.name):
                status = file.lstat()
                entries.append((status.st_mtime_ns, _blocks(status.st_size), file))
            elif re.fullmatch(DRAFT_PATTERN, file.name) and _is_abandoned(file):
                file.unlink()
    for _, blocks, file in sorted(entries, reverse=True):
        kept_bytes -= blocks * _BLOCK_BYTES
        if kept_bytes < 0:
            with suppress(OSError):
                file.unlink()


def _is_abandoned(draft: Path) -> bool:
    return time.time() - draft.lstat().st_mtime > _ABANDONED_SECONDS


def _seal(key: str, content: bytes) -> bytes:
    return hashlib.sha256(key.encode() + content).digest()
