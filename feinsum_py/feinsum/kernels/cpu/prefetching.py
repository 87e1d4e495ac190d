"""While the steps work on one box, they ask the cache for the next, a few lines at a time.

All arrays advance together and evenly, so memory is busy during all of the arithmetic.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate, pairwise, zip_longest
from typing import NamedTuple, Self

import numpy as np

from feinsum.codegen.builder import KernelBuilder
from feinsum.codegen.indexing import Expression, ceil_div, digits, equal, less, offset
from feinsum.codegen.ports import Port
from feinsum.kernels.cpu.schedule import LINE_BYTES, ROW, BoxStep, BoxTerm, CpuSchedule
from feinsum.kernels.cpu.tasks import BoxTask
from feinsum.kernels.cpu.views import Point
from feinsum.plan import Tensor

_MOST_SLIDING_RUNS = 4
_SHORTEST_SLIDE_BYTES = 16
"""A shorter slide would ask for each line too often."""
_LONGEST_BURST = 4
"""So many lines share the cost of finding an address. More would wait for each other."""
_FEWEST_CYCLES_PER_LINE = 15
"""The first cache awaits too few lines at once to take them any faster. The second awaits more."""


class _Turn(NamedTuple):
    """A step takes a turn for each of its register tiles."""

    number: Expression
    turns: int
    stretch: tuple[float, float]
    """The step begins and ends at these fractions of the task."""

    def part_of(self, length: int) -> range:
        return range(*(round(length * fraction) for fraction in self.stretch))


class _NextBox(NamedTuple):
    """An array's next box is a grid of runs of neighbouring bytes."""

    builder: KernelBuilder
    port: Port
    corner: Sequence[Expression]
    runs: Sequence[int]
    run_bytes: int
    is_due: Sequence[Expression]
    """Of the tasks that share a box, the first asks for the next."""
    intrinsic: str

    @classmethod
    def open(
        cls, builder: KernelBuilder, schedule: CpuSchedule, task: BoxTask, term: BoxTerm, port: Port
    ) -> Self:
        """After the last box comes one that is never used. To ask for any address is harmless."""
        box, outlasted = schedule.box, schedule.outlasted(term)
        corner = task.later(builder, box, task.period(outlasted)).corner
        runs, entries = box.runs(box.tile, term)
        return cls(
            builder,
            port.selecting(corner.get(ROW, 0)),
            [corner.get(index, 0) for index in term.indices],
            runs,
            entries * term.dtype.itemsize,
            [equal(task.place[index], 0) for index in outlasted],
            "prefetch_to_l2" if _is_hurried(schedule) else "prefetch_line",
        )

    def advance(self, turn: _Turn) -> None:
        """A few long runs are followed side by side, with no branch. Others are taken in bursts."""
        part = turn.part_of(self.run_bytes)
        slide = ceil_div(len(part), turn.turns)
        if slide < _SHORTEST_SLIDE_BYTES or math.prod(self.runs) > _MOST_SLIDING_RUNS:
            self._ask_in_bursts(turn)
            return
        with self.builder.when(*self.is_due), self.builder.loops("run", self.runs) as run:
            self._ask(run, part.start + turn.number * slide, ceil_div(slide, LINE_BYTES))

    def _ask_in_bursts(self, turn: _Turn) -> None:
        builder, per_run = self.builder, ceil_div(self.run_bytes, _LONGEST_BURST * LINE_BYTES)
        lines = ceil_div(self.run_bytes, per_run * LINE_BYTES)
        if not (bursts := turn.part_of(math.prod(self.runs) * per_run)):
            return
        progress = turn.number * len(bursts)
        is_new = [less(progress % turn.turns, len(bursts))] if len(bursts) < turn.turns else []
        with (
            builder.when(*self.is_due, *is_new),
            builder.loop("burst", ceil_div(len(bursts), turn.turns), unroll=1) as within,
        ):
            number = builder.let("burst", bursts.start + progress // turn.turns + within, np.int64)
            *run, burst = digits(number, [*self.runs, per_run])
            self._ask(run, burst * lines * LINE_BYTES, lines)

    def _ask(self, run: Sequence[Expression], first_byte: Expression, lines: int) -> None:
        start = self.port.read([a + b for a, b in zip_longest(self.corner, run, fillvalue=0)])
        with self.builder.loop("line", lines, unroll=min(lines, _LONGEST_BURST)) as line:
            nbytes = offset([first_byte, line], [1, LINE_BYTES])
            self.builder.call(self.intrinsic, (), start, nbytes)


def _is_hurried(schedule: CpuSchedule) -> bool:
    """Tell whether a task has little arithmetic for each line that it asks for."""
    cycles = sum(step.cycles for step in schedule.steps if not schedule.outlasted(step.result))
    terms = (term for term in schedule.prefetched if not schedule.outlasted(term))
    nbytes = sum(schedule.box.entries(term) * term.dtype.itemsize for term in terms)
    return cycles < _FEWEST_CYCLES_PER_LINE * nbytes / LINE_BYTES


class StepPrefetcher(NamedTuple):
    """A prefetcher spreads one step's stretch of the streams over that step's register tiles."""

    step: BoxStep
    streams: Sequence[_NextBox] = ()
    stretch: tuple[float, float] = (0, 0)

    def take_turn(self, tile: Point) -> None:
        """`tile` has the register tile's number along each index."""
        counts = list(self.step.tiles.values())
        strides = (math.prod(counts[axis + 1 :]) for axis in range(len(counts)))
        turn = _Turn(offset(tile.values(), strides), math.prod(counts), self.stretch)
        for stream in self.streams:
            stream.advance(turn)


def share_prefetches(
    builder: KernelBuilder, schedule: CpuSchedule, task: BoxTask, ports: Mapping[Tensor, Port]
) -> Iterator[StepPrefetcher]:
    """Share the streams by their cycles among the steps that every task takes."""
    streams = [
        _NextBox.open(builder, schedule, task, term, ports[term.tensor])
        for term in schedule.prefetched
        if term.tensor is not None and ports[term.tensor].is_dense
    ]
    cycles = (0 if schedule.outlasted(step.result) else step.cycles for step in schedule.steps)
    moments = list(accumulate(cycles, initial=0.0))
    for step, (begin, end) in zip(schedule.steps, pairwise(moments), strict=True):
        yield StepPrefetcher(step, streams, (begin / moments[-1], end / moments[-1]))
