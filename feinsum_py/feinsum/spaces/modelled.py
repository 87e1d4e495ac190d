"""The points of a modelled space are schedules that a cost model can judge."""

import math
import random
from abc import abstractmethod
from collections.abc import Iterable, Iterator
from functools import cached_property
from operator import attrgetter
from typing import ClassVar, Generic, TypeVar

from feinsum.errors import IllegalScheduleError
from feinsum.kernels.parameters import ParameterReader, PlannedParts
from feinsum.kernels.pieces.occupancy import HEADROOMS
from feinsum.recipe import Allowances, Code, Params
from feinsum.spaces.base import Assessment, Choices, EinsumSpace, Space
from feinsum.spaces.descent import ranked, sweep, walk
from feinsum.spaces.race import Race

ScheduleT = TypeVar("ScheduleT")

GRID_CHOICES: Choices = {"headroom": HEADROOMS, "waves": (1, 2, 4, 16, 64)}
"""Every persistent GPU kernel has these parameters."""

_MOST_REMEMBERED = 2048
_BEST_EFFICIENCY = 0.9
"""The model cannot tell better kernels apart."""


def split_k_choices(allowed: Allowances) -> Choices:
    """A sum is split until its tiles fill the device `fill` times. At 0 it is left whole."""
    return {"fill": (0, 1, 2, 4) if allowed.scratch_bytes != 0 else (0,)}


class ModelledSpace(Space, Generic[ScheduleT]):
    """Its starting points are seed configurations, improved in the model."""

    distinguishing: ClassVar[tuple[str, ...]] = ("rows",)
    """These parameters keep their seed's values, so that the starting points stay unlike."""
    gain_of_a_race: ClassVar[float] = 0.85
    """The default point may take this share of the time of the brief walk's best."""
    brief_walk: ClassVar[int] = 80
    """The estimate takes so many steps from the best seed."""

    @abstractmethod
    def _list_choices(self) -> Choices: ...

    @abstractmethod
    def _plan(self, reader: ParameterReader) -> ScheduleT:
        """Make the schedule that the parameters describe, or raise IllegalScheduleError."""

    @abstractmethod
    def _estimate(self, schedule: ScheduleT, /) -> float:
        """Guess the schedule's seconds."""

    @abstractmethod
    def _write(self, schedule: ScheduleT, /) -> Code: ...

    @abstractmethod
    def _seeds(self, generator: random.Random) -> Iterable[Params]:
        """Give a rough configuration of each kind, for the model to improve."""

    def _variations(self, params: Params) -> Iterator[Params]:
        """Give changes that often suit a seed, above all those of several parameters at once."""
        if "output" in params:
            yield {"output": "shared"}

    @cached_property
    def _choices(self) -> Choices:
        return self._list_choices()

    @property
    def _effort(self) -> float:
        return self.resolver.effort if self.resolver else 1.0

    def parameters(self) -> Choices:
        return self._choices

    def _is_legal(self, params: Params) -> bool:
        return isinstance(self._verdict(params), Assessment)

    def _nearest(self, name: str, wanted: float) -> int:
        return min(map(int, self._choices[name]), key=lambda choice: abs(choice - wanted))

    def assess(self, params: Params) -> Assessment:
        if isinstance(verdict := self._verdict(params), str):
            raise IllegalScheduleError(verdict)
        return verdict

    def _verdict(self, params: Params) -> Assessment | str:
        """Assess a point, or say why it is illegal. Searches come by the same points often."""
        if (key := tuple(params.items())) not in self._verdicts:
            if len(self._verdicts) >= _MOST_REMEMBERED:
                self._verdicts.clear()
                self._parts.clear()
            try:
                reader = ParameterReader(self.complete(params), self._parts)
                seconds = self._estimate(self._plan(reader))
                self._verdicts[key] = Assessment(reader.essential(self._choices), seconds)
            except IllegalScheduleError as reason:
                self._verdicts[key] = str(reason)
        return self._verdicts[key]

    @cached_property
    def _verdicts(self) -> dict[object, Assessment | str]:
        return {}

    @cached_property
    def _parts(self) -> PlannedParts:
        return {}

    def least_seconds(self) -> float:
        return self.floor_seconds / _BEST_EFFICIENCY

    def estimated_seconds(self) -> float:
        """Take a brief walk from the best seed."""
        generator, least = random.Random(0), self.least_seconds()
        seed, enough = ranked(self, self._seeds(generator))[0], least / self.gain_of_a_race
        best = walk(self, seed, round(self._effort * self.brief_walk), generator, enough=enough)
        return max(least, self.gain_of_a_race * best.seconds)

    def default_seconds(self) -> float:
        """Only the models of einsums on a GPU are fitted to the same seconds."""
        if self.device.limits.lanes == 1 or not isinstance(self, EinsumSpace):
            return self.estimated_seconds()
        default = self.assess(next(self.each_starting_point()))
        return max(self.least_seconds(), self._optimism * default.seconds)

    @property
    def _optimism(self) -> float:
        """The default takes this many times its guess, as a search finds the model's errors."""
        return 1.0

    def starting_points(self, seed: int = 0) -> list[Params]:
        return list(self.each_starting_point(seed))

    def each_starting_point(self, seed: int = 0) -> Iterator[Params]:
        generator = random.Random(seed)
        race = Race(self, self._variations, self.distinguishing, generator, self._effort)
        return race.points(self._seeds(generator))

    def generate(self, params: Params) -> Code:
        return self._write(self._plan(ParameterReader(self.complete(params))))


class SweptSpace(ModelledSpace[ScheduleT]):
    """A swept space is so small that its seeds are improved one parameter at a time."""

    is_small = True
    seeds_improved: ClassVar[int]

    @cached_property
    def _legal_seeds(self) -> list[Assessment]:
        return ranked(self, self._seeds(random.Random(0)))

    def _sweeps(self) -> tuple[list[Assessment], Iterable[str]]:
        """Order the seeds by their claim to be improved, and the parameters by their turn."""
        return self._legal_seeds, self._choices

    @cached_property
    def _improved(self) -> list[Assessment]:
        seeds, order = self._sweeps()
        names = [name for name in order if name not in self.distinguishing]
        cheap = [name for name in names if not self._is_costly(name)]
        most = math.ceil(self._effort * self.seeds_improved)
        improved = (sweep(self, one, cheap) for one in seeds[:most])
        best, *others = sorted(improved, key=attrgetter("seconds"))
        return [sweep(self, best, names) if cheap != names else best, *others]

    def _is_costly(self, name: str) -> bool:
        """Tell whether a parameter takes so long to try that only the best seed may."""
        return False

    def beats(self, seconds: float) -> bool:
        """Tell whether the estimate is less, without sweeping if a seed is already."""
        return self._legal_seeds[0].seconds < seconds or self.estimated_seconds() < seconds

    def least_seconds(self) -> float:
        return 0.0

    def estimated_seconds(self) -> float:
        return self._improved[0].seconds

    def each_starting_point(self, seed: int = 0) -> Iterator[Params]:
        return iter({tuple(one.params.items()): one.params for one in self._improved}.values())
