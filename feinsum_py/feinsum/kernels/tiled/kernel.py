"""This writes a tiled schedule as a loopy kernel."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from pymbolic.primitives import If

from feinsum.codegen.emit import Emitted
from feinsum.codegen.fragments import LANES
from feinsum.codegen.indexing import Expression, equal, less
from feinsum.device import Device
from feinsum.kernels.pieces.boxes import BoxWriter
from feinsum.kernels.pieces.copies import store_tile
from feinsum.kernels.pieces.occupancy import SCHEDULERS_PER_UNIT
from feinsum.kernels.pieces.passes import Registers, Views
from feinsum.kernels.pieces.rows import RowGroups
from feinsum.kernels.pieces.views import ScaledView, SharedView, View, Window
from feinsum.kernels.tiled.schedule import TiledSchedule
from feinsum.plan import Tensor


def generate_launch(schedule: TiledSchedule, groups: RowGroups, device: Device) -> Emitted:
    writer = _TiledWriter(schedule, groups, device)
    writer.write()
    return writer.finish()


class _TiledWriter(BoxWriter):
    """The loads keep their own place in the walk, so they run ahead from one tile into the next."""

    def __init__(self, schedule: TiledSchedule, groups: RowGroups, device: Device) -> None:
        super().__init__(schedule, groups, device)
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
        self.loading_visit = builder.counter("loading_visit")
        self.loading_step = builder.counter("loading_step")
        self.turn = builder.counter("turn")

    def write(self) -> None:
        builder, walk = self.builder, self.walk
        with builder.loop("ahead", self.schedule.pipeline.depth, unroll=1) as turn:
            self._load_next(turn)
        with builder.loop("visit", walk.visits, unroll=1) as visit:
            sums = self.schedule.multiply.clear_sums(builder)
            with self.schedule.multiply.each_step(builder, walk.steps, sums) as step:
                self._step(sums, self._depth(visit, step))
            self._store(visit, sums)

    def _in_shared(self, turn: Expression, term: int, tensor: Tensor) -> SharedView:
        return replace(self.shared[term, tensor], turn=turn)

    def _load_next(self, turn: Expression) -> None:
        builder, schedule, walk = self.builder, self.schedule, self.walk
        split, windows = walk.corner(self.loading_visit)
        windows |= walk.depth(split, self.loading_step)
        with builder.when(less(self.loading_visit, walk.visits)):
            for term, tensor in self.shared:
                if term != schedule.result_term:
                    indices = schedule.indices(term)
                    source = self.in_global(split, windows, term, tensor)
                    target = self._in_shared(turn, term, tensor)
                    schedule.pipeline.load(source, target, schedule.tiling.cut(indices))
        schedule.pipeline.commit(builder)
        has_more = less(self.loading_step + 1, walk.steps)
        builder.assign(self.loading_visit, self.loading_visit + If(has_more, 0, 1))
        builder.assign(self.loading_step, If(has_more, self.loading_step + 1, 0))

    def _depth(self, visit: Expression, step: Expression) -> Mapping[str, Window]:
        if self.schedule.stage.semiring.is_ordinary:  # the zeros that pad its tiles do no harm
            return {}
        return self.walk.depth(self.walk.corner(visit)[0], step)

    def _step(self, sums: Registers, depth: Mapping[str, Window]) -> None:
        builder, schedule = self.builder, self.schedule
        schedule.pipeline.wait(builder)
        early, late = self._loading_times()
        if early is not None:
            with builder.when(*early):
                self._load_next(self.turn + schedule.pipeline.depth)
        with builder.when(*self.employed):
            schedule.multiply.accumulate(
                builder, partial(self._in_shared, self.turn), sums, self.task, depth
            )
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
            builder.barrier()
        for key in staged:
            store_tile(
                self.shared[key], in_global(*key), schedule.tiling.cut(schedule.stage.output)
            )
