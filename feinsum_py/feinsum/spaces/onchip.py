"""The on-chip space runs a whole chain as one GPU kernel.

It has the element space's parameters for the block, and its `stage<k>` ones for each kind of
product. Sums of up to four terms become pointwise formulas.

- `order`: 0 for each einsum's usual contraction order and 1 for its second best. The last has any
  searched ones.
- `rows`: how many independent strands of the program share their passes.
- `components`: with `registers`, a thread goes through the short axes beside an element's points,
  such as `c` in `q[c,e,i]`, so that pointwise statements of different shapes share a pass. With
  `threads` it does not.
- `overlap`: for programs that gather. With 1, independent passes have no barrier between them, and
  the cache is asked early for `global` inputs. With 2, gathers also start before the other passes.
- `input<n>`: pointwise steps read the inputs of the n-th shape from `shared` or `global` memory.
- `stage<k>_operator`: an operand without the long axis is in `shared`, `global` or `registers`.
"""

import random
from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import product

from feinsum.errors import IllegalScheduleError
from feinsum.expr.program import Program
from feinsum.kernels.element.chains import Arrangement, ChainPlanner, product_kind
from feinsum.kernels.element.kernel import generate_element
from feinsum.kernels.element.planning import plan_schedule
from feinsum.kernels.element.schedule import ElementSchedule
from feinsum.kernels.parameters import ParameterReader
from feinsum.kernels.pieces.arrays import with_updates
from feinsum.kernels.pieces.mma_shape import ARITHMETIC
from feinsum.kernels.pieces.occupancy import USUAL_HEADROOM
from feinsum.plan.fusion.steps import Step, independent_strands, order_steps
from feinsum.recipe import Code, Params, ParamValue
from feinsum.spaces.base import Choices
from feinsum.spaces.cost.element import estimate_element
from feinsum.spaces.element import (
    arithmetic_parameters,
    block_parameters,
    block_variations,
    thread_parameters,
)
from feinsum.spaces.modelled import ModelledSpace
from feinsum.spaces.whole_chain import WholeChainSpace

_MOST_STEPS = 24
_SEED_TILE_BYTES = 32_000


class OnChipSpace(ModelledSpace[ElementSchedule], WholeChainSpace):
    name = "onchip"
    version = 1
    distinguishing = ("order", "rows", "components")
    brief_walk = 0  # among so many parameters it would gain little, and take long
    expr: Program

    def applies(self) -> bool:
        if self.device.limits.lanes == 1 or not self._is_one_chain():
            return False
        return bool(self._arrangements) and bool(self._legal_seeds)

    @cached_property
    def _arrangements(self) -> Mapping[tuple[ParamValue, ...], Arrangement]:
        """List the arrangements by the values of the distinguishing parameters."""
        found: dict[tuple[ParamValue, ...], Arrangement] = {}
        for order, factorised in self._factorisations.items():
            strands = len(independent_strands(factorised, self._long))
            for rows in (n for n in range(1, strands + 1) if strands % n == 0):
                apart, joined = (
                    order_steps(factorised, self._long, rows, j) for j in (False, True)
                )
                kinds = {"threads": apart} | (
                    {"registers": joined} if len(joined) < len(apart) else {}
                )
                found |= {
                    (order, rows, kind): Arrangement(
                        self.expr, factorised, steps, self._long, steps is joined
                    )
                    for kind, steps in kinds.items()
                    if len(steps) <= _MOST_STEPS
                }
        return found

    @cached_property
    def _kinds(self) -> Mapping[object, tuple[Arrangement, Step]]:
        """Pick a step of each kind of product."""
        return {
            product_kind(step[0]): (arranged, step)
            for arranged in self._arrangements.values()
            for step in arranged.steps
            if step[0].einsum
        }

    @cached_property
    def _names(self) -> Mapping[object, str]:
        shapes = dict.fromkeys(array.shape for array in self._inputs)
        return {
            **{kind: f"stage{number}" for number, kind in enumerate(self._kinds)},
            **{shape: f"input{number}" for number, shape in enumerate(shapes)},
        }

    def _list_choices(self) -> Choices:
        orders, rows, components = zip(*self._arrangements, strict=True)
        choices: dict[str, tuple[ParamValue, ...]] = {
            "order": tuple(sorted(set(orders))),
            "rows": tuple(sorted(set(rows))),
            "components": tuple(sorted(set(components), reverse=True)),
            # Passes that never wait for a gathered entry gain little from running side by side.
            "overlap": (1, 0, 2) if self.expr.gathers else (0,),
        }
        choices |= block_parameters(self.device)
        for array in self._inputs:
            choices[self._names[array.shape]] = ("shared", "global")
        for kind, (arranged, step) in self._kinds.items():
            name, extents = (
                self._names[kind],
                dict(zip(step[0].indices, step[0].target.shape, strict=True)),
            )
            long = next((index for index, n in extents.items() if n == self._long), None)
            choices |= arithmetic_parameters(name, [arranged.stage(step)], self.device)
            choices |= thread_parameters(name, extents, long)
            choices[f"{name}_operator"] = ("shared", "global", "registers")
        return choices

    def _plan(self, reader: ParameterReader) -> ElementSchedule:
        arranged = self._arrangements.get(
            (reader.number("order"), reader.number("rows"), reader.word("components"))
        )
        if arranged is None:
            raise IllegalScheduleError("this order has no such groups of rows and components")
        tile_plan = ChainPlanner(arranged, self._names, reader, self.device).tile_plan()
        return plan_schedule(tile_plan, reader, self.device)

    def _estimate(self, schedule: ElementSchedule) -> float:
        return estimate_element(schedule, self.sizes, self.device.limits)

    def _write(self, schedule: ElementSchedule) -> Code:
        return with_updates(generate_element(schedule, self.device), self.expr)

    def _seeds(self, generator: random.Random) -> list[Params]:
        return self._legal_seeds

    def _variations(self, params: Params) -> Iterator[Params]:
        return block_variations(params, self._choices)

    @cached_property
    def _legal_seeds(self) -> list[Params]:
        """Seed with scalar products, and on tensor cores both ways round."""
        rows = self._choices["rows"]
        stages = [self._names[kind] for kind in self._kinds]
        found: list[Params] = []
        for order, together, arithmetic in product(
            self._choices["order"], {rows[0], rows[-1]}, ARITHMETIC
        ):
            components = (
                "registers" if (order, together, "registers") in self._arrangements else "threads"
            )
            seed: dict[str, ParamValue] = {
                "order": order,
                "rows": together,
                "components": components,
            }
            seed |= {name: arithmetic for name in stages if arithmetic in self._choices[name]}
            legal = next(filter(self._is_legal, self._shrinking(seed)), None)
            if legal and legal not in found:
                found.append(legal)
        return found

    def _shrinking(self, seed: Params) -> Iterator[Params]:
        """Try ever smaller tiles, and at last leave the operators in global memory."""
        streamed = [one for one in self._inputs if self._long in one.shape]
        nbytes = sum(self._entries(one.shape) * one.dtype.itemsize for one in streamed)
        tile = _SEED_TILE_BYTES / max(nbytes, 1)
        common = {**seed, "warps": self._nearest("warps", 8), "headroom": USUAL_HEADROOM}
        common["prefetch"] = self._nearest("prefetch", 1)
        operators = {f"{self._names[kind]}_operator": "global" for kind in self._kinds}
        for places, divisor in product(({}, operators), (1, 2, 4, 16, 256)):
            yield {**common, **places, "tile": self._nearest("tile", tile / divisor)}
