"""Deciding which values are stored, and which are computed where they are read."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

import loopy as lp
from loopy.symbolic import WalkMapper
from pymbolic import primitives as p

from feinsum.bridge.boxes import Range, box_of
from feinsum.bridge.errors import MatchError
from feinsum.bridge.expressions import (
    accesses_in,
    names_in,
    parts_of_type,
    replaced,
    with_entries,
    with_values,
)
from feinsum.bridge.rows import certain_reductions, outermost_reductions, rows_of
from feinsum.bridge.whole.tasks import BoxStatement, KernelTask, Nest, loop_order
from feinsum.bridge.whole.variables import Variables, count_iterations
from feinsum.codegen.dtypes import cast
from feinsum.codegen.indexing import Expression

_COSTS = {p.Subscript: 1.0, p.Call: 3.0, p.Power: 3.0}
"""Costs are counted in loads. Any other node of an expression is a tenth of one."""
_FREE = 1.8
"""What costs this much, such as a scaled copy, is computed anew by every reader."""
_CHEAP = 8.0
"""What costs this much, such as a gather or a function of a sum, may be computed repeatedly."""
_MOST_REPEATS = 4
"""A sum within a sum joins it only if it is not repeated more often than this."""
_MOST_DEPTH = 24
"""A deeper formula is not put into another, since loopy's recursion would overflow."""


class _Measure(WalkMapper):  # type: ignore[misc]
    """This measures an expression's cost and its depth."""

    def __init__(self, expression: Expression) -> None:
        super().__init__()
        self.cost, self.depth, self._level = 0.0, 0, 0
        self.rec(expression)

    def rec(self, expr: Expression) -> None:
        self.cost += _COSTS.get(type(expr), 0.1)
        self._level += 1
        self.depth = max(self.depth, self._level)
        super().rec(expr)
        self._level -= 1


def fuse(tasks: Sequence[KernelTask], variables: Variables) -> list[KernelTask]:
    """Return tasks in which each reduction stands alone, and holds the producers that are cheap."""
    tasks = [part for task in tasks for part in _split_off_reductions(task, variables)]
    tasks = _inline_producers(tasks, variables)
    return [part for task in tasks for part in _split_off_costly_operands(task, variables)]


def _split_off_reductions(task: KernelTask, variables: Variables) -> Iterator[KernelTask]:
    """Store each reduction that is a part of something else, over just the loops that it uses."""
    if isinstance(task, Nest) and not task.is_parallel:
        yield from _split_off_from_nest(task, variables)
    elif isinstance(task, BoxStatement) and task.reduces:
        yield from _split_off_from_statement(task, variables)
    else:
        yield task


def _split_off_from_statement(
    statement: BoxStatement, variables: Variables
) -> Iterator[KernelTask]:
    whole, loops = statement.expression, list(statement.loops)
    if isinstance(whole, lp.Reduction) and set(loops) <= set(names_in(whole)):
        if _is_one_einsum(statement, variables):
            yield statement
            return
        whole, loops = whole.expr, [*loops, *whole.inames]
    stored = _stored(outermost_reductions(whole), whole, loops, statement, variables)
    for one in stored.values():
        yield from _split_off_from_statement(one, variables)
    yield statement.computing(_reading(statement.expression, stored))


def _split_off_from_nest(nest: Nest, variables: Variables) -> Iterator[KernelTask]:
    """A reduction can run ahead of a nest that writes none of its operands, such as a scatter."""
    instructions, reads = list(nest.instructions), list(nest.reads)
    temporaries = variables.kernel.temporary_variables.values()
    changing = nest.written_names | {one.name for one in temporaries if one.base_storage}
    for position, one in enumerate(nest.instructions):
        if not isinstance(one, lp.Assignment) or one.predicates or not one.reduction_inames():
            continue
        with suppress(MatchError):
            source = BoxStatement(one, box_of(variables.original, one, loop_order(one)))
            reductions = outermost_reductions(one.expression)
            free = [x for x in reductions if changing.isdisjoint(names_in(x))]
            stored = _stored(free, one.expression, list(source.loops), source, variables)
            for statement in stored.values():
                yield from _split_off_from_statement(statement, variables)
                reads.append(statement.target)
            instructions[position] = one.copy(expression=_reading(one.expression, stored))
    yield replace(nest, instructions=instructions, reads=reads)


def _stored(
    reductions: Sequence[Expression],
    whole: Expression,
    loops: Sequence[str],
    source: BoxStatement,
    variables: Variables,
) -> dict[Expression, BoxStatement]:
    """Give a statement to each of some reductions in `whole` that can have one."""
    stored, certain = {}, certain_reductions(whole)
    for one in reductions:
        if one in certain or _needs_no_guard(one, source, variables):
            used = [iname for iname in loops if iname in names_in(one)]
            stored[one] = variables.store(one, used, source, variables.dtype(one))
    return {one: statement for one, statement in stored.items() if statement}


def _reading(expression: Expression, stored: Mapping[Expression, BoxStatement]) -> Expression:
    return replaced(expression, {part: one.instruction.assignee for part, one in stored.items()})


