"""First guesses at the box of a tiled kernel."""

import math
import random
from collections.abc import Mapping, Sequence

from feinsum.expr import Indices
from feinsum.plan import Stage, index_roles


def sketch_box(
    stage: Stage,
    extents: Mapping[str, int],
    choices: Mapping[str, Sequence[int]],
    targets: Sequence[int],
    run: int,
    generator: random.Random,
) -> dict[str, int]:
    """A box with about `targets` entries along each operand's free indices and along the sum.

    The last axis of every array gets `run` entries first, so that all three move in whole lines.
    """
    roles = index_roles(stage)
    arrays = (*stage.inputs, stage.output)
    tile = dict.fromkeys(extents, 1)

    def grow(index: str, wanted: float) -> None:
        def misfit(length: int) -> float:
            waste = math.ceil(extents[index] / length) * length / extents[index]
            return abs(math.log(length / wanted)) + 6 * math.log(waste) + generator.uniform(0, 0.2)

        tile[index] = min((n for n in choices[index] if n >= tile[index]), key=misfit)

    for indices in arrays:
        grow(indices[-1], run)
    for group, target in zip((*roles.free, roles.contracted), targets, strict=True):
        for index in _innermost_first(group, arrays, extents):
            grow(index, target * tile[index] / math.prod(tile[other] for other in group))
    return tile


def _innermost_first(
    group: Indices, arrays: Sequence[Indices], extents: Mapping[str, int]
) -> list[str]:
    def stride(index: str) -> tuple[int, int]:
        """Its least stride in any array; the larger array decides a tie."""
        return min(
            (
                math.prod(extents[i] for i in indices[indices.index(index) + 1 :]),
                -math.prod(extents[i] for i in indices),
            )
            for indices in arrays
            if index in indices
        )

    return sorted(group, key=stride)
