"""Folding the arrays' strides into the subscripts, so that a kernel can take them as they lie."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, Self

from feinsum.expr import Array, BatchedEinsum, Dtype
from feinsum.expr.dtypes import parse_dtype, promote
from feinsum.plan import array_bytes
from feinsum.runtime.arrays import ArrayKind, Layout
from feinsum.runtime.contraction.problem import Problem

_parsed = cache(parse_dtype)


@dataclass(frozen=True)
class Copy:
    """This says how to copy an operand whose strides or dtype a kernel cannot take."""

    selection: tuple[int | slice, ...]
    """The selection leaves the broadcast axes out."""
    dtype: Dtype

    def make(self, kind: ArrayKind, array: Any) -> Any:
        return kind.copy(array[self.selection] if 0 in self.selection else array, self.dtype)


@dataclass(frozen=True)
class Folded:
    expr: BatchedEinsum
    """The einsum is on C-ordered arrays, whose names are their positions."""
    copies: dict[int, Copy]

    @classmethod
    def of(cls, problem: Problem) -> Self:
        inputs, row, copies = [], [], {}
        dtypes = _kernel_dtypes(problem.operands, problem.result.dtype)
        for position, (axes, dtype) in enumerate(zip(_real_axes(problem), dtypes, strict=True)):
            term, operand = problem.inputs[position], problem.operands[position]
            in_memory = operand.memory_order(axes) if dtype == operand.dtype else None
            if in_memory is None:
                selection = tuple(slice(None) if n in axes else 0 for n in range(len(term)))
                in_memory, copies[position] = axes, Copy(selection, dtype)
            inputs.append(tuple(term[axis] for axis in in_memory))
            row.append(Array(str(position), tuple(operand.shape[n] for n in in_memory), dtype))
        written = problem.written.memory_order(range(len(problem.output)))
        output = tuple(problem.output[axis] for axis in written or ())
        return cls(BatchedEinsum(tuple(inputs), output, (tuple(row),)), copies)

    @property
    def copied_bytes(self) -> int:
        return sum(array_bytes(self.expr, {})[position] for position in self.copies)


def _real_axes(problem: Problem) -> list[list[int]]:
    """Return each operand's axes but those of stride 0, as far as another axis has their index."""
    holders = Counter(index for term in problem.inputs for index in term)
    kept: list[list[int]] = []
    for term, operand in zip(problem.inputs, problem.operands, strict=True):
        kept.append([])
        for axis, index in enumerate(term):
            is_broadcast = operand.strides[axis] == 0 and operand.shape[axis] > 1 and operand.nbytes
            if is_broadcast and holders[index] > 1:
                holders[index] -= 1
            else:
                kept[-1].append(axis)
    return kept


def _kernel_dtypes(operands: Sequence[Layout], common: Dtype) -> list[Dtype]:
    """A kernel widens its operands to their promoted dtype, so few need a cast beforehand."""
    dtypes = [
        _parsed(dtype) if dtype.isnative and promote([dtype, common]) == common else common
        for dtype in (operand.dtype for operand in operands)
    ]
    if promote(dtypes) != common:
        dtypes[min(range(len(operands)), key=lambda k: operands[k].nbytes)] = common
    return dtypes
