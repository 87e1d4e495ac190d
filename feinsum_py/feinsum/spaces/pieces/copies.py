"""Copying tiles between global and shared memory, 16 bytes at a time where alignment allows."""

import math
from collections.abc import Callable
from typing import TypeAlias

from pymbolic.primitives import LogicalAnd, LogicalNot

from feinsum.codegen.builder import KernelBuilder
from feinsum.codegen.indexing import Expression, digits, equal
from feinsum.codegen.intrinsics import COPY_WIDTHS
from feinsum.device import Feature
from feinsum.spaces.pieces.distribution import Distribution
from feinsum.spaces.pieces.layout import Layout
from feinsum.spaces.pieces.views import GlobalView, SharedView

_Move: TypeAlias = Callable[[list[Expression], int], None]
"""Moves this many bytes from these coordinates on."""

_MOST_UNROLLED_STEPS = 16


def load_whole(source: GlobalView, target: SharedView, layout: Layout) -> None:
    """Load a small array once."""
    builder = source.builder
    with Distribution(layout.shape, builder.threads).each_task(builder, builder.thread, 4) as at:
        target.write(at, source.read(at))


def load_tile(source: GlobalView, target: SharedView, layout: Layout, long: Expression) -> None:
    """Start loading a tile. Where copies are asynchronous, `wait_for_loads` ends it."""
    builder = source.builder
    is_async = Feature.ASYNC_COPY in builder.device.features

    def move(at: list[Expression], width: int) -> None:
        entry = source.port.read(source.locate(at))
        if width in COPY_WIDTHS and (is_async or width > layout.itemsize):
            builder.call(f"load_{'async' if is_async else 'wide'}{width}", [target.read(at)], entry)
        else:
            builder.assign(target.read(at), entry)

    _copy(builder, source, layout, long, move)


def store_tile(source: SharedView, target: GlobalView, layout: Layout, long: Expression) -> None:
    def move(at: list[Expression], width: int) -> None:
        if width > layout.itemsize:
            target.port.write_wide(target.locate(at), source.read(at), width)
        else:
            target.port.write(target.locate(at), source.read(at))

    _copy(target.builder, target, layout, long, move)


def _copy(
    builder: KernelBuilder, tile: GlobalView, layout: Layout, long: Expression, move: _Move
) -> None:
    """A full, aligned tile moves in wide pieces; any other, entry by entry with a bounds check.

    `long` is the array's whole extent along the cut axis.
    """
    assert tile.cut_axis is not None
    first, width = layout.contiguous_run(tile.cut_axis)
    if width * layout.itemsize not in COPY_WIDTHS:
        width = 1
    outer, run = layout.shape[:first], layout.shape[first:]

    conditions = [equal(tile.window.length, layout.shape[tile.cut_axis])]
    if width > 1:
        conditions.append(equal(tile.port.misalignment(), 0))
        inner = math.prod(layout.shape[tile.cut_axis + 1 :])
        if tile.cut_axis > 0 and inner % width:
            conditions.append(equal(long * inner % width, 0))
    easy = LogicalAnd(tuple(conditions))

    pieces = Distribution((*outer, math.prod(run) // width), builder.threads)
    unroll = min(pieces.steps, _MOST_UNROLLED_STEPS) if builder.threads > 1 else 1
    with builder.when(easy), pieces.each_task(builder, builder.thread, unroll) as (*corner, piece):
        move([*corner, *digits(piece * width, run)], width * layout.itemsize)

    entries = Distribution((*outer, math.prod(run)), builder.threads)
    with builder.when(LogicalNot(easy)), entries.each_task(builder, builder.thread, 1) as task:
        at = [*task[:-1], *digits(task[-1], run)]
        with builder.when(*tile.inside(at)):
            move(at, layout.itemsize)
