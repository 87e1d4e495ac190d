"""A call by strided kernels, which serve every shape and read the operands in place."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from feinsum.backends import LoadedRecipe, SizedLaunch, bind_launches
from feinsum.expr import Dtype, Indices
from feinsum.expr.dtypes import is_half, is_supported
from feinsum.kernels.strided.planning import IndexStrides, Pattern, StridedStep, plan_step
from feinsum.plan import arithmetic_dtype
from feinsum.recipe import Allowances
from feinsum.runtime.arrays import ArrayKind, Layout
from feinsum.runtime.call import BoundCall
from feinsum.runtime.contraction.kernel_route import KernelRoute
from feinsum.runtime.contraction.matrices import count
from feinsum.runtime.contraction.problem import Problem
from feinsum.runtime.contraction.switching import Route

_PARTS = "parts of the sum"
_FEW_PRODUCTS = 2**20
"""For no more than these, one launch over all operands is quicker than one for each pair."""
_MOST_OPERANDS_AT_ONCE = 4
_MOST_ARGUMENTS = 128
"""OpenCL promises no more."""


class _PlacedTerm(NamedTuple):
    place: int
    """This is its place among the operands, the result and the scratch arrays."""
    strides: IndexStrides
    dtype: Dtype


class StridedPlan:
    """A plan has the launches of one call. It needs no device, and no kernel."""

    def __init__(self, problem: Problem, device_kind: str) -> None:
        self._problem, self._device_kind = problem, device_kind
        self.steps: list[tuple[StridedStep, list[int]]] = []
        """Each step has the places of its arrays."""
        self.scratch_bytes: list[int] = []
        self._layouts = [_readable(operand, problem.result.dtype) for operand in problem.operands]
        terms = [
            _PlacedTerm(place, problem.strides[place], layout.dtype)
            if layout is problem.operands[place]
            else _PlacedTerm(place, layout.strides_along(problem.inputs[place]), layout.dtype)
            for place, layout in enumerate(self._layouts)
        ]
        if not _needs_one_stage(problem):
            *stages, last = problem.stages
            for stage in stages:
                inputs = [terms[number] for number in stage.terms]
                terms.append(self._add(inputs, stage.output, problem.extents, is_result=False))
            terms = [terms[number] for number in last.terms]
        self._add(terms, problem.written_order, problem.extents, is_result=True)

    @property
    def patterns(self) -> list[Pattern]:
        return [step.pattern for step, _ in self.steps]

    def fits(self, allowed: Allowances) -> bool:
        """Tell whether every device can take its arguments, and its scratch is allowed."""
        has_room = allowed.has_room_for(sum(self.scratch_bytes))
        return has_room and all(one.argument_count <= _MOST_ARGUMENTS for one in self.patterns)

    def route(self, kind: ArrayKind, kernels: Sequence[LoadedRecipe]) -> Route:
        """`kernels` has one for each of the patterns."""
        problem = self._problem
        launches = [
            SizedLaunch(kernel, step.blocks, [*step.sharing, *step.axes], places)
            for kernel, (step, places) in zip(kernels, self.steps, strict=True)
        ]
        copies: dict[int, Callable[[Any], Any]] = {
            place: partial(kind.copy, dtype=layout.dtype)
            for place, layout in enumerate(self._layouts)
            if layout is not problem.operands[place]
        }
        recipe = bind_launches(launches, self.scratch_bytes)
        if not (problem.out or copies) and (shortcut := kind.shortcut(recipe, problem.result)):
            return shortcut
        spans = [Layout.dense((layout.span,), layout.dtype) for layout in self._layouts]
        call = BoundCall(kind, recipe, spans, [problem.result], copies)
        return KernelRoute(kind, call, range(len(spans)), problem.writes_to_out)

    def _add(
        self,
        terms: Sequence[_PlacedTerm],
        output: Indices,
        extents: dict[str, int],
        is_result: bool,
    ) -> _PlacedTerm:
        """Add the launches of one product: a second one adds up a sum that was split."""
        final = self._problem.result.dtype
        dtype = final if is_result else arithmetic_dtype(final)
        places, strides, dtypes = zip(*terms, strict=True)
        step = plan_step(strides, dtypes, output, extents, dtype, self._device_kind)
        if (parts := step.sharing.parts) == 1:
            if is_result:
                result = _PlacedTerm(len(self._layouts), {}, dtype)
            else:
                result = self._scratch(output, extents, dtype)
            self.steps.append((step, [*places, result.place]))
            return result
        extents = {**extents, _PARTS: parts}
        sums = self._scratch((_PARTS, *output), extents, arithmetic_dtype(final))
        wide = step._replace(pattern=step.pattern._replace(result=sums.dtype))
        self.steps.append((wide, [*places, sums.place]))
        return self._add([sums], output, extents, is_result)

    def _scratch(self, indices: Indices, extents: dict[str, int], dtype: Dtype) -> _PlacedTerm:
        layout = Layout.dense(tuple([extents[index] for index in indices]), dtype)
        self.scratch_bytes.append(layout.nbytes)
        place = len(self._layouts) + len(self.scratch_bytes)
        return _PlacedTerm(place, layout.strides_along(indices), dtype)


def _needs_one_stage(problem: Problem) -> bool:
    first, *others = problem.strides
    if len(others) < 2 and all(first.keys() ^ one.keys() <= set(problem.output) for one in others):
        return True
    products = count(problem.extents, problem.extents)
    return len(problem.operands) <= _MOST_OPERANDS_AT_ONCE and products <= _FEW_PRODUCTS


def _readable(operand: Layout, result: Dtype) -> Layout:
    """Return the operand itself if a kernel can read it, and else the layout of its copy."""
    dtype = operand.dtype
    if dtype != result:
        # A kernel computes 16-bit floats in float32, and so would not round an operand to them.
        can_cast = np.can_cast(dtype, result, "safe" if is_half(result) else "same_kind")
        if not (is_supported(dtype) and can_cast):
            return Layout.dense(operand.shape, result)
    if operand.is_plain and operand.has_whole_strides and min(operand.strides, default=0) >= 0:
        return operand
    return Layout.dense(operand.shape, dtype)
