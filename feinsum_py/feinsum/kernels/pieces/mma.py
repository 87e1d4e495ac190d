"""Tensor cores multiply tiles, each warp on a block of fragments."""

import math
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from typing import TypeAlias

from pymbolic.primitives import If

from feinsum.codegen.builder import KernelBuilder, PrivateArray, Unroll
from feinsum.codegen.dtypes import cast
from feinsum.codegen.fragments import ACCUMULATOR_SLOTS, LANES
from feinsum.codegen.indexing import Expression, digits, less, minimum
from feinsum.codegen.sums import summing
from feinsum.kernels.pieces.matrices import Factors
from feinsum.kernels.pieces.mma_demands import MmaDemands
from feinsum.kernels.pieces.mma_shape import SIDES
from feinsum.kernels.pieces.parts import REAL
from feinsum.kernels.pieces.passes import UNROLL_BUDGET, Registers, Task, Views
from feinsum.kernels.pieces.views import Window
from feinsum.plan import Tensor
from feinsum.plan.sums import WIDE_RUN

_Place: TypeAlias = Mapping[str | int, Expression]
"""A place has a value for each batch index, and the number of a block for each side."""


@dataclass(frozen=True)
class MmaPass(MmaDemands):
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
        for side in SIDES:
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
        sides = [self._fetch(builder, views, registers, s, task, rounds) for s in SIDES]
        products = list(zip(self.stage.products, self._sums(registers), strict=True))
        for *parts, into in self._parts.products:
            with builder.loops("f", self._sums_shape) as at:
                for (operands, _), total in products:
                    a, b = (
                        sides[side][self._matrices[side].factors(operands)][
                            [*self._corner(side, rounds, parts[side]), *self._fragment(side, at)]
                        ]
                        for side in SIDES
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
        place, ragged = self._place(task), [side for side in SIDES if self._is_ragged(side)]
        with builder.loops("f", [*self.block, ACCUMULATOR_SLOTS]) as entry:
            within = self.fragments.accumulator(builder.thread % LANES, entry[-1])
            lines = [builder.let("line", self._line(s, place, entry[s], within[s])) for s in SIDES]
            for side in ragged if repeats else ():
                lines[side] = minimum(lines[side], self._lines[side] - 1)
            with builder.when(*(less(lines[s], self._lines[s]) for s in ragged if not repeats)):
                yield entry, self._point(place, dict(enumerate(lines)))

    def _total(self, registers: Registers, result: Tensor, at: Sequence[Expression]) -> Expression:
        array, parts = registers[self.result_term, result], self._parts
        sums = [array[[*parts.axis(part), *at]] for part in range(parts.sums)]
        return parts.join(sums, self._sum_dtype, self._arithmetic)
