"""This turns the warpgroup space's parameters into a schedule that fits the device."""

import math
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

from feinsum.codegen.fragments import LANES
from feinsum.codegen.hopper.products import COLUMNS, DEPTH, ROWS, WARPGROUP
from feinsum.device import Limits
from feinsum.errors import IllegalScheduleError
from feinsum.expr import BatchedEinsum, Dtype, Extent, Indices, Sizes
from feinsum.kernels.parameters import ParameterReader
from feinsum.kernels.pieces.occupancy import registers_for, shared_bytes_for
from feinsum.kernels.pieces.tiling import Tiling
from feinsum.kernels.warpgroup.boxes import BulkCopy, unbroken_end
from feinsum.kernels.warpgroup.panels import ALIGNMENT, RUN, Panels
from feinsum.kernels.warpgroup.roles import OperandRoles
from feinsum.kernels.warpgroup.schedule import (
    HALF,
    PARTS,
    SPLIT,
    GlobalArray,
    Loops,
    Ring,
    Span,
    WarpgroupSchedule,
)
from feinsum.kernels.warpgroup.sums import SUM, SumLayout
from feinsum.recipe import Argument

_OTHER_REGISTERS = 28
_WIDE_ENOUGH = 32
_LONGEST_UNSHIFTED = 64
"""Shifting does not repay storing the ends of so short a line apart."""


def plan_schedule(
    expr: BatchedEinsum,
    result_dtype: Dtype,
    roles: OperandRoles,
    reader: ParameterReader,
    sizes: Sizes,
    limits: Limits,
) -> WarpgroupSchedule:
    tile = {**dict.fromkeys(expr.extents, 1), SPLIT: 1, HALF: 2, PARTS: RUN}
    tile |= {index: reader.number(f"tile_{index}") for group in roles.groups for index in group}
    warpgroups, resident = reader.number("warpgroups"), reader.number("blocks")
    intermediate, sums = _lay_out_sums(expr, roles, tile, warpgroups)
    registers = _OTHER_REGISTERS + sums.slots
    if intermediate:
        registers += intermediate.slots if roles.folds else intermediate.slots * 5 // 4

    def check_registers(loaders: int) -> None:
        if registers > registers_for(limits, WARPGROUP * warpgroups + loaders, resident):
            raise IllegalScheduleError(f"about {registers} registers for a thread do not fit")

    check_registers(LANES)  # early, since that refuses many points
    loops = _plan_loops(expr, roles, tile, reader, sizes, limits.units * resident)

    operands = tuple(
        GlobalArray(Argument("input", n), indices, operand.dtype)
        for n, (indices, operand) in enumerate(zip(expr.inputs, expr.rows[0], strict=True))
    )
    result = GlobalArray(Argument("output", 0), expr.output, result_dtype)
    if loops.visits.splits > 1:
        result = GlobalArray(Argument("scratch", 0), (SPLIT, *expr.output), SUM)
    rings = _operand_rings(operands, roles, loops, intermediate or sums, sums, sizes)
    loaders = LANES if all(ring.boxes for ring in rings.values()) else WARPGROUP
    reads_early = roles.folds or not roles.pair
    early = tuple(n for n in roles.weights if reads_early and n not in rings)
    registers += sum((intermediate or sums).entries_of(expr.inputs[n]) for n in early)
    check_registers(loaders)
    staging = _staging(result, sums, loops.visits, reader, sizes)
    start = warpgroups * staging.copies * staging.panels.nbytes if staging else 0
    room = shared_bytes_for(limits, resident) - ALIGNMENT  # which holds the barriers
    rings, end = _allocate(rings, reader, start, room)
    return WarpgroupSchedule(
        expr=expr,
        roles=roles,
        dtype=operands[next(iter(roles.factors))].dtype,
        operands=operands,
        result=result,
        loops=loops,
        warpgroups=warpgroups,
        loaders=loaders,
        intermediate=intermediate,
        sums=sums,
        rings=rings,
        early=early,
        staging=staging,
        barriers=end,
        resident_blocks=resident,
        waves=reader.number("waves"),
    )


