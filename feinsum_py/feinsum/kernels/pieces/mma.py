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
from feinsum.kernels.pieces.access import AccessPattern, LaneCoordinates
from feinsum.kernels.pieces.distribution import Distribution
from feinsum.kernels.pieces.matrices import FactoredMatrix, Factors, Rounds
from feinsum.kernels.pieces.parts import FOUR_PRODUCTS, REAL, THREE_PRODUCTS, Parts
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
from feinsum.kernels.pieces.views import Window
from feinsum.plan import IndexRoles, Stage, Tensor, index_roles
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
def mma_instruction(
    stage: Stage, device: Device, tf32: bool = False, factors: int | None = None
) -> MmaInstruction | None:
    """Choose an instruction for `stage`, if it is a matrix product for tensor cores.

    A stage of more than two operands is one only if `factors` says how many make the first matrix.
    """
    if not stage.semiring.is_ordinary or (factors is None and len(stage.inputs) != 2):
        return None
    roles = index_roles(stage, factors or 1)
    is_contracted = roles.contracted == stage.summed or len(stage.inputs) > 2
    if not (roles.contracted and is_contracted and all(roles.free)):
        return None
    stored = {tensor.dtype.name for product in stage.products for tensor in product.operands}
    arithmetic = {product.dtype for product in stage.products}
    if len(arithmetic) > 1:
        return None
    real = _real(arithmetic.pop()).name
    # A product of factors must not be rounded to their 16 bits.
    return mma_for(stored if len(stage.inputs) == 2 else {real}, real, device, tf32)


def _real(dtype: Dtype) -> Dtype:
    return np.finfo(dtype).dtype if dtype.kind == "c" else dtype


