"""What a report takes from a result file of `feinsum bench`."""

import json
import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from feinsum.errors import ArgumentError


@dataclass(frozen=True)
class ComparedCase:
    name: str
    family: str
    peer: str
    """This is the fastest peer."""
    peer_seconds: float
    tuned_seconds: float | None
    default_seconds: float | None

    @property
    def speedup(self) -> float:
        """Return the speed-up of what a user gets: the tuned kernel, else the default."""
        return self.peer_seconds / (self.tuned_seconds or self.default_seconds or math.nan)


@dataclass(frozen=True)
class Comparison:
    device: str
    cases: list[ComparedCase]
    left_out: list[str]
    """In the cases with these names we, or all of the peers, have no time."""


def read_comparison(path: Path) -> Comparison:
    try:
        data = json.loads(path.read_bytes())
        cases = [(str(case["name"]), _read_case(case)) for case in data["cases"]]
        return Comparison(
            f"{data['device']['name']} ({data['device']['backend']})",
            [case for _, case in cases if case],
            [name for name, case in cases if not case],
        )
    except OSError as error:
        raise ArgumentError(f"cannot read {path}: {error.strerror}") from error
    except (ArithmeticError, LookupError, RecursionError, TypeError, ValueError) as error:
        raise ArgumentError(f"{path} is not a result file of `feinsum bench`: {error!r}") from error


def by_device(comparisons: Iterable[Comparison]) -> list[Comparison]:
    joined: dict[str, Comparison] = {}
    for comparison in comparisons:
        whole = joined.setdefault(comparison.device, Comparison(comparison.device, [], []))
        whole.cases.extend(comparison.cases)
        whole.left_out.extend(comparison.left_out)
    return list(joined.values())


def _read_case(case: Mapping[str, Any]) -> ComparedCase | None:
    def seconds(library: str) -> float | None:
        measured = case["measurements"][library]["seconds"]
        if measured is not None and not 1e-12 < measured < 1e12:
            raise ValueError(f"{measured} is not a time")
        return None if measured is None else float(measured)

    peer = case["fastest_peer"]
    theirs, tuned, default = peer and seconds(peer), seconds("tuned"), seconds("default")
    if not theirs or not (tuned or default):
        return None
    return ComparedCase(str(case["name"]), str(case["family"]), peer, theirs, tuned, default)
