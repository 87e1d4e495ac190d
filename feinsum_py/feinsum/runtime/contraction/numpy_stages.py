"""One stage of a plan in NumPy, with long sums in blocks.

NumPy's loops and BLAS add terms one after another, so their error grows with the sum's length.
Nothing here calls `numpy.einsum` or its kin by name, since a user may have put `contract` there.
"""

import math
import string
from collections.abc import Callable, Sequence
from functools import partial
from operator import call
from typing import Any, Literal, NamedTuple, TypeAlias

import numpy as np
from numpy._core.multiarray import c_einsum as c_einsum
from numpy.typing import NDArray

from feinsum.expr import Dtype, Indices
from feinsum.expr.dtypes import is_inexact
from feinsum.plan import arithmetic_dtype
from feinsum.runtime.arrays import Layout
from feinsum.runtime.contraction.numpy_matmul import plan_matmul
from feinsum.runtime.contraction.problem import swells

_SINGLE_BLOCK, _DOUBLE_BLOCK = 256, 4096
"""At most this many terms are added one after another."""
_DOT_LANES = 8
"""A dot product of BLAS keeps at least as many partial sums."""
_GEMM_BLOCK = 32_768
"""A large GEMM sums in blocks of a few hundred itself."""
_SMALLEST_LARGE_GEMM = 4096
"""This counts the result's entries. OpenBLAS has kernels without blocks for smaller ones."""
_SHORTEST_DOT = 128
_FEW_BLOCKS = 16
"""The sums of more blocks are added in double precision."""
_SLAB_BYTES = 2**20

StageFunction: TypeAlias = Callable[..., NDArray[Any]]


