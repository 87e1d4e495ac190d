"""The value types: an array, and a batched einsum over arrays."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np

Dtype: TypeAlias = np.dtype[Any]
Extent: TypeAlias = int | str
"""The length of an axis: a number, or the name of a size parameter."""
Indices: TypeAlias = tuple[str, ...]
Sizes: TypeAlias = Mapping[str, int]
"""A value for each size parameter."""


def resolve_shape(shape: Iterable[Extent], sizes: Sizes) -> tuple[int, ...]:
    """`shape` with each size parameter replaced by its value."""
    return tuple(sizes[extent] if isinstance(extent, str) else extent for extent in shape)


@dataclass(frozen=True)
class Array:
    """A C-ordered operand. Within an expression, the same name means the same data."""

    name: str
    shape: tuple[Extent, ...]
    dtype: Dtype


@dataclass(frozen=True)
class BatchedEinsum:
    """Einsums with the same subscripts, one for each row of operands.

    Every index is spelt out and has one extent: ellipses and broadcasting are already resolved.
    """

    inputs: tuple[Indices, ...]
    output: Indices
    rows: tuple[tuple[Array, ...], ...]

    @cached_property
    def extents(self) -> Mapping[str, Extent]:
        """The extent of each index, in order of appearance."""
        return {
            index: extent
            for indices, operand in zip(self.inputs, self.rows[0], strict=True)
            for index, extent in zip(indices, operand.shape, strict=True)
        }

    @cached_property
    def arrays(self) -> Mapping[str, Array]:
        """The distinct operands by name, in order of appearance."""
        return {operand.name: operand for row in self.rows for operand in row}

    @cached_property
    def size_parameters(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(n for n in self.extents.values() if isinstance(n, str)))

    @cached_property
    def output_shape(self) -> tuple[Extent, ...]:
        return tuple(self.extents[index] for index in self.output)

    @cached_property
    def output_dtypes(self) -> tuple[Dtype, ...]:
        """The dtype of each row's result, by NumPy's promotion."""
        return tuple(np.result_type(*{operand.dtype for operand in row}) for row in self.rows)

    @property
    def subscripts(self) -> str:
        return ",".join(map("".join, self.inputs)) + "->" + "".join(self.output)
