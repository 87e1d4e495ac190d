"""What NumPy's rules make of a call: its indices, and its result's shape, dtype and order."""

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import chain
from typing import Any, NamedTuple, Self

from feinsum.errors import ArgumentError, DtypeError, ExpressionError
from feinsum.expr import Dtype, Indices
from feinsum.expr.dtypes import is_bfloat16, promote
from feinsum.expr.subscripts import bind_subscripts, parse_subscripts
from feinsum.plan import Stage, best_stages
from feinsum.plan.result_order import easiest_order
from feinsum.runtime.arrays.layout import Layout, MemoryOrder
from feinsum.runtime.contraction.options import Options

_SMALL_COPY_BYTES = 2**20


def operand_name(position: int) -> str:
    return f"operand {position}"


class _NamedShape(NamedTuple):
    name: str
    shape: tuple[Any, ...]


def explicit_terms(
    subscripts: str, shapes: Sequence[Sequence[Any]]
) -> tuple[tuple[Indices, ...], Indices]:
    """Return the indices of the operands and of the result. The lengths may be symbolic."""
    operands = [_NamedShape(operand_name(k), tuple(shape)) for k, shape in enumerate(shapes)]
    return bind_subscripts(parse_subscripts(subscripts), operands)


@dataclass
class Problem:
    inputs: tuple[Indices, ...]
    """Each axis has an index. An axis of length 1 that is broadcast has one of its own."""
    output: Indices
    operands: tuple[Layout, ...]
    result: Layout
    """The result is dense, and has the dtype that is computed in."""
    out: Layout | None
    extents: dict[str, int]
    strides: list[dict[str, int]]
    """Each operand has a stride along each of its indices that is longer than 1."""

    @classmethod
    def of(
        cls,
        subscripts: str,
        operands: Sequence[Layout],
        out: Layout | None,
        dtype: Dtype,
        order: str,
    ) -> Self:
        inputs, output, extents = _bind(subscripts, [operand.shape for operand in operands])
        shape = tuple(map(extents.__getitem__, output))
        if out is not None:
            _check_out(out, shape)
        result = Layout.dense(shape, dtype, _result_order(operands, order))
        strides = list(map(Layout.strides_along, operands, inputs))
        return cls(inputs, output, tuple(operands), result, out, extents, strides)

    def in_easiest_order(self) -> Self:
        """Give the problem whose C-contiguous result takes the least moving of data."""
        inputs = [tuple(sorted(one, key=lambda i: -abs(one[i]))) for one in self.strides]
        ones = tuple([index for index in self.output if self.extents[index] == 1])
        order = easiest_order(inputs, self.result_order, self.extents)
        output = self.output if order == self.result_order else ones + order
        shape = tuple(map(self.extents.__getitem__, output))
        return replace(self, output=output, result=Layout.dense(shape, self.result.dtype))

    @cached_property
    def stages(self) -> tuple[Stage, ...]:
        """Give the best order. It leaves out the indices of length 1, so that ranks stay low."""
        output = tuple([index for index in self.output if self.extents[index] != 1])
        return best_stages(list(map(tuple, self.strides)), output, self.extents)

    @property
    def products(self) -> int:
        """Count the multiplications of the best order, or a sum's terms."""
        if len(self.operands) <= 2:
            return math.prod(self.extents.values())
        indices = (stage.output + stage.summed for stage in self.stages)
        return sum(math.prod([self.extents[index] for index in one]) for one in indices)

    @cached_property
    def nbytes(self) -> int:
        """Count the memory that is read and written. Windows and broadcasts have little."""
        read = [min(one.nbytes, one.span * one.dtype.itemsize) for one in self.operands]
        return sum(read) + self.result.nbytes

    @property
    def result_order(self) -> Indices:
        """Give the result's indices that are longer than 1, as they lie in memory."""
        return _in_memory(self.result, self.output)

    @property
    def writes_to_out(self) -> bool:
        """Tell whether a kernel can write to `out`. Else its result is assigned to that."""
        out, result = self.out, self.result
        if out is None or (out.shape, out.dtype) != (result.shape, result.dtype):
            return False
        return out.memory_order(range(len(out.shape))) is not None

    @property
    def written(self) -> Layout:
        """Give the dense array that a kernel writes."""
        return self.out if self.out and self.writes_to_out else self.result

    @property
    def written_order(self) -> Indices:
        return self.result_order if self.out is None else _in_memory(self.written, self.output)

    @property
    def title(self) -> str:
        shapes = ", ".join([str(operand.shape) for operand in self.operands])
        return f"{','.join(map(''.join, self.inputs))}->{''.join(self.output)} on {shapes}"

    @property
    def only_rearranges(self) -> bool:
        """Tell whether it is a transpose or a diagonal."""
        return len(self.inputs) == 1 and set(self.inputs[0]) == set(self.output)


