"""Putting the rows of the matched instructions together as one batched einsum."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from pymbolic import primitives as p
from pytools import UniqueNameGenerator

from feinsum.bridge.boxes import Range
from feinsum.bridge.dependencies import check_independent, check_separable
from feinsum.bridge.dtypes import infer_dtypes, untyped_inputs, with_dtypes
from feinsum.bridge.errors import refusal
from feinsum.bridge.operands import FactorGrouping, MatchedOperand, OperandUse, uses_of
from feinsum.bridge.rows import Row, as_statement, rows_of
from feinsum.bridge.selection import select_instructions
from feinsum.codegen.indexing import Expression
from feinsum.expr import BatchedEinsum, Dtype, Extent, array, batched_einsum
from feinsum.expr.subscripts import index_names


@dataclass(frozen=True)
class MatchedRow:
    row: Row
    uses: tuple[OperandUse, ...]
    """The uses are in the order of the einsum's operands."""
    inames: Mapping[str, str]
    """Each of the einsum's indices has an iname."""


@dataclass(frozen=True)
class Match:
    """A match is an einsum, and what its names stand for in a kernel."""

    kernel: Any
    expr: BatchedEinsum
    rows: tuple[MatchedRow, ...]
    operands: Mapping[str, MatchedOperand]
    sizes: Mapping[str, Expression]


class Recogniser:
    """A recogniser holds instructions that were found to be rows, and reads them as an einsum."""

    def __init__(
        self, t_unit: Any, kernel: Any, insn_match: Any, assumed: Dtype | None = None
    ) -> None:
        """Operands without a dtype take the `assumed` one."""
        statements = [as_statement(kernel, one) for one in select_instructions(kernel, insn_match)]
        self._rows = [row for one in statements for row in rows_of(kernel, one)]
        check_independent(kernel, statements)
        ids = {one.id for one in statements}
        check_separable(kernel, statements, [i for i in kernel.instructions if i.id not in ids])
        self._t_unit = t_unit
        self._kernel = kernel
        if assumed is not None:
            untyped = untyped_inputs(kernel, tuple(row.factors for row in self._rows))
            self._kernel = with_dtypes(kernel, dict.fromkeys(untyped, assumed))

    def read(self, grouping: FactorGrouping = FactorGrouping.USUAL) -> Match:
        def infer(expressions: Sequence[Expression]) -> Mapping[Expression, Dtype | None]:
            return infer_dtypes(self._t_unit, self._kernel, expressions)

        uses = uses_of(self._kernel, self._rows, grouping, infer)
        return as_match(self._kernel, aligned_rows(self._rows, uses))


def aligned_rows(
    rows: Sequence[Row], uses: Sequence[Sequence[OperandUse]]
) -> tuple[MatchedRow, ...]:
    """Return all rows in the subscripts of the first, or raise MatchError."""
    letters = _letters(list(rows[0].ranges))
    pairs = zip(rows, uses, strict=True)
    return tuple(_aligned(rows[0], uses[0], row, own, letters) for row, own in pairs)


def _letters(inames: Sequence[str]) -> dict[str, str]:
    """Choose an index for each iname: itself if it is a letter."""
    own = {iname for iname in inames if len(iname) == 1 and iname.isalpha()}
    spare = index_names(own)
    return {iname: iname if iname in own else next(spare) for iname in inames}


def _aligned(
    first: Row,
    pattern: Sequence[OperandUse],
    row: Row,
    uses: Sequence[OperandUse],
    letters: Mapping[str, str],
) -> MatchedRow:
    """Return `row` in the subscripts of the first row, whose operands are `pattern`."""

    def paired(known: Mapping[str, str], ours: Any, theirs: Any) -> dict[str, str] | None:
        pairs = {*known.items(), *zip(ours, theirs, strict=False)}
        is_one_to_one = len(pairs) == len(dict(pairs)) == len({b for _, b in pairs})
        are_alike = all(first.ranges[a].extent == row.ranges[b].extent for a, b in pairs)
        return dict(pairs) if len(ours) == len(theirs) and is_one_to_one and are_alike else None

    def orders(
        known: Any, done: tuple[OperandUse, ...], left: list[OperandUse]
    ) -> Iterator[MatchedRow]:
        if not left:
            yield MatchedRow(row, done, {letter: known[i] for i, letter in letters.items()})
        for term in dict.fromkeys(use.term for use in left):
            if (more := paired(known, pattern[len(done)].term, term)) is not None:
                k = [use.term for use in left].index(term)
                yield from orders(more, (*done, left[k]), left[:k] + left[k + 1 :])

    kept = paired({}, first.kept, row.kept)
    is_comparable = (
        kept is not None and row.semiring == first.semiring and len(uses) == len(pattern)
    )
    if is_comparable and (aligned := next(orders(kept, (), list(uses)), None)):
        return aligned
    raise refusal(
        row.statement,
        f"computes {row.source}, which differs from {first.source} in {first.statement.id!r} in "
        "its subscripts, extents or reduction: the rows of an einsum agree in those",
    )


def as_match(kernel: Any, rows: tuple[MatchedRow, ...]) -> Match:
    first = rows[0]
    operands = dict.fromkeys(use.operand for row in rows for use in row.uses)
    array_name = UniqueNameGenerator({"out"})  # which feinsum.array refuses
    whole_first = sorted(operands, key=lambda operand: operand.name is None)
    names = {operand: array_name(operand.name or "operand") for operand in whole_first}

    size_name = UniqueNameGenerator(set(kernel.all_variable_names()))
    extents: dict[Expression, Extent] = {}
    for iname, (_, extent) in first.row.ranges.items():
        if isinstance(extent, int | p.Variable):
            extents[extent] = extent if isinstance(extent, int) else extent.name
        elif extent not in extents:
            extents[extent] = size_name(f"n_{iname}")

    def shape(ranges: Sequence[Range]) -> list[Extent]:
        return [extents[one.extent] for one in ranges]

    arrays = {one: array(names[one], shape(one.ranges), one.dtype) for one in operands}
    letters = {iname: letter for letter, iname in first.inames.items()}
    *inputs, output = (
        "".join(letters[iname] for iname in term)
        for term in (*(use.term for use in first.uses), first.row.kept)
    )
    table = [[arrays[use.operand] for use in row.uses] for row in rows]
    expr = batched_einsum(f"{','.join(inputs)}->{output}", table)
    return Match(
        kernel,
        replace(expr, semiring=first.row.semiring),
        rows,
        {names[operand]: operand for operand in operands},
        {name: value for value, name in extents.items() if isinstance(name, str)},
    )
