"""A chain as the steps that one kernel takes for a tile of elements.

A step is like products of at most two operands, or pointwise statements of one shape.
"""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product
from typing import TypeAlias

from feinsum.expr import Array, BatchedEinsum, Extent, Sizes
from feinsum.expr.program import Access, Formula, Program, Reduce, Statement
from feinsum.expr.program.formulas import (
    accesses,
    depth,
    free_extents,
    map_accesses,
    nodes,
    nominal_entries,
    substitute,
)
from feinsum.expr.program.functions import combined
from feinsum.expr.program.normal import Namer
from feinsum.plan.fusion.batches import find_batches
from feinsum.plan.fusion.chains import connected
from feinsum.plan.orders import best_plan, usual_plans
from feinsum.plan.stages import Order, Plan, arithmetic_dtype

Step: TypeAlias = tuple[Statement, ...]

_LONGEST_WRITTEN_SUM = 4
"""A shorter sum, such as one over the directions of space, becomes part of a formula."""
_LARGEST_FORMULA = 400
_DEEPEST_FORMULA = 20
_FUNCTIONS = {"sum": "add", "max": "maximum", "min": "minimum"}


def factorise(program: Program, sizes: Sizes, rank: int | None = None) -> Program:
    """Put each einsum in the stages of its best plan, or of the usual plan of that `rank`."""
    orders = []
    for einsum, _ in find_batches(program):
        plans = [best_plan(einsum, sizes)] if rank is None else usual_plans(einsum, sizes)
        orders.append(plans[min(rank or 0, len(plans) - 1)].order)
    return factorise_by(program, orders, _LONGEST_WRITTEN_SUM)


def factorise_by(program: Program, orders: Sequence[Order], longest_written_sum: int) -> Program:
    """Put each batched einsum in the stages of its order, and write out the short sums."""
    rows: dict[Array, Plan] = {}
    for (einsum, statements), order in zip(find_batches(program), orders, strict=True):
        for statement, row in zip(statements, einsum.rows, strict=True):
            rows[statement.target] = Plan(replace(einsum, rows=(row,)), order)
    namer = Namer(program)
    for statement in program.statements:
        if statement.target in rows:
            _write_stages(rows[statement.target], statement, namer, longest_written_sum)
        else:
            namer.keep(statement)
    return _inline(Program.of(namer.statements, program.results))


def _write_stages(plan: Plan, statement: Statement, namer: Namer, longest_written_sum: int) -> None:
    einsum, target = plan.expr, statement.target
    terms = list(map(Access, einsum.rows[0], einsum.inputs))
    for stage in plan.stages:
        is_last = stage is plan.stages[-1]
        dtype = target.dtype if is_last else arithmetic_dtype(target.dtype)
        value = combined(einsum.semiring.combination, [terms[n] for n in stage.terms], dtype)
        if stage.summed:
            value = Reduce(einsum.semiring.reduction, stage.summed, value)
            value = _written_out(value, einsum, longest_written_sum)
        if is_last:
            namer.keep(
                Statement(target, stage.output, value, statement.reindexed(stage.output).into)
            )
        else:
            terms.append(namer.name(value, stage.output))


def _written_out(reduce: Reduce, einsum: BatchedEinsum, longest: int) -> Formula:
    extents = [int(einsum.extents[index]) for index in reduce.indices]
    if math.prod(extents) > longest:
        return reduce
    points = (dict(zip(reduce.indices, at, strict=True)) for at in product(*map(range, extents)))
    terms = [substitute(reduce.body, point) for point in points]
    return combined(_FUNCTIONS[reduce.reduction], terms, reduce.dtype)


def _inline(program: Program) -> Program:
    """Pointwise statements go into their pointwise readers, where that repeats no work."""
    computed: Counter[Array] = Counter()
    for statement in program.statements:
        for access in accesses(statement.value):
            computed[access.array] += nominal_entries(statement.target)
    inlined: dict[Array, Statement] = {}

    def expand(access: Access) -> Formula:
        return inlined[access.array].at(access.subscripts) if access.array in inlined else access

    statements = []
    for statement in program.statements:
        target, value = statement.target, map_accesses(statement.value, expand)
        statements.append(replace(statement, value=value))
        is_cheap = isinstance(value, Access) or computed[target] <= nominal_entries(target)
        is_pointwise = not any(one.einsum for one in (statement, *program.readers[target]))
        size, levels = sum(1 for _ in nodes(value)), depth(value, {})
        is_short = size <= _LARGEST_FORMULA and levels <= _DEEPEST_FORMULA
        if is_cheap and is_pointwise and is_short and target not in program.stored:
            inlined[target] = statements[-1]
    return Program.of(statements, program.results)


def independent_strands(program: Program, long: Extent) -> list[list[Statement]]:
    """Return the sets of statements with the long axis that read none of each other's results."""
    streamed = [one for one in program.statements if long in one.target.shape]
    return connected(streamed, lambda array: array in program.definitions and long in array.shape)


def order_steps(program: Program, long: Extent, together: int) -> list[Step]:
    """Put steps without the long axis first. Then `together` strands at a time share steps."""
    strands = independent_strands(program, long)
    bundles = [
        [one for one in program.statements if long not in one.target.shape],
        *(
            [one for strand in strands[first : first + together] for one in strand]
            for first in range(0, len(strands), together)
        ),
    ]
    return [step for bundle in bundles for step in _steps_of(bundle, program)]


def _steps_of(statements: Sequence[Statement], program: Program) -> Iterator[Step]:
    rounds: dict[Array, int] = {}
    steps: dict[tuple[int, object], list[Statement]] = {}
    for statement in statements:
        waits = (
            rounds[access.array] + (not _is_at_hand(access, statement, program))
            for access in accesses(statement.value)
            if access.array in rounds
        )
        rounds[statement.target] = max(waits, default=0)
        steps.setdefault((rounds[statement.target], _likeness(statement, program)), []).append(
            statement
        )
    for _, members in sorted(steps.items(), key=lambda item: item[0][0]):
        indices = members[0].indices
        yield tuple(one if one.einsum else one.reindexed(indices) for one in members)


def _is_at_hand(access: Access, reader: Statement, program: Program) -> bool:
    is_pointwise = not (reader.einsum or program.definitions[access.array].einsum)
    return is_pointwise and access.subscripts == reader.indices


def _likeness(statement: Statement, program: Program) -> object:
    """Return a key that is equal for statements that one step can evaluate."""
    target, value = statement.target, statement.value
    if not (isinstance(value, Reduce) and statement.einsum):
        return target.shape
    operands = tuple(
        (one.subscripts, one.dtype, one.array in program.definitions) for one in accesses(value)
    )
    fate = target.dtype, target in program.stored, bool(program.readers[target])
    extents = tuple(free_extents(value.body).items())
    return statement.indices, operands, extents, statement.einsum.semiring, fate
