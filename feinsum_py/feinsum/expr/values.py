"""The value types: an array, and a batched einsum over arrays."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self, TypeAlias

from feinsum.errors import ExpressionError
from feinsum.expr.dtypes import Dtype, parse_dtype, promote
from feinsum.expr.semiring import ORDINARY, SEMIRINGS, Semiring

Extent: TypeAlias = int | str
"""An extent is the length of an axis: a number, or the name of a size parameter."""
Indices: TypeAlias = tuple[str, ...]
Sizes: TypeAlias = Mapping[str, int]
"""Sizes give a value for each size parameter."""


def resolve_shape(shape: Iterable[Extent], sizes: Sizes) -> tuple[int, ...]:
    """Return `shape` with each size parameter replaced by its value."""
    return tuple(sizes[extent] if isinstance(extent, str) else extent for extent in shape)


@dataclass(frozen=True)
class Array:
    """An array is a C-ordered operand. Within an expression, the same name means the same data."""

    name: str
    shape: tuple[Extent, ...]
    dtype: Dtype

    def __str__(self) -> str:
        return f"{self.name}: {_format_type(self)}"


@dataclass(frozen=True)
class BatchedEinsum:
    """A batched einsum is einsums with the same subscripts, one for each row of operands.

    Every index is spelt out and has one extent: ellipses and broadcasting are already resolved.
    """

    inputs: tuple[Indices, ...]
    output: Indices
    rows: tuple[tuple[Array, ...], ...]
    semiring: Semiring = ORDINARY

    @cached_property
    def extents(self) -> Mapping[str, Extent]:
        """Return the extent of each index, in order of appearance."""
        return {
            index: extent
            for indices, operand in zip(self.inputs, self.rows[0], strict=True)
            for index, extent in zip(indices, operand.shape, strict=True)
        }

    @cached_property
    def arrays(self) -> Mapping[str, Array]:
        """Return the distinct operands by name, in order of appearance."""
        return {operand.name: operand for row in self.rows for operand in row}

    @cached_property
    def size_parameters(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(n for n in self.extents.values() if isinstance(n, str)))

    @cached_property
    def output_shape(self) -> tuple[Extent, ...]:
        return tuple(self.extents[index] for index in self.output)

    @cached_property
    def output_dtypes(self) -> tuple[Dtype, ...]:
        """Return the dtype of each row's result, by NumPy's promotion."""
        return tuple(promote(operand.dtype for operand in row) for row in self.rows)

    @cached_property
    def results(self) -> tuple[Array, ...]:
        """Return what a call returns."""
        shape, dtypes = self.output_shape, self.output_dtypes
        return tuple(Array(f"out[{row}]", shape, dtype) for row, dtype in enumerate(dtypes))

    @property
    def scalars(self) -> tuple[Array, ...]:
        """Only a program takes numbers by value."""
        return ()

    @property
    def title(self) -> str:
        """Name the einsum for messages, as in `ik,kj->ij (max-plus)`."""
        reduction, combination = self.semiring
        if self.semiring.is_ordinary:
            return self.subscripts
        suffix = {"add": "-plus", "multiply": "-times"}[combination] if self.inputs[1:] else ""
        return f"{self.subscripts} ({reduction}{suffix})"

    @property
    def subscripts(self) -> str:
        return ",".join(map("".join, self.inputs)) + "->" + "".join(self.output)

    def __str__(self) -> str:
        """Show index notation, a line for each row, and then the arrays' types."""
        statements = [self._format_row(number) for number in range(len(self.rows))]
        return "\n".join(statements + format_types(self.arrays.values()))

    def _format_row(self, number: int) -> str:
        names = (operand.name for operand in self.rows[number])
        value = self.semiring.sign.join(map(_format_access, names, self.inputs))
        summed = [index for index in self.extents if index not in self.output]
        if summed:
            over = summed[0] if len(summed) == 1 else f"({','.join(summed)})"
            value = f"{self.semiring.reduction}({over}, {value})"
        result = f"out{number}" if len(self.rows) > 1 else "out"
        return f"{_format_access(result, self.output)} = {value}"

    def to_json(self) -> dict[str, Any]:
        """Return plain data, which `from_json` reads back."""
        return {
            "subscripts": self.subscripts,
            "arrays": {
                name: {"shape": list(operand.shape), "dtype": operand.dtype.name}
                for name, operand in self.arrays.items()
            },
            "rows": [[operand.name for operand in row] for row in self.rows],
            **({} if self.semiring.is_ordinary else {"semiring": list(self.semiring)}),
        }

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        try:
            inputs, output = data["subscripts"].split("->")
            arrays = {
                name: Array(name, tuple(item["shape"]), parse_dtype(item["dtype"]))
                for name, item in data["arrays"].items()
            }
            rows = tuple(tuple(arrays[name] for name in row) for row in data["rows"])
            semiring = SEMIRINGS[SEMIRINGS.index(Semiring(*data.get("semiring", ())))]
        except (AttributeError, KeyError, TypeError, ValueError) as error:
            raise ExpressionError(f"not a stored expression: {error!r}") from error
        return cls(tuple(map(tuple, inputs.split(","))), tuple(output), rows, semiring)


def format_types(arrays: Iterable[Array]) -> list[str]:
    """Return a line for each type, with the names that have it."""
    names_by_type: dict[str, list[str]] = {}
    for array in arrays:
        names_by_type.setdefault(_format_type(array), []).append(array.name)
    return [f"  {', '.join(names)}: {type_}" for type_, names in names_by_type.items()]


def _format_type(operand: Array) -> str:
    return f"{operand.dtype.name}[{', '.join(map(str, operand.shape))}]"


def _format_access(name: str, indices: Indices) -> str:
    return f"{name}[{','.join(indices)}]" if indices else name
