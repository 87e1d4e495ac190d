"""What a builder process does: the slow work that needs no device."""

import os
import pickle
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache

from feinsum.backends import find_device, open_compiler
from feinsum.device import Device
from feinsum.errors import BuildError, DeviceError, IllegalScheduleError
from feinsum.expr import Sizes
from feinsum.expr.program import Computation
from feinsum.recipe import Allowances, Code, Params
from feinsum.resolve import Resolver
from feinsum.spaces.base import PartResolver, Space, default_point
from feinsum.spaces.compose import ComposedSpace
from feinsum.spaces.registry import SpaceKind
from feinsum.spaces.user import UserSpace
from feinsum.store import DeviceIdentity, Outcome
from feinsum.tuning.verification.harness import plan_checks
from feinsum.tuning.workers.carried import CarriedResolver
from feinsum.tuning.workers.child import Failure

BUILD_SECONDS = 120.0

_NICENESS = 10
_EMPTY_CUDA_KERNEL = "__global__ void empty() {}"


@dataclass(frozen=True)
class Built:
    code: Code
    binaries: Mapping[str, bytes]
    """There are none if the builder's machine has no compiler for the device."""

    @property
    def is_compiled(self) -> bool:
        return self.binaries.keys() == self.code.sources.keys()


@dataclass(frozen=True)
class SpaceName:
    """This is all that it takes to make a space again in another process."""

    kind: SpaceKind
    expr: Computation
    sizes: tuple[tuple[str, int], ...]
    allowed: Allowances
    resolver: PartResolver | None

    @classmethod
    def of(cls, space: Space) -> "SpaceName":
        kind = space.kind if isinstance(space, UserSpace) else type(space)
        return cls(kind, space.expr, tuple(space.sizes.items()), space.allowed, space.resolver)

    @classmethod
    def for_export(cls, space: Space, params: Params | None) -> "SpaceName":
        """Name a space for a machine without our files, which may have to generate `params`."""
        if isinstance(space, ComposedSpace) and params is not None:
            return replace(cls.of(space), resolver=CarriedResolver.of(space))
        return replace(cls.of(space), resolver=Resolver(space.device))


class Builder:
    def __init__(self, device: Device) -> None:
        os.nice(_NICENESS)  # every trial waits for the timer and the coordinator
        self._device = device
        self._compile = _compiler_if_any(device)

    def rank_spaces(
        self, resolver: Resolver, expr: Computation, sizes: Sizes, allowed: Allowances, whole: bool
    ) -> list[str]:
        return [space.name for space in resolver.spaces(expr, sizes, allowed, whole=whole)]

    def plan_checks(self, expr: Computation, sizes: Sizes) -> bytes:
        """They are pickled here, as only the timer needs to open them."""
        return pickle.dumps(plan_checks(expr, sizes))

    def default_params(self, space: SpaceName) -> Params | Failure:
        try:
            return default_point([_make_space(space, self._device)])[1]
        except Exception as error:
            return Failure.of(Outcome.GENERATE_FAILED, error)

    def starting_points(self, space: SpaceName, seed: int) -> list[Params] | Failure:
        try:
            return _make_space(space, self._device).starting_points(seed)
        except Exception as error:
            return Failure.of(Outcome.GENERATE_FAILED, error)

    def build(
        self, space: SpaceName, params: Params, known: Mapping[str, bytes] | None = None
    ) -> Built | Failure:
        """`known` has binaries that need no compiling, by their sources' digests."""
        try:
            code = _make_space(space, self._device).generate(params)
        except IllegalScheduleError as error:
            return Failure(Outcome.ILLEGAL, str(error))
        except Exception as error:  # loopy raises errors of every kind
            return Failure.of(Outcome.GENERATE_FAILED, error)
        if objection := space.allowed.objection(code.recipe, dict(space.sizes)):
            return Failure(Outcome.NOT_ALLOWED, objection)
        return self.compile(code, known)

    def build_default(
        self, expr: Computation, sizes: Sizes, allowed: Allowances
    ) -> Built | Failure:
        try:
            code = Resolver(self._device).default(expr, sizes, allowed).code
        except Exception as error:
            return Failure.of(Outcome.GENERATE_FAILED, error)
        return self.compile(code)

    def compile(self, code: Code, known: Mapping[str, bytes] | None = None) -> Built | Failure:
        return compile_code(code, self._compile, known) if self._compile else Built(code, {})


def compile_code(
    code: Code, compile_source: Callable[[str], bytes], known: Mapping[str, bytes] | None = None
) -> Built | Failure:
    known, sources = known or {}, code.sources.items()
    try:
        return Built(code, {key: known.get(key) or compile_source(text) for key, text in sources})
    except (BuildError, MemoryError) as error:
        return Failure.of(Outcome.BUILD_FAILED, error)


def _compiler_if_any(device: Device) -> Callable[[str], bytes] | None:
    """CUDA compiles without a GPU, given NVRTC. OpenCL needs the same device and driver."""
    try:
        if device.backend == "cuda":
            open_compiler(device)(_EMPTY_CUDA_KERNEL)
        elif DeviceIdentity.of(find_device(str(device))) != DeviceIdentity.of(device):
            return None
        return open_compiler(device)
    except (DeviceError, ImportError, OSError, RuntimeError):
        return None


@lru_cache(maxsize=8)
def _make_space(space: SpaceName, device: Device) -> Space:
    return space.kind(space.expr, dict(space.sizes), device, space.allowed, space.resolver)
