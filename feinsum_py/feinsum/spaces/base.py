"""This is what the tuner and the resolver know of a space, and what a space knows of them."""

import heapq
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, Protocol, TypeAlias

from feinsum.device import Device
from feinsum.errors import ArgumentError, IllegalScheduleError
from feinsum.expr import BatchedEinsum, Sizes
from feinsum.expr.program import Computation, Program
from feinsum.plan import count_work
from feinsum.recipe import Allowances, Code, Params, ParamValue
from feinsum.spaces.cost.nominal import USUAL_EFFICIENCY, Nominal
from feinsum.store import TunedPoint

Choices: TypeAlias = Mapping[str, tuple[ParamValue, ...]]
"""Each parameter has these values. Numbers are in ascending order; strings have none."""

_NEAR = 1.3
"""An estimate that is within this factor of the least may prove the better."""


@dataclass(frozen=True)
class Assessment:
    params: Params
    """Only those that affect the kernel are kept, so that equal kernels have equal `params`."""
    seconds: float
    """This guess of a cheap model ranks points of one space, and means nothing beyond that."""


@dataclass(frozen=True)
class Resolution:
    """This code runs for an expression, and comes from this point."""

    space: str
    params: Params
    code: Code
    source: TunedPoint | None = None
    """This is the expression's own record or a neighbour's, or None for the untuned default."""


class PartResolver(Protocol):
    """Spaces ask this what runs for their parts. `feinsum.resolve.Resolver` is the one there is."""

    @property
    def effort(self) -> float: ...

    def for_share(self, share: float) -> "PartResolver": ...

    def open_spaces(
        self, expr: Computation, sizes: Sizes, allowed: Allowances
    ) -> list["Space"]: ...

    def spaces(
        self, expr: Computation, sizes: Sizes, allowed: Allowances, *, whole: bool = False
    ) -> list["Space"]: ...

    def fastest_first(
        self, expr: Computation, sizes: Sizes, allowed: Allowances, *, whole: bool = False
    ) -> Iterator["Space"]: ...

    def tuned_points(
        self, expr: Computation, sizes: Sizes, allowed: Allowances
    ) -> Iterator[TunedPoint]: ...

    def open_point(
        self,
        point: TunedPoint,
        expr: Computation,
        sizes: Sizes,
        allowed: Allowances,
        pinned: Params | None = None,
    ) -> tuple["Space", Params]: ...

    def tuned(
        self, expr: Computation, sizes: Sizes, allowed: Allowances, *, whole: bool = False
    ) -> Iterator[Resolution]: ...

    def resolve(
        self, expr: Computation, sizes: Sizes, allowed: Allowances, *, whole: bool = False
    ) -> Resolution: ...


class Space(ABC):
    """A space holds the kernels that one strategy can make for an expression on a device.

    `sizes` only steer the choices: generated code is right for any value of the size parameters.
    A parameter that is left out of `params` takes its first choice.
    """

    name: ClassVar[str]
    version: ClassVar[int]
    """It is raised whenever stored parameters would mean another kernel."""
    takes: ClassVar[type[Computation]] = BatchedEinsum
    is_small: ClassVar[bool] = False
    """A small space has so few points that every seed finds the same starting points."""
    is_composed: ClassVar[bool] = False
    """A composed space joins the code of parts that have records of their own."""
    is_fusible: ClassVar[bool] = False
    """A fusible space takes a WiredEinsum, and so can carry producers and an epilogue."""

    def __init__(
        self,
        expr: Computation,
        sizes: Sizes,
        device: Device,
        allowed: Allowances | None = None,
        resolver: PartResolver | None = None,
    ) -> None:
        self.allowed = allowed or Allowances()
        self.resolver = resolver
        self.expr = expr
        self.sizes = sizes
        self.device = device

    @abstractmethod
    def applies(self) -> bool:
        """Tell whether this space has a kernel for the expression, by index roles alone."""

    @cached_property
    def floor_seconds(self) -> float:
        """Guess the time of a perfect kernel, on a typical device of this kind."""
        return Nominal.of(self.device).seconds(count_work(self.expr, self.sizes))

    def estimated_seconds(self) -> float:
        """Guess the time of the default point, in a way that compares across spaces."""
        return self.floor_seconds / USUAL_EFFICIENCY

    def default_seconds(self) -> float:
        """Correct an estimate that is only a hope, by finding the default point."""
        return self.estimated_seconds()

    def least_seconds(self) -> float:
        """Give a cheap lower bound of a costly estimate. The space need not apply."""
        return 0.0

    @abstractmethod
    def parameters(self) -> Choices: ...

    @abstractmethod
    def assess(self, params: Params) -> Assessment:
        """Check the constraints and guess the time, or raise IllegalScheduleError."""

    @abstractmethod
    def starting_points(self, seed: int = 0) -> list[Params]:
        """List legal and unlike points that should be fast, best first.

        The first point of seed 0 is the untuned default. Another seed may find others.
        """

    def each_starting_point(self, seed: int = 0) -> Iterator[Params]:
        """Give the starting points one by one. The first may take much less work than all."""
        return iter(self.starting_points(seed))

    @abstractmethod
    def generate(self, params: Params) -> Code:
        """Have loopy generate the kernels, or raise IllegalScheduleError."""

    def complete(self, params: Params) -> Params:
        """Give `params` every parameter, and check that each is among its choices."""
        choices = self.parameters()
        for name, value in params.items():
            if value not in choices.get(name, ()):
                raise IllegalScheduleError(f"the {self.name} space has no {name}={value!r} here")
        return {name: params.get(name, values[0]) for name, values in choices.items()}


class EinsumSpace(Space):
    expr: BatchedEinsum


class ProgramSpace(Space):
    """This is a space for a program in canonical form."""

    takes = Program
    expr: Program


def fastest_first(spaces: Iterable[Space]) -> Iterator[Space]:
    """Give the spaces that apply, by their estimates. Those that tie keep their order.

    A space is asked nothing but its lower bound until it may be the next. The first gives the
    default, so its estimate is corrected if another's is near.
    """
    queue = [(_rounded(space.least_seconds()), n, 0, space) for n, space in enumerate(spaces)]
    heapq.heapify(queue)
    is_first = True
    while queue:
        seconds, number, estimates, space = heapq.heappop(queue)
        if estimates == 0:
            if space.applies():
                heapq.heappush(queue, (_rounded(space.estimated_seconds()), number, 1, space))
        elif estimates == 1 and is_first and queue and queue[0][0] < _NEAR * seconds:
            heapq.heappush(queue, (_rounded(space.default_seconds()), number, 2, space))
        else:
            is_first = False
            yield space


def _rounded(seconds: float) -> float:
    return float(f"{seconds:.9e}")


def default_point(spaces: Iterable[Space]) -> tuple[Space, Params]:
    """Find the first starting point that keeps within the cap on scratch."""
    needs = []
    for space in spaces:
        for params in space.each_starting_point():
            if space.allowed.scratch_bytes is None:
                return space, params
            needs.append(space.generate(params).recipe.scratch_bytes(space.sizes))
            if space.allowed.has_room_for(needs[-1]):
                return space, params
    raise ArgumentError(
        f"scratch_bytes={space.allowed.scratch_bytes} is too little for this einsum: "
        f"the thriftiest kernels found need {min(needs):,} bytes"
    )
