"""Spaces guess times on a typical device of each kind, before anything is measured."""

import math
from dataclasses import dataclass

from feinsum.device import Device
from feinsum.plan import Work

CPU_HERTZ = 3e9
USUAL_EFFICIENCY = 0.75
"""A kernel that is made for its kind of einsum reaches about this fraction of the floor."""
_GOOD_SHARE = 0.9
"""On a GPU it reaches this, if it is bound by memory or by arithmetic alone."""
_BUSY_SHARE = 0.8
_RELATIVE_RATES = {"gpu": {"float16": 12.0}, "cpu": {"float16": 2.0, "float32": 2.0}}


@dataclass(frozen=True)
class Nominal:
    kind: str
    bytes_per_second: float
    float64_flops_per_second: float
    launch_seconds: float

    @classmethod
    def of(cls, device: Device) -> "Nominal":
        return cls._with(device.kind, device.limits.units, device.limits.vector_bytes)

    @classmethod
    def typical(cls, kind: str) -> "Nominal":
        """Stand in for a device that has not been opened."""
        return cls._with(kind, units=128 if kind == "gpu" else 8, vector_bytes=32)

    @classmethod
    def _with(cls, kind: str, units: int, vector_bytes: int) -> "Nominal":
        if kind == "gpu":
            return cls("gpu", 2.3e10 * units, 4e11 * units, 4e-6)
        flops_per_cycle = vector_bytes / 2  # two multiply-adds of whole vectors
        return cls("cpu", 2e10 * units**0.5, flops_per_cycle * CPU_HERTZ * units, 3e-5)

    def seconds(self, work: Work) -> float:
        """Give the time of one perfect kernel."""
        return self.launch_seconds + max(work.bytes / self.bytes_per_second, self._computing(work))

    def usual_seconds(self, work: Work) -> float:
        """Give the time of a good kernel, in which memory and arithmetic overlap imperfectly."""
        if self.kind == "cpu":
            return self.seconds(work) / USUAL_EFFICIENCY
        parts = work.bytes / self.bytes_per_second, self._computing(work)
        return self.launch_seconds + math.hypot(*parts) / _GOOD_SHARE

    def is_busy(self, work: Work) -> bool:
        """Tell whether the arithmetic takes nearly as long as the memory, or longer."""
        return self._computing(work) > _BUSY_SHARE * work.bytes / self.bytes_per_second

    def _computing(self, work: Work) -> float:
        rate = self.float64_flops_per_second * _RELATIVE_RATES[self.kind].get(work.dtype, 1.0)
        return work.flops / rate
