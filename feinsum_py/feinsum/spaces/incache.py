"""The in-cache space runs a whole chain as one CPU kernel.

A block takes a run of tiles of elements through the chain, whose intermediates stay in local
memory. It does the work on operators alone once.

- `order`: as in the on-chip space.
- `tile`: the elements in a tile.
- `lanes<n>`: the axis along the lanes, such as `axis1`, where results have the chain's n-th shape.
- `registers`: as in the CPU space.
- `prefetch`: with 1, the steps ask the cache for the next tile of the inputs and results. With 2,
  they also ask for the rows that it gathers and adds to.
"""

import random
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property

from feinsum.expr import Extent
from feinsum.kernels.cpu.registers import register_budgets
from feinsum.kernels.cpu_chain.kernel import generate_cpu_chain
from feinsum.kernels.cpu_chain.planning import CpuChainPlanner
from feinsum.kernels.cpu_chain.schedule import CpuChainSchedule
from feinsum.kernels.parameters import ParameterReader
from feinsum.kernels.pieces.arrays import with_updates
from feinsum.plan.fusion.steps import Step, order_steps
from feinsum.recipe import Code, Params
from feinsum.spaces.base import Choices
from feinsum.spaces.cost.cpu_chain import estimate_cpu_chain, split_seconds
from feinsum.spaces.descent import ranked
from feinsum.spaces.modelled import SweptSpace
from feinsum.spaces.whole_chain import WholeChainSpace

_TILES = (1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128)
_SEED_TILES = (1, 8, 24)
_MOST_PRODUCTS = 32
"""Each product takes time to generate and to build."""


class InCacheSpace(SweptSpace[CpuChainSchedule], WholeChainSpace):
    name = "incache"
    version = 1
    distinguishing = ("order",)
    seeds_improved = 3

    def applies(self) -> bool:
        if self.device.limits.lanes > 1 or not self._is_one_chain():
            return False
        return bool(self._orders and self._legal_seeds)

    def beats_splitting(self) -> bool:
        return self.beats(split_seconds(self.expr, self.sizes, self.device))

    @cached_property
    def _orders(self) -> Mapping[int, Sequence[Step]]:
        """One strand follows another, so that few intermediates live at a time."""
        return {
            order: order_steps(factorised, self._long, together=1)
            for order, factorised in self._factorisations.items()
            if sum(bool(one.einsum) for one in factorised.statements) <= _MOST_PRODUCTS
        }

    @cached_property
    def _lane_names(self) -> Mapping[tuple[Extent, ...], str]:
        """Arrays of one shape are computed with the same lanes, so they suit each other."""
        shapes = (step[0].target.shape for steps in self._orders.values() for step in steps)
        return {shape: f"lanes{n}" for n, shape in enumerate(dict.fromkeys(filter(None, shapes)))}

    def _list_choices(self) -> Choices:
        return {
            "order": tuple(self._orders),
            "tile": tuple(n for n in _TILES if isinstance(self._long, str) or n <= self._long),
            **{name: _axis_names(shape) for shape, name in self._lane_names.items()},
            "registers": register_budgets(self.device.limits.vector_bytes),
            "prefetch": (0, 1, 2) if self.expr.gathers else (0, 1),
        }

    def _plan(self, reader: ParameterReader) -> CpuChainSchedule:
        def lane_axis(shape: tuple[Extent, ...]) -> int:
            return _axis_names(shape).index(reader.word(self._lane_names[shape]))

        order = reader.number("order")
        planner = CpuChainPlanner(self.expr, self._long, lane_axis, reader, self.device.limits)
        return planner.plan(self._factorisations[order], self._orders[order])

    def _estimate(self, schedule: CpuChainSchedule) -> float:
        return estimate_cpu_chain(schedule, self.sizes, self.device)

    def _write(self, schedule: CpuChainSchedule) -> Code:
        return with_updates(generate_cpu_chain(schedule, self.device), self.expr)

    def _seeds(self, generator: random.Random) -> Iterator[Params]:
        """Each choice of lanes gets the tile that suits it."""
        for seed in self._lane_seeds():
            tiled = ranked(self, ({**seed, "tile": tile} for tile in _SEED_TILES))
            yield from (best.params for best in tiled[:1])

    def _lane_seeds(self) -> Iterator[Params]:
        """Put the lanes along the longest axis of an element, or along the elements."""
        utmost = {name: self._choices[name][-1] for name in ("registers", "prefetch")}
        for order in self._orders:
            for length_of_long in (1, float("inf")):
                lanes = {}
                for shape, name in self._lane_names.items():
                    lengths = (length_of_long if n == self._long else int(n) for n in shape)
                    lanes[name] = self._choices[name][max((n, k) for k, n in enumerate(lengths))[1]]
                yield {"order": order, **lanes, **utmost}


def _axis_names(shape: tuple[Extent, ...]) -> tuple[str, ...]:
    return tuple(f"axis{axis}" for axis in range(len(shape)))
