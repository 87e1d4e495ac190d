"""Telling PyTorch's `FlopCounterMode` how much work our operators do."""

from collections.abc import Callable
from typing import Any

from torch.utils import flop_counter
from torch.utils._python_dispatch import _get_current_dispatch_mode_stack


def register_flops(operator: Any, count: Callable[..., int]) -> None:
    """`count` takes the operator's arguments. It is told to the counters that are running, too.

    They copy PyTorch's table when they are made, and our operators load at their first call.
    """

    def formula(*schema: Any, out_val: Any = None) -> int:
        return count(*schema)

    flop_counter.register_flop_formula(operator, get_raw=True)(formula)
    for mode in _get_current_dispatch_mode_stack():
        if isinstance(counter := getattr(mode, "counter", mode), flop_counter.FlopCounterMode):
            counter.flop_registry[operator] = formula
