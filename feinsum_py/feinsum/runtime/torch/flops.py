"""Telling PyTorch's `FlopCounterMode` how much work an operator of ours does."""

from collections.abc import Callable
from typing import Any

from torch.utils import flop_counter
from torch.utils._python_dispatch import _get_current_dispatch_mode_stack


def register_flops(operator: Any, count: Callable[..., int]) -> None:
    """Have `count`, which takes the operator's arguments, called by the counters made from now."""
    register = flop_counter.register_flop_formula(operator, get_raw=True)
    register(lambda *schema, out_val=None: count(*schema))


def tell_running_counters(operator: Any) -> None:
    """A counter copies PyTorch's table when it is made, perhaps before the operator was loaded."""
    for mode in _get_current_dispatch_mode_stack():
        if isinstance(counter := getattr(mode, "counter", mode), flop_counter.FlopCounterMode):
            counter.flop_registry.setdefault(operator, flop_counter.flop_registry[operator])
