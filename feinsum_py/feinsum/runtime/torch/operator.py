"""The operator `feinsum::kernel`, which stands for any kernel in a traced graph."""

from typing import Any
from urllib.parse import unquote

import torch
from torch.autograd.forward_ad import unpack_dual

from feinsum.runtime.contraction.watching import is_watched
from feinsum.runtime.relatives import Relatives
from feinsum.runtime.torch.calls import TensorCall, split_call
from feinsum.runtime.torch.function import TracedKernelFunction, apply, run_batch
from feinsum.runtime.torch.keys import kernel_for, local_key

_SCHEMA = "(str key, str names, Tensor[] operands, SymInt[] sizes, str? device) -> Tensor[]"
"""`names` lists those of the operands and then of the sizes, as TorchScript takes few types."""
_OLDER_LEVELS = 64


def _from_schema(
    key: str, listed: str, operands: list[Any], sizes: list[Any], device: Any
) -> tuple[TensorCall, list[Any]]:
    names = list(map(unquote, listed.split(",")))
    arguments = dict(zip(names, operands, strict=False))
    named_sizes = dict(zip(names[len(operands) :], sizes, strict=True))
    return split_call(
        Relatives.of(kernel_for(key)), arguments, named_sizes, device and torch.device(device)
    )


def _run(*schema: Any) -> list[Any]:
    with torch.no_grad():
        call, tensors = _from_schema(*schema)
        return list(call.run(tensors))


def _fake(key: str, *schema: Any) -> list[Any]:
    local_key(kernel_for(key))
    return list(_from_schema(key, *schema)[0].empty_results())


def _transform(*schema: Any) -> list[Any]:
    return apply(TracedKernelFunction, *_from_schema(*schema))


def _differentiate(key: str, names: str, operands: list[Any], *others: Any) -> list[Any]:
    """Spare compiled code the function. In a graph, only a tensor itself tells of its tangent."""
    has_tangents = any(unpack_dual(one, level=0).tangent is not None for one in operands)
    run = _transform if has_tangents or is_watched(torch, operands) else _run
    return run(key, names, operands, *others)


def _run_older_batch(*schema: Any) -> list[Any]:
    """Follow the older vmap, which `torch.autograd` uses, for one of its levels."""
    call, tensors = _from_schema(*schema)
    level = next(n for n in range(_OLDER_LEVELS) if any(_is_at(one, n) for one in tensors))
    axes = [0 if _is_at(one, level) else None for one in tensors]
    for place in (place for place, axis in enumerate(axes) if axis == 0):
        tensors[place] = torch._remove_batch_dim(tensors[place], level, 0, 0)
    pairs = zip(*run_batch(call, tensors, axes, len(tensors[axes.index(0)])), strict=True)
    return [torch._add_batch_dim(one, 0, level) if is_batched else one for one, is_batched in pairs]


def _is_at(tensor: Any, level: int) -> bool:
    """A tensor does not tell its levels, but at any other it takes the length that is asked for."""
    return len({len(torch._remove_batch_dim(tensor, level, length, 0)) for length in (0, 1)}) == 1


_library = torch.library.Library("feinsum", "FRAGMENT")
_library.define(f"kernel{_SCHEMA}", tags=(torch.Tag.pt2_compliant_tag,))
torch.library.register_fake("feinsum::kernel", _fake, lib=_library)
_KERNELS = {
    "CompositeExplicitAutograd": _run,
    "Autograd": _differentiate,
    "FuncTorchDynamicLayerFrontMode": _transform,
    "Batched": _run_older_batch,
}
for _key, _kernel in _KERNELS.items():
    _library.impl("kernel", torch._disable_dynamo(_kernel), _key)
