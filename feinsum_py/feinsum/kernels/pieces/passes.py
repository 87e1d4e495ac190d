"""The ways of multiplying tiles have this in common."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from typing import TypeAlias, TypeVar

import numpy as np

from feinsum.codegen.builder import KernelBuilder, PrivateArray
from feinsum.codegen.indexing import Expression, digits
from feinsum.codegen.sums import summing
from feinsum.errors import IllegalScheduleError
from feinsum.expr import Dtype, Indices
from feinsum.kernels.pieces.access import AccessPattern, LaneCoordinates
from feinsum.kernels.pieces.distribution import Distribution
from feinsum.kernels.pieces.views import View, Window
from feinsum.plan import Tensor

Views: TypeAlias = Callable[[int, Tensor], View]
"""This says where a pass finds a tensor, given the number of the term that it stands for."""
Registers: TypeAlias = Mapping[tuple[int, Tensor], PrivateArray]
"""Threads keep their parts of terms in these private arrays."""
Task: TypeAlias = Sequence[Expression]
"""A task is a point in a pass's distribution."""

Common: TypeAlias = tuple[tuple[tuple[str, int], ...], Indices, int, frozenset[int], int]
"""These are the fields of a Pass."""

UNROLL_BUDGET = 640
"""Straight-line code of more instructions builds slowly and runs no faster."""


@dataclass(frozen=True)
class Demands:
    """A pass asks this of the hardware for one tile, counted in instructions of a warp."""

    patterns: tuple[tuple[int, Tensor, AccessPattern], ...]
    """Each term and tensor that is not in registers has a pattern."""
    multiply_adds: float
    """A scalar one of float32 counts once, of float64 twice, and a complex one four times."""
    mmas: float
    """Each tensor-core instruction counts by its cost, which is 1 for float64."""
    instructions: float
    """This counts scalar and tensor-core instructions alike."""
    bookkeeping: float
    held_registers: int
    working_registers: int
    busy_warps: float
    steps: int
    gathers: float = 0


@dataclass(frozen=True)
class Pass(ABC):
    """A pass is what the threads of a block evaluate on a tile, with no barrier in between."""

    tile: tuple[tuple[str, int], ...]
    """Each index has this extent within a tile."""
    order: Indices
    """The result's indices along which neighbouring threads should lie come last."""
    result_term: int
    stationary: frozenset[int]
    """These terms are the same for every tile, and stay in registers."""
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

    def check(self) -> None:
        """Raise IllegalScheduleError if this makes no sensible code."""
        if self.distribution.period > self.distribution.workers:
            raise IllegalScheduleError("there are too few threads to hold an operand in registers")

    @abstractmethod
    def worker(self, builder: KernelBuilder) -> Expression:
        """Give the number of this thread, or of its warp, in the distribution."""

    @abstractmethod
    def preload(self, builder: KernelBuilder, views: Views) -> Registers:
        """Load the stationary terms."""

    @abstractmethod
    def emit(self, builder: KernelBuilder, views: Views, held: Registers) -> None:
        """Evaluate the whole tile."""

    @property
    def begins_early(self) -> bool:
        """Tell whether `begin` starts loads, so that other work should come before the rest."""
        return False

    def begin(self, builder: KernelBuilder, views: Views, held: Registers) -> Callable[[], None]:
        """Do the part of `emit` that waits for nothing, and give what does the rest."""
        return partial(self.emit, builder, views, held)


@dataclass(frozen=True)
class Multiplication(Pass):
    """This pass evaluates stages of a plan, and can carry their sums from tile to tile."""

    @property
    @abstractmethod
    def _task_unroll(self) -> int: ...

    @property
    @abstractmethod
    def _tiles_in_run(self) -> int | None:
        """Count the tiles that the sums take between two carries, or None if they do not round."""

    @abstractmethod
    def clear_sums(self, builder: KernelBuilder) -> Registers: ...

    @contextmanager
    def each_step(
        self, builder: KernelBuilder, steps: Expression, sums: Registers
    ) -> Iterator[Expression]:
        """Loop over the tiles of a sum, each of which the body accumulates into `sums`."""
        with summing(builder, "step", [(steps, 1)], [*sums.values()], self._tiles_in_run) as at:
            yield at[0]

    @abstractmethod
    def accumulate(
        self,
        builder: KernelBuilder,
        views: Views,
        registers: Registers,
        task: Task,
        depth: Mapping[str, Window],
    ) -> None:
        """`depth` says where the summed indices end, if that may be within the tile."""

    @abstractmethod
    def store(
        self, builder: KernelBuilder, views: Views, registers: Registers, task: Task
    ) -> None: ...

    def emit(self, builder: KernelBuilder, views: Views, held: Registers) -> None:
        with self.distribution.each_task(builder, self.worker(builder), self._task_unroll) as task:
            registers = {**held, **self.clear_sums(builder)}
            self.accumulate(builder, views, registers, task, {})
            self.store(builder, views, registers, task)


_PassT = TypeVar("_PassT", bound=Pass)


def checked(planned: _PassT) -> _PassT:
    """Give `planned` if it is legal."""
    planned.check()
    return planned


def words(dtype: Dtype) -> float:
    """Count the registers that a value takes."""
    return dtype.itemsize / 4


@lru_cache(maxsize=4096)
def lanes_in_box(
    numbers: Sequence[int], extents: tuple[int, ...], used: int = 0
) -> LaneCoordinates:
    """Give the coordinates of the lanes that take these entries of a C-ordered box.

    Lanes past its end, or past the `used` entries, repeat the last.
    """
    entries = np.minimum(numbers, (used or math.prod(extents)) - 1)
    return lanes_of(digits(entries, extents), len(numbers))


def lanes_of(coordinates: Sequence[Expression], lanes: int) -> LaneCoordinates:
    """Make an AccessPattern's coordinates from numbers, or arrays with one for each lane."""
    return tuple(
        tuple(one.tolist()) if isinstance(one, np.ndarray) else (int(one),) * lanes
        for one in coordinates
    )
