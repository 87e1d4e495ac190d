"""Starting a search from the points that won for neighbouring einsums."""

from collections.abc import Iterator, Sequence
from itertools import islice

from feinsum.expr import BatchedEinsum
from feinsum.recipe import Params
from feinsum.spaces.base import Space
from feinsum.spaces.transfer import transfer
from feinsum.store import DatabaseLike
from feinsum.store.winners import nearest_winners

_MOST_HINTS = 5


def find_hints(spaces: Sequence[Space], database: DatabaseLike) -> list[tuple[Space, Params]]:
    """Find the nearest stored winners of these spaces, in their own terms. They may be illegal."""
    return list(islice(_distinct_hints(spaces, database), _MOST_HINTS))


def _distinct_hints(
    spaces: Sequence[Space], database: DatabaseLike
) -> Iterator[tuple[Space, Params]]:
    first, seen = spaces[0], []
    if not isinstance(first.expr, BatchedEinsum):  # fused spaces start from the plain records
        return
    by_version = {(space.name, space.version): space for space in spaces}
    for winner in nearest_winners(first.expr, first.sizes, first.device, database):
        if space := by_version.get((winner.space, winner.space_version)):
            hint = space, transfer(winner.params, winner.expr, winner.sizes, space)
            if hint not in seen:
                seen.append(hint)
                yield hint
