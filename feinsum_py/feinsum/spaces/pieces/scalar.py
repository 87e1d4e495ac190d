"""Multiplying tiles with scalar arithmetic, each thread on a block of the result in registers."""

import math
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias

import numpy as np

from feinsum.codegen.builder import KernelBuilder, Unroll, Variable
from feinsum.codegen.dtypes import add, cast, multiply
from feinsum.codegen.indexing import Expression, ceil_div, less, minimum
from feinsum.expr import Indices
from feinsum.plan import Stage, Tensor
from feinsum.spaces.pieces.banks import Touch
from feinsum.spaces.pieces.distribution import Distribution
from feinsum.spaces.pieces.multiply import UNROLL_BUDGET, Demands, Held, Pass, Views, lanes_of

_Point: TypeAlias = Mapping[str, Expression]


@dataclass(frozen=True)
class ScalarPass(Pass):
    """A thread evaluates all that its block needs of the earlier stages, and keeps it private.

    A block's entries are interleaved with those of other threads, so that warps touch runs.
    """

    stages: tuple[tuple[int, Stage], ...]
    """Each with the term that its result is."""
    block: tuple[int, ...]
    """Along each index of `order`."""
    lanes: int

    @cached_property
    def _local(self) -> Mapping[str, int]:
        """How many values of each index a thread goes through."""
        return {**self.extents, **dict(zip(self.order, self.block, strict=True))}

    @cached_property
    def _threads_along(self) -> Mapping[str, int]:
        return {index: ceil_div(self.extents[index], self._local[index]) for index in self.order}

    def _local_shape(self, indices: Indices) -> list[int]:
        return [self._local[index] for index in indices]

    def _volume(self, indices: Indices) -> int:
        return math.prod(self._local[index] for index in set(indices))

    @cached_property
    def _operands(self) -> list[tuple[Stage, int, Indices, Tensor]]:
        """Each distinct operand from outside the pass, with its stage, term and indices."""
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
    def unrolled_work(self) -> int:
        """The multiply-adds in the code of one task."""
        return sum(
            self._work(stage)
            if (unroll := self._sum_unroll(stage)) == "fully"
            else unroll * self._work(stage) // self._volume(stage.summed)
            for _, stage in self.stages
        )

    def _spread(self, index: str, task: _Point, local: _Point) -> Expression:
        if index not in task:
            return local[index]
        return task[index] + local[index] * self._threads_along[index]

    def _is_ragged(self, index: str) -> bool:
        return self.extents[index] % self._local[index] != 0

    def _source(self, indices: Indices, task: _Point, local: _Point) -> list[Expression]:
        """Where to read. A block that sticks out reads the last entry again, and stores nothing."""
        return [
            minimum(self._spread(index, task, local), self.extents[index] - 1)
            if self._is_ragged(index)
            else self._spread(index, task, local)
            for index in indices
        ]

    @contextmanager
    def _each(
        self, builder: KernelBuilder, indices: Indices, unroll: Unroll = "fully"
    ) -> Iterator[_Point]:
        """Loop over a thread's values of `indices`; `unroll` is for the innermost loop."""
        distinct = tuple(dict.fromkeys(indices))
        shape = self._local_shape(distinct)
        with (
            builder.loops("i", shape[:-1], "fully" if unroll == "fully" else 1) as outer,
            builder.loops("i", shape[-1:], unroll) as inner,
        ):
            yield dict(zip(distinct, outer + inner, strict=True))

    def preload(self, builder: KernelBuilder, views: Views) -> Held:
        task = dict(zip(self.order, self.distribution.coordinates(builder.thread), strict=True))
        held = {}
        for _, term, indices, tensor in self._operands:
            if term in self.stationary:
                array = builder.private_array("held", self._local_shape(indices), tensor.dtype)
                with self._each(builder, indices) as local:
                    value = views(term, tensor).read(self._source(indices, task, local))
                    builder.assign(array[[local[index] for index in indices]], value)
                held[term, tensor] = array
        return held

    def emit(self, builder: KernelBuilder, views: Views, held: Held) -> None:
        registers = dict(held)
        unroll = max(
            1, min(self.distribution.steps, self._unroll_budget // (4 + self.unrolled_work))
        )
        with self.distribution.each_task(builder, builder.thread, unroll) as coordinates:
            task = dict(zip(self.order, coordinates, strict=True))
            for term, stage in self.stages:
                for product in stage.products:
                    shape = self._local_shape(stage.output)
                    registers[term, product.result] = builder.private_array(
                        "sum", shape, product.dtype
                    )
                self._evaluate(builder, views, registers, task, term, stage)
            self._store(builder, views, registers, task)

    def _evaluate(
        self,
        builder: KernelBuilder,
        views: Views,
        registers: Mapping[tuple[int, Tensor], Variable],
        task: _Point,
        result_term: int,
        stage: Stage,
    ) -> None:
        def entry(term: int, tensor: Tensor, indices: Indices, local: _Point) -> Expression:
            if (term, tensor) in registers:
                return registers[term, tensor][[local[index] for index in indices]]
            return views(term, tensor).read(self._source(indices, task, local))

        if stage.summed:
            with self._each(builder, stage.output) as kept:
                for product in stage.products:
                    total = entry(result_term, product.result, stage.output, kept)
                    builder.assign(total, cast(0, product.dtype))
        with (
            self._each(builder, stage.summed, self._sum_unroll(stage)) as summed,
            self._each(builder, stage.output) as kept,
        ):
            local = {**summed, **kept}
            for product in stage.products:
                uses = zip(stage.terms, product.operands, stage.inputs, strict=True)
                value = multiply((entry(*use, local) for use in uses), product.dtype)
                total = entry(result_term, product.result, stage.output, local)
                builder.assign(total, add(total, value, product.dtype) if stage.summed else value)

    def _store(
        self,
        builder: KernelBuilder,
        views: Views,
        registers: Mapping[tuple[int, Tensor], Variable],
        task: _Point,
    ) -> None:
        term, stage = self.stages[-1]
        with self._each(builder, stage.output) as local:
            at = {index: self._spread(index, task, local) for index in stage.output}
            with builder.when(*(less(at[i], self.extents[i]) for i in at if self._is_ragged(i))):
                for _, result in stage.products:
                    value = registers[term, result][list(local.values())]
                    views(term, result).write(list(at.values()), value)

    @cached_property
    def demands(self) -> Demands:
        distribution = self.distribution
        warps = ceil_div(distribution.crew, self.lanes)
        tasks = warps * distribution.tasks / distribution.crew
        # The first warp is often luckier than the rest.
        workers = np.minimum(
            (warps > 2) * self.lanes + np.arange(self.lanes), distribution.crew - 1
        )
        task = dict(zip(self.order, distribution.coordinates(workers), strict=True))

        def touch(indices: Indices) -> Touch:
            lanes = lanes_of([task.get(index, 0) for index in indices], self.lanes)
            whole = (k for k, i in enumerate(indices) if self._local[i] == self.extents[i] > 1)
            return Touch(lanes, tasks * self._volume(indices), frozenset(whole))

        last = self.stages[-1][1]
        touches = [
            (self.result_term, product.result, touch(last.output)) for product in last.products
        ]
        held = fetched = 0
        for stage, term, indices, tensor in self._operands:
            if term in self.stationary:
                held += self._volume(indices) * _words(tensor)
            else:
                touches.append((term, tensor, touch(indices)))
                kept = tuple(index for index in indices if index not in stage.summed)
                fetched = max(fetched, min(self._volume(kept), 8) * _words(tensor))
        sums = [
            self._volume(stage.output) * sum(_words(product.result) for product in stage.products)
            for _, stage in self.stages
        ]
        work = sum(
            self._work(stage) * (4 if stage.products[0].dtype.kind == "c" else 1)
            for _, stage in self.stages
        )
        return Demands(
            touches=tuple(touches),
            multiply_adds=tasks * work,
            mmas=0,
            bookkeeping=tasks
            * (3 + (4 if distribution.divides_at_each_step else 1) * len(touches)),
            held_registers=held,
            working_registers=2 * fetched + max(map(sum, zip([0, *sums], sums, strict=False))),
            busy_warps=tasks / distribution.steps,
            steps=distribution.steps,
        )


def _words(tensor: Tensor) -> int:
    return max(1, tensor.dtype.itemsize // 4)
