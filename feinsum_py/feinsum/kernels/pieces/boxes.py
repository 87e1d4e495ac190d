"""The families that cut one stage into boxes share this schedule, and its split-K."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from feinsum.codegen.builder import KernelBuilder
from feinsum.codegen.emit import Emitted
from feinsum.codegen.indexing import Expression
from feinsum.device import Device
from feinsum.expr import Indices, Sizes
from feinsum.kernels.parameters import ParameterReader
from feinsum.kernels.pieces.passes import Multiplication
from feinsum.kernels.pieces.rows import RowGroups
from feinsum.kernels.pieces.tiling import Tiling, Walk
from feinsum.kernels.pieces.views import GlobalView, Window
from feinsum.kernels.pieces.warps import threads_in_block
from feinsum.plan import Stage, Tensor


@dataclass(frozen=True)
class BoxSchedule:
    groups: RowGroups
    stage: Stage
    tiling: Tiling
    multiply: Multiplication
    resident_blocks: int
    waves: int

    @property
    def result_term(self) -> int:
        return len(self.stage.inputs)

    def indices(self, term: int) -> Indices:
        return (*self.stage.inputs, self.stage.output)[term]

    @property
    def written_groups(self) -> RowGroups:
        """Give the rows as the kernels write them: into partial sums, if the sum is split."""
        splits = self.tiling.splits
        return self.groups.into_partial_sums(splits) if splits > 1 else self.groups


def split_sum(
    tiling: Tiling, reader: ParameterReader, sizes: Sizes, blocks: int, groups: RowGroups
) -> Tiling:
    """Give `tiling` the splits that the parameter `fill` asks for, with `blocks` at a time."""
    tiles = max(1, tiling.count(tiling.kept, sizes)) * len(groups.bindings)
    splits = min(reader.number("fill") * blocks // tiles, tiling.count(tiling.summed, sizes))
    if splits <= 1:
        reader.used["fill"] = 0
        return tiling
    return replace(tiling, splits=splits)


class BoxWriter:
    """A writer holds a kernel under construction, with its walk and its ports."""

    def __init__(
        self, schedule: BoxSchedule, groups: RowGroups, device: Device, loaders: int = 0
    ) -> None:
        blocks = device.limits.units * schedule.resident_blocks * schedule.waves
        grid = schedule.tiling.grid(blocks, len(groups.bindings))
        threads = threads_in_block(device, schedule.multiply.threads, loaders)
        self.builder = KernelBuilder(device, grid, threads, groups.template.size_parameters)
        self.walk = Walk(self.builder, schedule.tiling)
        self._schedule = schedule
        self._groups = groups
        self._ports = groups.open_ports(self.builder)

    def finish(self) -> Emitted:
        return self._groups.finish(self.builder, resident_blocks=self._schedule.resident_blocks)

    def in_global(
        self, split: Expression, windows: Mapping[str, Window], term: int, tensor: Tensor
    ) -> GlobalView:
        schedule = self._schedule
        is_partial = term == schedule.result_term and schedule.tiling.splits > 1
        seen = tuple(windows[index] for index in schedule.indices(term))
        return GlobalView(
            self.builder, self._ports[tensor], tensor.dtype, seen, (split,) * is_partial
        )
