"""This writes a reduction schedule as a loopy kernel."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from feinsum.codegen.emit import Emitted
from feinsum.codegen.indexing import Expression
from feinsum.device import Device
from feinsum.kernels.pieces.boxes import BoxWriter
from feinsum.kernels.pieces.passes import Pass, Registers, Views
from feinsum.kernels.pieces.rows import RowGroups
from feinsum.kernels.pieces.views import SharedView, View
from feinsum.kernels.reduction.schedule import PARTIAL_TERM, ReductionSchedule
from feinsum.plan import Tensor, arithmetic_dtype


def generate_launch(schedule: ReductionSchedule, groups: RowGroups, device: Device) -> Emitted:
    writer = _ReductionWriter(schedule, groups, device)
    writer.write()
    return writer.finish()


@dataclass(frozen=True)
class _OwnPartials:
    """This view picks the partial sums of one thread among all of them."""

    whole: View
    thread: Sequence[Expression]

    def read(self, coordinates: Sequence[Expression]) -> Expression:
        return self.whole.read([*self.thread, *coordinates])

    def write(self, coordinates: Sequence[Expression], value: Expression) -> None:
        self.whole.write([*self.thread, *coordinates], value)


class _ReductionWriter(BoxWriter):
    def __init__(self, schedule: ReductionSchedule, groups: RowGroups, device: Device) -> None:
        super().__init__(schedule, groups, device)
        self.schedule = schedule
        self.task = schedule.multiply.distribution.coordinates(self.builder.thread)
        self.employed = schedule.multiply.distribution.employs(self.builder.thread)
        self.partials: dict[Tensor, SharedView] = {}
        start = 0
        for tensor, fit in schedule.partials.items():
            dtype = arithmetic_dtype(tensor.dtype)
            self.partials[tensor] = SharedView.declare(
                self.builder, "partial", fit.layout, dtype, start
            )
            start += fit.layout.nbytes

    def write(self) -> None:
        builder, walk, multiply = self.builder, self.walk, self.schedule.multiply
        with builder.loop("visit", walk.visits, unroll=1) as visit:
            split, windows = walk.corner(visit)
            sums = multiply.clear_sums(builder)
            with (
                builder.when(*self.employed),
                multiply.each_step(builder, walk.steps, sums) as step,
            ):
                depth = walk.depth(split, step)
                operands = partial(self.in_global, split, windows | depth)
                multiply.accumulate(builder, operands, sums, self.task, depth)
            results = partial(self.in_global, split, windows)
            if self.schedule.combine:
                self._combine(self.schedule.combine, sums, results)
            else:
                with builder.when(*self.employed):
                    multiply.store(builder, results, sums, self.task)

    def _combine(self, combine: Pass, sums: Registers, results: Views) -> None:
        builder, multiply = self.builder, self.schedule.multiply
        thread = [self.task[multiply.order.index(index)] for index in self.schedule.stage.summed]

        def own_partials(_: int, tensor: Tensor) -> View:
            return _OwnPartials(self.partials[tensor], thread)

        def partials_then_results(term: int, tensor: Tensor) -> View:
            return self.partials[tensor] if term == PARTIAL_TERM else results(term, tensor)

        with builder.when(*self.employed):
            multiply.store(builder, own_partials, sums, self.task)
        builder.barrier()
        combine.emit(builder, partials_then_results, {})
        builder.barrier()
