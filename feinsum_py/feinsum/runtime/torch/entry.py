"""A kernel's call that PyTorch follows. torch.compile traces this file, so it is plain Python."""

from collections.abc import Mapping, Sequence
from typing import Any

import torch

from feinsum.runtime.kernel import Kernel
from feinsum.runtime.relatives import Relatives
from feinsum.runtime.torch import operator  # noqa: F401 (registers it)
from feinsum.runtime.torch.function import follow
from feinsum.runtime.torch.tensors import as_tensor, copy_into, kernel_operator


def call_followed(kernel: Kernel, arguments: Mapping[str, Any], out: Sequence[Any] | None) -> Any:
    """Return the results in order. Arrays in `out` get copies of them."""
    sizes, device = {}, None
    if out is not None:
        kernel._signature.check_out(out)
        for result, array in zip(kernel.expr.results, out, strict=True):
            if isinstance(array, torch.Tensor):
                axes = zip(result.shape, array.shape, strict=False)
                sizes.update({extent: n for extent, n in axes if isinstance(extent, str)})
                device = array.device
    if torch.compiler.is_dynamo_compiling():
        operands = {name: as_tensor(value, "cpu") for name, value in arguments.items()}
        results: Sequence[Any] = kernel_operator(kernel._token, operands, sizes, device)
    else:
        results = follow(Relatives.of(kernel), arguments, sizes, device)
    return results if out is None else [copy_into(*pair) for pair in zip(out, results, strict=True)]