def _needs_no_guard(reduction: Expression, statement: BoxStatement, variables: Variables) -> bool:
    """Tell whether a reduction in a branch can also be computed where the branch is not taken."""

    def is_within(subscript: Expression, extent: Expression) -> bool:
        if isinstance(subscript, p.Variable):
            return statement.ranges.get(subscript.name) == Range(0, extent)
        return type(subscript) is type(extent) is int and 0 <= subscript < extent

    entries = (access for access in accesses_in(reduction) if access.at)
    return not parts_of_type(reduction, p.FloorDiv | p.Remainder | lp.LinearSubscript) and all(
        (shape := variables.kernel.get_var_descriptor(name).shape)
        and all(map(is_within, at, shape))
        for name, at in entries
    )


def _is_one_einsum(statement: BoxStatement, variables: Variables) -> bool:
    """Tell whether any inner reductions had best join the outermost."""
    _, *inner = parts_of_type(statement.expression, lp.Reduction)
    unused = (statement.loops.keys() - set(names_in(one)) for one in inner)
    repeats = (count_iterations(map(statement.ranges.__getitem__, loops)) for loops in unused)
    if any(count > _MOST_REPEATS for count in repeats):
        return False
    try:
        return not inner or any(rows_of(variables.original, statement.instruction))
    except MatchError:
        return False


def _inline_producers(tasks: Sequence[KernelTask], variables: Variables) -> list[KernelTask]:
    """Put pointwise statements into their readers, in order, so that whole chains collapse."""
    current, definitions = dict(enumerate(tasks)), variables.definitions(tasks)
    for name, (position, *_) in definitions.items():
        producer = current[position]
        assert isinstance(producer, BoxStatement)
        readers = [k for k, task in current.items() if name in task.read_names]
        if readers and (producer.reduces or (readers[1:] and not _is_free(producer))):
            continue
        between = (current[k] for k in range(position, max(readers, default=0)) if k in current)
        if any(task.written_names & producer.read_names for task in between):
            continue
        inlined = {k: _inlined(producer, current[k], variables) for k in readers}
        if all(inlined.values()):
            current |= {k: reader for k, reader in inlined.items() if reader}
            del current[position]
    return list(current.values())


def _is_free(producer: BoxStatement) -> bool:
    return _Measure(producer.expression).cost <= _FREE


def _inlined(
    producer: BoxStatement, reader: KernelTask, variables: Variables
) -> BoxStatement | None:
    """Return the reader with the producer's expression in it, if that is right and pays."""
    name, value = producer.target.name, producer.expression
    if not isinstance(reader, BoxStatement) or reader.written_names & producer.read_names:
        return None
    uses = [access for access in reader.reads if access.name == name]
    if any(len(access.at) != len(producer.loops) for access in uses):
        return None
    if not (_pays(producer, reader, len(uses)) and _keeps_its_value(producer, reader, variables)):
        return None
    index_dtype = variables.kernel.index_dtype.numpy_dtype

    def as_iname(subscript: Expression) -> Expression:
        is_gathered = any(access.at for access in accesses_in(subscript))
        return cast(subscript, index_dtype) if is_gathered else subscript

    def entry(at: Any) -> Expression:
        return with_values(value, producer.loops, map(as_iname, at))

    return reader.computing(with_entries(reader.expression, name, entry))


def _pays(producer: BoxStatement, reader: BoxStatement, uses: int) -> bool:
    ours, theirs = (count_iterations(one.ranges.values()) for one in (producer, reader))
    value, is_once = _Measure(producer.expression), uses == 1 and theirs <= ours
    return value.depth <= _MOST_DEPTH and (is_once or uses * value.cost <= _CHEAP)


def _keeps_its_value(producer: BoxStatement, reader: BoxStatement, variables: Variables) -> bool:
    """A store may round or wrap, and loopy types a literal by the place where it stands."""
    dtype = variables.dtype(p.Variable(producer.target.name))
    if dtype is None or variables.dtype(producer.expression) != dtype:
        return False
    if isinstance(producer.expression, p.Subscript | p.Variable):
        return True
    is_index = producer.target.name in names_in(tuple(access.at for access in reader.reads))
    is_alike = variables.dtype(p.Variable(reader.target.name)) == dtype
    return is_alike and dtype.itemsize >= 4 and not is_index


def _split_off_costly_operands(task: KernelTask, variables: Variables) -> Iterator[KernelTask]:
    """Store the operands that are costly, and that an einsum reads more than once."""
    if isinstance(task, BoxStatement) and isinstance(task.expression, lp.Reduction):
        with suppress(MatchError):
            (row,) = rows_of(variables.original, task.instruction)
            dtype, factors = variables.dtype(task.expression), list(row.factors)
            for position, factor in enumerate(row.factors):
                loops = list(dict.fromkeys(row.term(factor)))
                is_costly = _Measure(factor).cost > _CHEAP and len(loops) < len(row.ranges)
                is_wanted = is_costly and variables.dtype(factor) == dtype
                if is_wanted and (stored := variables.store(factor, loops, task, dtype)):
                    yield stored
                    factors[position] = stored.instruction.assignee
                    task = task.computing(row.with_factors(tuple(factors)))
    yield task
