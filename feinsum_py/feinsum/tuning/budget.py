"""When a search ends."""

import math
import time
from dataclasses import dataclass, replace
from numbers import Integral, Real

from feinsum.device import Ceilings, Device
from feinsum.errors import ArgumentError, TuningError
from feinsum.plan import Work

DEFAULT_SECONDS = 25.0
DEFAULT_NEAR_FLOOR = 0.95

_UNCACHED_BYTES = {"gpu": 96e6, "cpu": 256e6}
"""Data of this size comes mostly from memory, even when a kernel is run again and again."""
_IMPLAUSIBLE_FRACTION = 1.1
_INSTANT_SECONDS = 1e-3


class OutOfTimeError(TuningError):
    """A search met its deadline before it had measured the untuned default."""

    def __init__(self, message: str = "the time ran out before it was tuned") -> None:
        super().__init__(message)


@dataclass(frozen=True)
class Budget:
    """The search of one einsum ends at whichever of these comes first."""

    trials: int | None = None
    seconds: float | None = None
    near_floor: float | None = DEFAULT_NEAR_FLOOR
    """This fraction of the floor is good enough."""
    deadline: float = math.inf
    """At this `time.monotonic()` the search ends, even if that leaves it without a result."""

    def __post_init__(self) -> None:
        check_count("trials", self.trials)
        _check_positive("seconds", self.seconds)
        _check_positive("near_floor", self.near_floor)
        if self.near_floor is not None and self.near_floor > 1:
            raise ArgumentError(f"near_floor is a fraction of at most 1, not {self.near_floor!r}")

    @property
    def trial_limit(self) -> float:
        return self.trials or math.inf

    @property
    def time_limit(self) -> float:
        return self.seconds or (math.inf if self.trials else DEFAULT_SECONDS)

    @property
    def is_overdue(self) -> bool:
        return time.monotonic() >= self.deadline

    def share(self, fraction: float) -> "Budget":
        trials = self.trials and math.ceil(fraction * self.trials)
        return self._of(trials, fraction * self.time_limit)

    def after(self, trials: int, seconds: float, least: float) -> "Budget":
        """Return what is left, but no less than one trial and the fraction `least` of the time."""
        time_left = max(self.time_limit - seconds, least * self.time_limit)
        return self._of(self.trials and max(1, self.trials - trials), time_left)

    def from_now(self) -> "Budget":
        """Cut the seconds down to those that are left before the deadline."""
        left = max(self.deadline - time.monotonic(), _INSTANT_SECONDS)
        return self._of(self.trials, min(self.time_limit, left))

    def _of(self, trials: int | None, seconds: float) -> "Budget":
        return replace(self, trials=trials, seconds=seconds if seconds < math.inf else None)

    def is_good_enough(
        self, seconds: float, work: Work, device: Device, ceilings: Ceilings | None
    ) -> bool:
        """Tell whether `seconds` is near a time that no kernel can beat.

        Data that fits in a cache moves faster than the measured bandwidth, so that only the
        arithmetic bounds its time. A kernel well under the floor shows that it is no bound either.
        """
        if self.near_floor is None or ceilings is None:
            return False
        if work.bytes < _UNCACHED_BYTES[device.kind]:
            work = Work(work.flops, 0, work.dtype)
        floor = ceilings.floor(work)
        return floor is not None and self.near_floor <= floor / seconds <= _IMPLAUSIBLE_FRACTION


def end_after(total_seconds: float | None) -> float | None:
    """Return the `time.monotonic()` at which a budget for many einsums ends, if there is one."""
    _check_positive("total_seconds", total_seconds)
    return None if total_seconds is None else time.monotonic() + total_seconds


def check_count(name: str, value: object) -> None:
    if value is not None and (
        isinstance(value, bool) or not isinstance(value, Integral) or int(value) < 1
    ):
        raise ArgumentError(f"{name} must be a whole number of at least 1, not {value!r}")


def _check_positive(name: str, value: object) -> None:
    if value is not None and (
        isinstance(value, bool) or not isinstance(value, Real) or not 0 < float(value) < math.inf
    ):
        raise ArgumentError(f"{name} must be a finite number above 0, not {value!r}")
