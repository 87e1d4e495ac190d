"""The database of tuning results, and the kernel files beside it."""

from feinsum.recipe import format_settings
from feinsum.store.database import Database
from feinsum.store.editions import known_flaw, read_sound_code
from feinsum.store.kernel_files import read_code
from feinsum.store.layers import Layers
from feinsum.store.location import DatabaseLike, default_database_path
from feinsum.store.ranking import StoredRecords, WatchedRecords, rank_by_sizes, rank_for
from feinsum.store.values import (
    DeviceIdentity,
    Outcome,
    Record,
    Trial,
    TunedPoint,
    format_seconds,
)

__all__ = [
    "Database",
    "DatabaseLike",
    "DeviceIdentity",
    "Layers",
    "Outcome",
    "Record",
    "StoredRecords",
    "Trial",
    "TunedPoint",
    "WatchedRecords",
    "default_database_path",
    "format_seconds",
    "format_settings",
    "known_flaw",
    "rank_by_sizes",
    "rank_for",
    "read_code",
    "read_sound_code",
]
