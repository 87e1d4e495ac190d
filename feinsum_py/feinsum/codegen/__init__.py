"""Building loopy kernels, and our targets and intrinsics that turn them into CUDA and OpenCL."""
