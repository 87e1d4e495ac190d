"""A sum over the long axis starts within the chain that makes its terms.

That chain then stores a number for each element, and not its whole operands.
"""

import math
from dataclasses import replace
from functools import lru_cache

from feinsum.expr import Array, Extent
from feinsum.expr.dtypes import is_half
from feinsum.expr.program import Formula, Program, Reduce, Statement
from feinsum.expr.program.formulas import accesses, free_extents
from feinsum.expr.program.normal import Namer
from feinsum.plan.fusion.chains import long_extent, split_into_chains

_LEAST_SAVING = 3
"""The operands must have so many times the entries of the partial sums."""


@lru_cache(maxsize=64)
def with_partial_sums(program: Program) -> Program:
    """Sum such a statement over the axes of an element, one by one, and last over the elements."""
    namer = Namer(program)
    chained: dict[Array, Extent | None] = {}
    for chain, is_by_element in split_into_chains(program):
        if is_by_element:
            chained |= dict.fromkeys(chain.definitions, long_extent(chain))
    for statement in program.statements:
        longs = {chained[array] for array in statement.reads if array in chained}
        if len(longs) == 1 and (index := _summed_element_index(statement, longs.pop())):
            statement = _staged(statement, index, namer)
        namer.statements.append(statement)
    return replace(program, statements=tuple(namer.statements))


def _summed_element_index(statement: Statement, long: Extent | None) -> str | None:
    """Find the index of the long axis, if partial sums for each element are worthwhile."""
    value, operands = statement.value, accesses(statement.value)
    if not isinstance(value, Reduce) or any(is_half(one.dtype) for one in operands):
        return None
    extents = free_extents(value.body)
    open_ended = [index for index, n in extents.items() if n == long or isinstance(n, str)]
    if len(open_ended) != 1 or open_ended[0] not in value.indices:
        return None
    (element,) = open_ended
    read = max(math.prod(int(extents[i]) for i in one.indices if i != element) for one in operands)
    kept = math.prod(map(int, statement.target.shape))
    return element if read >= _LEAST_SAVING * kept > 0 else None


def _staged(statement: Statement, element: str, namer: Namer) -> Statement:
    assert isinstance(statement.value, Reduce)
    reduction, body = statement.value.reduction, statement.value.body
    left = list(dict.fromkeys((element, *free_extents(body))))
    for index in [index for index in left[1:] if index in statement.value.indices]:
        left.remove(index)
        value: Formula = Reduce(reduction, (index,), body)
        body = namer.name(value, tuple(left))
    return replace(statement, value=Reduce(reduction, (element,), body))
