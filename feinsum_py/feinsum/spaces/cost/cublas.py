"""This guesses the time of cuBLAS, in 32 and 64 bits.

The constants were fitted to 110 products on an H100, whose times it gives to within 15% in the root
mean square.
"""

import math

from feinsum.expr import Dtype
from feinsum.kernels.pieces.access import WIDEST_ACCESS
from feinsum.recipe import GemmSizes
from feinsum.spaces.cost.gpu import overlapped
from feinsum.spaces.cost.nominal import Nominal

_TILE, _START_UP_DEPTH = 64, 53
"""It pads matrices to such tiles, or to half of one. Both numbers halve for complex entries."""
_BEST_TILE, _BEST_START_UP_DEPTH = 128, 16
"""Its best kernels take matrices that such tiles divide."""
_RELATIVE_RATES = {4: 1.0, 8: 1.19}
"""These go by the bytes of a real number. Only float64 runs on the tensor cores."""
_MISALIGNED_SLOWDOWN = 1.23
_SHARPNESS = 2.3
_BEST_SHARE_OF_BANDWIDTH = 0.9
"""The estimates of our own kernels stop here too."""
_CALL_SECONDS = 1.3e-5


def estimate_cublas(gemm: GemmSizes, dtype: Dtype, nbytes: int, nominal: Nominal) -> float:
    parts = 2 if dtype.kind == "c" else 1
    tile = _TILE / parts
    area = math.prod(
        tile / 2 if n <= tile / 2 else math.ceil(n / tile) * tile for n in (gemm.m, gemm.n)
    )
    start_up = _START_UP_DEPTH if math.gcd(gemm.m, gemm.n) % _BEST_TILE else _BEST_START_UP_DEPTH
    flops = 2 * parts**2 * gemm.calls * gemm.batch * area * (gemm.k + start_up / parts)
    computing = flops / nominal.float64_flops_per_second / _RELATIVE_RATES[dtype.itemsize // parts]
    if any(one.leading * dtype.itemsize % WIDEST_ACCESS for one in gemm.strides):
        computing *= _MISALIGNED_SLOWDOWN
    moving = nbytes / nominal.bytes_per_second
    seconds = overlapped(computing, moving, sharpness=_SHARPNESS)
    return gemm.calls * _CALL_SECONDS + max(seconds, moving / _BEST_SHARE_OF_BANDWIDTH)
