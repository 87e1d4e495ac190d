"""How many terms one accumulator may take before its rounding errors matter."""

import math

from feinsum.expr import BatchedEinsum, Dtype
from feinsum.expr.dtypes import is_inexact
from feinsum.expr.program import Computation, Program

SINGLE_PRECISION_RUN = 256
WIDE_RUN = 8192
"""This serves float64, and accumulators with more digits than their operands or their result."""


def longest_run(result: Dtype) -> int | None:
    """Return the most terms that are added one after another, or None if adding does not round."""
    if not is_inexact(result):
        return None
    return SINGLE_PRECISION_RUN if result.name in ("float32", "complex64") else WIDE_RUN


def runs_in_longest_sum(expr: Computation) -> float:
    """Return the length of the longest sum that rounds, in runs.

    A size parameter makes it infinite.
    """
    einsums = [one.einsum for one in expr.statements] if isinstance(expr, Program) else [expr]
    return max((_runs(einsum) for einsum in einsums if einsum), default=0)


def _runs(einsum: BatchedEinsum) -> float:
    runs = [run for dtype in set(einsum.output_dtypes) if (run := longest_run(dtype))]
    if einsum.semiring.reduction != "sum" or not runs:
        return 0
    summed = [extent for index, extent in einsum.extents.items() if index not in einsum.output]
    return math.prod(math.inf if isinstance(n, str) else float(n) for n in summed) / min(runs)
