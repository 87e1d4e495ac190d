"""cuTENSOR contracts an einsum's operands in pairs, by CuPy's binding of it."""

import math
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any

import numpy as np

from feinsum.bench.clock import Contender
from feinsum.bench.operands import Operands
from feinsum.expr import BatchedEinsum
from feinsum.expr.dtypes import is_bfloat16, is_inexact
from feinsum.expr.program import Computation
from feinsum.plan import Plan, Stage, Tensor, best_plan, concrete_extents, index_roles

_HEURISTICS = {"default": -1, "patient": -6}
"""These are the values of `cutensorAlgo_t` that leave the choice of a kernel to the library."""
_TRIAL_CALLS = 5


def takes(expr: Computation, sizes: Mapping[str, int]) -> bool:
    """Tell whether every stage of the best plan is a contraction in cuTENSOR's sense."""
    if not isinstance(expr, BatchedEinsum) or not expr.semiring.is_ordinary:
        return False
    dtype, *others = {array.dtype for array in expr.arrays.values()}
    if others or not is_inexact(dtype) or 0 in concrete_extents(expr, sizes).values():
        return False
    return all(map(_is_contraction, best_plan(expr, sizes).stages))


def _is_contraction(stage: Stage) -> bool:
    if len(stage.inputs) != 2 or any(len(set(term)) < len(term) for term in stage.inputs):
        return False
    return index_roles(stage).contracted == stage.summed


@contextmanager
def contender(cupy: Any, library: Any, operands: Operands) -> Iterator[Contender]:
    """Enter the faster of the library's heuristics, for an einsum that it `takes`."""
    expr, sizes = operands.expr, operands.sizes
    assert isinstance(expr, BatchedEinsum)
    if stands_in := is_bfloat16(expr.output_dtypes[0]):  # which CuPy does not pass on
        arrays = [cupy.asarray(host.astype(np.float16)) for host in operands.numpy.values()]
    else:
        arrays = list(operands.cupy.values())
    plan = _Contractions(cupy, library, best_plan(expr, sizes), concrete_extents(expr, sizes))
    calls = {name: partial(plan.run, arrays, number) for name, number in _HEURISTICS.items()}
    wait = cupy.cuda.get_current_stream().synchronize
    heuristic = min(calls, key=lambda name: _trial_seconds(calls[name], wait))
    yield Contender(
        calls[heuristic],
        lambda results: wait(),
        lambda result: result.astype(np.float32) if stands_in else result,
        {"heuristic": heuristic},
        "float16 stands in for bfloat16" if stands_in else "",
    )


def _trial_seconds(call: Callable[[], object], wait: Callable[[], None]) -> float:
    try:
        call()  # which plans
    except RuntimeError:  # one heuristic may find no kernel where the other does
        return math.inf
    wait()
    start = time.perf_counter()
    for _ in range(_TRIAL_CALLS):
        call()
    wait()
    return time.perf_counter() - start


class _Contractions:
    """Products that rows have in common are computed once."""

    def __init__(self, cupy: Any, library: Any, plan: Plan, extents: Mapping[str, int]) -> None:
        self._empty, self._contract = cupy.empty, library.contraction
        numbers = {index: number for number, index in enumerate(extents)}
        self._results = [product.result for product in plan.stages[-1].products]
        self._steps = [
            (
                product,
                tuple(extents[index] for index in stage.output),
                [
                    library.create_mode(*map(numbers.__getitem__, indices))
                    for indices in (*stage.inputs, stage.output)
                ],
            )
            for stage in plan.stages
            for product in stage.products
        ]

    def run(self, inputs: Sequence[Any], heuristic: int) -> list[Any]:
        made: dict[Tensor, Any] = {}
        for (operands, result), shape, (of_a, of_b, of_c) in self._steps:
            a, b = (inputs[one.position] if one.role == "input" else made[one] for one in operands)
            made[result] = c = self._empty(shape, a.dtype)
            self._contract(1.0, a, of_a, b, of_b, 0.0, c, of_c, algo=heuristic)
        return [made[result] for result in self._results]
