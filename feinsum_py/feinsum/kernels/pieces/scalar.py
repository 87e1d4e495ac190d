"""Scalar arithmetic multiplies tiles, each thread on a block of the result in registers."""

import math
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import TypeAlias

from feinsum.codegen.builder import KernelBuilder, PrivateArray, Unroll
from feinsum.codegen.folding import Fold
from feinsum.codegen.indexing import Expression, ceil_div, less, minimum
from feinsum.codegen.sums import innermost_unrolled, summing
from feinsum.errors import IllegalScheduleError
from feinsum.expr import Indices
from feinsum.kernels.pieces.access import AccessPattern
from feinsum.kernels.pieces.distribution import Distribution
from feinsum.kernels.pieces.passes import (
    UNROLL_BUDGET,
    Demands,
    Multiplication,
    Registers,
    Task,
    Views,
    lanes_in_box,
    words,
)
from feinsum.kernels.pieces.views import Window
from feinsum.plan import Stage, Tensor

_Point: TypeAlias = Mapping[str, Expression]

_LARGEST_BLOCK = 36


def block_lengths(extent: int) -> tuple[int, ...]:
    """List the lengths of a thread's block that cover `extent` with little waste."""
    lengths = {ceil_div(extent, threads) for threads in range(1, extent + 1)}
    return tuple(
        n
        for n in sorted(lengths)
        if n <= _LARGEST_BLOCK and ceil_div(extent, n) * n <= 1.2 * extent
    )


def _run(stage: Stage) -> int | None:
    runs = (Fold(stage.semiring, product.result.dtype).run for product in stage.products)
    return min(filter(None, runs), default=None)


