"""Taking values into PyTorch's operators, and out of them. torch.compile traces this file."""

from collections.abc import Mapping
from typing import Any

import torch

from feinsum.errors import ArgumentError

_NUMBER_DTYPES = {bool: torch.bool, int: torch.int64, complex: torch.cdouble}


def as_tensor(value: Any, device: Any) -> Any:
    """Convert a number, with all its bits, or an array. A tensor stays where it is."""
    if isinstance(value, torch.Tensor):
        return value
    if type(value) is float:  # torch.compile makes code for each value, except of a factor
        return torch.ones((), dtype=torch.float64, device=device) * value
    if type(value) in _NUMBER_DTYPES:
        return torch.scalar_tensor(value, dtype=_NUMBER_DTYPES[type(value)], device=device)
    return torch.as_tensor(value, device=device)


def kernel_operator(
    key: str, operands: Mapping[str, Any], sizes: Mapping[str, Any], device: Any
) -> list[Any]:
    names = [name.replace("%", "%25").replace(",", "%2C") for name in (*operands, *sizes)]
    values = list(operands.values()), list(sizes.values()), None if device is None else str(device)
    return list(torch.ops.feinsum.kernel.default(key, ",".join(names), *values))


def copy_into(out: Any, result: Any) -> Any:
    if not isinstance(out, torch.Tensor) or (out.shape, out.dtype) != (result.shape, result.dtype):
        raise ArgumentError(
            f"for PyTorch to follow it, out must be a tensor with the result's shape and dtype, "
            f"{tuple(result.shape)} and {result.dtype}"
        )
    return out.copy_(result)
