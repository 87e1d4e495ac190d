"""The element space has one long axis, with every stage and row in one kernel.

A block walks along that axis a tile at a time, so each array crosses the memory bus once.

- `tile`, `warps`: the elements in a tile, and the warps in a block.
- `slices`: so many blocks share a tile, each with a part of a large operator and of the result.
- `align`: tiles begin at multiples of so many bytes of shared memory. From 32 on, slices begin
  at sectors of the result too.
- `operand<k>`: it is staged in `shared` memory, read from `global` memory, or, if it is the same
  for every element, kept in `registers`.
- `stage<k>`: `scalar` arithmetic, or tensor cores either way round (`mma`, `mma_swapped`).
- `stage<k>_result`: `shared`, or `registers`, which fuses the stage with the next. One of the two
  may be on tensor cores, if the other is short.
- `stage<k>_<index>`: the length of a thread's block along that index.
- `stage<k>_rows`, `_columns`, `_spacing`: a warp's block, in fragments of 16 x 8, and its spacing.
"""

import math
import random
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import islice, product

from feinsum.codegen.tensor_cores import ROWS
from feinsum.device import Device
from feinsum.expr import Extent, Indices
from feinsum.kernels.element.einsums import EinsumPlanner, PlanTerms
from feinsum.kernels.element.kernel import generate_element
from feinsum.kernels.element.planning import plan_schedule
from feinsum.kernels.element.schedule import ElementSchedule
from feinsum.kernels.parameters import ParameterReader
from feinsum.kernels.pieces.access import SECTOR_BYTES
from feinsum.kernels.pieces.mma_shape import ARITHMETIC, SPACINGS, mma_instruction
from feinsum.kernels.pieces.occupancy import HEADROOMS, USUAL_HEADROOM
from feinsum.kernels.pieces.pipeline import pipeline_depths
from feinsum.kernels.pieces.rows import RowGroups, row_groupings
from feinsum.kernels.pieces.scalar import block_lengths
from feinsum.plan import Plan, Stage, candidate_plans, element_index
from feinsum.recipe import Code, Params, ParamValue
from feinsum.spaces.base import Choices, EinsumSpace
from feinsum.spaces.cost.element_einsum import estimate_einsum
from feinsum.spaces.cost.gpu import slowdown_of
from feinsum.spaces.element_seeds import fused_seeds
from feinsum.spaces.modelled import GRID_CHOICES, ModelledSpace

_TILES = (1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128, 192, 256, 384, 512, 1024)
_WARPS = (1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 14, 16, 18, 20, 21, 24, 28, 32)
_FRAGMENTS = (1, 2, 3, 4, 5, 6, 7, 8)
_ALIGNMENTS = (16, 32, 128)
"""Seeds take the last: a wide copy is slow if it shifts entries within their sectors."""
_MOST_OPERANDS = 8
_SHORTEST_LONG_AXIS = 32
_LARGEST_TERM = 2**16
"""This limits the entries of an element, and of an operand that elements share."""
_SEED_TILE_BYTES = 32_000
_LARGE_OPERATOR_BYTES = 64_000
_SLICES = (1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 14, 16, 20, 24)
_SEED_LINES = (64, 128)
"""A seed's slice of an operator has about so many rows, of which each warp holds a fragment."""
_SEEDS_OF_A_KIND = 2
_HOPE_IN_FLOAT32 = 0.93
_SHORT = 4
"""A thread takes an index of this length whole, and such a sum wastes tensor cores."""


