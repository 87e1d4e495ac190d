"""The CPU space computes an einsum in vector registers.

One kernel has all stages and rows. It works on the caller's memory, and takes no scratch.

- `lanes`: the result's index that lies along the lanes. The last suits most einsums, but wastes
  lanes if its extent is just past a multiple of the width. The long index suits tiny matrices; an
  array that does not end with it is transposed in registers as it is packed or stored.
- `width`: the entries in a vector, up to the device's native width.
- `registers`: the vector registers that a step may use. It takes the best tile that fits them.
- `result`: `global` stores from the registers. `streamed` gathers the box in local memory and
  copies it out, past the caches if the results are large.
- `tile_<index>`: the box's length along that index of the result.
- `cuts_<index>`: the equal pieces in which the last stage sums over that index. With several, a
  box can be large and still have its operands' parts in the cache.
- `operand<k>`: `global` reads it where it is. `packed` first copies its part of the box to local
  memory, converted and in whole vectors.
- `prefetch`: with 1, the steps ask the cache for the next box, evenly over their arithmetic.
- `walk`: boxes come in the order of the `output`, or in that of `operand<k>`.
"""

import math
import random
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from itertools import islice, permutations, product

from feinsum.codegen.vectors import vector_widths
from feinsum.expr import Extent
from feinsum.kernels.cpu.kernel import generate_cpu
from feinsum.kernels.cpu.planning import plan_schedule
from feinsum.kernels.cpu.registers import register_budgets
from feinsum.kernels.cpu.schedule import CpuSchedule
from feinsum.kernels.parameters import ParameterReader
from feinsum.kernels.pieces.rows import RowGroups, group_rows
from feinsum.plan import Plan, arithmetic_dtype, candidate_plans, concrete_extents
from feinsum.recipe import Code, Params
from feinsum.spaces.base import Assessment, Choices, EinsumSpace
from feinsum.spaces.cost.cpu import estimate_cpu
from feinsum.spaces.descent import ranked, sweep
from feinsum.spaces.modelled import SweptSpace

_MOST_OPERANDS = 8
_MOST_ORDERS = 6
_MOST_TRADES = 4
_TILES = (1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128, 192, 256, 512)
_SEED_ENTRIES = 2048
"""A seed configuration's box has this many entries of the result."""
_SEED_BLOCKS = ((192, 128), (96, 64), (48, 32))
"""That of a matrix product may instead have so many rows and columns, and so many terms."""
_SEED_RUN = 8
"""An index that ends an array gets at least this length."""
_SHORTEST_CUT_SUM = 256


