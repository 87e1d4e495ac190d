"""An einsum in JAX's own operators, with our dtypes and order of contraction.

`jax.numpy.einsum` will not do: it rounds each stage to 16 bits, and a user may have put `contract`
in its place.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import jax.numpy as jnp
from jax import lax

from feinsum.expr import Dtype, Indices
from feinsum.expr.dtypes import working_dtype
from feinsum.plan import best_stages

_SYMBOLIC_LENGTH = 64
"""The order of contraction takes a length that an export leaves open to be this."""


class _JaxTerm(NamedTuple):
    values: Any
    indices: Indices


def by_operators(
    inputs: Sequence[Indices], output: Indices, operands: Sequence[Any], dtype: Dtype, tf32: bool
) -> Any:
    """Return the einsum as an array of `dtype`, to which the operands are converted first."""
    terms = [
        _diagonal(_JaxTerm(lax.convert_element_type(operand, dtype), indices))
        for operand, indices in zip(operands, inputs, strict=True)
    ]
    extents = {
        index: length if isinstance(length, int) else _SYMBOLIC_LENGTH
        for values, indices in terms
        for index, length in zip(indices, values.shape, strict=True)
    }
    for stage in best_stages([term.indices for term in terms], output, extents):
        left, *others = (terms[number] for number in stage.terms)
        if others:
            left = _product(left, others[0], stage.output, tf32)
        values, indices = _summed(left, stage.output)
        axes = [indices.index(index) for index in stage.output]
        terms.append(_JaxTerm(lax.transpose(values, axes), stage.output))
    return lax.convert_element_type(terms[-1].values, dtype)


def _diagonal(term: _JaxTerm) -> _JaxTerm:
    values, indices = term
    for last, index in enumerate(indices):
        if (first := indices.index(index)) != last:
            others = (own for axis, own in enumerate(indices) if axis not in (first, last))
            return _diagonal(_JaxTerm(jnp.diagonal(values, 0, first, last), (*others, index)))
    return term


def _summed(term: _JaxTerm, kept: Indices) -> _JaxTerm:
    values, indices = term
    if not (axes := tuple(axis for axis, index in enumerate(indices) if index not in kept)):
        return term
    dtype = working_dtype(values.dtype)
    total = values.any(axes) if dtype.kind == "b" else values.sum(axes, dtype)
    return _JaxTerm(total, tuple(index for index in indices if index in kept))


def _product(left: _JaxTerm, right: _JaxTerm, output: Indices, tf32: bool) -> _JaxTerm:
    left = _summed(left, (*output, *right.indices))
    right = _summed(right, (*output, *left.indices))
    shared = [index for index in left.indices if index in right.indices]
    batch, summed = ([i for i in shared if (i in output) == kept] for kept in (True, False))
    free = [index for index in left.indices + right.indices if index not in shared]
    a, b, dtype = left.values, right.values, working_dtype(left.values.dtype)
    if a.dtype != b.dtype:  # one is a partial result, and the other a 16-bit operand
        a, b = a.astype(dtype), b.astype(dtype)
    axes = tuple(
        tuple([term.indices.index(index) for index in group] for term in (left, right))
        for group in (summed, batch)
    )
    precision = lax.Precision.HIGH if tf32 else lax.Precision.HIGHEST
    values = lax.dot_general(a, b, axes, precision, preferred_element_type=dtype)
    return _JaxTerm(values, (*batch, *free))
