"""Computing with NumPy, for the calls on a CPU that have no kernel or are not worth one."""

import math
import string
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np

from feinsum.expr.dtypes import working_dtype
from feinsum.runtime.arrays.host import HostArrays
from feinsum.runtime.arrays.layout import MemoryOrder
from feinsum.runtime.contraction.numpy_stages import (
    StageFunction,
    Term,
    broadcaster,
    c_einsum,
    longest_plain_sum,
    plan_stage,
    spell,
)
from feinsum.runtime.contraction.problem import Problem

_FEW_PRODUCTS = 2_000
"""For no more than these, one nest of loops is quicker than calls of BLAS."""
_MOST_OPERANDS_AT_ONCE = 31


class NumPyRoute:
    def __init__(self, kind: type[HostArrays], problem: Problem) -> None:
        self._kind = kind
        self._einsum, self._into_out = _einsum_of(problem), _into_out(problem)
        self._dtype = dtype = problem.result.dtype
        self._order: MemoryOrder = "C" if problem.result.is_contiguous() else "F"
        # A 16-bit result is summed in float32, as in a kernel, but of operands that were rounded.
        self._rounded = [
            position
            for position, operand in enumerate(problem.operands)
            if working_dtype(dtype) != dtype != operand.dtype
        ]

    def __call__(self, operands: Sequence[Any], out: Any) -> Any:
        kind, dtype = self._kind, self._dtype
        arrays = list(map(kind.to_numpy, operands))
        if self._into_out:
            self._into_out(*arrays, kind.to_numpy(out))
            kind.note_written([out])
            return out
        for position in self._rounded:
            arrays[position] = arrays[position].astype(dtype)
        result = kind.from_numpy(np.asarray(self._einsum(*arrays), dtype, self._order))
        if out is None:
            return result
        kind.assign(out, result)
        return out


def _einsum_of(problem: Problem) -> Callable[..., Any]:
    """Return a function whose result shares no memory with the operands."""
    extents, dtype = problem.extents, working_dtype(problem.result.dtype)
    if 0 in extents.values():
        return lambda *arrays: np.zeros(problem.result.shape, dtype)
    points = math.prod(extents.values())
    terms = points // math.prod(problem.result.shape)
    is_small = points <= _FEW_PRODUCTS and terms <= longest_plain_sum(dtype)
    fits = len(extents) <= len(string.ascii_letters)
    if dtype.kind == "O" and fits and not is_small and len(problem.inputs) > 2:
        return partial(_left_to_right, problem)
    if fits and len(problem.inputs) <= _MOST_OPERANDS_AT_ONCE and (is_small or dtype.kind == "O"):
        subscripts = spell(problem.inputs, problem.output)
        loops = partial(c_einsum, subscripts, dtype=dtype, casting="unsafe")
        if len(problem.inputs) == 1 and terms == 1:  # which NumPy makes a view
            return lambda array: np.array(loops(array), dtype)
        return loops
    return _InStages(problem)


def _left_to_right(problem: Problem, product: Any, *others: Any) -> Any:
    """Objects need not commute, so their order is kept."""
    indices = problem.inputs[0]
    for position, array in enumerate(others, 1):
        pair, later = (indices, problem.inputs[position]), problem.inputs[position + 1 :]
        wanted = set(problem.output).union(*later)
        indices = tuple(i for i in dict.fromkeys(pair[0] + pair[1]) if i in wanted)
        subscripts = spell(pair, indices if later else problem.output)
        product = c_einsum(subscripts, product, array, dtype=object, casting="unsafe")
    return product


def _into_out(problem: Problem) -> Callable[..., Any] | None:
    """Return a function that multiplies two operands straight into `out`, if that is all to do."""
    out, dtype = problem.out, problem.result.dtype
    if out is None or not out.is_plain or (out.shape, out.dtype) != (problem.result.shape, dtype):
        return None
    are_kept = (len(set(term) & set(problem.output)) == len(term) for term in problem.inputs)
    if len(problem.inputs) != 2 or not all(are_kept) or dtype.char not in "fdFD":
        return None
    left, right = (broadcaster(term, problem.output) for term in problem.inputs)
    multiply = np.errstate(all="ignore")(partial(np.multiply, dtype=dtype, casting="unsafe"))
    return lambda a, b, out: multiply(left(a), right(b), out)  # which allows for overlaps


class _InStages:
    """Each stage is planned at the first call, which shows how its operands lie."""

    def __init__(self, problem: Problem) -> None:
        self._stages, self._dtype = problem.stages, working_dtype(problem.result.dtype)
        self._shape, self._output = problem.result.shape, problem.result_order
        self._is_reversed = not problem.result.is_contiguous()
        self._inputs = [
            tuple([index for index in term if problem.extents[index] != 1])
            for term in problem.inputs
        ]
        self._steps: dict[int, StageFunction] = {}

    @np.errstate(all="ignore")
    def __call__(self, *arrays: Any) -> Any:
        terms = {number: array.squeeze() for number, array in enumerate(arrays)}
        for number, stage in enumerate(self._stages):
            values = list(map(terms.pop, stage.terms))
            step = self._steps.get(number) or self._plan(number, values)
            terms[len(arrays) + number] = result = step(*values)
        return (result.T if self._is_reversed else result).reshape(self._shape)

    def _plan(self, number: int, values: Sequence[Any]) -> StageFunction:
        axes = [*self._inputs, *(stage.output for stage in self._stages)]
        terms = list(map(Term, values, (axes[term] for term in self._stages[number].terms)))
        is_last = number == len(self._stages) - 1
        output = self._output if is_last else self._stages[number].output
        step = self._steps[number] = plan_stage(terms, output, self._dtype, is_last)
        return step
