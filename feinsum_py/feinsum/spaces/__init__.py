"""Spaces of kernels. Importing this loads loopy."""

from feinsum.device import Device, Feature
from feinsum.errors import DtypeError, IllegalScheduleError
from feinsum.expr import BatchedEinsum, Sizes
from feinsum.recipe import Allowances, Params
from feinsum.spaces.chain import ChainSpace
from feinsum.spaces.single import SINGLE_STEP_SPACES, by_promise, first_allowed_point
from feinsum.spaces.space import Assessment, CodeLookup, Space

__all__ = ["Assessment", "Space", "default_point", "space_named", "spaces_for"]

_SPACES: tuple[type[Space], ...] = (*SINGLE_STEP_SPACES, ChainSpace)


def spaces_for(
    expr: BatchedEinsum,
    sizes: Sizes,
    device: Device,
    allowed: Allowances | None = None,
    stored: CodeLookup | None = None,
) -> list[Space]:
    """The spaces that apply, most promising first. There is always one."""
    needs_float64 = any(dtype.name in ("float64", "complex128") for dtype in expr.output_dtypes)
    if needs_float64 and Feature.FLOAT64 not in device.features:
        raise DtypeError(f"{device} ({device.name}) has no float64 arithmetic")
    return by_promise([kind(expr, sizes, device, allowed, stored) for kind in _SPACES])


def space_named(name: str) -> type[Space]:
    for space in _SPACES:
        if space.name == name:
            return space
    raise IllegalScheduleError(f"there is no space called {name!r}")


def default_point(
    expr: BatchedEinsum,
    sizes: Sizes,
    device: Device,
    allowed: Allowances | None = None,
    stored: CodeLookup | None = None,
) -> tuple[Space, Params]:
    """What runs when `expr` is not tuned."""
    return first_allowed_point(spaces_for(expr, sizes, device, allowed, stored))
