"""Spaces of kernels. Importing this loads loopy."""

from typing import TypeAlias

from feinsum.device import Device, can_compute
from feinsum.errors import DtypeError, IllegalScheduleError
from feinsum.expr import Sizes
from feinsum.expr.program import Computation, Program
from feinsum.recipe import Allowances, Params
from feinsum.spaces.catalogue import EINSUM_SPACES, WHOLE_PROGRAM_SPACES, applicable
from feinsum.spaces.grouped import GroupedSpace
from feinsum.spaces.single import first_allowed_point
from feinsum.spaces.space import Assessment, CodeLookup, Space
from feinsum.spaces.user import UserSpaceKind

__all__ = [
    "BUILT_IN_SPACES",
    "Assessment",
    "Space",
    "SpaceKind",
    "default_point",
    "space_named",
    "spaces_for",
]

SpaceKind: TypeAlias = type[Space] | UserSpaceKind
"""What makes a space, given an einsum, its sizes and a device."""

BUILT_IN_SPACES: tuple[type[Space], ...] = (*EINSUM_SPACES, *WHOLE_PROGRAM_SPACES, GroupedSpace)


def spaces_for(
    expr: Computation,
    sizes: Sizes,
    device: Device,
    allowed: Allowances | None = None,
    stored: CodeLookup | None = None,
) -> list[Space]:
    """The spaces that apply, most promising first. There is always one."""
    if not can_compute(device, expr):
        raise DtypeError(f"{device} ({device.name}) has no float64 arithmetic")
    problem = expr, sizes, device, allowed or Allowances(), stored
    if isinstance(expr, Program):  # the grouped space finds a whole kernel too, and borrows records
        return [GroupedSpace(*problem), *applicable(WHOLE_PROGRAM_SPACES, problem)]
    return applicable(EINSUM_SPACES, problem)


def space_named(name: str) -> type[Space]:
    """A built-in one. Names come from databases, so none may lead to a user's file."""
    for space in BUILT_IN_SPACES:
        if space.name == name:
            return space
    raise IllegalScheduleError(f"there is no space called {name!r}")


def default_point(
    expr: Computation,
    sizes: Sizes,
    device: Device,
    allowed: Allowances | None = None,
    stored: CodeLookup | None = None,
) -> tuple[Space, Params]:
    """What runs when `expr` is not tuned."""
    return first_allowed_point(spaces_for(expr, sizes, device, allowed, stored))
