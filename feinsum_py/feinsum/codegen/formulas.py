"""A program's pointwise formulas become loopy expressions."""

from functools import partial, reduce

from pymbolic import primitives as p

from feinsum.codegen.dtypes import cast, working_dtype
from feinsum.codegen.functions import call, constant, explicit_cast
from feinsum.codegen.indexing import Expression, less
from feinsum.codegen.memory import ProgramMemory, Reader
from feinsum.expr import Dtype
from feinsum.expr.program import Access, Apply, Constant, Formula, Gather, Index, Scalar, Size
from feinsum.expr.program.formulas import COMMUTATIVE
from feinsum.plan import arithmetic_dtype

_LONGEST_NEST_OF_CALLS = 4


def lower(formula: Formula, memory: ProgramMemory, read: Reader) -> Expression:
    """Give a formula's value, in the working dtype of its own."""
    dtype = working_dtype(formula.dtype)
    if isinstance(formula, Constant):
        return constant(formula.value, dtype)
    if isinstance(formula, Access | Index):
        return cast(read(formula), dtype)
    if isinstance(formula, Scalar):
        return cast(memory.scalar(formula), dtype)
    if isinstance(formula, Size):
        return memory.extent(formula.name)
    if isinstance(formula, Gather):
        return cast(memory.gather(formula, read), dtype)
    assert isinstance(formula, Apply), "reductions are loops"
    if formula.function == "cast":
        (source,) = formula.arguments
        value = lower(source, memory, read)
        return explicit_cast(value, working_dtype(source.dtype), formula.dtype)
    common = working_dtype(formula.operand_dtype)
    if formula.function == "where":
        condition, *choices = formula.arguments
        converted = (_converted(choice, common, memory, read) for choice in choices)
        return call("where", common, lower(condition, memory, read), *converted)
    if formula.function == "select":
        return _selected(formula, memory, read)
    values = [_converted(argument, common, memory, read) for argument in formula.arguments]
    return _applied(formula.function, values, common)


def _converted(formula: Formula, dtype: Dtype, memory: ProgramMemory, read: Reader) -> Expression:
    value = lower(formula, memory, read)
    return value if working_dtype(formula.dtype) == dtype else cast(value, dtype)


def _selected(formula: Apply, memory: ProgramMemory, read: Reader) -> Expression:
    """Evaluate only the component that the first argument numbers."""
    (number, *components), dtype = formula.arguments, working_dtype(formula.dtype)
    which = read(number) if isinstance(number, Index) else lower(number, memory, read)
    if isinstance(number, Constant):
        which = int(number.value.real)

    def among(first: int, end: int) -> Expression:
        if end - first == 1:
            return _converted(components[first], dtype, memory, read)
        middle = (first + end) // 2
        return p.If(less(which, middle), among(first, middle), among(middle, end))

    return among(which, which + 1) if isinstance(which, int) else among(0, len(components))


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
