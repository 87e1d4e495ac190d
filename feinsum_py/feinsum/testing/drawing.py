"""The points and the sizes that a space is checked at."""

import random
from collections.abc import Iterator
from contextlib import suppress

from feinsum.errors import IllegalScheduleError
from feinsum.expr import BatchedEinsum
from feinsum.expr.program import Computation
from feinsum.recipe import Params, ParamValue
from feinsum.spaces.base import Space
from feinsum.tuning.verification.harness import ragged_sizes

_MOST_DRAWS = 5000
_UNBOUNDED = 10**6


def typical_sizes(expr: Computation) -> dict[str, int]:
    return ragged_sizes(expr, dict.fromkeys(expr.size_parameters, _UNBOUNDED))


def draw_sizes(expr: Computation, generator: random.Random) -> list[dict[str, int]]:
    """Draw ragged sizes, whole tiles, less than a tile, and each parameter in turn at 1 and 0."""
    typical = typical_sizes(expr)
    ragged = {name: generator.randrange(n, 3 * n) | 1 for name, n in typical.items()}
    whole = {name: 1 << n.bit_length() for name, n in typical.items()}
    short = {name: generator.randrange(2, 8) for name in typical}
    may_be_empty = isinstance(expr, BatchedEinsum) and expr.semiring.is_ordinary
    edges = [{**typical, name: n} for n in ((1, 0) if may_be_empty else (1,)) for name in typical]
    return [ragged, whole, short, dict.fromkeys(typical, 1), *edges]


def draw_points(space: Space, generator: random.Random) -> Iterator[Params]:
    """Draw distinct legal points: random ones, and the starting points once those run out."""
    seen: list[Params] = []
    for params in _draws(space, generator):
        with suppress(IllegalScheduleError):
            if (point := space.assess(params).params) not in seen:
                seen.append(point)
                yield point


def _draws(space: Space, generator: random.Random) -> Iterator[Params]:
    def draw(values: tuple[ParamValue, ...]) -> ParamValue:
        """Draw mostly small numbers, with which short axes still span several tiles."""
        weights = [1 if isinstance(v, str) else 1 / (8 + abs(v)) for v in values]
        return generator.choices(values, weights)[0]

    for _ in range(_MOST_DRAWS):
        yield {name: draw(values) for name, values in space.parameters().items()}
    yield from space.starting_points()
