"""The line space runs a whole chain as one GPU kernel, with a thread for each line of an element.

Arrays pass from step to step in registers, or through shared memory where the threads change.
Operators of more than 4 KB together are slow here, and are better left to the on-chip space.

- `rank`: the most indices along an element's threads. On hexahedra, 2 gives a thread a line, and 1
  a plane.
- `coalescing`: how many passes through shared memory one through global memory counts for, when
  those indices are chosen.
- `operators`: `constant`, or `split`, with which a product that has few threads shares out its
  operator's indices, and loads the operator.
- `order<n>`: the contraction order of the n-th batched einsum.
- `warps`: the warps in a block.
- `run`: the neighbouring elements that a thread takes. It first sums what they add to one entry.
- `barriers`: with 2, a step may write over what it read, which saves shared memory.
- `prefetch`: with 1, a block begins by asking the cache for the inputs of its later steps.
- `loads`: `streaming` tells the cache that an input will not be read again, and `cached` does not.
"""

import random
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import islice, product

from feinsum.errors import IllegalScheduleError
from feinsum.kernels.lines.kernel import generate_lines
from feinsum.kernels.lines.mapping import map_steps
from feinsum.kernels.lines.planning import LinePlan, plan_schedule
from feinsum.kernels.lines.schedule import LineSchedule
from feinsum.kernels.lines.steps import LineSteps, line_steps
from feinsum.kernels.lines.traffic import LANES
from feinsum.kernels.parameters import ParameterReader
from feinsum.kernels.pieces.arrays import with_updates
from feinsum.kernels.pieces.occupancy import HEADROOMS
from feinsum.plan import Plan, usual_plans
from feinsum.plan.fusion import find_batches
from feinsum.plan.fusion.steps import factorise_by
from feinsum.recipe import Code, Params
from feinsum.spaces.base import Choices
from feinsum.spaces.cost.lines import estimate_lines
from feinsum.spaces.modelled import SweptSpace
from feinsum.spaces.whole_chain import WholeChainSpace

_WARPS = (1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 16)
_USUAL_HEADROOM = 160
_RANKS = (0, 1, 2, 3)
_MOST_ORDERS = 6
_MOST_FLOPS = 1.2
"""An order is tried if it takes at most so many times the fewest FLOPs."""
_MOST_STATEMENTS = 48
_MOST_FLOORS = 5
"""Separate kernels move a chain's arrays about this many times."""
_LAUNCH_SECONDS = 2e-5


class LineSpace(SweptSpace[tuple[LineSchedule, LinePlan]], WholeChainSpace):
    name = "lines"
    version = 1
    is_small = False
    distinguishing = ("rank", "coalescing", "operators")
    seeds_improved = 3

    def applies(self) -> bool:
        if self.device.limits.lanes != LANES or len(self.expr.statements) > _MOST_STATEMENTS:
            return False
        return self._is_one_chain() and bool(self._factorisations) and bool(self._legal_seeds)

    def beats_splitting(self) -> bool:
        return self.beats(_MOST_FLOORS * self.floor_seconds + _LAUNCH_SECONDS)

    @cached_property
    def _orders(self) -> Mapping[str, Sequence[Plan]]:
        """Each batched einsum has its contraction orders, by the name of their parameter."""
        orders = {}
        for number, (einsum, _) in enumerate(find_batches(self.expr)):
            plans = usual_plans(einsum, self.sizes, _MOST_ORDERS)
            most = _MOST_FLOPS * plans[0].flops(self.sizes)
            orders[f"order{number}"] = [plan for plan in plans if plan.flops(self.sizes) <= most]
        return orders

    def _list_choices(self) -> Choices:
        most_warps = self.device.limits.threads_per_block // LANES
        return {
            "rank": _RANKS,
            "coalescing": (4, 1),
            "operators": ("constant", "split"),
            "warps": tuple(warps for warps in _WARPS if warps <= most_warps),
            **{name: tuple(plan.label for plan in plans) for name, plans in self._orders.items()},
            "run": (1, 2, 3, 4, 6, 8),
            "barriers": (1, 2),
            "headroom": HEADROOMS,
            "prefetch": (0, 1),
            "loads": ("cached", "streaming"),
        }

    def _plan(self, reader: ParameterReader) -> tuple[LineSchedule, LinePlan]:
        plan = reader.once("plan", self._map, reader)
        return plan_schedule(plan, reader, self.device), plan

    def _steps(self, reader: ParameterReader) -> LineSteps:
        orders = [
            next(plan.order for plan in plans if plan.label == reader.word(name))
            for name, plans in self._orders.items()
        ]
        found = line_steps(factorise_by(self.expr, orders, 0), self._long)
        if not any(step.summed for step in found.steps):
            raise IllegalScheduleError("it has no product")
        return found

    def _map(self, reader: ParameterReader) -> LinePlan:
        steps, invariants = reader.once("steps", self._steps, reader)
        rank, coalescing = reader.number("rank"), reader.number("coalescing")
        splits = reader.word("operators") == "split"
        mapped = map_steps(steps, self.expr, rank, coalescing, splits)
        if max(len(one.along_threads) for one in mapped if one.step.summed) < rank:
            raise IllegalScheduleError(f"no product has {rank} indices besides its operator's")
        return LinePlan(self.expr, mapped, invariants)

    def _is_costly(self, name: str) -> bool:
        return len(self._orders.get(name, ())) > 1

    def _estimate(self, planned: tuple[LineSchedule, LinePlan]) -> float:
        return estimate_lines(*planned, self.sizes, self.device.limits)

    def _write(self, planned: tuple[LineSchedule, LinePlan]) -> Code:
        return with_updates(generate_lines(planned[0], self.device), self.expr)

    def _seeds(self, generator: random.Random) -> Iterator[Params]:
        usual: Params = {"headroom": _USUAL_HEADROOM, "prefetch": 1, "loads": "streaming"}
        for kind in product(*(self._choices[name] for name in self.distinguishing)):
            fixed = dict(zip(self.distinguishing, kind, strict=True))
            seeds = ({**fixed, "warps": warps, **usual} for warps in (4, 5, 8, 16, 2, 1))
            yield from islice(filter(self._is_legal, seeds), 1)
