"""Whether PyTorch follows a call. torch.compile traces this file, so it keeps to plain Python."""

from collections.abc import Sequence
from typing import Any


def is_watched(torch: Any, arrays: Sequence[Any], may_autocast: bool = False) -> bool:
    """Tell whether PyTorch must know of the call: to differentiate, batch, trace or compile it."""
    has_tensors = False
    for array in arrays:
        if isinstance(array, torch.Tensor):
            if not has_tensors and is_traced(torch):
                return True
            has_tensors = True
            if (array.requires_grad and torch.is_grad_enabled()) or array.is_meta:
                return True
            if not torch._C._has_storage(array) and array.layout == torch.strided:
                return True  # it wraps a batch, or is left over from a transformation
    return has_tensors and (
        torch._C._are_functorch_transforms_active()
        or torch.autograd.forward_ad._current_level >= 0
        or (may_autocast and torch._C._is_any_autocast_enabled())
    )


def needs_operator(torch: Any, tensors: Sequence[Any]) -> bool:
    """Tell whether a call must go through PyTorch's dispatcher, past an autograd function."""
    state = torch._C
    return bool(
        is_traced(torch)
        # `is_traced` misses this in a backward pass
        or state._dispatch_tls_is_dispatch_key_included(state.DispatchKey.PreDispatch)
        or any(one.is_meta or state._functorch.is_legacy_batchedtensor(one) for one in tensors)
    )


def is_traced(torch: Any) -> bool:
    state = torch._C
    return bool(
        torch.compiler.is_dynamo_compiling()
        or state._len_torch_dispatch_stack()
        or state._is_tracing()
        or (  # the first test is the quicker, and holds under `make_fx(pre_dispatch=True)`
            state._is_torch_function_mode_enabled()
            and state._dispatch_tls_is_dispatch_key_included(state.DispatchKey.PreDispatch)
        )
    )
