"""The derivatives of an einsum of tensors, which are einsums."""

from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

import torch

from feinsum.expr import Indices
from feinsum.expr.subscripts import index_names
from feinsum.runtime.contraction.problem import explicit_terms

Einsum: TypeAlias = Callable[[str, list[Any]], Any]
"""This is a differentiable einsum of tensors."""


def operand_gradients(
    einsum: Einsum, subscripts: str, operands: Sequence[Any], wanted: Sequence[bool], seed: Any
) -> list[Any]:
    """Return a gradient for each operand that wants one, given the result's gradient `seed`."""
    inputs, output = explicit_terms(subscripts, [operand.shape for operand in operands])

    def gradient(position: int) -> Any:
        operand, term = operands[position], inputs[position]
        others = [k for k in range(len(operands)) if k != position]
        terms = [output, *(inputs[k] for k in others)]
        # Along an index that only this operand has, the gradient is constant.
        varying = [i for i in dict.fromkeys(term) if any(i in other for other in terms)]
        factors = [seed, *(operands[k].conj_physical() for k in others)]
        values = einsum(_spell(terms, varying), factors)
        if values.is_complex() and not operand.is_complex():
            values = values.real
        return _spread(values.to(operand.dtype), varying, term, operand.shape)

    return [gradient(position) if wants else None for position, wants in enumerate(wanted)]


def batched(
    einsum: Einsum, subscripts: str, operands: Sequence[Any], batch_axes: Sequence[int | None]
) -> Any:
    """Return the einsum of each entry of a batch, which is the first axis of the result."""
    pairs = list(zip(operands, batch_axes, strict=True))
    shapes = [[n for k, n in enumerate(operand.shape) if k != axis] for operand, axis in pairs]
    inputs, output = explicit_terms(subscripts, shapes)
    batch = next(index_names(taken={index for term in inputs for index in term}))
    terms = [
        term if axis is None else (*term[:axis], batch, *term[axis:])
        for term, axis in zip(inputs, batch_axes, strict=True)
    ]
    return einsum(_spell(terms, (batch, *output)), list(operands))


def _spell(inputs: Sequence[Sequence[str]], output: Sequence[str]) -> str:
    return f"{','.join(map(''.join, inputs))}->{''.join(output)}"


def _spread(values: Any, varying: Sequence[str], term: Indices, shape: Sequence[Any]) -> Any:
    """Give `values` the operand's shape, with zeros off the diagonals of its repeated indices."""
    firsts = [term.index(index) for index in term]
    has_axis = [first == axis and term[axis] in varying for axis, first in enumerate(firsts)]
    values = values.reshape([n if kept else 1 for n, kept in zip(shape, has_axis, strict=True)])

    def positions(axis: int) -> Any:
        along = [n if k == axis else 1 for k, n in enumerate(shape)]
        return torch.arange(shape[axis], device=values.device).reshape(along)

    for axis, first in enumerate(firsts):
        if first != axis:
            values = torch.where(positions(axis) == positions(first), values, 0)
    return values.expand(shape)
