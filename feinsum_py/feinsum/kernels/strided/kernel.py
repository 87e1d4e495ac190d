"""Writing the strided kernel of a pattern."""

from collections.abc import Sequence
from contextlib import ExitStack
from typing import NamedTuple

import numpy as np
from pymbolic import primitives as p

from feinsum.codegen.builder import KernelBuilder, PrivateArray
from feinsum.codegen.emit import assemble, emit
from feinsum.codegen.folding import Fold
from feinsum.codegen.indexing import Expression, equal, less
from feinsum.codegen.ports import Port
from feinsum.codegen.sums import summing
from feinsum.device import Device
from feinsum.expr import Dtype, Semiring
from feinsum.kernels.strided.planning import THREADS, Pattern, Sharing
from feinsum.recipe import Argument, Code, Grid

_ANY_LENGTH = 2**48
_OFFSETS = np.dtype(np.int64)
_UNROLL = 4


class _RunTimeAxis(NamedTuple):
    extent: Expression
    strides: list[Expression]


def generate_strided(pattern: Pattern, device: Device) -> Code:
    """The sizes of the recipe's one launch are a step's `sharing`, and then its `axes`."""
    return assemble([emit(_Writer(pattern, device).write(), index_dtype=np.int64)])


class _Writer:
    def __init__(self, pattern: Pattern, device: Device) -> None:
        width, axes = 1 + len(pattern.operands), pattern.kept_axes + pattern.summed_axes
        names = [f"size{k}" for k in range(len(Sharing._fields) + width * axes)]
        self._builder = builder = KernelBuilder(device, Grid(()), THREADS[device.kind], names)
        sizes = map(builder.extent, names)
        self._sharing = Sharing(*(next(sizes) for _ in Sharing._fields))
        every = [
            _RunTimeAxis(next(sizes), [next(sizes) for _ in pattern.operands]) for _ in range(axes)
        ]
        self._kept = every[: pattern.kept_axes]
        self._inner, *self._outer = every[pattern.kept_axes :]
        self._fold = Fold(Semiring(), pattern.result)
        self._operands = [
            self._open(Argument("input", k), dtype) for k, dtype in enumerate(pattern.operands)
        ]
        self._result = self._open(Argument("output", 0), pattern.result)

    def _open(self, argument: Argument, dtype: Dtype) -> Port:
        array = self._builder.global_array(argument, (_ANY_LENGTH,), dtype)
        return Port(self._builder, [array], 1, dtype)

    def write(self) -> KernelBuilder:
        builder, sharing = self._builder, self._sharing
        lane, slot = self._place()
        total = builder.private_array("total", (), self._fold.dtype)
        builder.assign(total[()], self._fold.identity)
        quotient = p.If(less(slot, sharing.entries), 0, slot // sharing.entries)
        part = builder.let("part", quotient, np.int64)
        with builder.when(less(part, sharing.parts)):
            starts = self._offsets("start", slot - part * sharing.entries, self._kept)
            self._add_terms(total, starts, (part << sharing.block_bits) + lane)
        if builder.device.kind == "gpu":
            self._add_lanes(total, lane)
        with builder.when(less(part, sharing.parts), equal(lane, 0)):
            self._result.write([slot], total[()])
        return builder

    def _place(self) -> tuple[Expression, Expression]:
        """Give this thread's lane within its block, and the place of what the lanes write."""
        builder, sharing = self._builder, self._sharing
        number = builder.let("number", builder.block * builder.threads + builder.thread, np.int64)
        group, beside = self._split(number, sharing.stride_bits)
        row, lane = self._split(group, sharing.block_bits)
        return lane, builder.let("slot", (row << sharing.stride_bits) + beside, np.int64)

    def _split(self, number: Expression, bits: Expression) -> tuple[Expression, Expression]:
        """Give a number's high bits and its low ones."""
        high = self._builder.let("high", number >> bits, np.int64)
        return high, self._builder.let("low", number - (high << bits), np.int64)

    def _offsets(
        self, name: str, flat: Expression, axes: Sequence[_RunTimeAxis]
    ) -> list[Expression]:
        """Give each operand's offset at a point of these axes. Their padding costs one test."""
        builder = self._builder
        rest = builder.private_array("rest", (), _OFFSETS)[()]
        offsets = [builder.private_array(name, (), _OFFSETS)[()] for _ in self._operands]
        builder.assign(rest, flat)
        for offset in offsets:
            builder.assign(offset, 0)
        with ExitStack() as guards:
            for axis in axes:
                guards.enter_context(builder.when(less(1, axis.extent)))
                quotient = p.If(less(rest, axis.extent), 0, rest // axis.extent)
                slower = builder.let("slower", quotient, np.int64)
                coordinate = builder.let("coordinate", rest - slower * axis.extent, np.int64)
                builder.assign(rest, slower)
                for offset, stride in zip(offsets, axis.strides, strict=True):
                    builder.assign(offset, offset + coordinate * stride)
        return offsets

    def _add_terms(
        self, total: PrivateArray, starts: Sequence[Expression], lane: Expression
    ) -> None:
        builder, sharing, fold, inner = self._builder, self._sharing, self._fold, self._inner
        outer_lane, inner_lane = self._split(
            builder.let("lane", lane, np.int64), sharing.inner_bits
        )
        rows = self._turns(sharing.outer_terms, outer_lane, sharing.outer_bits)
        steps = self._turns(inner.extent, inner_lane, sharing.inner_bits)
        with summing(builder, "outer", [(rows, 1)], [total], fold.run) as (row,):
            flat = outer_lane + (builder.let("row", row, np.int64) << sharing.outer_bits)
            offsets = self._offsets("offset", flat, self._outer)
            firsts = [
                builder.let("first", start + offset + inner_lane * stride, np.int64)
                for start, offset, stride in zip(starts, offsets, inner.strides, strict=True)
            ]
            line = builder.private_array("line", (), fold.dtype)
            builder.assign(line[()], fold.identity)
            with summing(builder, "inner", [(steps, _UNROLL)], [line], fold.run) as (step,):
                walks = zip(self._operands, firsts, inner.strides, strict=True)
                entries = (
                    operand.read([first + step * (stride << sharing.inner_bits)])
                    for operand, first, stride in walks
                )
                builder.assign(line[()], fold.step(line[()], fold.combine(entries)))
            builder.assign(total[()], fold.step(total[()], line[()]))

    def _turns(self, count: Expression, lane: Expression, bits: Expression) -> Expression:
        """Count the things that fall to one lane, if they are dealt out in turn."""
        later = self._builder.let("later", count - 1 - lane, np.int64)
        return self._builder.let("turns", (later >> bits) + 1, np.int64)

    def _add_lanes(self, total: PrivateArray, lane: Expression) -> None:
        """Leave in each entry's first lane the sum of all its lanes in the block."""
        builder, sharing, thread = self._builder, self._sharing, self._builder.thread
        sums = builder.shared_array("sums", (builder.threads,), (1,), total.dtype, 0)
        with builder.loop("level", sharing.block_bits, unroll=1) as level:
            half = builder.let(
                "reach", p.LeftShift(1, builder.let("left", sharing.block_bits - 1 - level))
            )
            with builder.when(less(half - 1, lane), less(lane, 2 * half)):
                builder.assign(sums[[thread]], total[()])
            builder.barrier()
            with builder.when(less(lane, half)):
                other = sums[[thread + (half << sharing.stride_bits)]]
                builder.assign(total[()], self._fold.step(total[()], other))
