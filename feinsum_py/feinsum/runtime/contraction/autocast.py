"""The casts that `torch.einsum` makes under autocast. torch.compile traces this file."""

from collections import Counter
from typing import Any

import torch

from feinsum.expr.subscripts import parse_subscripts
from feinsum.runtime.adapters import constant_for_torch


def autocast(subscripts: str, tensors: list[Any]) -> list[Any]:
    """On a CPU only matrix products are cast. Nothing is, beside float64 or other kinds."""
    kind = tensors[0].device.type
    if kind not in ("cpu", "cuda") or not torch.is_autocast_enabled(kind):
        return tensors
    if any(one.dtype not in (torch.float32, torch.float16, torch.bfloat16) for one in tensors):
        return tensors
    if kind == "cpu" and not _has_matrix_product(subscripts):
        return tensors
    return [tensor.to(torch.get_autocast_dtype(kind)) for tensor in tensors]


@constant_for_torch
def _has_matrix_product(subscripts: str) -> bool:
    parsed = parse_subscripts(subscripts)
    uses = Counter(index for term in parsed.inputs for index in set(term))
    return any(count > 1 and index not in parsed.output for index, count in uses.items())
