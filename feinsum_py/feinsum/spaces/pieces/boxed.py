"""What the spaces that cut one stage into boxes have in common, split sums above all."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from feinsum.codegen.builder import KernelBuilder
from feinsum.codegen.indexing import Expression
from feinsum.device import Device
from feinsum.expr import Indices, Sizes
from feinsum.plan import Stage, Tensor
from feinsum.recipe import Allowances
from feinsum.spaces.pieces.cost import Launching, Load
from feinsum.spaces.pieces.multiply import Multiplication
from feinsum.spaces.pieces.reading import Reading
from feinsum.spaces.pieces.residency import estimate_registers
from feinsum.spaces.pieces.rows import RowGroups
from feinsum.spaces.pieces.tiling import Tiling, Walk
from feinsum.spaces.pieces.views import GlobalView, Window

WAVES = (1, 2, 4, 16, 64)
FILLS = (0, 1, 2, 4)
"""The sum is split until the tiles fill the device this many times; 0 leaves it whole."""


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

    def launches(self, device: Device) -> list[RowGroups]:
        splits = self.tiling.splits
        groups = self.groups.into_partial_sums(splits) if splits > 1 else self.groups
        return groups.split(device.limits)

    def add_traffic(self, load: Load, sizes: Sizes, device: Device) -> None:
        tiling = self.tiling
        blocks = device.limits.units * self.resident_blocks // len(self.groups.bindings)
        inputs = len(self.groups.template.arrays)
        for position, (indices, itemsize, fresh) in enumerate(self.groups.arrays()):
            if not indices:
                continue
            if position < inputs:
                fresh, share = fresh * tiling.fresh_share(indices, itemsize, sizes, blocks), 1.0
            else:  # partial sums are read again
                share = (2 if tiling.splits > 1 else 1) / tiling.steps(sizes)
            load.add_traffic(tiling.shape(indices), tiling.cut(indices), itemsize, fresh, share)

    def launching(self, sizes: Sizes, ahead: float | None) -> Launching:
        tiling = self.tiling
        tiles = tiling.count(tiling.kept, sizes) * tiling.splits * len(self.groups.bindings)
        registers = estimate_registers([self.multiply])
        return Launching(
            tiles, tiling.steps(sizes), self.resident_blocks, self.waves, registers, ahead
        )


def split_sum(
    tiling: Tiling, reading: Reading, sizes: Sizes, blocks: int, groups: RowGroups
) -> Tiling:
    """`tiling` with as many splits as the parameter `fill` asks for, given `blocks` at a time."""
    tiles = max(1, tiling.count(tiling.kept, sizes)) * len(groups.bindings)
    splits = min(reading.number("fill") * blocks // tiles, tiling.count(tiling.summed, sizes))
    if splits <= 1:
        reading.used["fill"] = 0
        return tiling
    return replace(tiling, splits=splits)


def fills(allowed: Allowances) -> tuple[int, ...]:
    return FILLS if allowed.scratch_bytes != 0 else FILLS[:1]


class BoxWriter:
    """A kernel under construction, with its walk and its ports."""

    def __init__(self, schedule: BoxSchedule, groups: RowGroups, device: Device) -> None:
        blocks = device.limits.units * schedule.resident_blocks * schedule.waves
        grid = schedule.tiling.grid(blocks, len(groups.bindings))
        self.builder = KernelBuilder(
            device, grid, schedule.multiply.threads, groups.template.size_parameters
        )
        self.walk = Walk(self.builder, schedule.tiling)
        self._schedule = schedule
        self._ports = groups.open_ports(self.builder)

    def in_global(
        self, split: Expression, windows: Mapping[str, Window], term: int, tensor: Tensor
    ) -> GlobalView:
        schedule = self._schedule
        is_partial = term == schedule.result_term and schedule.tiling.splits > 1
        seen = tuple(windows[index] for index in schedule.indices(term))
        return GlobalView(
            self.builder, self._ports[tensor], tensor.dtype, seen, (split,) * is_partial
        )
