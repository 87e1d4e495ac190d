"""Spaces of kernels. Importing this loads loopy."""

from feinsum.device import Device, Feature
from feinsum.errors import DtypeError, IllegalScheduleError
from feinsum.expr import BatchedEinsum, Sizes
from feinsum.recipe import Params
from feinsum.spaces.direct import DirectSpace
from feinsum.spaces.element import ElementSpace
from feinsum.spaces.space import Assessment, Space

__all__ = ["Assessment", "Space", "default_point", "space_named", "spaces_for"]

_SPACES: tuple[type[Space], ...] = (ElementSpace, DirectSpace)


def spaces_for(expr: BatchedEinsum, sizes: Sizes, device: Device) -> list[Space]:
    """The spaces that apply, most promising first. There is always one."""
    needs_float64 = any(dtype.name in ("float64", "complex128") for dtype in expr.output_dtypes)
    if needs_float64 and Feature.FLOAT64 not in device.features:
        raise DtypeError(f"{device} ({device.name}) has no float64 arithmetic")
    spaces = (space(expr, sizes, device) for space in _SPACES)
    return [space for space in spaces if space.applies()]


def space_named(name: str) -> type[Space]:
    for space in _SPACES:
        if space.name == name:
            return space
    raise IllegalScheduleError(f"there is no space called {name!r}")


def default_point(expr: BatchedEinsum, sizes: Sizes, device: Device) -> tuple[Space, Params]:
    """What runs when nothing is tuned."""
    space = spaces_for(expr, sizes, device)[0]
    return space, space.starting_points()[0]
