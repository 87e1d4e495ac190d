"""The tiled space: any contraction of two operands, in whatever layout they have."""

from feinsum.spaces.tiled.space import TiledSpace

__all__ = ["TiledSpace"]
