"""The spaces that take an einsum as a whole. A chain's steps are made by these."""

from collections.abc import Sequence

from feinsum.device import Device
from feinsum.errors import ArgumentError
from feinsum.expr import Sizes
from feinsum.expr.program import Computation
from feinsum.recipe import Allowances, Params
from feinsum.spaces.cpu import CpuSpace
from feinsum.spaces.direct import DirectSpace
from feinsum.spaces.element import ElementSpace
from feinsum.spaces.library import LibrarySpace
from feinsum.spaces.reduction import ReductionSpace
from feinsum.spaces.space import Space
from feinsum.spaces.tiled import TiledSpace
from feinsum.spaces.transpose import TransposeSpace

SINGLE_STEP_SPACES: tuple[type[Space], ...] = (
    CpuSpace,
    ElementSpace,
    TiledSpace,
    ReductionSpace,
    TransposeSpace,
    LibrarySpace,
    DirectSpace,
)


FUSIBLE_SPACES: tuple[type[Space], ...] = (CpuSpace, ElementSpace, TiledSpace, ReductionSpace)
"""Those that take a WiredEinsum."""


def single_step_spaces(
    expr: Computation, sizes: Sizes, device: Device, allowed: Allowances
) -> list[Space]:
    return by_promise([kind(expr, sizes, device, allowed) for kind in SINGLE_STEP_SPACES])


def by_promise(spaces: Sequence[Space]) -> list[Space]:
    """Those that apply, most promising first."""
    return sorted((one for one in spaces if one.applies()), key=lambda one: -one.promise())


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
