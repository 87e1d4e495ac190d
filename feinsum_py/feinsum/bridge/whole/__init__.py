"""Transforming a whole kernel, such as pytato emits.

Its instructions become a list of tasks (`bounds`, `distribution`), which are cut and joined so
that each einsum is one task (`fusion`, `einsums`). The tasks are then shared out among launches
(`ordering`), and those are written into the kernel (`plain`, `nests`, `assembly`).
"""
