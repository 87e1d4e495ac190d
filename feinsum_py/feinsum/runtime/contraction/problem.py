"""What NumPy's rules make of a call: its indices, and its result's shape, dtype and order."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from feinsum.errors import ArgumentError, DtypeError
from feinsum.expr import Array, BatchedEinsum, Dtype, Indices
from feinsum.expr.dtypes import is_bfloat16, promote
from feinsum.expr.subscripts import bind_subscripts, parse_subscripts
from feinsum.runtime.arrays.layout import Layout, MemoryOrder
from feinsum.runtime.contraction.options import Options


def operand_name(position: int) -> str:
    return f"operand {position}"


@dataclass(frozen=True)
class Problem:
    inputs: tuple[Indices, ...]
    """Each axis has an index. An axis of length 1 that is broadcast has one of its own."""
    output: Indices
    operands: tuple[Layout, ...]
    result: Layout
    """The result is dense, and has the dtype that is computed in."""
    out: Layout | None

    @classmethod
    def of(
        cls, subscripts: str, operands: Sequence[Layout], out: Layout | None, options: Options
    ) -> Self:
        arrays = tuple(Array(operand_name(k), x.shape, x.dtype) for k, x in enumerate(operands))
        inputs, output = bind_subscripts(parse_subscripts(subscripts), arrays)
        shape = tuple(map(int, BatchedEinsum(inputs, output, (arrays,)).output_shape))
        dtype = common_dtype([operand.dtype for operand in operands], out, options)
        if out is not None:
            _check_out(out, shape)
        result = Layout.dense(shape, dtype, _result_order(operands, options.wanted_order()))
        return cls(inputs, output, tuple(operands), result, out)

    @property
    def extents(self) -> dict[str, int]:
        return {
            index: extent
            for term, operand in zip(self.inputs, self.operands, strict=True)
            for index, extent in zip(term, operand.shape, strict=True)
        }

    @property
    def only_rearranges(self) -> bool:
        """Tell whether it is a transpose or a diagonal."""
        return len(self.inputs) == 1 and set(self.inputs[0]) == set(self.output)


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
    all_c, all_f = (all(operand.is_contiguous(one) for operand in operands) for one in ("C", "F"))
    is_fortran = {"C": False, "F": True, "A": all_f, "K": all_f and not all_c}[wanted]
    return "F" if is_fortran else "C"
