"""Tiles are copied between global and shared memory, 16 bytes at a time where alignment allows."""

import math
from collections.abc import Callable
from typing import TypeAlias

from pymbolic.primitives import LogicalAnd, LogicalNot

from feinsum.codegen.builder import Unroll
from feinsum.codegen.definitions import COPY_WIDTHS
from feinsum.codegen.indexing import Expression, digits, equal, less
from feinsum.device import Feature
from feinsum.kernels.pieces.distribution import Distribution
from feinsum.kernels.pieces.layout import Cut, SharedLayout
from feinsum.kernels.pieces.views import GlobalView, SharedView

_Move: TypeAlias = Callable[[list[Expression], int, list[Expression]], None]
"""A move takes coordinates, the bytes to move from there on, and the conditions that they exist."""

_MOST_UNROLLED_STEPS = 16
_LARGE_BYTES = 80_000


def load_whole(source: GlobalView, target: SharedView) -> None:
    """Load an array once. A large one needs more loads in flight."""
    builder = source.builder
    unroll = _MOST_UNROLLED_STEPS if target.layout.nbytes > _LARGE_BYTES else 4
    entries = Distribution(target.layout.shape, builder.threads)
    with entries.each_task(builder, builder.thread, unroll) as at:
        target.write(at, source.read(at))


def load_tile(
    source: GlobalView, target: SharedView, cut: Cut, fetches_lines: bool = False
) -> None:
    """Start loading a tile. Where copies are asynchronous, `wait_for_loads` ends it.

    What sticks out of the array becomes zero, so a sum may run over all of the tile.
    """
    builder = source.builder
    is_async = Feature.ASYNC_COPY in builder.device.features
    kind = ("line_async" if fetches_lines else "async") if is_async else "wide"

    def move(at: list[Expression], width: int, inside: list[Expression]) -> None:
        is_worthwhile = is_async or width > target.layout.itemsize
        if source.port.is_dense and width in COPY_WIDTHS and is_worthwhile:
            intrinsic = f"load_{kind}{width}"
            entry = source.port.read(source.locate(at))
            builder.call(
                intrinsic, [target.read(at)], entry, LogicalAnd(tuple(inside)) if inside else 1
            )
        else:
            builder.assign(target.read(at), source.read(at))

    _copy(source, target.layout, cut, move)


def store_tile(source: SharedView, target: GlobalView, cut: Cut) -> None:
    def move(at: list[Expression], width: int, inside: list[Expression]) -> None:
        with target.builder.when(*inside):
            if width > source.layout.itemsize:
                target.port.write_wide(target.locate(at), source.read(at), width)
            else:
                target.port.write(target.locate(at), source.read(at))

    _copy(target, source.layout, cut, move)


def _copy(tile: GlobalView, layout: SharedLayout, cut: Cut, move: _Move) -> None:
    """Copy in wide pieces if the array's address and length allow it, else entry by entry."""
    builder = tile.builder
    first, width = layout.contiguous_run(cut)
    if width == 1 or width * layout.itemsize not in COPY_WIDTHS or not tile.port.is_dense:
        _copy_in_pieces(tile, layout, first, 1, move, _MOST_UNROLLED_STEPS)
        return
    conditions = [equal(tile.port.misalignment(), 0)]
    inner, length = math.prod(layout.shape[cut.axis + 1 :]), tile.windows[cut.axis].length
    if inner % width and length is not None:
        if cut.axis == 0:  # only the last tile may end inside a piece
            conditions.append(equal(length * inner % width, 0))
        elif isinstance(cut.extent, str):  # every other run may begin inside one
            conditions.append(equal(builder.extent(cut.extent) * inner % width, 0))
    is_aligned = LogicalAnd(tuple(conditions))
    with builder.when(is_aligned):
        _copy_in_pieces(tile, layout, first, width, move, _MOST_UNROLLED_STEPS)
    with builder.when(LogicalNot(is_aligned)):
        _copy_in_pieces(tile, layout, first, 1, move, 1)


def _copy_in_pieces(
    tile: GlobalView, layout: SharedLayout, first: int, width: int, move: _Move, most_unrolled: int
) -> None:
    """The axes from `first` on form unbroken runs, of which `width` entries move at once."""
    builder, run = tile.builder, layout.shape[first:]
    pieces = Distribution((*layout.shape[:first], math.prod(run) // width), builder.threads)
    unroll: Unroll = min(pieces.steps, most_unrolled) if builder.threads > 1 else 1
    with pieces.each_task(builder, builder.thread, unroll) as (*corner, piece):
        inside = tile.inside(corner)
        if run and (length := tile.windows[first].length) is not None:
            inside.append(less(piece * width, length * math.prod(run[1:])))
        move([*corner, *digits(piece * width, run)], width * layout.itemsize, inside)
