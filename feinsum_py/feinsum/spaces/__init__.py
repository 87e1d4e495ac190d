"""Spaces of kernels. Importing this loads loopy."""

from collections.abc import Sequence

from feinsum.device import Device, Feature
from feinsum.errors import ArgumentError, DtypeError, IllegalScheduleError
from feinsum.expr import BatchedEinsum, Sizes
from feinsum.recipe import Allowances, Params
from feinsum.spaces.direct import DirectSpace
from feinsum.spaces.element import ElementSpace
from feinsum.spaces.library import LibrarySpace
from feinsum.spaces.reduction import ReductionSpace
from feinsum.spaces.space import Assessment, Space
from feinsum.spaces.tiled import TiledSpace
from feinsum.spaces.transpose import TransposeSpace

__all__ = [
    "Assessment",
    "Space",
    "default_point",
    "first_allowed_point",
    "space_named",
    "spaces_for",
]

_SPACES: tuple[type[Space], ...] = (
    ElementSpace,
    TiledSpace,
    ReductionSpace,
    TransposeSpace,
    LibrarySpace,
    DirectSpace,
)


def spaces_for(
    expr: BatchedEinsum, sizes: Sizes, device: Device, allowed: Allowances | None = None
) -> list[Space]:
    """The spaces that apply, most promising first. There is always one."""
    needs_float64 = any(dtype.name in ("float64", "complex128") for dtype in expr.output_dtypes)
    if needs_float64 and Feature.FLOAT64 not in device.features:
        raise DtypeError(f"{device} ({device.name}) has no float64 arithmetic")
    spaces = (space(expr, sizes, device, allowed) for space in _SPACES)
    return sorted((one for one in spaces if one.applies()), key=lambda one: -one.promise())


def space_named(name: str) -> type[Space]:
    for space in _SPACES:
        if space.name == name:
            return space
    raise IllegalScheduleError(f"there is no space called {name!r}")


def default_point(
    expr: BatchedEinsum, sizes: Sizes, device: Device, allowed: Allowances | None = None
) -> tuple[Space, Params]:
    """What runs when nothing is tuned."""
    return first_allowed_point(spaces_for(expr, sizes, device, allowed))


def first_allowed_point(spaces: Sequence[Space]) -> tuple[Space, Params]:
    """The most promising starting point that keeps within the cap on scratch."""
    needs = []
    for space in spaces:
        for params in space.starting_points():
            if space.allowed.scratch_bytes is None:
                return space, params
            needs.append(space.generate(params).recipe.scratch_bytes(space.sizes))
            if space.allowed.has_room_for(needs[-1]):
                return space, params
    raise ArgumentError(
        f"scratch_bytes={spaces[0].allowed.scratch_bytes} is too little for this einsum: "
        f"the thriftiest kernels found need {min(needs):,} bytes"
    )
