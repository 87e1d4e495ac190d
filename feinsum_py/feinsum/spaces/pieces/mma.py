"""Multiplying float64 tiles on tensor cores, each warp on a block of 16 x 8 fragments."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TypeAlias

import numpy as np
from pymbolic.primitives import If

from feinsum.codegen.builder import KernelBuilder, Unroll, Variable
from feinsum.codegen.dtypes import cast
from feinsum.codegen.fragments import ACCUMULATOR_SLOTS, COLUMNS, DEPTH, LANES, ROWS, Fragments
from feinsum.codegen.indexing import Expression, ceil_div, digits, less, minimum
from feinsum.expr import Indices
from feinsum.plan import Stage, Tensor, index_roles
from feinsum.spaces.pieces.banks import Touch
from feinsum.spaces.pieces.distribution import Distribution
from feinsum.spaces.pieces.multiply import UNROLL_BUDGET, Demands, Held, Pass, Views, lanes_of
from feinsum.spaces.pieces.views import View

_FLOAT64 = np.dtype(np.float64)
_SIDES = (0, 1)
"""A, whose free indices are flattened into rows, and B, whose are flattened into columns."""
_FRAGMENT = (ROWS, COLUMNS)
_LANE_REGISTERS = 12
"""For where a lane sits in each fragment."""

_Task: TypeAlias = Mapping[str | int, Expression]
"""A value for each batch index, and the number of a block for each side."""


def suits_tensor_cores(stage: Stage) -> bool:
    if len(stage.inputs) != 2 or any(product.dtype != _FLOAT64 for product in stage.products):
        return False
    roles = index_roles(stage)
    return bool(roles.contracted) and roles.contracted == stage.summed and all(roles.free)


@dataclass(frozen=True)
class MmaPass(Pass):
    stage: Stage
    swapped: bool
    """Whether the stage's second operand is A."""
    block: tuple[int, int]
    """Fragments of a warp, along rows and columns."""
    fragments: Fragments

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
        """The numbers of rows and of columns."""
        return [math.prod(self.extents[index] for index in free) for free in self._free]

    @cached_property
    def fragments_along(self) -> list[int]:
        return [ceil_div(self._lines[side], _FRAGMENT[side]) for side in _SIDES]

    @cached_property
    def _summed(self) -> Indices:
        """Last is the index that lanes share out: the one that needs least padding."""

        def padding(index: str) -> float:
            return float(ceil_div(self.extents[index], DEPTH) * DEPTH / self.extents[index])

        return tuple(sorted(self.stage.summed, key=lambda i: (-padding(i), self.extents[i])))

    @cached_property
    def _rounds(self) -> list[int]:
        *outer, inner = (self.extents[index] for index in self._summed)
        return [*outer, ceil_div(inner, DEPTH)]

    @cached_property
    def _axes(self) -> Mapping[str | int, int]:
        """The box of tasks. A stationary side comes last, so that a warp can stay on its block."""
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
        return self._lines[side] % (self.block[side] * _FRAGMENT[side]) != 0

    def _line(self, side: int, task: _Task, fragment: Expression, within: Expression) -> Expression:
        return (task[side] * self.block[side] + fragment) * _FRAGMENT[side] + within

    def _point(self, task: _Task, lines: Mapping[int, Expression]) -> dict[str, Expression]:
        point = {index: value for index, value in task.items() if isinstance(index, str)}
        for side, line in lines.items():
            extents = [self.extents[index] for index in self._free[side]]
            point.update(zip(self._free[side], digits(line, extents), strict=True))
        return point

    def _source(
        self, side: int, task: _Task, line: Expression, summed: list[Expression]
    ) -> list[Expression]:
        point = self._point(task, {side: line}) | dict(zip(self._summed, summed, strict=True))
        return [point[index] for index in self.stage.inputs[self._operand(side)]]

    def _load(
        self,
        builder: KernelBuilder,
        side: int,
        task: _Task,
        rounds: list[Expression],
        moves: list[tuple[View, Variable]],
        corner: list[Expression],
    ) -> None:
        """Load one round of a side's fragments from each view, into its array from `corner` on."""
        slots = self.fragments.operand_slots(side)
        with builder.loops("f", [self.block[side], slots]) as (fragment, slot):
            within, step = self.fragments.operand(side, builder.thread % LANES, slot)
            line = self._line(side, task, fragment, within)
            if self._is_ragged(side):  # lines past the end repeat the last, and are not stored
                line = minimum(line, self._lines[side] - 1)
            depth, extent = rounds[-1] * DEPTH + step, self.extents[self._summed[-1]]
            at = self._source(side, task, builder.let("line", line), [*rounds[:-1], depth])
            for view, array in moves:
                value = cast(view.read(at), _FLOAT64)
                if extent % DEPTH:  # zero on both sides, since zero times NaN is NaN
                    value = If(less(depth, extent), value, cast(0, _FLOAT64))
                builder.assign(array[[*corner, fragment, slot]], value)

    def _declare(self, builder: KernelBuilder, side: int, rounds: list[int]) -> Held:
        shape = [*rounds, self.block[side], self.fragments.operand_slots(side)]
        return {
            (self._term(side), tensor): builder.private_array("ab"[side], shape, _FLOAT64)
            for tensor in self._tensors(side)
        }

    def preload(self, builder: KernelBuilder, views: Views) -> Held:
        for side in _SIDES:
            if self._term(side) in self.stationary:
                coordinates = self.distribution.coordinates(builder.thread // LANES)
                task = dict(zip(self._axes, coordinates, strict=True))
                held = self._declare(builder, side, self._rounds)
                with builder.loops("round", self._rounds) as rounds:
                    moves = [(views(*key), array) for key, array in held.items()]
                    self._load(builder, side, task, rounds, moves, rounds)
                return held
        return {}

    def emit(self, builder: KernelBuilder, views: Views, held: Held) -> None:
        shape = [*self.block, ACCUMULATOR_SLOTS]
        sums = [builder.private_array("c", shape, _FLOAT64) for _ in self.stage.products]
        length = 3 * self._mmas_in_task + 8 * math.prod(self.block) * len(sums)
        unroll = max(1, min(self.distribution.steps, UNROLL_BUDGET // length))
        with self.distribution.each_task(builder, builder.thread // LANES, unroll) as coordinates:
            task = dict(zip(self._axes, coordinates, strict=True))
            with builder.loops("f", shape) as entry:
                for array in sums:
                    builder.assign(array[entry], cast(0, _FLOAT64))
            self._accumulate(builder, views, held, task, sums)
            self._store(builder, views, task, sums)

    def _accumulate(
        self, builder: KernelBuilder, views: Views, held: Held, task: _Task, sums: list[Variable]
    ) -> None:
        unroll: Unroll = "fully" if held or self._mmas_in_task <= UNROLL_BUDGET // 2 else 2
        with builder.loops("round", self._rounds, unroll) as rounds:
            operands = {key: (array, rounds) for key, array in held.items()}
            for side in _SIDES:
                if self._term(side) not in self.stationary:
                    fresh = self._declare(builder, side, [])
                    moves = [(views(*key), array) for key, array in fresh.items()]
                    self._load(builder, side, task, rounds, moves, [])
                    operands |= {key: (array, []) for key, array in fresh.items()}
            with builder.loops("f", self.block) as fragments:
                for product, total in zip(self.stage.products, sums, strict=True):
                    factors = []
                    for side in _SIDES:
                        array, corner = operands[
                            self._term(side), product.operands[self._operand(side)]
                        ]
                        factors.append(array[[*corner, fragments[side], 0]])
                    builder.call("mma_float64", [total[[*fragments, 0]]], *factors)

    def _store(
        self, builder: KernelBuilder, views: Views, task: _Task, sums: list[Variable]
    ) -> None:
        with builder.loops("f", [*self.block, ACCUMULATOR_SLOTS]) as entry:
            within = self.fragments.accumulator(builder.thread % LANES, entry[-1])
            lines = {
                side: builder.let("line", self._line(side, task, entry[side], within[side]))
                for side in _SIDES
            }
            point = self._point(task, lines)
            inside = [
                less(lines[side], self._lines[side]) for side in _SIDES if self._is_ragged(side)
            ]
            with builder.when(*inside):
                for (_, result), total in zip(self.stage.products, sums, strict=True):
                    at = [point[index] for index in self.stage.output]
                    views(self.result_term, result).write(at, total[entry])

    @cached_property
    def demands(self) -> Demands:
        tasks, rounds = self.distribution.tasks, math.prod(self._rounds)
        native = replace(self.fragments, native=True)
        lane, task = np.arange(LANES), dict.fromkeys(self._axes, 0)
        last = [lines - 1 for lines in self._lines]
        touches, held, fetched = [], 0, 0
        for side in _SIDES:
            entries = self.block[side] * native.operand_slots(side)
            if self._term(side) in self.stationary:
                held = 2 * entries * rounds * len(self._tensors(side))
                continue
            fetched += 2 * entries * len(self._tensors(side))
            line, step = native.operand(side, lane, 0)
            summed = [0] * (len(self._summed) - 1) + [step % self.extents[self._summed[-1]]]
            at = self._source(side, task, minimum(line, last[side]), summed)
            touch = Touch(lanes_of(at, LANES), tasks * entries * rounds)
            touches += [(self._term(side), tensor, touch) for tensor in self._tensors(side)]

        point = self._point(task, dict(enumerate(map(minimum, native.accumulator(lane, 0), last))))
        entries = math.prod(self.block) * ACCUMULATOR_SLOTS
        touch = Touch(
            lanes_of([point[index] for index in self.stage.output], LANES), tasks * entries
        )
        touches += [(self.result_term, product.result, touch) for product in self.stage.products]
        divisions = sum(2 * self.block[side] * (len(self._free[side]) - 1) for side in _SIDES)
        return Demands(
            touches=tuple(touches),
            multiply_adds=0,
            mmas=tasks * self._mmas_in_task,
            bookkeeping=tasks * (8 + 2 * entries * len(self.stage.products) + 3 * divisions),
            held_registers=held,
            working_registers=2 * entries * len(self.stage.products)
            + 2 * fetched
            + 2 * sum(self.block)
            + _LANE_REGISTERS,
            busy_warps=tasks / self.distribution.steps,
            steps=self.distribution.steps,
        )