class ElementSpace(ModelledSpace[ElementSchedule], EinsumSpace):
    name = "element"
    version = 1
    is_fusible = True
    distinguishing = ("order", "rows", "align")

    def applies(self) -> bool:
        long, extents = element_index(self.expr), self.expr.extents
        if self.device.limits.lanes == 1:
            return False
        if long is None or 0 in extents.values() or len(self.expr.inputs) > _MOST_OPERANDS:
            return False
        length = extents[long]
        if isinstance(length, int) and length < _SHORTEST_LONG_AXIS:
            return False
        return bool(self._groups) and self.fits(self._slices[-1]) and self._is_legal(self._smallest)

    def fits(self, slices: int) -> bool:
        """Tell whether the terms are small enough, with the large operator in so many slices."""
        terms = PlanTerms(self._plans[0], self._long, self._sliced, slices)
        entries = (math.prod(terms.extents.get(i, 1) for i in term) for term in terms.indices)
        return max(entries) <= _LARGEST_TERM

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
    def _large_operator(self) -> int | None:
        """Find an operator to slice. The tiled space serves one that is an einsum's only stage."""
        inputs, itemsize = self.expr.inputs, self.expr.output_dtypes[0].itemsize
        operators = (k for k, indices in enumerate(inputs) if self._long not in indices)
        largest = max(operators, key=lambda k: self._entries(inputs[k]), default=None)
        if largest is None or len(self._plans[0].order) == 1:
            return None
        is_large = self._entries(inputs[largest]) * itemsize > _LARGE_OPERATOR_BYTES
        return largest if is_large else None

    @cached_property
    def _sliced(self) -> str | None:
        if self._large_operator is None:
            return None
        kept = (i for i in self.expr.inputs[self._large_operator] if i in self.expr.output)
        once = (i for i in kept if all(term.count(i) <= 1 for term in self.expr.inputs))
        return max(once, key=lambda index: self._entries((index,)), default=None)

    @cached_property
    def _slices(self) -> tuple[int, ...]:
        """List the numbers of slices that leave none empty."""
        extent = self._entries((self._sliced,)) if self._sliced else 1
        return tuple(n for n in _SLICES if (n - 1) * math.ceil(extent / n) < extent)

    @cached_property
    def _terms(self) -> Mapping[tuple[str, int, int, bool], PlanTerms]:
        plans = {
            (plan.label, size): Plan(groups.template, plan.order)
            for plan, (size, groups) in product(self._plans, self._groups.items())
        }
        cuts = list(product(self._slices, (False, True)))
        return {
            (*key, *cut): PlanTerms(plan, self._long, self._sliced, *cut)
            for (key, plan), cut in product(plans.items(), cuts)
        }

    @cached_property
    def _groups(self) -> Mapping[int, RowGroups]:
        return row_groupings(self.expr)

    def _list_choices(self) -> Choices:
        choices = _einsum_parameters(self._plans, self._long, list(self._groups), self.device)
        return {**choices, "slices": self._slices, "align": _ALIGNMENTS}

    def _plan(self, reader: ParameterReader) -> ElementSchedule:
        order, rows = reader.word("order"), reader.number("rows")
        alignment = reader.number("align")
        terms = self._terms[order, rows, reader.number("slices"), alignment >= SECTOR_BYTES]
        planner = EinsumPlanner(terms, reader, self.device)
        tile_plan = planner.tile_plan(self._groups[rows])
        return plan_schedule(tile_plan, reader, self.device, alignment)

    def _estimate(self, schedule: ElementSchedule) -> float:
        is_product = self.device.limits.lanes > 1 and len(self.expr.inputs) > 1
        slowdown = slowdown_of(self.expr.output_dtypes) if is_product else 1
        return slowdown * estimate_einsum(schedule, self.sizes, self.device.limits)

    def default_seconds(self) -> float:
        """In float32, the other spaces' estimates are the more hopeful."""
        seconds = super().default_seconds()
        is_single = all(dtype.name == "float32" for dtype in self.expr.output_dtypes)
        return max(self.least_seconds(), _HOPE_IN_FLOAT32 * seconds) if is_single else seconds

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
            yield from self._sliced_seeds(plan, rows)
        for plan in self._plans:
            yield from self._fused_seeds(plan, min(self._groups))

    def _fused_seeds(self, plan: Plan, rows: int) -> Iterator[Params]:
        sliced = [self._terms[plan.label, rows, slices, True] for slices in self._slices]
        most = math.ceil(self._effort * _SEEDS_OF_A_KIND)
        for alike in fused_seeds(sliced, self.device, self._nearest):
            seeds = ({**_kind(plan, rows), **seed} for seed in alike)
            yield from islice(filter(self._is_legal, seeds), most)

    def _sliced_seeds(self, plan: Plan, rows: int) -> Iterator[Params]:
        """Seed with a slice of the large operator as the tensor cores' A, in registers or not."""
        operator = self._large_operator
        stages = (one for one in enumerate(plan.stages) if operator in one[1].terms)
        number, stage = next(stages, (0, plan.stages[0]))
        if operator is None or self._sliced is None or not mma_instruction(stage, self.device):
            return
        lines = self._entries(tuple(i for i in self.expr.inputs[operator] if i in stage.output))
        for most, place in product((*_SEED_LINES, 2 * ROWS, ROWS), ("registers", "shared")):
            slices = next((n for n in self._slices if lines / n <= most), self._slices[-1])
            fragments = math.ceil(lines / slices / ROWS)
            yield {
                **_kind(plan, rows),
                "slices": slices,
                "tile": 16 if most < max(_SEED_LINES) else 32,
                "warps": self._nearest("warps", fragments),
                "prefetch": self._nearest("prefetch", 1),
                "headroom": HEADROOMS[1],
                f"operand{operator}": place,
                f"stage{number}": "mma_swapped" if stage.terms.index(operator) else "mma",
                f"stage{number}_columns": 4,
            }

    def _seed(self, plan: Plan, rows: int) -> Iterator[Params]:
        """Seed with scalar stages apart and fused, and on tensor cores both ways round."""
        streamed = [term for term in PlanTerms(plan, self._long).indices if self._long in term]
        entries = rows * sum(map(self._entries, streamed))
        tile = _SEED_TILE_BYTES / entries / self.expr.output_dtypes[0].itemsize
        common: Params = {
            **_kind(plan, rows),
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

    def _variations(self, params: Params) -> Iterator[Params]:
        """A thread reuses an operand along the indices that it lacks, so blocks lie along those."""
        order = params.get("order", self._plans[0].label)
        plan, extents = next(one for one in self._plans if one.label == order), self.expr.extents
        short: dict[str, ParamValue] = {}
        longer: dict[str, ParamValue] = {}
        shallow: dict[str, ParamValue] = {}
        for number, stage in enumerate(plan.stages):
            name = f"stage{number}"
            for lacked in ([i for i in stage.output if i not in term] for term in stage.inputs):
                if whole := [i for i in lacked if i != self._long and int(extents[i]) <= _SHORT]:
                    short |= {f"{name}_{index}": extents[index] for index in whole}
                elif lacked:
                    longer[f"{name}_{lacked[-1]}"] = self._nearest(f"{name}_{lacked[-1]}", _SHORT)
            if self._entries(stage.summed) <= _SHORT:
                shallow[name] = "scalar"
        yield short
        yield short | shallow
        yield {"tile": max(int(params["tile"]), ROWS)}
        yield longer
        yield from block_variations(params, self._choices)


def _kind(plan: Plan, rows: int) -> Params:
    """Give the parameters that a seed keeps."""
    return {"order": plan.label, "rows": rows, "align": _ALIGNMENTS[-1]}


def block_variations(params: Params, choices: Choices) -> Iterator[Params]:
    """Hold the operators in registers, give each warp more fragments, and stage the results."""
    operators = (name for name in params if "operand" in name or name.endswith("_operator"))
    yield {name: "registers" for name in operators if "registers" in choices[name]}
    yield {name: 2 for name in params if name.endswith("_columns")}
    if "output" in params:
        yield {"output": "shared"}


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
