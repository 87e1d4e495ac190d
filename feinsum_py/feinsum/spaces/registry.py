"""The built-in spaces stand here under the names that records store. This loads loopy."""

from collections.abc import Mapping
from typing import TypeAlias

from feinsum.errors import IllegalScheduleError
from feinsum.spaces.base import Space
from feinsum.spaces.chain import ChainSpace
from feinsum.spaces.cpu import CpuSpace
from feinsum.spaces.direct import DirectSpace
from feinsum.spaces.element import ElementSpace
from feinsum.spaces.fused import (
    FusedCpuSpace,
    FusedElementSpace,
    FusedReductionSpace,
    FusedTiledSpace,
)
from feinsum.spaces.grouped import GroupedSpace
from feinsum.spaces.incache import InCacheSpace
from feinsum.spaces.library import LibrarySpace
from feinsum.spaces.lines import LineSpace
from feinsum.spaces.onchip import OnChipSpace
from feinsum.spaces.rearranged import RearrangedSpace
from feinsum.spaces.reduction import ReductionSpace
from feinsum.spaces.tiled import TiledSpace
from feinsum.spaces.transpose import TransposeSpace
from feinsum.spaces.user import UserSpaceKind
from feinsum.spaces.warpgroup import WarpgroupSpace

SpaceKind: TypeAlias = type[Space] | UserSpaceKind
"""A kind makes a space, given an expression, its sizes and a device."""

_KINDS: tuple[type[Space], ...] = (
    CpuSpace,
    WarpgroupSpace,
    ElementSpace,
    TiledSpace,
    ReductionSpace,
    TransposeSpace,
    LibrarySpace,
    RearrangedSpace,
    DirectSpace,
    ChainSpace,
    GroupedSpace,
    OnChipSpace,
    LineSpace,
    InCacheSpace,
    FusedCpuSpace,
    FusedElementSpace,
    FusedTiledSpace,
    FusedReductionSpace,
)

SPACES: Mapping[str, type[Space]] = {kind.name: kind for kind in _KINDS}
"""Of two whose estimates tie, the earlier gives the default."""


def space_named(name: str) -> type[Space]:
    """Find a built-in space. Names come from databases, so none may lead to a user's file."""
    if name not in SPACES:
        raise IllegalScheduleError(f"there is no space {name!r}")
    return SPACES[name]
