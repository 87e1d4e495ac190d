"""The reduction space takes long sums with little reuse.

Threads lie along the summed indices as well as the output's, and read straight from global memory.

- `threads_<index>`, `block_<index>`: the threads along it, and the entries that each takes at once.
"""

import math
import random
from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import product

from feinsum.expr import Extent, Indices
from feinsum.kernels.parameters import ParameterReader
from feinsum.kernels.pieces.rows import RowGroups, row_groupings
from feinsum.kernels.reduction.kernel import generate_launch
from feinsum.kernels.reduction.planning import plan_schedule, thread_order
from feinsum.kernels.reduction.schedule import ReductionSchedule
from feinsum.kernels.reduction.splits import generate_with_splits
from feinsum.plan import concrete_extents, single_stage_plan
from feinsum.recipe import Code, Params, ParamValue
from feinsum.spaces.base import Choices, EinsumSpace
from feinsum.spaces.cost.boxes import estimate_reduction
from feinsum.spaces.cost.nominal import CPU_HERTZ
from feinsum.spaces.modelled import GRID_CHOICES, ModelledSpace, split_k_choices

_MOST_OPERANDS = 4
_MOST_REUSE = 16
"""Beyond this many products for each entry of the largest operand, tiles should be shared."""
_THREADS = (1, 2, 4, 8, 16, 32, 64, 128, 256, 512)
_BLOCKS = (1, 2, 4, 8, 16)
_SEED_THREADS = 256
_CPU_CYCLES_PER_PRODUCT = 3


class ReductionSpace(ModelledSpace[ReductionSchedule], EinsumSpace):
    name = "reduction"
    version = 1
    is_fusible = True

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

    def least_seconds(self) -> float:
        return super().least_seconds() if self.device.limits.lanes > 1 else self.floor_seconds

    def estimated_seconds(self) -> float:
        """The model is a GPU's. On a CPU, the lack of vectors sets these kernels' pace."""
        limits = self.device.limits
        if limits.lanes > 1:
            return super().estimated_seconds()
        products = len(self.expr.rows) * math.prod(self._extents.values())
        return self.floor_seconds + products * _CPU_CYCLES_PER_PRODUCT / limits.units / CPU_HERTZ

    @cached_property
    def _extents(self) -> Mapping[str, int]:
        return {index: max(1, n) for index, n in concrete_extents(self.expr, self.sizes).items()}

    @cached_property
    def _order(self) -> Indices:
        return thread_order(single_stage_plan(self.expr).stages[0], self._extents)

    @cached_property
    def _groups(self) -> Mapping[int, RowGroups]:
        return row_groupings(self.expr)

    def _list_choices(self) -> Choices:
        choices: dict[str, tuple[ParamValue, ...]] = {"rows": tuple(self._groups)}
        for index, extent in self.expr.extents.items():
            is_gpu = self.device.limits.lanes > 1
            choices[f"threads_{index}"] = _lengths(_THREADS, extent) if is_gpu else (1,)
            choices[f"block_{index}"] = _lengths(_BLOCKS, extent)
        return {**choices, **split_k_choices(self.allowed), **GRID_CHOICES}

    def _plan(self, reader: ParameterReader) -> ReductionSchedule:
        groups = self._groups[reader.number("rows")]
        return plan_schedule(groups, self._order, reader, self.sizes, self.device)

    def _estimate(self, schedule: ReductionSchedule) -> float:
        return estimate_reduction(schedule, self.sizes, self.device)

    def _write(self, schedule: ReductionSchedule) -> Code:
        return generate_with_splits(generate_launch, schedule, self.expr, self.sizes, self.device)

    def _seeds(self, generator: random.Random) -> Iterator[Params]:
        """Put a warp or a whole block along the last axis, and other threads on earlier axes."""
        longest_sum = max(
            (i for i in self._order if i not in self.expr.output), key=self._extents.__getitem__
        )
        for rows, innermost in product(
            sorted({min(self._groups), max(self._groups)}), (32, _SEED_THREADS)
        ):
            seed = {"rows": rows, "fill": self._nearest("fill", 1), "headroom": 160}
            seed[f"block_{longest_sum}"] = self._nearest(f"block_{longest_sum}", 4)
            left: float = _SEED_THREADS
            for index in reversed(self._order):
                wanted = innermost if index == self._order[-1] else left
                seed[f"threads_{index}"] = self._nearest(f"threads_{index}", wanted)
                left /= seed[f"threads_{index}"]
            yield seed
        yield {}


def _lengths(usual: tuple[int, ...], extent: Extent) -> tuple[int, ...]:
    if isinstance(extent, str):
        return usual
    return tuple(
        sorted({n for n in usual if n < 2 * extent} | ({extent} if extent < usual[-1] else set()))
    )
