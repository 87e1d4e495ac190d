"""An einsum in PyTorch's own operators, for the transformations that ours cannot follow.

`torch.einsum` will not do: it has other dtypes and fewer indices, the older vmap cannot follow it,
and a user may have put `contract` in its place.
"""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import torch

from feinsum.expr import Indices
from feinsum.plan import best_stages
from feinsum.runtime.contraction.problem import explicit_terms

_UNKNOWN_LENGTH = 64


class _TensorTerm(NamedTuple):
    values: Any
    indices: Indices


def decomposed(subscripts: str, operands: Sequence[Any], dtype: Any) -> Any:
    """Return a new, contiguous tensor of `dtype`, computed in the best order."""
    inputs, output = explicit_terms(subscripts, [operand.shape for operand in operands])
    is_exact = not (dtype.is_floating_point or dtype.is_complex)
    arithmetic = torch.int64 if is_exact else torch.promote_types(dtype, torch.float32)
    terms = [
        _diagonal(_TensorTerm(operand.to(dtype).to(arithmetic), indices))
        for operand, indices in zip(operands, inputs, strict=True)
    ]
    extents = {i: _likely(n) for term in terms for i, n in _extents(term).items()}
    with torch._C._DisableAutocast():
        for stage in best_stages([term.indices for term in terms], output, extents):
            values = _contract([terms[number] for number in stage.terms], stage.output)
            if dtype == torch.bool:  # counts of true terms could wrap round to zero
                values = values.clamp(max=1)
            terms.append(_TensorTerm(values, stage.output))
    result = terms[-1].values.to(dtype)
    if len(operands) == 1:  # it may be a view
        return result.clone(memory_format=torch.contiguous_format)
    return result.contiguous()


def _likely(length: Any) -> int:
    """To ask a symbolic length for its value would tie the compiled code to that value."""
    return int(length.node.hint or _UNKNOWN_LENGTH if isinstance(length, torch.SymInt) else length)


def _extents(term: _TensorTerm) -> dict[str, Any]:
    return dict(zip(term.indices, term.values.shape, strict=True))


def _diagonal(term: _TensorTerm) -> _TensorTerm:
    values, indices = term
    for last, index in enumerate(indices):
        if (first := indices.index(index)) != last:
            others = (own for axis, own in enumerate(indices) if axis not in (first, last))
            return _diagonal(_TensorTerm(values.diagonal(0, first, last), (*others, index)))
    return term


def _contract(terms: Sequence[_TensorTerm], output: Indices) -> Any:
    """Return the einsum of one term, or of two."""
    if len(terms) == 1:
        return _arranged(_summed(terms[0], output), output)
    left = _summed(terms[0], (*output, *terms[1].indices))
    right = _summed(terms[1], (*output, *left.indices))
    shared = [index for index in left.indices if index in right.indices]
    batch, summed = ([i for i in shared if (i in output) == kept] for kept in (True, False))
    rows, columns = ([i for i in term.indices if i not in shared] for term in (left, right))
    a, b = _merged(left, batch, rows, summed), _merged(right, batch, summed, columns)
    if not summed:
        values = a * b
    elif a.dtype == torch.int64 and not a.is_cpu:  # CUDA has no product of integer matrices
        values = (a.unsqueeze(3) * b.unsqueeze(1)).sum(2)
    else:
        values = torch.bmm(a, b)
    extents, indices = _extents(left) | _extents(right), (*batch, *rows, *columns)
    return _arranged(_TensorTerm(values.reshape([extents[i] for i in indices]), indices), output)


def _summed(term: _TensorTerm, kept: Indices) -> _TensorTerm:
    axes = [axis for axis, index in enumerate(term.indices) if index not in kept]
    indices = tuple(index for index in term.indices if index in kept)
    return _TensorTerm(term.values.sum(axes), indices) if axes else term


def _arranged(term: _TensorTerm, indices: Sequence[str]) -> Any:
    axes = [term.indices.index(index) for index in indices]
    return term.values if axes == sorted(axes) else term.values.permute(axes)


def _merged(term: _TensorTerm, *groups: Sequence[str]) -> Any:
    """Return the term's values with one axis for each group of indices."""
    extents = _extents(term)
    values = _arranged(term, [index for group in groups for index in group])
    return values.reshape([math.prod(extents[index] for index in group) for group in groups])