def _bind(
    subscripts: str, shapes: Sequence[tuple[int, ...]]
) -> tuple[tuple[Indices, ...], Indices, dict[str, int]]:
    """Return the indices and their extents. Which indices there are depends only on the 1s."""
    lengths = list(chain.from_iterable(shapes))
    with suppress(ExpressionError):
        outlines = tuple([tuple(map((1).__eq__, shape)) for shape in shapes])
        inputs, output, indices = _bind_outlines(subscripts, outlines)
        extents = dict(zip(indices, lengths, strict=True))
        if list(map(extents.__getitem__, indices)) == lengths:
            return inputs, output, extents
    explicit_terms(subscripts, shapes)  # which names the extents that disagree
    raise AssertionError


@lru_cache(maxsize=1024)
def _bind_outlines(
    subscripts: str, outlines: tuple[tuple[bool, ...], ...]
) -> tuple[tuple[Indices, ...], Indices, Indices]:
    shapes = [tuple(1 if is_one else 2 for is_one in outline) for outline in outlines]
    inputs, output = explicit_terms(subscripts, shapes)
    return inputs, output, tuple(chain.from_iterable(inputs))


def swells(operand: Layout, dtype: Dtype) -> bool:
    """Tell whether its copy would be large, and far larger than its memory, as a window's is."""
    copied = math.prod(operand.shape) * dtype.itemsize
    return copied > _SMALL_COPY_BYTES and copied >= 2 * operand.span * operand.dtype.itemsize


def _in_memory(dense: Layout, indices: Indices) -> Indices:
    strides = dense.strides_along(indices)
    return tuple(sorted(strides, key=strides.__getitem__, reverse=True))


def common_dtype(dtypes: Sequence[Dtype], out: Layout | None, options: Options) -> Dtype:
    """As in NumPy, `out` takes part in the promotion."""
    wanted = options.wanted_dtype()
    given = [*dtypes, *([out.dtype] if out else [])]
    for dtype in given if wanted is None else [*given, wanted]:
        if dtype.kind not in "biufcO" and not is_bfloat16(dtype):
            raise DtypeError(f"an einsum takes numbers, not dtype {dtype}")
    common = promote(given) if wanted is None else wanted
    for position, dtype in enumerate(dtypes):
        options.check_cast(operand_name(position), dtype, common)
    if out is not None:
        options.check_cast("the result, to go to out,", common, out.dtype)
    return common


def _check_out(out: Layout, shape: tuple[int, ...]) -> None:
    """NumPy lets the result broadcast to `out`."""
    pairs = zip(shape, out.shape, strict=False)
    if len(shape) != len(out.shape) or any(ours not in (1, given) for ours, given in pairs):
        raise ArgumentError(f"out must have shape {shape}, not {out.shape}")
    if not out.is_writable:
        raise ArgumentError("out is read-only")


def _result_order(operands: Sequence[Layout], wanted: str) -> MemoryOrder:
    if wanted in ("C", "F", "ANY"):
        return "F" if wanted == "F" else "C"
    for operand in operands:
        if not operand.is_contiguous("F"):
            return "C"
    return "C" if wanted == "K" and all(one.is_contiguous() for one in operands) else "F"
