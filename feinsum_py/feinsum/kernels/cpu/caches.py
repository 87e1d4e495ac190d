"""This models a typical core's caches."""

import math
from typing import NamedTuple

from feinsum.kernels.cpu.schedule import LINE_BYTES

_WAYS = 8


class Cache(NamedTuple):
    nbytes: int
    cycles_per_line: float
    """A miss costs this many cycles when many are under way."""

    @property
    def way_bytes(self) -> int:
        return self.nbytes // _WAYS

    def lines_held(self, stride_bytes: int) -> int:
        """Count the lines held at this stride. Powers of two leave most sets unused."""
        return self.nbytes // max(math.gcd(stride_bytes, self.way_bytes), LINE_BYTES)


FIRST_CACHE = Cache(32 * 1024, 2.0)
SECOND_CACHE = Cache(512 * 1024, 4.0)
LAST_CACHE_BYTES = 8e6
LONGEST_KEPT_RESULT_BYTES = 4_000_000
"""Larger results, of all rows together, will have left the caches before they are read."""


def missed_cycles(lines: int, stride_bytes: int) -> float:
    """Guess the cycles that each line costs in a walk that is made again and again."""
    caches = FIRST_CACHE, SECOND_CACHE
    return sum(one.cycles_per_line for one in caches if lines > one.lines_held(stride_bytes))
