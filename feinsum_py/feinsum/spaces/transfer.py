"""The parameters of one einsum's record carry over to another einsum of the same structure."""

import re

from feinsum.canonical.structure import structure_of
from feinsum.expr import BatchedEinsum, Sizes
from feinsum.expr.program import Computation
from feinsum.plan import concrete_extents
from feinsum.recipe import Params, ParamValue
from feinsum.spaces.base import Space

_OPERAND = re.compile(r"operand(\d+)")
_ORDER = re.compile(r"\d+([*,]\d+)+")


def transfer(params: Params, tuned_for: Computation, tuned_at: Sizes, space: Space) -> Params:
    """Put `params` in the terms of `space`, with each number at its nearest choice there.

    The point may be illegal.
    """
    if isinstance(tuned_for, BatchedEinsum) and tuned_for != space.expr:
        params = _translated(params, tuned_for, tuned_at, space)
    choices = space.parameters()

    def nearest(name: str, value: ParamValue) -> ParamValue:
        if isinstance(value, str):
            return value
        numbers = [choice for choice in choices.get(name, ()) if isinstance(choice, int)]
        return min(numbers, key=lambda choice: abs(choice - value), default=value)

    return {name: nearest(name, value) for name, value in params.items()}


def _translated(params: Params, source: BatchedEinsum, sizes: Sizes, space: Space) -> Params:
    """Rename the indices and operands of `source` to those of the space's einsum.

    Spaces call them `something_<index>` and `operand<position>`, and orders by `Plan.label`.
    """
    assert isinstance(space.expr, BatchedEinsum)
    theirs, ours = (structure_of(one.inputs, one.output) for one in (source, space.expr))
    indices = dict(zip(theirs.indices, ours.indices, strict=True))
    positions = dict(zip(theirs.operands, ours.operands, strict=True))
    their_extents = concrete_extents(source, sizes)
    our_extents = concrete_extents(space.expr, space.sizes)

    def renumber(term: str) -> int:
        return positions.get(int(term), int(term))  # stages' results keep their numbers

    def respell(word: str) -> str:
        if operand := _OPERAND.fullmatch(word):
            return f"operand{renumber(operand[1])}"
        if _ORDER.fullmatch(word):
            stages = (sorted(map(renumber, stage.split("*"))) for stage in word.split(","))
            return ",".join("*".join(map(str, terms)) for terms in stages)
        stem, joint, last = word.rpartition("_")
        return stem + joint + indices.get(last, last)

    def carry(name: str, value: ParamValue) -> ParamValue:
        if isinstance(value, str):
            return respell(value)
        index = name.rpartition("_")[2]
        covers_axis = index in indices and value == their_extents[index]
        return our_extents[indices[index]] if covers_axis else value

    return {respell(name): carry(name, value) for name, value in params.items()}
