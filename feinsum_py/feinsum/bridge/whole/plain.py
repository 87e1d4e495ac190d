"""A launch of statements that have no schedule. Those over one box share their loops."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import numpy as np

from feinsum.bridge.drafts import Drafting
from feinsum.bridge.ends import Consumer, End
from feinsum.bridge.host import Host
from feinsum.bridge.whole.tasks import BoxStatement
from feinsum.bridge.whole.variables import count_iterations
from feinsum.codegen.builder import KernelBuilder
from feinsum.codegen.emit import assemble
from feinsum.codegen.hosted import Scheduled
from feinsum.codegen.indexing import Expression, ceil_div, equal, minimum
from feinsum.device import Device
from feinsum.expr import Extent
from feinsum.kernels.cpu.schedule import most_blocks
from feinsum.kernels.nest import each_entry
from feinsum.recipe import Argument, Grid

_THREADS = 256
_BLOCKS_PER_UNIT = 16
_WORK_PER_CPU_BLOCK = 4096
"""Fewer iterations than this do not repay waking a core."""


def add_plain_launch(host: Host, statements: Sequence[BoxStatement], device: Device) -> None:
    """The builder writes the loops, and a store at each place where a statement then goes."""
    sizes: dict[Expression, str] = {}
    boxes: dict[tuple[Extent, ...], list[BoxStatement]] = {}
    for statement in statements:
        extents = [one.extent for one in statement.loops.values()]
        names = (
            n if isinstance(n, int) else sizes.setdefault(n, f"N{len(sizes)}") for n in extents
        )
        boxes.setdefault(tuple(names), []).append(statement)
    work = max(count_iterations(statement.ranges.values()) for statement in statements)
    builder = _builder(device, work, list(sizes.values()))
    each_point = each_entry if builder.threads > 1 else _each_in_share
    index_type = host.kernel.index_dtype.numpy_dtype.type
    ends: dict[Argument, End] = {}
    for shape, members in boxes.items():
        with each_point(builder, shape) as coordinates:
            at = [builder.let("at", coordinate, index_type) for coordinate in coordinates]
            for statement in members:
                argument = Argument("output", len(ends))
                ends[argument] = Consumer(statement.instruction, statement.loops, shape)
                builder.assign(builder.global_array(argument, shape, np.dtype(np.int32))[at], 0)
    drafting = Drafting(dense=())
    (draft,) = drafting.drafts(assemble([drafting.finish(builder, index_dtype=np.int64)]))
    values = {Argument("size", k): n for k, n in enumerate(sizes)}
    host.add_launch(draft, ends, values, Scheduled("plain", ()))


def _builder(device: Device, work: int, size_parameters: Sequence[str]) -> KernelBuilder:
    limits = device.limits
    if limits.lanes > 1:
        threads = min(_THREADS, limits.threads_per_block)
        blocks = min(ceil_div(work, threads), limits.units * _BLOCKS_PER_UNIT)
    else:
        threads = 1
        blocks = min(ceil_div(work, _WORK_PER_CPU_BLOCK), most_blocks(limits.units))
    return KernelBuilder(device, Grid((), limit=max(blocks, 1)), threads, size_parameters)


@contextmanager
def _each_in_share(builder: KernelBuilder, shape: Sequence[Extent]) -> Iterator[list[Expression]]:
    """Give a CPU's block a run of the longest axis, in loops out of which work can be hoisted."""
    if not shape:
        with builder.when(equal(builder.block, 0)):
            yield []
        return
    longest = shape.index(max(shape, key=lambda n: n if isinstance(n, int) else math.inf))
    counts = [builder.extent(extent) for extent in shape]
    share = builder.let("share", ceil_div(counts[longest], builder.grid.limit), np.int64)
    first = builder.let("first", builder.block * share, np.int64)
    counts[longest] = builder.let("count", minimum(counts[longest] - first, share), np.int64)
    with builder.loops("i", counts, unroll=1) as point:
        point[longest] += first
        yield point
