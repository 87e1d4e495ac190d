"""The nodes of a formula, and ways to walk and rewrite them."""

import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TypeAlias

from feinsum.expr.dtypes import Dtype, promote
from feinsum.expr.semiring import Reduction, Semiring
from feinsum.expr.values import Array, BatchedEinsum, Extent, Indices

Subscript: TypeAlias = str | int

COMMUTATIVE = ("add", "multiply", "maximum", "minimum")
"""These take any number of arguments, in any order."""
COMPARISONS = ("less", "less_equal", "equal", "not_equal")
REAL_VALUED = ("abs", "real", "imag")

_LONG = 2**20
"""What a size parameter counts for when arrays are compared in size."""


@dataclass(frozen=True)
class Access:
    array: Array
    subscripts: tuple[Subscript, ...]

    @property
    def dtype(self) -> Dtype:
        return self.array.dtype

    @property
    def indices(self) -> Indices:
        return tuple(index for index in self.subscripts if isinstance(index, str))

    @property
    def is_slice(self) -> bool:
        return self.indices != self.subscripts


@dataclass(frozen=True)
class Scalar:
    """A number that comes with each call."""

    array: Array

    @property
    def dtype(self) -> Dtype:
        return self.array.dtype


@dataclass(frozen=True)
class Constant:
    value: complex
    dtype: Dtype


@dataclass(frozen=True)
class Apply:
    function: str
    arguments: tuple["Formula", ...]
    dtype: Dtype

    @property
    def operand_dtype(self) -> Dtype:
        """What the arguments are converted to first, but for the condition of `where`."""
        if self.function in COMPARISONS + REAL_VALUED:
            return promote(argument.dtype for argument in self.arguments)
        return self.dtype


@dataclass(frozen=True)
class Reduce:
    reduction: Reduction
    indices: Indices
    body: "Formula"

    @property
    def dtype(self) -> Dtype:
        return self.body.dtype


Formula: TypeAlias = Access | Scalar | Constant | Apply | Reduce


def children(formula: Formula) -> tuple[Formula, ...]:
    if isinstance(formula, Apply):
        return formula.arguments
    return (formula.body,) if isinstance(formula, Reduce) else ()


def nodes(formula: Formula) -> Iterator[Formula]:
    yield formula
    for child in children(formula):
        yield from nodes(child)


def accesses(formula: Formula) -> list[Access]:
    return [node for node in nodes(formula) if isinstance(node, Access)]


def depth(formula: Formula, depths: Mapping[Array, int]) -> int:
    """Count its levels, where an entry of one of the arrays in `depths` has so many."""
    if isinstance(formula, Access):
        return depths.get(formula.array, 0)
    return max((1 + depth(child, depths) for child in children(formula)), default=0)


def nominal_entries(array: Array) -> int:
    return math.prod(_LONG if isinstance(extent, str) else extent for extent in array.shape)


def free_extents(formula: Formula) -> dict[str, Extent]:
    """The extent of each index that no reduction within binds, in order of appearance."""
    if isinstance(formula, Access):
        axes = zip(formula.subscripts, formula.array.shape, strict=True)
        return {index: extent for index, extent in axes if isinstance(index, str)}
    bound = formula.indices if isinstance(formula, Reduce) else ()
    found = (item for child in children(formula) for item in free_extents(child).items())
    return {index: extent for index, extent in found if index not in bound}


def map_children(formula: Formula, rewrite: Callable[[Formula], Formula]) -> Formula:
    if isinstance(formula, Apply):
        return replace(formula, arguments=tuple(map(rewrite, formula.arguments)))
    return replace(formula, body=rewrite(formula.body)) if isinstance(formula, Reduce) else formula


def map_accesses(formula: Formula, rewrite: Callable[[Access], Formula]) -> Formula:
    if isinstance(formula, Access):
        return rewrite(formula)
    return map_children(formula, lambda child: map_accesses(child, rewrite))


def substitute(formula: Formula, values: Mapping[str, Subscript]) -> Formula:
    """With other subscripts for some indices. One that a reduction binds takes another name."""
    if isinstance(formula, Access):
        renamed = (values.get(s, s) if isinstance(s, str) else s for s in formula.subscripts)
        return Access(formula.array, tuple(renamed))
    if isinstance(formula, Reduce):
        formula = replace(formula, indices=tuple(str(values.get(i, i)) for i in formula.indices))
    return map_children(formula, lambda child: substitute(child, values))


@dataclass(frozen=True)
class Statement:
    """`target[indices] = value`."""

    target: Array
    indices: Indices
    value: Formula

    @classmethod
    def defining(cls, name: str, indices: Indices, value: Formula) -> "Statement":
        extents = free_extents(value)
        return cls(Array(name, tuple(extents[i] for i in indices), value.dtype), indices, value)

    @property
    def access(self) -> Access:
        """The target at the statement's own indices."""
        return Access(self.target, self.indices)

    @cached_property
    def reads(self) -> tuple[Array, ...]:
        return tuple(dict.fromkeys(access.array for access in accesses(self.value)))

    def at(self, subscripts: tuple[Subscript, ...]) -> Formula:
        """The value of one entry. It must have no reduction, whose indices might be captured."""
        return substitute(self.value, dict(zip(self.indices, subscripts, strict=True)))

    @cached_property
    def einsum(self) -> BatchedEinsum | None:
        """In normal form, a statement is either pointwise or one row of an einsum."""
        if not isinstance(self.value, Reduce):
            return None
        body, operands = self.value.body, accesses(self.value)
        is_sum = isinstance(body, Apply) and body.function == "add"
        return BatchedEinsum(
            tuple(operand.indices for operand in operands),
            self.indices,
            (tuple(operand.array for operand in operands),),
            Semiring(self.value.reduction, "add" if is_sum else "multiply"),
        )
