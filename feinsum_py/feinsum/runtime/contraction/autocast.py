"""The casts that `torch.einsum` makes under autocast. torch.compile traces this file."""

from collections import Counter
from typing import Any

import torch

from feinsum.runtime.adapters import constant_for_torch
from feinsum.runtime.contraction.problem import explicit_terms


def autocast(subscripts: str, tensors: list[Any]) -> list[Any]:
    """On a CPU only matrix products are cast. Nothing is, beside float64 or other kinds."""
    kind = tensors[0].device.type
    if kind not in ("cpu", "cuda") or not torch.is_autocast_enabled(kind):
        return tensors
    if any(one.dtype not in (torch.float32, torch.float16, torch.bfloat16) for one in tensors):
        return tensors
    if kind == "cpu":
        shapes = tuple(tuple(1 if n == 1 else 2 for n in one.shape) for one in tensors)
        if not _has_matrix_product(subscripts, shapes):
            return tensors
    return [tensor.to(torch.get_autocast_dtype(kind)) for tensor in tensors]


@constant_for_torch
def _has_matrix_product(subscripts: str, shapes: tuple[tuple[int, ...], ...]) -> bool:
    """A sum of one term is no product. Any other length is given as 2, which is not symbolic."""
    inputs, output = explicit_terms(subscripts, shapes)
    axes = (set(zip(term, shape, strict=True)) for term, shape in zip(inputs, shapes, strict=True))
    uses = Counter(index for own in axes for index, length in own if length > 1)
    return any(count > 1 and index not in output for index, count in uses.items())
