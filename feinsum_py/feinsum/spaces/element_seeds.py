"""These seeds fuse the product of an operator with a short stage, and keep every warp busy.

A race seldom finds them, since the tile, the warps and their blocks must all change together.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import product
from typing import NamedTuple

from feinsum.codegen.tensor_cores import COLUMNS, ROWS
from feinsum.device import Device
from feinsum.kernels.element.einsums import PlanTerms
from feinsum.kernels.pieces.mma_shape import mma_instruction
from feinsum.kernels.pieces.occupancy import HEADROOMS
from feinsum.recipe import Params

_MOST_WARPS, _USUAL_WARPS = 12, 8
_MOST_FRAGMENTS = 8


class _Places(NamedTuple):
    operator: str
    streamed: str
    """The operands with the long axis have this place."""
    is_split: bool
    """If set, a warp has one fragment of the operator's lines, and else all of them."""


_PLACES = (
    _Places("registers", "shared", is_split=True),
    _Places("registers", "shared", is_split=False),
    _Places("shared", "shared", is_split=True),
    _Places("shared", "shared", is_split=False),
    _Places("shared", "global", is_split=False),
)


def fused_seeds(
    sliced: Sequence[PlanTerms], device: Device, nearest: Callable[[str, float], int]
) -> Iterator[Iterator[Params]]:
    """Give a run of seeds for each of the places, best first. `sliced` has ever more slices."""
    terms = sliced[0]
    operands = len(terms.plan.expr.inputs)
    if len(terms.plan.stages) != 2:
        return
    for term, is_fused in ((operands, terms.followed), (operands + 1, terms.factored)):
        stage = terms.stage(term)
        operators = [one for one in stage.terms if terms.long not in terms.indices[one]]
        if is_fused and len(operators) == 1 and mma_instruction(stage, device):
            for places, side in product(_PLACES, (0, 1)) if operators[0] < operands else ():
                every = (_seeds(one, term, operators[0], places, side, nearest) for one in sliced)
                yield (seed for seeds in every for seed in seeds)


def _seeds(
    terms: PlanTerms,
    term: int,
    operator: int,
    places: _Places,
    side: int,
    nearest: Callable[[str, float], int],
) -> Iterator[Params]:
    """The operator is the tensor cores' A on side 0, and their B on side 1."""
    inputs, stage = terms.plan.expr.inputs, terms.stage(term)
    kept = (i for i in inputs[operator] if i in stage.output and i in terms.indices[-1])
    own, other = (COLUMNS, ROWS) if side else (ROWS, COLUMNS)
    fragments = math.ceil(math.prod(terms.extents[index] for index in kept) / own)
    if fragments > (_MOST_WARPS if places.is_split else _MOST_FRAGMENTS):
        return
    across, name = fragments if places.is_split else 1, f"stage{term - len(inputs)}"
    along = ROWS // other if places.is_split else 1
    blocks = (fragments // across, along)
    counts = (_MOST_WARPS // across, _USUAL_WARPS // across, _USUAL_WARPS // 2 // across)
    for groups in filter(None, dict.fromkeys(counts)):
        yield {
            **{f"operand{k}": places.streamed for k, one in enumerate(inputs) if terms.long in one},
            f"operand{operator}": places.operator,
            "slices": terms.slices,
            "tile": nearest("tile", groups * along * other),
            "warps": nearest("warps", groups * across),
            "prefetch": nearest("prefetch", 2),
            "headroom": HEADROOMS[1],
            "stage0_result": "registers",
            name: "mma" if stage.terms.index(operator) == side else "mma_swapped",
            f"{name}_rows": blocks[side],
            f"{name}_columns": blocks[1 - side],
        }
