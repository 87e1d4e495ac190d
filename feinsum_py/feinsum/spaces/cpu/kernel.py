"""Writing out a CPU schedule as a loopy kernel."""

import math
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace

import numpy as np
from pymbolic.primitives import LogicalNot, LogicalOr

from feinsum.codegen.builder import KernelBuilder, Unroll, Variable
from feinsum.codegen.emit import Emitted
from feinsum.codegen.folding import Fold
from feinsum.codegen.indexing import Expression, ceil_div, digits, equal, less, maximum, minimum
from feinsum.device import Device
from feinsum.expr import Indices
from feinsum.recipe import Grid
from feinsum.spaces.cpu.schedule import BLOCKS_PER_CORE, ROW, Box, Schedule, Step, Term
from feinsum.spaces.cpu.views import GlobalView, LocalView, Point, Register, View, piece_start

_LONGEST_UNROLLED_SUM = 3
"""Longer ones gain little, and are slow to compile."""


def generate_kernel(schedule: Schedule, device: Device) -> Emitted:
    box = schedule.box
    # A size parameter stands for its own number of boxes: surplus blocks end at once.
    work = tuple(
        extent if isinstance(extent := box.extents[i], str) else ceil_div(extent, box.tile[i])
        for i in schedule.walk
    )
    grid = Grid(work, limit=device.limits.units * BLOCKS_PER_CORE)
    builder = KernelBuilder(device, grid, 1, schedule.groups.template.size_parameters)
    _write_tasks(builder, schedule)
    return schedule.groups.wiring.finish(builder, index_dtype=np.int64)


def _write_tasks(builder: KernelBuilder, schedule: Schedule) -> None:
    def let(name: str, value: Expression) -> Expression:
        return builder.let(name, value, np.int64)

    box = schedule.box
    counts = {
        index: let("count", ceil_div(builder.extent(box.extents[index]), box.tile[index]))
        for index in schedule.walk
    }
    template = schedule.groups.template
    fold = Fold(template.semiring, template.output_dtypes[0])
    tasks = math.prod(counts.values())
    share = let("share", ceil_div(tasks, builder.grid.limit))
    first = let("first", builder.block * share)
    with builder.loop("visit", let("visits", minimum(tasks - first, share)), unroll=1) as visit:
        task = let("task", first + visit)
        corner = {
            index: let("corner", _corner(builder, box, index, place))
            for index, place in zip(counts, digits(task, list(counts.values())), strict=True)
        }
        views = _open_views(builder, schedule, corner)
        for step in schedule.steps:
            period = math.prod(counts[index] for index in schedule.outlasted(step.result))
            is_stale = LogicalOr((equal(visit, 0), equal(task % period, 0)))
            with builder.when(*([] if period == 1 else [is_stale])):
                _write_step(builder, box, step, views, fold)


def _corner(builder: KernelBuilder, box: Box, index: str, place: Expression) -> Expression:
    extent, tile = box.extents[index], box.tile[index]
    if isinstance(extent, int):
        return piece_start(place, tile, extent)
    return maximum(minimum(place * tile, builder.extent(extent) - tile), 0)


def _write_step(
    builder: KernelBuilder, box: Box, step: Step, views: Mapping[Term, View], fold: Fold
) -> None:
    """Axes shorter than a box get a second, small version, so that the first needs no guards."""
    in_global = {
        term: view
        for term in (*step.operands, step.result)
        if isinstance(view := views[term], GlobalView) and any(map(box.may_overhang, term.indices))
    }
    if not in_global:
        _StepWriter(builder, box, step, views, fold).write()
        return
    open_axes = filter(box.may_overhang, step.result.indices)
    is_short = LogicalOr(
        tuple(less(builder.extent(box.extents[i]), box.tile[i]) for i in open_axes)
    )
    with builder.when(LogicalNot(is_short)):
        _StepWriter(builder, box, step, views, fold).write()
    with builder.when(is_short):
        guarded = {term: replace(view, overhangs=True) for term, view in in_global.items()}
        untiled = replace(step, block=dict.fromkeys(step.block, 1))
        _StepWriter(builder, box, untiled, {**views, **guarded}, fold).write()


def _open_views(builder: KernelBuilder, schedule: Schedule, corner: Point) -> dict[Term, View]:
    box, ports = schedule.box, schedule.groups.open_ports(builder, corner.get(ROW, 0))
    views: dict[Term, View] = {
        step.result: LocalView.declare(builder, box, step.result, start)
        for step, start in zip(schedule.steps, schedule.starts, strict=False)
    }
    for step in schedule.steps:
        for term in (*step.operands, step.result):
            if term.tensor is not None:
                ahead = _next_corner(builder, schedule, term, corner)
                views[term] = GlobalView(builder, box, term, ports[term.tensor], corner, ahead)
    return views


def _next_corner(
    builder: KernelBuilder, schedule: Schedule, term: Term, corner: Point
) -> Point | None:
    box, index = schedule.box, schedule.prefetch_index(term)
    if index is None:
        return None
    last = builder.extent(box.extents[index]) - box.tile[index]
    return {**corner, index: minimum(corner[index] + box.tile[index], last)}


