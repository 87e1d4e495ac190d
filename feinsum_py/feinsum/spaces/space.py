"""What the tuner and the runtime know of a space of kernels."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import ClassVar, TypeAlias

from feinsum.device import Device
from feinsum.errors import IllegalScheduleError
from feinsum.expr import BatchedEinsum, Sizes
from feinsum.expr.program import Computation, Program
from feinsum.recipe import Allowances, Code, Params, ParamValue, TunedCode

CodeLookup: TypeAlias = Callable[[Computation, Sizes], Iterable[TunedCode]]
"""The stored code of a canonical einsum, best first for those sizes."""


@dataclass(frozen=True)
class Assessment:
    params: Params
    """Only the parameters that affect the kernel, so that equal kernels have equal `params`."""
    seconds: float
    """A cheap model's guess. It ranks points of one space and means nothing beyond that."""


class Space(ABC):
    """The kernels that one strategy can make for an einsum on a device.

    `sizes` only steer the choices: generated code is right for any value of the size parameters.
    A parameter that is left out of `params` takes its first choice.
    """

    name: ClassVar[str]
    version: ClassVar[int]
    """Raised whenever stored parameters would mean another kernel."""
    is_small: ClassVar[bool] = False
    """Whether it has so few points that every seed finds the same starting points."""

    def __init__(
        self,
        expr: Computation,
        sizes: Sizes,
        device: Device,
        allowed: Allowances | None = None,
        stored: CodeLookup | None = None,
    ) -> None:
        self.allowed = allowed or Allowances()
        self.stored = stored
        self.expr = expr
        self.sizes = sizes
        self.device = device

    @abstractmethod
    def applies(self) -> bool:
        """Whether this space has a kernel for the einsum, judging by index roles alone."""

    def promise(self) -> float:
        """The fraction of the floor that the default is guessed to reach. It orders the spaces.

        Kernels that are made for this kind of einsum need not say more.
        """
        return 0.75

    @abstractmethod
    def parameters(self) -> Mapping[str, tuple[ParamValue, ...]]:
        """The choices of each parameter. Numbers are in ascending order; strings have none."""

    @abstractmethod
    def assess(self, params: Params) -> Assessment:
        """Check the constraints and guess the time, or raise IllegalScheduleError."""

    @abstractmethod
    def starting_points(self, seed: int = 0) -> list[Params]:
        """Legal, unlike and promising points, best first. Another seed may find others.

        The first point of seed 0 is the untuned default.
        """

    @abstractmethod
    def generate(self, params: Params) -> Code:
        """Have loopy generate the kernels, or raise IllegalScheduleError."""

    def nearest(self, params: Params) -> Params:
        """A relative's point here, where lengths and rows give numbers other choices.

        Raises IllegalScheduleError if it is not legal.
        """
        choices = self.parameters()

        def nearest_choice(name: str, value: ParamValue) -> ParamValue:
            if isinstance(value, str):
                return value
            numbers = [choice for choice in choices.get(name, ()) if isinstance(choice, int)]
            return min(numbers, key=lambda choice: abs(choice - value), default=value)

        return self.assess({name: nearest_choice(name, v) for name, v in params.items()}).params

    def complete(self, params: Params) -> Params:
        """`params` with every parameter present and among its choices."""
        choices = self.parameters()
        for name, value in params.items():
            if value not in choices.get(name, ()):
                raise IllegalScheduleError(f"the {self.name} space has no {name}={value!r} here")
        return {name: params.get(name, values[0]) for name, values in choices.items()}


class EinsumSpace(Space):
    expr: BatchedEinsum


class ProgramSpace(Space):
    expr: Program
    """In canonical form."""