@dataclass(frozen=True)
class MmaPass(Multiplication):
    stage: Stage
    swapped: bool
    """If set, the stage's second matrix is A."""
    block: tuple[int, int]
    """A warp has this many fragments along the rows and the columns."""
    fragments: Fragments
    factors: int = 1
    """So many of the stage's operands make its first matrix, and the rest the second."""
    has_three_products: bool = False
    """If set, a complex product takes three real ones."""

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

    @property
    def _arithmetic(self) -> Dtype:
        return self.stage.products[0].dtype

    @cached_property
    def _parts(self) -> Parts:
        if self._arithmetic.kind != "c":
            return REAL
        return THREE_PRODUCTS if self.has_three_products else FOUR_PRODUCTS

    @cached_property
    def _roles(self) -> IndexRoles:
        return index_roles(self.stage, self.factors)

    @cached_property
    def _matrices(self) -> list[FactoredMatrix]:
        """Give A and B."""
        both = range(self.factors), range(self.factors, len(self.stage.inputs))
        stage, contracted = self.stage, self._roles.contracted
        return [
            FactoredMatrix(stage, both[s ^ self.swapped], self.extents, contracted) for s in _SIDES
        ]

    def _term(self, side: int) -> int:
        return self._matrices[side].term

    @cached_property
    def _free(self) -> list[Indices]:
        free = self._roles.free
        return [tuple(i for i in self.order if i in free[side ^ self.swapped]) for side in _SIDES]

    @cached_property
    def _lines(self) -> list[int]:
        """Count the rows and the columns."""
        return [math.prod(self.extents[index] for index in free) for free in self._free]

    @cached_property
    def fragments_along(self) -> list[int]:
        return [ceil_div(self._lines[side], self._instruction.shape[side]) for side in _SIDES]

    @cached_property
    def _sum(self) -> Rounds:
        return Rounds.of(self._roles.contracted, self.extents, self._depth)

    @cached_property
    def _rounds(self) -> list[int]:
        return self._sum.counts

    @cached_property
    def _axes(self) -> Mapping[str | int, int]:
        """Give the box of tasks.

        A stationary side comes last, so that a warp can stay on its block.
        """
        batch = self._roles.batch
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
        products = len(self.stage.products) * len(self._parts.products)
        return products * math.prod([*self.block, *self._rounds])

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

    def _load(
        self,
        builder: KernelBuilder,
        views: Views,
        side: int,
        place: _Place,
        rounds: list[Expression],
        arrays: Mapping[Factors, PrivateArray],
    ) -> None:
        """Load one round of a side's fragments into these arrays."""
        slots, parts = self.fragments.operand_slots(side), self._parts
        dtype = self._dtype if parts is REAL else self._arithmetic
        with builder.loops("f", [self.block[side], slots]) as (fragment, slot):
            within, step = self.fragments.operand(side, builder.thread % LANES, slot)
            line = self._line(side, place, fragment, within)
            if self._is_ragged(side):  # lines past the end repeat the last, and are not stored
                line = minimum(line, self._lines[side] - 1)
            depth = rounds[-1] * self._depth + step
            point = self._point(place, {side: builder.let("line", line)})
            point |= self._sum.point(rounds[:-1], depth)
            for factors, array in arrays.items():
                entry = cast(self._matrices[side].entry(views, factors, point), dtype)
                if self._sum.steps % self._depth:  # zero on both sides, since zero times NaN is NaN
                    entry = If(less(depth, self._sum.steps), entry, cast(0, dtype))
                for part, value in enumerate(parts.split(builder, side, entry, dtype, self._dtype)):
                    at = [*self._corner(side, rounds, part), fragment, slot]
                    builder.assign(array[at], value)

    def _corner(self, side: int, rounds: Sequence[Expression], part: int) -> list[Expression]:
        """Only the array of a stationary side has room for every round."""
        return [*(rounds if self._term(side) in self.stationary else ()), *self._parts.axis(part)]

    def _declare(self, builder: KernelBuilder, side: int) -> dict[Factors, PrivateArray]:
        outer = self._corner(side, self._rounds, len(self._parts.operands[side]))
        shape = [*outer, self.block[side], self.fragments.operand_slots(side)]
        return {
            factors: builder.private_array("ab"[side], shape, self._dtype)
            for factors in self._matrices[side].distinct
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
                held = self._declare(builder, side)
                with builder.loops("round", self._rounds) as rounds:
                    self._load(builder, views, side, place, rounds, held)
                return {(self._term(side), tensor): array for (tensor,), array in held.items()}
        return {}

    def clear_sums(self, builder: KernelBuilder) -> Registers:
        shape = [*self._parts.axis(self._parts.sums), *self.block, ACCUMULATOR_SLOTS]
        dtype = self._sum_dtype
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
            sides = [self._fetch(builder, views, registers, s, task, rounds) for s in _SIDES]
            for *parts, into in self._parts.products:
                with builder.loops("f", self.block) as at:
                    for (operands, _), total in zip(self.stage.products, sums, strict=True):
                        a, b = (
                            sides[side][self._matrices[side].factors(operands)][
                                [*self._corner(side, rounds, parts[side]), at[side], 0]
                            ]
                            for side in _SIDES
                        )
                        c = total[[*self._parts.axis(into), *at, 0]]
                        builder.call(self._instruction.name, [c], a, b)

    def _fetch(
        self,
        builder: KernelBuilder,
        views: Views,
        registers: Registers,
        side: int,
        task: Task,
        rounds: list[Expression],
    ) -> Mapping[Factors, PrivateArray]:
        """Give the arrays that have one round of a side's fragments."""
        if (term := self._term(side)) in self.stationary:
            return {
                factors: registers[term, factors[0]] for factors in self._matrices[side].distinct
            }
        arrays = self._declare(builder, side)
        self._load(builder, views, side, self._place(task), rounds, arrays)
        return arrays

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
                    array, parts = registers[self.result_term, result], self._parts
                    sums = [array[[*parts.axis(part), *entry]] for part in range(parts.sums)]
                    value = parts.join(sums, self._sum_dtype, self._arithmetic)
                    views(self.result_term, result).write(at, value)

    @cached_property
    def _warp(self) -> "_Warp":
        return _warp_of(self.fragments)

    def _fragment_entries(self, side: int) -> int:
        return self.block[side] * self._warp.slots[side]

    def _lanes(
        self, indices: Indices, lines: Mapping[int, Sequence[int]], steps: Sequence[int] = ()
    ) -> LaneCoordinates:
        """Give the coordinates of lanes that have these lines of each side, and these steps."""
        flat = {self._free[side]: numbers for side, numbers in lines.items()}
        if steps:
            flat[tuple(self._sum.inner)] = tuple(step % self._sum.steps for step in steps)
        point: dict[str, tuple[int, ...]] = {}
        for group, numbers in flat.items():
            extents = tuple(self.extents[index] for index in group)
            point.update(zip(group, lanes_in_box(numbers, extents), strict=True))
        return tuple(point.get(index, _ZEROS) for index in indices)

    def _operand_patterns(self, side: int) -> list[tuple[int, Tensor, AccessPattern]]:
        (lines, steps), inner = self._warp.operands[side], list(self._sum.inner)
        run = self.fragments.steps_per_lane
        run = math.gcd(run, self.extents[inner[-1]]) if inner[1:] else run
        patterns = []
        for operand in self._matrices[side].operands:
            indices = self.stage.inputs[operand]
            lanes = self._lanes(indices, {side: lines}, steps)
            along = frozenset(axis for axis, index in enumerate(indices) if index == inner[-1])
            tensors = list(dict.fromkeys(one.operands[operand] for one in self.stage.products))
            count = self.distribution.tasks * self._loads(side, indices)
            pattern = AccessPattern(lanes, count, along, run * tensors[0].dtype.itemsize)
            patterns += [(self.stage.terms[operand], tensor, pattern) for tensor in tensors]
        return patterns

    def _loads(self, side: int, indices: Indices) -> int:
        """Count a lane's loads of a factor in a task. None is repeated along other indices."""
        (outer, inner, _), has = self._sum, set(indices)
        steps = self.fragments.steps_per_lane
        lines = self._fragment_entries(side) // steps if has & set(self._free[side]) else 1
        repeats = (*outer, *self._matrices[side].own_sum[0])
        rounds = math.prod(self.extents[index] for index in repeats if index in has)
        return lines * rounds * (steps * self._rounds[-1] if has & set(inner) else 1)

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

    def _preparing(self, side: int) -> int:
        """Count the instructions that make one round of a side's fragments of what was loaded."""
        components, instructions = self._parts.components, 0
        for first, *others in self._matrices[side].distinct:
            dtype = self._arithmetic if others or components > 1 else first.dtype
            is_converted = _real(dtype) != self._dtype
            instructions += _CONVERSION_COST * components * is_converted
            instructions += components**2 * len(others) * len(self._matrices[side].own_sum)
            instructions += len(self._parts.operands[side]) - components
        return instructions * self._fragment_entries(side)

    @cached_property
    def demands(self) -> Demands:
        tasks, products = self.distribution.tasks, self.stage.products
        patterns = [(self.result_term, result, self._result_pattern()) for _, result in products]
        parts, held, fetched, preparing = self._parts, 0.0, 0.0, 0.0
        for side in _SIDES:
            entries = self._fragment_entries(side) * len(self._matrices[side].distinct)
            registers = entries * len(parts.operands[side]) * words(self._dtype)
            if self._term(side) in self.stationary:
                held = registers * math.prod(self._rounds)
            else:
                fetched += registers
                patterns += self._operand_patterns(side)
                preparing += self._preparing(side) * math.prod(self._rounds)
        sums = math.prod(self.block) * ACCUMULATOR_SLOTS * len(products) * parts.sums
        divisions = sum(2 * self.block[side] * (len(self._free[side]) - 1) for side in _SIDES)
        working = (
            sums * words(self._sum_dtype) + 2 * fetched + 2 * sum(self.block) + _LANE_REGISTERS
        )
        return Demands(
            patterns=tuple(patterns),
            multiply_adds=0,
            mmas=tasks * self._mmas_in_task * self._instruction.cost,
            instructions=tasks * (self._mmas_in_task + preparing),
            bookkeeping=tasks * (8 + 2 * sums + 3 * divisions),
            held_registers=math.ceil(held),
            working_registers=math.ceil(working),
            busy_warps=tasks / self.distribution.steps,
            steps=self.distribution.steps,
        )


class _Warp(NamedTuple):
    """This is what tensor cores give each lane in its first slot, and how many slots it has."""

    operands: list[LaneCoordinates]
    """Each side has its lines and its steps."""
    sums: LaneCoordinates
    slots: list[int]


@cache
def _warp_of(fragments: Fragments) -> _Warp:
    native, lanes = replace(fragments, native=True), np.arange(LANES)
    return _Warp(
        [lanes_of(native.operand(side, lanes, 0), LANES) for side in _SIDES],
        lanes_of(native.accumulator(lanes, 0), LANES),
        [native.operand_slots(side) for side in _SIDES],
    )
