"""Computing on a CUDA device with no kernel of ours: cuBLAS, and the array library's operators.

The library's own `einsum` will not do. It has other dtypes, layouts and rounding, and a user may
have put `contract` in its place.
"""

from collections.abc import Callable, Collection, Sequence
from functools import cache, partial
from typing import Any, NamedTuple

import numpy as np

from feinsum.backends.base import Backend, GemmFunction
from feinsum.expr import Dtype, Indices
from feinsum.expr.dtypes import is_half, is_inexact, name_of, working_dtype
from feinsum.kernels.strided.planning import IndexStrides
from feinsum.recipe import LARGEST_BLAS_INTEGER, LONGEST_CUBLAS_SUM, Gemm, GemmSizes, Strides
from feinsum.runtime.arrays import Layout
from feinsum.runtime.arrays.cuda import CudaArrays
from feinsum.runtime.contraction.matrices import (
    MatrixForm,
    count,
    in_memory_order,
    leading_stride,
    merged_stride,
    whole_form,
)
from feinsum.runtime.contraction.problem import Problem

_MOST_AXES = 24
"""PyTorch's operators take 25."""
_MOST_PRODUCTS_AT_ONCE = 2**24
_INTEGERS = np.dtype(np.int64)
"""Sums and products of these wrap round to those of every narrower type."""


class _DeviceTerm(NamedTuple):
    """A term is an array that a call will have, at `place` in its list."""

    place: int
    strides: IndexStrides
    dtype: Dtype
    is_plain: bool = True


def can_compute(problem: Problem) -> bool:
    terms: tuple[Collection[str], ...] = (
        *problem.strides,
        *(stage.output for stage in problem.stages),
    )
    return all(
        len(term) <= _MOST_AXES and 0 < count(term, problem.extents) <= LARGEST_BLAS_INTEGER
        for term in terms
    ) and all(one.has_whole_strides for one in problem.operands)


@cache
def _load_gemm(backend: Backend, gemm: Gemm) -> GemmFunction:
    return backend.load_gemm(gemm)


