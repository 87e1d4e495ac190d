"""The CPU space, as the tuner sees it. docs/cpu.md says what each parameter means."""

import math
from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import product
from operator import attrgetter

from feinsum.codegen.emit import assemble
from feinsum.codegen.vectors import vector_widths
from feinsum.expr import Extent
from feinsum.plan import Plan, arithmetic_dtype, candidate_plans, concrete_extents, count_work
from feinsum.recipe import Code, Params, ParamValue
from feinsum.spaces.cpu.kernel import generate_kernel
from feinsum.spaces.cpu.model import estimate_seconds
from feinsum.spaces.cpu.planning import plan_schedule
from feinsum.spaces.cpu.registers import register_budgets
from feinsum.spaces.cpu.schedule import Schedule
from feinsum.spaces.descent import ranked, sweep
from feinsum.spaces.nominal import Nominal
from feinsum.spaces.pieces.reading import Reading
from feinsum.spaces.pieces.rows import RowGroups, emit_each, group_rows
from feinsum.spaces.space import Assessment, EinsumSpace

_MOST_OPERANDS = 8
_MOST_ORDERS = 6
_TILES = (1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128, 256, 512)
_SKETCHED_ENTRIES = 2048
"""Of the result, in a box."""
_SKETCHES_IMPROVED = 5


class CpuSpace(EinsumSpace):
    name = "cpu"
    version = 1
    is_small = True

    def applies(self) -> bool:
        expr = self.expr
        if self.device.limits.lanes > 1 or not expr.output or len(expr.inputs) > _MOST_OPERANDS:
            return False
        has_open_sum = any(
            isinstance(extent, str) and index not in expr.output
            for index, extent in expr.extents.items()
        )
        if has_open_sum or 0 in expr.extents.values() or group_rows(expr, 1) is None:
            return False
        return bool(self._plans and self._legal_sketches)

    def promise(self) -> float:
        ideal = Nominal.of(self.device).seconds(count_work(self.expr, self.sizes))
        return ideal / self._improved[0].seconds

    @cached_property
    def _groups(self) -> RowGroups:
        groups = group_rows(self.expr, 1)
        assert groups is not None
        return groups

    @cached_property
    def _plans(self) -> Mapping[str, Plan]:
        return {
            plan.label: Plan(self._groups.template, plan.order)
            for plan in candidate_plans(self.expr, self.sizes, _MOST_ORDERS)
            if all(len(terms) <= 2 for terms in plan.order)
        }

    @cached_property
    def _choices(self) -> Mapping[str, tuple[ParamValue, ...]]:
        expr, vector_bytes = self.expr, self.device.limits.vector_bytes
        dtype = arithmetic_dtype(expr.output_dtypes[0])
        operands = [f"operand{position}" for position in range(len(expr.inputs))]
        return {
            "order": tuple(self._plans),
            "lanes": expr.output[::-1],
            "width": tuple(n for n in vector_widths(dtype) if n * dtype.itemsize <= vector_bytes),
            "registers": register_budgets(vector_bytes),
            **{f"tile_{index}": _tile_lengths(expr.extents[index]) for index in expr.output},
            **dict.fromkeys(operands, ("global", "packed")),
            "prefetch": (0, 1),
            "walk": ("output", *operands),
        }

    def parameters(self) -> Mapping[str, tuple[ParamValue, ...]]:
        return self._choices

    def _plan(self, groups: RowGroups, reading: Reading) -> Schedule:
        plan = self._plans[reading.word("order")]
        return plan_schedule(groups, plan, reading, self.device.limits)

    def assess(self, params: Params) -> Assessment:
        reading = Reading(self.complete(params))
        seconds = estimate_seconds(self._plan(self._groups, reading), self.sizes, self.device)
        return Assessment(reading.essential(self._choices), seconds)

    def generate(self, params: Params) -> Code:
        reading = Reading(self.complete(params))
        launches = self._groups.split(self.device.limits)
        return assemble(
            emit_each(launches, lambda one: generate_kernel(self._plan(one, reading), self.device))
        )

    def starting_points(self, seed: int = 0) -> list[Params]:
        return list({tuple(one.params.items()): one.params for one in self._improved}.values())

    @cached_property
    def _legal_sketches(self) -> list[Assessment]:
        return ranked(self, self._sketches())

    @cached_property
    def _improved(self) -> list[Assessment]:
        """The best sketch for each lane index and then the best of the others, each improved."""
        sketches = self._legal_sketches
        leaders = {one.params.get("lanes"): one for one in reversed(sketches)}.values()
        sketches = sorted(sketches, key=lambda one: one not in leaders)
        names = [name for name in reversed(list(self._choices)) if name not in ("order", "lanes")]
        improved = (sweep(self, one, names) for one in sketches[:_SKETCHES_IMPROVED])
        return sorted(improved, key=attrgetter("seconds"))

    def _sketches(self) -> Iterator[Params]:
        """With lanes along the longest index, or along one that ends an array."""
        expr, choices = self.expr, self._choices
        lengths = concrete_extents(expr, self.sizes)
        ends = [indices[-1] for indices in (expr.output, *expr.inputs) if indices]
        candidates = dict.fromkeys([*ends, max(expr.output, key=lengths.__getitem__)])
        utmost = {name: choices[name][-1] for name in ("width", "registers", "prefetch")}
        packed = {f"operand{position}": "packed" for position in range(len(expr.inputs))}
        for order, lanes in product(self._plans, (i for i in candidates if i in expr.output)):
            smallest: Params = {"order": order, "lanes": lanes, **utmost}
            boxed = {**smallest, **self._sketch_box(lanes, lengths)}
            fitting = ranked(self, [{**boxed, **packed}, boxed])
            yield fitting[0].params if fitting else smallest

    def _sketch_box(self, lanes: str, lengths: Mapping[str, int]) -> Params:
        """Whole along the result's last indices, except that very long ones are cut first."""
        last_first = list(reversed(self.expr.output))
        last_first.sort(key=lambda index: lengths[index] > _TILES[-1])
        tile = {lanes: int(self._choices["width"][-1])}
        for index in last_first:
            room = _SKETCHED_ENTRIES / math.prod(n for i, n in tile.items() if i != index)
            wanted = max(min(room, lengths[index]), tile.get(index, 1))
            tile[index] = max(int(n) for n in self._choices[f"tile_{index}"] if int(n) <= wanted)
        return {f"tile_{index}": length for index, length in tile.items()}


def _tile_lengths(extent: Extent) -> tuple[int, ...]:
    if isinstance(extent, str) or extent > _TILES[-1]:
        return _TILES
    return (*(n for n in _TILES if n < extent), extent)
