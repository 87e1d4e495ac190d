"""Kernel source files, named by their hash, in a folder beside the database."""

import hashlib
import os
import re
from pathlib import Path, PurePath

import sqlite_utils

from feinsum.errors import DatabaseError
from feinsum.recipe import Code, source_digest
from feinsum.store.atomic import DRAFT_PATTERN, write_atomically
from feinsum.store.values import Record

FILE_SUFFIXES = {"cuda": ".cu", "opencl": ".cl"}

_FOLDER_SUFFIX = ".kernels"
_OUR_FILE = re.compile(rf"[0-9a-f]{{64}}\.(cu|cl)|{DRAFT_PATTERN}")


def kernel_folder(database: Path) -> Path:
    """Return where new files go. A database that was renamed names its older ones in another."""
    return database.with_name(database.name + _FOLDER_SUFFIX)


def write_kernel(database: Path, backend: str, source: str) -> str:
    """Put `source` on disk, whole or not at all, and return the path to store for it.

    Call it in the transaction that stores the path, or pruning may take the file for a stray.
    """
    digest = source_digest(source)
    path = kernel_folder(database) / f"{digest}{FILE_SUFFIXES[backend]}"
    try:
        read_kernel(path, digest)
    except DatabaseError:
        path.parent.mkdir(exist_ok=True)
        write_atomically(path, source.encode())
    return stored_path(path)


def stored_path(kernel: Path) -> str:
    return f"{kernel.parent.name}/{kernel.name}"


def locate_kernel(database: Path, stored: str) -> Path:
    """Return the absolute path of a stored kernel, which must name a file in a kernel folder."""
    match PurePath(stored).parts:
        case (folder, name) if folder.endswith(_FOLDER_SUFFIX) and name != "..":
            return database.parent / stored
    raise DatabaseError(f"{database} names a file outside its kernel folder: {stored!r}")


def stray_files(database: Path, sql: sqlite_utils.Database) -> list[Path]:
    """Return the kernels and drafts in the database's own folder that no row of `sql` names."""
    named = {PurePath(str(path)).name for (path,) in sql.execute("SELECT path FROM kernel_files")}
    folder = kernel_folder(database)
    present = sorted(folder.iterdir()) if folder.is_dir() else []
    return [path for path in present if _OUR_FILE.fullmatch(path.name) and path.name not in named]


def read_code(record: Record) -> Code:
    """Read the record's kernels, or raise DatabaseError if a file is missing or altered."""
    files = zip(record.recipe.kernels, record.kernel_paths, strict=True)
    return Code(record.recipe, {digest: read_kernel(path, digest) for digest, path in files})


def read_kernel(path: Path, digest: str) -> str:
    if not os.path.isfile(path):  # noqa: PTH113 (Path.is_file raises in an unreadable folder)
        raise DatabaseError(f"the kernel file {path} is missing")
    if path.is_symlink() and path.resolve().parent != path.parent.resolve():
        raise DatabaseError(f"the kernel file {path} is a link that leads outside its folder")
    try:
        content = path.read_bytes()
    except OSError as error:
        raise DatabaseError(f"the kernel file {path} cannot be read: {error.strerror}") from error
    if hashlib.sha256(content).hexdigest() != digest:
        raise DatabaseError(f"the kernel file {path} was altered")
    return content.decode()
