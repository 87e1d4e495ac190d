"""Kernels as PyTorch sees them. This loads only when PyTorch follows a call of one."""
