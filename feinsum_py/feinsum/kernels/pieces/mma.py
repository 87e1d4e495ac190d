"""Tensor cores multiply tiles, each warp on a block of fragments."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache
from typing import NamedTuple, TypeAlias

import numpy as np
from pymbolic.primitives import If

from feinsum.codegen.builder import KernelBuilder, PrivateArray, Unroll
from feinsum.codegen.dtypes import cast
from feinsum.codegen.fragments import ACCUMULATOR_SLOTS, LANES, Fragments
from feinsum.codegen.indexing import Expression, ceil_div, digits, less, minimum
from feinsum.codegen.sums import summing
from feinsum.codegen.tensor_cores import MmaInstruction, mma_for
from feinsum.device import Device
from feinsum.expr import Dtype, Indices
from feinsum.expr.dtypes import parse_dtype
from feinsum.kernels.pieces.access import AccessPattern, Lanes
from feinsum.kernels.pieces.distribution import Distribution
from feinsum.kernels.pieces.passes import (
    UNROLL_BUDGET,
    Demands,
    Multiplication,
    Registers,
    Task,
    Views,
    lanes_in_box,
    lanes_of,
    words,
)
from feinsum.kernels.pieces.views import View, Window
from feinsum.plan import Stage, Tensor, index_roles
from feinsum.plan.sums import WIDE_RUN

ARITHMETIC = ("scalar", "mma", "mma_swapped")
SPACINGS = (1, 2, 4)

_SIDES = (0, 1)
"""Side 0 is A, whose free indices are flattened into rows. Side 1 is B, with the columns."""
_ZEROS = (0,) * LANES
_CONVERSION_COST = 3
"""Widening one operand takes this many instructions."""
_LANE_REGISTERS = 12
"""These registers hold where a lane sits in each fragment."""

_Place: TypeAlias = Mapping[str | int, Expression]
"""A place has a value for each batch index, and the number of a block for each side."""

_dtype_named = cache(parse_dtype)


@lru_cache(maxsize=256)
def mma_instruction(stage: Stage, device: Device, tf32: bool = False) -> MmaInstruction | None:
    """Choose an instruction for `stage`, if it is a matrix product for tensor cores."""
    if len(stage.inputs) != 2 or not stage.semiring.is_ordinary:
        return None
    roles = index_roles(stage)
    if not (roles.contracted and roles.contracted == stage.summed and all(roles.free)):
        return None
    stored = {tensor.dtype.name for product in stage.products for tensor in product.operands}
    arithmetic = {product.dtype.name for product in stage.products}
    return mma_for(stored, arithmetic.pop(), device, tf32) if len(arithmetic) == 1 else None


@dataclass(frozen=True)
class MmaPass(Multiplication):
    stage: Stage
    swapped: bool
    """If set, the stage's second operand is A."""
    block: tuple[int, int]
    """A warp has this many fragments along the rows and the columns."""
    fragments: Fragments

    @property
    def _instruction(self) -> MmaInstruction:
        return self.fragments.instruction

    @property
    def _depth(self) -> int:
        return self._instruction.depth

    @property
    def _dtype(self) -> Dtype:
        return _dtype_named(self._instruction.operands)

    @property
    def _sum_dtype(self) -> Dtype:
        return _dtype_named(self._instruction.sums)

    def _operand(self, side: int) -> int:
        return side ^ self.swapped

    def _term(self, side: int) -> int:
        return self.stage.terms[self._operand(side)]

    def _tensors(self, side: int) -> list[Tensor]:
        return list(dict.fromkeys(one.operands[self._operand(side)] for one in self.stage.products))

    @cached_property
    def _free(self) -> list[Indices]:
        free = index_roles(self.stage).free
        return [tuple(i for i in self.order if i in free[self._operand(side)]) for side in _SIDES]

    @cached_property
    def _lines(self) -> list[int]:
        """Count the rows and the columns."""
        return [math.prod(self.extents[index] for index in free) for free in self._free]

    @cached_property
    def fragments_along(self) -> list[int]:
        return [ceil_div(self._lines[side], self._instruction.shape[side]) for side in _SIDES]

    @cached_property
    def _summed(self) -> Indices:
        """Order the summed indices. Lanes share out the last, which needs least padding."""

        def padding(index: str) -> float:
            return float(
                ceil_div(self.extents[index], self._depth) * self._depth / self.extents[index]
            )

        return tuple(sorted(self.stage.summed, key=lambda i: (-padding(i), self.extents[i])))

    @cached_property
    def _rounds(self) -> list[int]:
        *outer, inner = (self.extents[index] for index in self._summed)
        return [*outer, ceil_div(inner, self._depth)]

    @cached_property
    def _axes(self) -> Mapping[str | int, int]:
        """Give the box of tasks.

        A stationary side comes last, so that a warp can stay on its block.
        """
        batch = index_roles(self.stage).batch
        sides = sorted(_SIDES, key=lambda side: self._term(side) in self.stationary)
        blocks = {side: ceil_div(self.fragments_along[side], self.block[side]) for side in sides}
        slow, fast = sides
        counts: dict[str | int, int] = {
            index: self.extents[index] for index in self.order if index in batch
        }
        if self._term(fast) in self.stationary:
            return {slow: blocks[slow], **counts, fast: blocks[fast]}
        return {**counts, slow: blocks[slow], fast: blocks[fast]}

    @cached_property
    def distribution(self) -> Distribution:
        pinned = len(self._axes) - 1 if self.stationary else 0
        return Distribution(tuple(self._axes.values()), self.threads // LANES, pinned)

    @cached_property
    def _mmas_in_task(self) -> int:
        return len(self.stage.products) * math.prod([*self.block, *self._rounds])

    def _is_ragged(self, side: int) -> bool:
        return self._lines[side] % (self.block[side] * self._instruction.shape[side]) != 0

    def _line(
        self, side: int, place: _Place, fragment: Expression, within: Expression
    ) -> Expression:
        return (place[side] * self.block[side] + fragment) * self._instruction.shape[side] + within

    def _point(self, place: _Place, lines: Mapping[int, Expression]) -> dict[str, Expression]:
        point = {index: value for index, value in place.items() if isinstance(index, str)}
        for side, line in lines.items():
            extents = [self.extents[index] for index in self._free[side]]
            point.update(zip(self._free[side], digits(line, extents), strict=True))
        return point

    def _source(
        self, side: int, place: _Place, line: Expression, summed: list[Expression]
    ) -> list[Expression]:
        point = self._point(place, {side: line}) | dict(zip(self._summed, summed, strict=True))
        return [point[index] for index in self.stage.inputs[self._operand(side)]]

    def _load(
        self,
        builder: KernelBuilder,
        side: int,
        place: _Place,
        rounds: list[Expression],
        moves: list[tuple[View, PrivateArray]],
        corner: list[Expression],
    ) -> None:
        """Load one round of a side's fragments from each view, into its array from `corner` on."""
        slots = self.fragments.operand_slots(side)
        with builder.loops("f", [self.block[side], slots]) as (fragment, slot):
            within, step = self.fragments.operand(side, builder.thread % LANES, slot)
            line = self._line(side, place, fragment, within)
            if self._is_ragged(side):  # lines past the end repeat the last, and are not stored
                line = minimum(line, self._lines[side] - 1)
            depth, extent = rounds[-1] * self._depth + step, self.extents[self._summed[-1]]
            at = self._source(side, place, builder.let("line", line), [*rounds[:-1], depth])
            for view, array in moves:
                value = cast(view.read(at), self._dtype)
                if extent % self._depth:  # zero on both sides, since zero times NaN is NaN
                    value = If(less(depth, extent), value, cast(0, self._dtype))
                builder.assign(array[[*corner, fragment, slot]], value)

    def _declare(self, builder: KernelBuilder, side: int, rounds: list[int]) -> Registers:
        shape = [*rounds, self.block[side], self.fragments.operand_slots(side)]
        return {
            (self._term(side), tensor): builder.private_array("ab"[side], shape, self._dtype)
            for tensor in self._tensors(side)
        }

    def _place(self, task: Task) -> _Place:
        return dict(zip(self._axes, task, strict=True))

    @property
    def _task_unroll(self) -> int:
        length = 3 * self._mmas_in_task + 8 * math.prod(self.block) * len(self.stage.products)
        return max(1, min(self.distribution.steps, UNROLL_BUDGET // length))

    @property
    def _tiles_in_run(self) -> int:
        return max(1, WIDE_RUN // self._depth // math.prod(self._rounds))

    def worker(self, builder: KernelBuilder) -> Expression:
        return builder.thread // LANES

    def preload(self, builder: KernelBuilder, views: Views) -> Registers:
        for side in _SIDES:
            if self._term(side) in self.stationary:
                place = self._place(self.distribution.coordinates(self.worker(builder)))
                held = self._declare(builder, side, self._rounds)
                with builder.loops("round", self._rounds) as rounds:
                    moves = [(views(*key), array) for key, array in held.items()]
                    self._load(builder, side, place, rounds, moves, rounds)
                return held
        return {}

    def clear_sums(self, builder: KernelBuilder) -> Registers:
        shape, dtype = [*self.block, ACCUMULATOR_SLOTS], self._sum_dtype
        sums = {
            (self.result_term, result): builder.private_array("c", shape, dtype)
            for _, result in self.stage.products
        }
        with builder.loops("f", shape) as entry:
            for array in sums.values():
                builder.assign(array[entry], cast(0, dtype))
        return sums

    def accumulate(
        self,
        builder: KernelBuilder,
        views: Views,
        registers: Registers,
        task: Task,
        depth: Mapping[str, Window],
    ) -> None:
        is_short = self._mmas_in_task <= UNROLL_BUDGET // 2
        unroll: Unroll = "fully" if self.stationary or is_short else 2
        loops = [(count, unroll) for count in self._rounds]
        sums = [registers[self.result_term, result] for _, result in self.stage.products]
        with summing(builder, "round", loops, sums, WIDE_RUN // self._depth) as rounds:
            arrays, corners = dict(registers), [rounds, rounds]
            for side in _SIDES:
                if self._term(side) not in self.stationary:
                    fresh, corners[side] = self._declare(builder, side, []), []
                    moves = [(views(*key), array) for key, array in fresh.items()]
                    self._load(builder, side, self._place(task), rounds, moves, [])
                    arrays |= fresh
            with builder.loops("f", self.block) as at:
                for operands, result in self.stage.products:
                    a, b = (
                        arrays[self._term(side), operands[self._operand(side)]][
                            [*corners[side], at[side], 0]
                        ]
                        for side in _SIDES
                    )
                    total = arrays[self.result_term, result][[*at, 0]]
                    builder.call(self._instruction.name, [total], a, b)

    def store(self, builder: KernelBuilder, views: Views, registers: Registers, task: Task) -> None:
        place = self._place(task)
        with builder.loops("f", [*self.block, ACCUMULATOR_SLOTS]) as entry:
            within = self.fragments.accumulator(builder.thread % LANES, entry[-1])
            lines = [builder.let("line", self._line(s, place, entry[s], within[s])) for s in _SIDES]
            point = self._point(place, dict(enumerate(lines)))
            with builder.when(
                *(less(lines[s], self._lines[s]) for s in _SIDES if self._is_ragged(s))
            ):
                for _, result in self.stage.products:
                    at = [point[index] for index in self.stage.output]
                    views(self.result_term, result).write(
                        at, registers[self.result_term, result][entry]
                    )

    @cached_property
    def _warp(self) -> "_Warp":
        return _warp_of(self.fragments)

    def _fragment_entries(self, side: int) -> int:
        return self.block[side] * self._warp.slots[side]

    def _lanes(
        self, indices: Indices, lines: Mapping[int, Sequence[int]], steps: Sequence[int] = ()
    ) -> Lanes:
        """Give the coordinates of lanes that have these lines of each side, and these steps."""
        last = self._summed[-1]
        point = {last: tuple(step % self.extents[last] for step in steps)}
        for side, numbers in lines.items():
            extents = tuple(self.extents[index] for index in self._free[side])
            point.update(zip(self._free[side], lanes_in_box(numbers, extents), strict=True))
        return tuple(point.get(index, _ZEROS) for index in indices)

    def _operand_pattern(self, side: int) -> AccessPattern:
        indices, (lines, steps) = self.stage.inputs[self._operand(side)], self._warp.operands[side]
        count = self.distribution.tasks * self._fragment_entries(side) * math.prod(self._rounds)
        lanes, along = self._lanes(indices, {side: lines}, steps), indices.index(self._summed[-1])
        run_bytes = self.fragments.steps_per_lane * self._tensors(side)[0].dtype.itemsize
        return AccessPattern(lanes, count, frozenset([along]), run_bytes)

    def _result_pattern(self) -> AccessPattern:
        lanes = self._lanes(self.stage.output, dict(enumerate(self._warp.sums)))
        count = self.distribution.tasks * math.prod(self.block) * ACCUMULATOR_SLOTS
        columns = [index for index in self._free[1] if self.extents[index] > 1]
        if self.fragments.adjacent_columns or len(columns) != 1 or self._is_ragged(1):
            return AccessPattern(lanes, count)
        pair_bytes = 2 * self.stage.products[0].result.dtype.itemsize
        return AccessPattern(
            lanes, count, frozenset([self.stage.output.index(columns[0])]), pair_bytes
        )

    @cached_property
    def demands(self) -> Demands:
        tasks, products = self.distribution.tasks, self.stage.products
        patterns = [(self.result_term, result, self._result_pattern()) for _, result in products]
        held = fetched = 0.0
        for side in _SIDES:
            registers = self._fragment_entries(side) * len(self._tensors(side)) * words(self._dtype)
            if self._term(side) in self.stationary:
                held = registers * math.prod(self._rounds)
            else:
                fetched += registers
                pattern = self._operand_pattern(side)
                patterns += [(self._term(side), tensor, pattern) for tensor in self._tensors(side)]
        converted = sum(
            pattern.count
            for _, tensor, pattern in patterns[len(products) :]
            if tensor.dtype != self._dtype
        )
        sums = math.prod(self.block) * ACCUMULATOR_SLOTS * len(products)
        divisions = sum(2 * self.block[side] * (len(self._free[side]) - 1) for side in _SIDES)
        working = (
            sums * words(self._sum_dtype) + 2 * fetched + 2 * sum(self.block) + _LANE_REGISTERS
        )
        return Demands(
            patterns=tuple(patterns),
            multiply_adds=0,
            mmas=tasks * self._mmas_in_task * self._instruction.cost,
            instructions=tasks * self._mmas_in_task + _CONVERSION_COST * converted,
            bookkeeping=tasks * (8 + 2 * sums + 3 * divisions),
            held_registers=math.ceil(held),
            working_registers=math.ceil(working),
            busy_warps=tasks / self.distribution.steps,
            steps=self.distribution.steps,
        )


class _Warp(NamedTuple):
    """This is what tensor cores give each lane in its first slot, and how many slots it has."""

    operands: list[Lanes]
    """Each side has its lines and its steps."""
    sums: Lanes
    slots: list[int]


@cache
def _warp_of(fragments: Fragments) -> _Warp:
    native, lanes = replace(fragments, native=True), np.arange(LANES)
    return _Warp(
        [lanes_of(native.operand(side, lanes, 0), LANES) for side in _SIDES],
        lanes_of(native.accumulator(lanes, 0), LANES),
        [native.operand_slots(side) for side in _SIDES],
    )
