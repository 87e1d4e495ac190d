"""A race finds a large space's starting points with few assessments, since a first call waits.

The best seeds get the space's own variations, and then each parameter is doubled or halved while
that pays. The winner is refined in small steps, and by a walk that changes parameters together.
"""

import math
import random
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from operator import attrgetter

from feinsum.errors import IllegalScheduleError
from feinsum.recipe import Params, ParamValue
from feinsum.spaces.base import Assessment, Space
from feinsum.spaces.descent import is_worth_a_step

_ASSESSMENTS = ((0.9, 520), (1.08, 100), (1.3, 280), (math.inf, 520))
"""A race may take so many while its best is within so many floors: near 1, little is left to gain.

Below the floor it is launching that counts, and the floor then says nothing.
"""
_NEGLIGIBLE_SECONDS = 2e-6
"""Any launch takes longer, so the best seed is improved once and the race is over."""
_SHARE_FOR_VARIATIONS, _SHARE_FOR_DOUBLING = 0.3, 0.45
_KEPT_FOR_REFINING = 30
_STRETCH_OF_A_WALK = 100
_STEPS_PER_ASSESSMENT = 5
"""A walk in a small space soon meets only points that it knows, and ends after so many steps."""
_HANDICAP = 1.25
"""A seed counts as this much slower for each better one of its kind."""
_MOST_RUNNERS_UP = 5
_COARSE, _FINE = 2.0, 1.3
_DETAILS = ("waves", "headroom", "walk", "loads", "spacing", "fill")
"""Parameters whose names end so matter little to the others, and are left for the refining."""

_seconds = attrgetter("seconds")


