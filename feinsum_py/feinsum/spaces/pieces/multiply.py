"""What the ways of multiplying tiles have in common."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias

import numpy as np

from feinsum.codegen.builder import KernelBuilder, Variable
from feinsum.codegen.indexing import Expression
from feinsum.expr import Indices
from feinsum.plan import Tensor
from feinsum.spaces.pieces.banks import Touch
from feinsum.spaces.pieces.distribution import Distribution
from feinsum.spaces.pieces.views import View

Views: TypeAlias = Callable[[int, Tensor], View]
"""Where a pass finds a tensor, given the number of the term that it stands for."""
Held: TypeAlias = Mapping[tuple[int, Tensor], Variable]
"""The registers in which threads keep their parts of stationary operands."""

UNROLL_BUDGET = 640
"""Instructions. Longer straight-line code builds slowly and runs no faster."""


@dataclass(frozen=True)
class Demands:
    """What a pass asks of the hardware for one tile, counted in instructions of a warp."""

    touches: tuple[tuple[int, Tensor, Touch], ...]
    """By term and tensor, for all that is not in registers."""
    multiply_adds: float
    """Scalar ones, with a complex one counting four."""
    mmas: float
    bookkeeping: float
    held_registers: int
    working_registers: int
    busy_warps: float
    steps: int


@dataclass(frozen=True)
class Pass(ABC):
    """Stages that the threads of a block evaluate on a tile, with no barrier between them."""

    tile: tuple[tuple[str, int], ...]
    """The extent of each index within a tile."""
    order: Indices
    """The result's indices, with those along which neighbouring threads should lie last."""
    result_term: int
    stationary: frozenset[int]
    """The terms that are the same for every tile, and stay in registers."""
    threads: int

    @cached_property
    def extents(self) -> Mapping[str, int]:
        return dict(self.tile)

    @property
    @abstractmethod
    def distribution(self) -> Distribution: ...

    @property
    @abstractmethod
    def demands(self) -> Demands: ...

    @abstractmethod
    def preload(self, builder: KernelBuilder, views: Views) -> Held:
        """Load the stationary terms."""

    @abstractmethod
    def emit(self, builder: KernelBuilder, views: Views, held: Held) -> None: ...


def lanes_of(coordinates: Sequence[Expression], lanes: int) -> tuple[tuple[int, ...], ...]:
    """Coordinates, each a number or an array with one for each lane, as a Touch holds them."""
    return tuple(
        tuple(one.tolist()) if isinstance(one, np.ndarray) else (int(one),) * lanes
        for one in coordinates
    )