class CpuSpace(SweptSpace[CpuSchedule], EinsumSpace):
    name = "cpu"
    version = 1
    is_fusible = True
    distinguishing = ("order", "lanes")
    seeds_improved = 6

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
        return bool(self._plans and self._legal_seeds)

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

    def _list_choices(self) -> Choices:
        expr, vector_bytes = self.expr, self.device.limits.vector_bytes
        dtype = arithmetic_dtype(expr.output_dtypes[0])
        operands = [f"operand{position}" for position in range(len(expr.inputs))]
        return {
            "order": tuple(self._plans),
            "lanes": expr.output[::-1],
            "width": tuple(n for n in vector_widths(dtype) if n * dtype.itemsize <= vector_bytes),
            "registers": register_budgets(vector_bytes),
            "result": ("global", "streamed"),
            **{f"tile_{index}": _tile_lengths(expr.extents[index]) for index in expr.output},
            **{f"cuts_{index}": self._cuts(index) for index in self._summed},
            **dict.fromkeys(operands, ("global", "packed")),
            "prefetch": (0, 1),
            "walk": ("output", *operands),
        }

    @cached_property
    def _summed(self) -> dict[str, int]:
        return {i: int(n) for i, n in self.expr.extents.items() if i not in self.expr.output}

    def _cuts(self, index: str) -> tuple[int, ...]:
        """For each usual length, give the fewest equal pieces that are no longer."""
        if math.prod(self._summed.values()) < _SHORTEST_CUT_SUM:
            return (1,)
        extent = self._summed[index]
        lengths = (max(n for n in range(1, most + 1) if extent % n == 0) for most in _TILES)
        return tuple(sorted({1, *(extent // length for length in lengths)}))

    def _plan(self, reader: ParameterReader) -> CpuSchedule:
        plan = self._plans[reader.word("order")]
        return plan_schedule(self._groups, plan, reader, self.device.limits)

    def _estimate(self, schedule: CpuSchedule) -> float:
        return estimate_cpu(schedule, self.sizes, self.device)

    def _write(self, schedule: CpuSchedule) -> Code:
        return generate_cpu(schedule, self.device)

    def _sweeps(self) -> tuple[list[Assessment], Iterable[str]]:
        """The best seed for each lane index goes first."""
        leaders = {one.params.get("lanes"): one for one in reversed(self._legal_seeds)}.values()
        return sorted(self._legal_seeds, key=lambda one: one not in leaders), [*self._choices][::-1]

    @cached_property
    def _improved(self) -> list[Assessment]:
        """The best box may gain from another shape, or from other lanes than led to it."""
        best, *others = super()._improved
        for _ in range(_MOST_TRADES):
            before, best = best, ranked(self, [best.params, *self._trades(best.params)])[0]
            if best.seconds >= before.seconds:
                break
        return [sweep(self, best, [name for name in self._choices if name != "order"]), *others]

    def _trades(self, params: Params) -> Iterator[Params]:
        """Make the box about twice as long along one index and half as long along another."""

        def moved(name: str, steps: int) -> Params:
            values = self._choices[name][:: -1 if name.startswith("cuts") else 1]
            place = min(max(values.index(params[name]) + steps, 0), len(values) - 1)
            return {name: values[place]} if values[place] != params[name] else {}

        lengths = [name for name in params if name.startswith(("tile", "cuts"))]
        for one, other in permutations(lengths, 2):
            if (longer := moved(one, 2)) and (shorter := moved(other, -2)):
                yield {**params, **longer, **shorter}

    def _seeds(self, generator: random.Random) -> Iterator[Params]:
        """Put the lanes along the longest index, or along one that ends an array."""
        expr, choices = self.expr, self._choices
        lengths = concrete_extents(expr, self.sizes)
        ends = [indices[-1] for indices in (expr.output, *expr.inputs) if indices]
        candidates = dict.fromkeys([*ends, max(expr.output, key=lengths.__getitem__)])
        utmost = {name: choices[name][-1] for name in ("width", "registers", "prefetch")}
        packed = {f"operand{position}": "packed" for position in range(len(expr.inputs))}
        for order, lanes in product(self._plans, (i for i in candidates if i in expr.output)):
            smallest: Params = {"order": order, "lanes": lanes, **utmost}
            boxed = {**smallest, **self._seed_box(lanes, lengths)}
            fitting = ranked(self, [{**boxed, **packed}, boxed])
            yield fitting[0].params if fitting else smallest
            if len(expr.inputs) == 2 and self._summed:
                blocks = (self._seed_block(lanes, *block) for block in _SEED_BLOCKS)
                points = ({**smallest, **packed, **block} for block in blocks)
                yield from islice(filter(self._is_legal, points), 1)

    def _seed_box(self, lanes: str, lengths: Mapping[str, int]) -> Params:
        """Take the result's last indices whole, except that very long ones are cut first."""
        last_first = list(reversed(self.expr.output))
        last_first.sort(key=lambda index: lengths[index] > _TILES[-1])
        tile = {lanes: int(self._choices["width"][-1])}
        for index in last_first:
            room = _SEED_ENTRIES / math.prod(n for i, n in tile.items() if i != index)
            wanted = max(min(room, lengths[index]), tile.get(index, 1))
            tile[index] = max(int(n) for n in self._choices[f"tile_{index}"] if int(n) <= wanted)
        return {f"tile_{index}": length for index, length in tile.items()}

    def _seed_block(self, lanes: str, side: int, depth: int) -> Params:
        """Give the box of a blocked matrix product, in which each array has runs of a few lines."""
        expr, choices = self.expr, self._choices
        first, second = map(set, expr.inputs)
        ends = dict.fromkeys([lanes, *(term[-1] for term in (*expr.inputs, expr.output) if term)])
        last_first = dict.fromkeys([*ends, *expr.output[::-1], *self._summed])
        point: dict[str, int] = {}
        for group, room in (
            (first - second, side),
            (second - first, side),
            (set(self._summed), depth),
            (first & second & {lanes}, int(choices["width"][-1])),
        ):
            waiting = group & set(ends)
            for index in filter(group.__contains__, last_first):
                waiting -= {index}
                if index in expr.output:
                    name = f"tile_{index}"
                    options = {int(n): int(n) for n in choices[name]}
                else:
                    name = f"cuts_{index}"
                    options = {self._summed[index] // int(n): int(n) for n in choices[name]}
                most = room // _SEED_RUN ** len(waiting)
                length = max((n for n in options if n <= most), default=min(options))
                point[name], room = options[length], room // length
        return point


def _tile_lengths(extent: Extent) -> tuple[int, ...]:
    if isinstance(extent, str) or extent > _TILES[-1]:
        return _TILES
    return (*(n for n in _TILES if n < extent), extent)