class Term(NamedTuple):
    values: NDArray[Any]
    indices: Indices

    @property
    def extents(self) -> dict[str, int]:
        return dict(zip(self.indices, self.values.shape, strict=True))

    @property
    def strides(self) -> dict[str, int]:
        steps = (stride // self.values.itemsize for stride in self.values.strides)
        return dict(zip(self.indices, steps, strict=True))

    @property
    def layout(self) -> Layout:
        return Layout(self.values.shape, self.values.strides, self.values.dtype)

    def cut(self, index: str, part: slice) -> "Term":
        if index not in self.indices:
            return self
        return Term(self.values[(*[slice(None)] * self.indices.index(index), part)], self.indices)

    def in_memory_order(self) -> list[str]:
        return sorted(self.indices, key=lambda index: -abs(self.stride(index)))

    def stride(self, index: str) -> int:
        return self.values.strides[self.indices.index(index)]


def longest_plain_sum(dtype: Dtype) -> float:
    if not is_inexact(dtype):
        return math.inf
    return _SINGLE_BLOCK if np.finfo(arithmetic_dtype(dtype)).bits == 32 else _DOUBLE_BLOCK


def spell(inputs: Sequence[Indices], output: Indices) -> str:
    """Return the subscripts in the letters that NumPy takes."""
    every = dict.fromkeys(index for term in inputs for index in term)
    letters = dict(zip(every, string.ascii_letters, strict=False))
    *operands, result = ("".join(letters[index] for index in term) for term in (*inputs, output))
    return f"{','.join(operands)}->{result}"


def plan_stage(
    terms: Sequence[Term], output: Indices, dtype: Dtype, is_ordered: bool
) -> StageFunction:
    """Plan the einsum of one term, or of two that both have each index which is summed.

    The step takes arrays that lie as these do, and casts them to `dtype` as it reads. If
    `is_ordered`, its result should lie in the order of `output`.
    """
    if any(len(set(term.indices)) < len(term.indices) for term in terms):
        views = [_diagonal_view(term.indices) for term in terms]
        plain = [view(term.values) for view, term in zip(views, terms, strict=True)]
        step = plan_stage(plain, output, dtype, is_ordered)
        return lambda *arrays: step(*(term.values for term in map(call, views, arrays)))
    largest = max(terms, key=lambda term: term.values.size)
    summed = [index for index in largest.in_memory_order() if index not in output]
    longest = _longest_matrix_sum(terms, summed, dtype)
    if longest and (slabs := _slabs(terms, output, dtype)):
        return _plan_slabs(terms, output, dtype, *slabs)
    plan = _plan_matmul if longest else _plan_loops
    extents, room = largest.extents, longest or longest_plain_sum(dtype)
    while summed and extents[summed[-1]] <= room:
        room /= extents[summed.pop()]
    if not summed:
        return plan(terms, output, dtype, is_ordered)
    # A block has the indices that fitted, and a part of the next one.
    *outer, cut = summed
    block, apart = int(room), (*outer, _block_index(cut), *output)
    whole, axes = extents[cut] - extents[cut] % block, [term.indices for term in terms]

    def sum_of(arrays: Sequence[NDArray[Any]], part: slice) -> NDArray[Any]:
        blocks = [_in_blocks(term, cut, part, block) for term in map(Term, arrays, axes)]
        sums = plan(blocks, apart, dtype, False)(*(term.values for term in blocks))
        is_many = math.prod(sums.shape[: len(summed)]) > _FEW_BLOCKS
        wide = np.promote_types(dtype, np.float64) if is_many else dtype
        return plan_stage([Term(sums, apart)], output, wide, is_ordered)(sums)

    def in_blocks(*arrays: NDArray[Any]) -> NDArray[Any]:
        total = sum_of(arrays, slice(whole))
        if whole < extents[cut]:
            total += sum_of(arrays, slice(whole, None))
        return total.astype(dtype, copy=False)

    return in_blocks


def _block_index(index: str) -> str:
    return f"blocks of {index}"


def _diagonal_view(indices: Indices) -> Callable[[NDArray[Any]], Term]:
    distinct = tuple(dict.fromkeys(indices))
    subscripts = spell([indices], distinct)
    return lambda array: Term(np.asarray(c_einsum(subscripts, array)), distinct)


def _in_blocks(term: Term, index: str, part: slice, block: int) -> Term:
    """Return a view of a part of one axis, as two axes."""
    axis = term.indices.index(index)
    values = term.cut(index, part).values
    shape = (*values.shape[:axis], -1, min(block, values.shape[axis]), *values.shape[axis + 1 :])
    indices = (*term.indices[:axis], _block_index(index), *term.indices[axis:])
    return Term(values.reshape(shape), indices)


def _longest_matrix_sum(terms: Sequence[Term], summed: Sequence[str], dtype: Dtype) -> float | None:
    """Return the most terms that `matmul` sums accurately here, or None if it is of no use."""
    if len(terms) == 1 or not summed:
        return None
    left, right = (term.extents for term in terms)
    rows, columns = (
        math.prod(extent for index, extent in own.items() if index not in other)
        for own, other in ((left, right), (right, left))
    )
    uses = zip(terms, (columns, rows), strict=True)
    if any(count == 1 and swells(term.layout, dtype) for term, count in uses):
        return None
    longest = longest_plain_sum(dtype)
    if dtype.char in "fdFD":  # which BLAS has
        if _is_large_gemm(rows, columns):
            return _GEMM_BLOCK
        is_along_memory = all(term.stride(summed[-1]) == dtype.itemsize for term in terms)
        if min(rows, columns) == 1 and is_along_memory and left[summed[-1]] >= _SHORTEST_DOT:
            return longest * _DOT_LANES / (2 if dtype.kind == "c" else 1)
    return longest if rows * columns > 1 else None


def _is_large_gemm(rows: int, columns: int) -> bool:
    return min(rows, columns) > 1 and rows * columns >= _SMALLEST_LARGE_GEMM


def _slabs(terms: Sequence[Term], output: Indices, dtype: Dtype) -> tuple[str, int] | None:
    """Give an index and a length to cut it into, if `matmul` would have a large copy to make.

    That is so for casts, gaps and windows. A slab's copy stays in the cache.
    """
    small, large = sorted(terms, key=lambda term: term.values.size)
    nbytes, layout = large.values.size * dtype.itemsize, large.layout
    is_regular = layout.dtype == dtype and layout.memory_order(range(len(layout.shape))) is not None
    cuttable = [index for index in output if large.extents.get(index, 1) > 1]
    if nbytes <= 2 * _SLAB_BYTES or is_regular or not cuttable:
        return None
    index = max(cuttable, key=lambda one: abs(large.stride(one)) or math.inf)
    read_again = 0 if index in small.indices else small.values.size * dtype.itemsize
    length = max(1, large.extents[index] * max(_SLAB_BYTES, 4 * read_again) // nbytes)
    return (index, length) if length < large.extents[index] else None


def _plan_slabs(
    terms: Sequence[Term], output: Indices, dtype: Dtype, index: str, length: int
) -> StageFunction:
    extents, axes = terms[0].extents | terms[1].extents, [term.indices for term in terms]
    steps: dict[int, StageFunction] = {}

    def in_slabs(*arrays: NDArray[Any]) -> NDArray[Any]:
        result = Term(np.empty([extents[one] for one in output], dtype), output)
        for start in range(0, extents[index], length):
            part = slice(start, start + length)
            *slabs, target = (one.cut(index, part) for one in (*map(Term, arrays, axes), result))
            if (size := target.values.size) not in steps:
                steps[size] = plan_stage(slabs, output, dtype, False)
            target.values[...] = steps[size](*(slab.values for slab in slabs))
        return result.values

    return in_slabs


def _plan_loops(
    terms: Sequence[Term], output: Indices, dtype: Dtype, is_ordered: bool
) -> StageFunction:
    inputs = [term.indices for term in terms]
    order: Literal["C", "K"] = "C" if is_ordered else "K"
    if any(index not in output for index in inputs[0]):
        loops = partial(c_einsum, spell(inputs, output), dtype=dtype, casting="unsafe")
        return lambda *arrays: np.asarray(loops(*arrays), dtype)
    views = [broadcaster(indices, output) for indices in inputs]
    if len(terms) == 1:
        return lambda array: np.array(views[0](array), dtype, order=order)
    multiply = partial(np.multiply, dtype=dtype, casting="unsafe", order=order)
    return lambda *arrays: np.asarray(multiply(*map(call, views, arrays)))


def broadcaster(indices: Indices, output: Indices) -> StageFunction:
    order = [indices.index(index) for index in output if index in indices]
    spread = (*(slice(None) if index in indices else None for index in output), ...)
    return lambda array: array.transpose(order)[spread]


def _plan_matmul(
    terms: Sequence[Term], output: Indices, dtype: Dtype, is_ordered: bool
) -> StageFunction:
    extents = terms[0].extents | terms[1].extents
    depth = math.prod(extent for index, extent in extents.items() if index not in output)
    may_stack = depth <= longest_plain_sum(dtype)  # BLAS sums in blocks only for large matrices
    strides = [term.strides for term in terms]
    return plan_matmul(strides, output, extents, dtype, is_ordered, may_stack)
