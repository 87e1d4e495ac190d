"""The value type of a fused program."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Self

from feinsum.errors import ExpressionError
from feinsum.expr.dtypes import parse_dtype
from feinsum.expr.program.formulas import (
    Access,
    Apply,
    Constant,
    Formula,
    Gather,
    Index,
    Reduce,
    Scalar,
    Size,
    Statement,
    nodes,
)
from feinsum.expr.program.functions import combined, number_type
from feinsum.expr.program.printing import format_statement
from feinsum.expr.values import Array, BatchedEinsum, format_types


@dataclass(frozen=True)
class Program:
    """A program is statements, each of which reads inputs and the results of those before it."""

    statements: tuple[Statement, ...]
    results: tuple[Array, ...]
    """`results` is what a call returns."""
    is_normal: bool = False
    """`is_normal` says whether it is in normal form."""
    declared: tuple[str, ...] = field(default=(), compare=False, repr=False)
    """A call may give these names, though no output may depend on some of them."""
    declarations: tuple[Array, ...] = field(default=(), compare=False, repr=False)
    """These are the arrays of those names."""

    @classmethod
    def of(
        cls,
        statements: Sequence[Statement],
        results: Iterable[Array],
        declarations: Iterable[Array] = (),
        **fields: Any,
    ) -> Self:
        """Make a program without the statements on which no result depends."""
        results, declarations = tuple(results), tuple(declarations)
        fields.setdefault("declared", tuple(array.name for array in declarations))
        needed, live = set(results), []
        for statement in reversed(statements):
            if statement.result in needed:
                needed.update(statement.reads)
                live.append(statement)
        return cls(tuple(reversed(live)), results, declarations=declarations, **fields)

    @cached_property
    def definitions(self) -> Mapping[Array, Statement]:
        return {statement.target: statement for statement in self.statements}

    @cached_property
    def accumulators(self) -> tuple[Array, ...]:
        """The results that `+=` adds to. Code adds to whatever their memory holds at its start."""
        return tuple(dict.fromkeys(one.into.array for one in self.statements if one.into))

    @cached_property
    def written(self) -> tuple[Array, ...]:
        """The results, and then any accumulators that a derivative needs but does not return."""
        return tuple(dict.fromkeys((*self.results, *self.accumulators)))

    @cached_property
    def inputs(self) -> Mapping[str, Array]:
        """Return all that a call may give, by name."""
        every = (*self.arrays.values(), *self.scalars, *self.accumulators, *self.declarations)
        return {array.name: array for array in every}

    @cached_property
    def stored(self) -> tuple[Array, ...]:
        """The targets whose entries leave a kernel: the other results, and what `+=` adds."""
        plain = (result for result in self.results if result not in self.accumulators)
        return *plain, *(one.target for one in self.statements if one.into)

    @cached_property
    def readers(self) -> Mapping[Array, list[Statement]]:
        found: dict[Array, list[Statement]] = {target: [] for target in self.definitions}
        for statement in self.statements:
            for array in statement.reads:
                found.setdefault(array, []).append(statement)
        return found

    @cached_property
    def arrays(self) -> Mapping[str, Array]:
        """Return the inputs in memory by name, in order of appearance."""
        computed = {*self.definitions, *self.accumulators}
        return {array.name: array for array in self.readers if array not in computed}

    @cached_property
    def gathers(self) -> tuple[Gather, ...]:
        """Every place that index arrays pick, whether it is read or added to."""
        every = (node for one in self.statements for node in (*one.every_node, one.into))
        return tuple(dict.fromkeys(n for n in every if isinstance(n, Gather) and n.is_indirect))

    @cached_property
    def index_arrays(self) -> tuple[Array, ...]:
        positions = (position for gather in self.gathers for position in gather.positions)
        return tuple(dict.fromkeys(p.array for p in positions if isinstance(p, Access | Gather)))

    @cached_property
    def scalars(self) -> tuple[Array, ...]:
        every = (node for statement in self.statements for node in nodes(statement.value))
        return tuple(dict.fromkeys(node.array for node in every if isinstance(node, Scalar)))

    @cached_property
    def size_parameters(self) -> tuple[str, ...]:
        arrays = (*self.arrays.values(), *self.accumulators)
        extents = [extent for array in arrays for extent in array.shape]
        for node in (node for statement in self.statements for node in statement.every_node):
            if isinstance(node, Index | Size):
                extents.append(node.extent if isinstance(node, Index) else node.name)
        return tuple(dict.fromkeys(extent for extent in extents if isinstance(extent, str)))

    @property
    def title(self) -> str:
        return f"program of {', '.join(result.name for result in self.results)}"

    def part(self, statements: Iterable[Statement]) -> "Program":
        """Return some statements as a program, whose results are what is needed outside it."""
        chosen = {statement.target for statement in statements}
        inside = tuple(one for one in self.statements if one.target in chosen)
        needed = (
            one.result
            for one in inside
            if one.result in self.results
            or any(reader.target not in chosen for reader in self.readers[one.target])
        )
        return Program(inside, tuple(dict.fromkeys(needed)), self.is_normal)

    def __str__(self) -> str:
        """Show the statements, and then the types of the inputs and the results."""
        types = format_types([*self.arrays.values(), *self.scalars, *self.written])
        outputs = f"  outputs: {', '.join(result.name for result in self.results)}"
        return "\n".join([*map(format_statement, self.statements), *types, outputs])

    def to_json(self) -> dict[str, Any]:
        """Return plain data, which `from_json` reads back."""
        inputs = (*self.arrays.values(), *self.scalars, *self.accumulators)
        return {
            "arrays": {
                one.name: {"shape": list(one.shape), "dtype": one.dtype.name} for one in inputs
            },
            "statements": list(map(_encode_statement, self.statements)),
            "outputs": [result.name for result in self.results],
            "normal": self.is_normal,
        }

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        try:
            arrays = {
                name: Array(name, tuple(item["shape"]), parse_dtype(item["dtype"]))
                for name, item in data["arrays"].items()
            }
            statements = []
            for item in data["statements"]:
                statements.append(statement := _decode_statement(item, arrays))
                arrays[statement.target.name] = statement.target
            results = tuple(arrays[name] for name in data["outputs"])
            return cls(tuple(statements), results, bool(data["normal"]))
        except (AttributeError, LookupError, TypeError, ValueError) as error:
            raise ExpressionError(f"not a stored program: {error!r}") from error


def as_program(expr: BatchedEinsum | Program) -> Program:
    """Write an einsum as a statement for each row. Its arrays of no axes stay in memory."""
    if isinstance(expr, Program):
        return expr
    summed = tuple(index for index in expr.extents if index not in expr.output)
    statements = []
    for row, result in zip(expr.rows, expr.results, strict=True):
        value = combined(
            expr.semiring.combination, list(map(Access, row, expr.inputs)), result.dtype
        )
        reduced = Reduce(expr.semiring.reduction, summed, value) if summed else value
        statements.append(Statement(result, expr.output, reduced))
    return Program(tuple(statements), expr.results)


def _encode_statement(statement: Statement) -> list[Any]:
    formulas = filter(None, (statement.value, statement.into))
    return [statement.target.name, list(statement.indices), *map(_encode, formulas)]


def _decode_statement(data: list[Any], arrays: Mapping[str, Array]) -> Statement:
    name, indices, *formulas = data
    match [_decode(one, arrays) for one in formulas]:
        case [value]:
            return Statement.defining(name, tuple(indices), value)
        case [value, Gather() as into]:
            return Statement.defining(name, tuple(indices), value, into)
    raise ValueError(f"the statement of {name!r} is neither an assignment nor an addition")


def _encode(formula: Formula) -> list[Any]:
    match formula:
        case Access(array, subscripts):
            return ["access", array.name, list(subscripts)]
        case Scalar(array):
            return ["scalar", array.name]
        case Gather(array, positions):
            return ["gather", array.name, list(map(_encode, positions))]
        case Index(name, extent):
            return ["index", name, extent]
        case Size(name):
            return ["size", name]
        case Constant(value, dtype):
            return ["constant", repr(value), dtype.name]
        case Reduce(reduction, indices, body):
            return ["reduce", reduction, list(indices), _encode(body)]
    return ["apply", formula.function, formula.dtype.name, list(map(_encode, formula.arguments))]


def _decode(data: list[Any], arrays: Mapping[str, Array]) -> Formula:
    match data:
        case ["access", name, subscripts]:
            return Access(arrays[name], tuple(subscripts))
        case ["scalar", name]:
            return Scalar(arrays[name])
        case ["gather", name, positions]:
            return Gather(arrays[name], tuple(_decode(one, arrays) for one in positions))
        case ["index", name, extent]:
            return Index(name, extent)
        case ["size", name]:
            return Size(name)
        case ["constant", text, name]:
            dtype = parse_dtype(name)
            kind = number_type(dtype)
            return Constant(text == "True" if kind is bool else kind(text), dtype)
        case ["reduce", ("sum" | "max" | "min") as reduction, indices, body]:
            return Reduce(reduction, tuple(indices), _decode(body, arrays))
        case ["apply", function, name, arguments]:
            decoded = tuple(_decode(argument, arrays) for argument in arguments)
            return Apply(function, decoded, parse_dtype(name))
    raise ValueError(f"no formula begins with {data[:1]}")
