"""NumPy asks Linux for huge pages for its large arrays, but XLA and PoCL do not.

Small pages can slow a kernel by a quarter, and to fault them in can take twice its time.
"""

import ctypes
import mmap
from functools import cache
from typing import Any

from numpy.typing import NDArray

LARGE_BYTES = 2**22


def ask_for_huge_pages(array: NDArray[Any]) -> None:
    """This helps only memory that has not been touched yet."""
    if array.nbytes >= LARGE_BYTES and hasattr(mmap, "MADV_HUGEPAGE"):
        skipped = -array.ctypes.data % mmap.PAGESIZE
        span = ctypes.c_void_p(array.ctypes.data + skipped), ctypes.c_size_t(array.nbytes - skipped)
        _libc().madvise(*span, mmap.MADV_HUGEPAGE)


@cache
def _libc() -> ctypes.CDLL:
    return ctypes.CDLL(None)