def _lay_out_sums(
    expr: BatchedEinsum, roles: OperandRoles, tile: Mapping[str, int], warpgroups: int
) -> tuple[SumLayout | None, SumLayout]:
    """The warpgroups share out the first of the rows' indices that the tile has several of."""
    rows, depth, links, columns = (math.prod(tile[i] for i in group) for group in roles.groups)
    shared = next((index for index in roles.rows if tile[index] > 1), roles.rows[-1])
    if rows % (ROWS * warpgroups) or tile[shared] % warpgroups:
        raise IllegalScheduleError(f"each warpgroup needs a box with a multiple of {ROWS} rows")
    if (roles.depth and depth % DEPTH) or (roles.last is not None and links % DEPTH):
        raise IllegalScheduleError(f"the tensor cores take steps of {DEPTH} terms")
    lengths = {i: n for i in roles.depth + roles.links if isinstance(n := expr.extents[i], int)}
    if any(tile[index] >= 2 * max(DEPTH, n) for index, n in lengths.items()):
        # That only wastes work, and has crashed NVIDIA's compiler.
        raise IllegalScheduleError("the tile is mostly past the end of its sum")
    widths = [math.prod(tile[index] for index in roles.first_columns)]
    if any(width not in COLUMNS for width in widths + [columns] * bool(roles.columns)):
        raise IllegalScheduleError("the tensor cores take 8 to 256 columns, in eights")
    own = {**tile, shared: tile[shared] // warpgroups}
    if warpgroups > 1 and isinstance(n := expr.extents[shared], int) and own[shared] >= n:
        raise IllegalScheduleError("the first warpgroup would have all the rows")

    def layout(group: Indices) -> SumLayout:
        return SumLayout.of(own, *(tuple(i for i in g if tile[i] > 1) for g in (roles.rows, group)))

    intermediate = layout(roles.first_columns) if roles.has_intermediate else None
    return intermediate, layout(roles.columns or (PARTS,))


def _plan_loops(
    expr: BatchedEinsum,
    roles: OperandRoles,
    tile: Mapping[str, int],
    reader: ParameterReader,
    sizes: Sizes,
    blocks: int,
) -> Loops:
    extents: dict[str, Extent] = {**expr.extents, HALF: 2}
    once = Tiling(extents, tile, (), ())
    first, second = (expr.inputs[n] for n in roles.leading)
    leader = {"output": expr.output, "first": first, "second": second}[reader.word("walk")]
    # Blocks that run together share tiles of the leader, and move through it in its own order.
    kept = sorted(expr.output, key=lambda i: leader.index(i) if i in leader else len(leader))
    larger = max(expr.inputs, key=lambda indices: math.prod(once.array_shape(indices, sizes)))
    summed = [i for i in dict.fromkeys((*larger, *expr.extents)) if i not in expr.output]
    depth = tuple(i for i in summed if i in roles.depth or not roles.has_intermediate)
    visits = Tiling(extents, tile, tuple(kept), depth)
    links = Tiling(extents, tile, (), tuple(i for i in summed if i not in depth))
    may_sweep = roles.last is not None and not links.varies(links.summed)
    if may_sweep and once.varies(roles.columns) and reader.number("sweep"):
        visits = replace(visits, kept=tuple(index for index in kept if index not in roles.columns))
        return Loops(visits, visits, links, replace(once, summed=roles.columns))
    outer, tiles = links.summed or depth, max(1, visits.count(visits.kept, sizes))
    splits = min(reader.number("fill") * blocks // tiles, visits.count(outer, sizes))
    if splits <= 1:
        reader.used["fill"] = 0
        return Loops(visits, visits, links, once)
    split = Tiling({**extents, SPLIT: splits}, tile, visits.kept, outer, splits)
    if links.summed:
        return Loops(split, replace(once, summed=depth), split, once)
    return Loops(split, split, links, once)


def _operand_rings(
    operands: tuple[GlobalArray, ...],
    roles: OperandRoles,
    loops: Loops,
    weighed: SumLayout,
    gated: SumLayout,
    sizes: Sizes,
) -> dict[int, Ring]:
    visits, rings = loops.visits, {}
    overshot = visits.summed if visits.splits > 1 else ()
    for n, (lines, steps) in roles.factors.items():
        along, across = (steps, lines) if operands[n].indices[-1] in steps else (lines, steps)
        panels = Panels.of(visits.tile, along, across)
        ring = _ring(operands[n], panels, visits, sizes, overshot)
        inner = loops.sweep if n == roles.last else loops.depth
        rings[n] = ring._replace(span=_span(ring.array, loops, inner.summed))
    for n in roles.weights + roles.gates:
        layout, innermost = (gated, loops.sweep.summed) if n in roles.gates else (weighed, ())
        if beside := _beside(layout, operands[n], visits.tile, visits):
            ring = _ring(operands[n], beside, visits, sizes, overshot)
            rings[n] = ring._replace(span=_span(ring.array, loops, innermost))
    return rings


def _staging(
    result: GlobalArray, sums: SumLayout, visits: Tiling, reader: ParameterReader, sizes: Sizes
) -> Ring | None:
    if not ((panels := _beside(sums, result, sums.tile, visits)) and reader.number("stores")):
        return None
    shared = sums.rows[0]
    is_even = isinstance(n := visits.extents[shared], int) and n % visits.tile[shared] == 0
    ring = _ring(result, panels, visits, sizes, () if is_even else (shared,))
    copies = reader.number("stores", at_most=None if ring.boxes else 1)
    is_long = sums.tile[result.indices[-1]] > _LONGEST_UNSHIFTED
    return ring._replace(copies=copies, shifts=ring.shifts and is_long)


def _ring(
    array: GlobalArray, panels: Panels, visits: Tiling, sizes: Sizes, overshot: Indices = ()
) -> Ring:
    boxes = BulkCopy.of(array.moved_indices, panels, visits.extents, sizes, overshot)
    last = array.moved_indices[-1]
    (length,), tile = visits.array_shape((last,), sizes), panels.tile[last]
    is_odd = length % (RUN if isinstance(visits.extents[last], str) else 2) != 0
    shifts = not boxes and is_odd and last == panels.along[-1] and tile % RUN == 0
    return Ring(array, boxes.panels if boxes else panels, boxes, shifts)


def _beside(
    sums: SumLayout, array: GlobalArray, tile: Mapping[str, int], visits: Tiling
) -> Panels | None:
    """Lay out a tile that goes with the sums, if it has whole runs.

    A warp's lanes reach into neighbouring lines, unless that leaves the lines too short.
    """
    if not sums.fills(array.indices):
        return None
    lanes, indices = (sums.columns[-1], sums.rows[-1]), array.moved_indices
    spanned = tuple(index for index in indices if tile[index] > 1)
    others = tuple(index for index in spanned if index == array.indices[-1] or index not in lanes)
    layouts = []
    for joinable in (others, spanned):
        along = unbroken_end(indices, joinable, tile, visits.extents)
        across = tuple(index for index in (*others, *lanes) if index not in along)
        with suppress(IllegalScheduleError):
            layouts.append(Panels.of(tile, along, across))
    return max(layouts, key=lambda panels: min(panels.width, _WIDE_ENOUGH), default=None)


def _span(array: GlobalArray, loops: Loops, innermost: Indices) -> Span:
    """Find the innermost loop that changes an operand's tile, unless it is the innermost of all."""
    nest, varies = (loops.visits.kept, loops.links.summed, innermost), loops.visits.varies
    spans: tuple[Span, ...] = ("block", "visit", "link")
    own = [tuple(index for index in loop if index in array.indices) for loop in nest]
    level = max((n for n, loop in enumerate(own, 1) if varies(loop)), default=0)
    return spans[level] if any(map(varies, nest[level:])) else "use"


def _allocate(
    rings: Mapping[int, Ring], reader: ParameterReader, start: int, room: int
) -> tuple[dict[int, Ring], int]:
    """Tiles that change at every use get as many copies as `stages` asks for, and as fit."""
    fixed = {n: 1 if one.span == "block" else 2 for n, one in rings.items() if one.span != "use"}
    left = room - start - sum(copies * rings[n].panels.nbytes for n, copies in fixed.items())
    stage = max(1, sum(ring.panels.nbytes for n, ring in rings.items() if n not in fixed))
    if left < stage:
        raise IllegalScheduleError("the tiles do not fit shared memory")
    stages, placed = reader.number("stages", at_most=left // stage), {}
    for n, ring in rings.items():
        placed[n] = ring._replace(copies=fixed.get(n, stages), start=start)
        start += placed[n].copies * ring.panels.nbytes
    return placed, start
