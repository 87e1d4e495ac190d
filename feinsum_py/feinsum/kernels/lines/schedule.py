"""A line kernel is described by small, frozen data.

A block takes one tile of elements through all steps. In each step some indices lie along the
threads, and a thread goes through the others in registers. An array passes from step to step in
registers where both have the same threads along the same axes, and else through shared memory.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, TypeAlias

import numpy as np

from feinsum.codegen.indirect import QUAD
from feinsum.expr import Array, Extent, Indices
from feinsum.expr.program import Access, Gather, Index, Program, Reduce, Statement
from feinsum.expr.program.formulas import accesses, free_extents, nodes
from feinsum.kernels.pieces.layout import FittedLayout


@dataclass(frozen=True, eq=False)
class LineStep:
    """A step is one product, or pointwise statements with the same indices."""

    statements: tuple[Statement, ...]
    long: Extent

    @cached_property
    def element(self) -> str:
        """This is the index of the long axis."""
        first = self.statements[0]
        return first.indices[first.target.shape.index(self.long)]

    @cached_property
    def kept(self) -> Mapping[str, int]:
        """These are the other indices of its results, with their extents."""
        return self._within_element(free_extents(self.statements[0].access))

    @cached_property
    def summed(self) -> Mapping[str, int]:
        value = self.statements[0].value
        if not isinstance(value, Reduce):
            return {}
        extents = self._within_element(free_extents(value.body))
        return {index: extents[index] for index in value.indices}

    @cached_property
    def reads(self) -> tuple[Access, ...]:
        """These are the distinct entries that it takes from earlier steps and from memory."""
        own = {statement.target for statement in self.statements}
        every = (access for statement in self.statements for access in accesses(statement.value))
        return tuple(access for access in dict.fromkeys(every) if access.array not in own)

    @cached_property
    def written(self) -> Mapping[Array, Access]:
        return {one.target: one.access for one in self.statements}

    @cached_property
    def operators(self) -> tuple[Access, ...]:
        """These are the operands of a product that all elements share."""
        return tuple(one for one in self.reads if self.summed and self.long not in one.array.shape)

    @cached_property
    def free(self) -> Indices:
        """These are the indices of its results that no operator has."""
        taken = {index for operator in self.operators for index in operator.indices}
        return tuple(index for index in self.kept if index not in taken)

    def may_share_entries(self, statement: Statement) -> bool:
        """Tell whether two elements may add to the same entry."""
        positions = statement.into.positions if statement.into else ()
        direct = [one.name for one in positions if isinstance(one, Index)]
        return statement.into is not None and self.element not in direct

    def entries(self, access: Access) -> int:
        """Count the reads of one element, where each thread reads each entry once."""
        return math.prod([self._extents.get(index, 1) for index in set(access.indices)])

    @cached_property
    def _extents(self) -> Mapping[str, int]:
        return {**self.kept, **self.summed}

    @cached_property
    def operations(self) -> int:
        """Count the instructions for one term of one entry, roughly."""
        if self.summed:
            return 1
        return sum(1 for statement in self.statements for _ in nodes(statement.value)) // 2 + 1

    def _within_element(self, extents: Mapping[str, Extent]) -> dict[str, int]:
        return {index: int(n) for index, n in extents.items() if index != self.element}


@dataclass(frozen=True, eq=False)
class MappedStep:
    step: LineStep
    along_threads: Indices
    """Neighbouring threads differ in the last of these."""

    @cached_property
    def counts(self) -> tuple[int, ...]:
        return tuple(self.step.kept[index] for index in self.along_threads)

    @cached_property
    def threads(self) -> int:
        """So many threads work on each element."""
        return math.prod(self.counts)

    @cached_property
    def in_registers(self) -> Mapping[str, int]:
        return {i: n for i, n in self.step.kept.items() if i not in self.along_threads}

    @cached_property
    def work(self) -> int:
        """Count the terms that a thread goes through for one element."""
        return math.prod([*self.in_registers.values(), *self.step.summed.values()])

    def width(self, gather: Gather) -> int:
        """Count the neighbouring entries that a thread can gather or add in one instruction."""
        last, index = gather.positions[-1], [*self.in_registers][-1:]
        if not (gather.dtype == np.float32 and isinstance(last, Index) and [last.name] == index):
            return 1
        others = (node for position in gather.positions[:-1] for node in nodes(position))
        is_repeated = any(one == last or last.name in getattr(one, "indices", ()) for one in others)
        return 1 if is_repeated or self.in_registers[last.name] % QUAD else QUAD

    def written(self, array: Array) -> Access:
        return self.step.written[array]

    def thread_axes(self, access: Access) -> tuple[int, ...] | None:
        """Find the axis of each thread index, or None unless each picks exactly one."""
        if any(access.subscripts.count(index) != 1 for index in self.along_threads):
            return None
        return tuple(map(access.subscripts.index, self.along_threads))

    def reads_of(self, access: Access) -> int:
        """Count the entries that one thread reads."""
        shared_out = math.prod(self.step.kept[i] for i in self.along_threads if i in access.indices)
        return self.step.entries(access) // shared_out


Runs: TypeAlias = Mapping[MappedStep, int]
"""In each step a thread takes so many neighbouring elements."""


class Exchange(NamedTuple):
    """Through this shared memory an array goes to other threads. Its first axis is the element."""

    fit: FittedLayout
    start: int

    @property
    def end(self) -> int:
        return self.start + self.fit.layout.nbytes


@dataclass(frozen=True)
class LineSchedule:
    chain: Program
    long: Extent
    tile: int
    """A block has so many elements."""
    runs: Runs
    threads: int
    phases: tuple[tuple[MappedStep, ...], ...]
    """A barrier stands between two phases."""
    invariants: Mapping[Array, Statement]
    """These are formulas of operators, which are evaluated where they are read."""
    exchanges: Mapping[Array, Exchange]
    overwriting: frozenset[int]
    """These phases write over exchanges that they read, and so have a barrier in between."""
    constants: frozenset[Array]
    """These operators lie in constant memory."""
    registers: int
    resident_blocks: int
    prefetches: bool
    """If set, a block begins by asking the cache for the inputs of its later phases."""
    streams: bool
    """If set, loads tell the cache that the entries will not be read again."""

    @cached_property
    def producers(self) -> Mapping[Array, MappedStep]:
        steps = (mapped for phase in self.phases for mapped in phase)
        return {one.target: mapped for mapped in steps for one in mapped.step.statements}

    @property
    def shared_bytes(self) -> int:
        return max((one.end for one in self.exchanges.values()), default=0)

    def loaded(self, phase: int) -> list[Array]:
        """List the inputs with the long axis that a phase reads."""
        read = (access.array for mapped in self.phases[phase] for access in mapped.step.reads)
        return [a for a in dict.fromkeys(read) if self.long in a.shape and a not in self.producers]

    @cached_property
    def late_inputs(self) -> list[Array]:
        later = (array for phase in range(1, len(self.phases)) for array in self.loaded(phase))
        return [array for array in dict.fromkeys(later) if array not in self.loaded(0)]


def hands_over(producer: MappedStep, consumer: MappedStep, access: Access) -> bool:
    """Tell whether each thread of `consumer` reads only entries that it computed itself."""
    return consumer.thread_axes(access) == producer.thread_axes(producer.written(access.array))


def within_element(access: Access, long: Extent) -> list[tuple[str | int, int]]:
    """List the subscript and the extent of each axis but the long one."""
    axes = zip(access.subscripts, access.array.shape, strict=True)
    return [(subscript, int(extent)) for subscript, extent in axes if extent != long]
