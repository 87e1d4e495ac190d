"""What a benchmark found, as plain data and as JSON."""

import json
import platform
import statistics
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, field
from datetime import UTC, datetime
from enum import StrEnum
from functools import cache, cached_property, partial
from importlib import metadata
from pathlib import Path
from typing import Any, cast

from feinsum.device import Ceilings, Device
from feinsum.errors import ArgumentError
from feinsum.expr import Sizes
from feinsum.plan import Work
from feinsum.recipe import Allowances
from feinsum.version import __version__

OURS = TUNED, LIBRARY_FREE, DEFAULT = "tuned", "library_free", "default"

_NOISY_SPREAD = 0.1
_PACKAGES = (
    *("loopy", "pyopencl", "numpy", "opt_einsum", "torch", "jax", "jaxlib"),
    *("cupy", "cupy-cuda12x", "cupy-cuda13x", "cutensor-cu12", "cutensor-cu13"),
)


class Status(StrEnum):
    EXECUTED = "executed"
    UNSUPPORTED = "unsupported"
    FAILED = "failed"
    NOT_SELECTED = "not_selected"
    TOO_SLOW = "too_slow"


@dataclass(frozen=True)
class Measurement:
    """A measurement says what came of one library on one case."""

    status: Status
    reason: str = ""
    samples: tuple[float, ...] = ()
    """Each burst gives one figure, in seconds a call."""
    calls_per_burst: int = 0
    details: Mapping[str, Any] = field(default_factory=dict)

    @property
    def seconds(self) -> float | None:
        return statistics.median(self.samples) if self.samples else None

    @property
    def space(self) -> str | None:
        """Return the space of a tuned kernel. Only such a kernel has a route, too."""
        return cast(str | None, self.details.get("record", {}).get("space"))

    @property
    def route(self) -> str | None:
        return cast(str | None, self.details.get("record", {}).get("route"))

    @property
    def is_view(self) -> bool:
        """Tell whether a result's axes lay in memory in an order of the library's choosing."""
        return bool(self.details.get("view"))

    @property
    def noisy(self) -> bool:
        """Tell whether the middle half of the samples is too wide to trust their median."""
        if not self.samples:
            return False
        low, median, high = statistics.quantiles(self.samples, method="inclusive")
        return high - low > _NOISY_SPREAD * median


@dataclass(frozen=True)
class Case:
    name: str
    family: str
    subscripts: str
    sizes: Sizes
    work: Work
    floor: float | None
    measurements: Mapping[str, Measurement]

    @property
    def fastest_peer(self) -> str | None:
        times = {
            library: measurement.seconds
            for library, measurement in self.measurements.items()
            if measurement.seconds and library not in OURS
        }
        return min(times, key=times.__getitem__, default=None)

    def fraction_of_floor(self, library: str | None) -> float | None:
        return _ratio(self.floor, self._seconds(library))

    def speedup(self, library: str) -> float | None:
        """Return the speed-up over the fastest peer."""
        return _ratio(self._seconds(self.fastest_peer), self._seconds(library))

    def _seconds(self, library: str | None) -> float | None:
        return self.measurements[library].seconds if library else None

    @cached_property
    def as_json(self) -> dict[str, Any]:
        """The JSON is kept, since the file is written again after every case."""
        tuned = self.measurements[TUNED]
        winners = {"space": tuned.space, "route": tuned.route, "fastest_peer": self.fastest_peer}
        data: dict[str, Any] = asdict(self) | winners
        for library, measurement in self.measurements.items():
            data["measurements"][library] |= {
                "seconds": measurement.seconds,
                "noisy": measurement.noisy,
                "fraction_of_floor": self.fraction_of_floor(library),
                "speedup": self.speedup(library),
            }
        return data


@dataclass(frozen=True)
class Geomean:
    value: float | None
    cases: int
    """These cases had a figure to contribute."""

    @classmethod
    def of(cls, figures: Iterable[float | None]) -> "Geomean":
        known = [figure for figure in figures if figure]
        return cls(statistics.geometric_mean(known) if known else None, len(known))


@dataclass
class Report:
    device: Device
    selected: list[str]
    allowed: Allowances = field(default_factory=Allowances)
    not_selected: list[str] = field(default_factory=list)
    ceilings: Ceilings | None = None
    cases: list[Case] = field(default_factory=list)
    started_at: str = field(default_factory=lambda: datetime.now(UTC).isoformat("T", "seconds"))
    command: str = ""

    @property
    def has_failures(self) -> bool:
        """Tell whether one of our own kernels failed. A peer's failure is only a finding."""
        return any(
            case.measurements[ours].status == Status.FAILED for case in self.cases for ours in OURS
        )

    def families(self) -> dict[str, list[Case]]:
        groups: dict[str, list[Case]] = {}
        for case in self.cases:
            groups.setdefault(case.family, []).append(case)
        return groups

    def write(self, path: Path) -> None:
        """Replace `path` at a stroke, so that an interruption leaves a whole file."""
        draft = path.parent / f".{path.name}.partial"
        try:
            draft.write_text(self._to_text())
            try:
                draft.replace(path)
            finally:
                draft.unlink(missing_ok=True)
        except OSError as error:
            raise ArgumentError(f"cannot write {path}: {error.strerror}") from error

    def _to_text(self) -> str:
        """Return JSON with a line for each case."""
        compact = partial(json.dumps, separators=(",", ":"))
        cases = ",\n".join(compact(case.as_json) for case in self.cases)
        fields = (f"{compact(name)}:{compact(value)}" for name, value in self._heading().items())
        return "{" + ",\n".join([*fields, f'"cases":[\n{cases}\n]']) + "}\n"

    def _heading(self) -> dict[str, Any]:
        return {
            "started_at": self.started_at,
            "command": self.command,
            "versions": package_versions(),
            "device": asdict(self.device) | {"features": sorted(self.device.features)},
            "allowed": asdict(self.allowed),
            "ceilings": asdict(self.ceilings) if self.ceilings else None,
            "unfinished": self.selected[len(self.cases) :],
            "not_selected": self.not_selected,
            "families": {
                family: {name: asdict(mean) for name, mean in geomeans(cases).items()}
                for family, cases in self.families().items()
            },
        }


def geomeans(cases: list[Case]) -> dict[str, Geomean]:
    return {
        "tuned_fraction_of_floor": Geomean.of(c.fraction_of_floor(TUNED) for c in cases),
        "default_fraction_of_floor": Geomean.of(c.fraction_of_floor(DEFAULT) for c in cases),
        "peer_fraction_of_floor": Geomean.of(c.fraction_of_floor(c.fastest_peer) for c in cases),
        "tuned_speedup": Geomean.of(c.speedup(TUNED) for c in cases),
        "library_free_speedup": Geomean.of(c.speedup(LIBRARY_FREE) for c in cases),
        "default_speedup": Geomean.of(c.speedup(DEFAULT) for c in cases),
    }


def _ratio(numerator: float | None, denominator: float | None) -> float | None:
    return numerator / denominator if numerator and denominator else None


@cache
def package_versions() -> dict[str, str]:
    versions = {"python": platform.python_version(), "feinsum-py": __version__}
    for package in _PACKAGES:
        try:
            versions[package] = metadata.version(package)
        except metadata.PackageNotFoundError:
            continue
    return versions
