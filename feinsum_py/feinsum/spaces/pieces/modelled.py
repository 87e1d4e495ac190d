"""The frame of a space whose points are schedules that the cost model can judge."""

import random
from abc import abstractmethod
from collections.abc import Iterable, Mapping
from functools import cached_property
from operator import attrgetter
from typing import ClassVar, Generic, TypeVar

from feinsum.errors import IllegalScheduleError
from feinsum.expr import BatchedEinsum
from feinsum.plan import count_work
from feinsum.recipe import Code, Params, ParamValue
from feinsum.spaces.descent import descend, walk
from feinsum.spaces.nominal import Nominal
from feinsum.spaces.pieces.cost import Launching, Load, estimate_seconds
from feinsum.spaces.pieces.reading import Reading
from feinsum.spaces.pieces.rows import RowGroups, row_groupings
from feinsum.spaces.space import Assessment, EinsumSpace, Space

ScheduleT = TypeVar("ScheduleT")

_BRIEF_WALK = 80
_GAIN_OF_A_FULL_DESCENT = 0.85
_MOST_PROMISED = 0.9
"""The model cannot tell better kernels apart."""


class ModelledSpace(Space, Generic[ScheduleT]):
    distinguishing: ClassVar[tuple[str, ...]] = ("rows",)
    """Parameters that keep the values of their sketch, so that the starting points stay unlike."""

    @abstractmethod
    def _list_choices(self) -> Mapping[str, tuple[ParamValue, ...]]: ...

    @abstractmethod
    def _plan(self, reading: Reading) -> ScheduleT:
        """The schedule that the parameters describe, or IllegalScheduleError."""

    @abstractmethod
    def _tally(self, schedule: ScheduleT, /) -> tuple[Load, Launching]: ...

    @abstractmethod
    def _write(self, schedule: ScheduleT, /) -> Code: ...

    @abstractmethod
    def _sketches(self, generator: random.Random) -> Iterable[Params]:
        """A rough schedule of each kind, for the model to improve. At least one is legal."""

    @cached_property
    def _choices(self) -> Mapping[str, tuple[ParamValue, ...]]:
        return self._list_choices()

    def parameters(self) -> Mapping[str, tuple[ParamValue, ...]]:
        return self._choices

    def _is_legal(self, params: Params) -> bool:
        try:
            self._plan(Reading(self.complete(params)))
        except IllegalScheduleError:
            return False
        return True

    def _nearest(self, name: str, wanted: float) -> int:
        return min(map(int, self._choices[name]), key=lambda choice: abs(choice - wanted))

    def assess(self, params: Params) -> Assessment:
        reading = Reading(self.complete(params))
        seconds = estimate_seconds(*self._tally(self._plan(reading)), self.device.limits)
        return Assessment(reading.essential(self._choices), seconds)

    def promise(self) -> float:
        """By a brief descent from the best sketch."""
        generator = random.Random(0)
        sketches = map(self.assess, filter(self._is_legal, self._sketches(generator)))
        best = walk(self, min(sketches, key=attrgetter("seconds")), _BRIEF_WALK, generator)
        ideal = Nominal.of(self.device).seconds(count_work(self.expr, self.sizes))
        return min(_MOST_PROMISED, ideal / (_GAIN_OF_A_FULL_DESCENT * best.seconds))

    def starting_points(self, seed: int = 0) -> list[Params]:
        generator = random.Random(seed)
        sketches = list(filter(self._is_legal, self._sketches(generator)))
        return descend(self, sketches, generator, fixed=self.distinguishing)

    def generate(self, params: Params) -> Code:
        return self._write(self._plan(Reading(self.complete(params))))


class ModelledEinsumSpace(ModelledSpace[ScheduleT], EinsumSpace):
    expr: BatchedEinsum

    @cached_property
    def _groups(self) -> Mapping[int, RowGroups]:
        return row_groupings(self.expr)
