"""A short stage before one on tensor cores is computed as the lanes load their fragments."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from feinsum.codegen.builder import KernelBuilder, Unroll
from feinsum.codegen.indexing import Expression
from feinsum.kernels.pieces.mma import MmaPass
from feinsum.kernels.pieces.passes import Demands, Registers, Task, Views, words
from feinsum.kernels.pieces.views import Window, unguarded

_MOST_INNER_ROUNDS = 8
_UNROLLED_MMAS = 48


@dataclass(frozen=True)
class FactoredMmaPass(MmaPass):
    """Short outer indices of the sum go innermost, so that a factor without them is loaded once."""

    @property
    def sums_wide_factors(self) -> bool:
        """Tell whether lanes sum the entries of a fragment in the tensor cores' own dtype."""
        return self._arithmetic == self._dtype and any(m.own_sum[1:] for m in self._matrices)

    @property
    def _is_turned(self) -> bool:
        return math.prod(self._rounds[:-1]) <= _MOST_INNER_ROUNDS

    @property
    def _round_unroll(self) -> Unroll:
        """The assembler starts all loads of a long unrolled sum at once, and then spills."""
        if self.stationary or self._mmas_in_task <= _UNROLLED_MMAS:
            return "fully"
        return max(2, _UNROLLED_MMAS * self._rounds[-1] // self._mmas_in_task)

    @property
    def _task_unroll(self) -> int:
        return max(1, min(super()._task_unroll, _UNROLLED_MMAS // self._mmas_in_task))

    @property
    def _is_peeled(self) -> bool:
        """A ragged last round comes after the loop, which then needs no guard."""
        is_ragged = self._sum.steps % self._depth != 0 and self._rounds[-1] > 1
        return is_ragged and self._is_turned and self._round_unroll != "fully"

    def _may_overrun(self, last_round: Expression) -> bool:
        return isinstance(last_round, int) if self._is_peeled else super()._may_overrun(last_round)

    def emit(self, builder: KernelBuilder, views: Views, held: Registers) -> None:
        """Compilers take no guarded load out of a loop, and results past the end are not stored."""
        super().emit(builder, lambda term, tensor: unguarded(views(term, tensor)), held)

    def accumulate(
        self,
        builder: KernelBuilder,
        views: Views,
        registers: Registers,
        task: Task,
        depth: Mapping[str, Window],
    ) -> None:
        if not self._is_turned:
            super().accumulate(builder, views, registers, task, depth)
            return
        *short, long = self._rounds
        loops: list[tuple[int, Unroll]] = [(long - self._is_peeled, self._round_unroll)]
        loops += [(count, "fully") for count in short]
        with self._summing(builder, registers, loops) as (last, *others):
            self._multiply(builder, views, registers, task, [*others, last])
        if self._is_peeled:
            with builder.loops("round", short) as others:
                self._multiply(builder, views, registers, task, [*others, long - 1])

    def _keeps_factors(self, side: int) -> bool:
        return self._is_turned

    @cached_property
    def demands(self) -> Demands:
        arithmetic = 0
        for side, matrix in enumerate(self._matrices):
            terms = (len(matrix.operands) - 1) * len(matrix.own_sum) * len(matrix.distinct)
            arithmetic += terms * self._fragment_entries(side) * math.prod(self._rounds)
        arithmetic *= self.distribution.tasks * self._parts.components
        return replace(super().demands, multiply_adds=arithmetic * words(self._arithmetic))
