"""Writing a file whole or not at all."""

import os
import uuid
from pathlib import Path

DRAFT_PATTERN = r"\.[0-9a-f]{32}\.tmp"
"""This matches the name of what a writer that was killed may leave behind."""


def write_atomically(path: Path, content: bytes) -> None:
    draft = path.with_name(f".{uuid.uuid4().hex}.tmp")
    file = draft.open("xb")
    try:
        with file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
