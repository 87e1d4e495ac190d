"""While the steps work on one tile, they ask the cache for the next."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from feinsum.codegen.indexing import Expression, ceil_div, digits, equal, less, minimum
from feinsum.codegen.memory import UncheckedMemory, coordinates
from feinsum.expr.program import Access, Index
from feinsum.kernels.cpu.schedule import LINE_BYTES
from feinsum.kernels.cpu_chain.cycles import step_cycles
from feinsum.kernels.cpu_chain.schedule import CpuChainSchedule, PickedRows, Stream, StreamedArray

_MOST_UNROLLED = 8


class Portion(NamedTuple):
    stream: Stream
    lines: range
    """These count within each of the stream's runs."""


def share_prefetches(schedule: CpuChainSchedule) -> Iterator[list[Portion]]:
    """Share the prefetches among the steps by their cycles, to keep memory evenly busy."""
    weights = list(map(step_cycles, schedule.steps))
    pending = [Portion(stream, range(stream.lines_per_run)) for stream in schedule.prefetched]
    for number, weight in enumerate(weights):
        left = sum(len(lines) * math.prod(stream.runs) for stream, lines in pending)
        due, portions = left * weight / sum(weights[number:]), []
        while pending and due > 0:
            stream, lines = pending.pop(0)
            count = math.ceil(due / math.prod(stream.runs))
            portions.append(Portion(stream, lines[:count]))
            due -= len(lines[:count]) * math.prod(stream.runs)
            if lines[count:]:
                pending.insert(0, Portion(stream, lines[count:]))
        yield portions


class Prefetcher(NamedTuple):
    """A prefetcher spreads one step's portions over the turns of that step's loops."""

    memory: UncheckedMemory
    schedule: CpuChainSchedule
    first: Expression
    """This is the first element of the present tile."""
    portions: Sequence[Portion]

    def take_turn(self, counters: Sequence[Expression], counts: Sequence[int]) -> None:
        builder, turns = self.memory.builder, math.prod(counts)
        turn = sum(at * math.prod(counts[k + 1 :]) for k, at in enumerate(counters))
        for stream, lines in self.portions:
            count = ceil_div(len(lines), turns)
            bursts = ceil_div(len(lines), count)
            period = turns // bursts
            is_due = [equal(turn % period, 0)] if period > 1 else []
            is_due += [less(turn, bursts * period)] if bursts * period < turns else []
            is_few = count * math.prod(stream.runs) <= _MOST_UNROLLED
            with (
                builder.when(*is_due),
                builder.loops("run", stream.runs, "fully" if is_few else 1) as run,
                builder.loop("line", count, min(count, _MOST_UNROLLED // 2)) as within,
            ):
                line = lines.start + turn // period * count + within
                if isinstance(stream, StreamedArray):
                    self._ask_for_line(stream, run, line)
                else:
                    self._ask_for_row(stream, minimum(line, stream.lines_per_run - 1))

    def _ask_for_line(self, stream: StreamedArray, run: list[Expression], line: Expression) -> None:
        start = self.memory.array(stream.array)[[*run, self.first, *[0] * stream.inner_axes]]
        self.memory.builder.call("prefetch_line", (), start, stream.run_bytes + line * LINE_BYTES)

    def _ask_for_row(self, stream: PickedRows, row: Expression) -> None:
        """The index is not checked, since a prefetch of any address is harmless."""
        memory, builder = self.memory, self.memory.builder
        counts = [len(values) for values in stream.samples.values()]
        point = {
            index: values.start + values.step * digit
            for (index, values), digit in zip(
                stream.samples.items(), digits(row, counts), strict=True
            )
        }
        ahead = self.first + self.schedule.tile + point[stream.element]
        point[stream.element] = minimum(ahead, builder.extent(self.schedule.long) - 1)

        def read(leaf: Access | Index) -> Expression:
            if isinstance(leaf, Index):
                return point[leaf.name]
            return memory.array(leaf.array)[coordinates(leaf, point)]

        builder.call("prefetch_line", (), memory.gather(stream.gather, read), 0)
