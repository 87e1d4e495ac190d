"""One kernel for many shapes: extents, strides and the sharing of sums are run-time arguments.

`planning` works those out for a call, and does not load loopy.
"""
