"""The one clock for every library: wall time of back-to-back calls, ended by its own wait."""

import math
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from typing import Any, Protocol, TypeAlias

from feinsum.bench.operands import Operands
from feinsum.bench.report import Measurement, Status

_BURST_SECONDS = 0.02
_LONGEST_BURST = 2000
_TRIAL_SECONDS = 0.005
_FEWEST_BURSTS, _MOST_BURSTS = 5, 7
_STEADY_SPREAD = 0.02


@dataclass(frozen=True)
class Contender:
    """A contender is a library that is ready to compute a case."""

    call: Callable[[], Sequence[Any]]
    """A call allocates and computes every row. It need not wait."""
    wait: Callable[[Sequence[Any]], object]
    export: Callable[[Any], Any]
    """This gives a result as a NumPy or CuPy array."""
    details: Mapping[str, Any] = field(default_factory=dict)
    caveat: str = ""


ContenderFactory: TypeAlias = Callable[[Operands], AbstractContextManager[Contender]]
"""A factory makes a contender from the data, or raises NotImplementedError with a reason."""


class Checker(Protocol):
    """A checker knows the right results. `benchmarks/operators.py` brings one of its own."""

    @property
    def caveat(self) -> str: ...

    def find_fault(self, results: list[Any]) -> str | None: ...


def measure(contender: Contender, checker: Checker, most_seconds: float) -> Measurement:
    fault, is_view = _check(contender, checker)
    if fault:
        return Measurement(Status.FAILED, fault, details=contender.details)
    one_call = _time_burst(contender, 1)
    if one_call > most_seconds:
        reason = f"one call takes over {most_seconds:g} s"
        return Measurement(Status.TOO_SLOW, reason, details={"one_call_seconds": one_call})
    calls = _calls_in(_BURST_SECONDS, one_call)
    if (few := _calls_in(_TRIAL_SECONDS, one_call)) > 1:  # a lone call costs more than one of many
        calls = _calls_in(_BURST_SECONDS, _time_burst(contender, few))
    samples = [_time_burst(contender, calls) for _ in range(_FEWEST_BURSTS)]
    if calls > 1 and max(samples) > (1 + _STEADY_SPREAD) * min(samples):
        samples += [_time_burst(contender, calls) for _ in range(_MOST_BURSTS - _FEWEST_BURSTS)]
    rounded = tuple(float(f"{sample:.5g}") for sample in samples)  # more digits only fill the file
    caveats = "; ".join(filter(None, (contender.caveat, checker.caveat)))
    details = {**contender.details, **({"view": True} if is_view else {})}
    return Measurement(Status.EXECUTED, caveats, rounded, calls, details)


def _check(contender: Contender, checker: Checker) -> tuple[str | None, bool]:
    """Give the results' fault, and whether any has its axes in another order than C's.

    The check is also the warm-up, in which a library compiles and fills its memory pool.
    """
    results = contender.call()
    contender.wait(results)
    arrays = [contender.export(result) for result in results]
    return checker.find_fault(arrays), not all(array.flags.c_contiguous for array in arrays)


def _calls_in(seconds: float, each: float) -> int:
    return min(math.ceil(seconds / each), _LONGEST_BURST)


def _time_burst(contender: Contender, calls: int) -> float:
    call = contender.call
    start = time.perf_counter()
    for _ in range(calls - 1):
        call()
    results = call()
    contender.wait(results)
    return (time.perf_counter() - start) / calls
