"""Kernel source files, named by their hash, in a folder beside the database."""

import hashlib
import os
import uuid
from pathlib import Path, PurePath

from feinsum.errors import DatabaseError
from feinsum.recipe import Code, source_digest
from feinsum.store.values import Record

_FOLDER_SUFFIX = ".kernels"
_FILE_SUFFIXES = {"cuda": ".cu", "opencl": ".cl"}


def write_kernel(database: Path, backend: str, source: str) -> str:
    """Put `source` on disk, whole or not at all, and return the path to store for it."""
    stored = f"{database.name}{_FOLDER_SUFFIX}/{source_digest(source)}{_FILE_SUFFIXES[backend]}"
    path = database.parent / stored
    path.parent.mkdir(exist_ok=True)
    draft = path.with_name(f".{uuid.uuid4().hex}.tmp")
    try:
        with draft.open("wb") as file:
            file.write(source.encode())
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    return stored


def locate_kernel(database: Path, stored: str) -> Path:
    """The absolute path of a stored one, which must name a file in a kernel folder."""
    match PurePath(stored).parts:
        case (folder, name) if folder.endswith(_FOLDER_SUFFIX) and name != "..":
            return database.parent / stored
    raise DatabaseError(f"{database} names a file outside its kernel folder: {stored!r}")


def read_code(record: Record) -> Code:
    """The record's kernels, or DatabaseError if a file is missing or altered."""
    files = zip(record.recipe.kernels, record.kernel_paths, strict=True)
    return Code(record.recipe, {digest: _read_kernel(path, digest) for digest, path in files})


def _read_kernel(path: Path, digest: str) -> str:
    if not os.path.isfile(path):  # noqa: PTH113 (Path.is_file raises in an unreadable folder)
        raise DatabaseError(f"the kernel file {path} is missing")
    try:
        content = path.read_bytes()
    except OSError as error:
        raise DatabaseError(f"the kernel file {path} cannot be read: {error.strerror}") from error
    if hashlib.sha256(content).hexdigest() != digest:
        raise DatabaseError(f"the kernel file {path} was altered")
    return content.decode()
