"""This builds loopy kernels, and our targets and intrinsics turn them into CUDA and OpenCL."""

import sqlite3

from feinsum.errors import BuildError

try:
    import loopy  # noqa: F401
except (OSError, sqlite3.Error) as error:  # it opens its caches at once, though we use none
    raise BuildError(
        f"loopy cannot open its cache ({error}): delete the folder pytools in your cache folder, "
        "or point $XDG_CACHE_HOME at one that can be written to"
    ) from error