class Race:
    """The `fixed` parameters tell the kinds of seed apart, and keep their values.

    The race takes about the part `effort` of its usual assessments.
    """

    def __init__(
        self,
        space: Space,
        variations: Callable[[Params], Iterable[Params]],
        fixed: Collection[str],
        generator: random.Random,
        effort: float = 1.0,
    ) -> None:
        self._space = space
        self._choices = space.parameters()
        self._variations = variations
        self._fixed = fixed
        self._generator = generator
        self._effort = effort
        self._tried: dict[object, Assessment | None] = {}
        self._least_seconds = math.inf

    def points(self, seeds: Iterable[Params]) -> Iterator[Params]:
        """Give the winner, and only then improve the others. They follow, best first."""
        runners = self._unlike_first(filter(None, map(self._assess, seeds)))
        if not runners:
            return
        varied = self._heat(runners, self._vary, _SHARE_FOR_VARIATIONS)
        doubled = self._heat(varied, self._double, _SHARE_FOR_DOUBLING)
        winner = self._finish(doubled[0])
        yield winner.params
        left_out = [*varied[len(doubled) :], *map(self._vary, runners[len(varied) :])]
        others = self._unlike_first([*doubled[1:], *left_out])
        others[:_MOST_RUNNERS_UP] = map(self._refine, map(self._double, others[:_MOST_RUNNERS_UP]))
        distinct = {tuple(one.params.items()): one.params for one in sorted(others, key=_seconds)}
        yield from (params for params in distinct.values() if params != winner.params)

    def _assess(self, params: Params) -> Assessment | None:
        if (key := tuple(params.items())) not in self._tried:
            self._tried[key] = None
            with suppress(IllegalScheduleError):
                self._tried[key] = found = self._space.assess(params)
                self._least_seconds = min(self._least_seconds, found.seconds)
        return self._tried[key]

    def _left(self, share: float = 1) -> float:
        """Count the assessments that are left of a share of all."""
        if self._least_seconds < _NEGLIGIBLE_SECONDS:
            return -1
        floors = self._least_seconds / self._space.floor_seconds
        usual = next(n for most, n in _ASSESSMENTS if floors < most)
        return share * self._effort * usual - len(self._tried)

    def _unlike_first(self, runners: Iterable[Assessment]) -> list[Assessment]:
        better: Counter[object] = Counter()

        def handicapped(one: Assessment) -> float:
            better[kind := tuple(map(one.params.get, self._fixed))] += 1
            return one.seconds * _HANDICAP ** better[kind]

        return sorted(sorted(runners, key=_seconds), key=handicapped)

    def _heat(
        self,
        runners: Sequence[Assessment],
        improve: Callable[[Assessment], Assessment],
        share: float,
    ) -> list[Assessment]:
        """Improve the first runners, until a share of the assessments is spent."""
        improved = [improve(runners[0])]
        improved += (improve(one) for one in runners[1:] if self._left(share) >= 0)
        return self._unlike_first(improved)

    def _better(self, best: Assessment, changes: Params) -> Assessment:
        if changes.items() <= best.params.items():
            return best
        other = self._assess({**best.params, **changes})
        return other if other and other.seconds < best.seconds else best

    def _vary(self, best: Assessment) -> Assessment:
        for changes in self._variations(best.params):
            best = self._better(best, changes)
        return best

    def _double(self, best: Assessment, kept: Collection[str] = ()) -> Assessment:
        for name in self._free(best.params, with_details=False):
            best = best if name in kept else self._move(best, name, _COARSE)
        return best

    def _refine(self, best: Assessment) -> Assessment:
        for name in self._free(best.params, with_details=True):
            best = self._move(best, name, _FINE)
        return best

    def _free(self, params: Params, with_details: bool) -> list[str]:
        names = (name for name in params if name not in self._fixed)
        return [name for name in names if with_details or not name.endswith(_DETAILS)]

    def _move(self, best: Assessment, name: str, factor: float) -> Assessment:
        """Give a word its best value, or scale a number up or else down while that pays."""
        start = best
        if isinstance(start.params.get(name), str):
            for word in self._choices[name]:
                best = self._better(best, {name: word})
            return best
        for scale in (factor, 1 / factor):
            while name in best.params:
                before = best
                best = self._better(best, {name: self._scaled(name, best.params[name], scale)})
                if best is before:
                    break
            if best is not start:
                break
        return best

    def _scaled(self, name: str, value: ParamValue, scale: float) -> int:
        """Find the choice beyond a number that is nearest to its multiple, if there is one."""
        number, choices = int(value), map(int, self._choices[name])
        beyond = (n for n in choices if (n > number if scale > 1 else n < number))
        wanted = max(number * scale, 0.1)
        return min(beyond, key=lambda n: abs(math.log(max(n, 0.1) / wanted)), default=number)

    def _switch(self, best: Assessment) -> Assessment:
        """A word may bring in parameters of its own, and is judged only once those are doubled."""
        for name in self._free(best.params, with_details=False):
            words = self._choices[name] if isinstance(best.params.get(name), str) else ()
            for word in (word for word in words if self._left() > 2 * _KEPT_FOR_REFINING):
                if other := self._assess({**best.params, name: word}):
                    best = min(best, self._double(other, kept=best.params), key=_seconds)
        return best

    def _finish(self, best: Assessment) -> Assessment:
        best = self._refine(self._double(self._switch(best)))
        while (left := min(self._left() - _KEPT_FOR_REFINING, _STRETCH_OF_A_WALK)) > 0:
            enough = len(self._tried) + left
            if (found := self._walk(best, int(left))) is not best:
                best = self._refine(found)
            if len(self._tried) < enough:
                break
        return best

    def _walk(self, start: Assessment, assessments: int) -> Assessment:
        best = here = start
        enough = len(self._tried) + assessments
        for _ in range(_STEPS_PER_ASSESSMENT * assessments):
            there = self._assess(self._leap(here.params))
            if there and is_worth_a_step(here, there, self._generator):
                here, best = there, min(best, there, key=_seconds)
            if len(self._tried) >= enough:
                break
        return best

    def _leap(self, params: Params) -> Params:
        """Change up to three values, most often those that have many choices."""
        draw, changed = self._generator, dict(params)
        names = self._free(params, with_details=False)
        weights = [len(self._choices[name]) ** 0.5 for name in names]
        for name in draw.choices(names, weights, k=draw.choice((1, 2, 2, 3))) if names else ():
            if isinstance(value := params[name], str):
                changed[name] = draw.choice([word for word in self._choices[name] if word != value])
            else:
                scale = draw.choice((_FINE, _COARSE, _COARSE)) ** draw.choice((1, -1))
                changed[name] = self._scaled(name, value, scale)
                if changed[name] == value:
                    changed[name] = self._scaled(name, value, 1 / scale)
        return changed
