"""The processes that work for one device, and how long each of their jobs may take."""

import os
from functools import partial

from feinsum.device import Device
from feinsum.plan import Work
from feinsum.tuning.builder import Builder
from feinsum.tuning.child import Child
from feinsum.tuning.timer import Timer

BUILD_SECONDS = 120.0
SET_UP_SECONDS = 300.0
PATIENCE_SECONDS = {"gpu": 5.0, "cpu": 30.0}
"""For one measurement, however small the problem. PoCL may compile at the first launch."""

_WORST_SLOWDOWN = 50
_WORST_FLOPS_PER_SECOND = {"gpu": 1e9, "cpu": 1e7}
_WORST_BYTES_PER_SECOND = {"gpu": 1e8, "cpu": 1e7}
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")


class Crew:
    def __init__(self, device: Device, builders: int | None) -> None:
        self.device = device
        self.shares_cores = device.kind == "cpu"
        """Whether building would disturb timing."""
        # A CPU's timer keeps its threads, since NumPy's GEMM is one of the ceilings.
        self.timer = Child(partial(Timer, device), {} if self.shares_cores else _ONE_THREAD)
        self.builders = [
            Child(partial(Builder, device), _ONE_THREAD)
            for _ in range(builders or max(1, _usable_cores() - 1))
        ]

    @property
    def children(self) -> list[Child]:
        return [self.timer, *self.builders]

    def warm_up(self) -> None:
        """Start the processes, so that their imports overlap."""
        for child in [self.timer] if self.shares_cores else self.children:
            child.start()

    def silence_builders(self) -> None:
        """Abandon the builds that would disturb timing. Any others end in their own time."""
        for builder in self.builders:
            if self.shares_cores and builder.busy:
                builder.stop()

    def timing_limit(self, work: Work, best_seconds: float | None) -> float:
        """The seconds after which one measurement counts as hung."""
        kind = self.device.kind
        if best_seconds is not None:
            return PATIENCE_SECONDS[kind] + _WORST_SLOWDOWN * best_seconds
        arithmetic = work.flops / _WORST_FLOPS_PER_SECOND[kind]
        return PATIENCE_SECONDS[kind] + max(arithmetic, work.bytes / _WORST_BYTES_PER_SECOND[kind])

    def stop(self) -> None:
        for child in self.children:
            child.kill()  # all at once, as a large process takes a while to go
        for child in self.children:
            child.stop()


def _usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
