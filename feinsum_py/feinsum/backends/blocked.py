"""NumPy's matrix product, with a rounding error that does not grow with the length of its sums."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from feinsum.expr import Dtype
from feinsum.plan import longest_run

_SHORTEST_PACKED_SIDE = 32
_PARTS_BYTES = 2**20


def blocked_matmul(a: NDArray[Any], b: NDArray[Any], out: NDArray[Any], dtype: Dtype) -> None:
    """Set `out` to `a @ b`, multiplied in `dtype`. The three have one rank, of at least two."""
    depth = a.shape[-1]
    block = (longest_run(out.dtype) or depth) * _runs_in_a_block(a, b)
    if depth <= block:
        np.matmul(a, b, out=out, dtype=dtype, casting="unsafe")
        return
    whole = depth - depth % block
    total = np.matmul(a[..., whole:], b[..., whole:, :], dtype=dtype)
    total = total.astype(np.promote_types(dtype, np.float64), copy=False)
    step = block * max(1, _PARTS_BYTES // max(1, out.nbytes))
    for start in range(0, whole, step):
        span = slice(start, min(start + step, whole))
        blocks = _in_blocks(a[..., span], block), _in_blocks(b.mT[..., span], block).mT
        total += np.add.reduce(np.matmul(*blocks, dtype=dtype), axis=-3, dtype=total.dtype)
    out[...] = total


def _runs_in_a_block(a: NDArray[Any], b: NDArray[Any]) -> int:
    """BLAS cuts the sums of two large matrices itself, and shares contiguous ones among lanes."""
    if min(a.shape[-2], b.shape[-1]) >= _SHORTEST_PACKED_SIDE:
        return 32
    return 4 if (a.strides[-1], b.strides[-2]) == (a.itemsize, b.itemsize) else 1


def _in_blocks(matrices: NDArray[Any], block: int) -> NDArray[Any]:
    """View each matrix as a stack of matrices of `block` columns."""
    return matrices.reshape(*matrices.shape[:-1], -1, block).swapaxes(-3, -2)
