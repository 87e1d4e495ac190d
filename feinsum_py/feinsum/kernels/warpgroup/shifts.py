"""Threads move a tile whose lines begin at odd addresses, and still take 16 bytes at a time."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from pymbolic.primitives import If, LogicalAnd

from feinsum.codegen.indexing import Expression, less, minimum
from feinsum.kernels.pieces.distribution import Distribution
from feinsum.kernels.pieces.views import GlobalView, SharedView
from feinsum.kernels.warpgroup.panels import RUN

_MOST_UNROLLED_STEPS = 8


def load_shifted(source: GlobalView, target: SharedView) -> None:
    shape = target.layout.shape
    with _each_part(source, shape, shape[-1] // RUN) as (line, run, length):
        at = [*line, RUN * run]
        entry = source.port.read(source.locate(at))
        source.builder.call("load_shifted", [target.read(at)], entry, length - RUN * run)


def store_shifted(source: SharedView, target: GlobalView) -> None:
    """Store each line's aligned runs, and then its two ends entry by entry."""
    builder, shape = target.builder, source.layout.shape
    with _each_part(target, shape, shape[-1] // RUN) as (line, run, length):
        at, following = [*line, RUN * run], [*line, minimum(RUN * run + RUN, shape[-1] - RUN)]
        runs = source.read(at), source.read(following)
        target.port.write_shifted(target.locate(at), runs, length - RUN * run)
    with _each_part(target, shape, 2 * RUN) as (line, end, length):
        place = builder.let("place", If(less(end, RUN), end, length - 2 * RUN + end))
        with builder.when(less(-1, place), less(place, length)):
            target.port.write(target.locate([*line, place]), source.read([*line, place]))


@contextmanager
def _each_part(
    tile: GlobalView, shape: Sequence[int], parts: int
) -> Iterator[tuple[list[Expression], Expression, Expression]]:
    """Share out so many parts of each line, and give its length, which is 0 outside the array."""
    builder, window = tile.builder, tile.windows[-1]
    tasks = Distribution((*shape[:-1], parts), builder.threads)
    unroll = min(tasks.steps, _MOST_UNROLLED_STEPS)
    with tasks.each_step(builder, builder.thread, unroll, repeats=True) as (_, (*line, part)):
        length = shape[-1] if window.length is None else minimum(window.length, shape[-1])
        if inside := tile.inside(line):
            length = If(LogicalAnd(tuple(inside)), length, 0)
        # loopy would refuse a part past the array's end if it could work out its place.
        yield line, builder.let("part", part), builder.let("length", length)
