"""A chain as the steps that one kernel takes for a tile of elements.

A step is like products of at most two operands, or pointwise statements of one shape.
"""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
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
_Axes: TypeAlias = Callable[[Array], range]

_LONGEST_WRITTEN_SUM = 4
"""A shorter sum, such as one over the directions of space, becomes part of a formula."""
_MOST_COMPONENTS = 16
_MOST_TRAILING_COMPONENTS = 3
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


def order_steps(
    program: Program, long: Extent, together: int, joins_components: bool = False
) -> list[Step]:
    """Put steps without the long axis first. Then `together` strands at a time share steps.

    With `joins_components`, pointwise statements of a step may differ in their components.
    """
    axes = partial(point_axes, long=long if joins_components else None)
    strands = independent_strands(program, long)
    bundles = [
        [one for one in program.statements if long not in one.target.shape],
        *(
            [one for strand in strands[first : first + together] for one in strand]
            for first in range(0, len(strands), together)
        ),
    ]
    return [step for bundle in bundles for step in _steps_of(bundle, program, axes)]


def point_axes(array: Array, long: Extent | None) -> range:
    """Give the axes of an element's points. Short ones before and after them count components."""
    shape, end = array.shape, len(array.shape)
    if long is None or long not in shape:
        return range(end)
    first = shape.index(long)
    end -= end > first + 2 and int(shape[-1]) <= _MOST_TRAILING_COMPONENTS
    components = math.prod(map(int, shape[:first] + shape[end:]))
    return range(first, end) if components <= _MOST_COMPONENTS else range(len(shape))


def _steps_of(statements: Sequence[Statement], program: Program, axes: _Axes) -> Iterator[Step]:
    rounds: dict[Array, int] = {}
    steps: dict[tuple[int, object], list[Statement]] = {}
    for statement in statements:
        waits = (
            rounds[access.array] + (not _is_at_hand(access, statement, program, axes))
            for access in accesses(statement.value)
            if access.array in rounds
        )
        rounds[statement.target] = max(waits, default=0)
        key = rounds[statement.target], _likeness(statement, program, axes)
        steps.setdefault(key, []).append(statement)
    for _, members in sorted(steps.items(), key=lambda item: item[0][0]):
        points = [members[0].indices[axis] for axis in axes(members[0].target)]
        yield tuple(one if one.einsum else _at_points(one, points, axes) for one in members)


def _at_points(statement: Statement, points: Sequence[str], axes: _Axes) -> Statement:
    """Give the points the step's indices, and each component an index that tells its extent."""
    names = dict(zip(axes(statement.target), points, strict=True))
    extents = enumerate(statement.target.shape)
    return statement.reindexed(tuple(names.get(axis, f"_{axis}_{n}") for axis, n in extents))


def _is_at_hand(access: Access, reader: Statement, program: Program, axes: _Axes) -> bool:
    if reader.einsum or program.definitions[access.array].einsum:
        return False
    points = [reader.indices[axis] for axis in axes(reader.target)]
    at_points = [access.subscripts[axis] for axis in axes(access.array)]
    return at_points == points == [one for one in access.subscripts if one in points]


def _likeness(statement: Statement, program: Program, axes: _Axes) -> object:
    """Return a key that is equal for statements that one step can evaluate."""
    target, value = statement.target, statement.value
    if not (isinstance(value, Reduce) and statement.einsum):
        return tuple(target.shape[axis] for axis in axes(target))
    operands = tuple(
        (one.subscripts, one.dtype, one.array in program.definitions) for one in accesses(value)
    )
    fate = target.dtype, target in program.stored, bool(program.readers[target])
    extents = tuple(free_extents(value.body).items())
    return statement.indices, operands, extents, statement.einsum.semiring, fate