class _StepWriter:
    def __init__(
        self, builder: KernelBuilder, box: Box, step: Step, views: Mapping[Term, View], fold: Fold
    ) -> None:
        self.builder = builder
        self.box = box
        self.step = step
        self.views = views
        self.fold = fold
        self.vector = box.vector_of(step.result)
        self.kept = step.result.indices

    def write(self) -> None:
        builder, step, lengths = self.builder, self.step, self.box.lengths
        sums = self._registers("sums", self.kept)
        counts = {index: ceil_div(lengths[index], step.block[index]) for index in self.kept}
        with self._loops(self.kept, counts, unroll=1) as tile:
            origin = {
                i: builder.let("origin", piece_start(tile[i], step.block[i], lengths[i]), np.int64)
                for i in self.kept
            }
            self._prefetch(tile, origin)
            if len(step.operands) == 1 and not step.summed:
                with self._loops(self.kept, step.block) as within:
                    self._load(step.operands[0], origin, within, _register(sums, within))
            else:
                self._sum(sums, origin)
            with self._loops(self.kept, step.block) as within:
                self.views[step.result].store(_moved(origin, within), _register(sums, within))

    def _prefetch(self, tile: Point, origin: Point) -> None:
        """Of the register tiles that read the same part of an operand, the first asks for it."""
        start = {**origin, **dict.fromkeys(self.step.summed, 0)}
        for term in self.step.operands:
            if isinstance(view := self.views[term], GlobalView):
                firsts = (equal(tile[i], 0) for i in self.kept if i not in term.indices)
                with self.builder.when(*firsts):
                    view.prefetch(start, self.box.in_entries(self.step.block))

    def _sum(self, sums: Variable, origin: Point) -> None:
        step = self.step
        with self._loops(self.kept, step.block) as within:
            self._clear(_register(sums, within))
        products = math.prod(self.box.tile[index] for index in step.summed)
        unroll: Unroll = "fully" if products <= _LONGEST_UNROLLED_SUM else 1
        with self._loops(step.summed, self.box.tile, unroll) as depth:
            self._accumulate(sums, {**origin, **depth})

    def _accumulate(self, sums: Variable, origin: Point) -> None:
        """The operand that takes fewer registers is held in them, and the other streams past."""
        block = self.step.block
        *others, streamed = sorted(
            self.step.operands, key=lambda term: math.prod(block[i] for i in self._spanned(term))
        )
        held = {term: self._registers("held", self._spanned(term)) for term in others}
        for term, registers in held.items():
            with self._loops(self._spanned(term), block) as within:
                self._load(term, origin, within, _register(registers, within))
        passing = _register(self._registers("passing", ()), {})
        with self._loops(self._spanned(streamed), block) as outer:
            self._load(streamed, origin, outer, passing)
            with self._loops([index for index in self.kept if index not in outer], block) as inner:
                within = {**outer, **inner}
                total = _register(sums, {index: within[index] for index in self.kept})
                factors = [
                    _register(registers, {index: within[index] for index in self._spanned(term)})
                    for term, registers in held.items()
                ]
                self._take_in(total, passing, *factors)

    def _clear(self, total: Register) -> None:
        if self.fold.semiring.is_ordinary:
            self._call("clear", total)
            return
        with self.builder.loop("lane", self.vector.width) as lane:
            self.builder.assign(total(lane), self.fold.identity)

    def _take_in(self, total: Register, *factors: Register) -> None:
        if self.fold.semiring.is_ordinary:
            self._call("multiply_add" if len(factors) > 1 else "add", total, *factors)
            return
        with self.builder.loop("lane", self.vector.width) as lane:  # the compiler joins the lanes
            term = self.fold.combine(factor(lane) for factor in factors)
            self.builder.assign(total(lane), self.fold.step(total(lane), term))

    def _spanned(self, term: Term) -> Indices:
        return tuple(index for index in self.kept if index in term.indices)

    def _load(self, term: Term, origin: Point, within: Point, register: Register) -> None:
        view, point = self.views[term], _moved(origin, within)
        if self.box.lane_index in term.indices:
            view.load(point, register)
        else:
            entry = self.builder.private_array("entry", (), self.vector.dtype)[()]
            self.builder.assign(entry, view.entry(point))
            self.builder.call(self.vector.intrinsic("broadcast"), [register(0)], entry)

    def _call(self, operation: str, target: Register, *operands: Register) -> None:
        firsts = (operand(0) for operand in operands)
        self.builder.call(self.vector.intrinsic(operation), [target(0)], *firsts)

    def _registers(self, name: str, indices: Indices) -> Variable:
        shape = [*(self.step.block[index] for index in indices), self.vector.width]
        return self.builder.private_array(name, shape, self.vector.dtype)

    @contextmanager
    def _loops(
        self, indices: Sequence[str], counts: Mapping[str, int], unroll: Unroll = "fully"
    ) -> Iterator[Point]:
        with self.builder.loops("i", [counts[index] for index in indices], unroll) as counters:
            yield dict(zip(indices, counters, strict=True))


def _register(registers: Variable, within: Point) -> Register:
    return lambda lane: registers[[*within.values(), lane]]


def _moved(origin: Point, within: Point) -> Point:
    return {index: start + within.get(index, 0) for index, start in origin.items()}
