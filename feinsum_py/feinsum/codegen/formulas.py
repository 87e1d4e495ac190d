"""A program's pointwise formulas become loopy expressions."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial, reduce
from typing import TypeAlias

from pymbolic import primitives as p

from feinsum.codegen.builder import KernelBuilder
from feinsum.codegen.dtypes import cast, working_dtype
from feinsum.codegen.functions import call, constant, explicit_cast
from feinsum.codegen.indexing import Expression
from feinsum.expr import Array, Dtype
from feinsum.expr.program import Access, Apply, Constant, Formula, Scalar
from feinsum.expr.program.formulas import COMMUTATIVE
from feinsum.plan import arithmetic_dtype
from feinsum.recipe import Argument

Reader: TypeAlias = Callable[[Access | Scalar], Expression]

_LONGEST_NEST_OF_CALLS = 4


def coordinates(access: Access, point: Mapping[str, Expression]) -> list[Expression]:
    return [point[one] if isinstance(one, str) else one for one in access.subscripts]


def read_scalar(builder: KernelBuilder, scalar: Scalar, scalars: Sequence[Array]) -> Expression:
    """Read one of the program's run-time `scalars`."""
    argument = Argument("scalar", scalars.index(scalar.array))
    return builder.run_time_scalar(argument, working_dtype(scalar.dtype))


def lower(formula: Formula, read: Reader) -> Expression:
    """Give a formula's value, in the working dtype of its own."""
    dtype = working_dtype(formula.dtype)
    if isinstance(formula, Constant):
        return constant(formula.value, dtype)
    if isinstance(formula, Access | Scalar):
        return cast(read(formula), dtype)
    assert isinstance(formula, Apply), "reductions are loops"
    if formula.function == "cast":
        (source,) = formula.arguments
        return explicit_cast(lower(source, read), working_dtype(source.dtype), formula.dtype)
    common = working_dtype(formula.operand_dtype)
    if formula.function == "where":
        condition, *choices = formula.arguments
        converted = (_converted(choice, common, read) for choice in choices)
        return call("where", common, lower(condition, read), *converted)
    values = [_converted(argument, common, read) for argument in formula.arguments]
    return _applied(formula.function, values, common)


def _converted(formula: Formula, dtype: Dtype, read: Reader) -> Expression:
    value = lower(formula, read)
    return value if working_dtype(formula.dtype) == dtype else cast(value, dtype)


def _applied(function: str, values: list[Expression], dtype: Dtype) -> Expression:
    words = arithmetic_dtype(dtype)
    if function == "convert":
        return values[0]
    if function == "imag" and dtype.kind != "c":
        return constant(0, dtype)
    if function in ("add", "multiply"):
        return cast(_joined(function, [cast(value, words) for value in values], words), dtype)
    if function in COMMUTATIVE:
        return _joined(function, values, dtype)
    return call(function, dtype, *values)


def _joined(function: str, values: list[Expression], dtype: Dtype) -> Expression:
    """Join any number of values in few levels, since loopy and compilers recurse through them."""
    is_call = dtype.kind == "c" or function not in ("add", "multiply")
    if is_call and len(values) > _LONGEST_NEST_OF_CALLS:
        middle = len(values) // 2
        values = [_joined(function, part, dtype) for part in (values[:middle], values[middle:])]
    if function == "add":
        return (p.LogicalOr if dtype.kind == "b" else p.Sum)(tuple(values))
    if function == "multiply":
        return (p.LogicalAnd if dtype.kind == "b" else p.Product)(tuple(values))
    return reduce(partial(call, function, dtype), values)
