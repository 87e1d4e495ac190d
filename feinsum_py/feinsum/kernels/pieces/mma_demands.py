"""This counts the accesses, instructions and registers that a product on tensor cores takes."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np

from feinsum.codegen.fragments import ACCUMULATOR_SLOTS, LANES, Fragments
from feinsum.expr import Dtype, Indices
from feinsum.kernels.pieces.access import AccessPattern, LaneCoordinates
from feinsum.kernels.pieces.mma_shape import SIDES, MmaShape, real_dtype
from feinsum.kernels.pieces.passes import Demands, lanes_in_box, lanes_of, words
from feinsum.plan import Tensor

_ZEROS = (0,) * LANES
_CONVERSION_COST = 3
"""Widening one operand takes this many instructions."""
_LANE_REGISTERS = 12
"""These registers hold where a lane sits in each fragment."""


class MmaDemands(MmaShape):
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
        sides = [side for side in SIDES if not set(indices).isdisjoint(self._free[side])]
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
            is_converted = real_dtype(dtype) != self._dtype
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
        for side in SIDES:
            entries = self._fragment_entries(side) * len(self._matrices[side].distinct)
            registers = entries * len(parts.operands[side]) * words(self._dtype)
            if self._term(side) in self.stationary:
                held = registers * math.prod(self._rounds)
            else:
                fetched += registers
                patterns += self._operand_patterns(side)
                preparing += self._preparing(side) * math.prod(self._rounds)
        sums = math.prod(self._sums_shape) * ACCUMULATOR_SLOTS * len(products) * parts.sums
        divisions = sum(2 * self.block[side] * (len(self._free[side]) - 1) for side in SIDES)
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
            working_registers=math.ceil(working + sum(map(self._kept_registers, SIDES))),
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
        [lanes_of(native.operand(side, lanes, 0), LANES) for side in SIDES],
        lanes_of(native.accumulator(lanes, 0), LANES),
        [native.operand_slots(side) for side in SIDES],
    )
