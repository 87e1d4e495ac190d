"""The one clock for every library: wall time of back-to-back calls, ended by its own wait."""

import math
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from feinsum.bench.operands import Operands
from feinsum.bench.report import Measurement, Status

_BURST_SECONDS = 0.02
_LONGEST_BURST = 2000


@dataclass(frozen=True)
class Contender:
    """A library that is ready to compute a case."""

    call: Callable[[], Sequence[Any]]
    """Allocates and computes every row. It need not wait."""
    wait: Callable[[Sequence[Any]], object]
    export: Callable[[Any], Any]
    """A result as a NumPy or CuPy array."""
    details: Mapping[str, Any] = field(default_factory=dict)
    caveat: str = ""


def measure(contender: Contender, operands: Operands, most_seconds: float) -> Measurement:
    if fault := _check(contender, operands):
        return Measurement(Status.FAILED, fault, details=contender.details)
    one_call = _time_burst(contender, 1)
    if one_call > most_seconds:
        reason = f"one call takes over {most_seconds:g} s"
        return Measurement(Status.TOO_SLOW, reason, details={"one_call_seconds": one_call})
    calls = _calls_in_burst(one_call)
    if calls > 1:  # a lone call overstates the cost of one among many
        calls = _calls_in_burst(_time_burst(contender, calls))
    samples = tuple(_time_burst(contender, calls) for _ in range(7 if calls > 1 else 5))
    return Measurement(Status.EXECUTED, contender.caveat, samples, calls, contender.details)


def _check(contender: Contender, operands: Operands) -> str | None:
    """Also the warm-up, in which a library compiles and fills its memory pool."""
    results = contender.call()
    contender.wait(results)
    return operands.find_fault([contender.export(result) for result in results])


def _calls_in_burst(seconds: float) -> int:
    return min(math.ceil(_BURST_SECONDS / seconds), _LONGEST_BURST)


def _time_burst(contender: Contender, calls: int) -> float:
    call = contender.call
    start = time.perf_counter()
    for _ in range(calls - 1):
        call()
    results = call()
    contender.wait(results)
    return (time.perf_counter() - start) / calls
