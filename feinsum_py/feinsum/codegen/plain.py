"""An einsum becomes a plain loopy kernel, for others to transform."""

import math
from typing import Any

import loopy as lp
import numpy as np
from pymbolic import primitives as p

from feinsum.codegen.dtypes import cast, working_dtype
from feinsum.codegen.identifiers import Identifiers, identifiers_of
from feinsum.codegen.indexing import Expression
from feinsum.errors import ArgumentTypeError
from feinsum.expr import BatchedEinsum, Dtype, Extent, Indices

KERNEL_NAME = "einsum"
_LOGICAL_REDUCTIONS = {"sum": "any", "max": "any", "min": "all"}


def generate_loopy(expr: BatchedEinsum, *, target: Any = None) -> Any:
    """Make an untransformed loopy translation unit for `expr`, by default for pyopencl.

    Inames, arguments and size parameters have the expression's names, where loopy allows them.
    Row r is the instruction `row<r>`, and writes `out<r>`; a single row writes `out`.
    """
    if not isinstance(expr, BatchedEinsum):
        raise ArgumentTypeError(
            "expected an expression from feinsum.einsum or feinsum.batched_einsum, "
            f"not a {type(expr).__name__}"
        )
    if not isinstance(target, lp.TargetBase | None):
        raise ArgumentTypeError(f"target must be one such as loopy.CudaTarget(), not {target!r}")
    names, index_dtype = identifiers_of(expr), _index_dtype(expr)

    def shape(extents: tuple[Extent, ...]) -> tuple[Expression, ...]:
        return tuple(
            p.Variable(names.size_parameters[n]) if isinstance(n, str) else n for n in extents
        )

    arguments = [
        *(lp.GlobalArg(names.arrays[n], a.dtype, shape(a.shape)) for n, a in expr.arrays.items()),
        *(
            lp.GlobalArg(name, dtype, shape(expr.output_shape), is_input=False, is_output=True)
            for name, dtype in zip(names.outputs, expr.output_dtypes, strict=True)
        ),
        *(lp.ValueArg(name, index_dtype) for name in names.size_parameters.values()),
    ]
    taken = {argument.name for argument in arguments}
    return lp.make_kernel(
        _domains(expr, names),
        [_assignment(expr, names, row) for row in range(len(expr.rows))],
        arguments,
        name=KERNEL_NAME if KERNEL_NAME not in taken else f"_{KERNEL_NAME}",
        target=target,
        index_dtype=index_dtype,
        symbol_manglers=[_unsigned_limit],
        lang_version=(2018, 2),
    )


def _unsigned_limit(kernel: Any, name: str) -> tuple[Any, str] | None:
    """loopy starts a reduction by min from these, but does not know their dtypes."""
    dtype = {"UINT_MAX": np.uint32, "ULONG_MAX": np.uint64}.get(name)
    return dtype and (lp.to_loopy_type(dtype), name)


def _index_dtype(expr: BatchedEinsum) -> type[np.integer]:
    """loopy overflows silently, so 32 bits serve only arrays that are known to be small."""
    if expr.size_parameters:
        return np.int64
    shapes = (expr.output_shape, *(operand.shape for operand in expr.arrays.values()))
    return np.int32 if max(math.prod(map(int, shape)) for shape in shapes) < 2**31 else np.int64


def _domains(expr: BatchedEinsum, names: Identifiers) -> list[str]:
    """Make one box, as loopy's transformations want it. An empty loop would empty all of that."""

    def box(indices: list[str]) -> str:
        extents = [expr.extents[index] for index in indices]
        bounds = " and ".join(
            f"0 <= {names.indices[index]} < {names.size_parameters.get(str(extent), extent)}"
            for index, extent in zip(indices, extents, strict=True)
        )
        inames = ", ".join(names.indices[index] for index in indices)
        return f"{{[{inames}]: {bounds}}}" if indices else "{:}"

    indices = list(dict.fromkeys((*expr.output, *expr.extents)))
    empty = [index for index in indices if expr.extents[index] == 0]
    return [box([i for i in indices if i not in empty]), *(box([index]) for index in empty)]


def _assignment(expr: BatchedEinsum, names: Identifiers, row: int) -> Any:
    def entry(name: str, indices: Indices) -> Expression:
        at = tuple(p.Variable(names.indices[index]) for index in indices)
        return p.Variable(name)[at] if at else p.Variable(name)

    dtype = expr.output_dtypes[row]
    working = working_dtype(dtype)
    entries = tuple(
        _converted(entry(names.arrays[operand.name], term), operand.dtype, working)
        for operand, term in zip(expr.rows[row], expr.inputs, strict=True)
    )
    value = _converted(_reduced(expr, names, entries, working), working, dtype)
    return lp.Assignment(
        entry(names.outputs[row], expr.output),
        value,
        id=f"row{row}",
        within_inames=frozenset(names.indices[index] for index in expr.output),
    )


def _reduced(
    expr: BatchedEinsum, names: Identifiers, entries: tuple[Expression, ...], dtype: Dtype
) -> Expression:
    reduction, combination = expr.semiring
    is_logical = dtype.kind == "b"
    product, total = (p.LogicalAnd, p.LogicalOr) if is_logical else (p.Product, p.Sum)
    combine = product if combination == "multiply" else total
    term = combine(entries) if entries[1:] else entries[0]
    summed = tuple(names.indices[index] for index in expr.extents if index not in expr.output)
    if not summed:
        return term
    if dtype.kind in "iu" and dtype.itemsize < 4 and reduction != "sum":
        word = np.dtype(np.int32)  # loopy compares nothing smaller, and C has not wrapped the term
        term = cast(cast(cast(term, word), dtype), word)
    operation = _LOGICAL_REDUCTIONS[reduction] if is_logical else reduction
    return lp.Reduction(operation, summed, term, allow_simultaneous=len(expr.rows) > 1)


def _converted(value: Expression, source: Dtype, target: Dtype) -> Expression:
    """C does not promote as NumPy does."""
    return value if source == target else cast(value, target)
