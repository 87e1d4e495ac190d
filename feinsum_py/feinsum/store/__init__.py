"""The database of tuning results, and the kernel files beside it."""

from feinsum.store.database import Database
from feinsum.store.layers import Layers
from feinsum.store.location import DatabaseLike, default_database_path
from feinsum.store.values import DeviceIdentity, Outcome, Record, Trial

__all__ = [
    "Database",
    "DatabaseLike",
    "DeviceIdentity",
    "Layers",
    "Outcome",
    "Record",
    "Trial",
    "default_database_path",
]
