"""Our kernels beside other libraries: the same data, the same clock, the same check."""

from feinsum.bench.benchmark import Benchmark
from feinsum.bench.report import Report

__all__ = ["Benchmark", "Report"]
