"""The fused spaces: the schedules of a plain einsum, with producers and an epilogue wired in."""

from feinsum.spaces.fused.nest import generate_nest
from feinsum.spaces.fused.space import FUSED_SPACES, FusedSpace

__all__ = ["FUSED_SPACES", "FusedSpace", "generate_nest"]
