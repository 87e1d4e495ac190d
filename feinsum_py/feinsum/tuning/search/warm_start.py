"""Carrying the parameters of a precedent over to the einsum that is being tuned."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from feinsum.canonical.structure import structure_of
from feinsum.expr import BatchedEinsum
from feinsum.plan import concrete_extents
from feinsum.recipe import Params, ParamValue
from feinsum.spaces.space import Space
from feinsum.store import DatabaseLike
from feinsum.store.precedents import Precedent, find_precedents

_MOST_HINTS = 5
_OPERAND = re.compile(r"operand(\d+)")
_ORDER = re.compile(r"\d+([*,]\d+)+")


def find_hints(spaces: Sequence[Space], database: DatabaseLike) -> list[tuple[Space, Params]]:
    """The nearest stored winners of these spaces, in the spaces' own terms. They may be illegal."""
    return list(islice(_distinct_hints(spaces, database), _MOST_HINTS))


def _distinct_hints(
    spaces: Sequence[Space], database: DatabaseLike
) -> Iterator[tuple[Space, Params]]:
    first, seen = spaces[0], []
    if not isinstance(first.expr, BatchedEinsum):  # fused spaces start from the plain records
        return
    by_version = {(space.name, space.version): space for space in spaces}
    for precedent in find_precedents(first.expr, first.sizes, first.device, database):
        space = by_version.get((precedent.space, precedent.space_version))
        if space and (hint := (space, translate(precedent, space))) not in seen:
            seen.append(hint)
            yield hint


def translate(precedent: Precedent, space: Space) -> Params:
    """The precedent's parameters for `space`'s indices and operands.

    Spaces call them `something_<index>` and `operand<position>`, and orders by `Plan.label`.
    """
    assert isinstance(space.expr, BatchedEinsum)
    theirs, ours = (structure_of(one.inputs, one.output) for one in (precedent.expr, space.expr))
    indices = dict(zip(theirs.indices, ours.indices, strict=True))
    positions = dict(zip(theirs.operands, ours.operands, strict=True))
    their_extents = concrete_extents(precedent.expr, precedent.sizes)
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

    return {respell(name): carry(name, value) for name, value in precedent.params.items()}
