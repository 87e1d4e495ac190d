"""Where databases are."""

import os
from pathlib import Path
from typing import TypeAlias

import platformdirs

from feinsum.errors import ArgumentTypeError

DatabaseLike: TypeAlias = str | os.PathLike[str] | None
"""A database is named by its path, or by None for the default one."""


def default_database_path() -> Path:
    """Return `$FEINSUM_DB`, else a file in the user's data folder. It need not exist."""
    named = os.environ.get("FEINSUM_DB")
    return database_path(named or platformdirs.user_data_path("feinsum") / "feinsum.db")


def database_path(database: DatabaseLike) -> Path:
    """Return the absolute path, with links followed so that kernels lie beside the real file."""
    if database is None:
        return default_database_path()
    if not isinstance(database, str | os.PathLike):
        raise ArgumentTypeError(f"database must be a path or None, not {type(database).__name__}")
    # Path.expanduser raises on a name such as ~draft.db, which is no user's home.
    return Path(os.path.realpath(os.path.expanduser(database)))  # noqa: PTH111


def is_absent_default(database: DatabaseLike) -> bool:
    """Tell whether it reads as empty. One that is named and absent is an error instead."""
    return database is None and not os.path.lexists(default_database_path())


def _packaged_database() -> Path:
    """A wheel has the folder inside the package, and a checkout beside the source root."""
    package = Path(__file__).resolve().parents[1]
    home = package.parents[1] if package.parent.name == "feinsum_py" else package
    return home / "database" / "feinsum.db"


SHIPPED_DATABASE = database_path(os.environ.get("FEINSUM_SHIPPED_DB") or _packaged_database())
"""The shipped database is read beneath the user's, and never written. It need not exist."""
