"""Moving the calls of one shape to a faster route, once that is ready and has proved faster."""

import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Protocol, TypeAlias

from feinsum.runtime.waiting import LOG, Subject

Route: TypeAlias = Callable[[Sequence[Any], Any], Any]
"""A route takes the operands and `out`, and returns the result."""
Lap: TypeAlias = Callable[[], float | None]
"""A lap gives the seconds of a call, or None while the device is still at work on it."""

_WORTHWHILE = 0.9
"""A route is tried if it is guessed to need less than this share of the time."""
_LAPS = 3
_LONG_LAP_SECONDS = 0.1
"""Two laps of this length say enough, and a third on a slower route would be a waste."""
_FIRST_REVIEW_SECONDS, _REVIEW_SECONDS = 2e-3, 0.05
"""Reviews start after this much work, and thin out until there is that much between two."""


class Clock(Protocol):
    def is_capturing(self) -> bool: ...

    def timed(self, function: Callable[[], Any]) -> tuple[Any, Lap]: ...


class HostClock:
    def is_capturing(self) -> bool:
        return False

    def timed(self, function: Callable[[], Any]) -> tuple[Any, Lap]:
        start = time.perf_counter()
        result = function()
        seconds = time.perf_counter() - start
        return result, lambda: seconds


@dataclass(eq=False)
class Offer:
    """An offer is a route that may not be ready yet, with a guess of its seconds."""

    name: str
    guess: float
    claim: Callable[[float], Route | None]
    """Given the seconds that it would have saved lately, this returns the route if it is ready."""
    decline: Callable[[], None] | None = None
    """This is called if the route proves slower than the one that it replaced."""
    route: Route | None = None
    laps: list[float] = field(default_factory=list)

    @property
    def is_measured(self) -> bool:
        """The first lap pays for loading and allocating."""
        return len(self.laps) >= _LAPS or max(self.laps[1:], default=0) > _LONG_LAP_SECONDS

    @property
    def seconds(self) -> float:
        return min(self.laps) if self.is_measured else self.guess

    def is_ready(self, saved: float) -> bool:
        self.route = self.route or self.claim(saved)
        return self.route is not None


def first_ready(subject: Subject, offers: Sequence[Offer], clock: Clock | None) -> Route:
    """Start with the fastest that is ready. Without a clock, guesses alone decide."""
    ranked = sorted(offers, key=lambda offer: offer.guess)
    first = next(offer for offer in ranked if offer.is_ready(ranked[-1].guess - offer.guess))
    assert first.route
    return first.route if first is ranked[0] else _Switch(subject, first, ranked, clock)


class _Switch:
    """Now and then a call is a review: it is timed, and the routes are compared before it."""

    def __init__(
        self, subject: Subject, first: Offer, offers: list[Offer], clock: Clock | None
    ) -> None:
        assert first.route
        self._subject, self._offers, self._clock = subject, offers, clock
        self._current, self._route = first, first.route
        self._calls, self._interval = -1, 1 + int(_FIRST_REVIEW_SECONDS / first.guess)
        self._pending: list[tuple[Offer, Lap]] = []
        self._lock = threading.Lock()

    def __call__(self, operands: Sequence[Any], out: Any) -> Any:
        self._calls += 1
        if self._calls < self._interval or not self._lock.acquire(blocking=False):
            return self._route(operands, out)
        try:
            return self._review(operands, out)
        finally:
            self._lock.release()

    def _review(self, operands: Sequence[Any], out: Any) -> Any:
        clock = self._clock
        if clock and clock.is_capturing():
            return self._route(operands, out)
        self._collect_laps()
        self._compare(self._calls)
        current, self._calls = self._current, 0
        if clock is None:
            return self._route(operands, out)
        if current.is_measured or len(self._pending) >= _LAPS:
            self._interval = min(2 * self._interval, 1 + int(_REVIEW_SECONDS / current.seconds))
            return self._route(operands, out)
        self._interval = 1
        result, lap = clock.timed(partial(self._route, operands, out))
        self._pending.append((current, lap))
        return result

    def _collect_laps(self) -> None:
        while self._pending and (seconds := self._pending[0][1]()) is not None:
            self._pending.pop(0)[0].laps.append(seconds)

    def _compare(self, calls: int) -> None:
        current = self._current
        for other in sorted(self._offers, key=lambda offer: offer.seconds):
            is_faster = other.seconds < current.seconds * (1 if other.is_measured else _WORTHWHILE)
            if is_faster and other.is_ready(calls * (current.seconds - other.seconds)):
                self._switch(other)
                return

    def _switch(self, faster: Offer) -> None:
        slower = self._current
        LOG.info(
            "%s now runs by %s (%.3g ms), and not by %s (%.3g ms)",
            self._subject.title,
            *(faster.name, 1e3 * faster.seconds, slower.name, 1e3 * slower.seconds),
        )
        if slower.decline and slower.is_measured and faster.is_measured:
            slower.decline()
            self._offers.remove(slower)
        assert faster.route
        self._current, self._route, self._interval = faster, faster.route, 1
