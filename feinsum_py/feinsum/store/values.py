"""What the database holds, as plain data."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path
from typing import Any, NamedTuple, Self

from feinsum.device import Device
from feinsum.expr import Sizes
from feinsum.expr.program import Computation
from feinsum.recipe import Code, Params, Recipe, format_settings


class Outcome(StrEnum):
    OK = "ok"
    SLOW = "slow"
    """The result was right, but its timing was cut short."""
    ILLEGAL = "illegal"
    NOT_ALLOWED = "not_allowed"
    """That search did not allow it; another may."""
    GENERATE_FAILED = "generate_failed"
    BUILD_FAILED = "build_failed"
    LAUNCH_FAILED = "launch_failed"
    WRONG = "wrong"
    OUT_OF_MEMORY = "out_of_memory"
    CRASHED = "crashed"
    TIMED_OUT = "timed_out"


@dataclass(frozen=True)
class Trial:
    """A trial is one point of a space, and what came of trying it."""

    space: str
    space_version: int
    params: Params
    outcome: Outcome
    seconds: float | None = None
    message: str = ""


@dataclass(frozen=True)
class DeviceIdentity:
    """An identity keeps enough of a device to tell whether a measurement holds for another."""

    backend: str
    name: str
    architecture: str
    driver: str
    compiler: str

    @classmethod
    def of(cls, device: Device) -> Self:
        return cls(device.backend, device.name, device.architecture, device.driver, device.compiler)

    @property
    def model(self) -> tuple[str, str]:
        """Return a key that is equal for the devices that share records and ceilings."""
        return self.backend, self.name

    def is_model_of(self, device: Device) -> bool:
        """Tell whether `device` is the same product on the same back end, whatever its driver."""
        return self.model == (device.backend, device.name)

    def __str__(self) -> str:
        return f"{self.name} ({self.backend})"


@dataclass(frozen=True)
class Record:
    """A record is a verified kernel with its measured time."""

    seconds: float
    gflops: float
    roofline_fraction: float | None
    """This is the least time that the device's stored ceilings allow, over `seconds`."""
    space: str
    space_version: int
    params: Params = field(hash=False)
    sizes: Sizes = field(hash=False)
    """It was timed at these sizes, which are in the caller's names."""
    device: DeviceIdentity
    kernel_paths: tuple[Path, ...]
    """There is one file for each of `recipe.kernels`."""
    recipe: Recipe = field(repr=False)
    """The recipe's arguments count in the canonical form of the expression."""

    @property
    def route(self) -> str:
        """The route is "library" if it calls the vendor's GEMM, and "generated" if not."""
        return self.recipe.route

    def as_code(self, canonical: Computation, sources: Mapping[str, str]) -> "TunedCode":
        point = self.space, self.space_version, self.params
        return TunedCode(self.recipe, sources, canonical, *point)

    def to_json(self) -> dict[str, Any]:
        return {
            "seconds": self.seconds,
            "gflops": self.gflops,
            "roofline_fraction": self.roofline_fraction,
            "space": self.space,
            "route": self.route,
            "tf32": self.recipe.tf32,
            "params": dict(self.params),
            "sizes": dict(self.sizes),
            "device": self.device.name,
            "backend": self.device.backend,
            "kernel_paths": [str(path) for path in self.kernel_paths],
        }

    @property
    def figures(self) -> str:
        figures = [format_seconds(self.seconds), f"{self.gflops:,.1f} GFLOP/s"]
        if self.roofline_fraction is not None:
            figures.append(f"{self.roofline_fraction:.0%} of floor")
        return ", ".join(figures)

    def __str__(self) -> str:
        at_sizes = f" at {format_settings(self.sizes)}" if self.sizes else ""
        point = f"{self.space}({format_settings(self.params)})"
        return f"{self.figures}{at_sizes} on {self.device}, {self.route}: {point}"


@dataclass(frozen=True)
class TunedCode(Code):
    """A record's code, with the expression and the point that it was generated from."""

    expr: Computation
    space: str
    space_version: int
    params: Params


class TunedPoint(NamedTuple):
    """This is a record and its canonical expression, in whose names its sizes are."""

    expr: Computation
    record: Record


def format_seconds(seconds: float) -> str:
    for unit, scale in (("s", 1.0), ("ms", 1e-3), ("us", 1e-6)):
        if seconds >= scale:
            return f"{seconds / scale:.4g} {unit}"
    return f"{seconds / 1e-9:.4g} ns"
