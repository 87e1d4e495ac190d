"""The element space, as the tuner sees it."""

import math
import random
from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import product

from feinsum.codegen.emit import assemble
from feinsum.expr import Indices
from feinsum.plan import Plan, candidate_plans, element_index
from feinsum.recipe import Code, Params, ParamValue
from feinsum.spaces.element.kernel import generate_kernel
from feinsum.spaces.element.model import tally
from feinsum.spaces.element.parameters import element_parameters
from feinsum.spaces.element.passes import PassPlanner, Terms
from feinsum.spaces.element.planning import plan_schedule
from feinsum.spaces.element.schedule import Schedule
from feinsum.spaces.pieces.cost import Launching, Load
from feinsum.spaces.pieces.mma import tensor_core_format
from feinsum.spaces.pieces.modelled import ModelledEinsumSpace
from feinsum.spaces.pieces.reading import Reading
from feinsum.spaces.pieces.residency import USUAL_HEADROOM
from feinsum.spaces.pieces.rows import RowGroups, emit_each

_MOST_OPERANDS = 8
_SHORTEST_LONG_AXIS = 32
_LARGEST_TERM = 2**16
"""Entries of an element, or of an operand that elements share."""
_SKETCHED_TILE_BYTES = 32_000


class ElementSpace(ModelledEinsumSpace[tuple[RowGroups, Schedule]]):
    name = "element"
    version = 1
    distinguishing = ("order", "rows")

    def applies(self) -> bool:
        long, extents = element_index(self.expr), self.expr.extents
        if self.device.limits.lanes == 1:
            return False
        if long is None or 0 in extents.values() or len(self.expr.inputs) > _MOST_OPERANDS:
            return False
        length = extents[long]
        if isinstance(length, int) and length < _SHORTEST_LONG_AXIS:
            return False
        terms = Terms(self._plans[0], long).indices
        if not self._groups or max(map(self._entries, terms)) > _LARGEST_TERM:
            return False
        return self._is_legal(self._smallest)

    def _entries(self, indices: Indices) -> int:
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
    def _terms(self) -> Mapping[tuple[str, int], Terms]:
        return {
            (plan.label, size): Terms(Plan(groups.template, plan.order), self._long)
            for plan, (size, groups) in product(self._plans, self._groups.items())
        }

    def _list_choices(self) -> Mapping[str, tuple[ParamValue, ...]]:
        return element_parameters(self._plans, self._long, list(self._groups), self.device)

    def _plan(self, reading: Reading) -> tuple[RowGroups, Schedule]:
        order, rows = reading.word("order"), reading.number("rows")
        groups = self._groups[rows]
        outline = PassPlanner(self._terms[order, rows], reading, self.device).outline(groups)
        return groups, plan_schedule(outline, reading, self.device)

    def _tally(self, planned: tuple[RowGroups, Schedule]) -> tuple[Load, Launching]:
        return tally(planned[1], self.sizes, self.device.limits)

    def _write(self, planned: tuple[RowGroups, Schedule]) -> Code:
        groups, schedule = planned
        launches = groups.split(self.device.limits)
        return assemble(
            emit_each(launches, lambda one: generate_kernel(schedule, one, self.device))
        )

    @cached_property
    def _smallest(self) -> Params:
        """The point that asks least of the device."""
        return {f"operand{position}": "global" for position in range(len(self.expr.inputs))}

    def _sketches(self, generator: random.Random) -> Iterator[Params]:
        operators = {
            f"operand{position}": "global"
            for position, indices in enumerate(self.expr.inputs)
            if self._long not in indices
        }
        for plan, rows in product(self._plans, sorted({min(self._groups), max(self._groups)})):
            for sketch in self._sketch(plan, rows):
                shrunk = (sketch, {**sketch, **operators}, {**sketch, **self._smallest, "tile": 1})
                yield next(filter(self._is_legal, shrunk), self._smallest)

    def _sketch(self, plan: Plan, rows: int) -> Iterator[Params]:
        """With scalar stages apart and fused, and on tensor cores both ways round."""
        streamed = [term for term in Terms(plan, self._long).indices if self._long in term]
        entries = rows * sum(map(self._entries, streamed))
        tile = _SKETCHED_TILE_BYTES / entries / self.expr.output_dtypes[0].itemsize
        common: Params = {
            "order": plan.label,
            "rows": rows,
            "tile": self._nearest("tile", tile),
            "warps": self._nearest("warps", 8),
            "prefetch": self._nearest("prefetch", 2),
            "headroom": USUAL_HEADROOM,
        }
        stages = {f"stage{number}": stage for number, stage in enumerate(plan.stages)}
        yield common
        if len(stages) > 1:
            yield {**common, **{f"{name}_result": "registers" for name in stages}}
        suited = [name for name, stage in stages.items() if tensor_core_format(stage, self.device)]
        for arithmetic in ("mma", "mma_swapped") if suited else ():
            yield {**common, **dict.fromkeys(suited, arithmetic)}
