"""The canonical expression, its key, and the maps back to the caller's names."""

import hashlib
import itertools
import json
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import TypeVar, overload

from feinsum.canonical.graph import GraphPart, rank_parts
from feinsum.canonical.programs import respell_program
from feinsum.canonical.simplify import simplify
from feinsum.errors import ArgumentTypeError
from feinsum.expr import Array, BatchedEinsum, Sizes
from feinsum.expr.program import Computation, Program
from feinsum.expr.program.normal import normal_form
from feinsum.expr.subscripts import index_names

_Value = TypeVar("_Value")

KEY_VERSION = 1
"""Keys are stored: raise this with any change that gives some expression another form or key."""


@dataclass(frozen=True)
class CanonicalForm:
    """A form is the one spelling of all isomorphic expressions, and the caller's relation to it."""

    expr: Computation
    key: str
    arrays: Mapping[str, str]
    """This and the next hold the caller's name for each canonical one, in the canonical order."""
    size_parameters: Mapping[str, str]
    rows: tuple[int, ...]
    """`rows[k]` is the caller's number for the canonical result k."""
    spelt: Computation = field(compare=False, repr=False)
    """This is `expr`, in its order of statements, rows and operands, in the caller's names."""

    def canonical_sizes(self, callers_sizes: Sizes) -> dict[str, int]:
        """Return the given sizes, which need not be all, under their canonical names."""
        names = self.size_parameters.items()
        return {ours: callers_sizes[theirs] for ours, theirs in names if theirs in callers_sizes}

    def canonical_arrays(self, callers_arrays: Mapping[str, _Value]) -> dict[str, _Value]:
        """Return those of the given inputs that the expression has, under their canonical names."""
        names = ((ours, self.arrays[ours]) for ours in self.expr.arrays)
        return {ours: callers_arrays[theirs] for ours, theirs in names if theirs in callers_arrays}

    def callers_sizes(self, canonical_sizes: Sizes) -> dict[str, int]:
        """Invert `canonical_sizes`."""
        names = self.size_parameters.items()
        return {theirs: canonical_sizes[ours] for ours, theirs in names if ours in canonical_sizes}


@dataclass(frozen=True)
class EinsumForm(CanonicalForm):
    expr: BatchedEinsum
    indices: Mapping[str, str]


@overload
def canonical_form(expr: BatchedEinsum) -> EinsumForm: ...
@overload
def canonical_form(expr: Computation) -> CanonicalForm: ...
def canonical_form(expr: Computation) -> CanonicalForm:
    """Return the form under which `expr` is tuned and stored.

    It is simplified, so its arrays and results are the caller's buffers, perhaps in other shapes.
    """
    if isinstance(expr, Program):
        return _program_form(expr)
    return _cached_form(simplify(_checked(expr)))


def canonicalize_einsum(expr: BatchedEinsum) -> BatchedEinsum:
    """Respell `expr` so that two expressions are equal just when they are isomorphic."""
    return _cached_form(_checked(expr)).expr


def is_isomorphic(first: Computation, second: Computation) -> bool:
    """Tell whether the two differ only in names and in the order of rows and operands."""
    if isinstance(first, Program) or isinstance(second, Program):
        return canonical_form(first).key == canonical_form(second).key
    return canonicalize_einsum(first) == canonicalize_einsum(second)


def own_form(canonical: Computation) -> CanonicalForm:
    """Return the form of a canonical expression in which every name stands for itself."""
    arrays = {name: name for name in (*canonical.arrays, *(one.name for one in canonical.scalars))}
    sizes = {name: name for name in canonical.size_parameters}
    rows = tuple(range(len(canonical.results)))
    return CanonicalForm(canonical, _key(canonical), arrays, sizes, rows, canonical)


def compute_form(expr: BatchedEinsum) -> EinsumForm:
    ordered, rows = _reorder(expr, rank_parts(expr))
    in_order_of_use = dict.fromkeys(itertools.chain(ordered.output, *ordered.inputs))
    indices = dict(zip(in_order_of_use, index_names(), strict=False))
    arrays = _number_names("A", ordered.arrays)
    sizes = _number_names("N", ordered.size_parameters)
    canonical = _rename(ordered, indices, arrays, sizes)
    return EinsumForm(
        canonical, _key(canonical), _invert(arrays), _invert(sizes), rows, ordered, _invert(indices)
    )


_cached_form = lru_cache(maxsize=256)(compute_form)


@lru_cache(maxsize=64)
def _program_form(program: Program) -> CanonicalForm:
    """Return a program's form, whose `arrays` has the scalars and the intermediates too."""
    canonical, arrays, sizes, ordered = respell_program(normal_form(program))
    numbers = {arrays[result.name]: number for number, result in enumerate(program.written)}
    rows = tuple(numbers[result.name] for result in canonical.results)
    return CanonicalForm(canonical, _key(canonical), _invert(arrays), _invert(sizes), rows, ordered)


def _checked(expr: object) -> BatchedEinsum:
    if not isinstance(expr, BatchedEinsum):
        raise ArgumentTypeError(
            "expected an expression, as from feinsum.einsum or feinsum.batched_einsum, "
            f"not a {type(expr).__name__}"
        )
    return expr


def _reorder(
    expr: BatchedEinsum, ranks: Mapping[GraphPart, int]
) -> tuple[BatchedEinsum, tuple[int, ...]]:
    """Return `expr` with its rows and operands in canonical order, and the rows' former numbers.

    Rows are sorted by their most widely shared operands first, which puts those that can reuse
    each other's data side by side.
    """
    uses = Counter(operand.name for row in expr.rows for operand in row)
    array_keys = {name: (-count, ranks["array", name]) for name, count in uses.items()}
    term_ranks = [ranks["term", term] for term in expr.inputs]

    def row_key(number: int) -> tuple[list[tuple[int, int]], int]:
        operands = sorted(array_keys[operand.name] for operand in expr.rows[number])
        return operands, ranks["row", number]

    def sort_operands(row: tuple[Array, ...]) -> tuple[Array, ...]:
        places = sorted(range(len(row)), key=lambda k: (term_ranks[k], array_keys[row[k].name]))
        return tuple(row[place] for place in places)

    numbers = tuple(sorted(range(len(expr.rows)), key=row_key))
    inputs = tuple(sorted(expr.inputs, key=lambda term: ranks["term", term]))
    rows = tuple(sort_operands(expr.rows[number]) for number in numbers)
    return BatchedEinsum(inputs, expr.output, rows, expr.semiring), numbers


def _rename(
    expr: BatchedEinsum,
    indices: Mapping[str, str],
    arrays: Mapping[str, str],
    sizes: Mapping[str, str],
) -> BatchedEinsum:
    renamed = {
        name: Array(
            arrays[name],
            tuple(sizes[n] if isinstance(n, str) else n for n in operand.shape),
            operand.dtype,
        )
        for name, operand in expr.arrays.items()
    }
    return BatchedEinsum(
        tuple(tuple(indices[index] for index in term) for term in expr.inputs),
        tuple(indices[index] for index in expr.output),
        tuple(tuple(renamed[operand.name] for operand in row) for row in expr.rows),
        expr.semiring,
    )


def _key(canonical: Computation) -> str:
    digest = hashlib.sha256(json.dumps(canonical.to_json()).encode()).hexdigest()
    return f"v{KEY_VERSION}-{digest[:32]}"


def _number_names(prefix: str, names: Iterable[str]) -> dict[str, str]:
    return {name: f"{prefix}{number}" for number, name in enumerate(names)}


def _invert(names: Mapping[str, str]) -> dict[str, str]:
    return {new: old for old, new in names.items()}
