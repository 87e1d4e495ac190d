"""Pointwise statements are evaluated on a tile, each thread at one entry at a time."""

import math
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property, partial
from typing import TypeAlias

from feinsum.codegen.builder import KernelBuilder, PrivateArray
from feinsum.codegen.dtypes import working_dtype
from feinsum.codegen.formulas import lower
from feinsum.codegen.indexing import Expression, ceil_div
from feinsum.codegen.memory import ProgramMemory, Reader, coordinates
from feinsum.expr import Array
from feinsum.expr.program import Access, Apply, Formula, Gather, Index, Statement
from feinsum.expr.program.formulas import Subscript, free_extents
from feinsum.expr.program.functions import TRANSCENDENTAL
from feinsum.kernels.pieces.access import AccessPattern
from feinsum.kernels.pieces.arrays import ELEMENT_NUMBERS, ProgramArrays
from feinsum.kernels.pieces.distribution import Distribution
from feinsum.kernels.pieces.passes import (
    UNROLL_BUDGET,
    Demands,
    Pass,
    Registers,
    Task,
    Views,
    lanes_in_box,
    words,
)
from feinsum.plan import Tensor

_Point: TypeAlias = Mapping[str, Expression]

_INSTRUCTIONS = dict.fromkeys((*TRANSCENDENTAL, "divide", "power", "atan2"), 20) | {"negative": 0}
_LOADS_IN_FLIGHT = 16
_MOST_GATHERS = 32


