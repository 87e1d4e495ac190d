"""The search for the fastest kernel: coordinator, worker processes, verification and timing."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from feinsum.tuning.budget import Budget
    from feinsum.tuning.result import Result
    from feinsum.tuning.tuner import Tuner, first_equals, tune, tuning_sizes

__all__ = ["Budget", "Result", "Tuner", "first_equals", "tune", "tuning_sizes"]


def __getattr__(name: str) -> Any:
    """Load at first use: workers need no optuna, and a command starts them before it loads it."""
    if name not in __all__:
        raise AttributeError(f"module 'feinsum.tuning' has no attribute {name!r}")
    module = {"Budget": "budget", "Result": "result"}.get(name, "tuner")
    return getattr(import_module(f"feinsum.tuning.{module}"), name)
