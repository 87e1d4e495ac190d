"""Quick guesses of a call's seconds by each route, on a typical device of its kind.

Nothing here is measured, so the same calls always take the same routes under `build="wait"`.
"""

import os
from typing import NamedTuple

from feinsum.expr.dtypes import is_half
from feinsum.runtime.contraction.folding import Folded
from feinsum.runtime.contraction.problem import Problem
from feinsum.runtime.contraction.strided_route import StridedPlan

_CORES = os.cpu_count() or 1


class _Rates(NamedTuple):
    call_seconds: float
    """A call of one kernel takes the host this long, however little it does."""
    launch_seconds: float
    bytes_per_second: float
    products_per_second: float
    copied_bytes_per_second: float
    strided_lines_per_second: float
    strided_threads_per_second: float
    seconds_per_serial_term: float


RATES = {
    "gpu": _Rates(
        call_seconds=1.4e-5,
        launch_seconds=3e-6,
        bytes_per_second=2.4e12,
        products_per_second=1.5e13,
        copied_bytes_per_second=8e11,
        strided_lines_per_second=5e12,
        strided_threads_per_second=1e11,
        seconds_per_serial_term=4e-8,
    ),
    "cpu": _Rates(
        call_seconds=1.5e-4,
        launch_seconds=1e-4,
        bytes_per_second=1e10 * _CORES**0.5,
        products_per_second=1e10 * _CORES,
        copied_bytes_per_second=2e9,
        strided_lines_per_second=1e9 * _CORES,
        strided_threads_per_second=3e7 * _CORES,
        seconds_per_serial_term=1e-9,
    ),
}
_HALF_SPEEDUP = {"gpu": 10, "cpu": 1}
_NUMPY_PRODUCTS_PER_SECOND = 1e9
_NUMPY_BYTES_PER_SECOND = 8e9
_OPERATOR_SECONDS = 1.5e-5
"""Each stage in a library's operators costs the host this much."""
_LIBRARY_SLOWDOWN = 2.0


def own_kernel_seconds(problem: Problem, kind: str, folded: Folded | None = None) -> float:
    """Given `folded`, count the copies of the operands that it cannot read in place."""
    rates = RATES[kind]
    speedup = _HALF_SPEEDUP[kind] if is_half(problem.result.dtype) else 1
    seconds = rates.launch_seconds + max(
        problem.nbytes / rates.bytes_per_second,
        problem.products / rates.products_per_second / speedup,
    )
    copying = folded.copied_bytes / rates.copied_bytes_per_second if folded else 0
    return max(rates.call_seconds, seconds + copying)


def strided_seconds(problem: Problem, plan: StridedPlan, kind: str) -> float:
    rates = RATES[kind]
    seconds = problem.nbytes / rates.bytes_per_second
    for step, _ in plan.steps:
        entries, parts, *_ = sharing = step.sharing
        throughput = entries * step.terms * step.lines / rates.strided_lines_per_second
        throughput += (entries * parts << sharing.block_bits) / rates.strided_threads_per_second
        latency = step.serial_terms * rates.seconds_per_serial_term
        seconds += rates.launch_seconds + max(throughput, latency)
    return max(rates.call_seconds + (len(plan.steps) - 1) * rates.launch_seconds, seconds)


def library_seconds(problem: Problem, kind: str) -> float:
    """This serves until the calls have been timed."""
    on_host = RATES[kind].call_seconds + max(1, len(problem.operands) - 1) * _OPERATOR_SECONDS
    return max(on_host, _LIBRARY_SLOWDOWN * own_kernel_seconds(problem, kind))


def slow_numpy_seconds(problem: Problem) -> float:
    """NumPy takes this long where BLAS is of no help."""
    multiplying = problem.products / _NUMPY_PRODUCTS_PER_SECOND
    return multiplying + problem.nbytes / _NUMPY_BYTES_PER_SECOND
