"""Checking a space of kernels against NumPy."""

from feinsum.testing.fuzzing import SpaceCheckError, check_space

__all__ = ["SpaceCheckError", "check_space"]
