"""The in-cache space, as the tuner sees it. docs/cpu.md says what each parameter means."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from operator import attrgetter

from feinsum.codegen.emit import assemble
from feinsum.expr import Extent
from feinsum.plan import count_work
from feinsum.plan.fusion.steps import Step, order_steps
from feinsum.recipe import Code, Params, ParamValue
from feinsum.spaces.composition import taking_scalars
from feinsum.spaces.cpu.registers import register_budgets
from feinsum.spaces.descent import ranked, sweep
from feinsum.spaces.incache.kernel import generate_kernel
from feinsum.spaces.incache.model import estimate_seconds, split_seconds
from feinsum.spaces.incache.planning import Planner
from feinsum.spaces.incache.schedule import Schedule
from feinsum.spaces.nominal import Nominal
from feinsum.spaces.pieces.chained import WholeChainSpace
from feinsum.spaces.pieces.reading import Reading
from feinsum.spaces.space import Assessment

_TILES = (1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128)
_SKETCHED_TILES = (1, 8, 24)
_SKETCHES_IMPROVED = 3
_MOST_PRODUCTS = 32
"""Each takes time to generate and to build."""


class InCacheSpace(WholeChainSpace):
    name = "incache"
    version = 1
    is_small = True

    def applies(self) -> bool:
        if self.device.limits.lanes > 1 or not self._is_one_chain():
            return False
        return bool(self._orders and self._legal_sketches)

    def promise(self) -> float:
        ideal = Nominal.of(self.device).seconds(count_work(self.expr, self.sizes))
        return ideal / self._improved[0].seconds

    def beats_splitting(self) -> bool:
        return self._improved[0].seconds < split_seconds(self.expr, self.sizes, self.device)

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

    @cached_property
    def _choices(self) -> Mapping[str, tuple[ParamValue, ...]]:
        return {
            "order": tuple(self._orders),
            "tile": tuple(n for n in _TILES if isinstance(self._long, str) or n <= self._long),
            **{name: _axis_names(shape) for shape, name in self._lane_names.items()},
            "registers": register_budgets(self.device.limits.vector_bytes),
            "prefetch": (0, 1),
        }

    def parameters(self) -> Mapping[str, tuple[ParamValue, ...]]:
        return self._choices

    def _plan(self, reading: Reading) -> Schedule:
        def lane_axis(shape: tuple[Extent, ...]) -> int:
            return _axis_names(shape).index(reading.word(self._lane_names[shape]))

        order = reading.number("order")
        planner = Planner(self.expr, self._long, lane_axis, reading, self.device.limits)
        return planner.plan(self._factorisations[order], self._orders[order])

    def assess(self, params: Params) -> Assessment:
        reading = Reading(self.complete(params))
        seconds = estimate_seconds(self._plan(reading), self.sizes, self.device)
        return Assessment(reading.essential(self._choices), seconds)

    def generate(self, params: Params) -> Code:
        schedule = self._plan(Reading(self.complete(params)))
        return taking_scalars(
            assemble([generate_kernel(schedule, self.expr, self.device)]), self.expr
        )

    def starting_points(self, seed: int = 0) -> list[Params]:
        return list({tuple(one.params.items()): one.params for one in self._improved}.values())

    @cached_property
    def _improved(self) -> list[Assessment]:
        names = [name for name in self._choices if name != "order"]
        improved = (sweep(self, one, names) for one in self._legal_sketches[:_SKETCHES_IMPROVED])
        return sorted(improved, key=attrgetter("seconds"))

    @cached_property
    def _legal_sketches(self) -> list[Assessment]:
        """Each with the tile that suits it, best first."""
        tiled = (
            ranked(self, ({**sketch, "tile": tile} for tile in _SKETCHED_TILES))
            for sketch in self._sketches()
        )
        return sorted((legal[0] for legal in tiled if legal), key=attrgetter("seconds"))

    def _sketches(self) -> Iterator[Params]:
        """With lanes along the longest axis of an element, or along the elements."""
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
