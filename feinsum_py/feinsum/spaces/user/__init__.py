"""Users' own spaces are loopy transformations of the plain kernel, in files of their own."""

from feinsum.spaces.user.adapter import UserSpace, UserSpaceKind, load_spaces
from feinsum.spaces.user.files import SpaceLike
from feinsum.spaces.user.interface import TransformSpace

__all__ = ["SpaceLike", "TransformSpace", "UserSpace", "UserSpaceKind", "load_spaces"]
