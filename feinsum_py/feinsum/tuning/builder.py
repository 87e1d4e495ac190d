"""What a builder process does: the slow work that needs no device."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from feinsum.backends import open_compiler
from feinsum.device import Device
from feinsum.errors import BuildError, IllegalScheduleError
from feinsum.expr import BatchedEinsum, Sizes
from feinsum.recipe import Allowances, Code, Params
from feinsum.spaces import default_point
from feinsum.spaces.space import CodeLookup, Space
from feinsum.store import Outcome
from feinsum.tuning.child import Failure

_NICENESS = 10


@dataclass(frozen=True)
class Built:
    code: Code
    binaries: Mapping[str, bytes]


@dataclass(frozen=True)
class SpaceName:
    """All that it takes to make a space again in another process."""

    kind: type[Space]
    expr: BatchedEinsum
    sizes: tuple[tuple[str, int], ...]
    allowed: Allowances
    stored: CodeLookup | None

    @classmethod
    def of(cls, space: Space) -> "SpaceName":
        return cls(type(space), space.expr, tuple(space.sizes.items()), space.allowed, space.stored)


class Builder:
    def __init__(self, device: Device) -> None:
        os.nice(_NICENESS)  # every trial waits for the timer and the coordinator
        self._device = device
        self._compile = open_compiler(device)

    def starting_points(self, space: SpaceName, seed: int) -> list[Params] | Failure:
        try:
            return _make_space(space, self._device).starting_points(seed)
        except Exception as error:
            return Failure.of(Outcome.GENERATE_FAILED, error)

    def build(self, space: SpaceName, params: Params) -> Built | Failure:
        try:
            code = _make_space(space, self._device).generate(params)
        except IllegalScheduleError as error:
            return Failure(Outcome.ILLEGAL, str(error))
        except Exception as error:  # loopy raises errors of every kind
            return Failure.of(Outcome.GENERATE_FAILED, error)
        if objection := space.allowed.objection(code.recipe, dict(space.sizes)):
            return Failure(Outcome.NOT_ALLOWED, objection)
        return self.compile(code)

    def build_default(
        self, expr: BatchedEinsum, sizes: Sizes, allowed: Allowances
    ) -> Built | Failure:
        try:
            space, params = default_point(expr, sizes, self._device, allowed)
            code = space.generate(params)
        except Exception as error:
            return Failure.of(Outcome.GENERATE_FAILED, error)
        return self.compile(code)

    def compile(self, code: Code) -> Built | Failure:
        try:
            return Built(code, {key: self._compile(text) for key, text in code.sources.items()})
        except BuildError as error:
            return Failure.of(Outcome.BUILD_FAILED, error)


@lru_cache(maxsize=8)
def _make_space(space: SpaceName, device: Device) -> Space:
    return space.kind(space.expr, dict(space.sizes), device, space.allowed, space.stored)
