"""One stage of a plan in NumPy, with long sums in blocks.

NumPy's loops and BLAS add terms one after another, so their error grows with the sum's length.
Nothing here calls `numpy.einsum` or its kin by name, since a user may have put `contract` there.
"""

import math
import string
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy._core.multiarray import c_einsum as c_einsum
from numpy.typing import NDArray

from feinsum.expr import Dtype, Indices
from feinsum.expr.dtypes import is_inexact
from feinsum.plan import arithmetic_dtype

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


class Term(NamedTuple):
    values: NDArray[Any]
    indices: Indices

    @property
    def extents(self) -> dict[str, int]:
        return dict(zip(self.indices, self.values.shape, strict=True))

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


def contract_terms(terms: Sequence[Term], output: Indices) -> NDArray[Any]:
    """Return the einsum of one term, or of two that both have each index which is summed."""
    terms = sorted(map(_diagonal, terms), key=lambda term: -term.values.size)
    summed = [index for index in terms[0].in_memory_order() if index not in output]
    extents, dtype = terms[0].extents, terms[0].values.dtype
    longest = _longest_matrix_sum(terms, summed)
    contract = _by_matmul if longest else _by_loops
    room = longest or longest_plain_sum(dtype)
    while summed and extents[summed[-1]] <= room:
        room /= extents[summed.pop()]
    if not summed:
        return contract(terms, output)
    # A block has the indices that fitted, and a part of the next one.
    *outer, cut = summed
    block, apart = int(room), (*outer, _block_index(cut), *output)
    whole = extents[cut] - extents[cut] % block

    def sum_of(part: slice) -> NDArray[Any]:
        sums = contract([_in_blocks(term, cut, part, block) for term in terms], apart)
        if math.prod(sums.shape[: len(summed)]) > _FEW_BLOCKS:
            sums = sums.astype(np.promote_types(dtype, np.float64), copy=False)
        return contract_terms([Term(sums, apart)], output)

    total = sum_of(slice(whole))
    if whole < extents[cut]:
        total += sum_of(slice(whole, None))
    return total.astype(dtype, copy=False)


def _block_index(index: str) -> str:
    return f"blocks of {index}"


def _diagonal(term: Term) -> Term:
    distinct = tuple(dict.fromkeys(term.indices))
    return term if distinct == term.indices else Term(_by_loops([term], distinct), distinct)


def _in_blocks(term: Term, index: str, part: slice, block: int) -> Term:
    """Return a view of a part of one axis, as two axes."""
    axis = term.indices.index(index)
    values = term.values[(*[slice(None)] * axis, part)]
    shape = (*values.shape[:axis], -1, min(block, values.shape[axis]), *values.shape[axis + 1 :])
    indices = (*term.indices[:axis], _block_index(index), *term.indices[axis:])
    return Term(values.reshape(shape), indices)


def _longest_matrix_sum(terms: Sequence[Term], summed: Sequence[str]) -> float | None:
    """Return the most terms that `matmul` sums accurately here, or None if it is of no use."""
    if len(terms) == 1 or not summed:
        return None
    left, right = (term.extents for term in terms)
    rows, columns = (
        math.prod(extent for index, extent in own.items() if index not in other)
        for own, other in ((left, right), (right, left))
    )
    dtype = terms[0].values.dtype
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


def _by_loops(terms: Sequence[Term], output: Indices) -> NDArray[Any]:
    arrays, inputs = zip(*terms, strict=True)
    return np.asarray(c_einsum(spell(inputs, output), *arrays), arrays[0].dtype)


def _by_matmul(terms: Sequence[Term], output: Indices) -> NDArray[Any]:
    left, right = terms
    shared = [index for index in left.in_memory_order() if index in right.indices]
    batch, summed = ([i for i in shared if (i in output) == kept] for kept in (True, False))
    rows, columns = ([i for i in term.in_memory_order() if i not in shared] for term in terms)
    if rows and columns and output.index(rows[-1]) > output.index(columns[-1]):
        left, right, rows, columns = right, left, columns, rows  # so that the result needs no copy
    a, b = _matrices(left, batch, rows, summed), _matrices(right, batch, summed, columns)
    if _is_large_gemm(a.shape[-2], b.shape[-1]):  # NumPy may keep other strides from BLAS
        a, b = (x if x.itemsize in x.strides[-2:] else x.copy() for x in (a, b))
    extents, indices = left.extents | right.extents, batch + rows + columns
    values: NDArray[Any] = (a @ b).reshape([extents[index] for index in indices])
    return values.transpose([indices.index(index) for index in output])


def _matrices(term: Term, batch: list[str], rows: list[str], columns: list[str]) -> NDArray[Any]:
    extents = term.extents
    values = term.values.transpose([term.indices.index(i) for i in batch + rows + columns])
    sides = (math.prod(extents[index] for index in side) for side in (rows, columns))
    return values.reshape((*values.shape[: len(batch)], *sides))
