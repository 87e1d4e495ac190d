"""The element space, as the tuner sees it."""

import math
from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import product

from feinsum.codegen.emit import assemble
from feinsum.errors import IllegalScheduleError
from feinsum.plan import Plan, candidate_plans, element_index
from feinsum.recipe import Code, Params, ParamValue
from feinsum.spaces.descent import descend
from feinsum.spaces.element.kernel import generate_kernel
from feinsum.spaces.element.model import estimate_seconds
from feinsum.spaces.element.parameters import Reading, element_parameters
from feinsum.spaces.element.planning import plan_schedule
from feinsum.spaces.element.schedule import Schedule, Terms
from feinsum.spaces.pieces.mma import suits_tensor_cores
from feinsum.spaces.pieces.rows import RowGroups, group_rows
from feinsum.spaces.space import Assessment, Space

_MOST_OPERANDS = 8
_MOST_ROWS_IN_A_PASS = 10
_MOST_GROUPS_IN_A_LAUNCH = 32
_SHORTEST_LONG_AXIS = 32
_LARGEST_TERM = 2**16
"""Entries of an element, or of an operand that elements share."""
_FIRST_TILE_BYTES = 12_000


class ElementSpace(Space):
    name = "element"
    version = 1

    def applies(self) -> bool:
        long, extents = element_index(self.expr), self.expr.extents
        if long is None or 0 in extents.values() or len(self.expr.inputs) > _MOST_OPERANDS:
            return False
        length = extents[long]
        if isinstance(length, int) and length < _SHORTEST_LONG_AXIS:
            return False
        terms = Terms(self._plans[0], long).indices
        if not self._groups or max(map(self._entries, terms)) > _LARGEST_TERM:
            return False
        return self._is_legal(self._smallest)

    def _entries(self, indices: tuple[str, ...]) -> int:
        return math.prod(int(self.expr.extents[index]) for index in indices if index != self._long)

    @cached_property
    def _long(self) -> str:
        long = element_index(self.expr)
        assert long is not None
        return long

    @cached_property
    def _plans(self) -> list[Plan]:
        plans = candidate_plans(self.expr, self.sizes)
        return [plan for plan in plans if len(plan.order) == len(plans[0].order)]

    @cached_property
    def _groups(self) -> Mapping[int, RowGroups]:
        """By the number of rows that share a pass."""
        sizes = range(1, _MOST_ROWS_IN_A_PASS + 1)
        return {size: groups for size in sizes if (groups := group_rows(self.expr, size))}

    @cached_property
    def _terms(self) -> Mapping[tuple[str, int], Terms]:
        return {
            (plan.label, size): Terms(Plan(groups.template, plan.order), self._long)
            for plan, (size, groups) in product(self._plans, self._groups.items())
        }

    @cached_property
    def _choices(self) -> Mapping[str, tuple[ParamValue, ...]]:
        return element_parameters(self._plans, self._long, list(self._groups), self.device)

    def parameters(self) -> Mapping[str, tuple[ParamValue, ...]]:
        return self._choices

    def _schedule(self, params: Params) -> tuple[Schedule, Params]:
        reading = Reading(self.complete(params))
        order, rows = reading.word("order"), reading.number("rows")
        schedule = plan_schedule(self._groups[rows], self._terms[order, rows], reading, self.device)
        return schedule, reading.essential(self._choices)

    def _is_legal(self, params: Params) -> bool:
        try:
            self._schedule(params)
        except IllegalScheduleError:
            return False
        return True

    def assess(self, params: Params) -> Assessment:
        schedule, essential = self._schedule(params)
        return Assessment(essential, estimate_seconds(schedule, self.sizes, self.device))

    def generate(self, params: Params) -> Code:
        schedule, _ = self._schedule(params)
        most_arrays = self.device.limits.arguments - len(self.expr.size_parameters)
        launches = schedule.groups.split(most_arrays, _MOST_GROUPS_IN_A_LAUNCH)
        return assemble(generate_kernel(schedule, groups, self.device) for groups in launches)

    def starting_points(self, seed: int = 0) -> list[Params]:
        sketches = [
            fitted for sketch in self._sketches() if (fitted := self._shrink_to_fit(sketch))
        ]
        return descend(self, sketches or [self._smallest], seed, fixed=("order", "rows"))

    @cached_property
    def _smallest(self) -> Params:
        """The point that asks least of the device."""
        return {f"operand{position}": "global" for position in range(len(self.expr.inputs))}

    def _sketches(self) -> Iterator[Params]:
        """A rough schedule of each kind, for the model to improve."""
        for plan, rows in product(self._plans, {min(self._groups), max(self._groups)}):
            streamed = [term for term in Terms(plan, self._long).indices if self._long in term]
            element_bytes = (
                rows * self.expr.output_dtypes[0].itemsize * sum(map(self._entries, streamed))
            )
            common: Params = {
                "order": plan.label,
                "rows": rows,
                "tile": self._nearest("tile", 2 * _FIRST_TILE_BYTES / element_bytes),
                "warps": self._nearest("warps", 8),
                "prefetch": self._nearest("prefetch", 1),
                "headroom": 125,
            }
            names = [f"stage{number}" for number in range(len(plan.stages))]
            yield common
            if len(names) > 1:
                yield {**common, **{f"{name}_result": "registers" for name in names}}
            suited = [
                name
                for name, stage in zip(names, plan.stages, strict=True)
                if "mma" in self._choices[name] and suits_tensor_cores(stage)
            ]
            for arithmetic in ("mma", "mma_swapped") if suited else ():
                yield {**common, **dict.fromkeys(suited, arithmetic)}

    def _nearest(self, name: str, wanted: float) -> ParamValue:
        return min(self._choices[name], key=lambda choice: abs(int(choice) - wanted))

    def _shrink_to_fit(self, sketch: Params) -> Params | None:
        operators = {
            f"operand{position}": "global"
            for position, indices in enumerate(self.expr.inputs)
            if self._long not in indices
        }
        shrunk = (sketch, {**sketch, **operators}, {**sketch, **self._smallest, "tile": 1})
        return next(filter(self._is_legal, shrunk), None)