@dataclass(frozen=True)
class PointwisePass(Pass):
    statements: tuple[Statement, ...]
    """All have the pass's indices, and one reads another only at the same values of those.

    Any other index counts components, which a thread goes through in registers.
    """
    places: tuple[tuple[Array, int, Tensor], ...]
    """This has the term and the tensor of each array that is loaded or stored."""
    arrays: ProgramArrays
    element_numbers: tuple[str, int] | None
    """They are the long index and the term of its values, if a formula has those."""
    lanes: int
    may_begin_early: bool

    @cached_property
    def place_of(self) -> Mapping[Array, tuple[int, Tensor]]:
        return {array: (term, tensor) for array, term, tensor in self.places}

    @cached_property
    def distribution(self) -> Distribution:
        return Distribution(tuple(self.extents[index] for index in self.order), self.threads)

    def worker(self, builder: KernelBuilder) -> Expression:
        return builder.thread

    def preload(self, builder: KernelBuilder, views: Views) -> Registers:
        return {}

    def emit(self, builder: KernelBuilder, views: Views, held: Registers) -> None:
        self.begin(builder, views, held)()

    def begin(self, builder: KernelBuilder, views: Views, held: Registers) -> Callable[[], None]:
        writer = _PointWriter(self, builder, views)
        if self.begins_early:
            writer.gather_early()
        return writer.evaluate

    def components(self, access: Access) -> dict[str, int]:
        extents = free_extents(access).items()
        return {index: int(n) for index, n in extents if index not in self.extents}

    def _count(self, access: Access) -> int:
        """Count the entries that a thread touches at one point."""
        return math.prod(self.components(access).values())

    @cached_property
    def stores(self) -> list[Access]:
        return [one.access for one in self.statements if one.target in self.place_of]

    @cached_property
    def _loads(self) -> list[Access]:
        own = {one.target for one in self.statements}
        every = (access for one in self.statements for access in one.loads)
        return [access for access in dict.fromkeys(every) if access.array not in own]

    @cached_property
    def _operations(self) -> int:
        """A sum is not counted, since it mostly joins a product in one instruction."""
        return sum(
            self._count(one.access) * (1 + _instructions(one.value, self.components(one.access)))
            for one in self.statements
        )

    @cached_property
    def _gathers(self) -> int:
        return sum(self._count(s.access) * len(_outer_gathers(s.value)) for s in self.statements)

    @cached_property
    def begins_early(self) -> bool:
        """A thread gathers all its entries at once if they fit its registers."""
        return self.may_begin_early and 0 < self.distribution.steps * self._gathers <= _MOST_GATHERS

    @cached_property
    def unroll(self) -> int:
        if self.begins_early:
            return self.distribution.steps
        loads, stores = (sum(map(self._count, some)) for some in (self._loads, self.stores))
        length = self._operations + 2 * (loads + stores)
        enough = min(UNROLL_BUDGET // length, _LOADS_IN_FLIGHT // max(1, loads))
        return max(1, min(self.distribution.steps, enough))

    @cached_property
    def demands(self) -> Demands:
        distribution = self.distribution
        tasks = ceil_div(distribution.active, self.lanes) * distribution.tasks / distribution.active
        warp = lanes_in_box(range(self.lanes), distribution.counts, distribution.active)
        point: dict[Subscript, tuple[int, ...]] = dict(zip(self.order, warp, strict=True))

        def pattern(access: Access) -> AccessPattern:
            lanes = tuple(
                point.get(one) or (one if isinstance(one, int) else 0,) * self.lanes
                for one in access.subscripts
            )
            return AccessPattern(lanes, tasks * self._count(access))

        patterns = tuple(
            (*self.place_of[one.array], pattern(one)) for one in self.stores + self._loads
        )
        width = max(words(working_dtype(one.target.dtype)) for one in self.statements)
        in_flight = min(sum(map(self._count, self._loads)) * self.unroll, _LOADS_IN_FLIGHT)
        in_flight += sum(self._count(one.access) for one in self.statements)
        if self.begins_early:
            in_flight = distribution.steps * self._gathers + _LOADS_IN_FLIGHT // 2
        return Demands(
            patterns=patterns,
            multiply_adds=tasks * self._operations * width,
            mmas=0,
            instructions=tasks * self._operations,
            bookkeeping=tasks * (3 + 8 * distribution.divides_at_each_step + len(self.places)),
            held_registers=0,
            working_registers=round(in_flight * width),
            busy_warps=tasks / distribution.steps,
            steps=ceil_div(distribution.steps, self.unroll),
            gathers=tasks * self._gathers,
        )


class _PointWriter(ProgramMemory):
    """It is also the memory of the formulas, so that they find what was gathered early."""

    def __init__(self, pointwise: PointwisePass, builder: KernelBuilder, views: Views) -> None:
        super().__init__(builder, pointwise.arrays.program)
        self._pass = pointwise
        self._views = views
        self._steps = partial(
            pointwise.distribution.each_step, builder, builder.thread, pointwise.unroll
        )
        self._at_hand: dict[Array, PrivateArray] = {}
        self._early: dict[Array, dict[Gather, PrivateArray]] = {}
        self._gathered: dict[Gather, Expression] = {}

    def gather_early(self) -> None:
        with self._steps(repeats=True) as (step, task):
            for one in self._pass.statements:
                shape = [self._pass.distribution.steps, *self._pass.components(one.access).values()]
                self._early[one.target] = {
                    node: self.builder.private_array("gathered", shape, node.dtype)
                    for node in _outer_gathers(one.value)
                }
                for node, entries in self._early[one.target].items():
                    with self._each_component(one.access, task) as (point, at):
                        entry = self.gather(node, partial(self._read, point))
                        self.builder.assign(entries[[step, *at]], entry)

    def evaluate(self) -> None:
        with self._steps() as (step, task):
            for one in self._pass.statements:
                shape, dtype = (
                    self._pass.components(one.access).values(),
                    working_dtype(one.target.dtype),
                )
                values = self._at_hand[one.target] = self.builder.private_array(
                    "value", [*shape], dtype
                )
                with self._each_component(one.access, task) as (point, at):
                    early = self._early.get(one.target, {}).items()
                    self._gathered = {node: entries[[step, *at]] for node, entries in early}
                    self.builder.assign(
                        values[at], lower(one.value, self, partial(self._read, point))
                    )
            for result in self._pass.stores:  # last, so that no load waits for a store
                with self._each_component(result, task) as (point, at):
                    view = self._views(*self._pass.place_of[result.array])
                    view.write(coordinates(result, point), self._at_hand[result.array][at])

    def gather(self, gather: Gather, read: Reader) -> Expression:
        return self._gathered[gather] if gather in self._gathered else super().gather(gather, read)

    @contextmanager
    def _each_component(self, result: Access, task: Task) -> Iterator[tuple[_Point, Task]]:
        components = self._pass.components(result)
        with self.builder.loops("component", [*components.values()]) as at:
            yield dict(zip((*self._pass.order, *components), (*task, *at), strict=True)), at

    def _read(self, point: _Point, leaf: Access | Index) -> Expression:
        if isinstance(leaf, Index):
            numbers = self._pass.element_numbers
            if numbers and leaf.name == numbers[0]:
                return self._views(numbers[1], ELEMENT_NUMBERS).read([point[leaf.name]])
            return point[leaf.name]
        at = coordinates(leaf, point)
        if leaf.array not in self._at_hand:
            return self._views(*self._pass.place_of[leaf.array]).read(at)
        pairs = zip(leaf.subscripts, at, strict=True)
        return self._at_hand[leaf.array][
            [one for index, one in pairs if index not in self._pass.order]
        ]


def _outer_gathers(formula: Formula) -> list[Gather]:
    """List those that are no index of another."""
    if isinstance(formula, Apply):
        return list(
            dict.fromkeys(one for part in formula.arguments for one in _outer_gathers(part))
        )
    return [formula] if isinstance(formula, Gather) else []


def _instructions(formula: Formula, components: Mapping[str, int]) -> int:
    """A component that is chosen by an index in registers costs only its own formula."""
    if isinstance(formula, Gather):
        return sum(_instructions(one, components) for one in formula.positions)
    if not isinstance(formula, Apply):
        return 0
    first, parts = (
        formula.arguments[0],
        [_instructions(one, components) for one in formula.arguments],
    )
    if formula.function == "select" and isinstance(first, Index) and first.name in components:
        return max(parts)
    return _INSTRUCTIONS.get(formula.function, formula.function != "add") + sum(parts)