class CudaRoute:
    """The route is a list of steps. Each appends one array to the list of a call's arrays."""

    def __init__(self, kind: CudaArrays, problem: Problem, tf32: bool) -> None:
        self._kind, self._problem, self._extents = kind, problem, problem.extents
        self._tf32 = tf32
        self._steps: list[tuple[Callable[[list[Any]], Any], Sequence[int]]] = []
        self._allocate = kind.allocator(problem.result)
        self._places = len(problem.operands) + 1
        self._result = _DeviceTerm(
            len(problem.operands),
            problem.result.strides_along(problem.output),
            problem.result.dtype,
        )
        self._plan()

    def __call__(self, operands: Sequence[Any], out: Any) -> Any:
        result = self._allocate() if out is None else None
        self._kind.with_temporaries(partial(self._run, operands, result, out))
        return result if out is None else out

    def _run(self, operands: Sequence[Any], result: Any, out: Any) -> None:
        """`out` may overlap an operand, so it is written last."""
        arrays = [*operands, result if out is None else self._allocate()]
        for step, spent in self._steps:
            arrays.append(step(arrays))
            for place in spent:
                arrays[place] = None
        if out is not None:
            self._kind.assign(out, arrays[self._result.place])

    def _plan(self) -> None:
        problem, dtype = self._problem, self._problem.result.dtype
        terms = [
            _DeviceTerm(place, problem.strides[place], operand.dtype, operand.is_plain)
            for place, operand in enumerate(problem.operands)
        ]
        working = working_dtype(dtype) if is_inexact(dtype) else _INTEGERS
        if working != dtype:  # the operands are first rounded as the result's dtype has it
            terms = [self._as(term, dtype) for term in terms]
        for stage in problem.stages:
            is_last = stage is problem.stages[-1]
            inputs = [terms[number] for number in stage.terms]
            output = problem.result_order if is_last else stage.output
            terms.append(self._stage(inputs, output, working, is_last))
            if dtype.kind == "b" and not is_last:  # counts of true terms could wrap round to zero
                terms[-1] = self._copy(terms[-1], dtype)
        if terms[-1].place != self._result.place:
            ends = terms[-1], self._result
            source, target = (self._viewer(term, problem.result_order) for term in ends)
            self._add(lambda arrays: self._kind.assign(target(arrays), source(arrays)))

    def _stage(
        self, terms: list[_DeviceTerm], output: Indices, dtype: Dtype, is_last: bool
    ) -> _DeviceTerm:
        summed = [index for index in terms[0].strides if index not in output]
        if len(terms) == 1:
            return self._sum(terms[0], output, summed, dtype, is_last) if summed else terms[0]
        if not summed:
            return self._multiply(terms, output, dtype, is_last)
        sizes = [count(term.strides, self._extents) for term in terms]
        form = whole_form(terms[0].strides, terms[1].strides, output, sizes[0] >= sizes[1])
        left, right = terms[::-1] if form.is_swapped else terms
        if dtype == _INTEGERS:
            return self._integer_product(left, right, form)
        is_short = count(form.summed, self._extents) <= LONGEST_CUBLAS_SUM
        if not is_short and dtype.char in "fF":
            dtype = np.promote_types(dtype, np.float64)
        elif is_last and is_half(left.dtype) and left.dtype == right.dtype == self._result.dtype:
            dtype = left.dtype  # cuBLAS sums them in float32
        return self._gemm(left, right, form, dtype, is_last)

    # Steps

    def _copy(self, term: _DeviceTerm, dtype: Dtype, order: Indices | None = None) -> _DeviceTerm:
        order = in_memory_order(term.strides, list(term.strides)) if order is None else order
        source, assign = self._viewer(term, order), self._kind.assign
        return self._fill(order, dtype, [term], lambda new, arrays: assign(new, source(arrays)))

    def _as(self, term: _DeviceTerm, dtype: Dtype) -> _DeviceTerm:
        return term if term.dtype == dtype else self._copy(term, dtype)

    def _sum(
        self, term: _DeviceTerm, output: Indices, summed: list[str], dtype: Dtype, is_last: bool
    ) -> _DeviceTerm:
        if not np.can_cast(term.dtype, dtype):
            term = self._copy(term, dtype)
        source, add_up = self._viewer(term, (*output, *summed)), self._kind.add_up
        axes = tuple(range(len(output), len(term.strides)))
        return self._fill(
            output, dtype, [term], lambda new, arrays: add_up(source(arrays), axes, new), is_last
        )

    def _multiply(
        self, terms: list[_DeviceTerm], output: Indices, dtype: Dtype, is_last: bool
    ) -> _DeviceTerm:
        if is_last and all(term.dtype == self._result.dtype for term in terms):
            dtype = self._result.dtype if is_inexact(dtype) else dtype  # one product, rounded once
        terms = [self._as(term, dtype) for term in terms]
        (a, b), multiply = (self._viewer(term, output) for term in terms), self._kind.multiply
        return self._fill(
            output, dtype, terms, lambda new, arrays: multiply(a(arrays), b(arrays), new), is_last
        )

    def _gemm(
        self, left: _DeviceTerm, right: _DeviceTerm, form: MatrixForm, dtype: Dtype, is_last: bool
    ) -> _DeviceTerm:
        a, a_strides, is_a_transposed = self._matrices(left, form, form.rows, form.summed, dtype)
        b, b_strides, is_b_transposed = self._matrices(
            right, form, form.summed, form.columns, dtype
        )
        batch, m, n, k = (count(group, self._extents) for group in form[:4])
        sizes = GemmSizes(1, batch, m, n, k, (a_strides, b_strides, Strides(0, m * n, n)))
        tf32 = self._tf32 and dtype.char in "fF"
        gemm = Gemm((), (), (), (is_a_transposed, is_b_transposed), name_of(dtype), tf32)
        multiply = _load_gemm(self._kind.backend, gemm)(sizes)
        addresses, stream = self._kind.addresses, self._kind.stream

        def run(new: Any, arrays: list[Any]) -> None:
            multiply(addresses((arrays[a.place], arrays[b.place], new)), stream())

        return self._fill(form.result, dtype, [a, b], run, is_last)

    def _matrices(
        self, term: _DeviceTerm, form: MatrixForm, rows: Indices, columns: Indices, dtype: Dtype
    ) -> tuple[_DeviceTerm, Strides, bool]:
        """Return the term, or a copy if cuBLAS cannot read it, and how its matrices lie."""
        batch = merged_stride(term.strides, form.stack, self._extents)
        lying = leading_stride(term.strides, rows, columns, self._extents)
        is_usable = term.is_plain and term.dtype == dtype and min(term.strides.values()) >= 0
        if is_usable and batch is not None and lying and lying[0] <= LARGEST_BLAS_INTEGER:
            return term, Strides(0, batch, lying[0]), lying[1]
        # A copy that keeps the fastest axis is the quickest.
        keeps_rows = in_memory_order(term.strides, rows + columns)[-1] in rows
        order = form.stack + (columns + rows if keeps_rows else rows + columns)
        return self._matrices(self._copy(term, dtype, order), form, rows, columns, dtype)

    def _integer_product(
        self, left: _DeviceTerm, right: _DeviceTerm, form: MatrixForm
    ) -> _DeviceTerm:
        """CUDA's libraries have no product of integer matrices."""
        a = self._copy(left, _INTEGERS, form.stack + form.rows + form.summed)
        b = self._copy(right, _INTEGERS, form.stack + form.columns + form.summed)
        batch, m, n, k = (count(group, self._extents) for group in form[:4])
        depth = max(1, _MOST_PRODUCTS_AT_ONCE // (batch * m * n))

        def run(new: Any, arrays: list[Any]) -> None:
            x, y = arrays[a.place].reshape(batch, m, 1, k), arrays[b.place].reshape(batch, 1, n, k)
            parts = (slice(start, start + depth) for start in range(0, k, depth))
            total = sum((x[..., part] * y[..., part]).sum(3) for part in parts)
            self._kind.assign(new.reshape(batch, m, n), total)

        return self._fill(form.result, _INTEGERS, [a, b], run)

    # Arrays

    def _fill(
        self,
        order: Indices,
        dtype: Dtype,
        inputs: Sequence[_DeviceTerm],
        write: Callable[[Any, list[Any]], object],
        is_last: bool = False,
    ) -> _DeviceTerm:
        """Add a step that writes a dense array, which is the result itself if it can be."""
        spent = [term.place for term in inputs]
        if is_last and (order, dtype) == (self._problem.result_order, self._result.dtype):
            target = self._viewer(self._result, order)
            self._add(lambda arrays: write(target(arrays), arrays), spent)
            return self._result
        layout = Layout.dense(tuple([self._extents[index] for index in order]), dtype)
        allocate = self._kind.allocator(layout)

        def step(arrays: list[Any]) -> Any:
            write(new := allocate(), arrays)
            return new

        return _DeviceTerm(self._add(step, spent), layout.strides_along(order), dtype)

    def _add(self, step: Callable[[list[Any]], Any], spent: Sequence[int] = ()) -> int:
        self._steps.append((step, spent))
        self._places += 1
        return self._places - 1

    def _viewer(self, term: _DeviceTerm, order: Indices) -> Callable[[list[Any]], Any]:
        """Return a function that views the term with these axes. One that it lacks has length 1."""
        shape = tuple([self._extents[index] if index in term.strides else 1 for index in order])
        strides = tuple([term.strides.get(index, 0) * term.dtype.itemsize for index in order])
        place, view, result = (
            term.place,
            self._kind.viewer(shape, strides, term.dtype),
            self._problem.result,
        )
        if place == self._result.place and (shape, strides) == (result.shape, result.strides):
            return lambda arrays: arrays[place]
        return lambda arrays: view(arrays[place])
