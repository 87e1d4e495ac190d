"""The nodes of a formula, and ways to walk and rewrite them."""

import math
from collections.abc import Callable, Collection, Container, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, count
from typing import TypeAlias

import numpy as np

from feinsum.expr.dtypes import Dtype, promote
from feinsum.expr.semiring import Reduction, Semiring
from feinsum.expr.values import Array, BatchedEinsum, Extent, Indices

Subscript: TypeAlias = str | int

COMMUTATIVE = ("add", "multiply", "maximum", "minimum")
"""These take any number of arguments, in any order."""
COMPARISONS = ("less", "less_equal", "equal", "not_equal")
REAL_VALUED = ("abs", "real", "imag")

UNKNOWN = "?"
"""The extent of an index while its statement is being read, until an array tells it."""

_LONG = 2**20
"""`_LONG` is what a size parameter counts for when arrays are compared in size."""


@dataclass(frozen=True)
class Access:
    array: Array
    subscripts: tuple[Subscript, ...]

    @property
    def dtype(self) -> Dtype:
        return self.array.dtype

    @cached_property
    def indices(self) -> Indices:
        return tuple(index for index in self.subscripts if isinstance(index, str))

    @property
    def is_slice(self) -> bool:
        return self.indices != self.subscripts


@dataclass(frozen=True)
class Scalar:
    """A `Scalar` is a number that comes with each call."""

    array: Array

    @property
    def dtype(self) -> Dtype:
        return self.array.dtype


@dataclass(frozen=True)
class Index:
    """The value of an index, which counts up to `extent`."""

    name: str
    extent: Extent
    dtype = np.dtype(np.int64)


@dataclass(frozen=True)
class Size:
    """The value of a size parameter."""

    name: str
    dtype = np.dtype(np.int64)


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
        """Return the dtype that the arguments, but for the condition of `where`, convert to."""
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


@dataclass(frozen=True)
class Gather:
    """An entry whose place is read from index arrays. Where one is negative there is no entry.

    The array is no child: it is read wherever it lies in memory, and never computed on the spot.
    """

    array: Array
    positions: tuple["Formula", ...]
    """Each is an Index, a Constant, or an Access or a Gather of an integer input."""

    @property
    def dtype(self) -> Dtype:
        return self.array.dtype

    @property
    def is_indirect(self) -> bool:
        """Only the destination of a `+=` can do without an index array."""
        return any(isinstance(position, Access | Gather) for position in self.positions)


Formula: TypeAlias = Access | Scalar | Index | Size | Constant | Apply | Reduce | Gather


def children(formula: Formula) -> tuple[Formula, ...]:
    if isinstance(formula, Gather):
        return formula.positions
    if isinstance(formula, Apply):
        return formula.arguments
    return (formula.body,) if isinstance(formula, Reduce) else ()


def nodes(formula: Formula) -> Iterator[Formula]:
    """Give each node before its children."""
    waiting = [formula]
    while waiting:
        yield (node := waiting.pop())
        if not isinstance(node, Access):
            waiting += children(node)[::-1]


def accesses(formula: Formula) -> list[Access]:
    return [node for node in nodes(formula) if isinstance(node, Access)]


def used_indices(formula: Formula) -> Indices:
    """The indices in it, bound or free, in order of appearance."""
    found: list[str] = []
    for node in nodes(formula):
        if isinstance(node, Access | Index):
            found += node.indices if isinstance(node, Access) else [node.name]
    return tuple(dict.fromkeys(found))


def unused_name(stem: str, taken: Container[str]) -> str:
    names = chain([stem], (f"{stem}{number}" for number in count(1)))
    return next(name for name in names if name not in taken)


def depth(formula: Formula, depths: Mapping[Array, int]) -> int:
    """Count its levels, where an entry of one of the arrays in `depths` has so many."""
    if isinstance(formula, Access):
        return depths.get(formula.array, 0)
    return max((1 + depth(child, depths) for child in children(formula)), default=0)


def nominal_entries(array: Array) -> int:
    return math.prod(_LONG if isinstance(extent, str) else extent for extent in array.shape)


def nominal_reads(formula: Access | Gather) -> int:
    """The size of the array that it reads, or of the one that a gather makes."""
    if isinstance(formula, Access):
        return nominal_entries(formula.array)
    return nominal_entries(replace(formula.array, shape=tuple(free_extents(formula).values())))


def free_extents(formula: Formula) -> dict[str, Extent]:
    """Return the extent of each index that no reduction within binds, in order of appearance."""
    if isinstance(formula, Access):
        axes = zip(formula.subscripts, formula.array.shape, strict=True)
        return {index: extent for index, extent in axes if isinstance(index, str)}
    if isinstance(formula, Index):
        return {formula.name: formula.extent}
    bound = formula.indices if isinstance(formula, Reduce) else ()
    found = (item for child in children(formula) for item in free_extents(child).items())
    return {index: extent for index, extent in found if index not in bound}


