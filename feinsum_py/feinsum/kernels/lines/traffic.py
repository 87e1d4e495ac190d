"""A step's traffic is counted in passes through the load/store unit, for one element."""

import math
from collections.abc import Iterator

from feinsum.expr import Extent
from feinsum.expr.program import Access, Gather, Program
from feinsum.expr.program.formulas import accesses, nodes
from feinsum.kernels.lines.schedule import LineStep, MappedStep, within_element
from feinsum.kernels.pieces.access import LINE_BYTES, AccessPattern, LaneCoordinates
from feinsum.kernels.pieces.passes import lanes_in_box

LANES = 32
_ZEROS = (0,) * LANES
_PASSES_PER_STORED_SECTOR = 1.0
_PASSES_PER_ADDED_RUN = 3.0
_LINES_PER_RUN = 1.3
"""Indices along an array's last axis mostly count up, but such a run may straddle two lines."""
_MANY_ELEMENTS = 2**12


def block_patterns(mapped: MappedStep, access: Access, tile: int, run: int) -> list[AccessPattern]:
    """The first two warps stand for all. The second starts in mid-element, as most do."""
    warps = math.ceil(tile // run * mapped.threads / LANES)
    samples = min(2, warps)
    count = mapped.reads_of(access) * run * warps / samples
    return [
        AccessPattern(_lanes(mapped, access, tile // run, run, warp), count)
        for warp in range(samples)
    ]


def _lanes(
    mapped: MappedStep, access: Access, runs: int, run: int = 1, warp: int = 0
) -> LaneCoordinates:
    """Give a warp's coordinates in a tile of an array, with the element first."""
    threads = range(warp * LANES, (warp + 1) * LANES)
    element, *place = lanes_in_box(threads, (runs, *mapped.counts))
    point = dict(zip(mapped.along_threads, place, strict=True))
    axes = (point.get(str(s), _ZEROS) for s, _ in within_element(access, mapped.step.long))
    return element if run == 1 else tuple(n * run for n in element), *axes


def shared_passes(step: LineStep, access: Access) -> float:
    """Count those of reading or writing an exchange that has no bank conflicts."""
    return step.entries(access) * max(4, access.dtype.itemsize) / LINE_BYTES


def global_passes(mapped: MappedStep, chain: Program, computed: frozenset[object]) -> float:
    """Count those of all that the step loads, gathers, stores and scatters."""
    step, passes = mapped.step, 0.0
    for access in step.reads:
        if access.array not in computed and step.long in access.array.shape:
            passes += _lines_and_sectors(mapped, access)[0]
    for operator in step.operators:
        if set(operator.indices) & set(mapped.along_threads):
            passes += _lines_and_sectors(mapped, operator)[0]
    for statement in step.statements:
        gathers = {node for node in nodes(statement.value) if isinstance(node, Gather)}
        passes += _LINES_PER_RUN * sum(_runs(mapped, gather) for gather in gathers)
        if statement.into and statement.into.is_indirect:
            passes += _PASSES_PER_ADDED_RUN * _runs(mapped, statement.into)
            passes += sum(
                _lines_and_sectors(mapped, one)[0] for one in _indices(statement.into, step.long)
            )
        elif statement.target in chain.stored:
            passes += _PASSES_PER_STORED_SECTOR * _lines_and_sectors(mapped, statement.access)[1]
    return passes


def _indices(gather: Gather, long: Extent) -> Iterator[Access]:
    return (access for access in accesses(gather) if long in access.array.shape)


def _lines_and_sectors(mapped: MappedStep, access: Access) -> tuple[float, float]:
    long = mapped.step.long
    shape = [_MANY_ELEMENTS if extent == long else int(extent) for extent in access.array.shape]
    strides = [math.prod(shape[axis + 1 :]) for axis in range(len(shape))]
    is_streamed = long in access.array.shape
    strides.insert(0, strides.pop(access.array.shape.index(long)) if is_streamed else 0)
    pattern = AccessPattern(_lanes(mapped, access, LANES), mapped.reads_of(access))
    lines, sectors = pattern.in_global(tuple(strides), access.dtype.itemsize)
    return lines * mapped.threads / LANES, sectors * mapped.threads / LANES


def _runs(mapped: MappedStep, gather: Gather) -> float:
    """Count the runs of neighbouring entries that warps touch, with a run for each last index."""
    last = [node for node in nodes(gather.positions[-1]) if not isinstance(node, Gather)]
    names = [
        one.indices[-1:] if isinstance(one, Access) else (getattr(one, "name", ""),) for one in last
    ]
    fastest = {name for ending in names for name in ending}.intersection(mapped.along_threads)
    entries = math.prod(mapped.step.kept.values())
    if mapped.width(gather) > 1:
        return entries * gather.dtype.itemsize / LINE_BYTES
    return entries / min(LANES // 2, max((mapped.step.kept[i] for i in fastest), default=1))
