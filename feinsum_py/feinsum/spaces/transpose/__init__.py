"""The transpose space: copying an array with its axes in another order."""

from feinsum.spaces.transpose.kernel import transpose_code
from feinsum.spaces.transpose.space import TransposeSpace, default_tile, tile_choices
from feinsum.spaces.transpose.tiling import Permutation

__all__ = ["Permutation", "TransposeSpace", "default_tile", "tile_choices", "transpose_code"]
