"""This writes a tiled schedule as a loopy kernel."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from pymbolic.primitives import If

from feinsum.codegen.emit import Emitted
from feinsum.codegen.fragments import LANES
from feinsum.codegen.hopper.products import WARPGROUP
from feinsum.codegen.indexing import Expression, equal, less
from feinsum.device import Device
from feinsum.kernels.pieces.boxes import BoxWriter
from feinsum.kernels.pieces.copies import store_tile
from feinsum.kernels.pieces.occupancy import SCHEDULERS_PER_UNIT
from feinsum.kernels.pieces.passes import Registers, Views
from feinsum.kernels.pieces.rows import RowGroups
from feinsum.kernels.pieces.views import ScaledView, SharedView, View, Window
from feinsum.kernels.pieces.warps import Handover, Warps
from feinsum.kernels.tiled.schedule import TiledSchedule
from feinsum.plan import Tensor


def generate_launch(schedule: TiledSchedule, groups: RowGroups, device: Device) -> Emitted:
    writer = (_WriterWithLoaders if schedule.loaders else _PipelinedWriter)(
        schedule, groups, device
    )
    writer.write()
    return writer.finish()


class _TiledWriter(BoxWriter):
    def __init__(self, schedule: TiledSchedule, groups: RowGroups, device: Device) -> None:
        super().__init__(schedule, groups, device, WARPGROUP if schedule.loaders else 0)
        builder, multiply = self.builder, schedule.multiply
        self.schedule = schedule
        self.shared = {
            (term, tensor): SharedView.declare(
                builder, tensor.role, fit.layout, tensor.dtype, start, copies
            )
            for (term, tensor), (fit, start, copies) in schedule.buffers.items()
        }
        self.task = multiply.distribution.coordinates(multiply.worker(builder))
        self.employed = multiply.distribution.employs(multiply.worker(builder))

    def _barrier(self) -> None:
        self.builder.barrier()

    def _in_shared(self, turn: Expression, term: int, tensor: Tensor) -> SharedView:
        return replace(self.shared[term, tensor], turn=turn)

    def _load(self, turn: Expression, split: Expression, windows: Mapping[str, Window]) -> None:
        schedule = self.schedule
        for term, tensor in self.shared:
            if term != schedule.result_term:
                source = self.in_global(split, windows, term, tensor)
                target = self._in_shared(turn, term, tensor)
                schedule.pipeline.load(source, target, schedule.tiling.cut(schedule.indices(term)))

    def _depth(self, visit: Expression, step: Expression) -> Mapping[str, Window]:
        if self.schedule.stage.semiring.is_ordinary:  # the zeros that pad its tiles do no harm
            return {}
        return self.walk.depth(self.walk.corner(visit)[0], step)

    def _multiply(self, turn: Expression, sums: Registers, depth: Mapping[str, Window]) -> None:
        with self.builder.when(*self.employed):
            views = partial(self._in_shared, turn)
            self.schedule.multiply.accumulate(self.builder, views, sums, self.task, depth)

    def _scaled(self, views: Views, in_global: Views, term: int, result: Tensor) -> View:
        stage = self.schedule.stage
        product = next(one for one in stage.products if one.result == result)
        scales = [
            (in_global(scale, product.operands[scale]), list(map(stage.output.index, indices)))
            for scale, indices in enumerate(stage.inputs)
            if scale in self.schedule.scales
        ]
        view = views(term, result)
        return ScaledView(view, scales, product.dtype) if scales else view

    def _store(self, visit: Expression, sums: Registers) -> None:
        builder, schedule = self.builder, self.schedule
        in_global = partial(self.in_global, *self.walk.corner(visit))
        staged = [key for key in self.shared if key[0] == schedule.result_term]
        with builder.when(*self.employed):
            views = partial(self._in_shared, 0) if staged else in_global
            scaled = partial(self._scaled, views, in_global)
            schedule.multiply.store(builder, scaled, sums, self.task)
        if staged:
            self._barrier()
        for key in staged:
            store_tile(
                self.shared[key], in_global(*key), schedule.tiling.cut(schedule.stage.output)
            )


class _PipelinedWriter(_TiledWriter):
    """The loads keep their own place in the walk, so they run ahead from one tile into the next."""

    def __init__(self, schedule: TiledSchedule, groups: RowGroups, device: Device) -> None:
        super().__init__(schedule, groups, device)
        self.loading_visit = self.builder.counter("loading_visit")
        self.loading_step = self.builder.counter("loading_step")
        self.turn = self.builder.counter("turn")

    def write(self) -> None:
        builder, walk = self.builder, self.walk
        with builder.loop("ahead", self.schedule.pipeline.depth, unroll=1) as turn:
            self._load_next(turn)
        with builder.loop("visit", walk.visits, unroll=1) as visit:
            sums = self.schedule.multiply.clear_sums(builder)
            with self.schedule.multiply.each_step(builder, walk.steps, sums) as step:
                self._step(sums, self._depth(visit, step))
            self._store(visit, sums)

    def _load_next(self, turn: Expression) -> None:
        builder, walk = self.builder, self.walk
        split, windows = walk.corner(self.loading_visit)
        windows |= walk.depth(split, self.loading_step)
        with builder.when(less(self.loading_visit, walk.visits)):
            self._load(turn, split, windows)
        self.schedule.pipeline.commit(builder)
        has_more = less(self.loading_step + 1, walk.steps)
        builder.assign(self.loading_visit, self.loading_visit + If(has_more, 0, 1))
        builder.assign(self.loading_step, If(has_more, self.loading_step + 1, 0))

    def _step(self, sums: Registers, depth: Mapping[str, Window]) -> None:
        builder, schedule = self.builder, self.schedule
        schedule.pipeline.wait(builder)
        early, late = self._loading_times()
        if early is not None:
            with builder.when(*early):
                self._load_next(self.turn + schedule.pipeline.depth)
        self._multiply(self.turn, sums, depth)
        if late is not None:
            with builder.when(*late):
                self._load_next(self.turn + schedule.pipeline.depth)
        builder.assign(self.turn, schedule.pipeline.next_turn(self.turn))

    def _loading_times(self) -> tuple[list[Expression] | None, list[Expression] | None]:
        """Give the conditions under which a warp loads before it multiplies, and after."""
        if self.schedule.loads == "staggered":
            group = self.builder.thread // (SCHEDULERS_PER_UNIT * LANES) % 2
            return [equal(group, 0)], [equal(group, 1)]
        return ([], None) if self.schedule.loads == "first" else (None, [])


class _WriterWithLoaders(_TiledWriter):
    """The warps that multiply issue no loads, and wait for tiles rather than for each other."""

    def write(self) -> None:
        builder, schedule = self.builder, self.schedule
        assert schedule.loaders is not None
        warps = Warps(builder, schedule.multiply.threads, WARPGROUP)
        ring = Handover(warps, schedule.pipeline.copies(), schedule.loaders.barriers)
        for _ in warps.duties(schedule.loaders.registers):
            with builder.loop("visit", self.walk.visits, unroll=1) as visit:
                self._visit(visit, ring, warps.multiply)

    def _visit(self, visit: Expression, ring: Handover, multiplies: bool) -> None:
        builder, walk, multiply = self.builder, self.walk, self.schedule.multiply
        split, corner = walk.corner(visit)
        sums = multiply.clear_sums(builder) if multiplies else {}
        with multiply.each_step(builder, walk.steps, sums) as step:
            depth = walk.depth(split, step)
            with ring.holding(lambda copy, _: self._load(copy, split, corner | depth)) as copy:
                if multiplies:
                    self._multiply(copy, sums, self._depth(visit, step))
        if multiplies:
            if any(term == self.schedule.result_term for term, _ in self.shared):
                self._barrier()  # another warp may still be storing the last results
            with builder.in_teams_of(multiply.threads):
                self._store(visit, sums)

    def _barrier(self) -> None:
        self.builder.call("team_barrier", (), 0, self.schedule.multiply.threads)
