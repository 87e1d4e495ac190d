"""Recognising a batched einsum in a loopy kernel."""

from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice, product
from typing import Any

from pymbolic import primitives as p

from feinsum.bridge.errors import MatchError
from feinsum.bridge.operands import FactorGrouping
from feinsum.bridge.recognition import Match, MatchedRow, Recogniser
from feinsum.bridge.selection import select_instructions, select_kernel
from feinsum.bridge.widening import widen_temporaries
from feinsum.canonical import canonicalize_einsum
from feinsum.canonical.family import with_extents
from feinsum.canonical.form import compute_form
from feinsum.expr import BatchedEinsum, Dtype, Extent

_MOST_BINDINGS = 10_000


@dataclass(frozen=True)
class NameMaps:
    """The maps say what each name of an einsum stands for in a kernel."""

    indices: Mapping[str, str]
    """This holds the iname of each index, in the first row."""
    arrays: Mapping[str, str]
    """This holds the name of each operand's array or rule, or else its expression as text."""
    size_parameters: Mapping[str, str]
    """Each is a parameter's name, or else a number or a formula as text."""
    instructions: tuple[str, ...]
    """This holds the id of each row's instruction."""
    outputs: tuple[str, ...]
    """This holds the variable that each row's instruction writes."""
    row_indices: tuple[Mapping[str, str], ...]
    """Each row has its own `indices`, since instructions may have inames of their own."""


def get_a_matched_einsum(
    t_unit: Any, kernel_name: str | None = None, insn_match: Any = None
) -> tuple[BatchedEinsum, NameMaps]:
    """Return the einsum that the matched instructions compute, and its names in the kernel.

    Each reduction is a row. Instructions that are no einsum raise a MatchError with the reason.
    """
    match = _recogniser(t_unit, kernel_name, insn_match).read()
    return match.expr, _name_maps(match)


def match_t_unit_to_einsum(
    t_unit: Any, expr: BatchedEinsum, kernel_name: str | None = None, insn_match: Any = None
) -> NameMaps:
    """Return the names of `expr` in the matched instructions; raise MatchError if they differ."""
    return _name_maps(match_einsum(t_unit, expr, kernel_name, insn_match))


def match_einsum(
    t_unit: Any, expr: BatchedEinsum, kernel_name: str | None, insn_match: Any
) -> Match:
    """Return the match in the names and the order of `expr`."""
    dtypes = {operand.dtype for operand in canonicalize_einsum(expr).arrays.values()}
    assumed = dtypes.pop() if len(dtypes) == 1 else None
    recogniser = _recogniser(t_unit, kernel_name, insn_match, assumed)
    for grouping in FactorGrouping:
        with suppress(MatchError):  # rows may agree in one grouping only
            if match := _respelt(recogniser.read(grouping), expr):
                return match
    found = recogniser.read().expr
    raise MatchError(f"the instructions compute\n{found}\nwhich is not the same einsum as\n{expr}")


def _recogniser(
    t_unit: Any, kernel_name: str | None, insn_match: Any, assumed: Dtype | None = None
) -> Recogniser:
    kernel = select_kernel(t_unit, kernel_name)
    widened = widen_temporaries(kernel, select_instructions(kernel, insn_match))
    return Recogniser(t_unit, widened, insn_match, assumed)


def _respelt(found: Match, expr: BatchedEinsum) -> Match | None:
    theirs = compute_form(found.expr)
    for bound in _bindings(expr, found.expr):
        if (ours := compute_form(bound)).expr == theirs.expr:
            break
    else:
        return None
    indices = {ours.indices[name]: index for name, index in theirs.indices.items()}
    arrays = {ours.arrays[name]: array for name, array in theirs.arrays.items()}
    numbers = dict(zip(ours.rows, theirs.rows, strict=True))

    def respelt_row(number: int) -> MatchedRow:
        row = found.rows[numbers[number]]
        inames = {index: row.inames[indices[index]] for index in expr.extents}
        uses = {(use.operand, use.term): use for use in row.uses}
        wanted = (
            (found.operands[arrays[operand.name]], tuple(inames[index] for index in term))
            for operand, term in zip(expr.rows[number], expr.inputs, strict=True)
        )
        return MatchedRow(row.row, tuple(uses[one] for one in wanted), inames)

    rows = tuple(map(respelt_row, range(len(expr.rows))))
    sizes = {
        extent: rows[0].row.ranges[rows[0].inames[index]].extent
        for index, extent in expr.extents.items()
        if isinstance(extent, str)
    }
    operands = {name: found.operands[arrays[name]] for name in expr.arrays}
    return Match(found.kernel, expr, rows, operands, sizes)


def _bindings(expr: BatchedEinsum, found: BatchedEinsum) -> Iterator[BatchedEinsum]:
    """Yield `expr`, and then `expr` with the extents of `found` for its size parameters.

    So a size parameter matches a number too, and two of them match one.
    """
    yield expr
    wanted = Counter(found.extents.values())
    spare = wanted - Counter(n for n in expr.extents.values() if isinstance(n, int))
    for values in islice(product(spare, repeat=len(expr.size_parameters)), _MOST_BINDINGS):
        sizes: dict[Extent, Extent] = dict(zip(expr.size_parameters, values, strict=True))
        extents = {index: sizes.get(n, n) for index, n in expr.extents.items()}
        if sizes and Counter(extents.values()) == wanted:
            yield with_extents(expr, extents)


def _name_maps(match: Match) -> NameMaps:
    arrays = {
        operand.name: use.operand.name or str(use.operand.at(list(map(p.Variable, use.term))))
        for row, operands in zip(match.rows, match.expr.rows, strict=True)
        for use, operand in zip(row.uses, operands, strict=True)
    }
    statements = [row.row.statement for row in match.rows]
    return NameMaps(
        indices=match.rows[0].inames,
        arrays=arrays,
        size_parameters={name: str(value) for name, value in match.sizes.items()},
        instructions=tuple(one.id for one in statements),
        outputs=tuple(one.assignee_name for one in statements),
        row_indices=tuple(row.inames for row in match.rows),
    )
