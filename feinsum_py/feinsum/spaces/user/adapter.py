"""This presents a user's TransformSpace to the tuner as a Space."""

import itertools
import math
import os
import random
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from numbers import Integral
from pathlib import Path
from typing import Any

import loopy as lp

from feinsum.codegen.transformed import emit_transformed, plain_kernel, takes_einsum
from feinsum.device import Device
from feinsum.errors import ArgumentError, ArgumentTypeError, IllegalScheduleError
from feinsum.expr import Sizes
from feinsum.expr.program import Computation
from feinsum.recipe import Allowances, Code, Params, ParamValue
from feinsum.spaces.base import Assessment, Choices, EinsumSpace, PartResolver
from feinsum.spaces.user.files import SpaceFile, SpaceLike, blaming, path_of
from feinsum.spaces.user.interface import TransformSpace

_STARTS = 4
_MOST_DRAWS = 20_000
_MOST_CHOICES = 10_000


@dataclass(frozen=True)
class UserSpaceKind:
    """This is called as a built-in space's class is. Unpickling it runs none of the user's code."""

    class_name: str
    origin: SpaceFile | type[TransformSpace]
    """A class serves this process alone."""

    @property
    def path(self) -> str:
        return self.origin.path if isinstance(self.origin, SpaceFile) else path_of(self.origin)

    @property
    def name(self) -> str:
        """Give the stored name. No built-in space has such a name, so it never leads to code."""
        digest = f"@{self.origin.digest}" if isinstance(self.origin, SpaceFile) else ""
        return f"{self.path}:{self.class_name}{digest}"

    def definition(self) -> type[TransformSpace]:
        origin = self.origin
        return origin.spaces()[self.class_name] if isinstance(origin, SpaceFile) else origin

    def __call__(
        self,
        expr: Computation,
        sizes: Sizes,
        device: Device,
        allowed: Allowances | None = None,
        resolver: PartResolver | None = None,
    ) -> "UserSpace":
        return UserSpace(self, expr, sizes, device, allowed, resolver)


def load_spaces(given: SpaceLike | Iterable[SpaceLike] | None) -> list[UserSpaceKind]:
    """Load each distinct space once, with the text of its file."""
    is_many = isinstance(given, Iterable) and not isinstance(given, str | bytes)
    each: Any = given if is_many else [] if given is None else [given]
    return list(dict.fromkeys(kind for one in each for kind in _kinds_of(one)))


def _kinds_of(given: object) -> list[UserSpaceKind]:
    if isinstance(given, str | os.PathLike):
        file = SpaceFile.read(given)
        return [UserSpaceKind(name, file) for name in file.spaces()]
    if not (isinstance(given, type) and issubclass(given, TransformSpace)):
        raise ArgumentTypeError(
            f"a space is the path of a Python file or a subclass of TransformSpace, not {given!r}"
        )
    if given.__qualname__.isidentifier() and Path(path_of(given)).is_file():
        file = SpaceFile.read(path_of(given))
        if given.__qualname__ in file.spaces():
            return [UserSpaceKind(given.__qualname__, file)]
    raise ArgumentError(
        f"{given.__qualname__} must be a public class at the top level of a file, "
        "so that workers can run it and records can name it"
    )


class UserSpace(EinsumSpace):
    version = 1
    is_small = True

    def __init__(self, kind: UserSpaceKind, *problem: Any) -> None:
        super().__init__(*problem)
        self.kind = kind
        self.name = kind.name  # type: ignore[misc]

    @cached_property
    def _theirs(self) -> TransformSpace:
        definition = self.kind.definition()
        with blaming(self.kind.path):
            return definition(self.expr, dict(self.sizes), self.device)

    def _ask(self, method: str, *arguments: object) -> Any:
        theirs = self._theirs
        with blaming(self.kind.path):
            return getattr(theirs, method)(*arguments)

    def _misfit(self, method: str, complaint: str) -> ArgumentError:
        return ArgumentError(f"{self.kind.path}: {self.kind.class_name}.{method} {complaint}")

    def applies(self) -> bool:
        return takes_einsum(self.expr) and bool(self._ask("applies"))

    @cached_property
    def _choices(self) -> Choices:
        """The choices keep the user's order."""
        given = self._ask("parameters")
        if not (isinstance(given, Mapping) and all(isinstance(name, str) for name in given)):
            raise self._misfit("parameters", f"must map names to choices, not give {given!r}")
        return {name: self._checked_choices(name, values) for name, values in given.items()}

    def _checked_choices(self, name: str, given: object) -> tuple[ParamValue, ...]:
        values: list[Any] = []
        if isinstance(given, Iterable) and not isinstance(given, str):
            with blaming(self.kind.path):
                values = list(itertools.islice(given, _MOST_CHOICES + 1))
        if not 0 < len(values) <= _MOST_CHOICES:
            raise self._misfit(
                "parameters", f"must give {name!r} 1 to {_MOST_CHOICES:,} choices, not {given!r}"
            )
        for value in values:
            if not isinstance(value, Integral | str):
                raise self._misfit(
                    "parameters",
                    f"gives {name!r} the choice {value!r}, not a whole number, bool or string",
                )
        return tuple(dict.fromkeys(v if isinstance(v, bool | str) else int(v) for v in values))

    @cached_property
    def _ascending(self) -> Choices:
        return {
            name: values if any(isinstance(v, str) for v in values) else tuple(sorted(values))
            for name, values in self._choices.items()
        }

    def parameters(self) -> Choices:
        return self._ascending

    def complete(self, params: Params) -> Params:
        return super().complete({**{k: v[0] for k, v in self._choices.items()}, **params})

    def assess(self, params: Params) -> Assessment:
        """There is no model, so all points are guessed alike."""
        point = self.complete(params)
        if not self._ask("is_legal", dict(point)):
            raise IllegalScheduleError(f"{self.kind.class_name}.is_legal refuses this point")
        return Assessment(point, 1.0)

    def starting_points(self, seed: int = 0) -> list[Params]:
        """Start with the first choices if they are legal, and then with random points."""
        choices = list(self._choices.values())
        first = tuple(values[0] for values in choices)
        distinct = dict.fromkeys((first, *_shuffled(choices, random.Random(seed))))
        points = (dict(zip(self._choices, values, strict=True)) for values in distinct)
        legal = (point for point in points if self._ask("is_legal", dict(point)))
        return list(itertools.islice(legal, _STARTS))

    def generate(self, params: Params) -> Code:
        point = dict(self.assess(params).params)
        with lp.CacheMode(False):
            t_unit = self._ask("transform", plain_kernel(self.expr, self.device), point)
            if not isinstance(t_unit, lp.TranslationUnit):
                kind = type(t_unit).__name__
                raise self._misfit("transform", f"must return a loopy TranslationUnit, not {kind}")
            return emit_transformed(t_unit, self.expr, self.device)


def _shuffled(
    choices: Sequence[Sequence[ParamValue]], generator: random.Random
) -> Iterator[tuple[ParamValue, ...]]:
    """Give every combination, or many random ones if there are too many."""
    if math.prod(map(len, choices)) > _MOST_DRAWS:
        return (tuple(map(generator.choice, choices)) for _ in range(_MOST_DRAWS))
    combinations = list(itertools.product(*choices))
    return iter(generator.sample(combinations, len(combinations)))
