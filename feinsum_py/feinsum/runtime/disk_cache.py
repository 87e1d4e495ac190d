"""What is slow to make, kept between processes. A fault here only ever costs time."""

import hashlib
import json
import os
import uuid
from contextlib import suppress
from pathlib import Path

import platformdirs

_SEAL_BYTES = hashlib.sha256().digest_size


def cache_folder() -> Path:
    return Path(os.environ.get("FEINSUM_CACHE") or platformdirs.user_cache_path("feinsum"))


def cache_key(*causes: object) -> str:
    """Return the name of an entry, from everything that affects it, as plain data."""
    return hashlib.sha256(json.dumps(causes, sort_keys=True).encode()).hexdigest()


def read_entry(key: str) -> bytes | None:
    try:
        sealed = (cache_folder() / key).read_bytes()
    except OSError:
        return None
    seal, content = sealed[:_SEAL_BYTES], sealed[_SEAL_BYTES:]
    return content if seal == _seal(key, content) else None


def write_entry(key: str, content: bytes) -> None:
    """Readers see the whole entry or none."""
    with suppress(OSError):
        write_atomically(cache_folder() / key, _seal(key, content) + content)


def write_atomically(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{uuid.uuid4().hex}.tmp")
    try:
        draft.write_bytes(content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _seal(key: str, content: bytes) -> bytes:
    return hashlib.sha256(key.encode() + content).digest()
