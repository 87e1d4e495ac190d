"""The search for the fastest kernel: coordinator, worker processes, verification and timing."""

from feinsum.tuning.budget import Budget
from feinsum.tuning.tuner import Result, Tuner, first_equals, tune, tuning_sizes

__all__ = ["Budget", "Result", "Tuner", "first_equals", "tune", "tuning_sizes"]
