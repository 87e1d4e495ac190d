"""Behind the arrays of an einsum lies plain memory, or producers and epilogues."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeAlias

from feinsum.codegen.builder import KernelBuilder, Variable
from feinsum.codegen.emit import Emitted, emit
from feinsum.codegen.indexing import Expression
from feinsum.expr import Array, BatchedEinsum, Dtype, Extent
from feinsum.expr.dtypes import promote, working_dtype
from feinsum.recipe import Argument


@dataclass(frozen=True, eq=False)
class Computed:
    """The entries of a computed array are given by a rule."""

    entry: Callable[[Sequence[Expression]], Expression]
    is_dense: bool = False
    """If set, the rule only names entries of memory that follow each other in C order."""

    def __getitem__(self, coordinates: Sequence[Expression]) -> Expression:
        return self.entry(coordinates)


@dataclass(frozen=True, eq=False)
class Epilogue:
    """An epilogue takes each result's coordinates and value."""

    write: Callable[[Sequence[Expression], Expression], None]
    is_repeatable: bool = True
    """If set, it may be given an entry twice."""


Endpoint: TypeAlias = Variable | Computed | Epilogue


class Wiring:
    """This wires plain memory. A subclass fuses other work into the kernels of any schedule."""

    def open(
        self, builder: KernelBuilder, argument: Argument, shape: Sequence[Extent], dtype: Dtype
    ) -> Endpoint:
        """Give what stands for an operand, a row's result or a scratch array in one kernel."""
        return builder.global_array(argument, shape, dtype)

    def finish(self, builder: KernelBuilder, **options: Any) -> Emitted:
        return emit(builder, **options)


PLAIN = Wiring()


@dataclass(frozen=True)
class WiredEinsum(BatchedEinsum):
    """The spaces that are `is_fusible` take this einsum, and plan it as they do the plain one."""

    wiring: Wiring = field(default=PLAIN, compare=False)
    is_wide: bool = False
    """If set, totals leave in float32, and are not rounded to the 16 bits of the operands."""

    @cached_property
    def output_dtypes(self) -> tuple[Dtype, ...]:
        dtypes = (promote(operand.dtype for operand in row) for row in self.rows)
        return tuple(map(working_dtype, dtypes) if self.is_wide else dtypes)


def wired(expr: BatchedEinsum, wiring: Wiring, is_wide: bool = False) -> WiredEinsum:
    return WiredEinsum(expr.inputs, expr.output, expr.rows, expr.semiring, wiring, is_wide)


def with_rows(expr: BatchedEinsum, rows: tuple[tuple[Array, ...], ...]) -> BatchedEinsum:
    """Return the same sums of other operands, in plain memory."""
    plain = BatchedEinsum(expr.inputs, expr.output, rows, expr.semiring)
    return wired(plain, PLAIN, True) if isinstance(expr, WiredEinsum) and expr.is_wide else plain


def wiring_of(expr: BatchedEinsum) -> Wiring:
    return expr.wiring if isinstance(expr, WiredEinsum) else PLAIN
