"""The transpose space copies an array with its axes in another order.

A block copies a box of about `tile` KiB with `threads` threads.
"""

import math

from feinsum.device import Device
from feinsum.kernels.transpose.kernel import transpose_code
from feinsum.kernels.transpose.schedule import Permutation
from feinsum.recipe import Argument, Code, Params
from feinsum.spaces.base import Assessment, Choices, EinsumSpace
from feinsum.spaces.compose import Composition

_TILES = (4, 8, 16, 32, 64)
"""These sizes are in KiB."""
_USUAL_TILE = {"gpu": 16, "cpu": 32}
_EFFICIENCY = 0.95
_THREADS = (128, 256, 512)


def tile_choices(device: Device) -> tuple[int, ...]:
    """List the tiles that fit in shared memory, even when the box overshoots and is padded."""
    room = device.limits.shared_bytes_per_block
    return tuple(kib for kib in _TILES if 1.5 * 1024 * kib <= room)


def default_tile(device: Device) -> int:
    return min(_USUAL_TILE[device.kind], tile_choices(device)[-1])


class TransposeSpace(EinsumSpace):
    name = "transpose"
    version = 1
    is_small = True

    def applies(self) -> bool:
        if not self.expr.semiring.is_ordinary:
            return False
        source, *others = self.expr.inputs
        is_permutation = not others and sorted(source) == sorted(self.expr.output)
        return is_permutation and 0 not in self.expr.extents.values()

    def estimated_seconds(self) -> float:
        return self.floor_seconds / _EFFICIENCY

    def parameters(self) -> Choices:
        limits = self.device.limits
        threads = {min(n, limits.threads_per_block) if limits.lanes > 1 else 1 for n in _THREADS}
        return {"tile": tile_choices(self.device), "threads": tuple(sorted(threads))}

    def assess(self, params: Params) -> Assessment:
        point = self.complete(params)
        return Assessment(point, self.floor_seconds * (1 + self._oddness(int(point["tile"])) / 9))

    def _oddness(self, tile: int) -> float:
        return abs(math.log2(tile / _USUAL_TILE[self.device.kind]))

    def starting_points(self, seed: int = 0) -> list[Params]:
        choices = self.parameters()["threads"]
        tiles = sorted(tile_choices(self.device), key=self._oddness)
        return [{"tile": tile, "threads": choices[len(choices) // 2]} for tile in tiles]

    def generate(self, params: Params) -> Code:
        point, expr = self.complete(params), self.expr
        tile, threads = int(point["tile"]), int(point["threads"])
        whole = Composition(expr)
        for number, (operand,) in enumerate(expr.rows):
            dtypes = operand.dtype, operand.dtype
            permutation = Permutation.of(expr.inputs[0], expr.output, expr.extents, *dtypes)
            code = transpose_code(
                permutation, self.sizes, expr.size_parameters, self.device, tile, threads
            )
            source = Argument("input", list(expr.arrays).index(operand.name))
            whole.add(code, [source], [Argument("output", number)])
        return whole.finish()