def axis_order(formula: Formula) -> Indices:
    """Return its free indices in the order of the largest array that it reads."""
    reads = (node for node in nodes(formula) if isinstance(node, Access | Gather))
    largest_first = [*sorted(reads, key=nominal_reads, reverse=True), formula]
    used = dict.fromkeys(index for one in largest_first for index in used_indices(one))
    return tuple(index for index in used if index in free_extents(formula))


def map_children(formula: Formula, rewrite: Callable[[Formula], Formula]) -> Formula:
    if isinstance(formula, Apply):
        return replace(formula, arguments=tuple(map(rewrite, formula.arguments)))
    if isinstance(formula, Gather):
        return replace(formula, positions=tuple(map(rewrite, formula.positions)))
    return replace(formula, body=rewrite(formula.body)) if isinstance(formula, Reduce) else formula


def map_accesses(formula: Formula, rewrite: Callable[[Access], Formula]) -> Formula:
    if isinstance(formula, Access):
        return rewrite(formula)
    return map_children(formula, lambda child: map_accesses(child, rewrite))


def substitute(formula: Formula, values: Mapping[str, Subscript]) -> Formula:
    """Give some indices other subscripts. One that a reduction binds takes another name."""
    if isinstance(formula, Access):
        renamed = (values.get(s, s) if isinstance(s, str) else s for s in formula.subscripts)
        return Access(formula.array, tuple(renamed))
    if isinstance(formula, Index):
        value = values.get(formula.name, formula.name)
        return (
            Constant(value, Index.dtype) if isinstance(value, int) else Index(value, formula.extent)
        )
    if isinstance(formula, Reduce):
        formula = replace(formula, indices=tuple(str(values.get(i, i)) for i in formula.indices))
    formula = map_children(formula, lambda child: substitute(child, values))
    match formula:
        case Apply("select", (Constant(place), *choices), dtype):
            chosen = choices[int(place.real)]
            return chosen if chosen.dtype == dtype else Apply("convert", (chosen,), dtype)
    return formula


def instantiate(
    formula: Formula, values: Mapping[str, Subscript], outer: Collection[str]
) -> Formula:
    """Substitute for free indices, and keep those of reductions apart from the `outer` ones."""
    renaming, used = dict(values), used_indices(formula)
    for index in used:
        if index in outer and index not in values:
            renaming[index] = unused_name(index, {*outer, *used, *map(str, renaming.values())})
    return substitute(formula, renaming)


def with_extents(formula: Formula, extents: Mapping[str, Extent]) -> Formula:
    """Give the values of some indices their extents."""
    if isinstance(formula, Index):
        return Index(formula.name, extents.get(formula.name, formula.extent))
    return map_children(formula, lambda child: with_extents(child, extents))


@dataclass(frozen=True)
class Statement:
    """A statement is `target[indices] = value`."""

    target: Array
    indices: Indices
    value: Formula
    into: Gather | None = None
    """It says where `+=` adds each entry. The target then lies in no memory, and is not read."""

    @classmethod
    def defining(
        cls, name: str, indices: Indices, value: Formula, into: Gather | None = None
    ) -> "Statement":
        extents = {**free_extents(value), **(free_extents(into) if into else {})}
        target = Array(name, tuple(extents[i] for i in indices), value.dtype)
        return cls(target, indices, value, into)

    @property
    def access(self) -> Access:
        """Return the target at the statement's own indices."""
        return Access(self.target, self.indices)

    @cached_property
    def every_node(self) -> tuple[Formula, ...]:
        """The nodes of the value, and then those that say where it is added."""
        formulas = (self.value, *(self.into.positions if self.into else ()))
        return tuple(node for formula in formulas for node in nodes(formula))

    @cached_property
    def loads(self) -> tuple[Access, ...]:
        """The accesses in its value."""
        return tuple(accesses(self.value))

    @cached_property
    def reads(self) -> tuple[Array, ...]:
        """The arrays that it needs, gathered ones and index arrays too."""
        read = (node.array for node in self.every_node if isinstance(node, Access | Gather))
        return tuple(dict.fromkeys(read))

    @cached_property
    def gathered(self) -> tuple[Array, ...]:
        return tuple(dict.fromkeys(n.array for n in self.every_node if isinstance(n, Gather)))

    @property
    def result(self) -> Array:
        """The array that it gives a value, or adds to."""
        return self.into.array if self.into else self.target

    @property
    def is_extreme(self) -> bool:
        return isinstance(self.value, Reduce) and self.value.reduction != "sum"

    def reindexed(self, indices: Indices) -> "Statement":
        """Give a pointwise statement other names for its indices."""
        names = dict(zip(self.indices, indices, strict=True))
        into = self.into and substitute(self.into, names)
        assert into is None or isinstance(into, Gather)
        return Statement(self.target, indices, substitute(self.value, names), into)

    def at(self, subscripts: tuple[Subscript, ...]) -> Formula:
        """Return the value of one entry.

        It must have no reduction, whose indices might be captured.
        """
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
