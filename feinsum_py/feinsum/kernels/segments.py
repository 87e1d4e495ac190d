"""This kernel adds up contributions in a fixed order, with a thread for each entry of the target.

Row r gets the entries of the source at `order[starts[r]:starts[r + 1]]`, one after another. Its
inputs are the source, `starts` and `order`. Segments are short, so their sums need no carries.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from feinsum.codegen.builder import KernelBuilder, PrivateArray
from feinsum.codegen.dtypes import add, cast, widened
from feinsum.codegen.emit import assemble, emit
from feinsum.codegen.indexing import Expression, ceil_div, less
from feinsum.device import Device
from feinsum.expr import Dtype, Extent
from feinsum.kernels.nest import NestSchedule, each_entry
from feinsum.recipe import Argument, Code, Count

_LOADS_IN_FLIGHT = {"gpu": 4, "cpu": 1}
"""A GPU's thread would otherwise wait for each term before it asks for the next."""
_MOST_COMPONENTS_IN_A_THREAD = 8
_LIGHT_BYTES = 12
_ANY_LENGTH = [2**31 - 1]
"""The data says how long the inputs are."""


@dataclass(frozen=True)
class SegmentSums:
    """Each axis of the target numbers rows, is at a constant, or has components."""

    shape: tuple[Extent, ...]
    rows: tuple[int, ...]
    constants: tuple[tuple[int, int], ...]
    """These pair an axis with its coordinate."""
    components: tuple[tuple[int, Count], ...]
    """These pair an axis with the entries of the source from one component to the next."""
    dtype: Dtype
    index_dtype: Dtype
    """It can number the entries of every array."""
    adds: bool
    """If set, the sums are added to what the target holds, and do not replace it."""

    @property
    def axes_in_a_thread(self) -> list[int]:
        """List the few components that lie apart in the target, and share a thread's indices."""
        axes, count = [], 1
        for axis, _ in self.components:
            extent, is_outer = self.shape[axis], axis < max(self.rows, default=0)
            if (
                is_outer
                and isinstance(extent, int)
                and 0 < count * extent <= _MOST_COMPONENTS_IN_A_THREAD
            ):
                axes.append(axis)
                count *= extent
        return axes


def generate_segment_sums(
    sums: SegmentSums, device: Device, size_parameters: Sequence[str]
) -> Code:
    inner = sums.axes_in_a_thread
    spread = sorted({*sums.rows, *dict(sums.components)} - {*inner})
    grid = tuple(sums.shape[axis] for axis in spread)
    builder = NestSchedule().builder(grid, size_parameters, device)
    starts = builder.global_array(Argument("input", 1), _ANY_LENGTH, sums.index_dtype)
    target = builder.global_array(Argument("output", 0), sums.shape, sums.dtype)
    inner_shape = [int(sums.shape[axis]) for axis in inner]
    with each_entry(builder) as coordinates:
        here: dict[int, Expression] = dict(sums.constants)
        here |= {
            k: builder.let("at", c, np.int64) for k, c in zip(spread, coordinates, strict=True)
        }
        points = [here | dict(zip(inner, at, strict=True)) for at in np.ndindex(*inner_shape)]
        row: Expression = 0
        for axis in sums.rows:
            row = row * builder.extent(sums.shape[axis]) + here[axis]
        row = builder.let("row", row, np.int64)
        first = builder.let("first", starts[[row]], sums.index_dtype.type)
        length = builder.let("length", starts[[row + 1]] - first)
        totals = _add_up(builder, sums, first, length, points)
        with builder.when(*[less(0, length)] * sums.adds):
            for number, point in enumerate(points):
                entry, total = target[[point[k] for k in sorted(point)]], totals[[number]]
                builder.assign(entry, add(entry, total, sums.dtype) if sums.adds else total)
    # A thread with one small total has few loads in flight, so the device must be full of them.
    is_light = len(points) == 1 and sums.dtype.itemsize + sums.index_dtype.itemsize <= _LIGHT_BYTES
    resident = max(1, device.limits.threads_per_unit // builder.threads) if is_light else 1
    return assemble([emit(builder, resident_blocks=resident, index_dtype=sums.index_dtype.type)])


def _add_up(
    builder: KernelBuilder,
    sums: SegmentSums,
    first: Expression,
    length: Expression,
    points: Sequence[dict[int, Expression]],
) -> PrivateArray:
    """Add up one segment for each of a thread's entries of the target."""
    source = builder.global_array(Argument("input", 0), _ANY_LENGTH, sums.dtype)
    order = builder.global_array(Argument("input", 2), _ANY_LENGTH, sums.index_dtype)
    strides = {axis: math.prod(map(builder.extent, count)) for axis, count in sums.components}
    shifts = [sum(point[axis] * step for axis, step in strides.items()) for point in points]
    width, zero = _LOADS_IN_FLIGHT[builder.device.kind], cast(0, sums.dtype)
    totals = builder.private_array("totals", [len(points)], sums.dtype)
    places = builder.private_array("places", [width], sums.index_dtype)
    terms = builder.private_array("terms", [width, len(points)], sums.dtype)
    for number in range(len(points)):
        builder.assign(totals[[number]], zero)
    with builder.loop("round", builder.let("rounds", ceil_div(length, width)), unroll=1) as turn:
        with builder.loop("load", width) as k, builder.when(less(turn * width + k, length)):
            builder.assign(places[[k]], order[[first + turn * width + k]])
        with builder.loop("load", width) as k:
            for number, shift in enumerate(shifts):
                builder.assign(terms[[k, number]], zero)
                with builder.when(less(turn * width + k, length)):
                    builder.assign(terms[[k, number]], source[[widened(places[[k]]) + shift]])
        with builder.loop("term", width) as k:
            for number in range(len(points)):
                builder.assign(
                    totals[[number]], add(totals[[number]], terms[[k, number]], sums.dtype)
                )
    return totals
