"""In the kernel of a permutation, each block copies boxes."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache

import numpy as np

from feinsum.codegen.builder import KernelBuilder, Variable
from feinsum.codegen.emit import assemble, emit
from feinsum.codegen.indexing import Expression, ceil_div, digits, less, minimum
from feinsum.codegen.ports import Port
from feinsum.device import Device
from feinsum.expr import Sizes
from feinsum.kernels.pieces.copies import store_tile
from feinsum.kernels.pieces.pipeline import SoftwarePipeline
from feinsum.kernels.pieces.views import GlobalView, SharedView, Window
from feinsum.kernels.transpose.schedule import Permutation, WideTile
from feinsum.recipe import Argument, Code, Grid

_USUAL_THREADS = 256
_MOST_BLOCKS = 2**22
_COALESCED_BYTES = 256
"""A run this long, in both arrays, needs no detour through shared memory."""
_PADDED_FROM = 16
_UNROLLED_ENTRIES = 4
_LANES_ACROSS = 8
"""So many rows of a tile that is padded by 16 bytes lie in different banks."""


def transpose_code(
    permutation: Permutation,
    sizes: Sizes,
    size_parameters: tuple[str, ...],
    device: Device,
    tile_kib: int,
    threads: int = _USUAL_THREADS,
) -> Code:
    """Permute input 0 into output 0. A CPU takes one thread, whatever `threads` is."""
    box = permutation.box(sizes, 1024 * tile_kib)
    return _generate(permutation, box, threads, device, size_parameters)


@lru_cache(maxsize=64)
def _generate(
    permutation: Permutation,
    box: tuple[int, ...],
    threads: int,
    device: Device,
    size_parameters: tuple[str, ...],
) -> Code:
    is_cpu = device.limits.lanes == 1
    threads = 1 if is_cpu else min(threads, device.limits.threads_per_block)
    builder = KernelBuilder(device, _grid(permutation, box), threads, size_parameters)
    copy = _BoxCopy(builder, permutation, box)
    last = len(box) - 1
    keeps_last_axis = permutation.order[last] == last
    with copy.each_box():
        if is_cpu and keeps_last_axis:
            copy.in_loops()
        elif is_cpu:
            copy.in_loops_through_cache()
        elif keeps_last_axis and (
            last == 0 or box[last] * permutation.itemsize >= _COALESCED_BYTES
        ):
            copy.through_registers()
        elif tiles := permutation.wide_tiles(box, device.limits.shared_bytes_per_block):
            copy.through_two_tiles(tiles)
        else:
            copy.through_shared_memory()
    return assemble([emit(builder, index_dtype=np.int64)])


def _grid(permutation: Permutation, box: Sequence[int]) -> Grid:
    """Launch a block for each box, or somewhat fewer where the extents are not known."""
    axes = list(zip(permutation.shape, box, strict=True))
    work = tuple(ceil_div(n, piece) if isinstance(n, int) else n for n, piece in axes)
    per_block = math.prod(piece for n, piece in axes if isinstance(n, str))
    # loopy checks subscripts against the limit, and the block's number may be one of them.
    boxes = math.prod(n if isinstance(n, int) else _MOST_BLOCKS for n in work)
    return Grid(work, per_block, max(1, min(boxes, _MOST_BLOCKS)))


class _BoxCopy:
    """Axes are numbered as in the source."""

    def __init__(
        self, builder: KernelBuilder, permutation: Permutation, box: tuple[int, ...]
    ) -> None:
        self._builder = builder
        self._permutation = permutation
        self._box = box
        self._axes = range(len(box))
        shape, order = permutation.shape, permutation.order
        self._lengths = [builder.extent(extent) for extent in shape]
        is_small = all(isinstance(n, int) for n in shape) and math.prod(self._lengths) < 2**31
        self._integer: type[np.integer] = np.int32 if is_small else np.int64
        source = builder.global_array(Argument("input", 0), shape, permutation.source_dtype)
        self._source = Port(builder, [source], len(shape), permutation.source_dtype)
        permuted = [shape[axis] for axis in order]
        target = builder.global_array(Argument("output", 0), permuted, permutation.target_dtype)
        self._target = Port(builder, [target], len(shape), permutation.target_dtype)
        self._corner: list[Expression] = []
        self._filled: list[Expression] = []
        """These are the extents of the part of the box that is within the array."""

    @contextmanager
    def each_box(self) -> Iterator[None]:
        builder, grid = self._builder, self._builder.grid
        counts = [
            builder.let("boxes", ceil_div(length, piece), self._integer)
            for length, piece in zip(self._lengths, self._box, strict=True)
        ]
        total = builder.let("total", math.prod(counts), self._integer)
        if isinstance(total, int) and total <= grid.limit:
            self._locate(builder.block, counts)
            yield
            return
        wanted = ceil_div(math.prod(map(builder.extent, grid.work)), grid.per_block)
        blocks = builder.let("blocks", wanted, np.int64)
        blocks = min(blocks, grid.limit) if isinstance(blocks, int) else blocks
        if not isinstance(blocks, int):
            blocks = builder.let("blocks", minimum(blocks, grid.limit), np.int64)
        visits = builder.let("visits", (total + blocks - 1 - builder.block) // blocks, np.int64)
        with builder.loop("visit", visits, unroll=1) as visit:
            self._locate(builder.let("box", visit * blocks + builder.block, np.int64), counts)
            yield
            if builder.shared_bytes:
                builder.barrier()

    def _locate(self, number: Expression, counts: Sequence[Expression]) -> None:
        """Boxes that continue each other's runs come in turn, and so share the cache's lines."""
        builder, order = self._builder, self._permutation.order
        cut = [axis for axis in self._axes if counts[axis] != 1]
        fastest = dict.fromkeys([axis for axis in order if axis in cut][-1:] + cut[-1:])
        axes = [axis for axis in order if axis not in fastest] + list(reversed(fastest))
        places = dict(zip(axes, digits(number, [counts[axis] for axis in axes]), strict=True))
        for axis, (length, piece) in enumerate(zip(self._lengths, self._box, strict=True)):
            corner = builder.let("corner", places[axis] * piece, self._integer)
            is_whole = piece == 1 or (isinstance(length, int) and length % piece == 0)
            self._corner.append(corner)
            self._filled.append(
                piece if is_whole else builder.let("filled", minimum(length - corner, piece))
            )

    def in_loops(self) -> None:
        with self._walk(self._permutation.order) as within:
            self._write(within, self._read(within))

    def in_loops_through_cache(self) -> None:
        """Read in place, the source's rows would evict each other before they were used up."""
        tile = self._tile()
        with self._walk(self._axes) as within:
            self._builder.assign(tile[within], self._read(within))
        with self._walk(self._permutation.order) as within:
            self._write(within, tile[within])

    @contextmanager
    def _walk(self, axes: Sequence[int]) -> Iterator[list[Expression]]:
        """Visit the box with one thread, the last of `axes` fastest."""
        *outer, inner = (self._filled[axis] for axis in axes)
        with (
            self._builder.loops("entry", outer, unroll=1) as slow,
            self._builder.loop("entry", inner, unroll=_UNROLLED_ENTRIES) as fast,
        ):
            counters = [*slow, fast]
            yield [counters[axes.index(axis)] for axis in self._axes]

    def through_registers(self) -> None:
        held = self._load()
        with self._sweep(self._axes) as (steps, within):
            self._write(within, held[steps])

    def through_shared_memory(self) -> None:
        builder, tile = self._builder, self._tile()
        held = self._load()
        with self._sweep(self._axes) as (steps, within):
            builder.assign(tile[within], held[steps])
        builder.barrier()
        with self._sweep(self._permutation.order) as (_, within):
            self._write(within, tile[within])

    def through_two_tiles(self, tiles: Sequence[WideTile]) -> None:
        """Both arrays move 16 bytes at a time, and entries change places within shared memory."""
        builder, order, pipeline = self._builder, self._permutation.order, SoftwarePipeline(0)
        (first, second), dtype = tiles, self._permutation.source_dtype
        before = SharedView.declare(builder, "source", first.layout, dtype, 0)
        after = SharedView.declare(builder, "target", second.layout, dtype, first.layout.nbytes)
        pipeline.load(self._view(self._source, self._axes), before, first.cut)
        pipeline.commit(builder)
        pipeline.wait(builder)
        ends = [self._axes[-1], order[-1]]  # a warp covers a patch of both
        turning = [axis for axis in self._axes if axis not in ends] + ends
        with self._sweep(turning, _LANES_ACROSS) as (_, within):
            builder.assign(after.read([within[axis] for axis in order]), before.read(within))
        builder.barrier()
        store_tile(after, self._view(self._target, order), second.cut)

    def _view(self, port: Port, axes: Sequence[int]) -> GlobalView:
        lengths = [None if isinstance(filled, int) else filled for filled in self._filled]
        windows = tuple(Window(self._corner[axis], lengths[axis]) for axis in axes)
        return GlobalView(self._builder, port, self._permutation.source_dtype, windows)

    def _tile(self) -> Variable:
        dtype = self._permutation.source_dtype
        return self._builder.shared_array("tile", self._box, _padded_strides(self._box), dtype, 0)

    def _load(self) -> Expression:
        """All of a thread's loads are under way before it waits for one."""
        counts = list(map(ceil_div, self._box, self._spread(self._axes)))
        held = self._builder.private_array("held", counts, self._permutation.source_dtype)
        with self._sweep(self._axes) as (steps, within):
            self._builder.assign(held[steps], self._read(within))
        return held

    def _spread(self, axes: Sequence[int], most: int | None = None) -> list[int]:
        """Count the threads along each axis: the last of `axes` gets up to `most` of them first."""
        spread, left = [1] * len(self._box), self._builder.threads
        for axis in reversed(axes):
            offered = min(left, most) if most and axis == axes[-1] else left
            spread[axis] = ceil_div(self._box[axis], ceil_div(self._box[axis], offered))
            left //= spread[axis]
        return spread

    @contextmanager
    def _sweep(
        self, axes: Sequence[int], most: int | None = None
    ) -> Iterator[tuple[list[Expression], list[Expression]]]:
        """Visit the box. A thread's entries lie at constant distances, so it divides only once."""
        builder, spread = self._builder, self._spread(axes, most)
        places = digits(builder.thread, [spread[axis] for axis in axes])
        first = [builder.let("first", places[axes.index(axis)]) for axis in self._axes]
        busy = math.prod(spread)
        conditions = [less(builder.thread, busy)] if busy < builder.threads else []
        with builder.loops("step", list(map(ceil_div, self._box, spread))) as steps:
            within = [steps[axis] * spread[axis] + first[axis] for axis in self._axes]
            conditions += [
                less(within[axis], filled)
                for axis, filled in enumerate(self._filled)
                if not isinstance(filled, int) or filled % spread[axis]
            ]
            with builder.when(*conditions):
                yield steps, within

    def _read(self, within: Sequence[Expression]) -> Expression:
        return self._source.read([self._corner[axis] + within[axis] for axis in self._axes])

    def _write(self, within: Sequence[Expression], value: Expression) -> None:
        order = self._permutation.order
        self._target.write([self._corner[axis] + within[axis] for axis in order], value)


def _padded_strides(box: Sequence[int]) -> list[int]:
    """Odd strides put the entries along any outer axis in different banks."""
    strides = [1]
    for extent in reversed(box[1:]):
        stride = strides[0] * extent
        strides.insert(0, stride | 1 if stride >= _PADDED_FROM else stride)
    return strides
