"""Grouping the factors of rows into operands, each with a dtype and axes of its own."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import partial
from typing import Any, NamedTuple, TypeAlias

import loopy as lp
from pymbolic import primitives as p

from feinsum.bridge.boxes import Range
from feinsum.bridge.dtypes import dtype_of, untyped_inputs
from feinsum.bridge.errors import refusal
from feinsum.bridge.expressions import with_values
from feinsum.bridge.rows import Inames, Row
from feinsum.codegen.dtypes import working_dtype
from feinsum.codegen.indexing import Expression
from feinsum.expr import Dtype
from feinsum.expr.dtypes import promote

Dtypes: TypeAlias = Mapping[Expression, Dtype | None]
Inference: TypeAlias = Callable[[Sequence[Expression]], Dtypes]


class FactorGrouping(Enum):
    """A product does not say where one operand ends and the next begins."""

    USUAL = auto()
    """Numbers and arguments by value belong to a neighbour; every other factor is an operand."""
    FINEST = auto()
    """Every factor is an operand."""
    COARSEST = auto()
    """The grouping is as usual, but factors with the same inames are one operand."""


@dataclass(frozen=True)
class MatchedOperand:
    """An operand is a pointwise expression as an array. Equal ones are the same data."""

    entry: Expression
    """The entry is in terms of `axes`, which take the values of `ranges`."""
    ranges: tuple[Range, ...]
    dtype: Dtype

    @property
    def axes(self) -> Inames:
        return _axes(len(self.ranges))

    @property
    def name(self) -> str | None:
        """Return the name of the array, scalar or rule that it merely reads or calls."""
        entry, axes = self.entry, tuple(map(p.Variable, self.axes))
        if isinstance(entry, p.Subscript) and entry.index_tuple == axes:
            entry, axes = entry.aggregate, ()
        elif isinstance(entry, p.Call) and entry.parameters == axes:
            entry, axes = entry.function, ()
        return entry.name if isinstance(entry, p.Variable) and not axes else None

    def at(self, values: Sequence[Expression]) -> Expression:
        return with_values(self.entry, self.axes, values)


def _axes(rank: int) -> Inames:
    return tuple(f"#{axis}" for axis in range(rank))


class OperandUse(NamedTuple):
    operand: MatchedOperand
    term: Inames
    factor: Expression
    """The factor is as the row has it, with any cast to the dtype of the arithmetic."""


def uses_of(
    kernel: Any, rows: Sequence[Row], grouping: FactorGrouping, infer: Inference
) -> list[list[OperandUse]]:
    """Return the operands of each row."""
    known: dict[Expression, Dtype | None] = {}

    def learn(table: Sequence[Sequence[Expression]]) -> None:
        wanted = [x for factors in table for one in factors for x in (one, _uncast(one))]
        if missing := [one for one in wanted if one not in known]:
            known.update(infer(missing))

    def dtype(row: Row, factor: Expression) -> Dtype:
        if (found := known[factor]) is None:
            culprits = untyped_inputs(kernel, factor)
            raise refusal(
                row.statement,
                f"has an operand of unknown dtype, {factor}: "
                f"give {', '.join(culprits) or 'the arguments'} one with loopy.add_dtypes",
            )
        return found

    learn([row.factors for row in rows])
    table = [_grouped(kernel, row, grouping, partial(dtype, row)) for row in rows]
    learn(table)
    uses = [_uses(row, one, partial(dtype, row)) for row, one in zip(rows, table, strict=True)]
    for row, own in zip(rows, uses, strict=True):
        _check_arithmetic(kernel, row, promote(use.operand.dtype for use in own))
    return uses


def _check_arithmetic(kernel: Any, row: Row, result: Dtype) -> None:
    """An einsum computes as NumPy does, which for bools and small integers is not as C does."""
    is_logical = row.form.reduction == "any"
    if is_logical and result.kind != "b":
        raise refusal(row.statement, f"takes {result} for bools: compare each operand with 0")
    if result.kind == "b" and row.summed and not is_logical:
        raise refusal(row.statement, "reduces bools as numbers: cast an operand to an integer")
    stored = dtype_of(kernel, row.statement.assignee_name)
    is_narrow = result.kind in "iu" and result.itemsize < 4
    if is_narrow and not row.summed and stored is not None and stored != result:
        raise refusal(row.statement, f"does not wrap at {result}: cast an operand to {stored}")


def _grouped(
    kernel: Any, row: Row, grouping: FactorGrouping, dtype: Callable[[Expression], Dtype]
) -> list[Expression]:
    def is_coefficient(factor: Expression) -> bool:
        is_by_value = isinstance(kernel.arg_dict.get(getattr(factor, "name", "")), lp.ValueArg)
        return not row.term(factor) and (
            is_by_value or not isinstance(factor, p.Variable | p.Subscript)
        )

    factors = row.factors
    arrays = [k for k, factor in enumerate(factors) if not is_coefficient(factor)]
    if grouping is FactorGrouping.FINEST or not arrays:
        return list(factors)
    # A coefficient is rounded to its neighbour's dtype, so that must be the row's own.
    widest = promote(dtype(factors[k]) for k in arrays)
    hosts = [k for k in arrays if dtype(factors[k]) == widest] or arrays
    is_coarse = grouping is FactorGrouping.COARSEST
    keys = {k: frozenset(row.term(factors[k])) if is_coarse else k for k in arrays}
    groups: dict[object, list[Expression]] = {key: [] for key in keys.values()}
    for k, factor in enumerate(factors):
        host = k if k in keys else next((host for host in hosts if host > k), hosts[-1])
        groups[keys[host]].append(factor)
    return [row.joined(tuple(group)) for group in groups.values()]


def _uses(
    row: Row, factors: Sequence[Expression], dtype: Callable[[Expression], Dtype]
) -> list[OperandUse]:
    """Casts that only do what an einsum does anyway are no part of its operands."""
    result = promote(dtype(_uncast(one)) for one in factors)
    casts = {dtype(one) for one in factors if isinstance(one, lp.TypeCast)}
    are_implied = casts == {working_dtype(result)}

    def use(factor: Expression) -> OperandUse:
        value = _uncast(factor) if are_implied else factor
        term = row.term(value)
        axes = tuple(map(p.Variable, _axes(len(term))))
        if len(set(term)) == len(term):
            entry = with_values(value, term, axes)
        else:  # a diagonal of an array or of a rule
            entry = (
                value.aggregate[axes] if isinstance(value, p.Subscript) else value.function(*axes)
            )
        operand = MatchedOperand(entry, tuple(row.ranges[iname] for iname in term), dtype(value))
        return OperandUse(operand, term, factor)

    return [use(factor) for factor in factors]


def _uncast(factor: Expression) -> Expression:
    return factor.child if isinstance(factor, lp.TypeCast) else factor
