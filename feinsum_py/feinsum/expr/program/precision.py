"""Keeping the unnamed intermediates of 16-bit formulas in float32, wherever they are held."""

from collections.abc import Callable, Generator, Iterator, Mapping
from dataclasses import replace

from feinsum.expr.dtypes import is_half, working_dtype
from feinsum.expr.program.formulas import (
    Access,
    Apply,
    Constant,
    Formula,
    Gather,
    Reduce,
    Statement,
    accesses,
    map_children,
    nominal_entries,
)
from feinsum.expr.program.functions import converted, is_cast
from feinsum.expr.values import Array


def widen_intermediates(
    statements: list[Statement], is_named: Callable[[Array], bool], names: Iterator[str]
) -> Iterator[Statement]:
    """Rewrite statements in normal form, so that only the named ones round to 16 bits."""
    widened: dict[Array, Array] = {}
    for statement in statements:
        target, indices, value = statement.target, statement.indices, statement.value
        widens = is_half(target.dtype) and not is_named(target)
        if (not widens or _only_picks(value)) and widened.keys().isdisjoint(statement.reads):
            yield statement
            continue
        value = _in_float32(value, widened)
        if isinstance(value, Reduce) and is_half(target.dtype):
            value = yield from _float32_reduction(value, names)
        if widens:
            widened[target] = replace(target, dtype=working_dtype(target.dtype))
            yield Statement(widened[target], indices, _as_float32(value))
            continue
        if isinstance(value, Reduce) and is_half(target.dtype):
            yield (total := Statement.defining(next(names), indices, value))
            value = total.access
        yield replace(statement, value=converted(value, target.dtype))


def _only_picks(value: Formula) -> bool:
    """Tell whether each entry is one of an array or a cast, so that there is nothing to round."""
    if isinstance(value, Reduce) and value.reduction != "sum":
        value = value.body
    return isinstance(value, Access | Gather) or is_cast(value)


def _as_float32(value: Formula) -> Formula:
    return converted(value, working_dtype(value.dtype)) if is_cast(value) else value


def _in_float32(formula: Formula, widened: Mapping[Array, Array]) -> Formula:
    if isinstance(formula, Access):
        return replace(formula, array=widened.get(formula.array, formula.array))
    if isinstance(formula, Apply | Constant) and not is_cast(formula):
        formula = replace(formula, dtype=working_dtype(formula.dtype))
    return map_children(formula, lambda child: _in_float32(child, widened))


def _float32_reduction(total: Reduce, names: Iterator[str]) -> Generator[Statement, None, Reduce]:
    """One stage of 16-bit operands leaves its float32 total as it is. Others convert an operand."""
    operands, dtype = accesses(total), working_dtype(total.dtype)
    if not isinstance(total.body, Apply):
        return replace(total, body=converted(total.body, dtype))
    is_one_stage = len(operands) == 2 and all({*total.indices} <= {*x.indices} for x in operands)
    if is_one_stage or any(one.dtype == dtype for one in operands):
        return total
    smallest = min(operands, key=lambda one: nominal_entries(one.array))
    indices = tuple(dict.fromkeys(smallest.indices))
    yield (wide := Statement.defining(next(names), indices, converted(smallest, dtype)))
    operands[operands.index(smallest)] = wide.access
    return replace(total, body=replace(total.body, arguments=tuple(operands)))
