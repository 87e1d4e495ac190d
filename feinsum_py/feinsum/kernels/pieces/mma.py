"""Tensor cores multiply tiles, each warp on a block of fragments."""

import math
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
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
    def _whole(self) -> Mapping[str, int]:
        """Warps do not share out an index that `order` lacks: each value has its own fragments."""
        return {i: self.extents[i] for i in self.stage.output if i not in self.order}

    @cached_property
    def _whole_in(self) -> list[Mapping[str, int]]:
        """Give those of the whole indices that each side has."""
        has = ((*self._roles.batch, *self._roles.free[side ^ self.swapped]) for side in _SIDES)
        return [{i: n for i, n in self._whole.items() if i in indices} for indices in has]

    @cached_property
    def _sums_shape(self) -> list[int]:
        return [*self._whole.values(), *self.block]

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
        return products * math.prod([*self._sums_shape, *self._rounds])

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
        whole = self._whole_in[side]
        with builder.loops("f", [*whole.values(), self.block[side], slots]) as at:
            *values, fragment, slot = at
            within, step = self.fragments.operand(side, builder.thread % LANES, slot)
            line = self._line(side, place, fragment, within)
            if self._is_ragged(side):  # lines past the end repeat the last, and are not stored
                line = minimum(line, self._lines[side] - 1)
            depth = rounds[-1] * self._depth + step
            point = self._point(place, {side: builder.let("line", line)})
            point |= self._sum.point(rounds[:-1], depth) | dict(zip(whole, values, strict=True))
            for factors, array in arrays.items():
                entry = cast(self._matrices[side].entry(views, factors, point), dtype)
                if self._may_overrun(rounds[-1]):  # zero on both sides, since zero times NaN is NaN
                    entry = If(less(depth, self._sum.steps), entry, cast(0, dtype))
                for part, value in enumerate(parts.split(builder, side, entry, dtype, self._dtype)):
                    builder.assign(array[[*self._corner(side, rounds, part), *at]], value)

    def _may_overrun(self, last_round: Expression) -> bool:
        """Tell whether a round may have steps past the end of the sum."""
        return self._sum.steps % self._depth != 0

    def _corner(self, side: int, rounds: Sequence[Expression], part: int) -> list[Expression]:
        """Only the array of a stationary side has room for every round."""
        return [*(rounds if self._term(side) in self.stationary else ()), *self._parts.axis(part)]

    def _declare(self, builder: KernelBuilder, side: int) -> dict[Factors, PrivateArray]:
        outer = self._corner(side, self._rounds, len(self._parts.operands[side]))
        slots = self.fragments.operand_slots(side)
        shape = [*outer, *self._whole_in[side].values(), self.block[side], slots]
        return {
            factors: builder.private_array("ab"[side], shape, self._dtype)
            for factors in self._matrices[side].distinct
        }

    def _place(self, task: Task) -> _Place:
        return dict(zip(self._axes, task, strict=True))

    @property
    def _task_unroll(self) -> int:
        length = 3 * self._mmas_in_task + 8 * math.prod(self._sums_shape) * len(self.stage.products)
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
        shape = [*self._parts.axis(self._parts.sums), *self._sums_shape, ACCUMULATOR_SLOTS]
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
        loops = [(count, self._round_unroll) for count in self._rounds]
        with self._summing(builder, registers, loops) as rounds:
            self._multiply(builder, views, registers, task, rounds)

    @property
    def _round_unroll(self) -> Unroll:
        return "fully" if self.stationary or self._mmas_in_task <= UNROLL_BUDGET // 2 else 2

    def _sums(self, registers: Registers) -> list[PrivateArray]:
        return [registers[self.result_term, result] for _, result in self.stage.products]

    def _summing(
        self, builder: KernelBuilder, registers: Registers, loops: Sequence[tuple[int, Unroll]]
    ) -> AbstractContextManager[list[Expression]]:
        return summing(builder, "round", loops, self._sums(registers), WIDE_RUN // self._depth)

    def _multiply(
        self,
        builder: KernelBuilder,
        views: Views,
        registers: Registers,
        task: Task,
        rounds: list[Expression],
    ) -> None:
        """Add one round to the sums."""
        sides = [self._fetch(builder, views, registers, s, task, rounds) for s in _SIDES]
        products = list(zip(self.stage.products, self._sums(registers), strict=True))
        for *parts, into in self._parts.products:
            with builder.loops("f", self._sums_shape) as at:
                for (operands, _), total in products:
                    a, b = (
                        sides[side][self._matrices[side].factors(operands)][
                            [*self._corner(side, rounds, parts[side]), *self._fragment(side, at)]
                        ]
                        for side in _SIDES
                    )
                    c = total[[*self._parts.axis(into), *at, 0]]
                    builder.call(self._instruction.name, [c], a, b)

    def _fragment(self, side: int, at: Sequence[Expression]) -> list[Expression]:
        """Find where the fragment of a side begins that goes into this one of the sums."""
        values = dict(zip(self._whole, at, strict=False))
        return [*map(values.__getitem__, self._whole_in[side]), at[len(values) + side], 0]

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
        with self._each_entry(builder, task) as (entry, point):
            for _, result in self.stage.products:
                at = [point[index] for index in self.stage.output]
                views(self.result_term, result).write(at, self._total(registers, result, entry))

    @contextmanager
    def _each_entry(
        self, builder: KernelBuilder, task: Task, repeats: bool = False
    ) -> Iterator[tuple[list[Expression], dict[str, Expression]]]:
        """Loop over a lane's entries of the result: where each is in its block, and in the tile.

        Those past the end are left out or, with `repeats`, stand for the last line.
        """
        place, ragged = self._place(task), [side for side in _SIDES if self._is_ragged(side)]
        with builder.loops("f", [*self.block, ACCUMULATOR_SLOTS]) as entry:
            within = self.fragments.accumulator(builder.thread % LANES, entry[-1])
            lines = [builder.let("line", self._line(s, place, entry[s], within[s])) for s in _SIDES]
            for side in ragged if repeats else ():
                lines[side] = minimum(lines[side], self._lines[side] - 1)
            with builder.when(*(less(lines[s], self._lines[s]) for s in ragged if not repeats)):
                yield entry, self._point(place, dict(enumerate(lines)))

    def _total(self, registers: Registers, result: Tensor, at: Sequence[Expression]) -> Expression:
        array, parts = registers[self.result_term, result], self._parts
        sums = [array[[*parts.axis(part), *at]] for part in range(parts.sums)]
        return parts.join(sums, self._sum_dtype, self._arithmetic)

    @cached_property
    def _warp(self) -> "_Warp":
        return _warp_of(self.fragments)

    def _fragment_entries(self, side: int) -> int:
        return math.prod(self._whole_in[side].values()) * self.block[side] * self._warp.slots[side]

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
        slots = self.block[side] * self._warp.slots[side]
        lines = slots // steps if has & set(self._free[side]) else 1
        repeats = (*outer, *self._whole, *self._matrices[side].own_sum[0])
        rounds = math.prod(self.extents[index] for index in repeats if index in has)
        return lines * rounds * (steps * self._rounds[-1] if has & set(inner) else 1)

    def _result_pattern(self, indices: Indices, dtype: Dtype, repeats: int = 1) -> AccessPattern:
        """Give the pattern in which lanes reach a tensor at their entries of the result."""
        lanes = self._lanes(indices, dict(enumerate(self._warp.sums)))
        sides = [side for side in _SIDES if not set(indices).isdisjoint(self._free[side])]
        count = self.distribution.tasks * repeats * math.prod(2 * self.block[s] for s in sides)
        columns = [index for index in self._free[1] if self.extents[index] > 1]
        is_paired = not (self.fragments.adjacent_columns or self._is_ragged(1))
        if not (is_paired and len(columns) == 1 and columns[0] in indices):
            return AccessPattern(lanes, count)
        return AccessPattern(
            lanes, count, frozenset([indices.index(columns[0])]), 2 * dtype.itemsize
        )

    def _final_patterns(self) -> list[tuple[int, Tensor, AccessPattern]]:
        """List the accesses of `store`."""
        products = self.stage.products
        pattern = self._result_pattern(self.stage.output, products[0].result.dtype)
        return [(self.result_term, result, pattern) for _, result in products]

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

    @property
    def summand_registers(self) -> float:
        """Count the registers for two rounds of the terms that lanes sum into fragments."""
        terms = [len(matrix.own_sum) for matrix in self._matrices]
        entries = sum(n * self._fragment_entries(side) for side, n in enumerate(terms) if n > 1)
        return 2 * entries * self._parts.components * words(self._dtype)

    def _keeps_factors(self, side: int) -> bool:
        return len(self._matrices[side].own_sum) > 1

    def _kept_registers(self, side: int) -> float:
        """Count the registers of the factors that are the same in every round, and so stay."""
        stage, operands = self.stage, self._matrices[side].operands
        return sum(
            self._loads(side, stage.inputs[operand]) * words(tensor.dtype)
            for operand in (operands if self._keeps_factors(side) else ())
            if set(stage.inputs[operand]).isdisjoint(self._sum.inner)
            for tensor in {one.operands[operand] for one in stage.products}
        )

    @cached_property
    def demands(self) -> Demands:
        tasks, products = self.distribution.tasks, self.stage.products
        patterns = self._final_patterns()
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
        sums = math.prod(self._sums_shape) * ACCUMULATOR_SLOTS * len(products) * parts.sums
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
            working_registers=math.ceil(working + sum(map(self._kept_registers, _SIDES))),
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
