"""Autotuned fused and batched einsum kernels for CUDA and OpenCL."""
