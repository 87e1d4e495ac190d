"""What stands in a user's kernel for the arrays of a schedule."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeAlias

import loopy as lp
from loopy.kernel.array import FixedStrideArrayDimTag
from pymbolic import distribute
from pymbolic import primitives as p

from feinsum.bridge.boxes import Range
from feinsum.bridge.dtypes import dtype_of
from feinsum.bridge.expressions import names_in, replaced
from feinsum.bridge.operands import MatchedOperand
from feinsum.bridge.rows import Row
from feinsum.codegen.indexing import Expression, reshaped
from feinsum.expr import Dtype, Extent


class ArrayEntry(NamedTuple):
    """This is an entry of an array of the canonical einsum, in a schedule's own terms."""

    coordinates: Sequence[Expression]
    shape: Sequence[Expression]
    flat: Expression
    """This is its number in C order, ready for the user's kernel."""
    as_iname: Callable[[Expression], Expression]
    """This makes a coordinate ready for the user's kernel."""

    def values(self, shape: Sequence[Extent], ranges: Sequence[Range]) -> list[Expression]:
        """Return the inames' values along `shape`, whose axes the canonical form merges."""
        coordinates = reshaped(self.coordinates, self.shape, shape)
        return [
            p.flattened_sum([one.start, self.as_iname(at)])
            for at, one in zip(coordinates, ranges, strict=True)
        ]


@dataclass(frozen=True)
class GlobalMemory:
    """This is global memory in C order, to which vector loads and asynchronous copies apply."""

    name: str
    leading: tuple[Expression, ...] = ()
    """These are the subscripts before the last, which by itself counts through all entries."""

    def entry(self, place: ArrayEntry) -> Expression:
        return p.Variable(self.name)[(*self.leading, place.flat)]


@dataclass(frozen=True)
class Producer:
    operand: MatchedOperand
    shape: tuple[Extent, ...]

    def entry(self, place: ArrayEntry) -> Expression:
        return self.operand.at(place.values(self.shape, self.operand.ranges))


@dataclass(frozen=True)
class Consumer:
    """A consumer is a statement that runs at each entry of a result."""

    statement: Any
    loops: Mapping[str, Range]
    """These inames run along the result's axes."""
    shape: tuple[Extent, ...]
    source: Expression | None = None
    """The result takes the place of this part of the statement."""
    other_rows: Mapping[Expression, GlobalMemory] = field(default_factory=dict)
    """The results of the statement's other reductions wait here."""

    @staticmethod
    def of(row: Row, shape: tuple[Extent, ...]) -> "Consumer":
        loops = {iname: row.ranges[iname] for iname in row.kept}
        return Consumer(row.statement, loops, shape, row.source)

    def assignment(self, place: ArrayEntry, result: Expression) -> tuple[Expression, Expression]:
        values = place.values(self.shape, list(self.loops.values()))
        changes = dict(zip(map(p.Variable, self.loops), values, strict=True))
        target = replaced(self.statement.assignee, changes)
        changes |= {source: memory.entry(place) for source, memory in self.other_rows.items()}
        return target, replaced(self.statement.expression, {**changes, self.source: result})


End: TypeAlias = GlobalMemory | Producer | Consumer


def as_memory(
    kernel: Any, entry: Expression, axes: Sequence[str], ranges: Sequence[Range], dtype: Dtype
) -> GlobalMemory | None:
    """Return the memory whose last axes `entry` walks through without a gap, if there is one."""
    if not axes or not isinstance(entry, p.Subscript):
        return None
    name, rank = entry.aggregate.name, len(axes)
    leading, array = entry.index_tuple[:-rank], kernel.get_var_descriptor(name)
    is_plain = (
        isinstance(array, lp.ArrayArg | lp.TemporaryVariable)
        and array.address_space == lp.AddressSpace.GLOBAL
        and getattr(array, "initializer", None) is None  # which would be in constant memory
        and not any(base != 0 for base in getattr(array, "base_indices", None) or ())
        and dtype_of(kernel, name) is not None
        and dtype_of(kernel, name) == dtype
        and all(isinstance(tag, FixedStrideArrayDimTag) for tag in array.dim_tags or [None])
    )
    is_whole = (
        entry.index_tuple[-rank:] == tuple(map(p.Variable, axes))
        and not set(axes).intersection(names_in(leading))
        and all(one.start == 0 for one in ranges)
    )
    if is_plain and is_whole and _is_contiguous(array.dim_tags[-rank:], ranges):
        return GlobalMemory(name, (*leading, *[0] * (rank - 1)))
    return None


def _is_contiguous(dim_tags: Sequence[Any], ranges: Sequence[Range]) -> bool:
    return all(
        tag.stride is not lp.auto
        and distribute(tag.stride - math.prod(one.extent for one in ranges[axis + 1 :])) == 0
        for axis, tag in enumerate(dim_tags)
    )
