"""What `opt_einsum.contract(..., backend="feinsum")` asks of a module, besides `einsum`."""

from collections.abc import Sequence
from typing import Any

from feinsum.runtime.contraction.entry import contract


def tensordot(a: Any, b: Any, axes: tuple[Sequence[int], Sequence[int]]) -> Any:
    """`numpy.tensordot`, with the axes as a pair of sequences."""
    first, second = list(range(a.ndim)), list(range(a.ndim, a.ndim + b.ndim))
    for ours, theirs in zip(*axes, strict=True):
        second[theirs] = first[ours]
    free = [index for index in first + second if (index in first) != (index in second)]
    return contract(a, first, b, second, free)


def transpose(a: Any, axes: Sequence[int]) -> Any:
    """`numpy.transpose`."""
    indices = list(range(a.ndim))
    return contract(a, indices, [indices[axis] for axis in axes])
