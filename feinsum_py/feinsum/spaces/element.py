"""The element space has one long axis, with every stage and row in one kernel.

docs/kernels.md says what each parameter means.
"""

import math
import random
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import product

from feinsum.device import Device
from feinsum.expr import Extent, Indices
from feinsum.kernels.element.einsums import EinsumPlanner, PlanTerms
from feinsum.kernels.element.kernel import generate_element
from feinsum.kernels.element.planning import plan_schedule
from feinsum.kernels.element.schedule import ElementSchedule
from feinsum.kernels.parameters import ParameterReader
from feinsum.kernels.pieces.mma import ARITHMETIC, SPACINGS, mma_instruction
from feinsum.kernels.pieces.occupancy import USUAL_HEADROOM
from feinsum.kernels.pieces.pipeline import pipeline_depths
from feinsum.kernels.pieces.rows import RowGroups, row_groupings
from feinsum.kernels.pieces.scalar import block_lengths
from feinsum.plan import Plan, Stage, candidate_plans, element_index
from feinsum.recipe import Code, Params, ParamValue
from feinsum.spaces.base import Choices, EinsumSpace
from feinsum.spaces.cost.element import estimate_element
from feinsum.spaces.modelled import GRID_CHOICES, ModelledSpace

_TILES = (1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128, 192, 256, 384, 512, 1024)
_WARPS = (1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 14, 16, 18, 20, 21, 24, 28, 32)
_FRAGMENTS = (1, 2, 3, 4, 5, 6, 7, 8)
_MOST_OPERANDS = 8
_SHORTEST_LONG_AXIS = 32
_LARGEST_TERM = 2**16
"""This limits the entries of an element, and of an operand that elements share."""
_SEED_TILE_BYTES = 32_000


class ElementSpace(ModelledSpace[ElementSchedule], EinsumSpace):
    name = "element"
    version = 1
    is_fusible = True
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
        terms = PlanTerms(self._plans[0], long).indices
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
    def _terms(self) -> Mapping[tuple[str, int], PlanTerms]:
        return {
            (plan.label, size): PlanTerms(Plan(groups.template, plan.order), self._long)
            for plan, (size, groups) in product(self._plans, self._groups.items())
        }

    @cached_property
    def _groups(self) -> Mapping[int, RowGroups]:
        return row_groupings(self.expr)

    def _list_choices(self) -> Choices:
        return _einsum_parameters(self._plans, self._long, list(self._groups), self.device)

    def _plan(self, reader: ParameterReader) -> ElementSchedule:
        order, rows = reader.word("order"), reader.number("rows")
        planner = EinsumPlanner(self._terms[order, rows], reader, self.device)
        return plan_schedule(planner.tile_plan(self._groups[rows]), reader, self.device)

    def _estimate(self, schedule: ElementSchedule) -> float:
        return estimate_element(schedule, self.sizes, self.device.limits)

    def _write(self, schedule: ElementSchedule) -> Code:
        return generate_element(schedule, self.device)

    @cached_property
    def _smallest(self) -> Params:
        """Give the point that asks least of the device."""
        return {f"operand{position}": "global" for position in range(len(self.expr.inputs))}

    def _seeds(self, generator: random.Random) -> Iterator[Params]:
        operators = {
            f"operand{position}": "global"
            for position, indices in enumerate(self.expr.inputs)
            if self._long not in indices
        }
        for plan, rows in product(self._plans, sorted({min(self._groups), max(self._groups)})):
            for seed in self._seed(plan, rows):
                shrunk = (seed, {**seed, **operators}, {**seed, **self._smallest, "tile": 1})
                yield next(filter(self._is_legal, shrunk), self._smallest)

    def _seed(self, plan: Plan, rows: int) -> Iterator[Params]:
        """Seed with scalar stages apart and fused, and on tensor cores both ways round."""
        streamed = [term for term in PlanTerms(plan, self._long).indices if self._long in term]
        entries = rows * sum(map(self._entries, streamed))
        tile = _SEED_TILE_BYTES / entries / self.expr.output_dtypes[0].itemsize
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
        suited = [name for name, stage in stages.items() if mma_instruction(stage, self.device)]
        for arithmetic in ("mma", "mma_swapped") if suited else ():
            yield {**common, **dict.fromkeys(suited, arithmetic)}


def _einsum_parameters(
    plans: Sequence[Plan], long: str, group_sizes: Sequence[int], device: Device
) -> Choices:
    expr = plans[0].expr
    choices: dict[str, tuple[ParamValue, ...]] = {
        "order": tuple(plan.label for plan in plans),
        "rows": tuple(group_sizes),
    }
    choices |= block_parameters(device)
    for position, indices in enumerate(expr.inputs):
        stationary = () if long in indices else ("registers",)
        choices[f"operand{position}"] = ("shared", "global", *stationary)
    for number, stages in enumerate(zip(*(plan.stages for plan in plans), strict=False)):
        name = f"stage{number}"
        choices |= arithmetic_parameters(name, stages, device)
        choices[f"{name}_result"] = ("shared", "registers")
        extents = {index: expr.extents[index] for stage in stages for index in stage.output}
        choices |= thread_parameters(name, extents, long)
    return choices


def block_parameters(device: Device) -> Choices:
    most_warps = device.limits.threads_per_block // device.limits.lanes
    return {
        "tile": _TILES,
        "warps": tuple(warps for warps in _WARPS if warps <= most_warps),
        "prefetch": pipeline_depths(device, least=0),
        **GRID_CHOICES,
        "output": ("global", "shared"),
    }


def arithmetic_parameters(name: str, stages: Iterable[Stage], device: Device) -> Choices:
    if not any(mma_instruction(stage, device) for stage in stages):
        return {name: ("scalar",)}
    return {
        name: ARITHMETIC,
        f"{name}_rows": _FRAGMENTS,
        f"{name}_columns": _FRAGMENTS,
        f"{name}_spacing": SPACINGS,
    }


def thread_parameters(name: str, extents: Mapping[str, Extent], long: str | None) -> Choices:
    """Offer the length of a thread's block along each index of a scalar stage's result."""
    return {
        f"{name}_{index}": (1, 2, 4, 8) if index == long else block_lengths(int(extent))
        for index, extent in extents.items()
    }
