"""Telling a full disk from a bad candidate."""

import errno
import os
import tempfile
from pathlib import Path

from feinsum.errors import DeviceError

_PROBE_BYTES = 2**20
_FULL = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


def check_pocl_cache() -> None:
    """PoCL builds in its cache, and without room there it fails as if the kernel were at fault.

    Such a failure must not be stored, or no later search would try that point again.
    """
    caches = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")  # noqa: PTH111
    folder = Path(os.environ.get("POCL_CACHE_DIR") or Path(caches, "pocl"))
    try:
        with tempfile.TemporaryFile(dir=folder) as probe:  # free space says nothing of quotas
            probe.write(bytes(_PROBE_BYTES))
    except OSError as error:
        if error.errno in _FULL:
            raise DeviceError(
                f"kernels cannot be built in {folder}: {error.strerror}; make room, or point "
                "$POCL_CACHE_DIR elsewhere"
            ) from error
