"""The search for the fastest kernel: coordinator, worker processes, verification and timing."""

from feinsum.tuning.budget import Budget
from feinsum.tuning.result import Result
from feinsum.tuning.tuner import Tuner, first_equals, tune, tuning_sizes

__all__ = ["Budget", "Result", "Tuner", "first_equals", "tune", "tuning_sizes"]
