"""The reduction space, as the tuner sees it. docs/kernels.md says what each parameter means."""

import math
import random
from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import product

from feinsum.expr import Extent, Indices
from feinsum.plan import concrete_extents, count_work, single_stage_plan
from feinsum.recipe import Code, Params, ParamValue
from feinsum.spaces.nominal import CPU_HERTZ, Nominal
from feinsum.spaces.pieces.boxed import WAVES, fills
from feinsum.spaces.pieces.cost import Launching, Load
from feinsum.spaces.pieces.modelled import ModelledEinsumSpace
from feinsum.spaces.pieces.reading import Reading
from feinsum.spaces.pieces.residency import HEADROOMS
from feinsum.spaces.pieces.rows import emit_each
from feinsum.spaces.reduction.kernel import generate_kernel
from feinsum.spaces.reduction.schedule import ReductionSchedule, plan_schedule, thread_order
from feinsum.spaces.reduction.splits import assemble_with_splits

_MOST_OPERANDS = 4
_MOST_REUSE = 16
"""Beyond this many products for each entry of the largest operand, tiles should be shared."""
_THREADS = (1, 2, 4, 8, 16, 32, 64, 128, 256, 512)
_BLOCKS = (1, 2, 4, 8, 16)
_SKETCHED_THREADS = 256
_CPU_CYCLES_PER_PRODUCT = 3


class ReductionSpace(ModelledEinsumSpace[ReductionSchedule]):
    name = "reduction"
    version = 1

    def applies(self) -> bool:
        expr = self.expr
        if len(expr.inputs) > _MOST_OPERANDS or 0 in expr.extents.values() or not self._groups:
            return False
        summed = {index for index in expr.extents if index not in expr.output}
        # Past the end of a sum each operand reads as zero; another's infinity would make a NaN.
        if not summed or not all(summed.issubset(indices) for indices in expr.inputs):
            return False
        largest = max(math.prod(self._extents[i] for i in set(indices)) for indices in expr.inputs)
        return math.prod(self._extents.values()) <= _MOST_REUSE * largest

    def promise(self) -> float:
        """The model is a GPU's. On a CPU, the lack of vectors sets these kernels' pace."""
        limits = self.device.limits
        if limits.lanes > 1:
            return super().promise()
        ideal = Nominal.of(self.device).seconds(count_work(self.expr, self.sizes))
        products = len(self.expr.rows) * math.prod(self._extents.values())
        return ideal / (ideal + products * _CPU_CYCLES_PER_PRODUCT / limits.units / CPU_HERTZ)

    @cached_property
    def _extents(self) -> Mapping[str, int]:
        return {index: max(1, n) for index, n in concrete_extents(self.expr, self.sizes).items()}

    @cached_property
    def _order(self) -> Indices:
        return thread_order(single_stage_plan(self.expr).stages[0], self._extents)

    def _list_choices(self) -> Mapping[str, tuple[ParamValue, ...]]:
        choices: dict[str, tuple[ParamValue, ...]] = {"rows": tuple(self._groups)}
        for index, extent in self.expr.extents.items():
            is_gpu = self.device.limits.lanes > 1
            choices[f"threads_{index}"] = _lengths(_THREADS, extent) if is_gpu else (1,)
            choices[f"block_{index}"] = _lengths(_BLOCKS, extent)
        return choices | {"fill": fills(self.allowed), "headroom": HEADROOMS, "waves": WAVES}

    def _plan(self, reading: Reading) -> ReductionSchedule:
        groups = self._groups[reading.number("rows")]
        return plan_schedule(groups, self._order, reading, self.sizes, self.device)

    def _tally(self, schedule: ReductionSchedule) -> tuple[Load, Launching]:
        return schedule.tally(self.sizes, self.device)

    def _write(self, schedule: ReductionSchedule) -> Code:
        launches = schedule.launches(self.device)
        kernels = emit_each(launches, lambda one: generate_kernel(schedule, one, self.device))
        return assemble_with_splits(kernels, schedule, self.expr, self.sizes, self.device)

    def _sketches(self, generator: random.Random) -> Iterator[Params]:
        """A warp or a whole block along the last axis, and the other threads on the axes before."""
        longest_sum = max(
            (i for i in self._order if i not in self.expr.output), key=self._extents.__getitem__
        )
        for rows, innermost in product(
            sorted({min(self._groups), max(self._groups)}), (32, _SKETCHED_THREADS)
        ):
            sketch = {"rows": rows, "fill": self._nearest("fill", 1), "headroom": 160}
            sketch[f"block_{longest_sum}"] = self._nearest(f"block_{longest_sum}", 4)
            left: float = _SKETCHED_THREADS
            for index in reversed(self._order):
                wanted = innermost if index == self._order[-1] else left
                sketch[f"threads_{index}"] = self._nearest(f"threads_{index}", wanted)
                left /= sketch[f"threads_{index}"]
            yield sketch
        yield {}


def _lengths(usual: tuple[int, ...], extent: Extent) -> tuple[int, ...]:
    if isinstance(extent, str):
        return usual
    return tuple(
        sorted({n for n in usual if n < 2 * extent} | ({extent} if extent < usual[-1] else set()))
    )
