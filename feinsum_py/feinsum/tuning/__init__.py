"""The search for the fastest kernel: coordinator, worker processes, verification and timing."""

from feinsum.tuning.budget import Budget
from feinsum.tuning.tuner import Result, Tuner, tune, tuning_sizes

__all__ = ["Budget", "Result", "Tuner", "tune", "tuning_sizes"]
