"""A kernel is taken as a list of tasks, each of which ends before the next begins."""

import logging
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from pymbolic import primitives as p

from feinsum.bridge.boxes import Range
from feinsum.bridge.expressions import VariableAccess, accesses_in, names_in
from feinsum.bridge.placement import inames_of
from feinsum.codegen.indexing import Expression

LOG = logging.getLogger("feinsum")


class KernelTask:
    """A task has loops of its own, even if another's have the same inames."""

    reads: list[VariableAccess]
    writes: list[VariableAccess]

    @cached_property
    def read_names(self) -> frozenset[str]:
        return frozenset(access.name for access in self.reads)

    @cached_property
    def written_names(self) -> frozenset[str]:
        return frozenset(access.name for access in self.writes)

    def conflicts(self, other: "KernelTask") -> list[tuple[VariableAccess, VariableAccess]]:
        """Return the pairs of accesses, ours first, that may meet and of which one writes."""
        names = self.written_names & (other.written_names | other.read_names)
        if not names and self.read_names.isdisjoint(other.written_names):
            return []
        pairs = [(a, b) for a in self.writes for b in other.writes + other.reads]
        pairs += [(a, b) for a in self.reads for b in other.writes]
        return [(a, b) for a, b in pairs if a.name == b.name and not are_apart(a, b)]


def are_apart(a: VariableAccess, b: VariableAccess) -> bool:
    """Tell whether two accesses to an array have different numbers for one subscript."""
    pairs = zip(a.at, b.at, strict=False)
    return a.name == b.name and any(type(x) is type(y) is int and x != y for x, y in pairs)


def loop_order(instruction: Any) -> list[str]:
    """Return an assignment's inames, led by those that index its target and in that order."""
    inames = inames_of([instruction])
    leading = [name for name in names_in(instruction.assignee) if name in inames]
    return [*leading, *sorted(inames.difference(leading))]


@dataclass(eq=False)
class BoxStatement(KernelTask):
    """A statement is an assignment over a box, each entry of which can be computed by itself."""

    instruction: Any
    ranges: Mapping[str, Range]
    """These are the ranges of its loops and of its reductions, in `loop_order`."""

    def __post_init__(self) -> None:
        self.reads = accesses_in(self.expression)
        self.writes = accesses_in(self.instruction.assignee)[:1]

    @property
    def expression(self) -> Expression:
        return self.instruction.expression

    @property
    def target(self) -> VariableAccess:
        return self.writes[0]

    @cached_property
    def loops(self) -> dict[str, Range]:
        within = self.instruction.within_inames
        return {iname: one for iname, one in self.ranges.items() if iname in within}

    @property
    def reduces(self) -> bool:
        return bool(self.instruction.reduction_inames())

    @property
    def is_plainly_indexed(self) -> bool:
        """Tell whether the target's subscripts are just the inames."""
        return self.target.at == tuple(map(p.Variable, self.loops))

    def computing(self, expression: Expression) -> "BoxStatement":
        instruction = self.instruction.copy(expression=expression)
        inames = instruction.within_inames | instruction.reduction_inames()
        ranges = {iname: one for iname, one in self.ranges.items() if iname in inames}
        return replace(self, instruction=instruction, ranges=ranges)


@dataclass(eq=False)
class Nest(KernelTask):
    """A nest holds instructions that keep their loops."""

    instructions: list[Any]
    reads: list[VariableAccess]
    writes: list[VariableAccess]
    is_parallel: bool
    """If set, it has parallel loops of its own, or calls a kernel that may have."""
    independent: str | None = None
    """No iteration of this loop, which is around all the instructions, bears on another."""