@dataclass(frozen=True)
class ScalarPass(Multiplication):
    """A thread evaluates all that its block needs of the earlier stages, and keeps it private.

    A block's entries are interleaved with those of other threads, so that warps pattern runs.
    """

    stages: tuple[tuple[int, Stage], ...]
    """Each stage comes with the term that its result is."""
    block: tuple[int, ...]
    """A thread takes this much of each index of `order`; of a summed one, it holds partial sums."""
    lanes: int

    @cached_property
    def _local(self) -> Mapping[str, int]:
        """Count the values of each index that a thread goes through."""
        return {**self.extents, **dict(zip(self.order, self.block, strict=True))}

    @cached_property
    def _threads_along(self) -> Mapping[str, int]:
        return {index: ceil_div(self.extents[index], self._local[index]) for index in self.order}

    def _local_shape(self, indices: Indices) -> list[int]:
        return [self._local[index] for index in indices]

    def _volume(self, indices: Indices) -> int:
        return math.prod(map(self._local.__getitem__, set(indices)))

    @cached_property
    def _operands(self) -> list[tuple[Stage, int, Indices, Tensor]]:
        """List each distinct operand from outside the pass, with its stage, term and indices."""
        private = {term for term, _ in self.stages}
        return [
            (stage, term, stage.inputs[k], tensor)
            for _, stage in self.stages
            for k, term in enumerate(stage.terms)
            if term not in private
            for tensor in dict.fromkeys(product.operands[k] for product in stage.products)
        ]

    @cached_property
    def distribution(self) -> Distribution:
        held = {
            i for _, term, indices, _ in self._operands if term in self.stationary for i in indices
        }
        pinned = [
            len(self.order) - axis
            for axis, index in enumerate(self.order)
            if index in held and self._threads_along[index] > 1
        ]
        return Distribution(
            tuple(self._threads_along.values()), self.threads, max(pinned, default=0)
        )

    def _work(self, stage: Stage) -> int:
        return len(stage.products) * self._volume(stage.output + stage.summed)

    @property
    def _unroll_budget(self) -> int:
        """A CPU overlaps iterations by itself, and its compiler is slow on long code."""
        return UNROLL_BUDGET if self.lanes > 1 else UNROLL_BUDGET // 10

    def _sum_unroll(self, stage: Stage) -> Unroll:
        """Registers cannot be indexed at run time, so a sum over them is always unrolled."""
        in_registers = self.stationary.union(term for term, _ in self.stages)
        if self._work(stage) <= self._unroll_budget or in_registers.intersection(stage.terms):
            return "fully"
        return max(
            1, min(8, self._unroll_budget * self._volume(stage.summed) // self._work(stage) // 2)
        )

    @cached_property
    def _unrolled_work(self) -> int:
        """Count the multiply-adds in the code of one task."""
        return sum(
            self._work(stage)
            if (unroll := self._sum_unroll(stage)) == "fully"
            else unroll * self._work(stage) // self._volume(stage.summed)
            for _, stage in self.stages
        )

    def check(self) -> None:
        if any(self._local[index] > self.extents[index] for index in self.order):
            raise IllegalScheduleError("a thread's block is longer than the tile")
        if self._unrolled_work > 5 * self._unroll_budget:
            raise IllegalScheduleError("a pass would unroll into too much code")
        super().check()

    def _spread(self, index: str, task: _Point, local: _Point) -> Expression:
        if index not in task:
            return local[index]
        return task[index] + local[index] * self._threads_along[index]

    def _is_ragged(self, index: str) -> bool:
        return self.extents[index] % self._local[index] != 0

    def _source(self, indices: Indices, task: _Point, local: _Point) -> list[Expression]:
        """Say where to read.

        A block that sticks out reads the last entry again, and stores nothing.
        """
        return [
            minimum(self._spread(index, task, local), self.extents[index] - 1)
            if self._is_ragged(index)
            else self._spread(index, task, local)
            for index in indices
        ]

    @contextmanager
    def _each(self, builder: KernelBuilder, indices: Indices) -> Iterator[_Point]:
        """Loop over a thread's values of `indices`."""
        distinct = tuple(dict.fromkeys(indices))
        with builder.loops("i", self._local_shape(distinct)) as at:
            yield dict(zip(distinct, at, strict=True))

    @contextmanager
    def _each_term(
        self, builder: KernelBuilder, stage: Stage, sums: list[PrivateArray]
    ) -> Iterator[_Point]:
        """Loop over a thread's values of the summed indices."""
        loops = innermost_unrolled(self._local_shape(stage.summed), self._sum_unroll(stage))
        with summing(builder, "i", loops, sums, _run(stage)) as at:
            yield dict(zip(stage.summed, at, strict=True))

    @property
    def _tiles_in_run(self) -> int | None:
        _, stage = self.stages[-1]
        return (run := _run(stage)) and max(1, run // self._volume(stage.summed))

    def _point(self, task: Task) -> _Point:
        return dict(zip(self.order, task, strict=True))

    @property
    def _task_unroll(self) -> int:
        return max(
            1, min(self.distribution.steps, self._unroll_budget // (4 + self._unrolled_work))
        )

    def worker(self, builder: KernelBuilder) -> Expression:
        return builder.thread

    def preload(self, builder: KernelBuilder, views: Views) -> Registers:
        task = self._point(self.distribution.coordinates(builder.thread))
        held = {}
        for _, term, indices, tensor in self._operands:
            if term in self.stationary:
                array = builder.private_array("held", self._local_shape(indices), tensor.dtype)
                with self._each(builder, indices) as local:
                    value = views(term, tensor).read(self._source(indices, task, local))
                    builder.assign(array[[local[index] for index in indices]], value)
                held[term, tensor] = array
        return held

    def clear_sums(self, builder: KernelBuilder) -> Registers:
        sums = {}
        for term, stage in self.stages:
            shape = self._local_shape(stage.output)
            for product in stage.products:
                sums[term, product.result] = builder.private_array("sum", shape, product.dtype)
            if stage.summed:
                with builder.loops("i", shape) as at:
                    for product in stage.products:
                        identity = Fold(stage.semiring, product.result.dtype).identity
                        builder.assign(sums[term, product.result][at], identity)
        return sums

    def accumulate(
        self,
        builder: KernelBuilder,
        views: Views,
        registers: Registers,
        task: Task,
        depth: Mapping[str, Window],
    ) -> None:
        def entry(term: int, tensor: Tensor, indices: Indices, local: _Point) -> Expression:
            if (term, tensor) in registers:
                return registers[term, tensor][[local[index] for index in indices]]
            return views(term, tensor).read(self._source(indices, self._point(task), local))

        for term, stage in self.stages:
            sums = [registers[term, product.result] for product in stage.products]
            with (
                self._each_term(builder, stage, sums) as summed,
                builder.when(*self._within(stage, depth, task, summed)),
                self._each(builder, stage.output) as kept,
            ):
                local = {**summed, **kept}
                for product in stage.products:
                    uses = zip(stage.terms, product.operands, stage.inputs, strict=True)
                    fold = Fold(stage.semiring, product.result.dtype)
                    value = fold.combine(entry(*use, local) for use in uses)
                    total = entry(term, product.result, stage.output, local)
                    builder.assign(total, fold.step(total, value) if stage.summed else value)

    def _within(
        self, stage: Stage, depth: Mapping[str, Window], task: Task, summed: _Point
    ) -> list[Expression]:
        """Past its end an array reads as zero, which only a sum of products can ignore."""
        return [
            less(self._spread(index, self._point(task), summed), window.length)
            for index, window in depth.items()
            if window.length is not None and not stage.semiring.is_ordinary
        ]

    def store(self, builder: KernelBuilder, views: Views, registers: Registers, task: Task) -> None:
        term, stage = self.stages[-1]
        with self._each(builder, stage.output) as local:
            at = {index: self._spread(index, self._point(task), local) for index in stage.output}
            with builder.when(*(less(at[i], self.extents[i]) for i in at if self._is_ragged(i))):
                for _, result in stage.products:
                    value = registers[term, result][list(local.values())]
                    views(term, result).write(list(at.values()), value)

    @cached_property
    def demands(self) -> Demands:
        distribution = self.distribution
        warps = ceil_div(distribution.active, self.lanes)
        tasks = warps * distribution.tasks / distribution.active
        first = self.lanes if warps > 2 else 0  # the first warp is often luckier than the rest
        workers, zeros = range(first, first + self.lanes), (0,) * self.lanes
        task = self._point(lanes_in_box(workers, distribution.counts, distribution.active))

        def pattern(indices: Indices) -> AccessPattern:
            lanes = tuple(task.get(index, zeros) for index in indices)
            whole = (k for k, i in enumerate(indices) if self._local[i] == self.extents[i] > 1)
            return AccessPattern(lanes, tasks * self._volume(indices), frozenset(whole))

        last = self.stages[-1][1]
        patterns = [(self.result_term, result, pattern(last.output)) for _, result in last.products]
        patterns += [
            (term, tensor, pattern(indices))
            for _, term, indices, tensor in self._operands
            if term not in self.stationary
        ]
        per_pattern = 4 if distribution.divides_at_each_step else 1
        dtype = last.products[0].dtype
        work = sum(self._work(stage) for _, stage in self.stages)
        instructions = tasks * work * (4 if dtype.kind == "c" else 1)
        return Demands(
            patterns=tuple(patterns),
            multiply_adds=instructions * words(dtype) / (2 if dtype.kind == "c" else 1),
            mmas=0,
            instructions=instructions,
            bookkeeping=tasks * (3 + per_pattern * len(patterns)),
            held_registers=self._held_registers(),
            working_registers=self._working_registers(),
            busy_warps=tasks / distribution.steps,
            steps=distribution.steps,
        )

    def _held_registers(self) -> int:
        return sum(
            self._volume(indices) * math.ceil(words(tensor.dtype))
            for _, term, indices, tensor in self._operands
            if term in self.stationary
        )

    def _working_registers(self) -> int:
        """Count the registers for two neighbouring stages' sums, and some operands on their way."""
        fetched = [
            min(self._volume(tuple(set(indices) - set(stage.summed))), 8) * words(tensor.dtype)
            for stage, term, indices, tensor in self._operands
            if term not in self.stationary
        ]
        sums = [
            self._volume(stage.output) * sum(words(product.dtype) for product in stage.products)
            for _, stage in self.stages
        ]
        return math.ceil(2 * max(fetched, default=0) + max(map(sum, pairwise([0, *sums]))))
