"""Pointwise statements are evaluated on a tile, each thread at one entry at a time."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from feinsum.codegen.builder import KernelBuilder
from feinsum.codegen.dtypes import working_dtype
from feinsum.codegen.formulas import lower
from feinsum.codegen.indexing import Expression, ceil_div
from feinsum.codegen.memory import ProgramMemory, coordinates
from feinsum.expr import Array
from feinsum.expr.program import Access, Apply, Index, Statement
from feinsum.expr.program.formulas import accesses, nodes
from feinsum.expr.program.functions import TRANSCENDENTAL
from feinsum.kernels.pieces.access import AccessPattern
from feinsum.kernels.pieces.arrays import ELEMENT_NUMBERS, ProgramArrays
from feinsum.kernels.pieces.distribution import Distribution
from feinsum.kernels.pieces.passes import (
    UNROLL_BUDGET,
    Demands,
    Pass,
    Registers,
    Views,
    lanes_of,
    words,
)
from feinsum.plan import Tensor

_INSTRUCTIONS = dict.fromkeys((*TRANSCENDENTAL, "divide", "power", "atan2"), 20) | {"negative": 0}
_LOADS_IN_FLIGHT = 16


@dataclass(frozen=True)
class PointwisePass(Pass):
    statements: tuple[Statement, ...]
    """All have the same indices, and one reads another only at its own entry."""
    places: tuple[tuple[Array, int, Tensor], ...]
    """This has the term and the tensor of each array that is loaded or stored."""
    arrays: ProgramArrays
    element_numbers: tuple[str, int] | None
    """They are the long index and the term of its values, if a formula has those."""
    lanes: int

    @cached_property
    def _places(self) -> Mapping[Array, tuple[int, Tensor]]:
        return {array: (term, tensor) for array, term, tensor in self.places}

    @cached_property
    def distribution(self) -> Distribution:
        return Distribution(tuple(self.extents[index] for index in self.order), self.threads)

    def worker(self, builder: KernelBuilder) -> Expression:
        return builder.thread

    def preload(self, builder: KernelBuilder, views: Views) -> Registers:
        return {}

    def emit(self, builder: KernelBuilder, views: Views, held: Registers) -> None:
        memory = ProgramMemory(builder, self.arrays.program)
        at_hand: dict[Array, Expression] = {}

        def read(leaf: Access | Index) -> Expression:
            if isinstance(leaf, Index):
                return self._value_of(leaf.name, point[leaf.name], views)
            if leaf.array in at_hand:
                return at_hand[leaf.array]
            return views(*self._places[leaf.array]).read(coordinates(leaf, point))

        with self.distribution.each_task(builder, builder.thread, self._unroll) as task:
            point = dict(zip(self.order, task, strict=True))
            for statement in self.statements:
                value = builder.private_array("value", (), working_dtype(statement.target.dtype))
                builder.assign(value[()], lower(statement.value, memory, read))
                at_hand[statement.target] = value[()]
            for result in self._stores:  # last, so that no load waits for a store
                view = views(*self._places[result.array])
                view.write(coordinates(result, point), at_hand[result.array])

    def _value_of(self, index: str, in_tile: Expression, views: Views) -> Expression:
        if self.element_numbers and index == self.element_numbers[0]:
            return views(self.element_numbers[1], ELEMENT_NUMBERS).read([in_tile])
        return in_tile

    @cached_property
    def _stores(self) -> list[Access]:
        return [one.access for one in self.statements if one.target in self._places]

    @cached_property
    def _loads(self) -> list[Access]:
        own = {one.target for one in self.statements}
        every = (access for one in self.statements for access in accesses(one.value))
        return [access for access in dict.fromkeys(every) if access.array not in own]

    @cached_property
    def _operations(self) -> int:
        """A sum is not counted, since it mostly joins a product in one instruction."""
        return len(self.statements) + sum(
            _INSTRUCTIONS.get(node.function, node.function != "add")
            for one in self.statements
            for node in nodes(one.value)
            if isinstance(node, Apply)
        )

    @cached_property
    def _unroll(self) -> int:
        length = self._operations + 2 * len(self._loads + self._stores)
        enough = min(UNROLL_BUDGET // length, _LOADS_IN_FLIGHT // max(1, len(self._loads)))
        return max(1, min(self.distribution.steps, enough))

    @cached_property
    def demands(self) -> Demands:
        distribution = self.distribution
        tasks = ceil_div(distribution.active, self.lanes) * distribution.tasks / distribution.active
        workers = np.minimum(np.arange(self.lanes), distribution.active - 1)
        point = dict(zip(self.order, distribution.coordinates(workers), strict=True))
        patterns = tuple(
            (
                *self._places[one.array],
                AccessPattern(lanes_of(coordinates(one, point), self.lanes), tasks),
            )
            for one in self._stores + self._loads
        )
        width = max(words(working_dtype(one.target.dtype)) for one in self.statements)
        in_flight = min(len(self._loads) * self._unroll, _LOADS_IN_FLIGHT) + len(self.statements)
        return Demands(
            patterns=patterns,
            multiply_adds=tasks * self._operations * width,
            mmas=0,
            instructions=tasks * self._operations,
            bookkeeping=tasks * (3 + 8 * distribution.divides_at_each_step + len(self.places)),
            held_registers=0,
            working_registers=round(in_flight * width),
            busy_warps=tasks / distribution.steps,
            steps=ceil_div(distribution.steps, self._unroll),
        )
